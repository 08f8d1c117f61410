package netsim

import (
	"bytes"
	"flag"
	"strings"
	"testing"
	"time"

	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

var (
	matches   = flag.Int("matches", 40, "how many matches TestOrdeals plays")
	firstSeed = flag.Uint64("seed", 1, "the seed of the first")
)

// tables returns the matches that seeds take in turn. Their armies meet early, so that keyframes catch
// shots in flight.
func tables(t *testing.T) []record.Header {
	headers := []record.Header{matchtest.Header(t, "", ""), matchtest.Header(t, "", "", "normal")}
	for i := range headers {
		matchtest.Tanks(&headers[i], 0, 11, 7, 2, 1)
		matchtest.Tanks(&headers[i], 1, 18, 17, 2, 1)
	}
	return headers
}

func TestOrdeals(t *testing.T) {
	var tally Tally
	headers := tables(t)
	for seed := *firstSeed; seed < *firstSeed+uint64(*matches); seed++ {
		if err := Ordeal(Config{Seed: seed, Header: headers[seed%2]}, &tally); err != nil {
			t.Errorf("%v\nTo see it again: go test ./net/internal/netsim -run TestOrdeals -seed %d -matches 1", err, seed)
		}
	}
	t.Logf("%d matches: %+v", *matches, tally)
	if *matches >= 40 && min(tally.Desyncs, tally.Crashes, tally.Reloads, tally.Cuts, tally.Takeovers) == 0 {
		t.Error("some fault never struck")
	}
}

func TestPlantedBugsAreCaught(t *testing.T) {
	header := matchtest.Header(t, "normal", "")
	matchtest.Tanks(&header, 1, 18, 17, 2, 1)
	// leaveOut gives keyframes a snapshot without the column of every task's goal, which so reads as zeros.
	leaveOut := func(hashed bool) func(wire.Message) {
		return func(m wire.Message) {
			part, ok := m.(*wire.Part)
			if !ok || part.Cargo != wire.CargoKeyframe && part.Cargo != wire.CargoRepair {
				return
			}
			k, err := record.DecodeKeyframe(&header, part.Data)
			must(t, err)
			world := k.State.World
			for _, e := range world.Entities() {
				world.Entity(e.ID).Task.To.X = 0
			}
			if !hashed { // the keyframe then passes its own check
				k.State.Hash = world.Hash()
			}
			part.Data = k.Encode()
		}
	}
	var skew uint32
	for _, bug := range []struct {
		name, symptom string
		plant         func(wire.Message)
	}{
		{"a field is left out of the snapshot", "does not have the hash", leaveOut(true)},
		{"a field is left out of the snapshot and of the keyframe's hash", "false desync", leaveOut(false)},
		{"a reconnect sends an order again under a new number", "applied twice", func(m wire.Message) {
			if sync, ok := m.(*wire.Sync); ok && sync.Seq > 0 {
				if !sync.Reload {
					skew++
				}
				sync.Seq -= skew
			} else if order, ok := m.(*wire.Order); ok {
				order.Seq += skew
			}
		}},
		{"the host loses an order", "was lost", func(m wire.Message) {
			if order, ok := m.(*wire.Order); ok && order.Seq == 5 {
				order.Order = sim.Order{}
			}
		}},
	} {
		caught := false
		for seed := uint64(1); seed <= 20 && !caught; seed++ {
			skew = 0
			err := Ordeal(Config{Seed: seed, Header: header, Tamper: bug.plant}, new(Tally))
			if caught = err != nil && strings.Contains(err.Error(), bug.symptom); caught {
				must(t, Ordeal(Config{Seed: seed, Header: header}, new(Tally))) // the bug alone is to blame
			}
		}
		if !caught {
			t.Errorf("the simulator did not notice that %s", bug.name)
		}
	}
}

func TestASeedGivesOneMatch(t *testing.T) {
	play := func() []byte {
		s, a, b := duel(t, wire.Options{}, far)
		for range 20 {
			a.Act()
			b.Act()
			run(t, s, 100*time.Millisecond)
		}
		s.Crash(time.Second, 100)
		finish(t, s)
		return s.Record()
	}
	if !bytes.Equal(play(), play()) {
		t.Error("two runs left different records")
	}
}
