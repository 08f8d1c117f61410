//go:build !js

package e2e

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"ironstep/game/internal/kit/probe"
)

// Point is a place in a client's window, in its pixels; in a browser, CSS pixels.
type Point struct{ X, Y float64 }

// Add returns p moved by dx and dy.
func (p Point) Add(dx, dy float64) Point { return Point{p.X + dx, p.Y + dy} }

// Button is a mouse button, numbered as X11 does.
type Button int

// The buttons.
const (
	Left Button = iota + 1
	Middle
	Right
)

// Status is what window.ironstep.status() returns. What does not apply is zero.
type Status struct {
	Screen, Room, Role, Hash string
	Tick, Desyncs            int
	FPS                      float64
	FrameMillis              float64 `json:"frame_ms"`
}

// Centre returns the middle of a widget.
func Centre(w probe.Widget) Point { return Point{w.X + w.W/2, w.Y + w.H/2} }

// At returns where a click hits a thing.
func At(thing probe.Thing) Point { return Point{thing.X, thing.Y} }

// Device is what a person can do to a client's window.
type Device interface {
	Move(to Point)
	Down(b Button)
	Up(b Button)
	Wheel(notches int) // positive is down, toward the user
	// KeyDown and KeyUp take a character, or a name such as Enter, Escape, F1, ArrowLeft, Shift or Control.
	KeyDown(key string)
	KeyUp(key string)

	ask(query string) (string, error)
	screenshot(path string) error
}

// Client is a running game, in a browser or on the desktop.
type Client struct {
	Device
	t    testing.TB
	name string
}

func newClient(t testing.TB, name string, device Device) *Client {
	c := &Client{Device: device, t: t, name: name}
	t.Cleanup(func() {
		if t.Failed() {
			path := c.shotPath("failed")
			status, _ := device.ask("status")
			layout, _ := device.ask("layout")
			err := errors.Join(os.WriteFile(path+".json", []byte(layout), 0o644), device.screenshot(path))
			t.Logf("%s ended with %s; see %s and its layout beside it (%v)", name, status, path, err)
		}
	})
	return c
}

func answer[Answer any](c *Client, query string) (value Answer) {
	c.t.Helper()
	text, err := c.ask(query)
	if err == nil {
		err = json.Unmarshal([]byte(text), &value)
	}
	if err != nil {
		c.t.Fatalf("asking %s for its %s: %v", c.name, query, err)
	}
	return value
}

// Status returns the client's status.
func (c *Client) Status() Status { c.t.Helper(); return answer[Status](c, "status") }

// Layout returns what was on screen in the last frame.
func (c *Client) Layout() probe.Report { c.t.Helper(); return answer[probe.Report](c, "layout") }

// HashAt returns the hash of a recent tick, or "".
func (c *Client) HashAt(tick int) string {
	c.t.Helper()
	return answer[string](c, fmt.Sprint("hash ", tick))
}

// AwaitStatus waits for a status that ok accepts, and returns it.
func (c *Client) AwaitStatus(what string, ok func(Status) bool) (s Status) {
	c.t.Helper()
	Await(c.t, c.name+": "+what, func() bool { s = c.Status(); return ok(s) })
	return s
}

// AwaitScreen waits until the client shows a screen.
func (c *Client) AwaitScreen(screen string) Status {
	c.t.Helper()
	return c.AwaitStatus("the screen "+screen, func(s Status) bool { return s.Screen == screen })
}

// AwaitLayout waits for a layout that ok accepts, and returns it.
func (c *Client) AwaitLayout(what string, ok func(probe.Report) bool) (r probe.Report) {
	c.t.Helper()
	Await(c.t, c.name+": "+what, func() bool { r = c.Layout(); return ok(r) })
	return r
}

// Settle waits until the client has drawn the effect of all input so far.
func (c *Client) Settle() {
	c.t.Helper()
	from := c.Layout().Frame
	c.AwaitLayout("two frames", func(r probe.Report) bool { return r.Frame >= from+2 })
}

// Widget waits until a widget is on screen and enabled.
func (c *Client) Widget(id string) (w probe.Widget) {
	c.t.Helper()
	c.AwaitLayout("the widget "+id, func(r probe.Report) (found bool) {
		w, found = r.Widget(id)
		return found && !w.Disabled
	})
	return w
}

// Thing waits until a unit or building that ok accepts is on screen, and returns the first.
func (c *Client) Thing(what string, ok func(probe.Thing) bool) probe.Thing {
	c.t.Helper()
	things := c.AwaitLayout(what, func(r probe.Report) bool { return slices.ContainsFunc(r.Things, ok) }).Things
	return things[slices.IndexFunc(things, ok)]
}

// Owned waits until a player's unit or building of a kind is on screen.
func (c *Client) Owned(player int, kind string) probe.Thing {
	c.t.Helper()
	return c.Thing(fmt.Sprintf("player %d's %s", player, kind), func(t probe.Thing) bool { return t.Player == player && t.Kind == kind })
}

// Press clicks a widget once it is there and enabled, and waits for the effect.
func (c *Client) Press(id string) {
	c.t.Helper()
	c.Click(Left, Centre(c.Widget(id)))
	c.Settle()
}

// Click presses and releases a button at a point, with no frame allowed in between.
func (c *Client) Click(b Button, at Point) { c.t.Helper(); c.Drag(b, at) }

// Drag holds a button down along a path.
func (c *Client) Drag(b Button, from Point, path ...Point) {
	c.t.Helper()
	c.Move(from)
	c.Down(b)
	for _, p := range path {
		c.Move(p)
	}
	c.Up(b)
}

// Key presses keys in order and releases them in reverse, as in Key("Control", "1").
func (c *Client) Key(keys ...string) {
	c.t.Helper()
	for _, key := range keys {
		c.KeyDown(key)
	}
	for _, key := range slices.Backward(keys) {
		c.KeyUp(key)
	}
}

// Type presses the key of each character.
func (c *Client) Type(text string) {
	c.t.Helper()
	for _, r := range text {
		c.Key(string(r))
	}
}

// Screenshot saves the window as a PNG file in bin/e2e/shots, and returns its path.
func (c *Client) Screenshot(label string) string {
	c.t.Helper()
	path := c.shotPath(label)
	must(c.t, c.screenshot(path))
	return path
}

func (c *Client) shotPath(label string) string {
	root, err := moduleRoot()
	must(c.t, err)
	dir := filepath.Join(root, "bin", "e2e", "shots")
	must(c.t, os.MkdirAll(dir, 0o755))
	name := regexp.MustCompile(`\W+`).ReplaceAllString(c.t.Name()+"-"+c.name+"-"+label, "-")
	return filepath.Join(dir, name+".png")
}
