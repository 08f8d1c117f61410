package editor

import (
	"slices"
	"strconv"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
)

// placeMissionOverlay draws the areas, the forces' names, and the places that the open page names.
func (s *Screen) placeMissionOverlay() {
	if !s.isMission() {
		return
	}
	m, shown := s.doc.Mission(), s.forms.Shown()
	open := shown.Form != nil && s.showsPanel("mission")
	var tags tagLayout
	for _, p := range s.doc.Pieces() {
		if open && p.Member.Within(shown.Path) {
			s.placeOutline(p.Cells(), p.Cells().Has, ui.Accent, false)
		}
		if p.Count > missionedit.MostShown && s.doc.InSight(p) {
			tags.add(s, s.rig.OnScreen(p.At.Centre()), "×"+strconv.Itoa(p.Count), ui.Night)
		}
	}
	if open {
		for _, route := range missionedit.Find(m, shown.Path.Table()).Routes(m) {
			s.placeRoute(route)
		}
	}
	for i, area := range s.doc.Areas() {
		color := ui.Info
		if open && shown.Path.Within(missionedit.Path{Section: mission.Areas, Index: i}) {
			color = ui.Accent
		}
		s.placeOutline(area, area.Has, color, false)
		edge := fixed.Vec{X: area.Centre().X, Y: area.Min.Corner().Y}
		tags.add(s, s.rig.OnScreen(edge), m.Sections[mission.Areas][i].ID, color)
	}
	last := -1
	for _, p := range s.doc.Pieces() {
		if force := p.Member.Index; force != last {
			last = force
			name := m.Sections[mission.Forces][force].ID
			if s.doc.InReserve(force) {
				name = s.env.T("editor.mission.in_reserve", name)
			}
			under := fixed.Vec{X: p.Cells().Centre().X, Y: p.Cells().Grow(1).Max.Corner().Y}
			tags.add(s, s.rig.OnScreen(under).Add(ui.Point{Y: 8}), name, s.forceSwatch(force))
		}
	}
}

// placeRoute rings each place of a list, and joins them in order.
func (s *Screen) placeRoute(route []fixed.Rect) {
	var points []ui.Point
	for _, cells := range route {
		points = append(points, s.rig.OnScreen(cells.Centre()))
		s.u.Icon(ui.IconTarget, square(points[len(points)-1], 22), ui.Accent)
	}
	if len(points) > 1 {
		s.u.Polyline(points, false, 1.5, ui.Accent.Alpha(0.7))
	}
}

// tagLayout is the names that have been written on the map in a pass.
type tagLayout []ui.Rect

// add writes a name on a plate, unless it would be cut off, or cover another or a button.
func (l *tagLayout) add(s *Screen, at ui.Point, name string, color ui.Color) {
	const height, padding = 16, 5
	style := ui.Style{Size: 11, Bold: true, Align: ui.Center, Color: color.Contrast()}
	width := s.u.Measure(name, style) + 2*padding
	r := ui.Rect{X: at.X - width/2, Y: at.Y - height/2, W: width, H: height}
	overlaps := func(other ui.Rect) bool { return !other.Intersect(r).Empty() }
	covered := s.u.Covers(at) || s.u.Covers(ui.Point{X: r.X, Y: r.Y}) || s.u.Covers(ui.Point{X: r.Right(), Y: r.Y}) || s.u.Covers(ui.Point{X: r.Right(), Y: r.Bottom()})
	if s.world.Intersect(r).Inset(-1).W < r.W || s.world.Intersect(r).Inset(-1).H < r.H || covered || slices.ContainsFunc(*l, overlaps) {
		return
	}
	*l = append(*l, r)
	s.u.Plate(r, 3, color.Alpha(0.85), color.Alpha(0.85))
	s.u.Text(r, name, style)
}
