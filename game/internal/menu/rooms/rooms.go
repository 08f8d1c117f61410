// Package rooms is the page that lists public rooms, and creates and joins rooms.
package rooms

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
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

// Config is where the page leads.
type Config struct {
	List   func(server string) ([]ws.Listing, error) // may block
	Create func(public bool)
	Join   func(ws.Link)
	Watch  func(ws.MatchLink)
	Open   func(ws.FileLink)
	Cup    func(ws.CupLink)
	Party  func(ws.PartyLink)
	Links  func() []page.Link // to other pages
	// Unfinished returns the room of a match in which the player has a seat.
	Unfinished func() (ws.Link, bool)
	Back       func()
}

// Page lists the public rooms of Env.Server.
type Page struct {
	*page.Shell
	config  Config
	list    *listing // nil until the first answer
	fetch   platform.Task[listing]
	due     time.Duration
	address string // of the server, as typed
	typed   string
}

// New returns the page, which starts to fetch its list when it is first shown.
func New(shell *page.Shell, config Config) *Page {
	return &Page{Shell: shell, config: config, address: shell.Env.Server}
}

// Name implements page.Page.
func (*Page) Name() string { return "rooms" }

// Update implements page.Page.
func (p *Page) Update() {
	env, u := p.Env, p.Env.UI
	p.refresh()
	f := p.Frame("rooms.back", env.T("title.multiplayer"), false)
	p.Links(f.Header, p.config.Links()...)
	if u.Portrait() {
		height := 410.0
		if platform.Browser {
			height -= 48 // it has no row for the server
		}
		p.controls(p.Panel(f.Body.CutTop(min(f.Body.H*0.62, height)), ""))
		f.Body.CutTop(p.Gap())
	} else {
		p.controls(p.Panel(f.Body.CutRight(min(page.SideWidth, f.Body.W*0.42)), ""))
		f.Body.CutRight(p.Gap())
	}
	p.publicRooms(p.Panel(f.Body, env.T("rooms.public")))
	if f.Back {
		p.config.Back()
	}
}

func (p *Page) refresh() {
	now := p.Env.UI.In.Now
	if list, ok := p.fetch.Poll(); ok {
		slices.SortStableFunc(list.rooms, func(a, b ws.Listing) int { // those with a free seat first
			return cmp.Or(min(b.Open, 1)-min(a.Open, 1), cmp.Compare(a.Code, b.Code))
		})
		p.list, p.due = &list, now+refreshEvery
	}
	if server, list := p.Env.Server, p.config.List; p.fetch == nil && now >= p.due {
		p.fetch = platform.Start(func() (l listing) {
			l.rooms, l.err = list(server)
			return l
		})
	}
}

func (p *Page) controls(r ui.Rect) {
	env, u := p.Env, p.Env.UI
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
			p.config.Create(true)
		}
		if u.Button("rooms.create_private", f.Space(row), ui.Button{Label: env.T("rooms.create_private"), Icon: ui.IconLock}) {
			p.config.Create(false)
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
func (p *Page) serverField(r ui.Rect) {
	env, u := p.Env, p.Env.UI
	edit := u.Field("rooms.server", r, &p.address, ui.Field{Limit: maxLinkRunes})
	if edit.Submitted || u.Focused("rooms.server") && u.In.Pressed(input.Left) && !r.Contains(u.In.Pos) {
		u.Focus("")
	}
	if u.Focused("rooms.server") || p.address == p.Env.Server {
		return
	}
	if server, err := session.ParseServer(p.address); err != nil {
		u.Notify(env.T("rooms.bad_server"), ui.Bad)
	} else {
		p.Env.Server, env.Settings.Server, p.list, p.fetch, p.due = server, server, nil, nil, 0
		env.Save()
	}
	p.address = p.Env.Server
}

func (p *Page) joinTyped(watch bool) {
	if party, err := ws.ParsePartyLink(p.typed); err == nil {
		if p.Reach(&party.Server, party.String()) {
			p.config.Party(party)
		}
		return
	}
	if cup, err := ws.ParseCupLink(p.typed); err == nil {
		if p.Reach(&cup.Server, cup.String()) {
			p.config.Cup(cup)
		}
		return
	}
	if file, err := ws.ParseFileLink(p.typed); err == nil {
		if p.Reach(&file.Server, file.String()) {
			p.config.Open(file)
		}
		return
	}
	if match, err := ws.ParseMatchLink(p.typed); err == nil {
		if p.Reach(&match.Server, match.String()) {
			p.config.Watch(match)
		}
		return
	}
	link, err := ws.ParseLink(p.typed, p.Env.Server)
	if err != nil {
		p.Env.UI.Notify(p.Env.T("rooms.bad_code"), ui.Bad)
		return
	}
	if link.Watch = link.Watch || watch; p.Reach(&link.Server, link.String()) {
		p.config.Join(link)
	}
}

func (p *Page) publicRooms(r ui.Rect) {
	env, u := p.Env, p.Env.UI
	switch {
	case p.list == nil:
		p.Placeholder(r, ui.IconGlobe, env.T("rooms.loading"))
	case p.list.err != nil:
		p.Placeholder(r, ui.IconWarning, env.T("rooms.unreachable", p.Env.Server))
	case len(p.list.rooms) == 0:
		p.Placeholder(r, ui.IconPeople, env.T("rooms.none"))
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

func (p *Page) listed(r ui.Rect, room ws.Listing) {
	env, u := p.Env, p.Env.UI
	state, stripe := env.T("rooms.open_seats", room.Open), ui.Good
	switch {
	case room.State == wire.RoomPlaying.String():
		state, stripe = env.T("rooms.playing", screen.Clock(rules.Tick(room.Tick))), ui.Accent
	case room.State == wire.RoomFinished.String():
		state, stripe = env.T("rooms.finished"), ui.Faint
	case room.Open == 0:
		state, stripe = env.T("rooms.full"), ui.Info
	}
	u.Fill(r, ui.Raised.Alpha(0.4))
	u.Fill(r.CutLeft(3), stripe)
	r = r.Pad(ui.Gap, 7)
	watch := ui.Button{Icon: ui.IconEye, Tip: env.T("rooms.watch")}
	link := ws.Link{Server: p.Env.Server, Code: room.Code}
	join := ui.Button{Label: env.T("rooms.join"), Disabled: room.Open == 0}
	if mine, ok := p.config.Unfinished(); ok && mine == link {
		join = ui.Button{Label: env.T("rooms.rejoin"), Look: ui.Primary}
	}
	if u.Button("rooms.join."+room.Code, r.CutRight(max(72, u.ButtonWidth(join))), join) {
		p.config.Join(link)
	}
	r.CutRight(6)
	if link.Watch = u.Button("rooms.watch."+room.Code, r.CutRight(r.H), watch); link.Watch {
		p.config.Join(link)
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
	u.Text(r, p.Env.Lang.MapName(room.Map), ui.Style{Size: 12, Color: ui.Dim})
}
