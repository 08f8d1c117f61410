//go:build !js

package e2e

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"
)

// Desktop is the desktop client, filling an X server of its own, with no audio device.
type Desktop struct {
	*Client
	Home string // its settings and records are under here

	x       *screen
	program func() (string, error)
}

// OpenDesktop starts the desktop client with the given arguments, as a user who has never run it.
func OpenDesktop(t testing.TB, name string, window Window, args ...string) *Desktop {
	t.Helper()
	return openDesktop(t, desktopProgram, name, window, args)
}

func openDesktop(t testing.TB, program func() (string, error), name string, window Window, args []string) *Desktop {
	t.Helper()
	x := openScreen(t, window)
	d := &Desktop{Home: t.TempDir(), x: x, program: program}
	d.launch(args)
	d.Client = newClient(t, name, x)
	return d
}

// Restart kills the client and starts it again, as the same user.
func (d *Desktop) Restart(args ...string) {
	d.t.Helper()
	_ = d.x.game.end(os.Kill)
	d.launch(args)
}

// WithinOneFrame stops the client while act works the mouse or the keys.
func (d *Desktop) WithinOneFrame(act func()) {
	d.t.Helper()
	signal := func(name string) {
		must(d.t, exec.Command("sh", "-c", fmt.Sprintf("kill -%s %d", name, d.x.game.cmd.Process.Pid)).Run())
	}
	signal("STOP")
	defer signal("CONT")
	act()
}

func (d *Desktop) launch(args []string) {
	x := d.x
	x.t.Helper()
	path, err := d.program()
	must(x.t, err)
	x.game = start(x.t, x.environment(d.Home), path, append([]string{"--probe", "--window", fmt.Sprintf("%dx%d", x.width, x.height)}, args...)...)

	// With no window manager, placing and focusing the window falls to us.
	var window []byte
	Await(x.t, "the desktop client's window", func() bool {
		_, err := x.ask("status")
		must(x.t, err)
		window, err = x.command("xdotool", "search", "--onlyvisible", "--limit", "1", "--name", "Ironstep").Output()
		return err == nil
	})
	id := strings.TrimSpace(string(window))
	x.xdotool("windowmove", id, "0", "0", "windowfocus", id)
}

// SetKeyboard changes the keyboard's layout to one of XKB's, such as "de".
func (d *Desktop) SetKeyboard(layout string) { d.t.Helper(); d.x.setKeyboard(layout) }

// screen is a Device on an X server.
type screen struct {
	t             testing.TB
	display       string // as a variable of the environment
	width, height int
	game          *process
}

// openScreen starts an X server of a window's size.
func openScreen(t testing.TB, window Window) *screen {
	t.Helper()
	Need(t, "xdotool", "xdotool")
	Need(t, "import", "imagemagick")
	x := &screen{t: t}
	x.width, x.height = window.size()
	size := fmt.Sprintf("%dx%dx24", x.width, x.height)
	xvfb := start(t, nil, Need(t, "Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-noreset")
	number, err := xvfb.line()
	must(t, err)
	x.display = "DISPLAY=:" + number
	return x
}

// environment is that of a user on this screen who has only a home folder, and no audio device.
func (x *screen) environment(home string) []string {
	return []string{
		x.display, "WAYLAND_DISPLAY=", "LANG=C.UTF-8", "LANGUAGE=", "LC_ALL=",
		"HOME=" + home, "XDG_CONFIG_HOME=", "XDG_DATA_HOME=", "XDG_RUNTIME_DIR=" + home,
		"PULSE_SERVER=unix:" + filepath.Join(home, "no-audio"), "ALSA_CONFIG_PATH=" + os.DevNull,
	}
}

func (x *screen) command(program string, args ...string) *exec.Cmd {
	cmd := exec.Command(program, args...)
	cmd.Env = append(os.Environ(), x.display)
	return cmd
}

func (x *screen) xdotool(args ...string) {
	x.t.Helper()
	if out, err := x.command("xdotool", args...).CombinedOutput(); err != nil {
		x.t.Fatalf("xdotool %v: %v: %s", args, err, out)
	}
}

func (x *screen) setKeyboard(layout string) {
	x.t.Helper()
	x.xdotool("key", "shift") // the first key from xdotool brings the server's default layout with it
	must(x.t, x.command(Need(x.t, "setxkbmap", "x11-xkb-utils"), layout).Run())
}

func (x *screen) Move(to Point) {
	x.xdotool("mousemove", strconv.Itoa(int(to.X)), strconv.Itoa(int(to.Y)))
}

func (x *screen) Down(b Button) { x.xdotool("mousedown", strconv.Itoa(int(b))) }

func (x *screen) Up(b Button) { x.xdotool("mouseup", strconv.Itoa(int(b))) }

func (x *screen) Wheel(notches int) {
	button := "5"
	if notches < 0 {
		button, notches = "4", -notches
	}
	x.xdotool("click", "--repeat", strconv.Itoa(notches), button)
}

func (x *screen) KeyDown(key string) { x.xdotool("keydown", keysym(key)) }

func (x *screen) KeyUp(key string) { x.xdotool("keyup", keysym(key)) }

func keysym(key string) string {
	if r, size := utf8.DecodeRuneInString(key); size == len(key) {
		return fmt.Sprintf("U%04X", r)
	}
	renamed := map[string]string{"Enter": "Return", "Backspace": "BackSpace", "Control": "ctrl"}
	return cmp.Or(renamed[key], strings.TrimPrefix(key, "Arrow"))
}

func (x *screen) ask(query string) (string, error) {
	if _, err := fmt.Fprintln(x.game.in, query); err != nil {
		return "", err
	}
	return x.game.line()
}

func (x *screen) screenshot(path string) error {
	return x.command("import", "-window", "root", path).Run()
}
