//go:build !js

package app

import (
	"os"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/session"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func (c *tab) lose() {
	c.surrender()
	c.await("result.leave")
}

// startRout starts a duel of the gauntlet in which the player has an army at the enemy's door.
func (c *tab) startRout(o gauntlet.Opponent) {
	game, err := o.Game("Ann", "", 1)
	if err != nil {
		c.Fatal(err)
	}
	setup := &game.Setup
	door := setup.Map.Starts[setup.Seats[1].Start]
	for i := range int32(6) {
		at := door
		at.X, at.Y = at.X-3+i, at.Y+4
		setup.Spawns = append(setup.Spawns, sim.Spawn{Kind: setup.Rules.Kind("juggernaut").Index, At: at})
	}
	setup.Options.TimeLimit = 60 * rules.TicksPerSecond
	c.app.attempt(func() error { return c.app.start(game, 1, c.app.menu.ShowTitle) })
	c.await("do.menu")
}

func (c *tab) enemy() string { return c.app.match.Header().Players[1].Bot }

func TestALossInTheGauntletGivesAHintAndARetry(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("?play=gauntlet")
		if c.press("gauntlet.rung2"); c.Has("gauntlet.fight") {
			t.Error("the second opponent is open")
		}
		c.press("gauntlet.rung1", "gauntlet.dossier.faction", "gauntlet.dossier.faction.foundry", "gauntlet.fight")
		c.lose()
		c.wantText("Refinery first")
		if c.Has("result.next") {
			t.Error("a loss leads on")
		}
		first := c.app.match.Header().ID
		c.press("result.rematch")
		c.lose()
		c.wantText("Money in the bank")
		if h := c.app.match.Header(); h.ID == first || c.enemy() != "tally" || h.Setup.Seats[0].Faction != 1 {
			t.Errorf("the retry has %+v, %+v", h.Players, h.Setup.Seats)
		}
		c.press("result.leave")
		c.wantText("Won 0, lost 2")
		c.wantText("Money in the bank")
	})
}

func TestAWinInTheGauntletCountsOnceAfterAReloadAndInEveryTab(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := newBrowser(t)
		other, c := b.open(""), b.open("?speed=16")
		c.wantText("Gauntlet 1 of 10 · Tally")
		c.startRout(gauntlet.At(1))
		c.wait(time.Second / 5)
		c.reload()
		c.press("title.continue")
		c.await("result.next")
		c.wantText("Next, 2 of 10: Brick")
		ticks := c.app.match.View().Tick

		c.press("graph.units")
		c.wantText("Headquarters")
		c.press("result.replay")
		c.app.match.GoLive()
		c.press("result.next")
		if c.await("do.menu"); c.enemy() != "brick" || c.app.match.Kind() != session.Local {
			t.Errorf("the next opponent is %s", c.enemy())
		}
		c.lose()

		other.wantText("Gauntlet 2 of 10 · Brick")
		other.press("title.play")
		other.lose()
		c.reload()
		want := map[string]profile.Tally{"tally": {Wins: 1, BestTicks: ticks}, "brick": {Losses: 2}}
		for id, tally := range want {
			if got := c.app.env.Progress.Opponents[id]; got != tally {
				t.Errorf("against %s: %+v, want %+v", id, got, tally)
			}
		}
	})
}

func TestReleasedSettingsKeepTheirPlaceOnTheLadder(t *testing.T) {
	released, err := os.ReadFile("../profile/testdata/version1.json") // with two levels beaten
	if err != nil {
		t.Fatal(err)
	}
	synctest.Test(t, func(t *testing.T) {
		b := newBrowser(t)
		b.storage.files["settings.json"] = released
		c := b.open("?lang=en")
		c.press("title.play")
		if c.await("do.menu"); c.enemy() != "skipper" {
			t.Errorf("Play is against %s", c.enemy())
		}
		exported, err := profile.ParseProgress(c.app.env.Progress.File())
		if err != nil || gauntlet.Next(exported).ID() != "skipper" {
			t.Errorf("an export leads to %s, %v", gauntlet.Next(exported).ID(), err)
		}
		if c = b.open("?play=skirmish"); c.app.match.Header().Players[1].Bot != "hard" {
			t.Errorf("a quick skirmish is against %s", c.enemy())
		}
	})
}

func TestARoomsResultHasWhatWasBuiltBeforeAViewerCame(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob, code := w.duel()
		ann.press("build.power_plant")
		w.wait(8 * time.Second)
		plant := ann.app.match.View().Rules.Kind("power_plant")
		beside := ann.app.match.View().Players[ann.seat()].Start.Add(fixed.Cell{X: 3})
		if err := ann.app.match.Send(sim.Order{Verb: sim.Place, Kind: plant.Index, To: beside.Centre()}); err != nil {
			t.Fatal(err)
		}
		w.wait(12 * time.Second)
		bob.reload()
		late := w.person("Cy").watch(code)
		late.await("do.menu")
		ann.surrender()
		for _, c := range []*tab{ann, bob, late} {
			c.press("graph.builds")
			c.wantText("Power Plant")
		}
	})
}
