package host_test

import (
	"bytes"
	"reflect"
	"testing"
	"time"

	"ironstep/net/host"
	"ironstep/net/internal/bounds"
	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

type file struct{ bytes.Buffer }

func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(f.Bytes()).ReadAt(p, offset)
}

func (f *file) config() host.Config { return host.Config{Journal: f, History: f} }

func (f *file) open(t *testing.T) *record.Record {
	t.Helper()
	rec, err := record.Open(bytes.Clone(f.Bytes()))
	must(t, err)
	return rec
}

// newest returns the latest tick that anything which a peer has been sent tells of, and forgets it all.
func newest(t *testing.T, header *record.Header, p *inbox) (tick rules.Tick) {
	t.Helper()
	for _, m := range sent[wire.Message](t, p) {
		switch m := m.(type) {
		case *wire.Turn:
			tick = max(tick, m.Tick)
		case *wire.Sync:
			tick = max(tick, m.Tick)
		case *wire.Chapter:
			tick = max(tick, m.Tick)
		case *wire.Status:
			tick = max(tick, m.End)
		case *wire.Part:
			tick = max(tick, newestInCargo(t, header, m))
		default:
			t.Fatalf("the test does not know what a %T gives away", m)
		}
	}
	p.messages = nil
	return tick
}

func newestInCargo(t *testing.T, header *record.Header, m *wire.Part) rules.Tick {
	t.Helper()
	switch m.Cargo {
	case wire.CargoHeader:
		return 0
	case wire.CargoExcerpt:
		rec, err := record.OpenExcerpt(header, m.Data)
		must(t, err)
		return rec.Last
	case wire.CargoChronicle:
		chronicle, err := record.DecodeChronicle(m.Data, len(header.Players))
		must(t, err)
		return chronicle[len(chronicle)-1].Tick
	}
	k, err := record.DecodeKeyframe(header, m.Data)
	must(t, err)
	return k.State.World.Tick()
}

func TestADelayedSpectatorGetsNoNewerTickByAnyRequest(t *testing.T) {
	const delay = 30 * rules.TicksPerSecond
	header := matchtest.Header(t, "", "")
	header.Options = wire.Options{DelaySeconds: 30, Pauses: 9}
	var disk file
	h, err := host.New(header, disk.config(), 0)
	must(t, err)
	player, spy := join(t, h, 0), join(t, h, wire.NoSeat)

	var now time.Duration
	for round := range 20 {
		if round == 12 { // a restarted host keeps the delay, and has the delayed past
			h, err = host.Resume(disk.open(t), disk.config(), now)
			must(t, err)
			player, spy = join(t, h, 0), join(t, h, wire.NoSeat)
		}
		steps(h, 67)
		now += time.Minute
		live, horizon := h.Tick(), max(h.Tick()-delay, 0)
		for _, m := range []wire.Message{&wire.Repair{}, &wire.Pause{On: true}, &wire.Pause{}} { // which make fresh keyframes
			must(t, h.Receive(player, m, now))
		}
		for _, m := range []wire.Message{
			&wire.Join{}, &wire.Join{Match: header.ID, Loaded: true, Tick: live - 1}, &wire.Join{Match: header.ID, Loaded: true, Tick: horizon},
			&wire.Repair{Tick: live}, &wire.Progress{Tick: live}, &wire.Pause{On: true}, &wire.Ping{},
			&wire.Fetch{Tick: live}, &wire.Fetch{Tick: horizon}, &wire.Fetch{Tick: bounds.Tick}, &wire.Fetch{Chronicle: true, Tick: live},
		} {
			must(t, h.Receive(spy, m, now))
		}
		if got := newest(t, h.Header(), spy); got != horizon {
			t.Fatalf("at tick %d the spectator knows of tick %d, not %d", live, got, horizon)
		}
		if got := newest(t, h.Header(), player); got != live {
			t.Fatalf("at tick %d the player knows of tick %d", live, got)
		}
	}
	h.Step(sim.Order{Verb: sim.Surrender})
	if steps(h, 40); len(sent[*wire.Turn](t, spy)) < delay || newest(t, h.Header(), spy) != h.Tick() {
		t.Error("the delay outlasts the match")
	}
}

func TestAMatchThatGoesOnFromAnotherIsDelayedFromItsFirstTick(t *testing.T) {
	const first, delay = 50, 30 * rules.TicksPerSecond
	for _, end := range []string{"the delay passes", "the match ends"} {
		earlier := start(t, host.Config{}, "", "")
		steps(earlier, first)
		header := *earlier.Header()
		header.Options.DelaySeconds = 30
		var disk file
		h, err := host.Continue(header, earlier.State(), disk.config(), 0)
		must(t, err)
		var spy *inbox
		for _, ticks := range []int{delay / 2, delay/2 - 1} {
			if spy != nil {
				h, err = host.Resume(disk.open(t), disk.config(), 0)
				must(t, err)
			}
			spy = join(t, h, wire.NoSeat)
			steps(h, ticks)
			for _, m := range []wire.Message{&wire.Join{}, &wire.Repair{}, &wire.Fetch{Tick: first}, &wire.Fetch{Chronicle: true}} {
				must(t, h.Receive(spy, m, 0))
			}
			if got := newest(t, h.Header(), spy); got != 0 {
				t.Fatalf("at tick %d the spectator knows of tick %d", h.Tick(), got)
			}
			if end == "the match ends" {
				break
			}
		}
		want := rules.Tick(first + 9)
		if end == "the match ends" {
			h.Step(sim.Order{Verb: sim.Surrender})
			want = h.Tick()
		}
		steps(h, 10)
		if syncs, turns := len(sent[*wire.Sync](t, spy)), len(sent[*wire.Turn](t, spy)); syncs != 1 || turns != int(want-first) || newest(t, h.Header(), spy) != want {
			t.Errorf("when %s the spectator gets %d syncs and %d turns", end, syncs, turns)
		}
	}
}

func TestRequestsForHistoryAreLimited(t *testing.T) {
	h := start(t, host.Config{}, "", "")
	p := join(t, h, wire.NoSeat)
	var err error
	for range 21 {
		err = h.Receive(p, &wire.Fetch{}, 0)
	}
	if err == nil {
		t.Error("a flood of requests was served")
	}
}

func TestACrashLosesNoMark(t *testing.T) {
	header := matchtest.Header(t, "", "")
	matchtest.Tanks(&header, 0, 14, 2, 1, 1)
	matchtest.Tanks(&header, 1, 16, 1, 2, 3)
	play := func(crashAt rules.Tick) record.Chronicle {
		var disk file
		h, err := host.New(header, disk.config(), 0)
		must(t, err)
		steps(h, int(crashAt))
		if crashAt > 0 {
			h, err = host.Resume(disk.open(t), disk.config(), 0)
			must(t, err)
		}
		steps(h, int(400-crashAt))
		return disk.open(t).Chronicle
	}
	if want, got := play(0), play(190); len(want[1].Marks) == 0 || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestASuperweaponIsMarked(t *testing.T) {
	header := matchtest.Header(t, "", "")
	header.Setup.Sandbox = true
	spawn := func(id string, x, y int32) {
		header.Setup.Spawns = append(header.Setup.Spawns, sim.Spawn{Kind: header.Setup.Rules.Kind(id).Index, Owner: 1, At: fixed.Cell{X: x, Y: y}})
	}
	spawn("shield_dome", 5, 0)
	spawn("light_tank", 20, 9)
	for x := range int32(5) {
		spawn("power_plant", 10+3*x, 0)
	}
	var disk file
	h, err := host.New(header, disk.config(), 0)
	must(t, err)
	steps(h, int(header.Setup.Rules.Kind("shield_dome").Super.ChargeTicks)+50)
	at := fixed.Cell{X: 20, Y: 9}
	h.Step(sim.Order{Seat: 1, Verb: sim.Superweapon, To: at.Centre()})
	must(t, h.Close())
	chronicle := disk.open(t).Chronicle
	if got, want := chronicle[len(chronicle)-1].Marks, []wire.Mark{{Kind: wire.MarkSuperweapon, Tick: h.Tick(), Seat: 1, At: at}}; !reflect.DeepEqual(got, want) {
		t.Errorf("the marks are %+v", got)
	}
}
