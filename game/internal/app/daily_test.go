//go:build !js

package app

import (
	"testing"
	"testing/synctest"
	"time"

	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/daily"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// startDailyRout starts the day's challenge with an army of the player's at the enemy's door.
func (c *tab) startDailyRout() {
	game, err := daily.For(daily.On(time.Now())).Game("Ann")
	if err != nil {
		c.Fatal(err)
	}
	setup := &game.Setup
	for i := range int32(12) {
		setup.Spawns = append(setup.Spawns, sim.Spawn{Kind: setup.Rules.Kind("juggernaut").Index, At: setup.Map.Starts[1].Add(fixed.Cell{X: i%6 - 3, Y: 4 + i/6})})
	}
	setup.Options.TimeLimit = 600
	c.app.attempt(func() error { return c.app.start(game, 1, c.app.menu.ShowDaily) })
	c.await("do.menu")
}

func TestADailyChallengeCountsForTheDayOnWhichItWasBegun(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("?play=daily&speed=8")
		first := daily.On(time.Now())
		c.press("daily.play")
		c.wantText(daily.For(first).Twists[0].Describe(c.app.env.Lang)[:8])
		c.lose()
		c.wantText("Try as often")
		c.press("result.rematch")
		c.lose()
		c.press("result.leave")

		c.startDailyRout()
		c.wait(time.Second / 5)
		c.kill()
		time.Sleep(24 * time.Hour)
		c.load()
		c.press("title.continue", "result.next")
		c.wantText("Streak: 1")
		c.wantText("not played yet")
		c.startDailyRout()
		c.press("result.next")
		c.wantText("Streak: 2")
		c.await("daily.share")
		if got := first.Tally(c.app.env.Progress); got != (profile.Tally{Wins: 1, Losses: 2, BestTicks: got.BestTicks}) || got.BestTicks == 0 {
			t.Errorf("the first day has %+v", got)
		}
	})
}
