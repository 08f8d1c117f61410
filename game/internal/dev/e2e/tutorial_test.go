//go:build !js

package e2e_test

import (
	"math"
	"slices"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

// habits are how a pupil works the game.
type habits struct {
	look, zoom   func()
	press, order func(e2e.Point)
	place        func(probe.Report)
	// shortcut, if set, may answer a hint in another way than by pressing what the coach points at.
	shortcut func(r probe.Report) (taken bool)
}

// study does whatever the tutorial's coach says, until the match is won.
func study(t *testing.T, c *e2e.Client, h habits) {
	var lessons []string
	r := c.AwaitLayout("the coach", func(r probe.Report) bool { return r.Facts["lesson"] != "" })
	for lesson := r.Facts["lesson"]; lesson != ""; lesson = r.Facts["lesson"] {
		lessons = append(lessons, lesson)
		e2e.Await(t, "the lesson "+lesson, func() bool {
			if r = c.Layout(); r.Facts["lesson"] != lesson {
				return true
			}
			h.obey(r)
			c.Settle()
			return false
		})
	}
	if want := []string{"look", "zoom", "harvest", "power", "refinery", "factory", "tanks", "scout", "attack"}; !slices.Equal(lessons, want) {
		t.Errorf("the lessons were %v, want %v", lessons, want)
	}
	leave := c.Widget("result.leave")
	if texts := c.Layout().Texts; !slices.Contains(texts, "Victory") {
		t.Errorf("the result reads %q", texts)
	}
	h.press(e2e.Centre(leave))
	c.AwaitScreen("title")
}

func isMarker(t probe.Thing) bool { return t.Kind == "marker" }

func (h habits) obey(r probe.Report) {
	hint := r.Facts["hint"]
	pointed, pointing := r.Widget(r.Facts["pointed"])
	arrow, lost := r.Widget("tutorial.look")
	marker := slices.IndexFunc(r.Things, isMarker)
	switch {
	case h.shortcut != nil && h.shortcut(r):
	case pointing:
		h.press(e2e.Centre(pointed))
	case hint == "look":
		h.look()
	case hint == "zoom":
		h.zoom()
	case hint == "place":
		h.place(r)
	case lost:
		h.press(e2e.Centre(arrow))
	case hint == "select_harvester":
		h.press(e2e.At(r.Things[marker]))
	case marker >= 0:
		h.order(e2e.At(r.Things[marker]))
	}
}

func TestTheTutorialByMouseAndKeyboard(t *testing.T) {
	d := e2e.OpenDesktop(t, "pupil", e2e.Window{Width: 880, Height: 560}, "--play", "tutorial", "--speed", "8")
	tries := 0.0
	study(t, d.Client, habits{
		look:  func() { d.KeyDown("ArrowLeft"); d.Settle(); d.KeyUp("ArrowLeft") },
		zoom:  func() { d.Move(e2e.Point{X: 320, Y: 300}); d.Wheel(2); d.Key("b") },
		press: func(at e2e.Point) { d.Click(e2e.Left, at) },
		order: func(at e2e.Point) { d.Click(e2e.Right, at) },
		place: func(r probe.Report) {
			if r.Facts["cursor"] == "place" && r.Facts["refusal"] == "accepted" {
				d.Down(e2e.Left)
				d.Up(e2e.Left)
				return
			}
			tries++
			sin, cos := math.Sincos(tries)
			d.Key("b")
			d.Move(e2e.Point{X: 312 + 170*cos, Y: 280 + 110*sin})
		},
		shortcut: func(r probe.Report) bool {
			if marker := slices.IndexFunc(r.Things, isMarker); marker >= 0 && r.Facts["hint"] == "select_harvester" {
				at := e2e.At(r.Things[marker])
				d.WithinOneFrame(func() { d.Drag(e2e.Left, at.Add(-60, -50), at.Add(50, 50)) })
				return true
			}
			key := map[string]string{"tab.vehicles": "r", "build.light_tank": "F2", "build.refinery": "F2", "do.select_army": "`"}[r.Facts["pointed"]]
			if key != "" {
				d.Key(key)
			}
			return key != ""
		},
	})
}

func TestTheTutorialByTouchAlone(t *testing.T) {
	b := e2e.OpenBrowser(t, "pupil", e2e.StartServer(t).URL+"/?play=tutorial&speed=8", e2e.Window{Width: 390, Height: 844, Touch: true, Scale: 0.5})
	left, right := e2e.Point{X: 90, Y: 520}, e2e.Point{X: 300, Y: 520}
	study(t, b.Client, habits{
		look:  func() { b.Touch(left); b.Touch(right); b.Touch() },
		zoom:  func() { b.Touch(left, right); b.Touch(left.Add(25, 0), right.Add(-25, 0)); b.Touch() },
		press: b.Tap,
		order: b.Tap,
		place: func(probe.Report) { b.Tap(e2e.Centre(b.Widget("tool.confirm"))) },
	})
}
