package editor

import (
	"cmp"
	"iter"
	"slices"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// hand is what a press on the map does.
type hand struct {
	tool     *tool
	painter  *tool // the last tool that paints
	lender   *tool // the one to go back to, while a form has borrowed the pointer; or nil
	brush    document.Brush
	material document.Material
	sizes    [document.Materials]int32 // of the brush, when each was last in hand
	// thing is placed in place of the material, while holdsThing. Its At means nothing.
	thing      document.Thing
	holdsThing bool
	owner      int // of the units that are placed, or document.Nearest
}

func firstHand(tools []tool) hand {
	h := hand{tool: &tools[0], painter: &tools[0], brush: document.Brush{Size: 5}, material: document.Water, owner: document.Nearest}
	h.sizes = [...]int32{
		document.Ground: 5, document.Forest: 5, document.Cliff: 3, document.Road: 2, document.Ore: 3, document.RichOre: 3,
		document.High: 9, document.Low: 9, document.Ramp: 4, document.Span: 4,
	}
	return h
}

// tool is a way to use the pointer on the map.
type tool struct {
	id         string
	icon       ui.Icon
	key        string
	paints     bool // with the material or the thing in hand
	sized      bool // by the brush
	ofMissions bool
	// begin starts a stroke at a cell. A tool without one moves the view.
	begin func(s *Screen, from fixed.Cell) *stroke
}

// stroke is a press in progress. What it edits is one step.
type stroke struct {
	// follow is called for the first cell, and each other that the pointer comes to. Its error is told at the end.
	follow func(to fixed.Cell) error
	// callOff, if set, takes back what Document.Cancel would not.
	callOff func()
	// end, if set, is called once it has become a step.
	end func()

	from, at fixed.Cell
	refusal  error
}

func allTools() []tool {
	return []tool{
		{id: "brush", icon: iconBrush, key: "B", paints: true, sized: true, begin: (*Screen).beginBrush},
		{id: "line", icon: iconLine, key: "L", paints: true, sized: true, begin: (*Screen).beginLine},
		{id: "rectangle", icon: iconRectangle, key: "R", paints: true, begin: shapeTool(func(r fixed.Rect) iter.Seq[fixed.Cell] { return r.Cells })},
		{id: "ellipse", icon: iconEllipse, key: "O", paints: true, begin: shapeTool(document.Ellipse)},
		{id: "fill", icon: iconFill, key: "F", paints: true, begin: (*Screen).beginFill},
		{id: "pick", icon: iconPick, key: "I", begin: (*Screen).beginPick},
		{id: "select", icon: iconSelect, key: "M", begin: (*Screen).beginSelect},
		{id: "erase", icon: iconErase, key: "E", sized: true, begin: (*Screen).beginErase},
		{id: "area", icon: iconArea, key: "Z", ofMissions: true, begin: (*Screen).beginArea},
		{id: "pan", icon: iconPan, key: "H"},
	}
}

// tools returns those that suit the document.
func (s *Screen) tools() (tools []*tool) {
	for i := range s.allTools {
		if !s.allTools[i].ofMissions || s.isMission() {
			tools = append(tools, &s.allTools[i])
		}
	}
	return tools
}

// borrowTool has the next stroke be one of another tool. Any other edit ends the loan.
func (s *Screen) borrowTool(t tool) {
	lender := cmp.Or(s.hand.lender, s.hand.tool)
	s.takeTool(&t)
	s.hand.lender = lender
}

func (s *Screen) returnTool() {
	if h := &s.hand; h.lender != nil {
		h.tool, h.lender = h.lender, nil
	}
}

func (s *Screen) takeTool(t *tool) {
	s.endStroke()
	s.hand.lender = nil
	if s.hand.tool = t; t.id != "select" && t.begin != nil {
		s.selection = nil
	}
	if t.paints {
		s.hand.painter = t
	}
}

func (s *Screen) takeToolNamed(id string) {
	for _, t := range s.tools() {
		if t.id == id {
			s.takeTool(t)
		}
	}
}

// takeMaterial also takes the size that it was last painted at, since a road and a plateau want different ones.
func (s *Screen) takeMaterial(m document.Material) {
	s.takeTool(s.hand.painter)
	h := &s.hand
	h.sizes[h.material] = h.brush.Size
	h.material, h.brush.Size, h.holdsThing = m, h.sizes[m], false
}

// takeThing also takes the brush, since one thing at a time is the usual wish.
func (s *Screen) takeThing(sort document.Sort, kind string) {
	s.takeToolNamed("brush")
	s.hand.thing, s.hand.holdsThing = document.Thing{Sort: sort, Kind: kind}, true
}

// thingAt returns the thing in hand as it would stand with the pointer on a cell.
func (s *Screen) thingAt(c fixed.Cell) document.Thing {
	t := s.hand.thing
	if t.At, t.Player = c, s.hand.owner; t.Sort == document.Member {
		t.Player = s.force
	}
	if t.Sort == document.Neutral || t.Sort == document.Member {
		size := s.doc.Footprint(t).Size()
		t.At = c.Sub(fixed.Cell{X: (size.X - 1) / 2, Y: (size.Y - 1) / 2})
	}
	return t
}

// cover paints cells with the material, or fills them with the thing.
func (s *Screen) cover(cells iter.Seq[fixed.Cell]) error {
	if s.hand.holdsThing {
		return s.doc.Scatter(cells, s.thingAt(fixed.Cell{}))
	}
	s.doc.Paint(cells, s.hand.material)
	return nil
}

// redrawn returns a stroke that is drawn afresh for each cell.
func (s *Screen) redrawn(draw func(to fixed.Cell) error) *stroke {
	return &stroke{follow: func(to fixed.Cell) error {
		s.doc.Cancel()
		return draw(to)
	}}
}

// trailing returns a stroke that adds to itself, given the cells from the last one to each new one.
func trailing(from fixed.Cell, draw func(last, to fixed.Cell)) *stroke {
	return &stroke{follow: func(to fixed.Cell) error {
		draw(from, to)
		from = to
		return nil
	}}
}

// grabbed returns what a press on a cell moves, with a thing in hand. A mission's start may lie under one of its buildings.
func (s *Screen) grabbed(c fixed.Cell) (document.Thing, bool) {
	if s.hand.thing.Sort != document.Start || !s.isMission() {
		return s.doc.ThingAt(c)
	}
	i := slices.Index(s.doc.Draft().Starts, c)
	return document.Thing{Sort: document.Start, At: c, Player: i}, i >= 0
}

func (s *Screen) beginBrush(from fixed.Cell) *stroke {
	h := s.hand
	switch t, there := s.grabbed(from); {
	case h.holdsThing && there && t == s.thingAt(t.At) && t.Sort == document.Member && s.doc.KindOf(t).Class != rules.Building:
		return s.redrawn(func(to fixed.Cell) error { // a click adds one more
			if to == from {
				return s.doc.Place(t)
			}
			return s.doc.Move(t, t.At.Add(to.Sub(from)))
		})
	case h.holdsThing && there:
		return s.beginMove(t, from)
	case h.holdsThing:
		return s.redrawn(func(to fixed.Cell) error { return s.doc.Place(s.thingAt(to)) })
	case h.material == document.Span:
		return s.beginLine(from)
	}
	return trailing(from, func(last, to fixed.Cell) { s.doc.Paint(h.brush.Line(last, to), h.material) })
}

func (s *Screen) beginLine(from fixed.Cell) *stroke {
	return s.redrawn(func(to fixed.Cell) error {
		switch h := s.hand; {
		case h.holdsThing:
			return s.cover(document.Brush{Size: 1}.Line(from, to))
		case h.material == document.Span:
			return s.doc.LayBridge(from, to, h.brush.Size)
		default:
			return s.cover(h.brush.Line(from, to))
		}
	})
}

func shapeTool(shape func(fixed.Rect) iter.Seq[fixed.Cell]) func(*Screen, fixed.Cell) *stroke {
	return func(s *Screen, from fixed.Cell) *stroke {
		return s.redrawn(func(to fixed.Cell) error { return s.cover(shape(document.Between(from, to))) })
	}
}

func (s *Screen) beginFill(from fixed.Cell) *stroke {
	refusal := s.cover(s.doc.Region(from))
	return &stroke{follow: func(fixed.Cell) error { return refusal }}
}

func (s *Screen) beginPick(from fixed.Cell) *stroke {
	s.pick(from)
	return nil
}

// pick takes what is on a cell in hand.
func (s *Screen) pick(c fixed.Cell) {
	if t, there := s.doc.ThingAt(c); there && s.doc.KindOf(t) != nil {
		if s.takeThing(t.Sort, t.Kind); t.Sort == document.Member {
			s.force = t.Player
		}
	} else if s.doc.Bounds().Has(c) {
		s.takeMaterial(s.doc.MaterialAt(c))
	}
}

func (s *Screen) beginErase(from fixed.Cell) *stroke {
	return trailing(from, func(last, to fixed.Cell) {
		for c := range (document.Brush{Size: 1}).Line(last, to) {
			s.doc.Erase(s.hand.brush.Box(c))
		}
	})
}

func (s *Screen) beginMove(t document.Thing, from fixed.Cell) *stroke {
	return s.redrawn(func(to fixed.Cell) error { return s.doc.Move(t, t.At.Add(to.Sub(from))) })
}

// beginSelect drags the selection, or a thing, or else a new selection.
func (s *Screen) beginSelect(from fixed.Cell) *stroke {
	if held := s.selection; held != nil && held.Area.Has(from) {
		first := held.Area.Min
		moveTo := func(corner fixed.Cell) {
			if corner != held.Area.Min {
				held.MoveTo(corner)
			}
		}
		return &stroke{
			follow:  func(to fixed.Cell) error { moveTo(first.Add(to.Sub(from))); return nil },
			callOff: func() { moveTo(first) },
		}
	}
	s.selection = nil
	drag := &stroke{follow: func(to fixed.Cell) error {
		if to != from || s.selection != nil {
			s.selection = s.doc.Select(document.Between(from, to))
		}
		return nil
	}}
	if t, there := s.doc.ThingAt(from); there {
		drag = s.beginMove(t, from)
	}
	drag.end = func() {
		if drag.at == from && s.selection == nil {
			s.openAt(from)
		}
	}
	return drag
}
