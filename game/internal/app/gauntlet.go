package app

import (
	"ironstep/game/bot"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
)

func (h host) Challenge(o gauntlet.Opponent) {
	h.attempt(func() error { return h.challenge(o, 1, h.menu.ShowGauntlet) })
}

// playNext is Play on the title. A map in the launch options is not the gauntlet's, and makes it a skirmish.
func (a *App) playNext() error {
	if a.options.Map != "" {
		return a.quickPlay()
	}
	return a.challenge(gauntlet.Next(a.env.Progress), 1, a.menu.ShowTitle)
}

// challenge starts a duel with an opponent, from which the player comes back to a page of the menu.
func (a *App) challenge(o gauntlet.Opponent, speed float64, back func()) error {
	game, err := o.Game(a.env.Name(), a.env.Settings.Faction, a.seed())
	if err != nil {
		return err
	}
	return a.start(game, speed, back)
}

// offerGauntlet has a match of the gauntlet count, and lead on to a retry or to the next opponent.
func (a *App) offerGauntlet(match *session.Match, options *battle.Options, back func()) {
	o, ok := gauntlet.In(match.Header())
	if !ok {
		return
	}
	takeOn := func(o gauntlet.Opponent) func() {
		return func() {
			speed, _ := match.Pace()
			a.attempt(func() error { return a.challenge(o, speed, back) })
		}
	}
	options.Rematch = takeOn(o)
	if o.Rung < bot.Rungs {
		next := gauntlet.At(o.Rung + 1)
		options.Next = battle.Offer{Label: a.env.T("ladder.next", a.env.BotName(next.ID())), Go: takeOn(next)}
	}
	options.Ended = func(won bool) battle.Word {
		if won {
			return a.beat(o, match)
		}
		a.env.Achieve(o.Lost)
		return battle.Word{Portrait: o.Portrait + " smirk", Heading: a.env.T("gauntlet.hint_on", a.env.BotName(o.ID())), Text: a.env.Hint(o)}
	}
}

// beat records a win, and returns what to tell the player of it.
func (a *App) beat(o gauntlet.Opponent, match *session.Match) battle.Word {
	env, ticks := a.env, match.View().Tick
	var before profile.Tally
	env.Achieve(func(p *profile.Progress) {
		before = p.Opponents[o.ID()]
		o.Won(p, ticks)
	})
	name := env.BotName(o.ID())
	switch {
	case before.Wins > 0 && ticks < before.BestTicks:
		text := env.T("gauntlet.quicker", screen.Clock(ticks), screen.Clock(before.BestTicks))
		return battle.Word{Portrait: o.Portrait + " worried", Heading: env.T("gauntlet.new_best", name), Text: text}
	case o.Rung == bot.Rungs:
		return battle.Word{Portrait: o.Portrait + " worried", Heading: env.T("gauntlet.champion"), Text: env.T("gauntlet.champion_note", name)}
	}
	next := gauntlet.At(o.Rung + 1)
	return battle.Word{Portrait: next.Portrait, Heading: env.T("gauntlet.up_next", int(next.Rung), int(bot.Rungs), env.BotName(next.ID())), Text: env.Habit(next)}
}
