package bot_test

import (
	"testing"

	"ironstep/game/bot"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// A bot with money to spare, and nothing armed to spend it on, builds a superweapon unless the enemy's army outweighs its own.
func TestBuildsNoSuperweaponThatWouldFallBeforeItCharged(t *testing.T) {
	for name, enemies := range map[string]int{"safe": 0, "outnumbered": 12} {
		t.Run(name, func(t *testing.T) {
			s := settled(t, "foundry", 60_000)
			s.Options.Fog = sim.NoFog
			for i := range s.Rules.Kinds {
				if k := &s.Rules.Kinds[i]; len(k.Weapons) > 0 {
					k.Queue = rules.NoQueue
				}
			}
			s.put(1, 70, 4, many(enemies, "heavy_tank")...)
			s.begin(bot.Hard)
			built := false
			for s.World.Tick() < 11*minute && !built {
				s.play(second)
				built = s.owns(0, "shield_dome")() || s.owns(0, "siege_missile")()
			}
			if built != (enemies == 0) {
				t.Errorf("built = %v", built)
			}
		})
	}
}
