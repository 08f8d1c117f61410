package input

import (
	"slices"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

const (
	// Slop is how far a pointer may stray, in UI units, and still click or tap.
	Slop = 8

	multiClickTime = 400 * time.Millisecond
)

// Finger is one touch. A lifted finger is listed for one last pass.
type Finger struct {
	ID               int
	Start, Prev, Pos Point         // at touch-down, at the previous pass, and now
	Since            time.Duration // when it came down
	Rested           time.Duration // how long it stayed within Slop of Start
	Moved            bool          // it has left that circle
	Landed, Lifted   bool          // in this pass
	Velocity         Point         // in UI units a second, by the events' own times

	mark     Point // where the present stretch began
	markedAt time.Duration
}

// gauge measures the finger's speed over stretches long enough to be steady.
func (f *Finger) gauge(now time.Duration) {
	const stretch = 30 * time.Millisecond
	if dt := now - f.markedAt; dt >= stretch {
		f.Velocity, f.mark, f.markedAt = f.Pos.Sub(f.mark).Mul(1/dt.Seconds()), f.Pos, now
	}
}

// State is the input of one pass, with positions in UI units.
type State struct {
	Now time.Duration // the time of this pass's event, or of the frame
	Dt  float64       // seconds since the last frame; 0 in a frame's later passes

	Pos    Point // of the mouse, or of a lone finger
	Inside bool  // the mouse is over the focused window, or a finger is down
	Touch  bool  // the last pointer used was a finger
	Clicks int   // 1 for the latest press, 2 if it was a double click or tap, and so on
	Mods   Mods
	Wheel  Point   // notches, fractional on trackpads; positive is up or left
	Pinch  float64 // a trackpad's pinch in notches; positive spreads

	Fingers []Finger

	// Cancelled says that every button and finger has just been let go without
	// a release: drags must end with no effect.
	Cancelled bool

	// Event is this pass's press or release; its Kind is None if there is none.
	Event Event

	down              [buttonCount]bool
	pressed, released [buttonCount]bool
	keys              [ebiten.KeyMax + 1]bool
	lastPress         Event
}

// Down reports whether b is held.
func (s *State) Down(b Button) bool { return s.down[b] }

// Pressed reports whether b went down in this pass.
func (s *State) Pressed(b Button) bool { return s.pressed[b] }

// Released reports whether b came up in this pass. A second finger ends the
// first one's hold on Left with no release.
func (s *State) Released(b Button) bool { return s.released[b] }

// KeyHeld reports whether k is held.
func (s *State) KeyHeld(k ebiten.Key) bool { return s.keys[k] }

// KeyPressed reports whether k went down in this pass.
func (s *State) KeyPressed(k ebiten.Key) bool { return s.Event.Kind == KeyDown && s.Event.Key == k }

// TakeKey is KeyPressed, and hides the press from the rest of the pass.
func (s *State) TakeKey(k ebiten.Key) bool {
	if !s.KeyPressed(k) {
		return false
	}
	s.Event = Event{}
	return true
}

// forget clears what held only for the previous pass.
func (s *State) forget() {
	s.Event, s.Wheel, s.Pinch, s.Cancelled = Event{}, Point{}, 0, false
	s.pressed, s.released = [buttonCount]bool{}, [buttonCount]bool{}
	s.Fingers = slices.DeleteFunc(s.Fingers, func(f Finger) bool { return f.Lifted })
	for i := range s.Fingers {
		f := &s.Fingers[i]
		f.Prev, f.Landed = f.Pos, false
	}
	if s.Touch && len(s.Fingers) == 0 {
		s.Inside = false
	}
}

func (s *State) apply(e Event) {
	s.Mods = e.Mods
	if !e.Kind.continuous() {
		s.Event = e
	}
	switch e.Kind {
	case MouseMove, MouseDown, MouseUp, Wheel, Pinch:
		s.applyMouse(e)
	case MouseLeave:
		s.Inside = false
	case FingerDown, FingerMove, FingerUp:
		s.applyFinger(e)
	case KeyDown, KeyUp:
		if e.Kind == KeyUp && (e.Key == ebiten.KeyMetaLeft || e.Key == ebiten.KeyMetaRight) {
			clear(s.keys[:]) // a Mac reports no release while Command is held
		}
		s.keys[e.Key] = e.Kind == KeyDown
	case Blur:
		*s = State{Now: s.Now, Pos: s.Pos, Touch: s.Touch, Event: e, Cancelled: true}
	}
}

func (s *State) applyMouse(e Event) {
	s.Pos, s.Inside, s.Touch = e.Pos, true, false
	switch e.Kind {
	case MouseDown:
		s.press(e)
	case MouseUp:
		s.release(e.Button)
	case Wheel:
		s.Wheel = s.Wheel.Add(e.Delta)
	case Pinch:
		s.Pinch += e.Delta.Y
	}
}

func (s *State) applyFinger(e Event) {
	if e.Kind == FingerDown {
		s.Touch, s.Inside = true, true
		s.Fingers = append(s.Fingers, Finger{ID: e.Finger, Start: e.Pos, Prev: e.Pos, Pos: e.Pos, Since: e.Time, Landed: true, mark: e.Pos, markedAt: e.Time})
		if len(s.Fingers) > 1 {
			s.down[Left] = false
			return
		}
		s.Pos = e.Pos
		s.press(e)
		return
	}
	i := slices.IndexFunc(s.Fingers, func(f Finger) bool { return f.ID == e.Finger })
	if i < 0 {
		return
	}
	f := &s.Fingers[i]
	f.Pos, f.Lifted = e.Pos, e.Kind == FingerUp
	f.gauge(e.Time)
	if !f.Moved {
		f.Rested, f.Moved = e.Time-f.Since, f.Pos.Sub(f.Start).Len() > Slop
	}
	if i == 0 {
		s.Pos = e.Pos
		if f.Lifted {
			s.release(Left)
		}
	}
}

func (s *State) press(e Event) {
	last, reach := s.lastPress, float64(Slop)
	if e.Kind == FingerDown {
		reach *= 3
	}
	if last.Kind != e.Kind || last.Button != e.Button || e.Time-last.Time > multiClickTime || e.Pos.Sub(last.Pos).Len() > reach {
		s.Clicks = 0
	}
	s.Clicks++
	s.down[e.Button], s.pressed[e.Button], s.lastPress = true, true, e
}

func (s *State) release(b Button) {
	s.released[b], s.down[b] = s.down[b], false
}
