//go:build !js

package main

import (
	"maps"
	"runtime"
	"slices"
	"testing"
	"time"

	"ironstep/sim"
)

// worstCases are plans that each strain one of the bounds. The search goes on from random ones.
var worstCases = map[string]string{
	"stack":     "x.do=move x.to=y y.at=far",
	"splash":    "a.splash=800 y.owner=second",
	"chain":     "a.delivery=arc a.range=3200 a.sight=24 x.owner=all y.owner=all z.owner=all seats=8",
	"hidden":    "a.sight=24 a.range=3200 b.sight=1 b.range=3200 x.kind=b y.kind=b y.owner=second y.at=beside z.kind=b",
	"arrival":   "x.do=move y.do=move z.do=move x.layout=dense y.layout=dense z.layout=dense a.speed=50",
	"deploy":    "a.job=deploy x.do=deploy y.do=deploy z.do=deploy x.layout=spread y.layout=block z.layout=block z.at=far",
	"collapse":  "x.kind=base x.do=sell y.kind=wall y.do=sell z.at=far z.do=move z.to=x",
	"docks":     "a.job=harvest terrain=ore x.kind=base x.layout=spread y.layout=spread y.do=harvest z.layout=spread z.do=harvest",
	"waypoints": "orders=flood x.do=patrol x.queued=yes x.owner=all y.do=move y.queued=yes y.owner=all seats=8 terrain=pockets",
	"offshore":  "orders=flood terrain=coast seats=8 x.owner=all x.do=move x.to=y x.layout=dense y.at=far y.kind=wall z.kind=wall",
	"smoke":     "a.ability=smoke orders=flood seats=8 x.owner=all x.do=ability y.owner=all y.do=ability",
	"upgraded":  "fog=2 seats=8 teams=2 orders=flood x.owner=all x.do=research y.owner=all y.do=give_units z.owner=all z.do=attack_move z.layout=dense",
	"cover":     "terrain=pockets cliffs_stop_fire=true a.range=3200 a.sight=24 seats=8 x.owner=all x.layout=spread y.owner=all y.layout=block y.do=attack z.owner=all z.layout=dense z.do=attack_move",
	"heights":   "terrain=mesas cliffs_stop_fire=true a.range=3200 a.sight=24 x.layout=block y.owner=second y.layout=block y.at=beside y.do=attack z.layout=spread z.do=attack_move",
	"fleets":    "terrain=rivers base.hp=1 base.mends_ships=800 a.locomotor=sea a.sonar=2400 a.cloak=yes x.owner=all x.layout=dense y.kind=base y.layout=block z.kind=b z.layout=block z.do=force_fire z.to=y y.at=beside",
	"boarding":  "b.slots=64 orders=flood x.do=enter x.to=y y.kind=b y.do=unload y.queued=yes z.kind=b z.do=unload",
	"triggers":  "triggers=seen x.layout=dense y.layout=dense y.owner=second y.at=far",
	"scripted":  "triggers=order seats=8 x.owner=all x.layout=dense y.layout=block z.layout=spread",
	"bots":      "bots=brutal x.layout=dense y.layout=dense y.owner=second y.at=beside z.kind=base z.layout=spread z.at=far base.armed=yes",
	"settlers":  "bots=brutal terrain=specks build_reach=256 a.job=deploy b.job=capture x.layout=block y.kind=b z.kind=base z.owner=second z.at=beside",
}

func TestATicksCostIsLinearInTheEntities(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the simulation again")
	}
	if err := runMetered(append([]string{"-entities=12000", "-ticks=12", "-trials=8"}, slices.Sorted(maps.Values(worstCases))...)); err != nil {
		t.Error(err)
	}
}

// BenchmarkWorstCase compares the largest world with one of a quarter the size: the slowest tick, and the heap.
func BenchmarkWorstCase(b *testing.B) {
	const ticks = 24
	for _, name := range slices.Sorted(maps.Keys(worstCases)) {
		b.Run(name, func(b *testing.B) {
			p, err := parsePlan(worstCases[name])
			if err != nil {
				b.Fatal(err)
			}
			var best [2][ticks]time.Duration // each tick at its fastest, since every run does the same work
			var bytes [2]int64
			for b.Loop() {
				for size, entities := range [2]int{sim.MaxEntities / 4, sim.MaxEntities} {
					before := liveBytes()
					m, err := p.start(entities)
					if err != nil {
						b.Fatal(err)
					}
					for tick := range ticks {
						orders, start := m.orders(), time.Now()
						m.tick(orders)
						if took := time.Since(start); best[size][tick] == 0 || took < best[size][tick] {
							best[size][tick] = took
						}
					}
					bytes[size] = liveBytes() - before
					runtime.KeepAlive(m)
				}
			}
			small, large := slices.Max(best[0][:]), slices.Max(best[1][:])
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(large.Seconds()*1e3, "slowest-ms")
			b.ReportMetric(float64(large)/float64(small), "×time")
			b.ReportMetric(float64(bytes[1])/1e6, "MB")
			b.ReportMetric(float64(bytes[1])/float64(bytes[0]), "×memory")
		})
	}
}
