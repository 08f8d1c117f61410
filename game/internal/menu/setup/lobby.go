package setup

import (
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// Remote is what the lobby needs of a session.Room.
type Remote interface {
	Link() ws.Link
	Connection() session.Connection
	State() (*wire.Room, wire.MemberID)
	Do(wire.Message) bool
	Chat() (lines []wire.Chat, total int)
}

// Lobby is the page of a room that is not playing yet, and a waiting page while it connects.
type Lobby struct {
	panels
	remote Remote
	fetch  FetchFile
	leave  func()
	chat   chatState

	previewed        wire.MapChoice // what the preview was made from
	ownMap, ownRules roomFile
	ownMission       roomFile
	sharing          sharing
	coop             coop
}

// NewLobby returns a room's page. addresses is ws.FetchAddresses.
func NewLobby(shell *page.Shell, room Remote, fetch FetchFile, addresses func(string) (ws.Addresses, error), leave func()) *Lobby {
	p := &Lobby{remote: room, fetch: fetch, leave: leave, sharing: newSharing(shell, room.Link().Server, addresses)}
	p.panels = panels{Shell: shell, id: "lobby", online: true, send: p.request, load: p.upload, options: p.roomOptions, chatPanel: p.placeChat, above: p.announce}
	p.belowSeats = p.missionRows
	shell.Env.Files.Refresh()
	return p
}

// Name implements page.Page.
func (p *Lobby) Name() string {
	if p.room == nil {
		return "connecting"
	}
	return "lobby"
}

func (p *Lobby) announce(r *ui.Rect) {
	p.announceSeries(r)
	p.announceFiles(r)
}

// MayRename reports that the player has no seat which the server keeps under a name.
func (p *Lobby) MayRename() bool {
	room, you := p.remote.State()
	return room.Arranged.Tag == "" || room.SeatOf(you) == wire.NoSeat
}

func (p *Lobby) request(m wire.Message) {
	if !p.remote.Do(m) {
		p.Env.UI.Notify(p.Env.T("lobby.reconnecting"), ui.Bad)
	}
}

func (p *Lobby) upload(kind wire.FileKind, name string, data []byte) {
	for _, part := range wire.UploadParts(kind, name, data) {
		p.request(part)
	}
}

// Update implements page.Page.
func (p *Lobby) Update() {
	env := p.Env
	if p.room, p.you = p.remote.State(); p.room == nil {
		p.connecting()
		return
	}
	p.followFiles()
	p.findMap()
	if p.topTier = standardTopTier(); p.mod != nil {
		p.topTier = p.mod.Rules.TopTier()
	} else if p.room.OwnRules != "" {
		p.topTier = rules.MaxTier
	}
	f := p.Frame("lobby.leave", p.remote.Link().Code, true)
	p.sharing.place(p.lock(f.Header), p.remote.Link())
	p.listen()
	if p.findMission(); p.onMission() {
		p.placeMission(f.Body)
	} else {
		p.place(f.Body)
	}
	button, request, hint := p.action()
	if network := p.remote.Connection().Network; network == session.Shaky {
		hint = env.T("lobby.reconnecting")
	} else if network != session.Online {
		hint, button = env.T("lobby.reconnecting"), ui.Button{Label: env.T("lobby.offline"), Icon: ui.IconWarning, Disabled: true}
	}
	explain := f.Footer.Empty() && button.Disabled && hint != "" // with no room for the hint, a tap shows it
	if explain {
		button.Disabled, button.Look = false, ui.Normal
	} else if !f.Footer.Empty() {
		f.Footer.CutRight(16)
		env.UI.Text(f.Footer, hint, ui.Style{Color: ui.Dim, Align: ui.Right})
	}
	id := "lobby.ready"
	if p.owner() {
		id = "lobby.start"
	}
	switch clicked := env.UI.Button(id, f.Action, button); {
	case clicked && explain:
		env.UI.Notify(hint, ui.Info)
	case clicked:
		p.request(request)
	case f.Escaped: // which is also the key that closes a list or a field, and is easily pressed once too often
		p.Dialog = p.askToLeave
	case f.Back:
		p.leave()
	}
	if explain {
		env.UI.Describe(button.Label, true, false)
	}
}

func (p *Lobby) askToLeave() (closed bool) {
	env := p.Env
	yes, closed := env.UI.Ask("leave", ui.Question{Title: env.T("lobby.leave"), Text: env.T("lobby.leave_ask"), Back: env.T("menu.back")})
	if yes {
		p.leave()
	}
	return closed
}

func (p *Lobby) connecting() {
	env, u := p.Env, p.Env.UI
	f := p.Frame("connecting.cancel", env.T("title.multiplayer"), false)
	r := f.Body.Centered(f.Body.W, 100)
	turn := u.In.Now.Seconds()
	u.Arc(r.CutTop(60).Center(), 18, turn, turn+0.7, 3, ui.Accent)
	u.Text(r, env.T("lobby.connecting", p.remote.Link().Code), ui.Style{Size: 16, Align: ui.Center})
	if f.Back {
		p.leave()
	}
}

// findMap sets the map to preview.
func (p *Lobby) findMap() {
	if p.room.OwnMap != "" || p.room.OwnRecord != "" {
		if p.preview, p.previewed = nil, (wire.MapChoice{}); p.ownMap.study != nil {
			p.preview = p.ownMap.study.Map
		} else if builtin, ok := p.MapNamed(p.room.Save.Map); ok {
			p.preview = builtin
		}
	} else if choice := p.room.Map; choice != p.previewed {
		p.previewed = choice
		// A map that this build lacks has no preview, and comes with the match.
		p.preview, _ = catalog.Match{Rules: catalog.Standard(), Players: choice.Players, Seed: choice.Seed}.Map(choice.Name)
	}
}

// action returns the button that leads on, its request, and what the room waits for.
func (p *Lobby) action() (button ui.Button, request wire.Message, hint string) {
	env, seats := p.Env, p.room.Seats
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
	case len(teams) < 2 && !p.onMission():
		hint = env.T("lobby.need_opponent")
	case late >= 0:
		hint = env.T("lobby.waiting_for", seats[late].Name)
	case !p.owner() && !p.arranged():
		hint = env.T("lobby.waiting_for_start")
	}
	open := slices.IndexFunc(seats, func(s wire.Seat) bool { return s.Holder == wire.SeatOpen })
	switch {
	case p.owner():
		button.Label, button.Icon, button.Disabled = env.T("table.start"), ui.IconPlay, hint != ""
		if hint == "" && open >= 0 && p.onMission() && p.room.OwnRecord == "" {
			hint = env.T("coop.alone")
		}
		return button, &wire.Start{}, hint
	case mine == wire.NoSeat && p.arranged():
		button.Label, button.Icon, button.Disabled = env.T("cup.watching"), ui.IconEye, true
		return button, nil, hint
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

// lock places the button that shuts the room to newcomers, and returns the space that is left. The others
// see it only while the room is locked.
func (p *Lobby) lock(r ui.Rect) ui.Rect {
	env, u := p.Env, p.Env.UI
	if !p.owner() && !p.room.Locked {
		return r
	}
	button := ui.Button{Label: env.T("lobby.lock"), Icon: ui.IconLock, Tip: env.T("owner.lock_note"), Selected: p.room.Locked, Disabled: !p.owner()}
	if p.room.Locked {
		button.Label = env.T("lobby.locked")
	}
	const labelFrom = 420
	width := u.ButtonWidth(button)
	if r.W < labelFrom {
		button.Label, width = "", u.RowHeight()
	}
	if u.Button("lobby.lock", r.CutRight(width).Centered(width, u.RowHeight()), button) {
		p.request(&wire.SetLock{Locked: !p.room.Locked})
	}
	r.CutRight(6)
	return r
}

func (p *Lobby) roomOptions(f *ui.Form) {
	env, o := p.Env, p.room.Options
	switched := func(name string, on *bool, locked bool) {
		options := []ui.Option{{ID: "off", Label: env.T("table." + name + "_off")}, {ID: "on", Label: env.T("table." + name + "_on")}}
		i := slices.Index([]bool{false, true}, *on)
		f.Choice(name, env.T("table."+name), options, &i, locked)
		*on = i == 1
	}
	switched("public", &o.Public, !p.owner())
	switched("takeover", &o.Takeover, !p.owner() || o.DelaySeconds > 0) // a seat would see past the delay
	number(&p.panels, f, "pauses", &o.Pauses, []int{0, 1, 3, 5, wire.MaxPauses}, strconv.Itoa)
	number(&p.panels, f, "delay", &o.DelaySeconds, []int{0, 30, wire.MaxDelaySecs}, func(seconds int) string {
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
		p.request(wire.ChangeOptions(p.room.Options, o))
	}
}
