package editor

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/fixed"
)

// pointer is the mouse, a finger or the keys' cursor, over the map.
type pointer struct {
	gestures gesture.Reader
	stroke   *stroke // or nil
	panning  bool    // the left button drags the view

	cell  fixed.Cell // which may lie off the map
	shown bool
	keyed bool // the keys have moved it since the mouse did
	last  ui.Point
}

// followPointer draws with the left button or one finger. The other buttons, the wheel and two fingers move the view.
func (s *Screen) followPointer() {
	p, in := &s.pointer, s.u.In
	covered := func(at ui.Point) bool { return s.u.Covers(at) || !s.world.Contains(at) }
	p.gestures.RightPans = true
	g, motion := p.gestures.Read(in, covered)
	if len(in.Fingers) == 1 && s.hand.tool.begin != nil {
		motion.Drag = ui.Point{}
	}
	step := in.Pos.Sub(p.last)
	if p.panning = p.panning && in.Down(input.Left); p.panning {
		motion.Drag = step
	}
	s.rig.Push(motion)
	s.rig.Steer(s.env, p.gestures.Steering() || p.panning || s.u.Covers(in.Pos))

	pressed := in.Pressed(input.Left) && !covered(in.Pos) && in.Mods&input.Alt == 0
	moved := step != (ui.Point{}) || pressed
	p.last, p.keyed = in.Pos, p.keyed && (!moved || p.stroke != nil)
	if !p.keyed {
		p.shown = in.Inside && (p.stroke != nil || !covered(in.Pos))
		// A stroke that raises the ground changes what lies under a pointer that is still.
		if moved || p.stroke == nil || s.rig.Flat() {
			p.cell = s.rig.Under(in.Pos).Cell()
		}
	}
	switch {
	case pressed && s.hand.tool.begin == nil:
		p.panning = !in.Touch
	case pressed:
		s.beginStroke()
	case g.Kind == gesture.RightClick && p.stroke == nil:
		s.pick(p.cell)
	}
	s.followStroke()
	if p.shown && !p.keyed {
		s.u.Cursor = s.cursor()
	}
}

func (s *Screen) cursor() ebiten.CursorShapeType {
	if s.hand.tool.begin == nil || s.selection != nil && s.selection.Area.Has(s.pointer.cell) {
		return ebiten.CursorShapeMove
	}
	return ebiten.CursorShapeCrosshair
}

func (s *Screen) beginStroke() {
	s.endStroke()
	p := &s.pointer
	if s.hand.tool.begin == nil {
		return
	}
	s.typing = 0
	if p.stroke = s.hand.tool.begin(s, p.cell); p.stroke != nil {
		p.stroke.from, p.stroke.at = p.cell, p.cell
		p.stroke.refusal = p.stroke.follow(p.cell)
	}
}

// followStroke takes a stroke back if a second finger or button comes down, which means to move the view.
func (s *Screen) followStroke() {
	const furthest = 64 // cells off the map, which bounds a shape's work
	p, in := &s.pointer, s.u.In
	if p.stroke == nil {
		return
	}
	if len(in.Fingers) > 1 || in.Pressed(input.Right) || in.Pressed(input.Middle) {
		s.callOffStroke()
		return
	}
	to := s.doc.Bounds().Grow(furthest).Nearest(p.cell)
	if in.Mods&input.Shift != 0 {
		to = constrained(p.stroke.from, to, s.hand.tool.sized)
	}
	if to != p.stroke.at {
		p.stroke.at, p.stroke.refusal = to, p.stroke.follow(to)
	}
	if p.keyed && !in.KeyHeld(ebiten.KeySpace) || !p.keyed && !in.Down(input.Left) {
		s.endStroke()
	}
}

// constrained returns the cell near to that lies on a diagonal through from, or if axes is set, on its row or column.
func constrained(from, to fixed.Cell, axes bool) fixed.Cell {
	way := to.Sub(from)
	across, down := max(way.X, -way.X), max(way.Y, -way.Y)
	switch side := max(across, down); {
	case axes && across > 2*down:
		way.Y = 0
	case axes && down > 2*across:
		way.X = 0
	default:
		way = fixed.Cell{X: signed(side, way.X), Y: signed(side, way.Y)}
	}
	return from.Add(way)
}

func signed(length, like int32) int32 {
	if like < 0 {
		return -length
	}
	return length
}

func (s *Screen) endStroke() {
	if ended := s.pointer.stroke; ended != nil {
		s.pointer.stroke = nil
		if s.doc.Commit(); ended.refusal != nil {
			s.u.Notify(s.env.T("editor.refusal."+ended.refusal.Error()), ui.Info)
		}
		if s.returnTool(); ended.end != nil {
			ended.end()
		}
	}
}

func (s *Screen) callOffStroke() {
	if ended := s.pointer.stroke; ended != nil {
		s.pointer.stroke = nil
		if s.doc.Cancel(); ended.callOff != nil {
			ended.callOff()
		}
	}
}

// takeKeysCursor lets the keys have the pointer, from the middle of the view if it is not in sight.
func (s *Screen) takeKeysCursor() {
	p := &s.pointer
	if !p.shown || !s.world.Contains(s.rig.OnScreen(p.cell.Centre())) {
		p.cell = s.rig.Under(s.world.Center()).Cell()
	}
	p.keyed, p.shown = true, true
}

// stepCursor moves the pointer by so many cells, and the view to keep it in sight.
func (s *Screen) stepCursor(way fixed.Cell) {
	const edge = 48 // UI units
	p := &s.pointer
	if p.stroke != nil && !p.keyed {
		return
	}
	s.takeKeysCursor()
	p.cell = s.doc.Bounds().Nearest(p.cell.Add(way))
	at, room := s.rig.OnScreen(p.cell.Centre()), s.world.Inset(edge)
	inside := ui.Point{X: min(max(at.X, room.X), room.Right()), Y: min(max(at.Y, room.Y), room.Bottom())}
	s.rig.Push(gesture.Motion{Drag: inside.Sub(at)})
}
