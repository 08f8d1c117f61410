package app

import (
	"errors"
	"math/rand/v2"
	"path/filepath"

	"ironstep/game/bot"
	"ironstep/game/internal/app/launch"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// host carries out the menu's requests.
type host struct{ *App }

func (h host) QuickPlay() { h.attempt(h.playNext) }
func (h host) WatchBots() { h.attempt(h.watchBots) }
func (h host) Tutorial()  { h.attempt(func() error { return h.openMission(campaign.Tutorial) }) }
func (h host) Play(plan *skirmish.Plan) {
	back := h.menu.ShowSkirmish
	if plan.Room.Options.Match.GrandBattle > 0 {
		back = h.menu.ShowGrandBattle
	}
	h.attempt(func() error { return h.play(plan, back) })
}
func (h host) Create(public bool)          { h.later(func() { h.create(public) }) }
func (h host) Join(link ws.Link)           { h.later(func() { h.join(link) }) }
func (h host) Leave()                      { h.later(func() { h.goToMenu(h.pageAfterRoom()) }) }
func (h host) Unfinished() (ws.Link, bool) { return h.rejoin.link() }
func (h host) Quit()                       { h.quit = true }

// Open starts what the launch options ask for.
func (a *App) Open() error {
	switch a.options.Mode {
	case launch.Skirmish:
		return a.quickPlay()
	case launch.Tutorial:
		return a.openMission(campaign.Tutorial)
	case launch.Campaign:
		a.menu.ShowCampaign()
	case launch.Mission:
		return a.openMission(a.options.Mission)
	case launch.Survival:
		a.menu.ShowMission(campaign.Survival)
	case launch.Daily:
		a.menu.ShowDaily()
	case launch.GrandBattle:
		return a.grandBattle()
	case launch.Gauntlet:
		a.menu.ShowGauntlet()
	case launch.Editor:
		a.goToEditor()
		a.editor.Resume()
	case launch.Quick:
		if a.system.DropParameters("play"); a.env.Server != "" {
			a.menu.FindMatch()
		}
	case launch.Party:
		a.system.DropParameters("party")
		a.menu.JoinParty(a.options.Party)
	case launch.Bots:
		return a.watchBots()
	case launch.Room:
		a.join(a.options.Link)
	case launch.Cup:
		a.menu.Cups.ShowCup(a.options.Cup)
	case launch.Match:
		a.openMatchLink(a.options.Match)
	case launch.Shared:
		a.openFileLink(a.options.Shared)
	case launch.Record:
		return a.watchFile(a.options.File)
	}
	return nil
}

// CannotStart tells the player why a match did not start.
func (a *App) CannotStart(err error) {
	text := err.Error()
	if errors.Is(err, skirmish.ErrOneTeam) {
		text = a.env.T("room_refusal.one_team")
	}
	a.goToMenu(func() { a.menu.Tell(a.env.T("trouble.start"), text) })
}

func (a *App) attempt(start func() error) {
	a.later(func() {
		if err := start(); err != nil {
			a.CannotStart(err)
		}
	})
}

// seed returns that of the launch options, or else a new one.
func (a *App) seed() uint64 {
	if a.options.Seed != nil {
		return *a.options.Seed
	}
	return rand.Uint64N(skirmish.MaxSeed)
}

// duel plans a match of two, with the seed and the map of the launch options.
func (a *App) duel(level bot.Level) (*skirmish.Plan, error) {
	name := a.options.Map
	plan, err := skirmish.New(name, a.seed(), level)
	if errors.Is(err, catalog.ErrUnknownMap) && !platform.Browser {
		own, err := catalog.Match{Rules: plan.Rules}.LoadMap(name)
		if err != nil {
			return nil, err
		}
		plan.SetMap(own, filepath.Base(name))
	} else if err != nil {
		a.options.Map = "" // so that the title's buttons work
		return nil, err
	}
	for i := 2; i < len(plan.Room.Seats); i++ {
		plan.Room.Seats[i].Holder = wire.SeatClosed
	}
	return plan, nil
}

// quickPlay starts a skirmish against the level that the player has reached in the gauntlet.
func (a *App) quickPlay() error {
	plan, err := a.duel(gauntlet.Next(a.env.Progress).Rung.Profile().Level)
	if err != nil {
		return err
	}
	return a.play(plan, a.menu.ShowTitle)
}

func (a *App) grandBattle() error {
	plan, err := skirmish.NewGrand(a.seed(), bot.Normal)
	if err != nil {
		return err
	}
	return a.play(plan, a.menu.ShowGrandBattle)
}

func (a *App) watchBots() error {
	plan, err := a.duel(bot.Hard)
	if err != nil {
		return err
	}
	if err := plan.Apply(&wire.Sit{Seat: wire.NoSeat}); err != nil {
		return err
	}
	plan.Room.Seats[0].Faction, plan.Room.Seats[1].Faction = plan.Room.Factions[0], plan.Room.Factions[1]
	return a.play(plan, a.menu.ShowTitle)
}

// play starts a skirmish, from which the player comes back to a page of the menu.
func (a *App) play(plan *skirmish.Plan, back func()) error {
	game, err := plan.Game(a.env.Name())
	if err != nil {
		return err
	}
	return a.start(game, float64(plan.SpeedPercent)/100, back)
}

func (a *App) start(game session.Game, speed float64, back func()) error {
	match, err := session.Skirmish(game)
	if err != nil {
		return err
	}
	match.SetSpeed(speed)
	a.playSolo(match, battle.Options{}, "", back)
	return nil
}

// playSolo shows a Local match and keeps it, in place of the autosave that has the key replaces, if any.
// Where it leads depends only on its header, and so is the same however often it has been continued.
func (a *App) playSolo(match *session.Match, options battle.Options, replaces string, back func()) {
	options.Autosaved = a.records.Library.Keeping
	a.offerMission(match, &options, back)
	if game, ok := match.Again(); ok {
		startAlike := func(game session.Game) func() {
			return func() {
				speed, _ := match.Pace()
				a.attempt(func() error { return a.start(game, speed, back) })
			}
		}
		options.Rematch = startAlike(game)
		if next, level, ok := skirmish.Next(game); ok {
			options.Next = battle.Offer{Label: a.env.T("ladder.next", a.env.T("level."+level.String())), Go: startAlike(next)}
		}
	}
	a.offerGauntlet(match, &options, back)
	a.offerDaily(match, &options)
	if match.Status().Seat != wire.NoSeat {
		a.system.SetAddress("") // a reload is to offer this match, and not to open what led to it
	}
	a.goSolo(match, options, back)
	a.records.Library.Keep(match, replaces)
}
