package record_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"ironstep/fog"
	"ironstep/net/host"
	"ironstep/net/internal/journal"
	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// played is a recorded battle, and how it stood at each tick.
type played struct {
	data     []byte
	hashes   []uint64
	memories [][]byte
}

func battle(tb testing.TB, header record.Header, ticks rules.Tick) played {
	tb.Helper()
	matchtest.Tanks(&header, 0, 10, 2, 3, 1)
	matchtest.Tanks(&header, 1, 17, 22, 3, 1)
	var file bytes.Buffer
	h, err := host.New(header, host.Config{Journal: &file}, 0)
	must(tb, err)
	var p played
	for {
		p.hashes, p.memories = append(p.hashes, h.State().Hash), append(p.memories, h.State().Fog.Append(nil))
		if h.Tick() == ticks {
			break
		}
		if h.Tick()%100 != 3 {
			h.Step()
			continue
		}
		to := fixed.Cell{X: 18, Y: 8 + int32(h.Tick()/100)}.Centre()
		h.Step(sim.Order{Seat: 0, Verb: sim.AttackMove, Units: []sim.ID{1, 2, 3}, To: to},
			sim.Order{Seat: 1, Verb: sim.AttackMove, Units: []sim.ID{6, 5, 4}, To: to})
	}
	must(tb, h.Close())
	p.data = file.Bytes()
	return p
}

func standard(tb testing.TB, ticks rules.Tick) played {
	tb.Helper()
	return battle(tb, matchtest.Header(tb, "", ""), ticks)
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func verify(data []byte) (*record.State, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	return rec.Verify(func(rules.Tick) error { return nil })
}

func TestAHeaderComesBackWhole(t *testing.T) {
	want := matchtest.Header(t, "", "hard", "easy")
	want.ID, want.Started, want.SimVersion, want.Kind = 1<<63, 1_800_000_000, sim.Version, record.KindRoom
	want.Options = wire.Options{Public: true, Credits: 7, Pacing: wire.PaceAdaptive, Pauses: 2, DelaySeconds: 30, Takeover: true}
	got, err := record.DecodeHeader(want.Encode())
	if must(t, err); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
	want.Players[1].Colour = 99
	if _, err := host.New(want, host.Config{}, 0); err == nil {
		t.Error("a match began that could not be read back")
	}
}

func TestSeekingGivesTheHashAndFogOfStraightPlay(t *testing.T) {
	p := standard(t, 450)
	rec, err := record.Open(p.data)
	must(t, err)
	if rec.First != 0 || rec.Last != 450 || rec.Truncated || !rec.Exact() {
		t.Fatalf("opened as %d to %d, truncated %v", rec.First, rec.Last, rec.Truncated)
	}
	sawShots := false
	for _, tick := range append([]int{450, 0, 200, 199, 201}, rand.New(rand.NewPCG(1, 1)).Perm(451)[:60]...) {
		at, err := rec.Seek(rules.Tick(tick))
		must(t, err)
		if at.State.Hash != p.hashes[tick] || !bytes.Equal(at.State.Fog.Append(nil), p.memories[tick]) {
			t.Errorf("tick %d differs", tick)
		}
		var view fog.View
		at.State.Look(&view, fog.Everything)
		sawShots = sawShots || len(view.Shots) > 0
	}
	if _, err := rec.Seek(451); err == nil || !sawShots {
		t.Errorf("past the end: %v; mid-battle: %v", err, sawShots)
	}
}

// small is a record of 30 ticks that was closed and resumed halfway, and so has every kind of chunk twice.
func small(tb testing.TB) played {
	p := battle(tb, matchtest.Tiny(tb, matchtest.TinyRules), 15)
	rec, err := record.Open(p.data)
	must(tb, err)
	file := bytes.NewBuffer(rec.Bytes())
	h, err := host.Resume(rec, host.Config{Journal: file}, 0)
	must(tb, err)
	for range 15 {
		h.Step()
		p.hashes = append(p.hashes, h.State().Hash)
	}
	must(tb, h.Close())
	return played{data: file.Bytes(), hashes: p.hashes}
}

func TestARecordCutAtAnyByteOpensToItsLastWholeChunk(t *testing.T) {
	p := small(t)
	whole, next := 0, journal.Start // the ends of the last whole chunk, and of the one after it
	var kind, nextKind journal.Kind
	var last rules.Tick
	for n := 1; n <= len(p.data); n++ {
		if n == next {
			if whole, kind = next, nextKind; kind == journal.Turn {
				last++
			}
			nextKind, _, next, _ = journal.Read(p.data, whole)
		}
		rec, err := record.Open(p.data[:n])
		if kind <= journal.Header {
			if err == nil || !strings.Contains(err.Error(), "cut short before its first keyframe") {
				t.Fatalf("cut at %d: %v", n, err)
			}
			continue
		}
		if must(t, err); rec.Whole != whole || rec.Last != last || rec.Truncated != (n > whole || kind != journal.End) {
			t.Fatalf("cut at %d: it opens to byte %d and tick %d, not %d and %d; truncated: %v", n, rec.Whole, rec.Last, whole, last, rec.Truncated)
		}
		if n == whole || n == next-1 { // the cuts in between keep the same bytes
			end, err := rec.Seek(last)
			if must(t, err); end.State.Hash != p.hashes[last] {
				t.Fatalf("cut at %d: the hash differs", n)
			}
		}
	}
	if last != 30 {
		t.Errorf("the cuts reached tick %d", last)
	}
}

func TestDamageToAnyByteIsToldFromACut(t *testing.T) {
	p := small(t)
	for i := journal.Start; i < len(p.data); i++ {
		data := bytes.Clone(p.data)
		data[i] ^= 1 << (i % 8)
		rec, err := record.Open(data)
		if !errors.Is(err, record.ErrDamaged) || rec != nil && (rec.Whole > i || !rec.Truncated) {
			t.Fatalf("a flipped bit in byte %d gives %v", i, err)
		}
	}
	rec, err := record.Open(append(bytes.Clone(p.data), make([]byte, 4096)...)) // as after a power cut
	if !errors.Is(err, record.ErrDamaged) || rec == nil || rec.Last != 30 {
		t.Errorf("a tail of zeros gives %v", err)
	}
}

func TestOtherFilesGetAClearError(t *testing.T) {
	p := standard(t, 1)
	newer := bytes.Clone(p.data)
	newer[11]++
	zero := bytes.Clone(p.data)
	zero[11] = 0
	report := record.Report{Header: matchtest.Header(t, "", "")}
	for want, data := range map[string][]byte{
		"not an Ironstep record":        []byte("\x89PNG\r\n\x1a\n and so on"),
		"needs a newer Ironstep":        newer,
		"damaged at byte 11":            zero,
		"this is a desync report":       report.Encode(),
		"Ironstep record":               nil,
		"cut short before its first ke": p.data[:5],
	} {
		if _, err := record.Open(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := record.OpenReport(p.data); err == nil || !strings.Contains(err.Error(), "not a desync report") {
		t.Errorf("a record opens as a report with %v", err)
	}
}

func TestARecordBringsItsOwnRules(t *testing.T) {
	plain := battle(t, matchtest.Tiny(t, matchtest.TinyRules), 20)
	modded := battle(t, matchtest.Tiny(t, strings.Replace(matchtest.TinyRules, "speed = 500", "speed = 300", 1)), 20)
	end, err := verify(modded.data)
	if must(t, err); end.Hash != modded.hashes[20] || end.Hash == plain.hashes[20] {
		t.Error("the record was not played by its own rules")
	}
}

func TestAnExcerptStopsAtItsHorizon(t *testing.T) {
	p := standard(t, 450)
	rec, err := record.Open(p.data)
	must(t, err)
	for _, test := range []struct{ tick, horizon, first, last rules.Tick }{{0, 0, 0, 0}, {199, 450, 0, 200}, {200, 333, 200, 333}, {449, 450, 400, 450}} {
		data, err := journal.Reopen(io.Discard, p.data).Excerpt(bytes.NewReader(p.data), test.tick, test.horizon)
		must(t, err)
		part, err := record.OpenExcerpt(&rec.Header, data)
		must(t, err)
		end, err := part.Seek(part.Last)
		if must(t, err); part.First != test.first || part.Last != test.last || end.State.Hash != p.hashes[test.last] {
			t.Errorf("%+v: got %d to %d", test, part.First, part.Last)
		}
	}
}

func TestARecordMustHaveItsKeyframes(t *testing.T) {
	header := matchtest.Header(t, "", "")
	world, err := sim.New(header.Setup)
	must(t, err)
	file := record.Moment(&header, &record.Keyframe{State: record.NewState(world), Seats: make([]wire.SeatStatus, 2)})
	for tick := range rules.Tick(record.KeyframeTicks + 1) {
		file = journal.Append(file, journal.Turn, wire.Encode(&wire.Turn{Tick: tick + 1}))
	}
	if _, err := record.Open(file); !errors.Is(err, record.ErrDamaged) {
		t.Errorf("a seek can be made to play any number of turns: %v", err)
	}
}
