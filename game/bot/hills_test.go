package bot_test

import (
	"testing"

	"ironstep/game/bot"
	plans "ironstep/game/internal/session/skirmish"
	"ironstep/sim"
)

func TestABotWinsByHoldingTheHillsAgainstOneWhoStaysAtHome(t *testing.T) {
	plan, err := plans.New("crossing", 1, bot.Easy)
	if err != nil {
		t.Fatal(err)
	}
	plan.Room.Options.HillMinutes = 3
	game, err := plan.Game("")
	if err != nil {
		t.Fatal(err)
	}
	a := arena(t, game.Setup, bot.New(bot.Easy, 0, 1))
	for a.World.Tick() < 7*minute && !a.World.Outcome().Over {
		a.Step()
	}
	if got := a.World.Outcome(); got != (sim.Outcome{Over: true, Winner: 1}) || a.World.Tick() < 3*minute {
		t.Errorf("at tick %d the outcome is %+v", a.World.Tick(), got)
	}
}
