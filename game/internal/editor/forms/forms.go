// Package forms is the editor's panel for a mission: a page for each of its forms, made from the format's schemas. A new key,
// condition or action needs only its texts in assets/lang/mission_editor.*.toml. It imports missionedit and the widgets.
package forms

import (
	"slices"
	"strconv"

	"ironstep/game/internal/editor/missionedit"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/handout"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/outline"
	"ironstep/sim/rules"
)

// Host is the editor round a Panel.
type Host interface {
	Mission() *mission.Document
	Rules() *rules.Rules
	// Bridges returns how many that can fall the map has.
	Bridges() int
	// Change makes one step of the history. Those that are typed into one field, one after another, make one together,
	// and each then starts from the mission as it was before the first. For any other, field is empty.
	Change(field string, change func(*mission.Document))
	// AskCell and AskArea have the player point to a cell, or draw a new area, and then call use within that step.
	// An area with no use has its page opened.
	AskCell(use func(*mission.Document, fixed.Cell))
	AskArea(use func(d *mission.Document, id string))
	// AskPieces has the player add to a force on the map.
	AskPieces(force int)
	// Show brings some cells into view.
	Show(fixed.Rect)
}

// Panel shows the list of all tables, or one form.
type Panel struct {
	env  *screen.Env
	u    *ui.UI
	host Host

	trail    []missionedit.Path // the pages that have been opened, the shown one last
	visits   int                // counts the changes of page, so that each starts at its top
	more     bool               // the page shows its rare keys too
	folded   [mission.Sections]bool
	language i18n.Language // in which texts are written
	typed    typed
	faulty   []missionedit.Path // the tables that have errors
	then     func()             // what has been asked for in this pass
}

// typed is the text of the field that has the keyboard, which the document may hold in a tidier form.
type typed struct{ field, text string }

// New returns a panel that shows the list.
func New(env *screen.Env, host Host) *Panel {
	p := &Panel{env: env, u: env.UI, host: host, language: env.Lang.Language}
	p.folded[mission.Texts] = true
	return p
}

// Open shows a form's page, from which Back leads through those that hold it to the list.
func (p *Panel) Open(path missionedit.Path) {
	p.trail = nil
	for depth := range len(path.Steps) + 1 {
		p.push(missionedit.Path{Section: path.Section, Index: path.Index, Steps: path.Steps[:depth]})
	}
}

func (p *Panel) push(path missionedit.Path) { p.turnTo(append(p.trail, path)) }
func (p *Panel) back()                      { p.turnTo(p.trail[:len(p.trail)-1]) }

func (p *Panel) turnTo(trail []missionedit.Path) {
	p.trail, p.more = trail, false
	p.visits++
	p.u.Focus("")
}

// Shown returns the form whose page is open. Its Form is nil while the list is.
func (p *Panel) Shown() missionedit.Node {
	for ; len(p.trail) > 0; p.back() { // an undo may have taken it away
		if n := missionedit.Find(p.host.Mission(), p.trail[len(p.trail)-1]); n.Form != nil {
			return n
		}
	}
	return missionedit.Node{}
}

// Place fills r. The problems are those that missionedit.Check last found.
func (p *Panel) Place(r ui.Rect, problems rules.Problems) {
	n := p.Shown()
	p.faulty = p.faulty[:0]
	var here []string
	for _, problem := range problems {
		if at, _ := missionedit.Locate(p.host.Mission(), problem); at.Form != nil {
			if p.faulty = append(p.faulty, at.Path); at.Form == n.Form {
				here = append(here, p.Explain(problem, false))
			}
		}
	}
	if n.Form == nil {
		p.u.Form("editor.mission", r, p.placeList)
	} else {
		p.placeHeader(r.CutTop(p.u.RowHeight()), n)
		r.CutTop(ui.Gap)
		p.u.Form("editor.mission.page"+strconv.Itoa(p.visits), r, func(f *ui.Form) { p.placePage(f, n, here) })
	}
	if then := p.then; then != nil {
		p.then = nil
		then()
	}
}

// change edits the form at a path once the pass has been placed, so that none shows half of each state.
func (p *Panel) change(field string, path missionedit.Path, change func(*mission.Document, missionedit.Node)) {
	p.then = func() {
		p.host.Change(field, func(d *mission.Document) { change(d, missionedit.Find(d, path)) })
	}
}

// create makes a form, and opens its page.
func (p *Panel) create(add func(*mission.Document) missionedit.Path) {
	p.then = func() {
		var path missionedit.Path
		p.host.Change("", func(d *mission.Document) { path = add(d) })
		p.push(path)
	}
}

// listed is the order of the sections in the list: the most used first.
var listed = [mission.Sections]mission.Section{
	mission.Objectives, mission.Triggers, mission.Forces, mission.Areas, mission.Seats, mission.Timers, mission.Counters,
	mission.Choices, mission.Medals, mission.Characters, mission.Texts,
}

func (p *Panel) placeList(f *ui.Form) {
	d, u := p.host.Mission(), p.u
	p.placeCard(f, "mission.head", missionedit.Find(d, missionedit.Path{Section: missionedit.Head}))
	for _, s := range listed {
		id, tables, row := "mission."+s.Schema().Name, d.Sections[s], f.Space(u.RowHeight())
		add := ui.Button{Icon: ui.IconPlus, Tip: p.newName(s), Disabled: len(tables) >= s.Schema().Most}
		if u.Button("mission.add_"+s.Schema().Name, row.CutRight(row.H), add) {
			p.addTable(s, nil)
		}
		row.CutRight(ui.Gap)
		name, fold := p.text("sections", s.Schema().Name), ui.IconDown
		if u.Hit(id, row).Clicked {
			p.folded[s] = !p.folded[s]
		}
		if u.Describe(name, false, !p.folded[s]); p.folded[s] {
			name, fold = name+"  "+strconv.Itoa(len(tables)), ui.IconNext
			tables = nil
		}
		u.Icon(fold, row.CutLeft(18).Pad(2, 0), ui.Dim)
		u.Heading(row.Pad(2, 0), name)
		for i := range tables {
			p.placeCard(f, id+"."+tables[i].ID, missionedit.Find(d, missionedit.Path{Section: s, Index: i}))
		}
	}
}

// addTable starts a new table, and has use, unless that is nil, name it somewhere.
func (p *Panel) addTable(s mission.Section, use func(d *mission.Document, id string)) {
	if s == mission.Areas {
		p.then = func() { p.host.AskArea(use) }
		return
	}
	p.create(func(d *mission.Document) missionedit.Path {
		path := missionedit.Add(d, p.host.Rules(), s)
		if use != nil {
			use(d, missionedit.Find(d, path).ID)
		}
		return path
	})
}

// placeCard places a form's title over its summary. A click opens its page.
func (p *Panel) placeCard(f *ui.Form, id string, n missionedit.Node) {
	const height, lineHeight = 44, 18
	u, r := p.u, f.Space(height)
	response, title := u.Hit(id, r), p.title(n)
	if u.Describe(title, false, false); response.Clicked {
		p.then = func() { p.visit(n) }
	}
	if !f.InView(r) {
		return
	}
	u.Face(r, ui.Button{}, response)
	r = r.Pad(ui.Gap, 0)
	if slices.ContainsFunc(p.faulty, func(at missionedit.Path) bool { return at.Within(n.Path) }) {
		u.Icon(ui.IconWarning, r.CutRight(18), ui.Bad)
	}
	if summary, style := p.summary(n), (ui.Style{Size: 12, Color: ui.Dim}); summary != "" {
		r = r.Centered(r.W, 2*lineHeight)
		u.Text(r.CutBottom(lineHeight), p.shorten(summary, r.W, style), style)
	}
	style := ui.Style{Size: 13, Bold: true}
	u.Text(r, p.shorten(title, r.W, style), style)
}

// shorten cuts a text that is only a reminder down to a width.
func (p *Panel) shorten(text string, width float64, style ui.Style) string {
	if p.u.Measure(text, style) <= width {
		return text
	}
	for line := range p.u.Lines(width-p.u.Measure("…", style), text, style) {
		return line + "…"
	}
	return ""
}

// visit opens a form's page, and shows where on the map a table is.
func (p *Panel) visit(n missionedit.Node) {
	p.push(n.Path)
	if n.Path.Section == mission.Areas {
		p.host.Show(missionedit.AreaCells(n.Form))
	}
	for _, piece := range missionedit.Pieces(p.host.Mission(), p.host.Rules()) {
		if piece.Member.Within(n.Path) {
			p.host.Show(piece.Cells())
			break
		}
	}
}

const iconUp ui.Icon = "l 6 15 12 9 18 15"

// placeHeader places the way back, and what can be done with the form as a whole.
func (p *Panel) placeHeader(r ui.Rect, n missionedit.Node) {
	const side = 32
	u, position := p.u, n.Path.Position()
	button := func(cut func(float64) ui.Rect, name string, icon ui.Icon, off bool, do func()) {
		if u.Button("mission."+name, cut(side), ui.Button{Icon: icon, Look: ui.Ghost, Tip: p.text("do", name), Disabled: off}) {
			p.then = do
		}
	}
	// moving makes a change after which the page's form is somewhere else.
	moving := func(change func(*mission.Document) missionedit.Path) func() {
		return func() { p.host.Change("", func(d *mission.Document) { p.trail[len(p.trail)-1] = change(d) }) }
	}
	swap := func(with int) func() {
		return moving(func(d *mission.Document) missionedit.Path { return missionedit.Swap(d, n.Path, with) })
	}
	if u.Button("mission.back", r.CutLeft(r.H), ui.Button{Icon: ui.IconBack, Tip: p.text("do", "back")}) {
		p.then = p.back
	}
	r.CutLeft(ui.Gap)
	if list, most := missionedit.List(p.host.Mission(), n.Path); list != nil {
		button(r.CutRight, "delete", handout.IconDelete, false, func() {
			p.host.Change("", func(d *mission.Document) { missionedit.Remove(d, n.Path) })
			p.back()
		})
		button(r.CutRight, "duplicate", ui.IconCopy, len(list) >= most, moving(func(d *mission.Document) missionedit.Path { return missionedit.Duplicate(d, n.Path) }))
		button(r.CutRight, "later", ui.IconDown, position == len(list)-1, swap(position+1))
		button(r.CutRight, "earlier", iconUp, position == 0, swap(position-1))
	}
	style := ui.Style{Bold: true}
	u.Text(r, p.shorten(p.kindOfForm(n), r.W, style), style)
}

// rare holds the keys that a page shows only once they have a value, or all are asked for. A key that is rare only in one
// schema has that before it.
var rare = []string{
	"on", "if", "owner", "is", "tag", "land", "handicap", "rank", "carries", "locked", "builds", "asleep", "score", "last_stand", "id",
	"defeat", "debriefing", "summary", "title", "par", "rules", "stance", "n", "pick", "portrait", "keep",
	"force.by", "force.target", "kind.to", "kind.health", "seat.start", "seat.name", "objective.timer", "counter.team", "order.kind", "order.in",
}

func (p *Panel) placePage(f *ui.Form, n missionedit.Node, problems []string) {
	if len(n.Path.Steps) > 0 && p.isClause(n) {
		f.Paragraph(p.title(n), ui.Style{Bold: true, Color: ui.Accent})
	}
	if note := p.note(n); note != "" {
		f.Note(note)
	}
	if n.ID != "" {
		p.placeID(f, n)
	}
	hidden := false
	for _, key := range n.Schema.Keys {
		isRare := slices.Contains(rare, key.Name) || slices.Contains(rare, n.Schema.Name+"."+key.Name)
		if isRare && !p.more && !key.Required && !n.Has(key.Name) && !p.u.Focused("mission."+key.Name) {
			hidden = true
		} else {
			field{p, f, n, key}.place()
		}
	}
	if hidden && p.u.Button("mission.more", f.Space(p.u.RowHeight()), ui.Button{Icon: ui.IconDown, Label: p.text("do", "more"), Look: ui.Ghost}) {
		p.more = true
	}
	for _, problem := range problems {
		f.Paragraph(problem, ui.Style{Size: 13, Color: ui.Bad})
	}
}

func (p *Panel) placeID(f *ui.Form, n missionedit.Node) {
	const id = "mission.called"
	r := f.Row(p.text("do", "called"))
	typed, changed := p.placeField(id, r, n.ID, ui.Field{Limit: outline.MaxName})
	name := missionedit.AsID(typed)
	if changed {
		p.change(id, n.Path, func(d *mission.Document, n missionedit.Node) {
			if missionedit.CanRename(d, n.Path, name) {
				missionedit.Rename(d, n.Path, name)
			}
		})
	} else if name != n.ID && typed != "" {
		f.Paragraph(p.text("do", "bad_name"), ui.Style{Size: 13, Color: ui.Bad})
	}
}

// placeField places a text field for a value, and returns what stands in it, and whether that has just changed.
func (p *Panel) placeField(id string, r ui.Rect, value string, f ui.Field) (text string, changed bool) {
	if text = value; p.u.Focused(id) && p.typed.field == id {
		text = p.typed.text
	}
	edit := p.u.Field(id, r, &text, f)
	if edit.Submitted {
		p.u.Focus("")
	}
	if p.u.Focused(id) {
		p.typed = typed{id, text}
	} else if p.typed.field == id {
		p.typed = typed{}
	}
	return text, edit.Changed
}
