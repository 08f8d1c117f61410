package menu

import (
	"slices"
	"strconv"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// Room is what the lobby needs of a session.Room.
type Room interface {
	Link() ws.Link
	Connection() session.Connection
	State() (*wire.Room, wire.MemberID)
	Do(wire.Message) bool
	Chat() (lines []wire.Chat, total int)
}

// lobby is the page of a room that is not playing yet.
type lobby struct {
	table
	remote Room
	talk   talk

	shown   wire.MapChoice // what land was made from
	copying platform.Task[error]
	copied  string
}

// upload names a map file that this player has sent to a room.
type upload struct {
	room ws.Link
	name string
}

// ShowLobby goes to a room's lobby, by way of a waiting page while it connects.
func (m *Menu) ShowLobby(room Room) {
	p := &lobby{remote: room}
	p.table = table{Menu: m, id: "lobby", online: true, send: p.request, load: p.upload, options: p.roomOptions, chat: p.chatPanel}
	m.show(p)
}

func (p *lobby) name() string {
	if p.room == nil {
		return "connecting"
	}
	return "lobby"
}

func (p *lobby) request(m wire.Message) {
	if !p.remote.Do(m) {
		p.env.UI.Notify(p.env.T("lobby.reconnecting"), ui.Bad)
	}
}

func (p *lobby) upload(kind wire.FileKind, name string, data []byte) {
	if m, err := rules.ParseMap(data); kind == wire.FileMap && err == nil { // the server reports any fault
		p.uploaded[upload{p.remote.Link(), name}] = m
	}
	for _, part := range wire.UploadParts(kind, name, data) {
		p.request(part)
	}
}

func (p *lobby) update() {
	env := p.env
	if p.room, p.you = p.remote.State(); p.room == nil {
		p.connecting()
		return
	}
	p.findMap()
	f := p.frame("lobby.leave", p.remote.Link().Code, true)
	p.share(f.header)
	p.listen()
	p.place(f.body)
	button, request, hint := p.action()
	if link := p.remote.Connection().Link; link == session.Shaky {
		hint = env.T("lobby.reconnecting")
	} else if link != session.Live {
		hint, button = env.T("lobby.reconnecting"), ui.Button{Label: env.T("lobby.offline"), Icon: ui.IconWarning, Disabled: true}
	}
	explain := f.footer.Empty() && button.Disabled && hint != "" // with no room for the hint, a tap shows it
	if explain {
		button.Disabled, button.Look = false, ui.Normal
	} else if !f.footer.Empty() {
		f.footer.CutRight(16)
		env.UI.Text(f.footer, hint, ui.Style{Color: ui.Dim, Align: ui.Right})
	}
	id := "lobby.ready"
	if p.owner() {
		id = "lobby.start"
	}
	switch clicked := env.UI.Button(id, f.action, button); {
	case clicked && explain:
		env.UI.Notify(hint, ui.Info)
	case clicked:
		p.request(request)
	case f.back:
		p.host.Leave()
	}
	if explain {
		env.UI.Describe(button.Label, true, false)
	}
}

func (p *lobby) connecting() {
	env, u := p.env, p.env.UI
	f := p.frame("connecting.cancel", env.T("title.multiplayer"), false)
	r := f.body.Centered(f.body.W, 100)
	turn := u.In.Now.Seconds()
	u.Arc(r.CutTop(60).Center(), 18, turn, turn+0.7, 3, ui.Accent)
	u.Text(r, env.T("lobby.connecting", p.remote.Link().Code), ui.Style{Size: 16, Align: ui.Center})
	if f.back {
		p.host.Leave()
	}
}

// findMap sets the map to preview. Only its owner has an uploaded one.
func (p *lobby) findMap() {
	if p.room.OwnMap != "" || p.room.OwnRecord != "" {
		p.land, p.shown = p.uploaded[upload{p.remote.Link(), p.room.OwnMap}], wire.MapChoice{}
	} else if choice := p.room.Map; choice != p.shown {
		p.shown = choice
		// A map that this build lacks has no preview, and comes with the match.
		p.land, _ = catalog.Match{Rules: catalog.Standard(), Players: choice.Players, Seed: choice.Seed}.Map(choice.Name)
	}
}

// action returns the button that leads on, its request, and what the room waits for.
func (p *lobby) action() (button ui.Button, request wire.Message, hint string) {
	env, seats := p.env, p.room.Seats
	button = ui.Button{Look: ui.Primary, Size: 17}
	mine, teams := p.room.SeatOf(p.you), map[int]bool{}
	for _, s := range seats {
		if s.Holder == wire.SeatHuman || s.Holder == wire.SeatBot {
			teams[s.Team] = true
		}
	}
	late := slices.IndexFunc(seats, func(s wire.Seat) bool {
		return s.Holder == wire.SeatHuman && s.Member != p.room.Owner && (!s.Ready || !s.Connected)
	})
	switch {
	case len(teams) < 2:
		hint = env.T("lobby.need_opponent")
	case late >= 0:
		hint = env.T("lobby.waiting_for", seats[late].Name)
	case !p.owner():
		hint = env.T("lobby.waiting_for_start")
	}
	open := slices.IndexFunc(seats, func(s wire.Seat) bool { return s.Holder == wire.SeatOpen })
	switch {
	case p.owner():
		button.Label, button.Icon, button.Disabled = env.T("table.start"), ui.IconPlay, hint != ""
		return button, &wire.Start{}, hint
	case mine == wire.NoSeat:
		button.Label, button.Disabled = env.T("lobby.take_seat"), open < 0
		return button, &wire.Sit{Seat: open}, hint
	case seats[mine].Ready:
		button.Label, button.Icon, button.Selected = env.T("lobby.is_ready"), ui.IconCheck, true
	default:
		button.Label = env.T("lobby.ready")
	}
	return button, &wire.SetReady{Ready: !seats[mine].Ready}, hint
}

// share places the buttons that copy the room's links.
func (p *lobby) share(r ui.Rect) {
	env, u := p.env, p.env.UI
	link := p.remote.Link()
	r = r.Centered(r.W, u.RowHeight())
	invite := ui.Button{Label: env.T("lobby.copy_link"), Icon: ui.IconCopy}
	watch := ui.Button{Icon: ui.IconEye, Tip: env.T("lobby.copy_watch_link")}
	clicked := u.Button("lobby.copy", r.CutLeft(min(u.ButtonWidth(invite), r.W-r.H-6)), invite)
	r.CutLeft(6)
	if link.Watch = u.Button("lobby.copy_watch", r.CutLeft(r.H), watch); clicked || link.Watch {
		p.copied = link.String()
		p.copying = platform.Start(func() error { return platform.Copy(link.String()) })
	}
	if r.CutLeft(14); r.W > 300 {
		u.Text(r, p.remote.Link().String(), ui.Style{Color: ui.Dim})
	}
	if err, done := p.copying.Poll(); err != nil {
		p.Tell(env.T("lobby.copy_link"), env.T("lobby.copy_failed", p.copied, err))
	} else if done {
		u.Notify(env.T("lobby.copied", p.copied), ui.Good)
	}
}

func (p *lobby) roomOptions(f *ui.Form) {
	env, o := p.env, p.room.Options
	switched := func(name string, on *bool, locked bool) {
		options := []ui.Option{{ID: "off", Label: env.T("table." + name + "_off")}, {ID: "on", Label: env.T("table." + name + "_on")}}
		i := slices.Index([]bool{false, true}, *on)
		f.Choice(name, env.T("table."+name), options, &i, locked)
		*on = i == 1
	}
	switched("public", &o.Public, !p.owner())
	switched("takeover", &o.Takeover, !p.owner() || o.DelaySeconds > 0) // a seat would see past the delay
	number(&p.table, f, "pauses", &o.Pauses, []int{0, 1, 3, 5, wire.MaxPauses}, strconv.Itoa)
	number(&p.table, f, "delay", &o.DelaySeconds, []int{0, 30, wire.MaxDelaySecs}, func(seconds int) string {
		if seconds == 0 {
			return env.T("table.no_delay")
		}
		return env.T("table.seconds", seconds)
	})
	var pacings []ui.Option
	for _, id := range [...]string{wire.PaceFree: "free", wire.PaceStrict: "strict", wire.PaceAdaptive: "adaptive"} {
		pacings = append(pacings, ui.Option{ID: id, Label: env.T("pacing." + id), Tip: env.T("pacing_note." + id)})
	}
	pacing := int(o.Pacing)
	f.Choice("pacing", env.T("table.pacing"), pacings, &pacing, !p.owner())
	if o.Pacing = wire.Pacing(pacing); o != p.room.Options {
		p.request(&wire.SetOptions{Options: o})
	}
}
