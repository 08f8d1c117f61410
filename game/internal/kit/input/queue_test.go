package input

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"
)

// trace replays events with a frame every so often, and describes each press,
// release and cancellation as a screen would see it.
func trace(events []Event, frame time.Duration) (seen []string) {
	var q Queue
	for now := frame; len(events) > 0 || len(q.events) > 0; now += frame {
		for len(events) > 0 && events[0].Time <= now {
			q.Push(events[0])
			events = events[1:]
		}
		for s := range q.Passes(now, 1) {
			for b := range buttonCount {
				if s.Pressed(b) {
					seen = append(seen, fmt.Sprintf("press %d at %v x%d", b, s.Pos, s.Clicks))
				}
				if s.Released(b) {
					seen = append(seen, fmt.Sprintf("release %d at %v", b, s.Pos))
				}
			}
			if s.Event.Kind == KeyDown {
				seen = append(seen, fmt.Sprintf("key %v %d", s.Event.Key, s.Mods))
			}
			if s.Cancelled {
				seen = append(seen, "cancel")
			}
			for _, f := range s.Fingers {
				if f.Lifted {
					seen = append(seen, fmt.Sprintf("finger %d from %v to %v moved %v rested %v", f.ID, f.Start, f.Pos, f.Moved, f.Rested))
				}
			}
		}
	}
	return seen
}

func at(ms int, kind Kind, x, y float64) Event {
	return Event{Kind: kind, Time: time.Duration(ms) * time.Millisecond, Pos: Point{x, y}}
}

func finger(id int, e Event) Event {
	e.Finger = id
	return e
}

func TestWhatHappensWithinOneSlowFrameIsAllSeen(t *testing.T) {
	for name, c := range map[string]struct {
		events []Event
		want   []string
	}{
		"a drag": {
			[]Event{at(10, MouseDown, 1, 1), at(50, MouseMove, 40, 9), at(90, MouseUp, 80, 20), at(120, MouseMove, 0, 0)},
			[]string{"press 0 at {1 1} x1", "release 0 at {80 20}"},
		},
		"a double click, and a click elsewhere": {
			[]Event{at(10, MouseDown, 5, 5), at(30, MouseUp, 5, 5), at(90, MouseDown, 6, 5), at(110, MouseUp, 6, 5), at(150, MouseDown, 60, 5)},
			[]string{"press 0 at {5 5} x1", "release 0 at {5 5}", "press 0 at {6 5} x2", "release 0 at {6 5}", "press 0 at {60 5} x1"},
		},
		"a tap": {
			[]Event{at(10, FingerDown, 7, 7), at(60, FingerUp, 9, 7)},
			[]string{"press 0 at {7 7} x1", "release 0 at {9 7}", "finger 0 from {7 7} to {9 7} moved false rested 50ms"},
		},
		"a second finger is no click": {
			[]Event{at(10, FingerDown, 7, 7), finger(1, at(20, FingerDown, 50, 7)), at(60, FingerUp, 7, 7), finger(1, at(70, FingerUp, 90, 7))},
			[]string{"press 0 at {7 7} x1", "finger 0 from {7 7} to {7 7} moved false rested 50ms", "finger 1 from {50 7} to {90 7} moved true rested 50ms"},
		},
		"a blur ends a drag with no release": {
			[]Event{at(10, MouseDown, 1, 1), at(50, Blur, 0, 0), at(90, MouseUp, 80, 20)},
			[]string{"press 0 at {1 1} x1", "cancel"},
		},
	} {
		if got := trace(c.events, 200*time.Millisecond); !slices.Equal(got, c.want) {
			t.Errorf("%s:\n got %q\nwant %q", name, got, c.want)
		}
	}
}

func TestTheFrameRateChangesNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var events []Event
		var now time.Duration
		var touching [2]bool
		for range rapid.IntRange(1, 200).Draw(t, "events") {
			now += time.Duration(rapid.SampledFrom([]int{0, 1, 30, 450}).Draw(t, "ms")) * time.Millisecond
			e := Event{
				Kind: Kind(rapid.IntRange(int(MouseMove), int(Blur)).Draw(t, "kind")), Time: now, Key: ebiten.KeyA,
				Pos:    Point{float64(rapid.IntRange(0, 30).Draw(t, "x")), 0},
				Button: Button(rapid.IntRange(0, 2).Draw(t, "button")), Finger: rapid.IntRange(0, 1).Draw(t, "finger"),
				Mods: Mods(rapid.IntRange(0, 7).Draw(t, "mods")),
			}
			if e.Kind == FingerDown || e.Kind == FingerUp {
				touching[e.Finger] = !touching[e.Finger]
				e.Kind = map[bool]Kind{true: FingerDown, false: FingerUp}[touching[e.Finger]]
			}
			events = append(events, e)
		}
		if slow, fast := trace(events, 200*time.Millisecond), trace(events, 7*time.Millisecond); !slices.Equal(slow, fast) {
			t.Fatalf("at 5 fps:\n%q\nat 140:\n%q", slow, fast)
		}
	})
}

func last(q *Queue, now time.Duration, events ...Event) (s State) {
	for _, e := range events {
		q.Push(e)
	}
	for pass := range q.Passes(now, 2) {
		s = *pass
	}
	return s
}

func TestEdgeScrollingAndKeysCannotStick(t *testing.T) {
	for _, kind := range []Kind{Blur, MouseLeave} {
		var q Queue
		s := last(&q, time.Second, at(1, MouseMove, 0, 40), Event{Kind: KeyDown, Key: ebiten.KeyArrowLeft})
		if !s.Inside || s.Pos != (Point{0, 20}) || !s.KeyHeld(ebiten.KeyArrowLeft) {
			t.Fatalf("before: %+v", s)
		}
		if s = last(&q, 2*time.Second, Event{Kind: kind}); s.Inside || s.KeyHeld(ebiten.KeyArrowLeft) == (kind == Blur) {
			t.Errorf("after kind %d: inside %v, key held %v", kind, s.Inside, s.KeyHeld(ebiten.KeyArrowLeft))
		}
	}
}

func TestAFramesTimeIsCountedOnceAndItsWorkIsBounded(t *testing.T) {
	var q Queue
	for range maxEvents * 3 / 2 {
		q.Push(Event{Kind: KeyDown})
	}
	passes, dt := 0, 0.0
	for s := range q.Passes(100*time.Millisecond, 1) {
		passes, dt = passes+1, dt+s.Dt
	}
	if passes != maxPasses || dt != 0.1 || len(q.events) > maxEvents {
		t.Errorf("%d passes, %v s, %d events left", passes, dt, len(q.events))
	}
}

func TestBrowsersWheelsAgree(t *testing.T) {
	const pixels, lines, pages = 0, 1, 2
	for _, c := range []struct {
		delta float64
		mode  int
		want  float64
	}{{100, pixels, -1}, {-3, lines, 1}, {1, pages, -1}, {-25, pixels, 0.25}, {9000, pixels, -maxNotches}} {
		if got := notches(c.delta, c.mode); got != c.want {
			t.Errorf("delta %v in mode %d is %v notches, want %v", c.delta, c.mode, got, c.want)
		}
	}
}
