package fog_test

import (
	"testing"

	"ironstep/fog"
	"ironstep/sim"
)

func TestBuildOrdersShowOnlyToThoseWhoNoLongerPlay(t *testing.T) {
	w := watch(t, laboratory(), spawn("ours", 0, "engineer", 5, 10), order(0, "lab", "produce", `kind = "light_tank"`))
	w.advance(int(standard.Kind("light_tank").BuildTicks) + 10)
	known := func(as fog.Viewpoint) bool {
		p := w.look(as).Players[1]
		return len(p.BuildOrder) == 1 && len(p.Tallies) == 1
	}
	if known(0) || known(1) || !known(fog.Everything) {
		t.Errorf("in play: known to its enemy %v, to itself %v, to a spectator %v", known(0), known(1), known(fog.Everything))
	}
	w.World.Step([]sim.Order{{Seat: 1, Verb: sim.Surrender}})
	w.advance(1)
	if over := w.World.Outcome().Over; !known(1) || known(0) != over {
		t.Errorf("after its defeat: known to itself %v, to its enemy %v; the match is over: %v", known(1), known(0), over)
	}
}
