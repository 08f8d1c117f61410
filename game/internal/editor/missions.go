package editor

import (
	"slices"

	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/mine"
	"ironstep/net/catalog"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// This file joins a mission's forms to the map.

func (s *Screen) isMission() bool { return s.doc.Mission() != nil }

// missionOn returns a new mission that takes over a map, whose units pass to its forces.
func (s *Screen) missionOn(draft *rules.Draft) *document.Document {
	m := missionedit.FromMap(&draft.Map, s.rules, s.env.T("editor.mission.goal"), string(s.env.Lang.Language))
	draft.Units = nil
	return document.NewMission(m, draft, s.rules)
}

// becomeMission goes on in a new file, so the map stays one.
func (s *Screen) becomeMission() {
	draft, _, err := rules.ParseDraft([]byte(s.doc.Text()))
	if err != nil {
		s.u.Notify(err.Error(), ui.Bad)
		return
	}
	view := s.rig.Pose()
	s.start(s.missionOn(draft), mine.Item{})
	s.restoreView(view)
	s.write()
}

// followRules gives a mission the rules that it names. If those have mistakes it gets the standard ones, and Play tells why.
func (s *Screen) followRules() {
	if !s.isMission() || s.doc.Mission().Rules() == s.rulesText {
		return
	}
	s.rulesText = s.doc.Mission().Rules()
	r, err := catalog.ParseRules([]byte(s.rulesText))
	if err != nil || s.rulesText == "" {
		r = s.rules
	}
	s.doc.SetRules(r)
	s.hand.holdsThing = false
}

// placeMission is the panel of the mission's forms, or of the way to have one.
func (s *Screen) placeMission(r ui.Rect) {
	if s.isMission() {
		s.forms.Place(r, s.checker.Errors)
		return
	}
	s.u.Form("editor.mission", r, func(f *ui.Form) {
		f.Heading(s.env.T("editor.panel.mission"))
		f.Note(s.env.T("editor.mission.note"))
		if s.u.Button("editor.mission.make", f.Space(s.u.RowHeight()), ui.Button{Icon: iconMission, Label: s.env.T("editor.mission.make")}) {
			s.becomeMission()
		}
	})
}

// openForm shows the page of one of the mission's forms.
func (s *Screen) openForm(path missionedit.Path) {
	s.panel = s.panelNamed("mission")
	s.forms.Open(path)
}

// followForce keeps the force in hand one that exists: that whose page is open, if any is.
func (s *Screen) followForce() {
	if !s.isMission() {
		return
	}
	if n := s.forms.Shown(); n.Form != nil && n.Path.Section == mission.Forces && s.showsPanel("mission") {
		s.force = n.Path.Index
	}
	s.force = max(min(s.force, len(s.doc.Mission().Sections[mission.Forces])-1), 0)
	s.doc.ShowReserve(s.force)
}

// forceColour returns the number of a force's, or neutralColour.
func (s *Screen) forceColour(force int) int {
	m := s.doc.Mission()
	if force >= len(m.Sections[mission.Forces]) || missionedit.SeatOf(m, force) == missionedit.Nobody {
		return neutralColour
	}
	return missionedit.Colours(m)[missionedit.SeatOf(m, force)]
}

func (s *Screen) forceSwatch(force int) ui.Color {
	if colour := s.forceColour(force); colour != neutralColour {
		return page.TeamColor(colour)
	}
	return ui.Dim
}

// chooseForce places the choice of the one that gets what is placed, which may be a new one.
func (s *Screen) chooseForce(f *ui.Form) {
	m := s.doc.Mission()
	forces, owners := missionedit.IDs(m, mission.Forces), append(missionedit.IDs(m, mission.Seats), "neutral")
	var options []ui.Option
	for i, id := range forces {
		options = append(options, ui.Option{ID: id, Label: id, Swatch: s.forceSwatch(i)})
	}
	for _, owner := range owners {
		if len(forces) < mission.Forces.Schema().Most {
			options = append(options, ui.Option{ID: "+" + owner, Label: s.env.T("editor.mission.new_force", s.forms.PartyName(owner)), Icon: ui.IconPlus})
		}
	}
	row, chosen := f.Space(s.u.RowHeight()), s.force
	if len(forces) == 0 {
		chosen = -1
	} else if s.u.Button("editor.things.open", row.CutRight(row.H), ui.Button{Icon: ui.IconPencil, Tip: s.env.T("editor.mission.open_force")}) {
		s.takeToolNamed("select")
		s.openForm(missionedit.Path{Section: mission.Forces, Index: s.force})
	}
	row.CutRight(buttonGap)
	if !s.u.Choice("editor.things.force", row, options, &chosen, false) {
		return
	}
	if s.force = min(chosen, len(forces)); chosen >= len(forces) {
		formsHost{s}.Change("", func(d *mission.Document) {
			missionedit.Find(d, missionedit.Add(d, s.doc.Rules, mission.Forces)).SetWords("seat", owners[chosen-len(forces)])
		})
	}
}

// formsHost implements forms.Host.
type formsHost struct{ s *Screen }

func (h formsHost) Mission() *mission.Document { return h.s.doc.Mission() }
func (h formsHost) Rules() *rules.Rules        { return h.s.doc.Rules }
func (h formsHost) Bridges() int               { return len(h.s.doc.Draft().Bridges) }

func (h formsHost) Change(field string, change func(*mission.Document)) {
	h.s.typeInto(field, func() { h.s.doc.EditMission(change) })
}

func (h formsHost) AskCell(use func(*mission.Document, fixed.Cell)) {
	h.s.borrowTool(tool{id: "point", begin: func(s *Screen, _ fixed.Cell) *stroke {
		return s.redrawn(func(to fixed.Cell) error {
			s.doc.EditMission(func(d *mission.Document) { use(d, s.doc.Bounds().Nearest(to)) })
			return nil
		})
	}})
}

func (h formsHost) AskArea(use func(*mission.Document, string)) {
	h.s.borrowTool(tool{id: "new_area", begin: func(s *Screen, from fixed.Cell) *stroke { return s.beginNewArea(from, use) }})
}

func (h formsHost) AskPieces(force int) {
	h.s.force = force
	h.s.showPanel("things")
}

func (h formsHost) Show(cells fixed.Rect) {
	s, middle := h.s, cells.Centre()
	if s.beacon = (beacon{middle.Cell(), s.now + beaconTime/2}); !s.world.Inset(barSide).Contains(s.rig.OnScreen(middle)) {
		s.rig.Jump(middle)
	}
}

// beginNewArea draws one. With no use for it yet, its page is opened.
func (s *Screen) beginNewArea(from fixed.Cell, use func(*mission.Document, string)) *stroke {
	index := len(s.doc.Areas())
	drawn := s.redrawn(func(to fixed.Cell) error {
		err := s.doc.SetArea(index, document.Between(from, to))
		if err == nil && use != nil {
			s.doc.EditMission(func(d *mission.Document) { use(d, d.Sections[mission.Areas][index].ID) })
		}
		return err
	})
	drawn.end = func() {
		if use == nil && drawn.refusal == nil {
			s.openForm(missionedit.Path{Section: mission.Areas, Index: index})
		}
	}
	return drawn
}

// areaAt returns the index of the smallest area that has a cell, or -1.
func (s *Screen) areaAt(c fixed.Cell) int {
	found, areas := -1, s.doc.Areas()
	cells := func(i int) int32 { return areas[i].Size().X * areas[i].Size().Y }
	for i, area := range areas {
		if area.Has(c) && (found < 0 || cells(i) < cells(found)) {
			found = i
		}
	}
	return found
}

// beginArea drags a corner of an area, or all of it, or else draws a new one.
func (s *Screen) beginArea(from fixed.Cell) *stroke {
	index := s.areaAt(from)
	if index < 0 {
		return s.beginNewArea(from, nil)
	}
	area := s.doc.Areas()[index]
	first, last := area.Min, area.Max.Sub(fixed.Cell{X: 1, Y: 1})
	corners := []fixed.Cell{last, {X: first.X, Y: last.Y}, first, {X: last.X, Y: first.Y}}
	corner := slices.IndexFunc(corners, func(c fixed.Cell) bool { return c.DistSq(from) <= min(area.Size().X, area.Size().Y)/4 })
	dragged := s.redrawn(func(to fixed.Cell) error {
		way := to.Sub(from)
		if corner >= 0 {
			return s.doc.SetArea(index, document.Between(corners[(corner+2)%len(corners)], corners[corner].Add(way)))
		}
		at := document.Between(fixed.Cell{}, s.doc.Bounds().Max.Sub(area.Size())).Nearest(area.Min.Add(way))
		return s.doc.SetArea(index, fixed.Rect{Min: at, Max: at.Add(area.Size())})
	})
	dragged.end = func() { s.openForm(missionedit.Path{Section: mission.Areas, Index: index}) }
	return dragged
}

// openAt shows the page of the piece or the area on a cell, if there is one.
func (s *Screen) openAt(c fixed.Cell) {
	t, _ := s.doc.ThingAt(c)
	if p, found := s.doc.PieceOf(t); found {
		s.openForm(p.Member)
	} else if index := s.areaAt(c); index >= 0 {
		s.openForm(missionedit.Path{Section: mission.Areas, Index: index})
	}
}
