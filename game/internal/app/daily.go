package app

import (
	"time"

	"ironstep/game/internal/battle"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/daily"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
)

func (h host) PlayDaily(c daily.Challenge) {
	h.attempt(func() error {
		game, err := c.Game(h.env.Name())
		if err != nil {
			return err
		}
		return h.start(game, 1, h.menu.ShowDaily)
	})
}

// offerDaily has a daily challenge count for the day on which it was begun. Once that is over, a retry leads to the new one.
func (a *App) offerDaily(match *session.Match, options *battle.Options) {
	day, ok := daily.In(match.Header())
	if !ok {
		return
	}
	env, c := a.env, daily.For(day)
	options.Next = a.offerPage(env.T("daily.to_page"), a.menu.ShowDaily)
	options.Rematch = func() {
		if daily.On(time.Now()) == day {
			host{a}.PlayDaily(c)
		} else {
			options.Next.Go()
		}
	}
	options.Ended = func(won bool) battle.Word {
		env.Achieve(func(p *profile.Progress) { day.Record(p, won, match.View().Tick) })
		if !won {
			return battle.Word{Portrait: c.Opponent.Portrait + " smirk", Heading: env.T("daily.of", day.String()), Text: env.T("daily.lost")}
		}
		text := env.T("daily.won", screen.Clock(day.Tally(env.Progress).BestTicks))
		return battle.Word{Portrait: c.Opponent.Portrait + " worried", Heading: env.T("daily.streak", daily.Streak(env.Progress, day)), Text: text}
	}
}
