package menu

import (
	"math/rand/v2"
	"strconv"

	"ironstep/game/internal/skirmish"
	"ironstep/game/internal/ui"
	"ironstep/net/catalog"
	"ironstep/net/wire"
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
	p.table = table{Menu: m, id: "skirmish", room: &m.plan.Room, you: skirmish.You, send: p.apply, load: p.loadFile, options: p.speed}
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
