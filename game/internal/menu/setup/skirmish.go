package setup

import (
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// Skirmish is the page on which a skirmish is set up.
type Skirmish struct {
	panels
	plan *skirmish.Plan
	play func(*skirmish.Plan)
	back func()

	tried  map[catalog.File]bool // as later versions
	stored skirmish.Plan         // as it last was when it was saved
}

// NewSkirmish returns a page that edits a plan in place.
func NewSkirmish(shell *page.Shell, plan *skirmish.Plan, play func(*skirmish.Plan), back func()) *Skirmish {
	p := &Skirmish{plan: plan, play: play, back: back, stored: plan.Clone(), tried: map[catalog.File]bool{}}
	p.panels = panels{Shell: shell, id: "skirmish", room: &plan.Room, you: skirmish.You, send: p.apply, load: p.loadFile, options: p.speed, belowSeats: p.factions}
	shell.Env.Files.Refresh()
	return p
}

// Name implements page.Page.
func (*Skirmish) Name() string { return "skirmish" }

// Update implements page.Page.
func (p *Skirmish) Update() {
	env, u := p.Env, p.Env.UI
	for i, seat := range p.room.Seats {
		if seat.Holder == wire.SeatHuman {
			p.room.Seats[i].Name = env.Name()
		}
	}
	title := env.T("title.skirmish")
	if p.grand() {
		title = env.T("title.grand")
	}
	f := p.Frame("skirmish.back", title, true)
	p.preview, p.topTier = p.plan.Map, p.plan.Rules.TopTier()
	p.followFiles()
	p.bookButton(f.Header)
	p.place(f.Body)
	p.store()
	start := ui.Button{Label: env.T("table.start"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17}
	if p.room.SeatOf(p.you) == wire.NoSeat {
		start.Label, start.Icon = env.T("rooms.watch"), ui.IconEye
	}
	if u.Button("skirmish.start", f.Action, start) {
		p.play(p.plan)
	} else if f.Back {
		p.back()
	}
}

// bookButton leads to the unit book of the plan's rules. Where the header is short it is only an icon.
func (p *Skirmish) bookButton(header ui.Rect) {
	u, title := p.Env.UI, p.Env.T("book.title")
	button := ui.Button{Label: title, Icon: ui.IconBook}
	width := u.ButtonWidth(button)
	if width > header.W {
		button.Label, button.Tip, width = "", title, header.H
	}
	if !u.Button("skirmish.book", header.CutRight(width), button) {
		return
	}
	var side wire.Side
	if mine := p.room.SeatOf(p.you); mine != wire.NoSeat {
		side = p.room.Seats[mine].Side
	}
	faction, _ := p.plan.Rules.Faction(side.Faction)
	p.Dialog = p.Book(p.plan.Rules, max(faction, 0), side.Colour)
}

// followFiles takes up a later version of an own file of the plan's, if the player has edited it since.
func (p *Skirmish) followFiles() {
	if p.room.OwnMap != "" {
		p.follow(catalog.MapFile, p.room.OwnMap, p.plan.Map.Source)
	}
	if p.room.OwnRules == "" {
		p.mod = nil
		return
	}
	p.follow(catalog.ModFile, p.room.OwnRules, p.plan.Rules.Written())
	if r := p.plan.Rules; p.mod == nil || p.mod.Rules != r {
		file, _ := catalog.ModFile.File([]byte(r.Written())) // it has been parsed
		p.mod = &page.Study{File: file, Rules: r, Differences: page.NewDifferences(r)}
	}
}

func (p *Skirmish) follow(kind catalog.Kind, name, text string) {
	if _, kept := p.Env.Files.Holding(text); kept || p.Env.Files.Busy() {
		return
	}
	for _, item := range p.Env.Files.Items(kind) {
		if item.Name == name && !p.tried[item.File] {
			p.tried[item.File] = true
			_ = p.plan.Load(session.UploadKind(kind), name, []byte(item.Text)) // a draft leaves the plan as it is
			return
		}
	}
}

// store saves the plan once it has changed. A failure loses only a convenience, and the settings have
// told of such storage.
func (p *Skirmish) store() {
	if !p.plan.Equal(&p.stored) {
		p.stored, _ = p.plan.Clone(), p.plan.Save(p.Env.Storage)
	}
}

func (p *Skirmish) apply(request wire.Message) {
	if err := p.plan.Apply(request); err != nil {
		p.Tell(p.Env.T("table.map"), err.Error())
	}
}

func (p *Skirmish) loadFile(kind wire.FileKind, name string, data []byte) {
	if err := p.plan.Load(kind, name, data); err != nil {
		p.Tell(p.Env.T("files.failed"), name+"\n"+err.Error())
	}
}

func (p *Skirmish) speed(f *ui.Form) {
	number(&p.panels, f, "speed", &p.plan.SpeedPercent, []int{50, 75, 100, 125, 150, 200}, func(percent int) string { return strconv.Itoa(percent) + "%" })
}

// factions introduces the factions, where there is room, and lets the player pick one.
func (p *Skirmish) factions(f *ui.Form) {
	mine, factions := p.room.SeatOf(p.you), p.plan.Rules.Factions
	if mine != wire.NoSeat && p.grand() {
		f.Heading(p.Env.T("grand.army"))
		p.army(f, "skirmish.army")
		return
	}
	if mine == wire.NoSeat || f.Spare() < 150 || len(factions) > 3 {
		return
	}
	f.Space(0)
	f.Heading(p.Env.T("table.your_faction"))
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

func (p *Skirmish) factionCard(r ui.Rect, id rules.FactionID, side wire.Side) (clicked bool) {
	env, u, set := p.Env, p.Env.UI, p.plan.Rules
	faction := set.Factions[id]
	name, chosen := env.FactionName(faction), side.Faction == faction.ID
	response := u.Hit("skirmish.faction."+faction.ID, r)
	u.Describe(name, false, chosen)
	ink := u.Face(r, ui.Button{Selected: chosen}, response)
	r = r.Pad(12, ui.Gap)
	u.Text(r.CutTop(24), name, ui.Style{Size: 16, Bold: true, Caps: true, Color: ink})
	r.CutTop(u.Paragraph(r, env.DescriptionOf("faction_note", faction.ID, faction.Texts), ui.Style{Size: 12, Color: ui.Dim}))
	var units []*rules.Kind
	for i := range set.Kinds {
		if k := &set.Kinds[i]; k.Faction == id && k.Class != rules.Building && len(units) < 4 {
			units = append(units, k)
		}
	}
	for i, unit := range units {
		cell := r.Column(i, len(units), 0)
		if size := min(cell.W, cell.H); size > 30 {
			p.Pictures.Portrait(u, cell.Centered(size, size), set, unit, side.Colour)
		}
	}
	return response.Clicked
}
