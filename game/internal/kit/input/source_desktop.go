//go:build !js

package input

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

const (
	repeatDelay    = 400 * time.Millisecond
	repeatInterval = 35 * time.Millisecond
)

// Source feeds a Queue from Ebitengine, which remembers a press and a release
// that fall within one frame, but samples the cursor only once in it. The trail
// knows where they happened.
type Source struct {
	queue    *Queue
	start    time.Time
	focused  bool
	cursor   Point
	watcher  watcher
	trail    trail
	repeat   ebiten.Key
	repeatAt time.Duration
	legends  []Legend
}

// Listen starts feeding q.
func Listen(q *Queue) *Source { return &Source{queue: q, start: time.Now()} }

// OnGesture is for a browser, which allows some things only from within its handler of a click. Here act is never called.
func (s *Source) OnGesture(func()) {}

// Legends returns what has been found out about the keyboard since the last call.
func (s *Source) Legends() []Legend {
	found := s.legends
	s.legends = nil
	return found
}

func (s *Source) readLegend(key ebiten.Key) {
	s.legends = append(s.legends, Legend{key, ebiten.KeyName(key)})
}

// Poll queues the frame's events and returns the time on their clock. Call it
// once a frame, with the device pixels in a window pixel.
func (s *Source) Poll(deviceScale float64) time.Duration {
	x, y := ebiten.CursorPositionF()
	base := Event{Time: time.Since(s.start), Pos: Point{x, y}.Mul(1 / deviceScale), Mods: heldMods()}
	s.watcher.feed(&s.trail)
	s.trail.finish(Point{x, y})
	wasFocused := s.focused
	if s.focused = ebiten.IsFocused(); wasFocused && !s.focused {
		// The releases that come with a blur are not the player's.
		s.push(base, Blur)
		return base.Time
	}
	if s.focused && !wasFocused {
		for key := range ebiten.KeyMax + 1 {
			s.readLegend(key)
		}
	}
	s.pollButtons(base, Point{x, y}, deviceScale)
	s.pollCursor(base)
	s.pollKeys(base)
	return base.Time
}

func (s *Source) push(e Event, kind Kind) {
	e.Kind = kind
	s.queue.Push(e)
}

// pushEdges queues a press and a release in the order that ends in held.
func (s *Source) pushEdges(down, up Event, pressed, released, held bool) {
	if released && held {
		s.queue.Push(up)
	}
	if pressed {
		s.queue.Push(down)
	}
	if released && !held {
		s.queue.Push(up)
	}
}

func heldMods() (m Mods) {
	for _, k := range [...]ebiten.Key{ebiten.KeyControl, ebiten.KeyMeta, ebiten.KeyAlt, ebiten.KeyShift} {
		if ebiten.IsKeyPressed(k) {
			m |= ModOf(k)
		}
	}
	return m
}

func (s *Source) pollButtons(e Event, cursor Point, deviceScale float64) {
	for i, b := range [...]ebiten.MouseButton{Left: ebiten.MouseButtonLeft, Middle: ebiten.MouseButtonMiddle, Right: ebiten.MouseButtonRight} {
		e.Button = Button(i)
		down, up := e, e
		pressed, released := inpututil.IsMouseButtonJustPressed(b), inpututil.IsMouseButtonJustReleased(b)
		if pressed {
			down.Kind, down.Pos = MouseDown, s.trail.pressed[i].take(cursor).Mul(1/deviceScale)
			s.cursor = down.Pos
		}
		if released {
			up.Kind, up.Pos = MouseUp, s.trail.released[i].take(cursor).Mul(1/deviceScale)
			s.cursor = up.Pos
		}
		s.pushEdges(down, up, pressed, released, pressed && released && s.queue.State.down[i])
	}
}

func (s *Source) pollCursor(e Event) {
	if e.Pos != s.cursor {
		s.cursor = e.Pos
		s.push(e, MouseMove)
		w, h := ebiten.WindowSize()
		if !ebiten.IsFullscreen() && (e.Pos.X < 0 || e.Pos.Y < 0 || e.Pos.X >= float64(w) || e.Pos.Y >= float64(h)) {
			s.push(e, MouseLeave)
		}
	}
	if e.Delta.X, e.Delta.Y = ebiten.Wheel(); e.Delta != (Point{}) {
		s.push(e, Wheel)
	}
}

func (s *Source) pollKeys(e Event) {
	for e.Key = 0; e.Key <= ebiten.KeyMax; e.Key++ {
		pressed, released := inpututil.IsKeyJustPressed(e.Key), inpututil.IsKeyJustReleased(e.Key)
		down, up := e, e
		down.Kind, up.Kind = KeyDown, KeyUp
		s.pushEdges(down, up, pressed, released, pressed && released && s.queue.State.keys[e.Key])
		if pressed {
			s.readLegend(e.Key) // the layout can change at any time
			s.repeat, s.repeatAt = e.Key, e.Time+repeatDelay
		}
	}
	if e.Time >= s.repeatAt && ebiten.IsKeyPressed(s.repeat) {
		e.Key, s.repeatAt = s.repeat, e.Time+repeatInterval
		s.push(e, KeyRepeat)
	}
	if e.Mods != s.queue.State.Mods {
		s.push(e, None) // Ebitengine holds a modifier through the frame of its release.
	}
}
