package menu

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/launch"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

const (
	refreshEvery = 2 * time.Second
	maxLinkRunes = 200
	listingRow   = 60
)

// listing is one answer of the server.
type listing struct {
	rooms []ws.Listing
	err   error
}

// rooms is the page that lists public rooms, and creates and joins rooms.
type rooms struct {
	*Menu
	list    *listing // nil until the first answer
	fetch   platform.Task[listing]
	due     time.Duration
	address string // of the server, as typed
	typed   string
}

func (*rooms) name() string { return "rooms" }

func (p *rooms) update() {
	env, u := p.env, p.env.UI
	p.refresh()
	f := p.frame("rooms.back", env.T("title.multiplayer"), false)
	if u.Portrait() {
		height := 410.0
		if platform.Browser {
			height -= 48 // it has no row for the server
		}
		p.controls(p.panel(f.body.CutTop(min(f.body.H*0.62, height)), ""))
		f.body.CutTop(p.gap())
	} else {
		p.controls(p.panel(f.body.CutRight(min(sideWidth, f.body.W*0.42)), ""))
		f.body.CutRight(p.gap())
	}
	p.publicRooms(p.panel(f.body, env.T("rooms.public")))
	if f.back {
		p.ShowTitle()
	}
}

func (p *rooms) refresh() {
	now := p.env.UI.In.Now
	if list, ok := p.fetch.Poll(); ok {
		slices.SortStableFunc(list.rooms, func(a, b ws.Listing) int { // those with a free seat first
			return cmp.Or(min(b.Open, 1)-min(a.Open, 1), cmp.Compare(a.Code, b.Code))
		})
		p.list, p.due = &list, now+refreshEvery
	}
	if server, list := p.server, p.listRooms; p.fetch == nil && now >= p.due {
		p.fetch = platform.Start(func() (l listing) {
			l.rooms, l.err = list(server)
			return l
		})
	}
}

func (p *rooms) controls(r ui.Rect) {
	env, u := p.env, p.env.UI
	row := u.RowHeight()
	heading := func(f *ui.Form, key string) {
		if r.H > 340 {
			f.Heading(env.T(key))
		}
	}
	u.Form("rooms.form", r, func(f *ui.Form) {
		edit := u.Field("rooms.name", f.Row(env.T("settings.name")), &env.Settings.Name,
			ui.Field{Hint: env.T("settings.name_hint"), Limit: wire.MaxNameRunes})
		if edit.Changed {
			env.Save()
		} else if edit.Submitted {
			u.Focus("")
		}
		if !platform.Browser {
			p.serverField(f.Row(env.T("rooms.server")))
		}
		heading(f, "rooms.host")
		if u.Button("rooms.create", f.Space(row+4), ui.Button{Label: env.T("rooms.create"), Icon: ui.IconPlus, Look: ui.Primary}) {
			p.host.Create(p.server, true)
		}
		if u.Button("rooms.create_private", f.Space(row), ui.Button{Label: env.T("rooms.create_private"), Icon: ui.IconLock}) {
			p.host.Create(p.server, false)
		}
		heading(f, "rooms.invited")
		edit = u.Field("rooms.code", f.Space(row), &p.typed, ui.Field{Hint: env.T("rooms.code_hint"), Limit: maxLinkRunes})
		buttons := f.Space(row)
		join := u.Button("rooms.join", buttons.Column(0, 2, 6), ui.Button{Label: env.T("rooms.join"), Icon: ui.IconNext, Disabled: p.typed == ""})
		watch := u.Button("rooms.watch", buttons.Column(1, 2, 6), ui.Button{Label: env.T("rooms.watch"), Icon: ui.IconEye, Disabled: p.typed == ""})
		if join || watch || edit.Submitted {
			p.joinTyped(watch)
		}
		if !u.Compact() {
			f.Space(0)
			f.Note(env.T("rooms.note"))
		}
	})
}

// serverField switches to the server that is typed, once the player has finished.
func (p *rooms) serverField(r ui.Rect) {
	env, u := p.env, p.env.UI
	edit := u.Field("rooms.server", r, &p.address, ui.Field{Limit: maxLinkRunes})
	if edit.Submitted || u.Focused("rooms.server") && u.In.Pressed(input.Left) && !r.Contains(u.In.Pos) {
		u.Focus("")
	}
	if u.Focused("rooms.server") || p.address == p.server {
		return
	}
	if server, err := launch.ParseServer(p.address); err != nil {
		u.Notify(env.T("rooms.bad_server"), ui.Bad)
	} else {
		p.server, env.Settings.Server, p.list, p.fetch, p.due = server, server, nil, nil, 0
		env.Save()
	}
	p.address = p.server
}

func (p *rooms) joinTyped(watch bool) {
	link, err := ws.ParseLink(p.typed, p.server)
	if err != nil {
		p.env.UI.Notify(p.env.T("rooms.bad_code"), ui.Bad)
		return
	}
	link.Watch = link.Watch || watch
	p.host.Join(link)
}

func (p *rooms) publicRooms(r ui.Rect) {
	env, u := p.env, p.env.UI
	switch {
	case p.list == nil:
		p.placeholder(r, ui.IconGlobe, env.T("rooms.loading"))
	case p.list.err != nil:
		p.placeholder(r, ui.IconWarning, env.T("rooms.unreachable", p.server))
	case len(p.list.rooms) == 0:
		p.placeholder(r, ui.IconPeople, env.T("rooms.none"))
	default:
		u.Scroll("rooms.list", r, listingRow*float64(len(p.list.rooms)), func(list ui.Rect) {
			for _, room := range p.list.rooms {
				if row := list.CutTop(listingRow); !row.Intersect(r).Empty() {
					row.CutBottom(4)
					p.listed(row, room)
				}
			}
		})
	}
}

func (p *rooms) listed(r ui.Rect, room ws.Listing) {
	env, u := p.env, p.env.UI
	state, stripe := env.T("rooms.open_seats", room.Open), ui.Good
	switch {
	case room.State == wire.RoomPlaying.String():
		state, stripe = env.T("rooms.playing", hud.Clock(rules.Tick(room.Tick))), ui.Accent
	case room.State == wire.RoomFinished.String():
		state, stripe = env.T("rooms.finished"), ui.Faint
	case room.Open == 0:
		state, stripe = env.T("rooms.full"), ui.Info
	}
	u.Fill(r, ui.Raised.Alpha(0.4))
	u.Fill(r.CutLeft(3), stripe)
	r = r.Pad(ui.Gap, 7)
	watch := ui.Button{Icon: ui.IconEye, Tip: env.T("rooms.watch")}
	link := ws.Link{Server: p.server, Code: room.Code}
	if u.Button("rooms.join."+room.Code, r.CutRight(72), ui.Button{Label: env.T("rooms.join"), Disabled: room.Open == 0}) {
		p.host.Join(link)
	}
	r.CutRight(6)
	if link.Watch = u.Button("rooms.watch."+room.Code, r.CutRight(r.H), watch); link.Watch {
		p.host.Join(link)
	}
	r.CutRight(ui.Gap)
	if r.W > 340 {
		lesser := ui.Style{Size: 13, Color: ui.Dim, Tabular: true}
		u.Caption(r.CutRight(60), ui.IconEye, fmt.Sprint(room.Spectators), lesser)
		u.Caption(r.CutRight(52), ui.IconPerson, fmt.Sprint(room.Players), lesser)
		u.Text(r.CutRight(84), room.Code, lesser)
	}
	u.Text(r.CutTop(22), cmp.Or(room.Owner, room.Code), ui.Style{Size: 15, Bold: true})
	r.CutLeft(u.Text(r, state, ui.Style{Size: 12, Color: stripe.Mix(ui.Ink, 0.2)}) + 10)
	u.Text(r, p.env.Lang.MapName(room.Map), ui.Style{Size: 12, Color: ui.Dim})
}
