package session

import (
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// BenchmarkSeek seeks backwards to the ticks that are furthest from their keyframes, all over a 1v1 of
// 20 minutes between bots.
func BenchmarkSeek(b *testing.B) {
	const length = 20 * minute
	var played *Match
	for seed := uint64(1); played == nil || played.source.(*local).host.Over(); seed++ {
		if seed > 100 {
			b.Fatal("no match lasts that long")
		}
		game := duel(b, "normal", "normal")
		game.Seat, game.Setup.Seed, game.Setup.Seats[1].Faction = wire.NoSeat, seed, 1
		played = skirmish(b, game)
		for h := played.source.(*local).host; h.Tick() < length && !h.Over(); played.source.(*local).inbox = nil {
			h.Step()
		}
	}
	data := recordOf(played)
	m := openReplay(b, data)
	m.SetPaused(true)
	var worst time.Duration
	for i := 0; b.Loop(); i++ {
		start, tick := time.Now(), length-1-rules.Tick(i%120*200)
		for m.Seek(tick); m.View().Tick != tick; {
			m.Update(nil)
		}
		worst = max(worst, time.Since(start))
	}
	b.ReportMetric(float64(worst.Microseconds())/1000, "worst-ms")
	b.ReportMetric(float64(len(data))/1e6, "record-MB")
}
