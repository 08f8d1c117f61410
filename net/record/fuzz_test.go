package record_test

import (
	"bytes"
	"runtime/metrics"
	"slices"
	"testing"

	"ironstep/fog"
	"ironstep/net/host"
	"ironstep/net/internal/journal"
	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// maxFuzzMemory is far above what a sound record of these sizes takes.
const maxFuzzMemory = 256 << 20

// fuzzSeed is a record of one turn in the middle of a battle.
func fuzzSeed(f *testing.F) *record.Record {
	rec, err := record.Open(battle(f, matchtest.Tiny(f, matchtest.TinyRules), 120).data)
	must(f, err)
	mid, err := rec.Seek(rec.Last)
	must(f, err)
	var file bytes.Buffer
	h, err := host.Continue(rec.Header, mid.State, host.Config{Journal: &file}, 0)
	must(f, err)
	h.Step(sim.Order{Verb: sim.Move, Units: []sim.ID{1, 2}, To: fixed.Cell{X: 3, Y: 9}.Centre()})
	rec, err = record.Open(file.Bytes())
	must(f, err)
	return rec
}

// FuzzRecord changes what follows a record's header, under sound checksums: a keyframe, a turn, and one
// more chunk of any kind. The header is parsed only once, since that costs more than all the rest.
func FuzzRecord(f *testing.F) {
	seed := fuzzSeed(f)
	_, label, keyframe, turn := record.Loosen(seed.Bytes())
	f.Add(true, label, keyframe, turn, []byte{byte(journal.End)})
	f.Add(false, label, keyframe, turn, append([]byte{byte(journal.Chapter)}, wire.Encode(&seed.Chronicle[0])...))
	f.Fuzz(func(t *testing.T, exact bool, label, keyframe, turn, more []byte) {
		defer limitMemory(t)()
		header := seed.Header
		if !exact { // then no hash turns a changed world away
			header.SimVersion++
		}
		data := journal.Append(nil, journal.Keyframe, slices.Concat(label, record.Stored(keyframe)))
		if data = journal.Append(data, journal.Turn, turn); len(more) > 0 {
			data = journal.Append(data, journal.Kind(more[0]), more[1:])
		}
		rec, _ := record.OpenExcerpt(&header, data)
		use(rec)
	})
}

// FuzzFile changes a header under a sound checksum, and the raw bytes after it, as a record and as a report.
func FuzzFile(f *testing.F) {
	seed := fuzzSeed(f)
	header, _, _, _ := record.Loosen(seed.Bytes())
	for _, file := range [][]byte{seed.Bytes(), (&record.Report{Header: seed.Header, Found: []byte{1}}).Encode()} {
		f.Add(header, file[len(journal.Opening(seed.Encode())):])
	}
	f.Fuzz(func(t *testing.T, header, rest []byte) {
		defer limitMemory(t)()
		for _, data := range [][]byte{rest, append(journal.Opening(record.Stored(header)), rest...)} {
			rec, _ := record.Open(data)
			if use(rec); rec == nil {
				_, _ = record.OpenReport(data)
			}
		}
	})
}

// limitMemory returns a function that fails the test if too much has been allocated since.
func limitMemory(t *testing.T) func() {
	allocated := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	before := allocated()
	return func() {
		if n := allocated() - before; n > maxFuzzMemory {
			t.Errorf("it took %d MiB", n>>20)
		}
	}
}

// use holds whatever has opened to being safe to replay, to look at and to host.
func use(rec *record.Record) {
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
	var h *host.Host
	if rec.Exact() {
		h, err = host.Resume(rec, host.Config{}, 0)
	} else {
		h, err = host.Continue(rec.Header, start.State, host.Config{}, 0)
	}
	for i := 0; err == nil && i < 3; i++ {
		h.Step()
	}
}
