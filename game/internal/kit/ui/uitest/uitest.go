// Package uitest drives widgets in tests as a player would, through the real
// input queue, with no display. Its frames come at 5 a second.
package uitest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/probe"
	"ironstep/game/internal/kit/ui"
)

// FrameTime is how far apart a driver's frames are.
const FrameTime = 200 * time.Millisecond

// Driver feeds input to whatever Update places. Positions are in UI units.
type Driver struct {
	testing.TB
	UI       *ui.UI
	Viewport ui.Viewport
	Update   func()
	// Advance, if set, starts each frame, before its passes.
	Advance func(now time.Duration)

	queue input.Queue
	now   time.Duration
}

// New returns a driver for a window of the given size, after its first frames.
func New(t testing.TB, u *ui.UI, width, height float64, update func()) *Driver {
	return NewLoop(t, u, width, height, nil, update)
}

// NewLoop is New for a screen that has work to do once a frame.
func NewLoop(t testing.TB, u *ui.UI, width, height float64, advance func(now time.Duration), update func()) *Driver {
	return InWindow(t, u, ui.Window{Width: width, Height: height, DeviceScale: 1}, advance, update)
}

// InWindow is NewLoop for any window. One with few device pixels has the same layout, and costs far less.
func InWindow(t testing.TB, u *ui.UI, window ui.Window, advance func(now time.Duration), update func()) *Driver {
	d := &Driver{TB: t, UI: u, Viewport: window.Viewport(1), Update: update, Advance: advance}
	d.Frame()
	d.Frame()
	return d
}

// Frame runs one frame, in which all the events happen. Their times count from its start.
func (d *Driver) Frame(events ...input.Event) {
	for _, e := range events {
		e.Time += d.now
		d.queue.Push(e)
	}
	d.now += FrameTime
	if d.Advance != nil {
		d.Advance(d.now)
	}
	for in := range d.queue.Passes(d.now, 1) {
		d.UI.Begin(in, d.Viewport)
		d.Update()
		d.UI.End()
	}
}

// Has reports whether a widget is in sight and enabled.
func (d *Driver) Has(id string) bool {
	w, ok := probe.Report{Widgets: d.UI.Widgets()}.Widget(id)
	return ok && !w.Disabled
}

// Widget returns a widget that must be in sight.
func (d *Driver) Widget(id string) probe.Widget {
	d.Helper()
	w, ok := probe.Report{Widgets: d.UI.Widgets()}.Widget(id)
	if !ok {
		d.Fatalf("%s is not among the widgets %v", id, d.UI.Widgets())
	}
	return w
}

// At returns the middle of a widget.
func (d *Driver) At(id string) ui.Point {
	d.Helper()
	return bounds(d.Widget(id)).Center()
}

func bounds(w probe.Widget) ui.Rect { return ui.Rect{X: w.X, Y: w.Y, W: w.W, H: w.H} }

// Click clicks each widget in turn, pressing and releasing within one frame.
func (d *Driver) Click(ids ...string) {
	d.Helper()
	for _, id := range ids {
		at := d.At(id)
		d.Frame(input.Event{Kind: input.MouseDown, Pos: at}, input.Event{Kind: input.MouseUp, Pos: at})
		d.Frame()
	}
}

// Key presses and releases a key within one frame.
func (d *Driver) Key(key ebiten.Key, mods input.Mods) {
	d.Frame(input.Event{Kind: input.KeyDown, Key: key, Mods: mods}, input.Event{Kind: input.KeyUp, Key: key})
	d.Frame()
}

// Type types a text into the field that has the keyboard.
func (d *Driver) Type(text string) {
	for _, r := range text {
		d.Frame(input.Event{Kind: input.KeyDown, Key: ebiten.KeyQ, Text: string(r)}, input.Event{Kind: input.KeyUp, Key: ebiten.KeyQ})
	}
}

// Shows reports whether some line on screen holds text.
func (d *Driver) Shows(text string) bool {
	return slices.ContainsFunc(d.UI.Labels(), func(l ui.Label) bool { return strings.Contains(l.Text, text) })
}

// Faults lists what is wrong with the last frame: texts that overlap, are cut
// short, lack a glyph or a translation, and widgets that overlap, share an id or
// leave the safe area.
func (d *Driver) Faults() (faults []string) {
	fault := func(format string, args ...any) { faults = append(faults, fmt.Sprintf(format, args...)) }
	overlap := func(a, b ui.Rect) bool { return !a.Intersect(b).Inset(0.5).Empty() }
	within := func(inner, outer ui.Rect) bool {
		outer = outer.Inset(-0.5)
		return outer.Contains(ui.Point{X: inner.X, Y: inner.Y}) && outer.Contains(ui.Point{X: inner.Right(), Y: inner.Bottom()})
	}
	untranslated := regexp.MustCompile(`^[a-z_]+(\.[a-z_-]+)+$|\{\d\}`)
	labels := d.UI.Labels()
	for i, l := range labels {
		switch {
		case l.Cut:
			fault("%q is cut short", l.Text)
		case untranslated.MatchString(l.Text):
			fault("%q is not translated", l.Text)
		case strings.ContainsFunc(l.Text, func(r rune) bool { return !d.UI.HasGlyph(r) }):
			fault("%q lacks a glyph", l.Text)
		case !l.Rect.Empty() && !within(l.Rect, d.UI.Safe):
			fault("%q leaves the safe area", l.Text)
		}
		for _, other := range labels[:i] {
			if other.Layer == l.Layer && overlap(other.Rect, l.Rect) {
				fault("%q overlaps %q", l.Text, other.Text)
			}
		}
	}
	widgets := slices.DeleteFunc(d.UI.Widgets(), func(w probe.Widget) bool { return w.Disabled })
	for i, w := range widgets {
		if !within(bounds(w), d.UI.Safe) {
			fault("%s leaves the safe area", w.ID)
		}
		for _, other := range widgets[:i] {
			if other.ID == w.ID || overlap(bounds(other), bounds(w)) && !within(bounds(w), bounds(other)) {
				fault("%s collides with %s", w.ID, other.ID)
			}
		}
	}
	return faults
}
