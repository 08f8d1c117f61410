package fog_test

import (
	"reflect"
	"slices"
	"testing"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// plateau is high ground from column 20 to 35.
func plateau(x, _ int) byte {
	if x >= 20 && x <= 35 {
		return '^'
	}
	return '.'
}

// river lies in columns 50 to 69, with a bridge in rows 8 and 9.
func river(x, y int) byte {
	switch {
	case x < 50 || x >= 70:
		return '.'
	case y == 8 || y == 9:
		return '+'
	}
	return '~'
}

// wantEqualViews plays two worlds side by side, which must look the same to seat 0.
func wantEqualViews(t *testing.T, ticks int, a, b *watched) {
	t.Helper()
	for range ticks {
		a.advance(1)
		b.advance(1)
		x, y := a.look(0), b.look(0)
		if !reflect.DeepEqual(x, y) {
			t.Fatalf("tick %d: the views differ:\n%+v %+v\n%+v %+v", x.Tick, x.Entities, x.Events, y.Entities, y.Events)
		}
	}
}

func TestWorldsThatDifferOnlyOnUnseenHighGroundGiveEqualViews(t *testing.T) {
	shared := spawn("mine", 0, "light_tank", 19, 2) + spawn("bait", 1, "base_truck", 13, 16) + order(0, "mine", "attack_move", "to = [19, 18]")
	crowd := spawn("crowd", 1, "engineer", 20, 0) + "grid = [2, 20]\n"
	quiet := watchOn(t, plateau, shared)
	busy := watchOn(t, plateau, shared, crowd, spawn("works", 1, "factory", 22, 5), order(0, "works", "produce", `kind = "harvester"`),
		order(20, "crowd", "scatter", ""))
	wantEqualViews(t, 400, quiet, busy)
	if v := busy.look(0); v.State(fixed.Cell{X: 20, Y: 10}) != fog.Unexplored || v.State(fixed.Cell{X: 19, Y: 10}) == fog.Unexplored {
		t.Error("the tank has explored the plateau, or not its foot")
	}
}

func TestAircraftOverHighGroundShowWithoutTheGround(t *testing.T) {
	w := watchOn(t, plateau, spawn("mine", 0, "engineer", 19, 10), spawn("flier", 1, "interceptor", 22, 10), spawn("walker", 1, "engineer", 22, 10))
	if v := w.look(0); v.Entity(w.IDs("flier")[0]) == nil || v.Entity(w.IDs("walker")[0]) != nil {
		t.Errorf("from below, the view holds %+v", v.Entities)
	}
}

// demolition has some enemy ships that fell the bridge if they are told to.
func demolition(told bool) string {
	text := spawn("ships", 1, "monitor", 66, 11) + "grid = [3, 2]\n" + order(0, "ships", "stance", `stance = "hold_fire"`)
	if told {
		text += order(0, "ships", "attack", `target = "bridge1"`)
	}
	return text
}

func TestABridgeThatFallsUnseenGivesNothingAway(t *testing.T) {
	shared := spawn("tank", 0, "light_tank", 4, 4) + spawn("engineer", 0, "engineer", 4, 12) + spawn("gun", 0, "artillery", 4, 16) +
		order(300, "tank", "attack", `target = "bridge1"`) + order(300, "engineer", "capture", `target = "bridge1"`) +
		order(300, "gun", "force_fire", "to = [60, 8]")
	whole, down := watchOn(t, river, shared, demolition(false)), watchOn(t, river, shared, demolition(true))
	wantEqualViews(t, 300, whole, down)
	id := down.IDs("bridge1")[0]
	if known := down.look(0).Entity(id); !down.look(fog.Everything).Entity(id).Fallen || known.Fallen || !known.Remembered {
		t.Fatalf("the bridge should be down, and remembered as whole: %+v", known)
	}
	for range 100 {
		whole.advance(1)
		down.advance(1)
		a, b := whole.look(0), down.look(0)
		sameTasks := func(x, y fog.Entity) bool { return slices.Equal(x.Tasks, y.Tasks) }
		if len(a.Events)+len(b.Events) > 0 || !slices.EqualFunc(a.Entities, b.Entities, sameTasks) {
			t.Fatalf("tick %d: orders for the bridge are answered with %+v, and with %+v once it is down", a.Tick, a.Events, b.Events)
		}
	}
}

func TestAFallenBridgeIsSeenFromOneEndAndRemembered(t *testing.T) {
	w := watchOn(t, river, demolition(true), spawn("scout", 0, "flak_truck", 46, 8), order(300, "scout", "move", "to = [20, 8]"))
	w.advance(500)
	decoded, err := fog.Decode(w.World, w.memories.Append(nil))
	if err != nil {
		t.Fatal(err)
	}
	w.memories = decoded
	bridge := w.look(0).Entity(w.IDs("bridge1")[0])
	if !bridge.Remembered || !bridge.Fallen || bridge.HP != 0 || bridge.Footprint() != w.World.Map().Bridges[0].Cells {
		t.Errorf("it is known as %+v", bridge)
	}
}

func TestThoseWhoFallWithABridgeReportIt(t *testing.T) {
	w := watchOn(t, river, demolition(true), spawn("walker", 0, "engineer", 52, 8), spawn("home", 0, "hq", 4, 4))
	for w.World.Entity(w.IDs("walker")[0]) != nil && w.World.Tick() < 500 {
		w.advance(1)
	}
	v := w.look(0)
	if !v.Entity(w.IDs("bridge1")[0]).Fallen || !slices.ContainsFunc(v.Events, func(e sim.Event) bool { return e.Type == sim.BridgeFell }) {
		t.Errorf("the view has %+v and the events %+v", v.Entities, v.Events)
	}
}
