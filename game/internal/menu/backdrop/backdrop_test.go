package backdrop

import (
	"testing"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// The stage names kinds and cells, so a change to the rules or the bot could spoil it.
func TestTheBattleBeginsAtOnceAndGoesOn(t *testing.T) {
	land, err := rules.ParseMap(stageMap)
	if err != nil {
		t.Fatal(err)
	}
	for seed := range uint64(2) {
		game := stage(catalog.Standard(), land, seed)
		h, err := host.New(record.Header{Setup: game.Setup, Players: game.Players}, host.Config{NewBot: host.Bots(bot.Parse, bot.Profile.New)}, 0)
		if err != nil {
			t.Fatal(err)
		}
		for spell := range 4 {
			shots := 0
			for range 3 * rules.TicksPerSecond {
				h.Step()
				for _, e := range h.State().World.Events() {
					if e.Type == sim.Fired {
						shots++
					}
				}
			}
			if shots < 3 {
				t.Errorf("seed %d: only %d shots in the three seconds from second %d", seed, shots, 3*spell)
			}
		}
	}
}
