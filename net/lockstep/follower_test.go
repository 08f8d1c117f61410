package lockstep_test

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"ironstep/fog"
	"ironstep/net/host"
	"ironstep/net/internal/bounds"
	"ironstep/net/internal/matchtest"
	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// How followers fare on a network is tested in net/internal/netsim. These tests feed one by hand.

// pair is a host and the follower of its first seat, who has a tank with the id 1.
type pair struct {
	t        *testing.T
	host     *host.Host
	follower *lockstep.Follower
	now      time.Duration
	down, up []wire.Message
}

func (p *pair) Send(data []byte) {
	m, err := wire.Decode(data)
	p.must(err)
	p.down = append(p.down, m)
}

func (p *pair) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

func newPair(t *testing.T) *pair { return newPairWith(t, "light_tank") }

// newPairWith has a unit of another kind in place of the tank.
func newPairWith(t *testing.T, kind string) *pair {
	header := matchtest.Header(t, "", "")
	matchtest.Tanks(&header, 0, 12, 2, 1, 1)
	header.Setup.Spawns[0].Kind = header.Setup.Rules.Kind(kind).Index
	p := &pair{t: t}
	var err error
	p.host, err = host.New(header, host.Config{}, 0)
	p.must(err)
	p.must(p.host.Attach(p, 0))
	p.follower = lockstep.New(lockstep.Config{Send: func(m wire.Message) { p.up = append(p.up, m) }})
	p.follower.Connect()
	p.must(p.host.Receive(p, p.up[0], 0))
	return p
}

// tick has the host seal a turn and the follower play it. The follower's orders never arrive.
func (p *pair) tick(scripted ...sim.Order) {
	p.host.Step(scripted...)
	for _, m := range p.down {
		p.follower.Receive(m, p.now)
	}
	p.down = nil
	for p.follower.Err() == nil && !p.follower.Play(p.now) {
		p.now += time.Millisecond
	}
}

func TestAHostThatMakesNoSenseStopsTheFollowerWithTheCause(t *testing.T) {
	junk := func(cargo wire.Cargo) *wire.Part { return &wire.Part{Cargo: cargo, Last: true, Data: []byte("junk")} }
	for want, m := range map[string]wire.Message{
		"tick 9 follows tick 1":           &wire.Turn{Tick: 9},
		"a seat that the match does not":  &wire.Sync{Seat: 5},
		"its seats are not the match's":   &wire.Status{},
		"another match":                   junk(wire.CargoHeader),
		"cannot follow the host: keyfram": junk(wire.CargoKeyframe),
	} {
		p := newPair(t)
		p.tick()
		p.follower.Receive(m, p.now)
		if p.tick(); p.follower.Err() == nil || !strings.Contains(p.follower.Err().Error(), want) || p.follower.Tick() != 1 {
			t.Errorf("got %v at tick %d, want %q", p.follower.Err(), p.follower.Tick(), want)
		}
	}
}

func TestUnconfirmedOrdersAreLimited(t *testing.T) {
	p := newPair(t)
	p.tick()
	var err error
	for range bounds.Unconfirmed {
		err = p.follower.Order(sim.Order{Verb: sim.Stop})
	}
	if !errors.Is(err, lockstep.ErrBacklog) {
		t.Errorf("got %v", err)
	}
	for _, m := range p.up[1:] { // the host takes all that the follower took
		p.must(p.host.Receive(p, m, 0))
	}
	for range 10 {
		p.tick()
	}
	if n := p.follower.Unconfirmed(); n != 0 || p.follower.Order(sim.Order{Verb: sim.Stop}) != nil {
		t.Errorf("%d orders still wait", n)
	}
}

func TestEffectsStayWithThePredictedUnit(t *testing.T) {
	p := newPair(t)
	p.tick(sim.Order{Verb: sim.ForceFire, Units: []sim.ID{1}, To: fixed.Cell{X: 12, Y: 5}.Centre()})
	p.must(p.follower.Order(sim.Order{Verb: sim.Move, Units: []sim.ID{1}, To: fixed.Cell{X: 22, Y: 2}.Centre()}))
	var view fog.View
	for range 200 {
		p.tick()
		p.follower.Predict()
		p.follower.Look(&view, 0)
		for _, e := range view.Events {
			drawn, truth := view.Entity(1).Pos, p.host.State().World.Entity(1).Pos
			if e.Type != sim.Fired || drawn.Within(truth, fixed.Half) {
				continue
			}
			if e.At != drawn {
				t.Errorf("the tank is drawn at %v, and fires from %v", drawn, e.At)
			}
			return
		}
	}
	t.Error("the tank never fired away from where it is")
}

func TestABlinkIsDrawnOnceAndOnlyWhenItIsConfirmed(t *testing.T) {
	const confirmedAt = 6
	p := newPairWith(t, "eraser")
	p.tick()
	p.must(p.follower.Order(sim.Order{Verb: sim.UseAbility, Units: []sim.ID{1}, To: fixed.Cell{X: 18, Y: 2}.Centre()}))
	var view fog.View
	for tick := range 60 {
		if tick == confirmedAt {
			p.must(p.host.Receive(p, p.up[slices.IndexFunc(p.up, func(m wire.Message) bool { _, is := m.(*wire.Order); return is })], p.now))
		}
		p.tick()
		p.follower.Predict()
		p.follower.Look(&view, 0)
		e, want := view.Entity(1), int32(12)
		if tick >= confirmedAt {
			want = 18
		}
		if !e.Pos.Within(fixed.Cell{X: want, Y: 2}.Centre(), fixed.One) || !e.Pos.Within(e.Prev.Pos, fixed.Half) {
			t.Fatalf("tick %d: it is drawn going from %v to %v", tick, e.Prev.Pos, e.Pos)
		}
	}
}
