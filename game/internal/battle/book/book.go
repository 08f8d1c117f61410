// Package book is the unit book: a faction's tech tree, and a page for each kind with its model, its
// figures and its counters. All of it is worked out from the rules, and the counters by playing them, so it is right
// for a player's own too.
package book

import (
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/counters"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	width, height         = 720, 600
	tileWidth, tileHeight = 82, 72
	tileGap               = 4
	// workPerPass is how much of a counters.Survey one pass plays: about 2 ms of it, native.
	workPerPass = 700
)

// Dialog is the open book.
type Dialog struct {
	hud.Words
	rules *rules.Rules
	seats *hud.Seats
	seat  sim.Seat // in whose colour the models are

	faction int
	page    *page // or nil for the tree
	surveys map[rules.KindID]*counters.Survey
}

// page is what the book says of one kind.
type page struct {
	kind           *rules.Kind
	needs, unlocks []*rules.Kind
	survey         *counters.Survey
}

// New opens the book at the tree of a faction, with the models in a seat's colour.
func New(env *screen.Env, r *rules.Rules, faction rules.FactionID, seats *hud.Seats, seat sim.Seat) *Dialog {
	return &Dialog{Words: hud.Words{Env: env}, rules: r, seats: seats, seat: seat, faction: int(faction), surveys: map[rules.KindID]*counters.Survey{}}
}

// Alone opens the book outside a match, with the models in a team colour.
func Alone(env *screen.Env, r *rules.Rules, faction rules.FactionID, colour int) *Dialog {
	return New(env, r, faction, &hud.Seats{Colors: []int{colour}}, 0)
}

// Show turns to a kind's page.
func (d *Dialog) Show(k *rules.Kind) {
	r := d.rules
	if k.Faction != rules.AnyFaction {
		d.faction = int(k.Faction)
	}
	if d.surveys[k.Index] == nil {
		d.surveys[k.Index] = counters.NewSurvey(r, &r.Kinds[k.Index]) // k may wear upgrades
	}
	d.page = &page{kind: k, needs: needs(r, k), unlocks: unlocks(r, k, rules.FactionID(d.faction)), survey: d.surveys[k.Index]}
}

// Update places the dialog, and reports whether it has closed.
func (d *Dialog) Update() (closed bool) {
	u := d.UI
	return u.Dialog("book", d.T("book.title"), width, height, func(r ui.Rect) {
		top := r.CutTop(u.RowHeight())
		r.CutTop(ui.Gap)
		if p := d.page; p != nil {
			back := ui.Button{Label: d.T("book.tree")}
			if u.Button("book.tree", top.CutRight(u.ButtonWidth(back)), back) {
				d.page = nil
			}
			u.Text(top, d.Kind(p.kind), ui.Style{Size: 18, Bold: true})
			u.Form("book.page."+p.kind.ID, r, func(f *ui.Form) { d.placePage(f, r.W, p) })
			return
		}
		var tabs []ui.Tab
		for _, faction := range d.rules.Factions {
			tabs = append(tabs, ui.Tab{ID: faction.ID, Label: d.FactionName(faction)})
		}
		u.Tabs("book.faction", top, tabs, &d.faction)
		u.Form("book.tiers", r, func(f *ui.Form) { d.placeTree(f, r.W) })
	})
}

// placeTree lists a faction's kinds by tier, and then those that nobody builds.
func (d *Dialog) placeTree(f *ui.Form, width float64) {
	r, faction := d.rules, rules.FactionID(d.faction)
	for tier := int32(1); tier <= rules.MaxTier; tier++ {
		d.shelf(f, width, "kind", d.T("book.tier", tier), kindsWhere(r, func(k *rules.Kind) bool {
			return k.MadeIn() != rules.NoQueue && k.Tier == tier && shares(k, faction)
		}))
	}
	d.shelf(f, width, "kind", d.T("book.others"), kindsWhere(r, func(k *rules.Kind) bool { return k.MadeIn() == rules.NoQueue && shares(k, faction) }))
}

func (d *Dialog) placePage(f *ui.Form, width float64, p *page) {
	const modelSide = 128
	k, u := p.kind, d.UI
	facts := d.Figures(k)
	if k.MadeIn() != rules.NoQueue {
		facts = append([]string{d.Price(k)}, facts...)
	}
	r := f.Space(modelSide)
	d.model(r.CutLeft(min(modelSide, r.W/3)), k, 0)
	r.CutLeft(2 * ui.Gap)
	for _, text := range facts {
		r.CutTop(u.Paragraph(r, text, ui.Style{Size: 13, Color: ui.Info}) + 2)
	}
	f.Note(d.About(k.ID, k.Texts))
	if k.Ability != nil {
		f.Heading(d.T("book.ability"))
		f.Term(d.Ability(k.Ability), d.About(k.Ability.ID, k.Ability.Texts))
	}
	d.placeCounters(f, width, p.survey)
	d.shelf(f, width, "needs", d.T("book.needs"), p.needs)
	d.shelf(f, width, "unlocks", d.T("book.unlocks"), p.unlocks)
	d.placeUpgrades(f, d.T("book.wears"), func(up *rules.Upgrade) bool { return k.Upgrades.Has(up.Index) })
	d.placeUpgrades(f, d.T("book.researches"), func(up *rules.Upgrade) bool { return up.At == k.Index })
}

// placeCounters plays a little more of a survey, and keeps room for what it will find.
func (d *Dialog) placeCounters(f *ui.Form, width float64, survey *counters.Survey) {
	if err := survey.Advance(workPerPass); err != nil {
		f.Note(err.Error())
		return
	}
	summary := survey.Summary()
	side := func(id, heading string, results []counters.Result) {
		if !survey.Done() {
			f.Heading(heading)
			d.UI.Text(f.Space(tileHeight), d.T("book.measuring"), ui.Style{Size: 13, Color: ui.Dim})
			return
		}
		var rivals []*rules.Kind
		for _, r := range results {
			rivals = append(rivals, r.Rival)
		}
		d.shelf(f, width, id, heading, rivals)
	}
	side("beats", d.T("book.beats"), summary.Beats)
	side("loses_to", d.T("book.loses_to"), summary.LosesTo)
}

// placeUpgrades lists those of the faction's that are ok under a heading, if there are any.
func (d *Dialog) placeUpgrades(f *ui.Form, heading string, ok func(*rules.Upgrade) bool) {
	headed := false
	for i := range d.rules.Upgrades {
		up := &d.rules.Upgrades[i]
		if !ok(up) || up.Faction != rules.AnyFaction && int(up.Faction) != d.faction {
			continue
		}
		if !headed {
			f.Heading(heading)
			headed = true
		}
		f.Term(d.Upgrade(up), d.About(up.ID, up.Texts))
	}
}

// shelf places some kinds under a heading, if there are any. Each leads to its page.
func (d *Dialog) shelf(f *ui.Form, width float64, id, heading string, kinds []*rules.Kind) {
	if len(kinds) == 0 {
		return
	}
	f.Heading(heading)
	columns := max(int(width/(tileWidth+tileGap)), 1)
	var row ui.Rect
	for i, k := range kinds {
		if i%columns == 0 {
			row = f.Space(tileHeight)
		}
		r := row.Column(i%columns, columns, tileGap)
		response := d.UI.Hit("book."+id+"."+k.ID, r)
		d.UI.Describe(d.Kind(k), false, false)
		if response.Clicked {
			d.Show(k)
		}
		name := r.CutBottom(16)
		d.model(r, k, response.Glow)
		d.UI.Text(name, d.Kind(k), ui.Style{Size: 11, Align: ui.Center})
	}
}

func (d *Dialog) model(r ui.Rect, k *rules.Kind, glow float64) {
	d.UI.Plate(r, ui.Corner, ui.Raised.Mix(ui.White, 0.06+0.12*glow), ui.Well)
	d.seats.FactionPortrait(d.UI, r, d.rules, k, rules.FactionID(d.faction), d.seat, ui.White)
}
