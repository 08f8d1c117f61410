// Package cups has the pages on which cups and organisers' series are found, made, followed and run. It also
// calls a player to each game of theirs, wherever they are.
package cups

import (
	"errors"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/sound"
	"ironstep/net/ws"
)

// Icon stands for a cup.
const Icon ui.Icon = "f 6 3 18 3 17 11 12 15 7 11; a 6 7.5 3 180 360; a 18 7.5 3 0 180; l 12 14 12 20; l 8 20 16 20"

// Server is what the pages ask of one. Each function may block.
type Server struct {
	Cup       func(server, id string) (ws.Cup, error)
	Listed    func(server string) ([]ws.Cup, error)
	Own       func(ws.Account) ([]ws.Cup, error)
	Order     func(ws.Account, ws.CupOrder) (ws.Cup, error)
	Addresses func(server string) (ws.Addresses, error)
}

// Remote returns the real Server.
func Remote() Server {
	return Server{ws.FetchCup, ws.FetchCups, ws.Account.Cups, ws.Account.OrderCup, ws.FetchAddresses}
}

// Host is where the pages lead.
type Host interface {
	Join(ws.Link)
	WatchMatch(ws.MatchLink)
	// SetAddress shows a link in the address bar, or with "" none.
	SetAddress(link string)
}

// Desk lasts as long as the client. It follows the cup on screen, and those that the player is in.
type Desk struct {
	*page.Shell
	Server Server
	Host   Host
	Back   func()

	account ws.Account // as of the last change of page
	me      string     // its id
	feeds   []*feed
	called  map[ws.Link]bool // the rooms that the player has been in
	offered ws.Link          // the room that they have last been offered
}

// ShowList goes to the cups of Env.Server.
func (d *Desk) ShowList() {
	d.identify()
	d.Host.SetAddress("")
	d.Show(&listPage{Desk: d})
}

// ShowCup goes to a cup's page.
func (d *Desk) ShowCup(link ws.CupLink) {
	d.Env.Server = link.Server
	if d.identify(); link.Invitation == "" {
		d.Host.SetAddress(link.InGame())
	}
	p := newCupPage(d, link)
	p.feed.shown.Store(true)
	p.feed.hurry()
	d.Show(p)
}

// follow returns a cup's feed, which lasts for as long as Tend finds it needed.
func (d *Desk) follow(link ws.CupLink) *feed {
	link.Invitation = ""
	for _, f := range d.feeds {
		if f.link == link && f.player == d.me {
			return f
		}
	}
	env, news := d.Env, d.Env.T("cup.beckon")
	f := startFeed(link, d.me, d.Server.Cup, func() {
		env.Sound.Summon(sound.Discovery)
		platform.Beckon(news)
	})
	d.feeds = append(d.feeds, f)
	return f
}

// Tend runs once a frame. inMenu tells whether the menu is on screen, and room is the one that the client is in.
// A player who is looking at their cup is taken to a game that has opened, and any other is offered it.
func (d *Desk) Tend(inMenu bool, room ws.Link) {
	var waiting ws.Link
	var title string
	room.Watch = false
	kept := d.feeds[:0]
	for _, f := range d.feeds {
		p, _ := d.Page().(*cupPage)
		shown := inMenu && p != nil && p.feed == f
		f.shown.Store(shown)
		if d.noteEntered(f); !shown && !f.entered {
			f.stop()
			continue
		}
		kept = append(kept, f)
		switch cup, own := f.ownRoom(); {
		case own.Code == "" || d.called[own]:
		case own == room:
			d.answer(own)
		case shown && d.Dialog == nil && !d.Env.UI.Busy():
			d.play(own)
		default:
			waiting, title = own, cup.Title
		}
	}
	if d.feeds = kept; waiting == d.offered {
		return
	}
	if d.offered = waiting; waiting.Code == "" {
		platform.Beckon("")
		d.Env.UI.Offer("", "", nil)
	} else {
		d.Env.UI.Offer(d.Env.T("cup.game_ready", title), d.Env.T("cup.go"), func() { d.play(waiting) })
	}
}

func (d *Desk) answer(room ws.Link) {
	if d.called == nil {
		d.called = map[ws.Link]bool{}
	}
	d.called[room] = true
	platform.Beckon("")
}

func (d *Desk) play(room ws.Link) {
	d.answer(room)
	d.Host.Join(room)
}

// Close stops following the cups.
func (d *Desk) Close() {
	for _, f := range d.feeds {
		f.stop()
	}
	d.feeds = nil
}

// identify reads who the player is, which is too slow for each pass.
func (d *Desk) identify() {
	d.account = ws.Account{Server: d.Env.Server, Key: d.Env.Identity.Key()}
	d.me = ws.FormatPlayer(d.account.Player())
}

// reply is a server's answer to an order.
type reply struct {
	cup ws.Cup
	err error
}

func (d *Desk) send(order ws.CupOrder) platform.Task[reply] {
	account, send := d.account, d.Server.Order
	order.Name = d.Env.Name()
	return platform.Start(func() (r reply) {
		r.cup, r.err = send(account, order)
		return r
	})
}

// explain puts a server's refusal into the player's language.
func (d *Desk) explain(err error) string {
	const badRequest, forbidden, notFound = 400, 403, 404
	if refusal, ok := errors.AsType[*ws.StatusError](err); ok {
		switch refusal.Status {
		case badRequest:
			return d.Env.T("cup.refused")
		case forbidden:
			return d.Env.T("cup.forbidden")
		case notFound:
			return d.Env.T("cup.missing")
		case ws.StatusCupClosed:
			return d.Env.T("cup.closed")
		case ws.StatusCupInvitation:
			return d.Env.T("cup.bad_invitation")
		case ws.StatusCupLimit:
			return d.Env.T("cup.too_many")
		}
	}
	return d.Env.T("rooms.unreachable", d.Env.Server)
}
