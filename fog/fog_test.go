package fog_test

import (
	"bytes"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

// watched is a scenario with fog kept beside it.
type watched struct {
	testing.TB
	*scenario.Run
	memories *fog.Memories
}

var standard, errStandard = rules.Parse(assets.Rules())

// watch starts a scenario on a strip of 80×20 cells with ore at [40, 10]. Seats 0 and 2 are allies.
func watch(t testing.TB, parts ...string) *watched {
	t.Helper()
	return watchOn(t, flat, parts...)
}

func flat(_, _ int) byte { return '.' }

// watchOn is watch with the given mark on each cell.
func watchOn(t testing.TB, mark func(x, y int) byte, parts ...string) *watched {
	t.Helper()
	text := "ticks = 1\n[map]\nterrain = \"\"\"\n"
	for y := range 20 {
		row := make([]byte, 80)
		for x := range row {
			row[x] = mark(x, y)
		}
		if y == 10 {
			row[40] = 'o'
		}
		text += string(row) + "\n"
	}
	text += "\"\"\"\n"
	for _, team := range []int{1, 2, 1} {
		text += fmt.Sprintf("[[player]]\nfaction = \"meridian\"\nteam = %d\ncredits = 5000\n", team)
	}
	for _, part := range parts {
		text += part
	}
	if errStandard != nil {
		t.Fatal(errStandard)
	}
	s, err := scenario.Parse([]byte(text), standard)
	if err != nil {
		t.Fatal(err)
	}
	run, err := s.Start(0)
	if err != nil {
		t.Fatal(err)
	}
	return &watched{t, run, fog.New(run.World)}
}

func spawn(tag string, player int, kind string, x, y int) string {
	return fmt.Sprintf("[[spawn]]\ntag = %q\nplayer = %d\nkind = %q\nat = [%d, %d]\n", tag, player, kind, x, y)
}

func order(tick int, tag, do, rest string) string {
	return fmt.Sprintf("[[order]]\ntick = %d\ntag = %q\ndo = %q\n%s\n", tick, tag, do, rest)
}

func (w *watched) advance(ticks int) {
	for range ticks {
		if err := w.Step(); err != nil {
			w.Fatal(err)
		}
		w.memories.Update(w.World)
	}
}

func (w *watched) look(as fog.Viewpoint) *fog.View {
	v := new(fog.View)
	w.memories.Look(w.World, as, v)
	return v
}

// scouting sends a truck out to an enemy plant and harvester, and back. Then the plant is sold, and it goes again.
func scouting(t testing.TB) *watched {
	return watch(t,
		spawn("scout", 0, "flak_truck", 5, 4), spawn("plant", 1, "power_plant", 44, 4), spawn("digger", 1, "harvester", 41, 10),
		order(0, "scout", "stance", `stance = "hold_fire"`), order(0, "digger", "stop", ""),
		order(0, "scout", "move", "to = [38, 5]"), order(260, "scout", "move", "to = [5, 4]"),
		order(500, "plant", "sell", ""), order(500, "digger", "harvest", "to = [40, 10]"), order(600, "scout", "move", "to = [38, 5]"))
}

func TestThreeStatesAndMemory(t *testing.T) {
	w, ore := scouting(t), fixed.Cell{X: 40, Y: 10}
	full := standard.Economy.OrePerCell
	for _, step := range []struct {
		tick               int
		state              fog.State
		plant, ghost, unit bool
		oreFull            bool
	}{
		{tick: 10, state: fog.Unexplored},
		{tick: 255, state: fog.Visible, plant: true, unit: true, oreFull: true},
		{tick: 590, state: fog.Explored, plant: true, ghost: true, oreFull: true},
		{tick: 880, state: fog.Visible, unit: true},
	} {
		w.advance(step.tick - int(w.World.Tick()))
		v := w.look(0)
		plant, unit := v.Entity(w.IDs("plant")[0]), v.Entity(w.IDs("digger")[0])
		if v.State(ore) != step.state || (plant != nil) != step.plant || (plant != nil && plant.Remembered) != step.ghost ||
			(unit != nil) != step.unit || (v.Ore[0].Amount == full) != step.oreFull {
			t.Errorf("tick %d: state %d, plant %+v, unit %+v, ore %d", v.Tick, v.State(ore), plant, unit, v.Ore[0].Amount)
		}
		if ally := w.look(2); ally.State(ore) != step.state || len(ally.Entities) != len(v.Entities) {
			t.Errorf("tick %d: an ally sees something else", v.Tick)
		}
	}
}

// brawl has every kind of unit meet head on, with buildings about.
// It is fought over a river with a bridge, and round a plateau.
func brawl(t testing.TB) *watched {
	var parts []string
	for i, k := range slices.DeleteFunc(slices.Clone(standard.Kinds), func(k rules.Kind) bool { return k.Bridge }) {
		for player, x := range []int{0, 46} {
			tag := fmt.Sprint("army", player)
			switch {
			case k.IsShip():
				parts = append(parts, spawn(tag, player, k.ID, 33+i%5, 4+player*12))
			case k.Locomotor == rules.Sea:
				parts = append(parts, spawn("base", player, k.ID, 33, player*17))
			case k.Class == rules.Building:
				parts = append(parts, spawn("base", player, k.ID, x+i%8*4, i/8%2*17+i/16*7))
			default:
				parts = append(parts, spawn(tag, player, k.ID, x+10+i%5, 11+i/5%5))
			}
		}
	}
	terrain := func(x, y int) byte {
		switch {
		case x >= 33 && x <= 37 && y >= 11 && y <= 13:
			return '+'
		case x >= 33 && x <= 37:
			return '~'
		case (x == 39 || x == 45) && y == 12:
			return '/'
		case x >= 40 && x <= 44 && y >= 11:
			return '^'
		}
		return '.'
	}
	return watchOn(t, terrain, append(parts, order(0, "army0", "attack_move", "to = [78, 12]"), order(0, "army1", "attack_move", "to = [1, 12]"))...)
}

func TestViewAgreesWithTheSimulationsSight(t *testing.T) {
	w, seen, hidden := brawl(t), 0, 0
	for range 700 {
		w.advance(1)
		for seat := range sim.Seat(2) {
			v := w.look(seat)
			for i := range w.World.Entities() {
				e := &w.World.Entities()[i]
				shown := v.Entity(e.ID)
				sees := w.World.Sees(seat, e)
				if sees != (shown != nil && !shown.Remembered) {
					t.Fatalf("tick %d: seat %d sees entity %d: %v, but its view has %+v", v.Tick, seat, e.ID, sees, shown)
				}
				if sees && e.Owner != seat {
					seen++
				} else if !sees {
					hidden++
				}
			}
		}
	}
	if seen < 1000 || hidden < 1000 {
		t.Errorf("only %d sightings and %d misses were compared", seen, hidden)
	}
}

func TestLookingLeavesTheHashAlone(t *testing.T) {
	looked, blind := brawl(t), brawl(t)
	for tick := range 500 {
		looked.advance(1)
		looked.look([]fog.Viewpoint{0, 1, 2, fog.Everything}[tick%4])
		if err := blind.Step(); err != nil || blind.World.Hash() != looked.World.Hash() {
			t.Fatalf("tick %d: %v %s", tick, err, sim.Diff(blind.World, looked.World))
		}
	}
}

func TestWorldsThatDifferOnlyUnderFogGiveEqualViews(t *testing.T) {
	shared := spawn("mine", 0, "light_tank", 4, 4) + spawn("home", 0, "hq", 8, 8) + order(0, "mine", "move", "to = [12, 16]")
	quiet := watch(t, shared)
	busy := watch(t, shared,
		spawn("ghost", 1, "ghost_tank", 16, 8), order(0, "ghost", "stance", `stance = "hold_fire"`),
		spawn("works", 1, "factory", 60, 2), spawn("dock", 1, "refinery", 44, 9), spawn("digger", 1, "harvester", 41, 10),
		spawn("gun", 1, "artillery", 60, 15), order(0, "gun", "force_fire", "to = [52, 15]"),
		order(0, "works", "produce", "kind = \"light_tank\"\ncount = 2"))
	var a, b fog.View
	for range 500 {
		quiet.advance(1)
		busy.advance(1)
		quiet.memories.Look(quiet.World, 0, &a)
		busy.memories.Look(busy.World, 0, &b)
		if !reflect.DeepEqual(a, b) {
			t.Fatalf("tick %d: the views differ:\n%+v\n%+v", a.Tick, a.Entities, b.Entities)
		}
	}
	wall := standard.Kind("wall")
	if all := busy.look(fog.Everything); len(all.Entities) <= len(a.Entities)+4 || b.CanPlace(wall, fixed.Cell{X: 16, Y: 8}) != sim.Accepted {
		t.Errorf("%d entities in all; placing on the cloaked tank: %v", len(all.Entities), b.CanPlace(wall, fixed.Cell{X: 16, Y: 8}))
	}
}

func TestPrevIsThePoseATickAgo(t *testing.T) {
	w := scouting(t)
	var v fog.View
	w.advance(40)
	w.memories.Look(w.World, 0, &v)
	before := v.Entities[0].Pose
	w.advance(1)
	w.memories.Look(w.World, 0, &v)
	if e := v.Entities[0]; e.Prev != before || e.Pose == before {
		t.Errorf("it was at %+v, and is now %+v", before, e)
	}
}

func TestCanPlaceAgreesWithTheSimulation(t *testing.T) {
	plant := standard.Kind("power_plant")
	w := watch(t, spawn("home", 0, "hq", 34, 8), spawn("mine", 0, "engineer", 31, 8), spawn("foe", 1, "engineer", 38, 6),
		order(0, "home", "produce", `kind = "power_plant"`))
	w.advance(int(plant.BuildTicks) + 2)
	v, answers := w.look(0), map[sim.Refusal]bool{}
	for c := range v.Map.Bounds().Cells {
		trial, got := w.World.Clone(), sim.Accepted
		trial.Step([]sim.Order{{Verb: sim.Place, Kind: plant.Index, To: c.Centre()}})
		if first := trial.Events()[0]; first.Type == sim.Refused {
			got = first.Reason
		}
		if answers[got] = true; got != v.CanPlace(plant, c) {
			t.Fatalf("at %v the view says %q and the world %q", c, v.CanPlace(plant, c), got)
		}
	}
	if len(answers) != 3 {
		t.Errorf("only these answers came up: %v", answers)
	}
}

func TestMemoriesSurviveEncoding(t *testing.T) {
	w := scouting(t)
	w.advance(590)
	decoded, err := fog.Decode(w.World, w.memories.Append(nil))
	if err != nil {
		t.Fatal(err)
	}
	for seat := range sim.Seat(3) {
		var got fog.View
		if decoded.Look(w.World, seat, &got); !reflect.DeepEqual(&got, w.look(seat)) {
			t.Errorf("seat %d remembers something else", seat)
		}
	}
}

// Decode takes the whole world in afresh, where Update skips what has not changed.
func TestUpdateMissesNoChange(t *testing.T) {
	for _, w := range []*watched{scouting(t), brawl(t)} {
		for range 900 {
			before := w.memories.Append(nil)
			w.advance(1)
			afresh, err := fog.Decode(w.World, before)
			if err != nil {
				t.Fatal(err)
			}
			if !bytes.Equal(afresh.Append(nil), w.memories.Append(nil)) {
				t.Fatalf("the memories differ at tick %d", w.World.Tick())
			}
		}
	}
}

func TestMemoriesOfAnUnknownFormatAreRefused(t *testing.T) {
	w := scouting(t)
	data := w.memories.Append(nil)
	for _, format := range []byte{0, data[0] + 1} {
		data[0] = format
		if _, err := fog.Decode(w.World, data); err == nil || !strings.Contains(err.Error(), "this build reads formats 1 to") {
			t.Errorf("format %d gives %v", format, err)
		}
	}
}

func FuzzDecode(f *testing.F) {
	w := scouting(f)
	w.advance(590)
	good := w.memories.Append(nil)
	f.Add(good)
	f.Add(good[:len(good)/2])
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := fog.Decode(w.World, data)
		if err != nil {
			return
		}
		var v fog.View
		m.Look(w.World, 0, &v)
		if !slices.IsSortedFunc(v.Entities, func(a, b fog.Entity) int { return int(a.ID) - int(b.ID) }) {
			t.Fatal("the entities are out of order")
		}
	})
}
