package sim_test

import (
	"fmt"
	"runtime"
	"testing"
)

// BenchmarkGrowth compares the standard battle of 2,000 with that of 200: the median tick, and the heap
// that the world holds at its fullest. It also counts the allocations of a tick once buffers have grown.
func BenchmarkGrowth(b *testing.B) {
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.GC() // the second empties the pools
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	var times [2]tickTimes
	var bytes [2]float64
	for b.Loop() {
		for i, units := range []int{200, 2000} {
			run := startFile(b, fmt.Sprint("battle-", units))
			orders, w := run.Orders(run.World), run.World.Clone()
			for range run.Ticks {
				times[i].time(func() { w.Step(orders); w.Hash() })
				orders = nil
			}
			b.ReportMetric(testing.AllocsPerRun(20, func() { w.Step(nil); w.Hash() }), "allocs/tick")
			held := heap() // buffers never shrink
			runtime.KeepAlive(w)
			bytes[i] = held - heap()
			runtime.KeepAlive(run)
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[1].micros(50)/times[0].micros(50), "×time")
	b.ReportMetric(bytes[1]/bytes[0], "×memory")
	b.ReportMetric(bytes[1]/1e6, "MB-at-2000")
}
