// Package briefing is the page from which a mission is started, alone or with a friend.
package briefing

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/story"
	"ironstep/net/catalog"
	"ironstep/sim/mission"
)

// Config is where a briefing leads.
type Config struct {
	// Start plays a mission alone. Unless its terms are Solo, a bot has the second seat.
	Start func(*mission.Mission)
	// Invite makes a room for it. It is nil if there is no server.
	Invite func(*mission.Mission)
	// Attempt returns the player's last attempt at a mission if they can go on with it, which Resume does.
	Attempt func(id string) (library.Item, bool)
	Resume  func(library.Item)
	Back    func()
}

// Page is a mission's briefing, with the terms on which it is to be played.
type Page struct {
	page.Briefing
	config Config
	file   *mission.Document
}

// New returns the briefing of a mission, on the terms that the player last chose.
func New(shell *page.Shell, file *mission.Document, config Config) (*Page, error) {
	p := &Page{Briefing: page.Briefing{Shell: shell}, config: config, file: file}
	return p, p.compile()
}

func (p *Page) compile() error {
	m, err := catalog.Compile(p.file, p.Env.Settings.Terms())
	if err != nil {
		return err
	}
	return p.Brief(m)
}

// Name implements page.Page.
func (*Page) Name() string { return "briefing" }

// Update implements page.Page.
func (p *Page) Update() {
	env, u, m := p.Env, p.Env.UI, p.Mission
	f := p.Frame("briefing.back", story.Say(env, m.Title), true)
	if f.Footer.Empty() {
		f.Footer = f.Body.CutBottom(u.RowHeight())
		f.Body.CutBottom(p.Gap())
	} else {
		f.Footer.CutRight(p.Gap())
	}
	p.terms(f.Footer)
	var side ui.Rect
	if u.Portrait() {
		side = f.Body.CutBottom(f.Body.H * 0.4)
		f.Body.CutBottom(p.Gap())
	} else {
		side = f.Body.CutRight(min(page.SideWidth, f.Body.W*0.36))
		f.Body.CutRight(p.Gap())
	}
	p.Scene(f.Body)
	p.Orders(p.Panel(side, ""))
	p.resume(f.Body)
	start := ui.Button{Label: env.T("table.start"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17}
	if u.Button("briefing.start", f.Action, start) || !u.Busy() && u.In.TakeKey(ebiten.KeyEnter) {
		p.config.Start(m)
	} else if f.Back {
		p.config.Back()
	}
}

// resume offers, in a corner of r, to go on with the last attempt.
func (p *Page) resume(r ui.Rect) {
	env, u := p.Env, p.Env.UI
	item, ok := p.config.Attempt(p.Mission.ID)
	if !ok {
		return
	}
	button := ui.Button{Label: env.T("briefing.continue", screen.Clock(item.Ticks)), Icon: ui.IconPlay, Selected: true}
	if !item.IsSave() {
		button.Label = env.T("briefing.checkpoint", screen.Clock(item.Checkpoint))
	}
	r = r.Inset(ui.Gap)
	r = r.CutTop(u.RowHeight())
	if u.Button("briefing.resume", r.CutRight(u.ButtonWidth(button)), button) {
		p.config.Resume(item)
	}
}

// terms places the difficulty, and who is to command the second force.
func (p *Page) terms(r ui.Rect) {
	env, u, settings := p.Env, p.Env.UI, &p.Env.Settings
	two, roomy := p.Mission.Humans > 1, r.W > 520
	if two && p.config.Invite != nil {
		invite, width := ui.Button{Label: env.T("briefing.invite"), Icon: ui.IconPeople}, r.W/3
		if !roomy {
			invite, width = ui.Button{Tip: invite.Label, Icon: invite.Icon}, r.H
		}
		if u.Button("briefing.invite", r.CutRight(width), invite) {
			p.config.Invite(p.Mission)
		}
		r.CutRight(ui.Gap)
	}
	difficulty, changed := page.ChooseDifficulty(env, "briefing.difficulty", r.CutLeft(r.W*0.42), p.Mission.Difficulty, false)
	r.CutLeft(ui.Gap)
	partners, partner := []ui.Option{
		{ID: "me", Label: env.T("briefing.both"), Icon: ui.IconPerson, Tip: env.T("briefing.both_note")},
		{ID: "bot", Label: env.T("briefing.bot"), Icon: ui.IconBot, Tip: env.T("briefing.bot_note")},
	}, 0
	if settings.BotPartner {
		partner = 1
	}
	if two && u.Choice("briefing.partner", r, partners, &partner, false) || changed {
		settings.Difficulty, settings.BotPartner = difficulty.String(), partner == 1
		env.Save()
		if err := p.compile(); err != nil {
			p.Tell(env.T("trouble.start"), err.Error())
		}
	}
}
