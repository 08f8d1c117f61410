package setup

import (
	"slices"
	"strconv"

	"ironstep/game/bot"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// oneRowWidth is what a bot, its style and its side take abreast.
const oneRowWidth = 560

// seats places a row for each seat. In a narrow space a taken seat has two.
func (p *panels) seats(r ui.Rect) {
	u := p.Env.UI
	u.Form(p.id+".seats", r, func(f *ui.Form) {
		for i, seat := range p.room.Seats {
			row, id := f.Space(u.RowHeight()), p.id+".seat"+strconv.Itoa(i)
			u.Text(row.CutLeft(22), strconv.Itoa(i+1), ui.Style{Bold: true, Color: ui.Dim})
			taken := !p.onMission() && (seating.Playing(seat) || p.room.OwnRecord != "") // a save's every seat has a base, and a mission fixes the sides
			// On a phone, a bot's style needs the room of the ping that it does not have.
			if p.online && (seat.Holder != wire.SeatBot || row.W >= oneRowWidth) {
				p.presence(row.CutRight(74), seat)
			}
			side := row
			if row.W >= oneRowWidth && !p.onMission() {
				side = row.CutRight(min(320, row.W*0.52))
				row.CutRight(6)
			} else if taken {
				side = f.Space(u.RowHeight())
				side.CutLeft(22)
				f.Space(2)
			}
			p.holder(id, row, i)
			if taken {
				p.side(id, side, i)
			}
		}
		p.watchers(f)
		if p.belowSeats != nil {
			p.belowSeats(f)
		}
	})
}

// presence shows a human's ping, and whether they are ready.
func (p *panels) presence(r ui.Rect, seat wire.Seat) {
	env, u := p.Env, p.Env.UI
	if seat.Holder != wire.SeatHuman {
		return
	}
	mark := r.CutRight(20)
	switch {
	case seat.Member == p.room.Owner:
		u.Icon(ui.IconCrown, mark, ui.Accent)
	case seat.Ready:
		u.Icon(ui.IconCheck, mark, ui.Good)
	default:
		u.Circle(mark.Center(), 6, 1.5, ui.Faint)
	}
	ping := ui.Style{Size: 12, Color: ui.Dim, Align: ui.Right}
	text := env.T("table.ping", seat.PingMillis)
	if !seat.Connected {
		text, ping.Color = env.T("table.away"), ui.Bad
	} else if seat.PingMillis > 200 {
		ping.Color = ui.Accent
	}
	u.Text(r.Pad(5, 0), text, ping)
}

// actionList is a drop-down list whose entries do things.
type actionList struct {
	options []ui.Option
	do      []func()
	current int
}

func (list *actionList) add(o ui.Option, current bool, do func()) {
	if current {
		list.current = len(list.options)
	}
	list.options, list.do = append(list.options, o), append(list.do, do)
}

func (list *actionList) place(u *ui.UI, id string, r ui.Rect) {
	if u.Choice(id, r, list.options, &list.current, len(list.options) == 1) {
		list.do[list.current]()
	}
}

// holder shows who has a seat, and offers what this player may do about it.
func (p *panels) holder(id string, r ui.Rect, i int) {
	env, seat := p.Env, p.room.Seats[i]
	var list actionList
	offer := func(o ui.Option, holder wire.Holder, level string) {
		current := seat.Holder == holder && (holder != wire.SeatBot || seat.Level == level)
		if current || p.owner() {
			list.add(o, current, p.sender(&wire.SetHolder{Seat: i, Holder: holder, Level: level}))
		}
	}
	if seat.Holder == wire.SeatHuman {
		p.member(&list, seat.Member, seat.Name, i)
		list.place(env.UI, id+".holder", r)
		return
	}
	if seat.Holder == wire.SeatOpen || !p.online {
		list.add(ui.Option{ID: "sit", Label: env.T("table.sit"), Icon: ui.IconPerson}, false, p.sender(&wire.Sit{Seat: i}))
	}
	if p.online {
		offer(ui.Option{ID: "open", Label: p.withFormer(env.T("table.open"), i), Quiet: true}, wire.SeatOpen, "")
	}
	held, unknown := bot.Parse(seat.Level)
	for level := range bot.Levels {
		o := ui.Option{ID: level.String(), Label: env.BotName(level.String()), Icon: ui.IconBot}
		offer(o, wire.SeatBot, bot.Profile{Level: level, Style: held.Style}.String())
	}
	styled := seat.Holder == wire.SeatBot && unknown == nil && held.Rung == 0
	if seat.Holder == wire.SeatBot && !styled { // as in a saved match of the gauntlet
		offer(ui.Option{ID: "named", Label: env.BotName(seat.Level), Icon: ui.IconBot}, wire.SeatBot, seat.Level)
	}
	offer(ui.Option{ID: "closed", Label: env.T("table.closed"), Quiet: true}, wire.SeatClosed, "")
	if !styled {
		list.place(env.UI, id+".holder", r)
		return
	}
	list.place(env.UI, id+".holder", r.CutLeft(r.W*0.54))
	r.CutLeft(6)
	p.style(id+".style", r, i, held)
}

// style shows how a seat's bot plays, and lets the owner change that.
func (p *panels) style(id string, r ui.Rect, i int, held bot.Profile) {
	env := p.Env
	var options []ui.Option
	for style := range bot.Styles {
		name := style.String()
		options = append(options, ui.Option{ID: name, Label: env.T("style." + name), Tip: env.T("style_note." + name), Quiet: style == bot.Mixed})
	}
	if style := int(held.Style); env.UI.Choice(id, r, options, &style, !p.owner()) {
		held.Style = bot.Style(style)
		p.send(&wire.SetHolder{Seat: i, Holder: wire.SeatBot, Level: held.String()})
	}
}

// former returns who had a seat in the saved match that the room is to go on with, if a human did.
func (p *panels) former(seat int) string {
	if names := p.room.Save.Names; seat >= 0 && seat < len(names) {
		return names[seat]
	}
	return ""
}

func (p *panels) withFormer(label string, seat int) string {
	if former := p.former(seat); former != "" {
		return p.Env.T("table.formerly", label, former)
	}
	return label
}

// member lists a human's name, and then what this player may do about them.
func (p *panels) member(list *actionList, who wire.MemberID, name string, seat int) {
	env := p.Env
	self := ui.Option{ID: "name", Label: name, Icon: ui.IconPerson}
	if seat == wire.NoSeat {
		self.Icon = ui.IconEye
	}
	if who == p.you {
		self.Label = env.T("table.you", name)
	}
	if former := p.former(seat); former != name {
		self.Label = p.withFormer(self.Label, seat)
	}
	list.add(self, true, nil)
	watch := ui.Option{ID: "watch", Label: env.T("table.to_spectators"), Icon: ui.IconEye}
	if who == p.you && p.arranged() && seat != wire.NoSeat {
		return
	} else if who == p.you {
		list.add(ui.Option{ID: "rename", Label: env.T("table.rename"), Icon: ui.IconPencil}, false, p.Rename)
		if seat != wire.NoSeat {
			list.add(watch, false, p.sender(&wire.Sit{Seat: wire.NoSeat}))
		}
		return
	}
	mute := ui.Option{ID: "mute", Label: env.T("table.mute"), Icon: ui.IconMute}
	if env.Muted[who] {
		mute = ui.Option{ID: "unmute", Label: env.T("table.unmute"), Icon: ui.IconSound}
		list.options[0].Icon = ui.IconMute
	}
	list.add(mute, false, func() { env.Muted[who] = !env.Muted[who] })
	if p.owner() && seat != wire.NoSeat {
		list.add(watch, false, p.sender(&wire.SetHolder{Seat: seat, Holder: wire.SeatOpen}))
	}
	if p.owner() {
		list.add(ui.Option{ID: "hand_over", Label: env.T("table.hand_over"), Icon: ui.IconCrown}, false, p.sender(&wire.HandOver{Member: who}))
		list.add(ui.Option{ID: "kick", Label: env.T("table.kick"), Icon: ui.IconExit}, false, p.sender(&wire.Kick{Member: who}))
	}
}

// side places a seat's colour, faction and team.
func (p *panels) side(id string, r ui.Rect, i int) {
	env, u, seat := p.Env, p.Env.UI, p.room.Seats[i]
	locked := !p.maySet(seat)
	var colours, teams []ui.Option
	for c := range wire.Colours {
		colours = append(colours, ui.Option{Swatch: page.TeamColor(c)})
	}
	for team := 1; team <= max(len(p.room.Seats), seat.Team); team++ {
		teams = append(teams, ui.Option{ID: strconv.Itoa(team), Label: env.T("table.team", team)})
	}
	factions := []ui.Option{{ID: "random", Label: env.T("table.random_faction")}}
	for i, id := range p.room.Factions {
		faction := rules.Faction{ID: id, Name: id}
		if p.mod != nil && i < len(p.mod.Rules.Factions) {
			faction = p.mod.Rules.Factions[i]
		}
		factions = append(factions, ui.Option{ID: id, Label: env.FactionName(faction), Tip: env.DescriptionOf("faction_note", id, faction.Texts)})
	}
	side, team, faction := seat.Side, seat.Team-1, slices.Index(p.room.Factions, seat.Faction)+1
	u.Choice(id+".colour", r.CutLeft(46), colours, &side.Colour, locked)
	r.CutLeft(6)
	locked = locked || p.room.OwnRecord != ""
	if u.Choice(id+".faction", r.CutLeft(r.W*0.54), factions, &faction, locked) {
		side.Faction = append([]string{""}, p.room.Factions...)[faction]
	}
	r.CutLeft(6)
	u.Choice(id+".team", r, teams, &team, locked || p.arranged())
	if side.Team = team + 1; side != seat.Side {
		p.send(&wire.SetSide{Seat: i, Side: side})
	}
}

func (p *panels) watchers(f *ui.Form) {
	env, u := p.Env, p.Env.UI
	if p.room.Spectators == 0 {
		return
	}
	f.Heading(env.T("table.spectators", p.room.Spectators))
	for watchers := range slices.Chunk(p.room.Watchers, 2) {
		row := f.Space(u.RowHeight())
		for i, w := range watchers {
			var list actionList
			p.member(&list, w.Member, w.Name, wire.NoSeat)
			list.place(u, p.id+".watcher"+strconv.Itoa(int(w.Member)), row.Column(i, 2, 6))
		}
	}
}

// Rename asks for the player's name.
func (p *panels) Rename() {
	env, u := p.Env, p.Env.UI
	name := env.Settings.Name
	u.Focus("rename.name")
	p.Dialog = func() (done bool) {
		return u.Dialog("rename", env.T("settings.name"), 400, ui.DialogChrome+u.RowHeight(), func(r ui.Rect) {
			done = u.Button("rename.ok", r.CutRight(80), ui.Button{Label: env.T("menu.ok"), Look: ui.Primary})
			r.CutRight(6)
			edit := u.Field("rename.name", r, &name, ui.Field{Hint: env.T("settings.name_hint"), Limit: wire.MaxNameRunes})
			if done = done || edit.Submitted; done {
				env.Settings.Name = name
				env.Save()
				p.send(&wire.SetName{Name: env.Name()})
			}
			done = done || edit.Cancelled
		}) || done
	}
}
