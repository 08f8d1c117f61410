// Package today is the daily challenge's page: the day's map, opponent and twists, and the player's streak.
package today

import (
	"strconv"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/daily"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session/skirmish"
)

// Icon stands for the daily challenge.
const Icon ui.Icon = "p 4 6 20 6 20 20 4 20; l 4 10.5 20 10.5; l 8.5 3.5 8.5 7.5; l 15.5 3.5 15.5 7.5; l 9 15 11.3 17.3 15.5 13"

// Page shows the challenge of the present day, and turns to the next at midnight.
type Page struct {
	*page.Shell
	Play func(daily.Challenge)
	Back func()

	challenge daily.Challenge
	plan      *skirmish.Plan // nil until the first pass
	hills     page.Hills
	copying   platform.Task[error]
}

// Name implements page.Page.
func (*Page) Name() string { return "daily" }

// Update implements page.Page.
func (p *Page) Update() {
	env, u := p.Env, p.Env.UI
	if day := daily.On(time.Now()); p.plan == nil || day != p.challenge.Day {
		p.turnTo(day)
	}
	f := p.Frame("daily.back", env.T("challenges.daily"), true)
	tally := p.challenge.Day.Tally(env.Progress)
	if p.ProgressButton(&f.Header); tally.Wins > 0 {
		p.share(&f.Header)
	}
	body, roomy := f.Body, !u.Compact() && !u.Portrait()
	if roomy {
		p.streak(p.Panel(body.CutBottom(streakHeight+2*p.Gap()+4), ""))
		body.CutBottom(p.Gap())
		u.Text(f.Footer, p.untilNext(), ui.Style{Color: ui.Dim})
	}
	if !u.Portrait() {
		p.ground(p.Panel(body.CutLeft(min(body.H, body.W*0.42)), ""))
		body.CutLeft(p.Gap())
	}
	u.Form("daily.about", p.Panel(body, ""), func(form *ui.Form) {
		p.opponent(form)
		p.twists(form)
		if !roomy {
			p.streak(form.Space(streakHeight))
			form.Note(p.untilNext())
		}
		if u.Portrait() {
			p.ground(form.Space(max(form.Spare()-1, 200)))
		}
	})
	button := ui.Button{Label: env.T("gauntlet.fight"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17}
	if u.Button("daily.play", f.Action, button) || !u.Busy() && u.In.TakeKey(ebiten.KeyEnter) {
		p.Play(p.challenge)
	} else if f.Back {
		p.Back()
	}
}

func (p *Page) turnTo(day daily.Day) {
	var err error
	p.challenge = daily.For(day)
	if p.plan, err = p.challenge.Plan(); err != nil {
		panic("the challenge of " + day.String() + ": " + err.Error())
	}
}

func (p *Page) untilNext() string {
	left := time.Until((p.challenge.Day + 1).Start()) + time.Minute
	return p.Env.T("daily.next_in", int(left.Hours()), int(left.Minutes())%60)
}

// ground shows the map, with the starts and any hills.
func (p *Page) ground(r ui.Rect) {
	env, u, m := p.Env, p.Env.UI, p.plan.Map
	u.Heading(r.CutTop(24), env.Lang.MapName(p.challenge.Map))
	r = p.Pictures.Map(u, r, m)
	p.hills.Mark(u, r, &p.plan.Room, m)
	for i, icon := range [...]ui.Icon{ui.IconPerson, ui.IconBot} {
		at := page.OnMap(r, m, m.Starts[i].Centre())
		u.Disc(at, 14, ui.Night)
		u.Disc(at, 12, page.TeamColor(i))
		u.Icon(icon, ui.Rect{X: at.X, Y: at.Y}.Inset(-8), ui.White)
	}
}

func (p *Page) opponent(f *ui.Form) {
	env, u, c := p.Env, p.Env.UI, p.challenge
	side, name := 112.0, 26.0
	if u.Compact() {
		side, name = 68, 18
	}
	head := f.Space(side)
	env.Portrait(head.CutLeft(side), c.Opponent.Portrait)
	head.CutLeft(p.Gap() + 2)
	head = head.Centered(head.W, name+8+2*19)
	u.Text(head.CutTop(name+8), env.T("daily.against", env.BotName(c.Opponent.ID())), ui.Style{Size: name, Bold: true, Caps: true})
	level := env.T("level." + c.Opponent.Rung.Profile().Level.String())
	u.Text(head.CutTop(19), env.T("daily.sides", level, env.T("faction."+c.Faction)), ui.Style{Size: 13, Color: ui.Dim})
	text, color := env.T("daily.open", c.Day.String()), ui.Accent
	if tally := c.Day.Tally(env.Progress); tally.Wins > 0 {
		text, color = env.T("gauntlet.won", tally.Wins, tally.Losses, screen.Clock(tally.BestTicks)), ui.Good
	} else if tally.Losses > 0 {
		text = env.T("gauntlet.lost", tally.Losses)
	}
	u.Text(head, text, ui.Style{Size: 13, Bold: true, Color: color})
	if !u.Compact() {
		f.Note(env.T("style_note." + c.Opponent.Rung.Profile().Style.String()))
	}
}

func (p *Page) twists(f *ui.Form) {
	env, u := p.Env, p.Env.UI
	pad, name, note := 14.0, ui.Style{Size: 18, Bold: true, Color: ui.Accent}, ui.Style{Size: 15}
	if u.Compact() {
		pad, name.Size, note.Size = 6, 14, 12
	} else {
		f.Heading(env.T("daily.twists"))
	}
	for _, t := range p.challenge.Twists {
		text := env.T("twist." + t.ID + "_note")
		r := f.Space(name.Size + 6 + u.ParagraphHeight(f.Width()-2*pad-3, text, note) + 2*pad)
		u.Fill(r, ui.Accent.Alpha(0.08))
		u.Fill(r.CutLeft(3), ui.Accent)
		r = r.Inset(pad)
		u.Text(r.CutTop(name.Size+6), env.T("twist."+t.ID), name)
		u.Paragraph(r, text, note)
	}
}

const streakHeight = 68

// streak shows the last days, each as won, lost or not played.
func (p *Page) streak(r ui.Rect) {
	const cell, most = 44, 21
	env, u, today := p.Env, p.Env.UI, p.challenge.Day
	head := r.CutTop(26)
	u.Text(head, env.T("daily.streak", daily.Streak(env.Progress, today)), ui.Style{Size: 16, Bold: true})
	u.Text(head, env.T("daily.longest", daily.Longest(env.Progress)), ui.Style{Size: 13, Color: ui.Dim, Align: ui.Right})
	r.CutTop(4)
	days := min(int(r.W/cell), most)
	for i := range days {
		day, at := today-daily.Day(days-1-i), r.Column(i, days, 4)
		ground, ink := ui.Well, ui.Dim
		if tally := day.Tally(env.Progress); tally.Wins > 0 {
			ground, ink = ui.Good, ui.Night
		} else if tally.Losses > 0 {
			ground, ink = ui.Bad.Mix(ui.Night, 0.55), ui.Ink
		}
		if u.Plate(at, ui.Corner, ground, ground); day == today {
			u.Outline(at, ui.Corner, 2, ui.Accent)
		}
		u.Text(at, strconv.Itoa(day.Start().Day()), ui.Style{Bold: true, Color: ink, Align: ui.Center})
	}
}

// share is the button that copies a line about the day's win, with a link if the game has an address.
func (p *Page) share(header *ui.Rect) {
	env, c := p.Env, p.challenge
	text := env.T("daily.boast", c.Day.String(), env.BotName(c.Opponent.ID()), screen.Clock(c.Day.Tally(env.Progress).BestTicks), daily.Streak(env.Progress, c.Day))
	if env.Server != "" {
		text += " " + env.Server + "/?play=daily"
	}
	if p.HeaderButton(header, "daily.share", ui.IconSend, env.T("daily.share")) {
		p.copying = platform.Start(func() error { return platform.Copy(text) })
	}
	if err, done := p.copying.Poll(); err != nil {
		p.Tell(env.T("daily.share"), text)
	} else if done {
		env.UI.Notify(env.T("daily.copied"), ui.Good)
	}
}
