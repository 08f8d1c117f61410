package sim_test

import (
	"fmt"
	"slices"
	"sync"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// This file sets the stage for the cases of TestUnitsKeepPlainPromises.

const (
	trialSide = 36
	// frail is the health of every enemy, so that any weapon soon destroys it.
	frail = 4
)

// trialRules are the standard ones with units that outlast a case, and with short waits.
var trialRules = sync.OnceValue(func() *rules.Rules {
	r := withKind("harvester", func(k *rules.Kind) { k.Capacity = 40 })
	r.Kind("strike_jet").RearmTicks = 40
	for i := range r.Kinds {
		if k := &r.Kinds[i]; k.Class != rules.Building {
			k.HP = max(k.HP, 600)
		}
	}
	r.Veterans.RankPercent = [2]int32{10_000, 10_000}
	r.Derive()
	return r
})

// ground is an awkward lie of the land. Each is drawn with a barrier from north to south, and then turned at random.
type ground struct {
	name string
	draw func(*stage)
}

var grounds = []ground{
	{"open", func(*stage) {}},
	{"cliff", func(s *stage) { s.barrier(rules.Cliff, 1, trialSide-2, 2) }},
	{"river", func(s *stage) { s.barrier(rules.Water, 2+s.below(3), trialSide-3, 2) }},
	{"shore", func(s *stage) { s.barrier(rules.Water, 2+s.below(9), 0, 0) }},
	{"walled pass", func(s *stage) {
		for c := range s.barrier(rules.Cliff, 1+s.below(2), s.below(trialSide-3), 1+s.below(3)).Cells {
			s.enemy("wall", s.turn(c))
		}
	}},
	{"held pass", func(s *stage) {
		s.plug = s.enemy("heavy_tank", s.turn(s.barrier(rules.Cliff, 1+s.below(3), s.below(trialSide), 1).Min))
	}},
	{"rubble", func(s *stage) {
		for range 45 {
			s.fillIn(area(s.below(trialSide), s.below(trialSide), 1+s.below(4), 1+s.below(4)), rules.Forest)
		}
	}},
	{"bridge", func(s *stage) {
		gap := s.barrier(rules.Water, 2+s.below(6), s.below(trialSide-3), 1+s.below(3))
		s.span(s.turnArea(gap), s.turns&4 == 0)
	}},
	{"plateau", func(s *stage) {
		s.raise(s.turnArea(area(trialSide/2, 0, trialSide/2, trialSide)))
		s.fillIn(area(trialSide/2-1, s.below(trialSide-3), 1, s.below(4)), rules.Ramp)
	}},
	{"mesas", func(s *stage) {
		for c := range area(0, 0, 3, 3).Cells {
			mesa := area(2+11*c.X+s.below(3), 2+11*c.Y+s.below(3), 3+s.below(5), 3+s.below(5))
			s.raise(s.turnArea(mesa))
			s.fillIn(area(mesa.Min.X+s.below(2), mesa.Max.Y, s.below(3), 1), rules.Ramp)
		}
	}},
	{"maze", func(s *stage) { s.carveMaze(&s.random, 3+s.below(4)) }},
}

// stage is an arena that is being filled at random.
type stage struct {
	*arena
	random  fixed.Rand
	turns   int32 // a bit each for a mirror in x, a mirror in y and a transposition
	used    [trialSide][trialSide]bool
	passive []sim.ID // the enemies that neither move nor fire
	plug    sim.ID   // an enemy that holds a pass
}

func newStage(t testing.TB, seed uint64) *stage {
	s := &stage{arena: newArena(t, trialSide, trialSide), random: fixed.NewRand(seed)}
	s.setup.Rules, s.setup.Seed, s.turns = trialRules(), seed, s.below(8)
	return s
}

func (s *stage) below(n int32) int32 { return s.random.Below(n) }

func oneOf[T any](s *stage, choices ...T) T { return choices[s.below(int32(len(choices)))] }

func (s *stage) turn(c fixed.Cell) fixed.Cell {
	if s.turns&1 != 0 {
		c.X = trialSide - 1 - c.X
	}
	if s.turns&2 != 0 {
		c.Y = trialSide - 1 - c.Y
	}
	if s.turns&4 != 0 {
		c.X, c.Y = c.Y, c.X
	}
	return c
}

func (s *stage) turnArea(r fixed.Rect) fixed.Rect {
	a, b := s.turn(r.Min), s.turn(r.Max.Add(cellAt(-1, -1)))
	return fixed.Rect{Min: cellAt(min(a.X, b.X), min(a.Y, b.Y)), Max: cellAt(max(a.X, b.X)+1, max(a.Y, b.Y)+1)}
}

// flood makes a coast for ships: what was open low ground becomes sea, and what was water or forest dry land.
// The map's corners stay dry, so that there is always room for a building.
func (s *stage) flood() {
	m := s.setup.Map
	m.Bridges = nil
	for c := range m.Bounds().Cells {
		corner := min(c.X, trialSide-1-c.X) < 6 && min(c.Y, trialSide-1-c.Y) < 6
		switch t := &m.Terrain[m.Index(c)]; {
		case corner && *t != rules.Ramp || *t == rules.Water || *t == rules.Forest:
			*t = rules.Ground
		case *t == rules.Ground && m.Level(c) == rules.Low && !s.used[c.Y][c.X]:
			*t = rules.Water
		}
	}
}

func (s *stage) fillIn(r fixed.Rect, t rules.Terrain) {
	for c := range r.Cells {
		at := s.turn(c)
		s.paint(area(at.X, at.Y, 1, 1), t)
	}
}

// barrier splits the map but for a gap, which it returns as drawn.
func (s *stage) barrier(t rules.Terrain, width, gapAt, gapLength int32) fixed.Rect {
	gap := area(trialSide/2-width/2, gapAt, width, gapLength)
	s.fillIn(area(gap.Min.X, 0, width, trialSide), t)
	s.fillIn(gap, rules.Ground)
	return gap
}

// anyCell returns a cell of any terrain, more often than not near the barrier.
func (s *stage) anyCell() fixed.Cell {
	if s.below(3) > 0 {
		return s.turn(cellAt(trialSide/2-7+s.below(14), s.below(trialSide)))
	}
	return cellAt(s.below(trialSide), s.below(trialSide))
}

// site returns the top-left cell of a free place for a kind: close to near if there is room, or anywhere for nil.
func (s *stage) site(kind string, near *fixed.Cell, spread int32) fixed.Cell {
	size, terrain := stockRules().Kind(kind).Size, rules.Ground
	if stockRules().Kind(kind).IsShip() {
		terrain = rules.Water
	}
	for try := int32(0); ; try++ {
		at := s.anyCell()
		if reach := spread + try/16; near != nil {
			at = near.Add(cellAt(s.below(2*reach+1)-reach, s.below(2*reach+1)-reach))
		}
		free := true
		for c := range area(at.X, at.Y, max(size.X, 1), max(size.Y, 1)).Cells {
			free = free && s.setup.Map.Bounds().Has(c) && s.setup.Map.At(c) == terrain && !s.used[c.Y][c.X] &&
				s.setup.Map.Level(c) == s.setup.Map.Level(at)
		}
		if free {
			return at
		}
	}
}

func (s *stage) spawnAt(owner sim.Seat, kind string, at fixed.Cell) sim.ID {
	size := stockRules().Kind(kind).Size
	for c := range area(at.X, at.Y, max(size.X, 1), max(size.Y, 1)).Cells {
		s.used[c.Y][c.X] = true
	}
	return s.add(owner, kind, at)
}

func (s *stage) spawn(owner sim.Seat, kind string, near *fixed.Cell, spread int32) sim.ID {
	return s.spawnAt(owner, kind, s.site(kind, near, spread))
}

func (s *stage) enemy(kind string, at fixed.Cell) sim.ID {
	id := s.spawnAt(them, kind, at)
	s.setup.Spawns[id-1].HP = frail
	s.passive = append(s.passive, id)
	return id
}

func (s *stage) homeOf(id sim.ID) *fixed.Cell {
	at := s.setup.Spawns[id-1].At
	return &at
}

// plot is one point of the cross of orders, stances, fog, followers and grounds.
type plot struct {
	verb     sim.Verb
	stance   sim.Stance
	fog      bool
	follower int // none, a move, or any order
	ground   ground
}

var taskVerbs = slices.Collect(func(yield func(sim.Verb) bool) {
	for v := range sim.Verbs {
		if v.IsTask() && !slices.Contains(cargoVerbs, v) && !yield(v) {
			return
		}
	}
})

// plots is the size of the whole cross.
var plots = len(taskVerbs) * int(sim.Stances) * 2 * 3 * len(grounds)

func plotOf(n int) plot {
	digit := func(base int) int {
		d := n % base
		n /= base
		return d
	}
	return plot{taskVerbs[digit(len(taskVerbs))], sim.Stance(digit(int(sim.Stances))), digit(2) == 1, digit(3), grounds[digit(len(grounds))]}
}

func (p plot) String() string {
	return fmt.Sprintf("%v in stance %d on %s ground, fog %v, follower %d", p.verb, p.stance, p.ground.name, p.fog, p.follower)
}

// cast puts the plot on the stage, and returns the trial that is ready to run.
func (s *stage) cast(p plot) *trial {
	p.ground.draw(s)
	var kinds []*rules.Kind
	for i := range trialRules().Kinds {
		if k := &trialRules().Kinds[i]; k.Class != rules.Building && sim.Can(k, p.verb) {
			kinds = append(kinds, k)
		}
	}
	t := &trial{stage: s, plot: p, kind: oneOf(s, kinds...)}
	if t.kind.IsShip() {
		s.flood()
	}
	units := []sim.ID{s.spawn(us, t.kind.ID, nil, 0)}
	if len(t.kind.Weapons) > 0 {
		for range oneOf(s, 0, 0, 0, 1, 1, 4, 4, 9) {
			units = append(units, s.spawn(us, t.kind.ID, s.homeOf(units[0]), 1))
		}
	}
	if t.kind.Ammo > 0 && s.below(3) > 0 {
		s.spawn(us, "airfield", nil, 0)
	}
	verbs := []sim.Verb{p.verb}
	switch {
	case p.verb == sim.Deploy || p.verb == sim.Capture:
		// These use the unit up, so it is they that follow.
		if p.follower > 0 {
			verbs = []sim.Verb{oneOf(s, sim.Move, sim.AttackMove, sim.Guard, sim.Patrol), p.verb}
		}
	case p.follower == 1:
		verbs = append(verbs, sim.Move)
	case p.follower == 2:
		verbs = append(verbs, oneOf(s, slices.DeleteFunc(slices.Clone(taskVerbs), func(v sim.Verb) bool { return !sim.Can(t.kind, v) })...))
	}
	if slices.Contains(verbs, sim.UseAbility) && t.kind.Ability.Radius > 0 {
		units = units[:1] // only one of a group would go
	}
	for i, verb := range verbs {
		o := s.orderFor(t.kind, verb, p.fog)
		o.Units, o.Queued = units, i > 0
		t.orders = append(t.orders, o)
	}
	if s.below(3) == 0 {
		near := oneOf(s, *s.homeOf(units[0]), t.orders[len(t.orders)-1].To.Cell())
		t.sniper = s.spawn(them, oneOf(s, "rifleman", "flak_truck", "gun_turret", "light_tank"), &near, 6)
		s.setup.Spawns[t.sniper-1].HP = frail
	}
	if o := t.orders[0]; o.Verb == sim.Attack && trialRules().Kinds[s.setup.Spawns[o.Target-1].Kind].Class != rules.Building && s.below(2) == 0 {
		t.flight = sim.Order{Seat: them, Verb: sim.Move, Units: []sim.ID{o.Target}, To: s.anyCell().Centre()}
	}
	for _, id := range units {
		t.actors = append(t.actors, &actor{id: id})
	}
	return t
}

// orderFor returns an order with a place or a target of its own, and adds what that needs to the stage.
func (s *stage) orderFor(k *rules.Kind, verb sim.Verb, fog bool) sim.Order {
	o := sim.Order{Verb: verb, To: s.anyCell().Centre()}
	aim := func(id sim.ID) {
		spawn := s.setup.Spawns[id-1]
		size := stockRules().Kinds[spawn.Kind].Size
		o.Target, o.To = id, area(spawn.At.X, spawn.At.Y, max(size.X, 1), max(size.Y, 1)).Centre()
	}
	switch verb {
	case sim.Attack, sim.Capture:
		kind, spotter := oneOf(s, "power_plant", "refinery", "base_truck", "heavy_tank"), "engineer"
		if verb == sim.Capture {
			kind, spotter = oneOf(s, "power_plant", "refinery"), "light_tank"
		} else if k.WeaponFor(stockRules().Kind(kind)) == nil {
			kind = map[bool]string{true: "monitor", false: "airship"}[k.IsShip()]
		}
		if aim(s.enemy(kind, s.site(kind, nil, 0))); !fog {
			s.spawn(us, spotter, s.homeOf(o.Target), 3)
		}
	case sim.Guard:
		if s.below(2) == 0 {
			aim(s.spawn(us, oneOf(s, "base_truck", "power_plant"), nil, 0))
		}
	case sim.Harvest:
		ore := s.site("harvester", nil, 0)
		s.paint(area(ore.X, ore.Y, 1, 1), rules.Ore)
		s.spawn(us, "refinery", &ore, 8)
		s.spawn(us, "refinery", nil, 0)
		o.To = ore.Centre()
	case sim.ForceFire:
		for s.setup.Map.BridgeAt(o.To.Cell()) >= 0 {
			o.To = s.anyCell().Centre() // that would be an attack on the bridge
		}
	}
	return o
}
