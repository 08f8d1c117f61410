package sim_test

import (
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// The work of a tick is counted in game/internal/dev/strain. These tests are of how a world plays beyond its budgets.

func (a *arena) stack(owner sim.Seat, kind string, c fixed.Cell, n int) (ids []sim.ID) {
	for range n {
		ids = append(ids, a.add(owner, kind, c))
	}
	return ids
}

// strain steps a world beside a twin that is restored before every tick, until done. It fails unless some tick was over budget.
func (a *arena) strain(deadline rules.Tick, done func() bool, orders ...sim.Order) {
	a.Helper()
	over := false
	for ; !done(); orders = nil {
		if a.Tick() == deadline {
			a.Fatalf("not done by tick %d", deadline)
		}
		twin := restored(a, a.World)
		a.Step(orders)
		if twin.Step(orders); twin.Hash() != a.Hash() || !slices.Equal(twin.Events(), a.Events()) {
			a.Fatalf("tick %d: the twin differs: %s", a.Tick(), sim.Diff(a.World, twin))
		}
		over = over || a.OverBudget()
	}
	if !over {
		a.Fatal("no budget was put to the test")
	}
}

func TestTheStandardBattlesStayWithinTheirBudgets(t *testing.T) {
	for _, name := range []string{"battle-2000", "battle-10000", "bridge"} {
		for run := startFile(t, name); !run.Done(); {
			if run.World.Step(run.Orders(run.World)); run.World.OverBudget() {
				t.Fatalf("%s is over budget at tick %d", name, run.World.Tick())
			}
		}
	}
}

func TestAStackSpreadsAndMovesOff(t *testing.T) {
	a := newArena(t, 128, 64)
	tanks := a.stack(0, "light_tank", cellAt(20, 32), 1000)
	a.start()
	a.strain(40, func() bool {
		crowd := map[fixed.Cell]int{}
		return !slices.ContainsFunc(a.Entities(), func(e sim.Entity) bool { crowd[e.Pos.Cell()]++; return crowd[e.Pos.Cell()] > len(tanks)/20 })
	})
	a.Step([]sim.Order{moveOrder(tanks, pointAt(90, 32))})
	a.settle(1500)
	a.wantNear(tanks, pointAt(90, 32), 28)
}

func TestSplashInACrowdReportsEveryDeath(t *testing.T) {
	a := newArena(t, 64, 64)
	a.setup.Rules = withKind("rifleman", func(k *rules.Kind) {
		wide := *k.Weapons[0]
		wide.Splash, wide.Reload, wide.Damage = fixed.Int(8), 1, 1
		k.Weapons = []*rules.Weapon{&wide}
	})
	const each = 1000
	for seat := range sim.Seat(2) {
		for range each / 100 {
			a.fill(seat, area(20, 20, 10, 10), "rifleman")
		}
	}
	a.start()
	deaths := 0
	a.strain(200, func() bool {
		if n := len(a.Events()); n > 4096+4*each {
			t.Fatalf("tick %d has %d events", a.Tick(), n)
		}
		for _, e := range a.Events() {
			if e.Type == sim.Died {
				deaths++
			}
		}
		return a.Players()[0].Stats.Kills == each || a.Players()[1].Stats.Kills == each
	})
	if lost := 2*each - len(a.Entities()); deaths != lost {
		t.Errorf("%d deaths are reported of %d", deaths, lost)
	}
}

func TestAnEnemyCannotHideInAStack(t *testing.T) {
	a := newArena(t, 64, 64)
	spy := a.add(1, "engineer", cellAt(30, 30))
	a.stack(0, "rifleman", cellAt(30, 30), 3000)
	a.start()
	a.strain(40, func() bool { return a.Entity(spy) == nil })
}

func TestSightIsTheSameBeyondItsBudget(t *testing.T) {
	w, random := melee(t, 3).World, fixed.NewRand(3)
	answers := map[bool]int{}
	for range 100 {
		w.Step(randomOrders(w, &random))
		exact, mapped := w.Clone(), w.Clone()
		mapped.SpendBudgets()
		seat := sim.Seat(w.Tick() % sim.MaxSeats)
		for i := range w.Entities() {
			want := exact.Sees(seat, &exact.Entities()[i])
			if answers[want]++; mapped.Sees(seat, &mapped.Entities()[i]) != want || exact.OverBudget() {
				t.Fatalf("tick %d: seat %d sees entity %d: %v", w.Tick(), seat, w.Entities()[i].ID, want)
			}
		}
	}
	if len(answers) < 2 {
		t.Errorf("the answers were %v", answers)
	}
}

func TestHundredsOfTrucksAllDeployInTurn(t *testing.T) {
	a := newArena(t, 128, 128)
	truck := slices.IndexFunc(stockRules().Kinds, func(k rules.Kind) bool { return k.DeploysTo != rules.NoKind })
	var trucks []sim.ID
	for c := range area(0, 0, 16, 16).Cells {
		trucks = append(trucks, a.add(0, stockRules().Kinds[truck].ID, cellAt(4+7*c.X, 4+7*c.Y)))
	}
	a.start()
	a.strain(20, func() bool { return int(a.Holdings(0).Owned[stockRules().Kinds[truck].DeploysTo]) == len(trucks) }, sim.Order{Verb: sim.Deploy, Units: trucks})
}

func TestUnitsTakeTheWayThatTheLastOfThousandsOfFallenWallsOpens(t *testing.T) {
	a := newArena(t, 128, 64)
	walls := a.fill(1, area(0, 30, 60, 34), "wall")
	a.paint(area(0, 28, 128, 1), rules.Cliff)
	a.paint(area(100, 0, 1, 28), rules.Cliff)
	a.paint(area(100, 27, 1, 1), rules.Ground)
	walls = append(walls, a.add(1, "wall", cellAt(100, 27)))
	tank := []sim.ID{a.add(0, "light_tank", cellAt(40, 5))}
	a.start()
	a.step(moveOrder(tank, pointAt(110, 5)))
	a.run(5)
	a.strain(1000, func() bool { return a.Entity(tank[0]).Pos.Within(pointAt(110, 5), fixed.One) }, sim.Order{Seat: 1, Verb: sim.Sell, Units: walls})
}
