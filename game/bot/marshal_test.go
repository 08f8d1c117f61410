package bot_test

import (
	"testing"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/sim"
)

func TestBotsFightAGrandBattleToItsEnd(t *testing.T) {
	for seed, fog := range []sim.Fog{sim.NoFog, sim.FullFog} {
		setup := skirmish(t, catalog.Standard(), catalog.Plain, 2, uint64(seed))
		setup.Options = sim.Options{GrandBattle: 600, Fog: fog}
		a := arena(t, setup, bot.New(bot.Hard, 0, 1), bot.New(bot.Easy, 1, 1))
		if outcome := finish(a, 10*minute); !outcome.Over {
			t.Errorf("with fog %s, %d units are left after ten minutes", fog, len(a.World.Entities()))
		}
	}
}
