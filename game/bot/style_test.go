package bot_test

import (
	"testing"

	"ironstep/game/bot"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// habits is what an opponent could notice of a bot.
type habits struct {
	army, earlyArmy, fast, towers, longGuns, aircraft, harvesters, dropped int
}

// observe plays a style for six minutes against a bot that keeps to itself.
func observe(t *testing.T, style bot.Style) (h habits) {
	r := catalog.Standard()
	setup := skirmish(t, r, "crossing", 2, 1)
	a := arena(t, setup, bot.Profile{Level: bot.Hard, Style: style}.New(0, 2), bot.Profile{Level: bot.Normal, Style: bot.Economy}.New(1, 1))
	for w := a.World; w.Tick() < 6*minute && !w.Outcome().Over; {
		a.Step()
		if w.Tick() == 4*minute { // some have won before the end
			h.harvesters = len((&fixture{Setup: setup, Arena: a}).all(0, "harvester"))
		}
		for _, e := range w.Events() {
			if e.Seat != 0 || e.Type != sim.Trained && e.Type != sim.Placed && e.Type != sim.Exited {
				continue
			}
			k := &r.Kinds[e.Kind]
			note := func(sum *int, counts bool) {
				if counts {
					*sum += int(k.Cost)
				}
			}
			fighter := e.Type == sim.Trained && arsenal.IsFighter(k)
			note(&h.army, fighter)
			note(&h.earlyArmy, fighter && w.Tick() < 100*second)
			note(&h.fast, fighter && k.Class == rules.Vehicle && k.Speed*rules.TicksPerSecond > fixed.Ratio(11, 4))
			note(&h.towers, e.Type == sim.Placed && arsenal.IsTower(k))
			note(&h.longGuns, fighter && arsenal.ShoreRange(k) >= 8*fixed.One)
			note(&h.aircraft, fighter && k.Class == rules.Aircraft)
			note(&h.dropped, e.Type == sim.Exited && k.Class == rules.Aircraft)
		}
	}
	return h
}

func TestEachStyleStandsOutInItsOwnWay(t *testing.T) {
	var seen [bot.Styles]habits
	for style := bot.Rush; style < bot.Styles; style++ {
		seen[style] = observe(t, style)
	}
	for style, marks := range map[bot.Style]func(habits) int{
		bot.Rush:    func(h habits) int { return h.earlyArmy },
		bot.Raider:  func(h habits) int { return 100 * h.fast / h.army },
		bot.Siege:   func(h habits) int { return h.towers + h.longGuns },
		bot.Air:     func(h habits) int { return 100 * h.aircraft / h.army },
		bot.Economy: func(h habits) int { return h.harvesters },
		bot.Drops:   func(h habits) int { return h.dropped },
	} {
		for other := bot.Rush; other < bot.Styles; other++ {
			if other != style && marks(seen[other]) >= marks(seen[style]) {
				t.Errorf("%v has %+v, and %v %+v", style, seen[style], other, seen[other])
			}
		}
	}
}
