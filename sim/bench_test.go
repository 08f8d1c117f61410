package sim_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/internal/floor"
	"ironstep/sim/rules"
)

// tickTimes collects how long ticks take.
type tickTimes []time.Duration

func (t *tickTimes) time(tick func()) {
	start := time.Now()
	tick()
	*t = append(*t, time.Since(start))
}

// micros returns the time at a percentile.
func (t tickTimes) micros(percent int) float64 {
	slices.Sort(t)
	return float64(t[(len(t)-1)*percent/100]) / float64(time.Microsecond)
}

// BenchmarkBattle times a tick (step and hash) of the standard battle, with a
// tick of the bare crowd loop after each, and reports the ratio of the medians.
func BenchmarkBattle(b *testing.B) {
	for _, units := range []int{200, 2000, 10000} {
		b.Run(fmt.Sprint(units), func(b *testing.B) {
			var real, bare tickTimes
			for b.Loop() {
				run, crowd := startFile(b, fmt.Sprintf("battle-%d", units)), floor.New(units)
				for !run.Done() {
					orders := run.Orders(run.World)
					real.time(func() { run.World.Step(orders); run.World.Hash() })
					bare.time(crowd.Step)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(real.micros(50), "median-µs")
			b.ReportMetric(real.micros(99), "p99-µs")
			b.ReportMetric(bare.micros(50), "floor-µs")
			b.ReportMetric(real.micros(50)/bare.micros(50), "×floor")
		})
	}
}

// BenchmarkMaze times the ticks of 1,000 tanks sent across a maze on the largest
// map, with a building put in their way. Each tick counts at its best over the
// runs, which all do the same work, so that the longest is not just a busy machine.
func BenchmarkMaze(b *testing.B) {
	var best tickTimes
	for b.Loop() {
		a, random := newArena(b, rules.MaxMapSide, rules.MaxMapSide), fixed.NewRand(1)
		a.carveMaze(&random, 7)
		a.paint(area(0, 0, 56, 56), rules.Cliff)
		a.paint(area(0, 0, 47, 47), rules.Ground)
		a.paint(area(40, 40, 23, 7), rules.Ground) // the only way out, which the building narrows
		a.paint(area(56, 0, 7, 63), rules.Ground)
		a.paint(area(0, 56, 63, 7), rules.Ground)
		tanks, plant := a.fill(0, area(1, 1, 40, 25), "light_tank"), stockRules().Kind("power_plant")
		a.add(0, "hq", cellAt(42, 34))
		a.setup.Seats[0].Credits = plant.Cost
		a.start()
		script := map[rules.Tick][]sim.Order{
			0:                    {moveOrder(tanks, pointAt(250, 250)), {Verb: sim.Produce, Kind: plant.Index}},
			plant.BuildTicks + 1: {{Verb: sim.Place, Kind: plant.Index, To: pointAt(47, 40)}},
		}
		var times tickTimes
		for range 1200 {
			times.time(func() { a.Step(script[a.Tick()]); a.Hash() })
		}
		if a.Holdings(0).Owned[plant.Index] != 1 {
			b.Fatal("the building was not placed")
		}
		for tick := range best {
			times[tick] = min(times[tick], best[tick])
		}
		best = times
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(best.micros(50), "median-µs")
	b.ReportMetric(best.micros(100), "max-µs")
}

func TestSteadyTickAndCopyDoNotAllocate(t *testing.T) {
	run := startFile(t, "battle-200")
	orders, start := run.Orders(run.World), run.World.Clone()
	w := start.Clone()
	// The warm-up run that AllocsPerRun makes grows the buffers.
	allocations := testing.AllocsPerRun(4, func() {
		w.CopyFrom(start)
		w.Step(orders)
		for range run.Ticks {
			w.Step(nil)
			w.Hash()
		}
	})
	if allocations > 0 {
		t.Errorf("a battle made %v allocations", allocations)
	}
}
