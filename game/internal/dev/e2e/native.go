//go:build !js

package e2e

import (
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ironstep/game/internal/kit/probe"
)

// Engine is a browser other than Chromium.
type Engine string

// The engines.
const (
	Firefox Engine = "firefox"
	WebKit  Engine = "webkit"
)

// windowRules has the window manager give every browser the whole screen.
const windowRules = `<openbox_config xmlns="http://openbox.org/3.4/rc"><applications>
<application class="*"><decor>no</decor><maximized>yes</maximized><focus>yes</focus></application>
</applications></openbox_config>`

// firefoxSettings keep a new profile from greeting its user and from calling home, and allow WebGL with no GPU.
var firefoxSettings = []string{
	`"browser.aboutwelcome.enabled", false`, `"browser.preonboarding.enabled", false`, `"termsofuse.bypassNotification", true`,
	`"browser.shell.checkDefaultBrowser", false`, `"browser.startup.homepage_override.mstone", "ignore"`,
	`"datareporting.policy.dataSubmissionEnabled", false`, `"toolkit.telemetry.reportingpolicy.firstRun", false`,
	`"network.captive-portal-service.enabled", false`, `"network.connectivity-service.enabled", false`,
	`"network.dns.disabled", true`, `"network.trr.mode", 5`, `"dom.security.https_first", false`,
	`"network.proxy.type", 1`, `"network.proxy.failover_direct", false`, `"network.proxy.allow_bypass", false`,
	`"webgl.force-enabled", true`, `"full-screen-api.warning.timeout", 0`,
}

// NativeBrowser is a browser as a person has it: a window on an X server of its own, worked by that server's
// mouse, keyboard and clipboard. A driver would grant the page gestures and take over its file dialog, and
// so hide the very faults that differ between browsers.
type NativeBrowser struct {
	*Client
	window *nativeWindow
}

// Page is how a NativeBrowser's page stands.
type Page struct {
	Address            string
	Secure, Fullscreen bool
	Peak               float64  // of the sound so far
	Faults             []string // what it has thrown, and what its policy has blocked
	Origin             *Point   // on the screen, once the mouse has been over it
}

// OpenNative starts a browser with empty storage at a URL of a LAN. The test fails if its last page has faults.
func OpenNative(t testing.TB, engine Engine, lan LAN, url string, window Window) *NativeBrowser {
	t.Helper()
	x, home := openScreen(t, window), t.TempDir()
	w := &nativeWindow{screen: x, proxy: lan.open(t)}
	rules := filepath.Join(home, "openbox.xml")
	must(t, os.WriteFile(rules, []byte(windowRules), 0o600))
	manager := start(t, x.environment(home), Need(t, "openbox", "openbox"), "--config-file", rules, "--startup", "echo")
	_, err := manager.line()
	must(t, err)
	program, args := engine.command(t, home, w.proxy.address)
	x.game = start(t, append(x.environment(home), "NO_AT_BRIDGE=1", "GSETTINGS_BACKEND=memory"), program, append(args, url)...)

	b := &NativeBrowser{Client: newClient(t, string(engine), w), window: w}
	t.Cleanup(func() {
		if faults := b.Page().Faults; len(faults) > 0 {
			t.Errorf("%s's page has the faults %q", engine, faults)
		}
	})
	b.AwaitLayout("the game", func(r probe.Report) bool { return r.Frame > 0 })
	b.FindPage()
	return b
}

func (e Engine) command(t testing.TB, home, proxy string) (program string, args []string) {
	if e == WebKit {
		found, _ := filepath.Glob("/usr/lib/*/webkit2gtk-4.*/MiniBrowser") // the pattern is sound
		return Need(t, append(found, "MiniBrowser")[0], "webkit2gtk-driver"), []string{"--proxy", "http://" + proxy}
	}
	host, port, err := net.SplitHostPort(proxy)
	must(t, err)
	var settings strings.Builder
	for _, setting := range firefoxSettings {
		fmt.Fprintf(&settings, "user_pref(%s);\n", setting)
	}
	for _, scheme := range []string{"http", "ssl"} {
		fmt.Fprintf(&settings, "user_pref(\"network.proxy.%s\", %q);\nuser_pref(\"network.proxy.%[1]s_port\", %[3]s);\n", scheme, host, port)
	}
	must(t, os.WriteFile(filepath.Join(home, "user.js"), []byte(settings.String()), 0o600))
	return Need(t, "firefox-esr", "firefox-esr"), []string{"--no-remote", "--profile", home}
}

// Page returns how the page stands.
func (b *NativeBrowser) Page() Page { b.t.Helper(); return answer[Page](b.Client, "page") }

// FindPage learns where the page is on the screen, which changes with fullscreen.
func (b *NativeBrowser) FindPage() {
	b.t.Helper()
	x, step := b.window.screen, 0.0
	Await(b.t, b.name+": the mouse to reach the page", func() bool {
		step = 1 - step
		x.Move(Point{float64(x.width)/2 + step, float64(x.height) / 2})
		b.Settle()
		return b.Page().Origin != nil
	})
	b.window.origin = *b.Page().Origin
}

// Clipboard returns the text on the system's clipboard.
func (b *NativeBrowser) Clipboard() string {
	text, _ := b.window.command(Need(b.t, "xclip", "xclip"), "-selection", "clipboard", "-out").Output() // an empty one is an error
	return string(text)
}

// SetKeyboard changes the keyboard's layout to one of XKB's, such as "de".
func (b *NativeBrowser) SetKeyboard(layout string) { b.t.Helper(); b.window.setKeyboard(layout) }

// Refused returns how many of the browser's requests have found their server down.
func (b *NativeBrowser) Refused() int { return int(b.window.proxy.refused.Load()) }

// PickFile clicks a widget, which must open the system's file dialog, and chooses a file there.
func (b *NativeBrowser) PickFile(widget, path string) {
	b.t.Helper()
	active := func() string {
		id, _ := b.window.command("xdotool", "getactivewindow").Output() // there is none while the focus moves
		return string(id)
	}
	own := active()
	b.Click(Left, Centre(b.Widget(widget)))
	Await(b.t, b.name+": the file dialog", func() bool { id := active(); return id != own && id != "" })
	// The dialog takes keys before it can act on them, and tells nobody when it is ready.
	Await(b.t, b.name+": the file dialog to close", func() bool {
		if active() == own {
			return true
		}
		b.window.xdotool("key", "ctrl+l", "ctrl+a", "type", path)
		b.window.xdotool("sleep", "1", "key", "Return", "sleep", "2")
		return false
	})
}

// nativeWindow is a Device whose positions are those of the page in it.
type nativeWindow struct {
	*screen
	proxy  *lanProxy
	origin Point
}

func (w *nativeWindow) Move(to Point) { w.screen.Move(to.Add(w.origin.X, w.origin.Y)) }

func (w *nativeWindow) ask(query string) (string, error) { return w.proxy.ask(query) }
