package host_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"ironstep/net/host"
	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

func startWithPauses(t *testing.T, config host.Config, levels ...string) *host.Host {
	header := matchtest.Header(t, levels...)
	header.Options.Pauses = 3
	h, err := host.New(header, config, 0)
	must(t, err)
	return h
}

func TestJunkInOrdersIsNotSealed(t *testing.T) {
	play := func(units []sim.ID) (size int, hash uint64) {
		var f file
		h := start(t, f.config(), "", "")
		player, order := join(t, h, 0), moveTank
		order.Units = units
		for seq := range uint32(100) {
			must(t, h.Receive(player, &wire.Order{Seq: seq + 1, Order: order}, 0))
			h.Step()
		}
		return f.Len(), h.State().Hash
	}
	junk := []sim.ID{1, 1, 1}
	for i := range sim.ID(750) {
		junk = append(junk, 1<<30+i*(1<<28+1))
	}
	size, hash := play(moveTank.Units)
	if junkSize, junkHash := play(junk); junkSize != size || junkHash != hash {
		t.Errorf("with junk the record has %d bytes and the hash %x; without, %d and %x", junkSize, junkHash, size, hash)
	}
}

func TestThoseWhoFetchTheSameShareItsBytes(t *testing.T) {
	var f file
	h := start(t, f.config(), "", "")
	steps(h, 450)
	fetch := func(m *wire.Fetch) []byte {
		p := join(t, h, wire.NoSeat)
		must(t, h.Receive(p, m, 0))
		return p.messages[len(p.messages)-1]
	}
	for _, pair := range [][2]wire.Fetch{{{Tick: 3}, {Tick: 199}}, {{Tick: 410}, {Tick: 420}}, {{Chronicle: true}, {Chronicle: true}}} {
		if &fetch(&pair[0])[0] != &fetch(&pair[1])[0] {
			t.Errorf("%+v got a copy each", pair)
		}
	}
	open := fetch(&wire.Fetch{Tick: 410})
	if h.Step(); len(fetch(&wire.Fetch{Tick: 410})) <= len(open) {
		t.Error("the newest excerpt lacks the newest turn")
	}
}

func TestResumingPlaysEachTurnOnce(t *testing.T) {
	var f file
	h := startWithPauses(t, f.config(), "", "")
	player := join(t, h, 0)
	steps(h, 250)
	must(t, h.Receive(player, &wire.Pause{On: true}, 0)) // a keyframe in the middle of a chapter
	steps(h, 100)

	r, err := host.BeginResume(f.open(t), f.config())
	must(t, err)
	turns := 0
	for ; !r.Done(); turns++ {
		must(t, r.Next())
	}
	resumed, err := r.Host(0)
	must(t, err)
	if got, want := resumed.Status().Seats[0].PausesLeft, h.Status().Seats[0].PausesLeft; turns != 150 || got != want || got != 2 || resumed.State().Hash != h.State().Hash {
		t.Errorf("%d turns were played, and left %d pauses of %d", turns, got, want)
	}
}

func TestResumingAFinishedMatchWritesNothing(t *testing.T) {
	var f file
	h := start(t, f.config(), "", "")
	h.Step(sim.Order{Verb: sim.Surrender})
	steps(h, 100)
	whole := bytes.Clone(f.Bytes())
	resumed, err := host.Resume(f.open(t), f.config(), 0)
	must(t, err)
	if must(t, resumed.Close()); !resumed.Over() || !bytes.Equal(f.Bytes(), whole) {
		t.Errorf("the record has grown from %d bytes to %d", len(whole), f.Len())
	}
}

func TestAfterAnOutageAMatchWaitsForItsPlayers(t *testing.T) {
	for name, c := range map[string]struct{ back, goesOn time.Duration }{
		"one is back": {back: time.Minute, goesOn: 70 * time.Second},
		"nobody is":   {back: time.Hour, goesOn: 2 * time.Minute},
	} {
		h := start(t, host.Config{}, "", "")
		h.Vacate(1)
		h.AfterOutage(wire.NoSeat)
		now := time.Duration(0)
		for ; h.Tick() == 0; now += wire.TickTime {
			if h.Advance(now); now == c.back {
				join(t, h, 0)
			}
		}
		if now -= wire.TickTime; now != c.goesOn || h.Status().Seats[1].Controller != wire.ByStandIn {
			t.Errorf("%s: the match went on after %v, with %+v", name, now, h.Status().Seats)
		}
	}
}

func TestADismissedPlayersSeatAndPauseGo(t *testing.T) {
	var f file
	h := startWithPauses(t, f.config(), "", "easy")
	must(t, h.TakeOver(1, "Eve"))
	must(t, h.Receive(join(t, h, 1), &wire.Pause{On: true}, 0))
	paused := h.PausedBy()
	h.Dismiss(1)
	end, err := f.open(t).Seek(0)
	must(t, err)
	describe := func(k *record.Keyframe) string { return fmt.Sprint(k.Seats[1].Controller, k.Seats[1].Name) }
	want := fmt.Sprint(wire.ByBot, h.Header().Players[1].Name)
	if paused != 1 || h.PausedBy() != wire.NoSeat || describe(h.Keyframe()) != want || describe(&end.Keyframe) != want {
		t.Errorf("paused by %d and then %d; the seat is %s, and recorded as %s", paused, h.PausedBy(), describe(h.Keyframe()), describe(&end.Keyframe))
	}
}
