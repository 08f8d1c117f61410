package sim_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

var trafficCases = flag.Int("traffic", 300, "generated movement cases to run")

// trip is a group, and where it is sent.
type trip struct {
	units []sim.ID
	to    fixed.Vec
}

// TestNoUnitGetsStuck sends groups through generated obstacles. All must end idle by their goals, and then keep still.
func TestNoUnitGetsStuck(t *testing.T) {
	layouts := []struct {
		name  string
		build func(testing.TB, *fixed.Rand) (*arena, []trip)
	}{{"gap", gapCase}, {"headon", headOnCase}, {"maze", mazeCase}, {"base", baseCase}, {"ramps", rampCase}, {"strait", straitCase}}
	for seed := range *trafficCases {
		layout := layouts[seed%len(layouts)]
		t.Run(fmt.Sprintf("%s/%d", layout.name, seed), func(t *testing.T) {
			random := fixed.NewRand(uint64(seed))
			a, trips := layout.build(t, &random)
			a.start()
			verb := []sim.Verb{sim.Move, sim.Move, sim.AttackMove}[random.Below(3)]
			for _, trip := range trips {
				a.step(sim.Order{Verb: verb, Units: trip.units, To: trip.to})
			}
			a.settle(5000)
			for _, trip := range trips {
				a.wantNear(trip.units, trip.to, 5+int32(fixed.Sqrt(int64(len(trip.units))))*3/2)
			}
			a.wantStill()
		})
	}
}

func (a *arena) wantStill() {
	a.Helper()
	a.run(70)
	before := a.Clone()
	a.run(20)
	for i, e := range a.Entities() {
		if was := before.Entities()[i]; was.Pos != e.Pos || was.Facing != e.Facing {
			a.Fatalf("unit %d still jitters at %v", e.ID, e.Pos.Cell())
		}
	}
}

func mixOfKinds(random *fixed.Rand) []string {
	all := []string{"light_tank", "heavy_tank", "rifleman", "crawler", "juggernaut", "flak_truck", "artillery", "base_truck", "harvester"}
	kinds := make([]string, 1+random.Below(4))
	for i := range kinds {
		kinds[i] = all[random.Below(int32(len(all)))]
	}
	return kinds
}

// ridge returns an arena split by a wall with one gap, 1 to 4 cells wide.
func ridge(t testing.TB, random *fixed.Rand) (a *arena, gap fixed.Rect) {
	a = newArena(t, 56, 30)
	gap = area(24, 4+random.Below(18), 1+random.Below(8), 1+random.Below(4))
	a.paint(area(24, 0, gap.Max.X-24, 30), rules.Water)
	a.paint(gap, rules.Ground)
	return a, gap
}

func crowd(a *arena, random *fixed.Rand, x int32) []sim.ID {
	return a.fill(0, area(x, 2+random.Below(16), 2+random.Below(6), 2+random.Below(7)), mixOfKinds(random)...)
}

// gapCase sends a crowd through a gap, in which friends may be idling.
func gapCase(t testing.TB, random *fixed.Rand) (*arena, []trip) {
	a, gap := ridge(t, random)
	units := crowd(a, random, 4)
	if random.Below(2) == 0 {
		a.fill(0, gap.Grow(1), mixOfKinds(random)...)
	}
	return a, []trip{{units, pointAt(46, 6+random.Below(18))}}
}

func headOnCase(t testing.TB, random *fixed.Rand) (*arena, []trip) {
	a, _ := ridge(t, random)
	return a, []trip{
		{crowd(a, random, 8), pointAt(46, 6+random.Below(18))},
		{crowd(a, random, 40), pointAt(9, 6+random.Below(18))},
	}
}

// carveMaze fills the arena with corridors of the given width, all connected.
func (a *arena) carveMaze(random *fixed.Rand, width int32) {
	size, pitch := a.setup.Map.Size, width+1
	a.paint(a.setup.Map.Bounds(), rules.Cliff)
	rooms := area(0, 0, (size.X+1)/pitch, (size.Y+1)/pitch)
	seen := map[fixed.Cell]bool{{}: true}
	for stack := []fixed.Cell{{}}; len(stack) > 0; {
		room := stack[len(stack)-1]
		var next []fixed.Cell
		for _, step := range []fixed.Cell{{X: 1}, {X: -1}, {Y: 1}, {Y: -1}} {
			if c := room.Add(step); rooms.Has(c) && !seen[c] {
				next = append(next, c)
			}
		}
		if len(next) == 0 {
			stack = stack[:len(stack)-1]
			continue
		}
		to := next[random.Below(int32(len(next)))]
		seen[to], stack = true, append(stack, to)
		a.paint(fixed.Rect{
			Min: cellAt(min(room.X, to.X)*pitch, min(room.Y, to.Y)*pitch),
			Max: cellAt(max(room.X, to.X)*pitch+width, max(room.Y, to.Y)*pitch+width),
		}, rules.Ground)
	}
}

func mazeCase(t testing.TB, random *fixed.Rand) (*arena, []trip) {
	a := newArena(t, 30, 22)
	a.carveMaze(random, 1+random.Below(3))
	a.paint(area(0, 0, 8, 8), rules.Ground)
	a.paint(area(22, 14, 8, 8), rules.Ground)
	trips := []trip{{a.fill(0, area(1, 1, 2+random.Below(4), 4), mixOfKinds(random)...), pointAt(26, 18)}}
	if random.Below(2) == 0 {
		trips = append(trips, trip{a.fill(0, area(24, 16, 2+random.Below(4), 4), mixOfKinds(random)...), pointAt(3, 3)})
	}
	return a, trips
}

// baseCase crosses three streams in a base whose lanes are one or two cells wide.
func baseCase(t testing.TB, random *fixed.Rand) (*arena, []trip) {
	a := newArena(t, 52, 52)
	for y := int32(15); y < 36; y += 4 {
		for x := int32(15); x < 36; x += 4 {
			a.add(0, []string{"factory", "power_plant", "factory", "gun_turret"}[random.Below(4)], cellAt(x, y))
		}
	}
	group := func(x, y int32) []sim.ID {
		return a.fill(0, area(x, y, 2+random.Below(4), 2+random.Below(4)), mixOfKinds(random)...)
	}
	return a, []trip{{group(4, 24), pointAt(45, 26)}, {group(43, 24), pointAt(6, 26)}, {group(24, 4), pointAt(26, 45)}}
}

// rampCase sends crowds both ways over a plateau with a ragged edge, and a ramp 1 to 3 cells wide on each side.
func rampCase(t testing.TB, random *fixed.Rand) (*arena, []trip) {
	a := newArena(t, 56, 30)
	a.raise(area(22, 0, 12, 30))
	for _, x := range [...]int32{21, 34} {
		ramp := area(x, 2+random.Below(24), 1, 1+random.Below(3))
		for range 6 {
			if spur := area(x, random.Below(30), 1, 1+random.Below(3)); !spur.Overlaps(ramp) {
				a.raise(spur)
			}
		}
		a.paint(ramp, rules.Ramp)
	}
	trips := []trip{{crowd(a, random, 8), pointAt(oneOfTwo(random, 28, 46), 6+random.Below(18))}}
	if random.Below(2) == 0 {
		trips = append(trips, trip{crowd(a, random, 40), pointAt(9, 6+random.Below(18))})
	}
	return a, trips
}

func oneOfTwo(random *fixed.Rand, a, b int32) int32 { return [...]int32{a, b}[random.Below(2)] }

// straitCase sends fleets both ways through a strait, under the bridge that a crowd is crossing.
func straitCase(t testing.TB, random *fixed.Rand) (*arena, []trip) {
	a, width := newArena(t, 56, 44), 1+random.Below(4)
	a.paint(area(16, 0, 24, 14), rules.Water)
	a.paint(area(16, 30, 24, 14), rules.Water)
	a.paint(area(26, 14, width, 16), rules.Water)
	a.span(area(26, 20, width, 1+random.Below(3)), true)
	ships := []string{"gunboat", "cruiser", "submarine", "monitor"}
	fleet := func(y int32) []sim.ID {
		return a.fill(0, area(18+random.Below(12), y, 1+random.Below(5), 1+random.Below(4)), ships[random.Below(4):]...)
	}
	return a, []trip{{fleet(2), pointAt(28, 37)}, {fleet(38), pointAt(28, 6)}, {crowd(a, random, 4), pointAt(48, 22)}}
}

// TestNoUnitGetsStuckWhenABridgeFalls fells the nearer of two bridges while a crowd is on its way over it.
func TestNoUnitGetsStuckWhenABridgeFalls(t *testing.T) {
	drowned := 0
	for seed := range uint64(*trafficCases / 10) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			a, random := newArena(t, 56, 40), fixed.NewRand(seed)
			a.setup.Rules = withKind("bridge", func(k *rules.Kind) { k.HP = 1 })
			length := 2 + random.Below(8)
			a.paint(area(24, 0, length, 40), rules.Water)
			a.span(area(24, 10, length, 1+random.Below(3)), true)
			a.span(area(24, 36, length, 1+random.Below(3)), true)
			units, gunboat, goal := crowd(a, &random, 10), a.add(0, "gunboat", cellAt(24, 6)), pointAt(46, 10)
			a.start()
			a.step(moveOrder(units, goal))
			a.run(rules.Tick(random.Below(200)))
			a.step(sim.Order{Verb: sim.ForceFire, Units: []sim.ID{gunboat}, To: pointAt(24, 10)})
			a.settle(5000)
			left := slices.DeleteFunc(slices.Clone(units), func(id sim.ID) bool { return a.Entity(id) == nil })
			drowned += len(units) - len(left)
			a.wantNear(left, goal, 5+int32(fixed.Sqrt(int64(len(units))))*3/2)
			a.wantStill()
		})
	}
	if drowned == 0 {
		t.Error("no bridge fell under a unit")
	}
}
