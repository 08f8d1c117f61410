package setup

import (
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/net/catalog"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/mapgen"
	"ironstep/sim/muster"
	"ironstep/sim/rules"
)

// armyPicker holds what is worked out for the choice of an army, which takes too long for every frame.
type armyPicker struct {
	standard *rules.Rules
	company  int
	sized    companyTerms
}

// companyTerms is what the size of a company depends on.
type companyTerms struct {
	place   *rules.Map
	units   int32
	playing [wire.MaxSeats]bool
}

func (p *panels) grand() bool { return p.room.Options.Match.GrandBattle > 0 }

func (p *panels) grandName(units int32) string {
	if units == 0 {
		return p.Env.T("grand.off")
	}
	return p.Env.T("grand.units", int(units))
}

// grandRow takes a row for the size of a grand battle. Turning one on also suits the other options and the map to it.
func (p *panels) grandRow(f *ui.Form, o *wire.Options, locked bool) {
	units := o.Match.GrandBattle
	if !choose(f, "grand", p.Env.T("match.grand"), &units, []int32{0, 2000, 5000, sim.MaxGrandBattle}, p.grandName, locked) {
		return
	}
	if units > 0 && !p.grand() && len(p.room.Seats) <= mapgen.PlainPlayers {
		p.send(&wire.SetMap{MapChoice: wire.MapChoice{Name: catalog.Plain, Seed: p.room.Map.Seed, Players: len(p.room.Seats)}})
	}
	o.Match = seating.GrandOptions(o.Match, units)
}

// armyRow takes a row that opens the player's army.
func (p *panels) armyRow(f *ui.Form) {
	env := p.Env
	button := ui.Button{Label: env.T("grand.choose"), Icon: ui.IconFlag, Disabled: p.room.SeatOf(p.you) == wire.NoSeat || p.room.OwnRecord != ""}
	if !env.UI.Button(p.id+".army", f.Row(env.T("grand.army")), button) {
		return
	}
	p.Dialog = func() (closed bool) {
		if p.room == nil || !p.grand() || p.room.SeatOf(p.you) == wire.NoSeat {
			return true
		}
		return env.UI.Dialog("army", env.T("grand.army"), 720, 520, func(r ui.Rect) {
			env.UI.Form("army", r, func(f *ui.Form) { p.army(f, "army") })
		})
	}
}

func (p *panels) matchRules() *rules.Rules {
	if p.mod != nil {
		return p.mod.Rules
	}
	if p.picker.standard == nil {
		p.picker.standard = catalog.Standard()
	}
	return p.picker.standard
}

// companySize returns the units of a company, or 0 while the map is on its way.
func (p *panels) companySize() int {
	terms := companyTerms{place: p.preview, units: p.room.Options.Match.GrandBattle}
	if p.preview == nil || len(p.preview.Starts) < len(p.room.Seats) {
		return 0
	}
	setup := sim.Setup{Rules: p.matchRules(), Map: p.preview, Options: p.room.Options.Match}
	for i, seat := range p.room.Seats {
		if terms.playing[i] = seating.Playing(seat) || seat.Holder == wire.SeatOpen; terms.playing[i] {
			setup.Seats = append(setup.Seats, sim.SeatSetup{Start: int32(i)})
		}
	}
	if terms != p.picker.sized {
		p.picker.sized, p.picker.company = terms, setup.Field().Company()
	}
	return p.picker.company
}

// army lets the seated player pick a faction, and its companies.
func (p *panels) army(f *ui.Form, id string) {
	env, u, set, mine := p.Env, p.Env.UI, p.matchRules(), p.room.SeatOf(p.you)
	side := p.room.Seats[mine].Side
	faction := slices.Index(p.room.Factions, side.Faction)
	head := f.Space(u.RowHeight())
	for i, offered := range set.Factions {
		if u.Button(id+".faction."+offered.ID, head.Column(i, len(set.Factions), 6), ui.Button{Label: env.FactionName(offered), Selected: i == faction}) && i != faction {
			p.send(&wire.SetSide{Seat: mine, Side: wire.Side{Faction: offered.ID, Team: side.Team, Colour: side.Colour, Handicap: side.Handicap}})
		}
	}
	if faction < 0 || faction >= len(set.Factions) {
		f.Note(env.T("grand.pick_faction"))
		return
	}
	roster := muster.NewRoster(set, rules.FactionID(faction), p.room.Options.Match.Allows)
	army := roster.Pick(side.Army)
	before, size := army, p.companySize()
	p.armyTotals(f, roster, army, size)
	columns := max(1, int(f.Width()/215))
	var row ui.Rect
	for i, k := range roster.Kinds {
		if i%columns == 0 {
			row = f.Space(u.RowHeight() + 20)
		}
		companies, _ := roster.Spent(army)
		army[i] += p.companyCard(row.Column(i%columns, columns, 6), id+"."+k.ID, k, int(army[i]), companies > 1, roster.Admits(army, i))
	}
	if u.Button(id+".balanced", f.Space(u.RowHeight()), ui.Button{Label: env.T("grand.balanced"), Disabled: side.Army == muster.Army{}}) {
		army = muster.Army{}
	}
	if side.Army = army; army != before {
		p.send(&wire.SetSide{Seat: mine, Side: side})
	}
}

// armyTotals shows how much of the companies and of the budget an army takes.
func (p *panels) armyTotals(f *ui.Form, roster muster.Roster, army muster.Army, size int) {
	env, u, row := p.Env, p.Env.UI, f.Space(30)
	companies, cost := roster.Spent(army)
	meter := func(r ui.Rect, text string, share float64) {
		bar := r.CutBottom(5)
		u.Text(r, text, ui.Style{Size: 13, Bold: true, Tabular: true})
		u.Fill(bar, ui.Well)
		bar.W *= share
		u.Fill(bar, ui.Accent)
	}
	meter(row.Column(0, 2, 14), env.T("grand.companies", companies, muster.Companies), float64(companies)/muster.Companies)
	meter(row.Column(1, 2, 14), env.T("grand.budget", int(cost), int(roster.Budget)), float64(cost)/float64(max(roster.Budget, 1)))
	if size > 0 {
		f.Note(env.T("grand.size", size, size*companies))
	}
}

// companyCard shows a kind with its number of companies, and returns by how many the player changes that.
func (p *panels) companyCard(r ui.Rect, id string, k *rules.Kind, companies int, mayDrop, mayAdd bool) (change int8) {
	env, u := p.Env, p.Env.UI
	u.Sunken(r)
	r = r.Inset(3)
	picture := r.CutLeft(r.H)
	p.Pictures.Portrait(u, picture, p.matchRules(), k, p.room.Seats[p.room.SeatOf(p.you)].Colour)
	if u.Hit(id, picture).Tip {
		u.Tooltip(picture, env.DescriptionOf("about", k.ID, k.Texts))
	}
	r.CutLeft(4)
	title := r.CutTop(r.H - u.RowHeight() + 2)
	title.CutRight(u.Text(title.Pad(2, 0), strconv.Itoa(int(k.Cost)), ui.Style{Size: 11, Color: ui.Accent, Align: ui.Right}) + 4)
	u.Text(title, env.KindName(k), ui.Style{Size: 12, Bold: true})
	if u.Button(id+".less", r.Column(0, 3, 0), ui.Button{Icon: ui.IconMinus, Disabled: companies == 0 || !mayDrop}) {
		change--
	}
	u.Text(r.Column(1, 3, 0), strconv.Itoa(companies), ui.Style{Size: 16, Bold: true, Align: ui.Center, Tabular: true})
	if u.Button(id+".more", r.Column(2, 3, 0), ui.Button{Icon: ui.IconPlus, Disabled: !mayAdd}) {
		change++
	}
	return change
}
