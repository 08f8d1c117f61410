package quick

import (
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// botAfter is the wait from which a bot is offered.
const botAfter = 30 * time.Second

// Doing says in a few words what a search is waiting for.
func Doing(env *screen.Env, s session.SearchStatus) string {
	switch {
	case s.Network == session.Connecting:
		return env.T("quick.connecting")
	case s.Network != session.Online:
		return env.T("quick.reconnecting")
	case s.Stage == wire.StageStalled:
		return env.T("quick.stalled")
	case s.Stage == wire.StageAlone:
		return env.T("quick.alone")
	}
	return env.T("quick.searching", screen.Clock(rules.Tick(s.Waited/wire.TickTime)))
}

func spinner(u *ui.UI, at ui.Point, radius float64) {
	turn := u.In.Now.Seconds()
	u.Arc(at, radius, turn, turn+0.7, max(radius/6, 1.5), ui.Accent)
}

// progress tells how the search stands, and what can be done meanwhile.
func (p *Page) progress(f *ui.Form) {
	env, u, s := p.Env, p.Env.UI, p.status
	head, heading := f.Space(52), env.T("quick.idle")
	if icon := head.CutLeft(44); p.running {
		heading = Doing(env, s)
		spinner(u, icon.Center(), 15)
	} else {
		u.Icon(ui.IconPeople, icon.Centered(30, 30), ui.Dim)
	}
	head.CutLeft(ui.Gap)
	u.Text(head.CutTop(30), heading, ui.Style{Size: 19, Bold: true, Tabular: true})
	u.Text(head, p.crowdText(), small)
	if s.Name != "" {
		f.Paragraph(p.standing(), ui.Style{Size: 13})
	}
	if p.mode != wire.Mode1v1 {
		p.invite(f)
	}
	if !p.running {
		return
	}
	if u.Button("quick.skirmish", f.Space(u.RowHeight()), ui.Button{Label: env.T("quick.skirmish"), Icon: ui.IconTarget}) {
		p.config.Skirmish()
	}
	if s.Waited >= botAfter && s.Stage != wire.StageAlone {
		level := evenLevel(env, s.Ticket)
		if u.Button("quick.bot", f.Space(u.RowHeight()+4), ui.Button{Label: env.T("quick.play_bot", env.BotName(level.String())), Icon: ui.IconBot, Look: ui.Primary}) {
			p.config.Host.Spar(level)
		}
	}
	f.Note(env.T("quick.meanwhile"))
}

func (p *Page) crowdText() string {
	switch {
	case p.running && p.status.Network == session.Online && p.status.Name != "":
		return p.Env.T("quick.crowd", p.status.Online, p.status.Waiting)
	case p.running || !p.crowd.Answered:
		return ""
	case p.crowd.Err != nil:
		return p.Env.T("quick.no_answer")
	}
	return p.Env.T("quick.crowd", p.crowd.Value.Online+1, p.crowd.Value.Waiting[p.mode]) // the player has no socket yet
}

// standing says who the server takes the player for.
func (p *Page) standing() string {
	env, s := p.Env, p.status
	text := env.T("quick.playing_as", s.Name)
	if s.Mode.Queue() != wire.Unrated {
		text = env.T("quick.rated_as", s.Name, screen.Rating(s.Rating, s.Provisional))
	}
	if s.Friend != "" {
		text += " " + env.T("quick.with", s.Friend)
	}
	return text
}

// invite copies the link of the player's party, which it may have to found.
func (p *Page) invite(f *ui.Form) {
	env, u, server := p.Env, p.Env.UI, p.Env.Server
	p.addresses.Follow(u.In.Now, time.Minute, func() (ws.Addresses, error) { return p.config.Addresses(server) })
	shared, reachable := p.addresses.Value.Share(ws.Link{Server: server})
	link := ws.PartyLink{Server: shared.Server, Mode: p.mode, Code: p.status.Party}
	button := ui.Button{Label: env.T("quick.invite"), Icon: ui.IconPlus}
	if link.Code != "" {
		button = ui.Button{Label: env.T("lobby.copy_link"), Icon: ui.IconCopy}
	}
	if p.status.Friend == "" && u.Button("quick.copy_invite", f.Space(u.RowHeight()), button) {
		if link.Code == "" {
			link.Code = wire.NewRoomCode()
			p.config.Host.Seek(p.mode, link.Code)
		}
		p.copied, p.copying = link.String(), platform.Start(func() error { return platform.Copy(link.String()) })
	}
	if p.status.Friend == "" && link.Code != "" {
		f.Note(link.String())
	}
	switch err, done := p.copying.Poll(); {
	case err != nil:
		u.Notify(env.T("lobby.copy_failed", p.copied, err), ui.Bad)
	case done && reachable:
		u.Notify(env.T("lobby.copied", p.copied), ui.Good)
	case done:
		u.Notify(env.T("lobby.copied_local", p.copied), ui.Info)
	}
}
