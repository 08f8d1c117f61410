package bot_test

import (
	"slices"
	"testing"
	"time"

	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/sim"
)

// BenchmarkThink plays up to ten minutes between brutal bots. It reports one
// bot's cost averaged over all ticks, and the slowest tick for all the bots
// together; both include making the Views. Every run plays the same match, so
// each thought counts at its fastest, which sheds the machine's noise: use -benchtime 3x.
func BenchmarkThink(b *testing.B) {
	for _, c := range []struct {
		name, mapName string
		seats         int
	}{{"2-bots", "crossing", 2}, {"8-bots", "continent", 8}} {
		b.Run(c.name, func(b *testing.B) {
			setup := skirmish(b, catalog.Standard(), c.mapName, c.seats, 1)
			var fastest []time.Duration
			var botTicks int
			for b.Loop() {
				var thoughts []time.Duration
				thoughts, botTicks = timeThoughts(b, setup)
				for i := range fastest {
					thoughts[i] = min(thoughts[i], fastest[i])
				}
				fastest = thoughts
			}
			var total time.Duration
			for _, d := range fastest {
				total += d
			}
			b.ReportMetric(total.Seconds()*1e6/float64(botTicks), "µs/bot-tick")
			b.ReportMetric(slices.Max(fastest).Seconds()*1e6, "slowest-tick-µs")
		})
	}
}

// timeThoughts returns how long each thought took, and how many ticks the bots were in play for in all.
func timeThoughts(b *testing.B, setup sim.Setup) (thoughts []time.Duration, botTicks int) {
	a := arena(b, setup)
	var bots []*bot.Bot
	for seat := range setup.Seats {
		bots = append(bots, bot.New(bot.Brutal, sim.Seat(seat), 1))
	}
	var v fog.View
	for w := a.World; w.Tick() < 10*minute && !w.Outcome().Over; a.Memories.Update(w) {
		var orders []sim.Order
		for seat, player := range bots {
			if w.Players()[seat].Defeated() {
				continue
			}
			if botTicks++; player.Due(w.Tick()) {
				start := time.Now()
				a.Memories.Look(w, sim.Seat(seat), &v)
				orders = player.Think(&v)
				thoughts = append(thoughts, time.Since(start))
			}
		}
		w.Step(orders)
	}
	return thoughts, botTicks
}
