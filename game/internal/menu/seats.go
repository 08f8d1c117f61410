package menu

import (
	"slices"
	"strconv"

	"ironstep/game/bot"
	"ironstep/game/internal/kit/ui"
	"ironstep/net/wire"
	"ironstep/render"
)

func teamColor(i int) ui.Color { return ui.ColorOf(render.TeamColor(i)) }

// seats places a row for each seat. In a narrow space a taken seat has two.
func (t *table) seats(r ui.Rect) {
	u := t.env.UI
	u.Form(t.id+".seats", r, func(f *ui.Form) {
		for i, seat := range t.room.Seats {
			row, id := f.Space(u.RowHeight()), t.id+".seat"+strconv.Itoa(i)
			u.Text(row.CutLeft(22), strconv.Itoa(i+1), ui.Style{Bold: true, Color: ui.Dim})
			taken := seat.Holder == wire.SeatBot || seat.Holder == wire.SeatHuman
			if t.online {
				t.presence(row.CutRight(74), seat)
			}
			side := row
			if r.W >= 560 {
				side = row.CutRight(min(320, row.W*0.58))
				row.CutRight(6)
			} else if taken {
				side = f.Space(u.RowHeight())
				side.CutLeft(22)
				f.Space(2)
			}
			t.holder(id+".holder", row, i)
			if taken {
				t.side(id, side, i)
			}
		}
		t.watchers(f)
		if t.belowSeats != nil {
			t.belowSeats(f)
		}
	})
}

// presence shows a human's ping, and whether they are ready.
func (t *table) presence(r ui.Rect, seat wire.Seat) {
	env, u := t.env, t.env.UI
	if seat.Holder != wire.SeatHuman {
		return
	}
	mark := r.CutRight(20)
	switch {
	case seat.Member == t.room.Owner:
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

// deeds is a drop-down list whose entries do things.
type deeds struct {
	options []ui.Option
	do      []func()
	current int
}

func (d *deeds) add(o ui.Option, current bool, do func()) {
	if current {
		d.current = len(d.options)
	}
	d.options, d.do = append(d.options, o), append(d.do, do)
}

func (d *deeds) place(u *ui.UI, id string, r ui.Rect) {
	if u.Choice(id, r, d.options, &d.current, len(d.options) == 1) {
		d.do[d.current]()
	}
}

// holder shows who has a seat, and offers what this player may do about it.
func (t *table) holder(id string, r ui.Rect, i int) {
	env, seat := t.env, t.room.Seats[i]
	var d deeds
	offer := func(o ui.Option, holder wire.Holder, level string) {
		current := seat.Holder == holder && (holder != wire.SeatBot || seat.Level == level)
		if current || t.owner() {
			d.add(o, current, t.sender(&wire.SetHolder{Seat: i, Holder: holder, Level: level}))
		}
	}
	if seat.Holder == wire.SeatHuman {
		t.member(&d, seat.Member, seat.Name, i)
		d.place(env.UI, id, r)
		return
	}
	if seat.Holder == wire.SeatOpen || !t.online {
		d.add(ui.Option{ID: "sit", Label: env.T("table.sit"), Icon: ui.IconPerson}, false, t.sender(&wire.Sit{Seat: i}))
	}
	if t.online {
		offer(ui.Option{ID: "open", Label: env.T("table.open"), Quiet: true}, wire.SeatOpen, "")
	}
	for level := range bot.Levels {
		o := ui.Option{ID: level.String(), Label: env.T("table.bot", env.T("level."+level.String())), Icon: ui.IconBot}
		if !t.online && int(level) < env.Settings.LevelsBeaten {
			o.Label += "  ✓"
		}
		offer(o, wire.SeatBot, level.String())
	}
	offer(ui.Option{ID: "closed", Label: env.T("table.closed"), Quiet: true}, wire.SeatClosed, "")
	d.place(env.UI, id, r)
}

// member lists a human's name, and then what this player may do about them.
func (t *table) member(d *deeds, who wire.MemberID, name string, seat int) {
	env := t.env
	self := ui.Option{ID: "name", Label: name, Icon: ui.IconPerson}
	if seat == wire.NoSeat {
		self.Icon = ui.IconEye
	}
	if who == t.you {
		self.Label = env.T("table.you", name)
	}
	d.add(self, true, nil)
	watch := ui.Option{ID: "watch", Label: env.T("table.to_spectators"), Icon: ui.IconEye}
	if who == t.you {
		d.add(ui.Option{ID: "rename", Label: env.T("table.rename"), Icon: ui.IconPencil}, false, t.rename)
		if seat != wire.NoSeat {
			d.add(watch, false, t.sender(&wire.Sit{Seat: wire.NoSeat}))
		}
		return
	}
	mute := ui.Option{ID: "mute", Label: env.T("table.mute"), Icon: ui.IconMute}
	if env.Muted[who] {
		mute = ui.Option{ID: "unmute", Label: env.T("table.unmute"), Icon: ui.IconSound}
		d.options[0].Icon = ui.IconMute
	}
	d.add(mute, false, func() { env.Muted[who] = !env.Muted[who] })
	if t.owner() && seat != wire.NoSeat {
		d.add(watch, false, t.sender(&wire.SetHolder{Seat: seat, Holder: wire.SeatOpen}))
	}
	if t.owner() {
		d.add(ui.Option{ID: "kick", Label: env.T("table.kick"), Icon: ui.IconExit}, false, t.sender(&wire.Kick{Member: who}))
	}
}

// side places a seat's colour, faction and team.
func (t *table) side(id string, r ui.Rect, i int) {
	env, u, seat := t.env, t.env.UI, t.room.Seats[i]
	locked := !t.owner() && (seat.Holder != wire.SeatHuman || seat.Member != t.you)
	var colours, teams []ui.Option
	for c := range wire.Colours {
		colours = append(colours, ui.Option{Swatch: teamColor(c)})
	}
	for team := 1; team <= max(len(t.room.Seats), seat.Team); team++ {
		teams = append(teams, ui.Option{ID: strconv.Itoa(team), Label: env.T("table.team", team)})
	}
	factions := []ui.Option{{ID: "random", Label: env.T("table.random_faction")}}
	for _, faction := range t.room.Factions {
		factions = append(factions, ui.Option{ID: faction, Label: env.Lang.Or("faction."+faction, faction), Tip: env.Lang.Or("faction_note."+faction, "")})
	}
	side, team, faction := seat.Side, seat.Team-1, slices.Index(t.room.Factions, seat.Faction)+1
	u.Choice(id+".colour", r.CutLeft(46), colours, &side.Colour, locked)
	r.CutLeft(6)
	locked = locked || t.room.OwnRecord != ""
	if u.Choice(id+".faction", r.CutLeft(r.W*0.54), factions, &faction, locked) {
		side.Faction = append([]string{""}, t.room.Factions...)[faction]
	}
	r.CutLeft(6)
	u.Choice(id+".team", r, teams, &team, locked)
	if side.Team = team + 1; side != seat.Side {
		t.send(&wire.SetSide{Seat: i, Side: side})
	}
}

func (t *table) watchers(f *ui.Form) {
	env, u := t.env, t.env.UI
	if t.room.Spectators == 0 {
		return
	}
	f.Heading(env.T("table.spectators", t.room.Spectators))
	for watchers := range slices.Chunk(t.room.Watchers, 2) {
		row := f.Space(u.RowHeight())
		for i, w := range watchers {
			var d deeds
			t.member(&d, w.Member, w.Name, wire.NoSeat)
			d.place(u, t.id+".watcher"+strconv.Itoa(int(w.Member)), row.Column(i, 2, 6))
		}
	}
}

// rename asks for the player's name, which those who come by a link have not given.
func (t *table) rename() {
	env, u := t.env, t.env.UI
	name := env.Settings.Name
	u.Focus("rename.name")
	t.dialog = func() (done bool) {
		return u.Dialog("rename", env.T("settings.name"), 400, ui.DialogChrome+u.RowHeight(), func(r ui.Rect) {
			done = u.Button("rename.ok", r.CutRight(80), ui.Button{Label: env.T("menu.ok"), Look: ui.Primary})
			r.CutRight(6)
			edit := u.Field("rename.name", r, &name, ui.Field{Hint: env.T("settings.name_hint"), Limit: wire.MaxNameRunes})
			if done = done || edit.Submitted; done {
				env.Settings.Name = name
				env.Save()
				t.send(&wire.SetName{Name: env.Name()})
			}
			done = done || edit.Cancelled
		}) || done
	}
}
