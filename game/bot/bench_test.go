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

// BenchmarkThink plays up to 15 minutes between brutal bots. It reports one
// bot's thinking and the making of its Views, averaged over all ticks, and the
// slowest ticks for all the bots together.
func BenchmarkThink(b *testing.B) {
	for _, c := range []struct {
		name, mapName string
		seats         int
	}{{"2-bots", "crossing", 2}, {"8-bots", "random-256", 8}} {
		b.Run(c.name, func(b *testing.B) {
			setup := skirmish(b, catalog.Standard(), c.mapName, c.seats, 1)
			var thinking, looking time.Duration
			var thoughts []time.Duration
			botTicks := 0
			for b.Loop() {
				a := arena(b, setup)
				var bots []*bot.Bot
				for seat := range sim.Seat(c.seats) {
					bots = append(bots, bot.New(bot.Brutal, seat, 1))
				}
				var v fog.View
				for w := a.World; w.Tick() < 15*minute && !w.Outcome().Over; a.Memories.Update(w) {
					var orders []sim.Order
					for seat, player := range bots {
						if w.Players()[seat].Defeated() {
							continue
						}
						if botTicks++; !player.Due(w.Tick()) {
							continue
						}
						start := time.Now()
						a.Memories.Look(w, sim.Seat(seat), &v)
						looked := time.Since(start)
						orders = player.Think(&v)
						took := time.Since(start)
						looking, thinking, thoughts = looking+looked, thinking+took-looked, append(thoughts, took)
					}
					w.Step(orders)
				}
			}
			slices.Sort(thoughts)
			micros := func(d time.Duration) float64 { return float64(d) / float64(time.Microsecond) }
			b.ReportMetric(micros(thinking)/float64(botTicks), "think-µs/tick")
			b.ReportMetric(micros(looking)/float64(botTicks), "view-µs/tick")
			b.ReportMetric(micros(thoughts[len(thoughts)*999/1000]), "p99.9-µs")
			b.ReportMetric(micros(thoughts[len(thoughts)-1]), "max-µs")
		})
	}
}
