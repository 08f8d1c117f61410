// Package rungs is the gauntlet's page: its ten opponents, the player's record against each, and the way to a duel.
package rungs

import (
	"slices"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/bot"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/screen"
)

// The opponents stand in two lines of five.
const lines, inLine = 2, int(bot.Rungs) / 2

// Page shows the gauntlet, with one opponent chosen.
type Page struct {
	*page.Shell
	chosen    gauntlet.Opponent
	challenge func(gauntlet.Opponent)
	back      func()
}

// New returns the page, at the opponent who is next.
func New(shell *page.Shell, challenge func(gauntlet.Opponent), back func()) *Page {
	return &Page{shell, gauntlet.Next(shell.Env.Progress), challenge, back}
}

// Name implements page.Page.
func (*Page) Name() string { return "gauntlet" }

// Update implements page.Page.
func (p *Page) Update() {
	env, u := p.Env, p.Env.UI
	f := p.Frame("gauntlet.back", env.T("challenges.gauntlet"), true)
	p.ProgressButton(&f.Header)
	body := f.Body
	switch {
	case u.Portrait():
		p.tiles(body.CutTop(min(lines*(body.W/float64(inLine)+nameHeight), body.H/3)), inLine)
		body.CutTop(p.Gap())
	case body.W < cardsFrom:
		p.tiles(body.CutLeft(body.W*0.48), inLine-1)
		body.CutLeft(p.Gap())
	default:
		p.cards(body.CutLeft(body.W - page.SideWidth - p.Gap()))
		body.CutLeft(p.Gap())
		u.Text(f.Footer, env.T("gauntlet.rule"), ui.Style{Color: ui.Dim})
	}
	p.dossier(p.Panel(body, ""))

	open := p.chosen.Open(env.Progress)
	fight := ui.Button{Label: env.T("gauntlet.fight"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17}
	if !open {
		fight = ui.Button{Label: env.T("gauntlet.locked"), Icon: ui.IconLock, Disabled: true}
	}
	if u.Button("gauntlet.fight", f.Action, fight) || open && !u.Busy() && u.In.TakeKey(ebiten.KeyEnter) {
		p.challenge(p.chosen)
	} else if f.Back {
		p.back()
	}
}

// dossier tells of the chosen opponent, and lets the player pick a faction.
func (p *Page) dossier(r ui.Rect) {
	env, u, o := p.Env, p.Env.UI, p.chosen
	side, name, body := 112.0, 26.0, ui.Style{Size: 14}
	if u.Compact() {
		side, name, body.Size = 64, 18, 13
	}
	u.Form("gauntlet.dossier", r, func(f *ui.Form) {
		head := f.Space(side)
		env.Portrait(head.CutLeft(side), o.Portrait)
		head.CutLeft(p.Gap() + 2)
		head = head.Centered(head.W, name+8+2*19)
		u.Text(head.CutTop(name+8), env.BotName(o.ID()), ui.Style{Size: name, Bold: true, Caps: true})
		u.Text(head.CutTop(19), p.traits(o)+" · "+env.T("faction."+o.Rung.Faction()), ui.Style{Size: 13, Color: ui.Dim})
		text, color := p.record(o)
		u.Text(head, text, ui.Style{Size: 13, Bold: true, Color: color})

		f.Paragraph(env.Habit(o), body)
		if hint := env.Hint(o); hint != "" {
			body.Color = ui.Accent.Mix(ui.Ink, 0.35)
			f.Paragraph(env.T("gauntlet.hint", hint), body)
		}
		p.ChooseFaction(f)
		f.Heading(env.Lang.MapName(o.Map))
		if i := slices.IndexFunc(p.Maps(), func(m *page.BuiltinMap) bool { return m.ID == o.Map }); f.Spare() >= leastMap {
			p.Pictures.Map(u, f.Space(f.Spare()-1), p.Maps()[i].Map)
		} else {
			f.Note(env.T("map_note." + o.Map))
		}
	})
}

// leastMap is the height below which a map is described, and not shown.
const leastMap = 90

// traits names an opponent's level and style.
func (p *Page) traits(o gauntlet.Opponent) string {
	profile := o.Rung.Profile()
	return p.Env.T("level."+profile.Level.String()) + " · " + p.Env.T("style."+profile.Style.String())
}

// record says how the player stands with an opponent.
func (p *Page) record(o gauntlet.Opponent) (string, ui.Color) {
	env := p.Env
	switch tally := env.Progress.Opponents[o.ID()]; {
	case tally.Wins > 0:
		return env.T("gauntlet.won", tally.Wins, tally.Losses, screen.Clock(tally.BestTicks)), ui.Good
	case !o.Open(env.Progress):
		return env.T("gauntlet.beat_first", env.BotName(gauntlet.At(o.Rung-1).ID())), ui.Faint.Mix(ui.Dim, 0.5)
	case tally.Losses > 0:
		return env.T("gauntlet.lost", tally.Losses), ui.Accent
	case o.Rung <= gauntlet.Passed(env.Progress):
		return env.T("gauntlet.passed"), ui.Dim
	}
	return env.T("gauntlet.unmet"), ui.Accent
}

func widgetID(o gauntlet.Opponent) string { return "gauntlet.rung" + strconv.Itoa(int(o.Rung)) }
