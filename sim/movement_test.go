package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestGroupsSwapBanksOverABridge(t *testing.T) {
	run := startFile(t, "bridge")
	a := &arena{TB: t, World: run.World}
	a.step(run.Orders(run.World)...)
	a.settle(run.Ticks)
	t.Logf("all idle at tick %d", a.Tick())
	a.wantNear(run.IDs("west"), pointAt(39, 12), 6)
	a.wantNear(run.IDs("east"), pointAt(8, 12), 6)
	a.wantStill()
	a.wantApart()
}

// wantApart checks that no two units overlap by more than a quarter.
func (a *arena) wantApart() {
	a.Helper()
	all := a.Entities()
	for i, e := range all {
		for _, other := range all[:i] {
			if e.Pos.Within(other.Pos, (a.Rules().Kinds[e.Kind].Radius+a.Rules().Kinds[other.Kind].Radius)*3/4) {
				a.Fatalf("units %d and %d overlap at %v", other.ID, e.ID, e.Pos.Cell())
			}
		}
	}
}

func TestGroupKeepsItsShape(t *testing.T) {
	a := newArena(t, 64, 40)
	units := a.fill(0, area(4, 4, 5, 3), "light_tank")
	a.start()
	before := a.Clone()
	a.step(moveOrder(units, pointAt(50, 30)))
	a.settle(600)
	shift := pointAt(50, 30).Sub(pointAt(6, 5))
	for _, id := range units {
		if got, want := a.Entity(id).Pos, before.Entity(id).Pos.Add(shift); !got.Within(want, fixed.One/4) {
			t.Errorf("unit %d is at %v, and its place is %v", id, got, want)
		}
	}
}

func TestMixedSpeedsArriveTogether(t *testing.T) {
	a := newArena(t, 64, 20)
	units := a.fill(0, area(4, 8, 3, 3), "crawler", "heavy_tank", "light_tank")
	a.start()
	a.step(moveOrder(units, pointAt(56, 9)))
	for !slices.ContainsFunc(units, func(id sim.ID) bool { return a.Idle(a.Entity(id)) }) {
		a.step()
	}
	a.settle(a.Tick() + rules.TicksPerSecond)
}

func TestLineFormation(t *testing.T) {
	a := newArena(t, 48, 32)
	units := a.fill(0, area(4, 14, 3, 3), "light_tank")
	a.start()
	a.step(sim.Order{Verb: sim.Move, Units: units, Line: true, From: pointAt(30, 8), To: pointAt(30, 24)})
	a.settle(400)
	var rows []int32
	for _, e := range a.Entities() {
		if e.Pos.Cell().X == 30 {
			rows = append(rows, e.Pos.Cell().Y)
		}
	}
	if slices.Sort(rows); !slices.Equal(rows, []int32{8, 10, 12, 14, 16, 18, 20, 22, 24}) {
		t.Errorf("the line has units in rows %v\n%s", rows, sketch(a.World))
	}
}

func TestUnitsSentOneByOneToAPointSpreadRoundIt(t *testing.T) {
	a := newArena(t, 48, 32)
	units := a.fill(0, area(2, 10, 5, 8), "light_tank", "rifleman", "heavy_tank")
	a.start()
	for _, id := range units {
		a.step(moveOrder([]sim.ID{id}, pointAt(34, 16)))
		a.run(15)
	}
	a.settle(1400)
	a.wantNear(units, pointAt(34, 16), 6)
	a.wantStill()
	a.wantApart()
}

func TestFriendsInAChokeCauseNoDetour(t *testing.T) {
	for _, verb := range []sim.Verb{sim.Stop, sim.Hold} {
		a := newArena(t, 40, 60)
		a.paint(area(18, 0, 4, 58), rules.Water)
		a.paint(area(18, 5, 4, 1), rules.Ground)
		blockers := a.fill(0, area(18, 5, 4, 1), "heavy_tank")
		tank := []sim.ID{a.add(0, "light_tank", cellAt(10, 5))}
		a.start()
		a.step(sim.Order{Verb: verb, Units: blockers}, moveOrder(tank, pointAt(30, 5)))
		a.run(260) // the way round takes over 700
		a.wantNear(tank, pointAt(30, 5), 1)
		a.wantNear(blockers, pointAt(20, 5), 3)
	}
}

func TestIdleFriendsMakeWay(t *testing.T) {
	arrival := func(crowded bool) rules.Tick {
		a := newArena(t, 40, 20)
		tank := []sim.ID{a.add(0, "heavy_tank", cellAt(3, 10))}
		if crowded {
			a.fill(0, area(14, 6, 8, 9), "light_tank")
		}
		a.start()
		a.step(moveOrder(tank, pointAt(35, 10)))
		a.settle(1000)
		return a.Tick()
	}
	if alone, crowded := arrival(false), arrival(true); crowded > alone*11/10 {
		t.Errorf("the trip takes %d ticks through a crowd, and %d alone", crowded, alone)
	}
}

func TestUnreachableGoalMeansTheNearestCell(t *testing.T) {
	a := newArena(t, 40, 30)
	a.paint(area(20, 10, 11, 11), rules.Water)
	a.paint(area(22, 12, 3, 3), rules.Ground)
	scout, group := []sim.ID{a.add(0, "light_tank", cellAt(38, 28))}, a.fill(0, area(2, 2, 4, 4), "light_tank")
	a.start()
	a.step(moveOrder(scout, pointAt(22, 14)))
	a.settle(500)
	a.wantNear(scout, pointAt(19, 14), 0)
	a.step(moveOrder(group, pointAt(29, 16)))
	a.settle(1200)
	a.wantNear(group, pointAt(31, 16), 5)
	a.wantStill()
	a.wantApart()
}

// twoGates has a near gate at row 5 and a far one at row 36, in a wall at column 20.
func twoGates(t *testing.T) (*arena, []sim.ID) {
	a := newArena(t, 40, 38)
	a.paint(area(20, 0, 1, 36), rules.Cliff)
	a.paint(area(20, 5, 1, 1), rules.Ground)
	return a, []sim.ID{a.add(0, "heavy_tank", cellAt(2, 5))}
}

func TestPathFollowsARisingBuilding(t *testing.T) {
	a, tank := twoGates(t)
	a.add(0, "hq", cellAt(22, 0))
	a.setup.Seats[0].Credits = 1000
	a.start()
	wall := stockRules().Kind("wall")
	a.step(moveOrder(tank, pointAt(30, 5)), sim.Order{Verb: sim.Produce, Kind: wall.Index})
	a.run(wall.BuildTicks + 1)
	a.step(sim.Order{Verb: sim.Place, Kind: wall.Index, To: pointAt(20, 5)})
	for a.Entity(tank[0]).Pos.Cell().Y < 20 {
		if a.step(); a.Entity(tank[0]).Pos.Cell().X > 15 || a.Tick() > 400 {
			t.Fatalf("the tank drove on toward the closed gate\n%s", sketch(a.World))
		}
	}
	a.settle(900)
	a.wantNear(tank, pointAt(30, 5), 1)
}

func TestPathFollowsAFallingBuilding(t *testing.T) {
	a, tank := twoGates(t)
	gate := a.add(0, "wall", cellAt(20, 5))
	a.start()
	a.step(moveOrder(tank, pointAt(30, 5)))
	a.run(30)
	a.step(sim.Order{Verb: sim.Sell, Units: []sim.ID{gate}})
	a.settle(350)
	a.wantNear(tank, pointAt(30, 5), 1)
}

func TestAttackersFanIntoAnArc(t *testing.T) {
	for _, verb := range []sim.Verb{sim.Attack, sim.AttackMove} {
		a := newArena(t, 60, 40)
		tanks := a.fill(0, area(14, 19, 8, 3), "light_tank")
		a.add(0, "wall", cellAt(42, 20)) // a spotter
		target := a.add(1, "harvester", cellAt(40, 20))
		a.setup.Rules = withKind("harvester", func(k *rules.Kind) { k.HP = 1_000_000 })
		a.start()
		a.step(sim.Order{Verb: verb, Units: tanks, Target: target, To: pointAt(40, 20)})
		a.run(400)
		top, bottom := int32(20), int32(20)
		for _, id := range tanks {
			e := a.Entity(id)
			if e.FiredAt < a.Tick()-40 {
				t.Fatalf("%v: tank %d has found no place to fire from\n%s", verb, id, sketch(a.World))
			}
			top, bottom = min(top, e.Pos.Cell().Y), max(bottom, e.Pos.Cell().Y)
		}
		if bottom-top < 7 {
			t.Errorf("%v: the arc spans only rows %d to %d", verb, top, bottom)
		}
		a.wantApart()
	}
}

// withKind returns the standard rules with one kind changed.
func withKind(id string, change func(*rules.Kind)) *rules.Rules {
	r := *stockRules()
	r.Kinds = slices.Clone(r.Kinds)
	change(r.Kind(id))
	return &r
}

func TestAttackMoveBreaksThroughAWall(t *testing.T) {
	a := newArena(t, 40, 12)
	tanks := a.fill(0, area(4, 4, 2, 3), "heavy_tank")
	a.fill(1, area(20, 0, 1, 12), "wall")
	a.start()
	a.step(sim.Order{Verb: sim.AttackMove, Units: tanks, To: pointAt(32, 5)})
	a.settle(1500)
	a.wantNear(tanks, pointAt(32, 5), 3)
}

func TestTanksPassTheirOwnArtilleryToReachTheFront(t *testing.T) {
	a := newArena(t, 40, 3)
	guns, tanks := a.fill(0, area(10, 0, 2, 3), "artillery"), a.fill(0, area(2, 0, 1, 3), "light_tank")
	a.add(1, "harvester", cellAt(20, 1))
	a.setup.Rules = withKind("harvester", func(k *rules.Kind) { k.HP = 1_000_000 })
	a.start()
	a.step(sim.Order{Verb: sim.AttackMove, Units: guns, To: pointAt(36, 1)}, sim.Order{Verb: sim.AttackMove, Units: tanks, To: pointAt(36, 1)})
	a.run(240)
	for _, id := range tanks {
		if a.Entity(id).FiredAt == 0 {
			t.Fatalf("tank %d has not fired\n%s", id, sketch(a.World))
		}
	}
}
