package netsim

import (
	"bytes"
	"flag"
	"testing"
	"time"

	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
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
	header := tables(t)[0]
	var skew uint32
	for name, bug := range map[string]func(wire.Message){
		"a field is left out of the snapshot and the hash": func(m wire.Message) {
			part, ok := m.(*wire.Part)
			if !ok || part.Cargo == wire.CargoHeader {
				return
			}
			k, err := record.DecodeKeyframe(&header, part.Data)
			if err != nil {
				t.Fatal(err)
			}
			if tank := k.State.World.Entity(1); tank != nil {
				tank.Task.To.X = 0
			}
			k.State.Hash = k.State.World.Hash()
			part.Data = k.Encode()
		},
		"a reconnect sends an order again under a new number": func(m wire.Message) {
			if sync, ok := m.(*wire.Sync); ok && sync.Seat == 0 && sync.Seq > 0 && !sync.Reload && skew == 0 {
				sync.Seq, skew = sync.Seq-1, 1
			} else if order, ok := m.(*wire.Order); ok && order.Seat == 0 {
				order.Seq += skew
			}
		},
		"the host loses an order": func(m wire.Message) {
			if order, ok := m.(*wire.Order); ok && order.Seq == 5 {
				order.Target = 0
			}
		},
	} {
		var err error
		for seed := uint64(1); seed <= 20 && err == nil; seed++ {
			skew = 0
			err = Ordeal(Config{Seed: seed, Header: header, Tamper: bug}, new(Tally))
		}
		if t.Logf("%s: %v", name, err); err == nil {
			t.Errorf("the simulator did not notice that %s", name)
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
