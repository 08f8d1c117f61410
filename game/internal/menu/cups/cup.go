package cups

import (
	"errors"
	"slices"
	"strings"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// aboutWidth is that of the column beside the bracket, on a screen of at least wideFrom.
const aboutWidth, wideFrom = 340, 780

// cupPage shows one cup, and offers what this player may do about it.
type cupPage struct {
	*Desk
	link ws.CupLink
	feed *feed
	cup  snapshot // as of this pass

	sending platform.Task[reply]
	// invited is the seats as the organiser was last told them, and asked those for which they have last asked.
	invited, asked []ws.CupSeat

	asking    platform.Task[ws.Addresses]
	addresses ws.Addresses
	copying   platform.Task[error]
	copied    string

	tab int
}

func newCupPage(d *Desk, link ws.CupLink) *cupPage {
	fetch := d.Server.Addresses
	return &cupPage{Desk: d, link: link, feed: d.follow(link), asking: platform.Start(func() ws.Addresses {
		addresses, _ := fetch(link.Server) // without them a link keeps the address in use
		return addresses
	})}
}

// Name implements page.Page.
func (*cupPage) Name() string { return "cup" }

func (p *cupPage) organiser() bool { return p.cup.Organiser.ID == p.me }

func (p *cupPage) order(order ws.CupOrder) {
	order.Cup = p.link.ID
	p.sending = p.send(order)
}

// poll takes what has been answered since the last pass.
func (p *cupPage) poll() {
	env, u := p.Env, p.Env.UI
	p.feed = p.follow(p.link)
	if r, answered := p.sending.Poll(); r.err != nil {
		if refusal, ok := errors.AsType[*ws.StatusError](r.err); ok && refusal.Status == ws.StatusCupInvitation {
			p.dropInvitation()
		}
		p.Tell(env.T("cup.not_done"), p.explain(r.err))
	} else if answered {
		p.invited, p.asked = r.cup.Seats, r.cup.Seats
		p.feed.take(time.Now(), r.cup, nil)
	}
	if addresses, ok := p.asking.Poll(); ok {
		p.addresses = addresses
	}
	_, reachable := p.addresses.Share(ws.Link{Server: p.link.Server})
	switch err, done := p.copying.Poll(); {
	case err != nil:
		p.Tell(env.T("lobby.copy_link"), env.T("lobby.copy_failed", p.copied, err))
	case done && reachable:
		u.Notify(env.T("lobby.copied", p.copied), ui.Good)
	case done:
		u.Notify(env.T("lobby.copied_local", p.copied), ui.Info)
	}
	if p.cup = p.feed.now(); p.cup.Cup == nil {
		return
	}
	if p.link.Invitation != "" && seatOf(p.cup.Cup, p.me) >= 0 {
		p.dropInvitation()
	}
	if p.cup.Kind == ws.Series && p.organiser() && p.sending == nil && !sameHolders(p.asked, p.cup.Seats) {
		p.asked = p.cup.Seats
		p.order(ws.CupOrder{Verb: ws.CupShow})
	}
}

func (p *cupPage) dropInvitation() {
	p.link.Invitation = ""
	p.Host.SetAddress(p.link.InGame())
}

func sameHolders(a, b []ws.CupSeat) bool {
	return slices.EqualFunc(a, b, func(a, b ws.CupSeat) bool { return a.ID == b.ID })
}

// copy puts the cup's link, or with an invitation that of a seat, on the clipboard.
func (p *cupPage) copy(invitation string) {
	shared, _ := p.addresses.Share(ws.Link{Server: p.link.Server})
	link := ws.CupLink{Server: shared.Server, ID: p.link.ID, Invitation: invitation}.String()
	p.copied, p.copying = link, platform.Start(func() error { return platform.Copy(link) })
}

// Update implements page.Page.
func (p *cupPage) Update() {
	env, u := p.Env, p.Env.UI
	p.poll()
	title, action := env.T("cup.knockout"), p.action()
	if p.cup.Cup != nil && p.cup.Kind == ws.Series {
		title = env.T("cup.series")
	}
	f := p.Frame("cup.back", title, action.do != nil)
	switch {
	case p.cup.Cup != nil:
		p.header(f.Header)
		p.body(f.Body)
	case p.cup.err != nil:
		p.Placeholder(p.Panel(f.Body, ""), ui.IconWarning, p.explain(p.cup.err))
	default:
		p.Placeholder(p.Panel(f.Body, ""), Icon, env.T("cup.loading"))
	}
	action.Look, action.Size, action.Disabled = ui.Primary, 17, p.sending != nil
	if action.do != nil && u.Button(action.id, f.Action, action.Button) {
		action.do()
	} else if f.Back {
		p.ShowList()
	}
}

func (p *cupPage) header(r ui.Rect) {
	label := p.Env.T("lobby.copy_link")
	if p.cup.Kind == ws.Series {
		label = p.Env.T("cup.copy_watch")
	}
	p.Links(r, page.Link{ID: "cup.copy", Label: label, Icon: ui.IconCopy, Do: func() { p.copy("") }})
}

// offer is a button, unless it has nothing to do.
type offer struct {
	id string
	ui.Button
	do func()
}

// action returns the one thing that the player is to do next.
func (p *cupPage) action() offer {
	env, c := p.Env, p.cup.Cup
	if c == nil || c.Over() {
		return offer{}
	}
	seated := seatOf(c, p.me) >= 0
	switch own, _ := latestPairing(c, p.me); {
	case own != nil && own.Room != "":
		return offer{"cup.play", ui.Button{Label: env.T("cup.play", gameNumber(own)), Icon: ui.IconPlay}, func() {
			p.play(ws.Link{Server: p.link.Server, Code: own.Room})
		}}
	case !seated && p.link.Invitation != "":
		return offer{"cup.join", ui.Button{Label: env.T("cup.take_seat")}, func() { p.join(p.link.Invitation) }}
	case !seated && c.Kind == ws.Knockout && c.State == ws.CupGathering && c.Taken() < c.Players:
		return offer{"cup.join", ui.Button{Label: env.T("cup.sign_up")}, func() { p.join("") }}
	case len(c.Rounds) > 0 && c.Rounds[len(c.Rounds)-1][0].Room != "":
		return offer{"cup.watch", ui.Button{Label: env.T("rooms.watch"), Icon: ui.IconEye}, func() { p.watch(&c.Rounds[len(c.Rounds)-1][0]) }}
	}
	return offer{}
}

func (p *cupPage) watch(pairing *ws.Pairing) {
	p.Host.Join(ws.Link{Server: p.link.Server, Code: pairing.Room, Watch: true})
}

// join first asks a player who has no name for one.
func (p *cupPage) join(invitation string) {
	env, u := p.Env, p.Env.UI
	order := ws.CupOrder{Verb: ws.CupJoin, Invitation: invitation}
	if env.Settings.Name != "" {
		p.order(order)
		return
	}
	var name string
	u.Focus("name.text")
	p.Dialog = func() (done bool) {
		return u.Dialog("name", env.T("settings.name"), 400, ui.DialogChrome+u.RowHeight(), func(r ui.Rect) {
			done = u.Button("name.ok", r.CutRight(80), ui.Button{Label: env.T("menu.ok"), Look: ui.Primary})
			r.CutRight(6)
			edit := u.Field("name.text", r, &name, ui.Field{Hint: env.T("settings.name_hint"), Limit: wire.MaxNameRunes})
			if done = done || edit.Submitted; done {
				env.Settings.Name, env.Settings.NameAsked = strings.TrimSpace(name), true
				env.Save()
				u.Focus("")
				p.order(order)
			}
			done = done || edit.Cancelled
		}) || done
	}
}

// confirm gives an order once the player has agreed to a question.
func (p *cupPage) confirm(title, text string, order ws.CupOrder) {
	p.Dialog = func() bool {
		yes, closed := p.Env.UI.Ask("ask", ui.Question{Title: title, Text: text, Back: p.Env.T("menu.back")})
		if yes {
			p.order(order)
		}
		return closed
	}
}

func (p *cupPage) body(r ui.Rect) {
	env, u := p.Env, p.Env.UI
	if r.W >= wideFrom {
		u.Form("cup.about", p.Panel(r.CutRight(min(aboutWidth, r.W*0.36)), ""), func(f *ui.Form) { p.summary(f); p.rules(f) })
		r.CutRight(p.Gap())
		p.draw(p.Panel(r, ""), func(*ui.Form) {})
		return
	}
	first := env.T("cup.bracket")
	if p.cup.Kind == ws.Series || p.cup.Rounds == nil {
		first = env.T("cup.players")
	}
	u.Panel(r)
	u.Tabs("cup.tab", r.CutTop(42).Pad(ui.Gap, 0), []ui.Tab{{ID: "draw", Label: first}, {ID: "about", Label: env.T("cup.about")}}, &p.tab)
	if r = r.Inset(10); p.tab == 0 {
		p.draw(r, p.summary)
	} else {
		u.Form("cup.about", r, p.rules)
	}
}

// summary says what the cup is, and how it stands for the player.
func (p *cupPage) summary(f *ui.Form) {
	f.Paragraph(p.cup.Title, ui.Style{Size: 20, Bold: true})
	f.Note(p.format(p.cup.Cup))
	state, colour := p.state(p.cup)
	if p.cup.err != nil {
		state, colour = p.Env.T("lobby.reconnecting"), ui.Bad
	}
	f.Paragraph(state, ui.Style{Size: 15, Bold: true, Color: colour, Tabular: true})
	if prospect := p.prospect(p.cup.Cup); prospect != "" {
		f.Paragraph(prospect, ui.Style{})
	}
	if p.cup.Kind == ws.Knockout && p.cup.State == ws.CupRunning {
		f.Note(p.Env.T("cup.pairing_note"))
	}
}

// rules has the terms, and the buttons that change them or the player's part.
func (p *cupPage) rules(f *ui.Form) {
	env, u, c := p.Env, p.Env.UI, p.cup
	for _, o := range p.offers() {
		if o.Disabled = o.Disabled || p.sending != nil; u.Button(o.id, f.Space(u.RowHeight()), o.Button) {
			o.do()
		}
	}
	f.Heading(env.T("cup.rules"))
	var maps []string
	for _, name := range c.Maps {
		maps = append(maps, env.Lang.MapName(name))
	}
	if c.Organiser.Name != "" {
		f.Term(env.T("cup.organiser"), c.Organiser.Name)
	}
	f.Term(env.T("cup.maps"), strings.Join(maps, env.T("cup.comma")))
	f.Term(env.T("cup.wait"), env.T("cup.wait_rule", c.WaitMinutes))
	if c.DelaySeconds > 0 {
		f.Term(env.T("table.delay"), env.T("table.seconds", c.DelaySeconds))
	}
	if !c.Public {
		f.Note(env.T("cup.unlisted"))
	}
}

func (p *cupPage) offers() (list []offer) {
	env, c := p.Env, p.cup.Cup
	if c.Over() {
		return nil
	}
	asking := func(id, label, question string, verb ws.CupVerb) offer {
		return offer{id, ui.Button{Label: label}, func() { p.confirm(label, question, ws.CupOrder{Verb: verb}) }}
	}
	if p.organiser() && c.State == ws.CupGathering {
		start := asking("cup.start", env.T("cup.start"), env.T("cup.start_ask", c.Taken()), ws.CupStart)
		start.Icon, start.Disabled = ui.IconPlay, c.Taken() < 2 || c.Kind == ws.Series && c.Taken() < c.Players
		list = append(list, start)
	}
	if p.organiser() {
		list = append(list,
			offer{"cup.edit", ui.Button{Label: env.T("cup.edit"), Icon: ui.IconPencil}, func() { p.Show(editForm(p.Desk, c)) }},
			asking("cup.cancel", env.T("cup.cancel"), env.T("cup.cancel_ask"), ws.CupCancel))
	}
	switch {
	case seatOf(c, p.me) < 0:
	case c.State == ws.CupGathering:
		list = append(list, asking("cup.leave", env.T("cup.leave"), env.T("cup.leave_early_ask"), ws.CupLeave))
	default:
		list = append(list, asking("cup.leave", env.T("cup.leave"), env.T("cup.leave_ask"), ws.CupLeave))
	}
	return list
}
