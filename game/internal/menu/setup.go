package menu

import (
	"math/rand/v2"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// setup is the page on which a skirmish is set up.
type setup struct{ table }

// ShowSkirmish goes to the skirmish set-up.
func (m *Menu) ShowSkirmish() {
	if m.plan == nil {
		plan, err := skirmish.New(catalog.DefaultMap(2), rand.Uint64N(skirmish.MaxSeed), skirmish.Level(m.env.Settings.LevelsBeaten))
		if err != nil {
			panic("menu: the default map: " + err.Error())
		}
		m.plan = plan
	}
	p := &setup{}
	p.table = table{Menu: m, id: "skirmish", room: &m.plan.Room, you: skirmish.You, send: p.apply, load: p.loadFile, options: p.speed, belowSeats: p.factions}
	m.show(p)
}

func (*setup) name() string { return "skirmish" }

func (p *setup) update() {
	env, u := p.env, p.env.UI
	for i, seat := range p.room.Seats {
		if seat.Holder == wire.SeatHuman {
			p.room.Seats[i].Name = env.Name()
		}
	}
	f := p.frame("skirmish.back", env.T("title.skirmish"), true)
	p.land = p.plan.Map
	p.place(f.body)
	start := ui.Button{Label: env.T("table.start"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17}
	if p.room.SeatOf(p.you) == wire.NoSeat {
		start.Label, start.Icon = env.T("rooms.watch"), ui.IconEye
	}
	if u.Button("skirmish.start", f.action, start) {
		p.host.Play(p.plan)
	} else if f.back {
		p.ShowTitle()
	}
}

func (p *setup) apply(request wire.Message) {
	if err := p.plan.Apply(request); err != nil {
		p.Tell(p.env.T("table.map"), err.Error())
	}
}

func (p *setup) loadFile(kind wire.FileKind, name string, data []byte) {
	if err := p.plan.Load(kind, name, data); err != nil {
		p.Tell(p.env.T("files.failed"), name+"\n"+err.Error())
	}
}

func (p *setup) speed(f *ui.Form) {
	number(&p.table, f, "speed", &p.plan.SpeedPercent, []int{50, 75, 100, 125, 150, 200}, func(percent int) string { return strconv.Itoa(percent) + "%" })
}

// factions introduces the factions, where there is room, and lets the player pick one.
func (p *setup) factions(f *ui.Form) {
	mine, factions := p.room.SeatOf(p.you), p.plan.Rules.Factions
	if mine == wire.NoSeat || f.Spare() < 150 || len(factions) > 3 {
		return
	}
	f.Space(0)
	f.Heading(p.env.T("table.your_faction"))
	area := f.Space(min(f.Spare()-1, 300))
	for i, faction := range factions {
		r := area.Column(i, len(factions), ui.Gap)
		if area.W < 500 && area.H > 220 {
			r = area.Row(i, len(factions), ui.Gap)
		}
		side := p.room.Seats[mine].Side
		if p.factionCard(r.CutTop(min(r.H, 200)), rules.FactionID(i), side) {
			side.Faction = faction.ID
			p.apply(&wire.SetSide{Seat: mine, Side: side})
		}
	}
}

func (p *setup) factionCard(r ui.Rect, id rules.FactionID, side wire.Side) (clicked bool) {
	env, u, set := p.env, p.env.UI, p.plan.Rules
	faction := set.Factions[id]
	name, chosen := env.Lang.Or("faction."+faction.ID, faction.Name), side.Faction == faction.ID
	response := u.Hit("skirmish.faction."+faction.ID, r)
	u.Describe(name, false, chosen)
	ink := u.Face(r, ui.Button{Selected: chosen}, response)
	r = r.Pad(12, ui.Gap)
	u.Text(r.CutTop(24), name, ui.Style{Size: 16, Bold: true, Caps: true, Color: ink})
	r.CutTop(u.Paragraph(r, env.Lang.Or("faction_note."+faction.ID, ""), ui.Style{Size: 12, Color: ui.Dim}))
	var units []*rules.Kind
	for i := range set.Kinds {
		if k := &set.Kinds[i]; k.Faction == id && k.Class != rules.Building && len(units) < 4 {
			units = append(units, k)
		}
	}
	for i, unit := range units {
		cell := r.Column(i, len(units), 0)
		if size := min(cell.W, cell.H); size > 30 {
			p.pictures.portrait(u, cell.Centered(size, size), set, unit, side.Colour)
		}
	}
	return response.Clicked
}
