package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	side = rules.MaxMapSide
	// A host takes this many orders of a seat in a turn, and about this many units in them all.
	seatOrders, seatUnits = 32, 3200
)

// match is a plan at one size, played as a room's host plays it.
type match struct {
	plan   plan
	state  *record.State
	crowds map[string]*crowd
	bots   []*bot.Bot
	view   fog.View
}

type crowd struct {
	centre fixed.Cell
	first  sim.ID
	bySeat [sim.MaxSeats][]sim.ID
}

// start sets a plan up with about so many entities. Its world comes from a snapshot, as an uploaded save's does.
func (p plan) start(entities int) (*match, error) {
	r, err := p.rules()
	if err != nil {
		return nil, err
	}
	terrain, err := p.terrain()
	if err != nil {
		return nil, err
	}
	m := &match{plan: p, crowds: map[string]*crowd{}}
	s := &stage{Setup: sim.Setup{Rules: r, Map: terrain, Sandbox: true, Options: sim.Options{Fog: sim.Fog(p.number("fog"))}}}
	for seat := range sim.Seat(p.number("seats")) {
		s.Seats = append(s.Seats, sim.SeatSetup{Team: sim.Team(int(seat)%p.number("teams") + 1), Credits: sim.MaxCredits / 2})
		s.spawn(r.Kind("base"), seat, fixed.Cell{X: 30 * int32(seat), Y: 1})
		s.spawn(r.Kind("dome"), seat, fixed.Cell{X: 30*int32(seat) + 2, Y: 1})
		if p.get("bots") != "none" {
			m.bots = append(m.bots, bot.New(bot.Brutal, seat, 1))
		}
	}
	each := (entities - len(s.Spawns) - len(terrain.Bridges)) / len(crowdNames)
	for _, name := range crowdNames {
		m.crowds[name] = s.addCrowd(p, name, each)
	}
	if s.Mission, err = p.addOn(r); err != nil {
		return nil, err
	}
	world, err := sim.New(s.Setup)
	if err == nil {
		world, err = s.Restore(world.AppendSnapshot(nil))
	}
	if err != nil {
		return nil, err
	}
	m.state = record.NewState(world)
	return m, nil
}

func (p plan) terrain() (*rules.Map, error) {
	pattern := p.get("terrain")
	var rows strings.Builder
	for c := range (fixed.Rect{Max: fixed.Cell{X: side, Y: side}}).Cells {
		mark := byte('.')
		switch {
		case pattern == "ore" && c.Y%16 > 1, pattern == "specks" && c.X%3 == 2 && c.Y%3 == 2:
			mark = 'o'
		case pattern == "maze" && c.Y%4 == 3 && c.X != c.Y/4%2*(side-1), pattern == "pockets" && (c.X%6 == 5 || c.Y%6 == 5),
			pattern == "coast" && c.Y >= side/2:
			mark = '#'
		case pattern == "mesas" && c.X%8 >= 4 && c.Y%8 >= 4:
			mark = '^'
		case pattern == "mesas" && c.X%16 == 3 && c.Y%8 == 5:
			mark = '/'
		case pattern == "rivers" && c.Y%32 >= 8 && c.Y%32 < 24 && c.X%32 < 8:
			mark = '+'
		case pattern == "rivers" && c.Y%32 >= 8 && c.Y%32 < 24:
			mark = '~'
		case c == fixed.Cell{X: side - 2, Y: side - 2}:
			mark = 'o'
		}
		if rows.WriteByte(mark); c.X == side-1 {
			rows.WriteByte('\n')
		}
	}
	return rules.ParseStoredMap(fmt.Appendf(nil, "[map]\nterrain = \"\"\"\n%s\"\"\"", &rows))
}

// stage is a match being set up.
type stage struct {
	sim.Setup
	used, built [side * side]bool // the cells under any entity, and under a building
}

// spawn adds an entity at the first cell, in reading order from the one given, that has room for it.
func (s *stage) spawn(k *rules.Kind, owner sim.Seat, at fixed.Cell) sim.ID {
	building := k.Class == rules.Building
	i := s.Map.Index(s.Map.Bounds().Nearest(at))
	bears := rules.Terrain.Passable
	if k.IsShip() {
		bears = rules.Terrain.Sailable
	}
	for s.built[i] || building && s.used[i] || !bears(s.Map.Terrain[i]) {
		i = (i + 1) % (side * side)
	}
	at, s.used[i], s.built[i] = fixed.Cell{X: i % side, Y: i / side}, true, building
	s.Spawns = append(s.Spawns, sim.Spawn{Kind: k.Index, Owner: owner, At: at})
	return sim.ID(len(s.Spawns))
}

func (s *stage) addCrowd(p plan, name string, size int) *crowd {
	k := s.Rules.Kind(p.get(name + ".kind"))
	c := &crowd{first: sim.ID(len(s.Spawns) + 1), centre: map[string]fixed.Cell{
		"middle": {X: 128, Y: 128}, "beside": {X: 140, Y: 128}, "far": {X: 60, Y: 250},
	}[p.get(name+".at")]}
	// The cells from one entity to the next. Buildings cannot share one.
	step := map[string]float64{"stack": 0, "dense": 0.25, "block": 1, "spread": 2}[p.get(name+".layout")]
	if k.Class == rules.Building {
		step = max(step, 1)
	}
	columns := int(math.Sqrt(float64(size))) + 1
	offset := func(n int) int32 { return int32(step * float64(n-columns/2)) }
	for i := range size {
		owner := map[string]sim.Seat{"second": 1, "all": sim.Seat(i % len(s.Seats))}[p.get(name+".owner")]
		id := s.spawn(k, owner, c.centre.Add(fixed.Cell{X: offset(i % columns), Y: offset(i / columns)}))
		c.bySeat[owner] = append(c.bySeat[owner], id)
	}
	return c
}

// orders returns the players' orders for the next tick. Those of the first tick name whole crowds, and stand for the
// tasks that a save can bring. Later ones are as many as a host takes.
func (m *match) orders() (orders []wire.Stamped) {
	w := m.state.World
	for seat := range sim.Seat(len(w.Players())) {
		for i, name := range crowdNames {
			own, other := m.crowds[name].bySeat[seat], m.crowds[m.plan.get(name+".to")]
			o := sim.Order{
				Seat: seat, Verb: verbs[slices.Index(dials[name+".do"], m.plan.get(name+".do"))], Queued: m.plan.get(name+".queued") == "yes",
				Units: own, Target: other.first, To: other.centre.Centre(), From: m.crowds[name].centre.Centre(), Kind: w.Rules().Kind("a").Index, Count: 1,
				Ally: (seat + 2) % sim.Seat(len(w.Players())),
			}
			switch {
			case len(own) == 0 || o.Verb == sim.NoVerb:
			case w.Tick() == 0 || o.Verb == sim.Superweapon:
				orders = append(orders, wire.Stamped{Order: o})
			case m.plan.get("orders") == "flood" && int(w.Tick())%len(crowdNames) == i:
				for n := range seatOrders {
					first := n * seatUnits / seatOrders % len(own)
					o.Units = own[first:min(first+seatUnits/seatOrders, len(own))]
					orders = append(orders, wire.Stamped{Order: o})
				}
			}
		}
		if m.plan.get("orders") == "build" {
			orders = append(orders, m.buildOrders(seat)...)
		}
	}
	return orders
}

// buildOrders keeps every queue of a seat busy, and puts its buildings down where walls will join.
func (m *match) buildOrders(seat sim.Seat) (orders []wire.Stamped) {
	w := m.state.World
	const span = 15
	turn := int32(w.Tick()) + 3*int32(seat)
	for _, k := range w.Rules().Kinds {
		site := fixed.Cell{X: 4 + turn%8*span, Y: 128 + 2*int32(seat) + k.WallSpan*(turn/8%4)}
		for _, verb := range []sim.Verb{sim.Produce, sim.Place} {
			orders = append(orders, wire.Stamped{Order: sim.Order{Seat: seat, Verb: verb, Kind: k.Index, Count: 1, To: site.Centre()}})
		}
	}
	return orders
}

// tick does all that a host does for a turn: the bots' thoughts, the step, the fog and the hash.
func (m *match) tick(orders []wire.Stamped) {
	for seat, b := range m.bots {
		if b.Due(m.state.World.Tick()) {
			m.state.Look(&m.view, sim.Seat(seat))
			for _, o := range b.Think(&m.view) {
				orders = append(orders, wire.Stamped{Order: o})
			}
		}
	}
	m.state.Step(orders)
}
