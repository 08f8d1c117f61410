package editor

import (
	"maps"
	"math"
	"slices"

	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/editor/trial"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/render"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// marks returns what the renderer draws besides the map: the building that is about to be placed, and bridges that are none.
func (s *Screen) marks() (marks render.Marks) {
	const mostTiles = 512
	loose := s.scene.looseSpans
	for _, c := range loose[:min(len(loose), mostTiles)] {
		marks.Tiles = append(marks.Tiles, render.Tile{At: c, Refused: true})
	}
	images, err := s.pending()
	for _, t := range images {
		if k := s.doc.KindOf(t); k != nil && k.Class == rules.Building {
			marks.Ghosts = append(marks.Ghosts, render.Ghost{Kind: k, At: s.doc.Footprint(t).Min, Refused: err != nil})
		}
	}
	return marks
}

// pending returns the things that a press would place, and why it would not.
func (s *Screen) pending() ([]document.Thing, error) {
	p := &s.pointer
	_, taken := s.grabbed(p.cell)
	if !p.shown || !s.hand.holdsThing || !s.hand.tool.paints || taken || !s.doc.Bounds().Has(p.cell) || p.stroke != nil && p.stroke.refusal == nil {
		return nil, nil
	}
	return s.doc.ImagesOf(s.thingAt(p.cell))
}

// placeOverlay draws the guides that lie over the map.
func (s *Screen) placeOverlay() {
	s.placeGrid()
	s.placeAxes()
	s.placeLosses()
	s.placeMissionOverlay()
	for i, start := range s.doc.Draft().Starts {
		at := s.rig.OnScreen(start.Centre())
		if at.Y -= 1.5*s.rig.Zoom() + 10; s.world.Inset(-ui.Gap).Contains(at) && !s.u.Covers(at) {
			s.placeBadge(at, i+1, page.TeamColor(i))
		}
	}
	s.placeProblemMarks(s.checker.Warnings, ui.Accent)
	s.placeProblemMarks(s.checker.Errors, ui.Bad)
	if s.selection != nil {
		s.placeOutline(s.selection.Area, s.selection.Area.Has, ui.Accent, true)
	}
	s.placeCursor()
	if left := s.beacon.until - s.now; left > 0 {
		_, phase := math.Modf(left.Seconds() * 1.6)
		s.u.Circle(s.rig.OnScreen(s.beacon.at.Centre()), 10+50*phase, 3, ui.White.Alpha(1.2-phase))
	}
}

// low returns where a point would be drawn if the ground were low.
func (s *Screen) low(at fixed.Vec) ui.Point {
	return ui.Point(s.rig.Camera.ToScreen(rig.Ground(at), 0)).Mul(1 / s.u.Scale)
}

// placeGrid draws the map's edge, and may draw lines between its cells, at the height of the one under the pointer.
func (s *Screen) placeGrid() {
	const boldEvery, leastZoomForAll = 8, 9
	size, middle := s.doc.Bounds().Max, s.pointer.cell.Centre()
	lift := s.rig.OnScreen(middle).Sub(s.low(middle))
	lines := func(count int32, ends func(n int32) (from, to fixed.Cell)) {
		for n := range count + 1 {
			from, to := ends(n)
			a, b := s.low(from.Corner()), s.low(to.Corner())
			switch {
			case n == 0 || n == count:
				s.u.Line(a, b, 3, ui.Black.Alpha(0.35))
				s.u.Line(a, b, 1, ui.White.Alpha(0.7))
			case s.grid && n%boldEvery == 0:
				s.u.Line(a.Add(lift), b.Add(lift), 1, ui.Black.Alpha(0.42))
			case s.grid && s.rig.Zoom() >= leastZoomForAll:
				s.u.Line(a.Add(lift), b.Add(lift), 1, ui.Black.Alpha(0.16))
			}
		}
	}
	lines(size.X, func(x int32) (from, to fixed.Cell) { return fixed.Cell{X: x}, fixed.Cell{X: x, Y: size.Y} })
	lines(size.Y, func(y int32) (from, to fixed.Cell) { return fixed.Cell{Y: y}, fixed.Cell{X: size.X, Y: y} })
}

// placeAxes draws the symmetry's mirrors, and the point that it turns about.
func (s *Screen) placeAxes() {
	color, mirrors := ui.White.Alpha(0.4), s.doc.Mirrors()
	for _, ends := range mirrors {
		s.u.Line(s.low(ends[0]), s.low(ends[1]), 1.5, color)
	}
	if s.doc.Symmetry() != document.NoSymmetry && mirrors == nil {
		s.u.Icon(ui.IconTarget, square(s.rig.OnScreen(s.doc.Bounds().Centre()), 22), ui.White.Alpha(0.7))
	}
}

func square(middle ui.Point, side float64) ui.Rect {
	return ui.Rect{X: middle.X, Y: middle.Y}.Inset(-side / 2)
}

// placeLosses shows where the bots fought, while their panel is open.
func (s *Screen) placeLosses() {
	const faintest = 0.12
	if s.trial == nil || len(s.trial.Losses) == 0 || !s.showsPanel("trial") {
		return
	}
	most := slices.Max(slices.Collect(maps.Values(s.trial.Losses)))
	for patch := range (fixed.Rect{Max: fixed.Cell{X: s.trial.Map.Size.X/trial.PatchSide + 1, Y: s.trial.Map.Size.Y/trial.PatchSide + 1}}).Cells {
		if heat := math.Sqrt(float64(s.trial.Losses[patch]) / float64(most)); heat >= faintest {
			middle := fixed.Cell{X: patch.X*trial.PatchSide + trial.PatchSide/2, Y: patch.Y*trial.PatchSide + trial.PatchSide/2}
			radius := trial.PatchSide * s.rig.Zoom() * (0.3 + 0.5*heat)
			s.u.Disc(s.rig.OnScreen(middle.Centre()), radius, ui.Color(0xff2a1aff).Mix(0xffe9a0ff, heat*heat).Alpha(0.35+0.5*heat))
		}
	}
}

func (s *Screen) placeProblemMarks(problems rules.Problems, color ui.Color) {
	const radius = 10
	for _, p := range problems {
		if p.Cell != nil && s.pointer.stroke == nil {
			at := s.rig.OnScreen(cellOf(p).Centre())
			s.u.Disc(at, radius, ui.Night.Alpha(0.8))
			s.u.Icon(ui.IconWarning, square(at.Sub(ui.Point{Y: 1}), 1.4*radius), color)
		}
	}
}

// placeCursor outlines what a press would act on, and its images.
func (s *Screen) placeCursor() {
	p, h := &s.pointer, &s.hand
	if !p.shown || h.tool.begin == nil {
		return
	}
	under, there := s.doc.ThingAt(p.cell)
	images, refusal := s.pending()
	switch {
	case images != nil:
		color := ui.White
		if refusal != nil {
			color = ui.Bad
		}
		site := s.doc.Footprint(images[0])
		s.placeOutline(site, site.Has, color, true)
	case there && (h.tool.id == "select" || h.tool.id == "pick" || h.tool.id == "brush" && h.holdsThing):
		site := s.doc.Footprint(under)
		s.placeOutline(site, site.Has, ui.White, h.tool.id != "pick")
	case h.tool.id == "erase":
		s.placeOutline(h.brush.Box(p.cell), h.brush.Box(p.cell).Has, ui.Bad, true)
	case h.tool.sized && !h.holdsThing:
		s.placeOutline(h.brush.Box(p.cell), func(c fixed.Cell) bool { return h.brush.Covers(p.cell, c) }, ui.White, true)
	default:
		s.placeOutline(p.cell.Rect(), p.cell.Rect().Has, ui.White, h.tool.paints)
	}
}

// placeOutline draws the edge of a shape within a box, each of whose rows is one run of cells. It may add the shape's images, fainter.
func (s *Screen) placeOutline(box fixed.Rect, covers func(fixed.Cell) bool, color ui.Color, images bool) {
	var left, right []fixed.Cell // corners, from the top down
	for y := box.Min.Y; y < box.Max.Y; y++ {
		inset := int32(0)
		for box.Min.X+inset < box.Max.X && !covers(fixed.Cell{X: box.Min.X + inset, Y: y}) {
			inset++
		}
		left = append(left, fixed.Cell{X: box.Min.X + inset, Y: y}, fixed.Cell{X: box.Min.X + inset, Y: y + 1})
		right = append(right, fixed.Cell{X: box.Max.X - inset, Y: y}, fixed.Cell{X: box.Max.X - inset, Y: y + 1})
	}
	slices.Reverse(right)
	lift := s.rig.OnScreen(box.Centre()).Sub(s.low(box.Centre()))
	var paths [][]ui.Point
	for _, corner := range slices.Compact(append(left, right...)) {
		for i, image := range s.doc.Reflect(corner) {
			if i == len(paths) {
				paths = append(paths, nil)
			}
			paths[i] = append(paths[i], s.low(image.Corner()).Add(lift))
		}
	}
	s.u.Polyline(paths[0], true, 3.5, ui.Black.Alpha(0.35))
	s.u.Polyline(paths[0], true, 1.5, color)
	for _, path := range paths[1:] {
		if images {
			s.u.Polyline(path, true, 1.5, color.Alpha(0.55))
		}
	}
}
