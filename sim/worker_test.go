package sim_test

import (
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// loadsDelivered runs on, and counts how often each harvester empties.
func (a *arena) loadsDelivered(harvesters []sim.ID, ticks rules.Tick) []int {
	loads, last := make([]int, len(harvesters)), make([]int32, len(harvesters))
	for range ticks {
		a.step()
		for i, id := range harvesters {
			if a.Entity(id).Load == 0 && last[i] > 0 {
				loads[i]++
			}
			last[i] = a.Entity(id).Load
		}
	}
	return loads
}

func TestTenHarvestersShareOneCrampedDock(t *testing.T) {
	for _, dock := range []string{"refinery", "hq"} {
		a := newArena(t, 36, 24)
		a.paint(area(0, 0, 9, 24), rules.Cliff)
		a.paint(area(2, 10, 3, 3), rules.Ground)
		a.paint(area(5, 11, 4, 1), rules.Ground) // the only way in is a lane one cell wide
		a.paint(area(18, 4, 14, 16), rules.Ore)
		a.add(0, dock, cellAt(2, 10))
		harvesters := a.fill(0, area(11, 9, 2, 5), "harvester")
		a.start()
		a.run(600)
		for stretch := range 3 {
			for i, n := range a.loadsDelivered(harvesters, 2600) {
				if n == 0 {
					t.Fatalf("%s: harvester %d delivered nothing in stretch %d\n%s", dock, harvesters[i], stretch, sketch(a.World))
				}
			}
		}
	}
}

func TestHarvestersSpreadOverTheField(t *testing.T) {
	a := newArena(t, 30, 20)
	a.paint(area(14, 6, 6, 6), rules.Ore)
	a.add(0, "refinery", cellAt(2, 8))
	harvesters := a.fill(0, area(6, 6, 1, 6), "harvester")
	a.start()
	a.run(200)
	cells := map[fixed.Cell]bool{}
	for _, id := range harvesters {
		if e := a.Entity(id); a.Status(e).Digging {
			cells[e.Task.To.Cell()] = true
		}
	}
	if len(cells) != len(harvesters) {
		t.Errorf("%d harvesters dig in %d cells\n%s", len(harvesters), len(cells), sketch(a.World))
	}
}

func TestHarvesterGetsRoundBlockages(t *testing.T) {
	a := newArena(t, 34, 20)
	a.paint(area(20, 8, 3, 3), rules.Ore)
	a.add(0, "refinery", cellAt(4, 8))
	harvester := []sim.ID{a.add(0, "harvester", cellAt(12, 9))}
	// Unarmed enemies park on the near ore and along the near side of the dock.
	a.fill(1, area(20, 8, 1, 3), "base_truck")
	a.fill(1, area(7, 7, 1, 5), "base_truck")
	a.start()
	if loads := a.loadsDelivered(harvester, 3600); loads[0] < 3 {
		t.Errorf("%d loads in three minutes\n%s", loads[0], sketch(a.World))
	}
}

func TestHarvesterOutlivesItsDock(t *testing.T) {
	a := newArena(t, 40, 20)
	a.paint(area(14, 8, 3, 3), rules.Ore)
	first := a.add(0, "refinery", cellAt(4, 8))
	a.add(0, "refinery", cellAt(34, 8))
	id := a.add(0, "harvester", cellAt(10, 9))
	a.start()
	for !a.Status(a.Entity(id)).Unloading && a.Tick() < 1000 {
		a.step()
	}
	a.step(sim.Order{Verb: sim.Sell, Units: []sim.ID{first}})
	if loads := a.loadsDelivered([]sim.ID{id}, 1200); loads[0] == 0 {
		t.Errorf("nothing reached the other dock\n%s", sketch(a.World))
	}
}

func TestHarvesterRestsUntilOreRegrows(t *testing.T) {
	a := newArena(t, 20, 12)
	a.paint(area(10, 5, 1, 1), rules.Ore)
	a.add(0, "refinery", cellAt(2, 4))
	id := a.add(0, "harvester", cellAt(8, 5))
	slow := *stockRules()
	slow.Economy.RegrowTicks = 2000
	a.setup.Rules = &slow
	a.start()
	a.run(1000)
	a.wantStill()
	if !a.Idle(a.Entity(id)) || a.Players()[0].Credits != rules.Credits(slow.Economy.OrePerCell) {
		t.Fatalf("with the ore gone it has brought %d, and is %+v", a.Players()[0].Credits, *a.Entity(id))
	}
	a.run(1400)
	if got, want := a.Players()[0].Credits, slow.Economy.OrePerCell+slow.Economy.RegrowOre; got != rules.Credits(want) {
		t.Errorf("after the ore regrew it has brought %d, want %d", got, want)
	}
}

// factoryYard has a powered factory on the cells from [10, 10] to [12, 12], and money for count tanks.
func factoryYard(t *testing.T, count int32) (*arena, sim.Order) {
	a, tank := newArena(t, 36, 36), stockRules().Kind("light_tank")
	a.add(0, "factory", cellAt(10, 10))
	a.add(0, "power_plant", cellAt(1, 1))
	a.setup.Seats[0].Credits = tank.Cost * rules.Credits(count)
	return a, sim.Order{Verb: sim.Produce, Kind: tank.Index, Count: count}
}

func (a *arena) lightTanks() (ids []sim.ID) {
	for _, e := range a.Entities() {
		if a.Rules().Kinds[e.Kind].ID == "light_tank" {
			ids = append(ids, e.ID)
		}
	}
	return ids
}

func TestFactoryNeverClogs(t *testing.T) {
	a, order := factoryYard(t, 40)
	a.start()
	a.step(order)
	a.run(40*(stockRules().Kind("light_tank").BuildTicks+1) + 100)
	if tanks := a.lightTanks(); len(tanks) != 40 || a.firstBusy() != nil {
		t.Errorf("%d tanks are out\n%s", len(tanks), sketch(a.World))
	}
	a.wantStill()
	a.wantApart()
}

func TestFactoryUsesAnotherExitWhenItsDoorIsSealed(t *testing.T) {
	a, order := factoryYard(t, 1)
	a.fill(0, area(9, 14, 5, 1), "wall") // leaves a dead pocket at the door
	a.add(0, "wall", cellAt(9, 13))
	a.add(0, "wall", cellAt(13, 13))
	a.start()
	a.step(order)
	a.run(200)
	a.step(moveOrder(a.lightTanks(), pointAt(30, 30)))
	a.settle(600)
	a.wantNear(a.lightTanks(), pointAt(30, 30), 1)
}

func TestSealedFactoryGivesNoticeAndLosesNothing(t *testing.T) {
	a, order := factoryYard(t, 1)
	var walls []sim.ID
	for c := range area(9, 9, 5, 5).Cells {
		if !area(10, 10, 3, 3).Has(c) {
			walls = append(walls, a.add(0, "wall", c))
		}
	}
	a.start()
	a.step(order)
	notices := 0
	for range 600 {
		a.step()
		for _, e := range a.Events() {
			if e.Type == sim.ExitBlocked {
				notices++
			}
		}
	}
	if notices != 1 || len(a.lightTanks()) != 0 {
		t.Fatalf("%d notices, and tanks %v", notices, a.lightTanks())
	}
	a.step(sim.Order{Verb: sim.Sell, Units: walls[2:3]})
	a.run(2)
	if len(a.lightTanks()) != 1 {
		t.Error("the tank did not come out once there was a way")
	}
}
