package editor

import (
	"strconv"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/fixed"
)

// layout is the parts of the window. The tools and the tabs run down its sides, or on an upright phone along its foot.
type layout struct {
	top, tools, tabs, panel, world ui.Rect
	upright                        bool
}

const (
	barSide    = 50 // across a bar of buttons
	barPadding = 4
	buttonGap  = 3

	floatingSide = 38 // of a button over the map
	hintHeight   = 24
)

func (s *Screen) layout() (l layout) {
	const tabsWidth, panelWidth, narrowPanelWidth, sheetShare = 62, 316, 284, 0.34
	u := s.u
	l.world, l.upright = u.Safe, u.Compact() && u.Portrait()
	l.top = l.world.CutTop(barSide)
	if l.upright {
		l.tabs, l.tools = l.world.CutBottom(barSide+barPadding), l.world.CutBottom(barSide)
	} else {
		l.tabs, l.tools = l.world.CutRight(tabsWidth), l.world.CutLeft(barSide)
	}
	switch {
	case s.panel == noPanel:
	case l.upright:
		l.panel = l.world.CutBottom(float64(int(u.Safe.H * sheetShare)))
	case u.Compact():
		l.panel = l.world.CutRight(narrowPanelWidth)
	default:
		l.panel = l.world.CutRight(panelWidth)
	}
	return l
}

// placeBars fills all of the window but the map, and places the buttons that are always there.
func (s *Screen) placeBars(l layout) {
	u, all, world := s.u, s.u.Screen, s.world
	for _, r := range [...]ui.Rect{
		{W: all.W, H: world.Y}, {Y: world.Bottom(), W: all.W, H: all.H - world.Bottom()},
		{Y: world.Y, W: world.X, H: world.H}, {X: world.Right(), Y: world.Y, W: all.W - world.Right(), H: world.H},
	} {
		u.Block(r)
		u.Fill(r, ui.Night.Mix(ui.Raised, 0.3))
	}
	u.Outline(world.Inset(-1), 0, 1, ui.Edge)
	s.placeTop(l.top.Inset(barPadding+1), l.upright)
	tools := s.tools()
	for i, t := range tools {
		b := ui.Button{Icon: t.icon, Look: ui.Ghost, Selected: s.hand.tool == t, Tip: s.withKey(s.env.T("editor.tool."+t.id), t.key)}
		if u.Button("editor.tool."+t.id, slot(l.tools, i, len(tools), barSide-2*barPadding), b) {
			s.takeTool(t)
		}
	}
	s.placeTabs(l.tabs)
}

// slot returns the place of the i-th of n buttons along a bar. In an upright bar none is taller than most.
func slot(bar ui.Rect, i, n int, most float64) ui.Rect {
	if bar = bar.Inset(barPadding); bar.W > bar.H {
		return bar.Column(i, n, buttonGap)
	}
	bar.H = min(bar.H, float64(n)*(most+buttonGap)-buttonGap)
	return bar.Row(i, n, buttonGap)
}

func (s *Screen) placeTop(r ui.Rect, narrow bool) {
	u, roomy := s.u, !s.u.Compact() && r.W > 1000
	place := func(cut func(float64) ui.Rect, id string, change func(*ui.Button)) {
		b, _ := s.button(id)
		change(&b)
		width := r.H
		if b.Label != "" {
			width = u.ButtonWidth(b)
		}
		s.placeCommand(id, cut(width), change)
		cut(buttonGap + 1)
	}
	plain := func(*ui.Button) {}
	named := func(id string, when bool) func(*ui.Button) {
		if when {
			return s.labelled(id)
		}
		return plain
	}
	place(r.CutLeft, "leave", plain)
	place(r.CutLeft, "open", named("open", roomy))
	place(r.CutLeft, "undo", plain)
	place(r.CutLeft, "redo", plain)
	place(r.CutLeft, "symmetry", func(b *ui.Button) {
		if !narrow {
			b.Label, b.Size = s.env.T("editor.symmetry."+s.doc.Symmetry().String()), 13
		}
	})
	place(r.CutRight, "play", func(b *ui.Button) { b.Label, b.Look = s.env.T("editor.command.play"), ui.Primary })
	if narrow {
		return
	}
	place(r.CutRight, "share", named("share", roomy))
	if !u.Compact() {
		place(r.CutRight, "export", named("export", roomy))
		place(r.CutRight, "help", plain)
		s.placeName(r.Pad(ui.Gap, 0))
	}
}

func (s *Screen) placeName(r ui.Rect) {
	u, name := s.u, s.doc.Name()
	state, style := s.env.T(s.saveState()), ui.Style{Size: 12, Color: ui.Dim}
	if s.failed {
		style.Color = ui.Bad
	}
	width := u.Measure(s.env.T("editor.not_saved"), style) + ui.Gap
	r = r.Centered(u.Measure(name, ui.Style{Bold: true})+ui.Gap+width+1, r.H)
	u.Text(r.CutRight(width), state, style)
	r.CutRight(ui.Gap)
	u.Text(r, name, ui.Style{Bold: true})
}

// placeFloating places what lies over the map: the tool's options, the view's, the minimap and a hint.
func (s *Screen) placeFloating() {
	const side = floatingSide
	u, room := s.u, s.world.Inset(ui.Gap)
	views := room.CutRight(side)
	for _, id := range [...]string{"view", "whole", "grid"} {
		s.placeCommand(id, views.CutTop(side), nil)
		views.CutTop(buttonGap)
	}
	room.CutRight(ui.Gap)
	s.placeOptions(room, side)
	if !u.Compact() || s.hand.lender != nil {
		s.placeHint(room.CutBottom(hintHeight))
		room.CutBottom(ui.Gap)
	}
	s.placeMinimap(room)
}

// placeOptions places those of the tool in hand, in rows from the top left of room.
func (s *Screen) placeOptions(room ui.Rect, side float64) {
	u, h, row := s.u, &s.hand, room.CutTop(side)
	next := func(width float64) ui.Rect {
		if row.W < width {
			room.CutTop(buttonGap)
			row = room.CutTop(side)
		}
		r := row.CutLeft(width)
		row.CutLeft(buttonGap)
		return r
	}
	if h.tool.paints {
		b := ui.Button{Label: s.inHand(), Size: 13}
		if !h.holdsThing {
			b.Icon = materialLooks[h.material].icon
		}
		if u.Button("editor.in_hand", next(u.ButtonWidth(b)), b) {
			s.showPanel(s.paletteInUse())
		}
	}
	if h.tool.sized && (!h.tool.paints || !h.holdsThing) {
		sizes := next(4*side + 3*buttonGap)
		s.placeCommand("smaller", sizes.Column(0, 4, buttonGap), nil)
		u.Panel(sizes.Column(1, 4, buttonGap))
		u.Text(sizes.Column(1, 4, buttonGap), strconv.Itoa(int(h.brush.Size)), ui.Style{Align: ui.Center, Bold: true, Tabular: true})
		s.placeCommand("larger", sizes.Column(2, 4, buttonGap), nil)
		s.placeCommand("square", sizes.Column(3, 4, buttonGap), nil)
	}
	if h.lender != nil {
		b := ui.Button{Icon: ui.IconClose, Label: s.env.T("editor.mission.call_off"), Size: 13}
		if u.Button("editor.call_off", next(u.ButtonWidth(b)), b) {
			s.returnTool()
		}
	}
	if h.tool.id == "select" {
		for _, id := range [...]string{"all", "copy", "cut", "paste", "turn", "flip_across", "flip_down", "delete"} {
			r := next(side)
			u.Plate(r, ui.Corner, ui.Surface, ui.Surface) // a disabled button is too faint for the map
			s.placeCommand(id, r, nil)
		}
	}
}

// placeHint says where the pointer is, how large its shape, and what the tool does.
func (s *Screen) placeHint(r ui.Rect) {
	p, text := &s.pointer, s.env.T("editor.hint."+s.hintName())
	if p.stroke != nil && !s.hand.tool.sized {
		size := document.Between(p.stroke.from, p.stroke.at).Size()
		text = s.env.T("table.map_size", size.X, size.Y)
	}
	if p.shown && s.doc.Bounds().Has(p.cell) && !s.u.Compact() {
		text = cellText(p.cell) + "   " + text
	}
	style := ui.Style{Size: 12, Tabular: true}
	if width := s.u.Measure(text, style) + 2*ui.Gap + 1; width < r.W {
		r.W = width
		s.u.Plate(r, ui.Corner, ui.Night.Alpha(0.75), ui.Night.Alpha(0.75))
		s.u.Text(r.Pad(ui.Gap, 0), text, style)
	}
}

func (s *Screen) hintName() string {
	switch h := s.hand; {
	case h.tool.id == "brush" && h.holdsThing && h.thing.Sort == document.Member:
		return "member"
	case h.tool.id == "select" && s.isMission():
		return "select_mission"
	case h.tool.id == "brush" && h.holdsThing:
		return "thing"
	case h.tool.sized && h.tool.paints && !h.holdsThing && h.material == document.Span:
		return "bridge"
	}
	return s.hand.tool.id
}

func cellText(c fixed.Cell) string {
	return "[" + strconv.Itoa(int(c.X)) + ", " + strconv.Itoa(int(c.Y)) + "]"
}
