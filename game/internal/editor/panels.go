package editor

import (
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
)

// panel is one tab's form. Its name is the text editor.panel.ID, and its widgets are editor.ID.NAME.
type panel struct {
	id    string
	icon  ui.Icon
	place func(ui.Rect)
}

const noPanel = -1

func (s *Screen) panels() []panel {
	form := func(id string, icon ui.Icon, place func(*ui.Form)) panel {
		return panel{id, icon, func(r ui.Rect) { s.u.Form("editor."+id, r, place) }}
	}
	return []panel{
		form("terrain", iconCliff, s.placeTerrain),
		form("things", ui.IconFlag, s.placeThings),
		{"mission", iconMission, s.placeMission},
		form("map", ui.IconFile, s.placeAbout),
		form("checks", ui.IconCheck, s.placeChecks),
		form("trial", ui.IconBot, s.placeTrial),
	}
}

func (s *Screen) panelNamed(id string) int {
	return slices.IndexFunc(s.panels(), func(p panel) bool { return p.id == id })
}

// showPanel opens one. With a mission's forms a press on the map selects, and with the terrain it paints again.
func (s *Screen) showPanel(id string) {
	switch s.panel = s.panelNamed(id); {
	case id == "mission" && s.isMission() && s.hand.tool.paints:
		s.takeToolNamed("select")
	case id == "terrain" && s.isMission():
		s.takeMaterial(s.hand.material)
	}
}

func (s *Screen) showsPanel(id string) bool {
	return s.panel != noPanel && s.panels()[s.panel].id == id
}

// placeTabs places one for each panel. That of the open one closes it.
func (s *Screen) placeTabs(bar ui.Rect) {
	const tallest, iconSide, labelHeight = 56, 20, 16
	u, panels := s.u, s.panels()
	for i, p := range panels {
		r, name := slot(bar, i, len(panels), tallest), s.env.T("editor.panel."+p.id)
		response := u.Hit("editor.tab."+p.id, r)
		u.Describe(name, false, i == s.panel)
		ink := u.Face(r, ui.Button{Look: ui.Ghost, Selected: i == s.panel}, response)
		inside := r.Centered(r.W, iconSide+labelHeight)
		icon := inside.CutTop(iconSide)
		u.Icon(p.icon, icon, ink)
		u.Text(inside, name, ui.Style{Size: 11, Color: ink, Align: ui.Center, Bold: true})
		if count, color := s.problemCount(); p.id == "checks" && count > 0 {
			s.placeBadge(icon.Center().Add(ui.Point{X: iconSide * 0.8, Y: -2}), min(count, 99), color)
		}
		if response.Clicked && i == s.panel {
			s.panel = noPanel
		} else if response.Clicked {
			s.showPanel(p.id)
		}
	}
}

// problemCount returns that of the errors, or if there are none of the warnings.
func (s *Screen) problemCount() (int, ui.Color) {
	if n := len(s.checker.Errors); n > 0 {
		return n, ui.Bad
	}
	return len(s.checker.Warnings), ui.Accent
}

// placeBadge draws a number on a disc.
func (s *Screen) placeBadge(at ui.Point, number int, color ui.Color) {
	const radius = 9
	s.u.Disc(at, radius+1.5, ui.Night)
	s.u.Disc(at, radius, color)
	s.u.Text(ui.Rect{X: at.X, Y: at.Y}.Inset(-radius), strconv.Itoa(number), ui.Style{Size: 11, Bold: true, Align: ui.Center, Color: color.Contrast()})
}

func (s *Screen) placePanel(r ui.Rect) {
	if s.panel == noPanel || r.Empty() {
		return
	}
	p := s.panels()[s.panel]
	s.u.Fill(r, ui.Night.Alpha(0.55))
	p.place(r.Pad(12, ui.Gap))
}

// placeTiles places n tiles of a form's width in rows, so many abreast.
func placeTiles(f *ui.Form, n, abreast int, height float64, place func(i int, r ui.Rect)) {
	const gap = 6
	var row ui.Rect
	for i := range n {
		if i%abreast == 0 {
			row = f.Space(height)
		}
		place(i, row.Column(i%abreast, abreast, gap))
	}
}

// tile is a button with a picture over its name.
type tile struct {
	id, name, tip      string
	selected, disabled bool
	picture            func(r ui.Rect, ink ui.Color)
}

func (s *Screen) placeTile(r ui.Rect, t tile) (clicked bool) {
	const nameHeight = 18
	u := s.u
	response := u.Hit(t.id, r)
	u.Describe(t.name, t.disabled, t.selected)
	ink, inside := u.Face(r, ui.Button{Selected: t.selected, Disabled: t.disabled}, response), r.Inset(4)
	if t.name != "" {
		u.Text(inside.CutBottom(nameHeight), t.name, ui.Style{Size: 11, Color: ink, Align: ui.Center})
	}
	t.picture(inside, ink)
	if response.Tip && t.tip != "" {
		u.Tooltip(r, t.tip)
	}
	return response.Clicked && !t.disabled
}
