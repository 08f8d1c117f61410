package record_test

import (
	"bytes"
	"io"
	"runtime"
	"testing"

	"ironstep/fog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// maxFuzzMemory is far above what a sound record of these sizes takes.
const maxFuzzMemory = 256 << 20

// FuzzRecord changes a whole file, and also the contents of its chunks under sound checksums. Whatever
// opens must be safe to replay, to look at and to host.
func FuzzRecord(f *testing.F) {
	rec, err := record.Open(standard(f, 120).data)
	must(f, err)
	mid, err := rec.Seek(rec.Last)
	must(f, err)
	var file bytes.Buffer
	h, err := host.Continue(rec.Header, mid.State, host.Config{Journal: &file}, 0)
	must(f, err)
	h.Step(sim.Order{Verb: sim.Move, Units: []sim.ID{1, 2}, To: fixed.Cell{X: 3, Y: 9}.Centre()})
	for _, version := range []int{sim.Version, sim.Version + 1} { // another version's hashes are not checked
		data := record.Rewrite(file.Bytes(), version, func(*wire.Turn) {})
		header, label, keyframe, turn := record.Loosen(data)
		f.Add(data[len(data)-40:], header, label, keyframe, turn)
	}
	f.Add((&record.Report{Header: rec.Header, Found: []byte{1}}).Encode(), []byte{}, []byte{}, []byte{}, []byte{})

	f.Fuzz(func(t *testing.T, loose, header, label, keyframe, turn []byte) {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = record.OpenReport(loose)
		use(loose)
		use(append(record.Tighten(header, label, keyframe, turn), loose...))
		runtime.ReadMemStats(&after)
		if n := after.TotalAlloc - before.TotalAlloc; n > maxFuzzMemory {
			t.Errorf("it took %d MiB", n>>20)
		}
	})
}

func use(data []byte) {
	rec, _ := record.Open(data)
	if rec == nil {
		return
	}
	start, err := rec.Seek(rec.First)
	if err != nil {
		return
	}
	for start.Next() == nil {
		start.State.Look(new(fog.View), 0)
	}
	h, err := host.Resume(rec, host.Config{}, 0)
	if err != nil {
		h, err = host.Continue(rec.Header, start.State, host.Config{Journal: io.Discard}, 0)
	}
	for i := 0; err == nil && i < 3; i++ {
		h.Step()
	}
}
