package picture

import (
	"testing"

	"ironstep/fog"
	"ironstep/sim"
)

func TestTheMinimapSkipsTicksButNotAMatchsLast(t *testing.T) {
	over := sim.Outcome{Over: true}
	drawn := Minimap{tick: 400, fresh: true, seen: 400 + minimapTicks}
	for _, c := range []struct {
		view fog.View
		due  bool
	}{
		{fog.View{Tick: 401}, false},
		{fog.View{Tick: 400 + minimapTicks}, true},
		{fog.View{Tick: 401 + minimapTicks}, true},
		{fog.View{Tick: 401, Outcome: over}, true},
		{fog.View{Tick: 400, Outcome: over}, false},
	} {
		if drawn.due(&c.view) != c.due {
			t.Errorf("at tick %d with %+v, want due to be %v", c.view.Tick, c.view.Outcome, c.due)
		}
	}
	if drawn.seen--; drawn.due(&fog.View{Tick: 400 + minimapTicks}) {
		t.Error("it is drawn in the frame that brings its tick")
	}
}
