package figure

import (
	"math"
	"slices"

	"ironstep/fog"
	"ironstep/render/internal/model"
	"ironstep/sim"
)

// Seconds that a carrier's ramp takes to move, and that it stays down after the last passenger.
const rampTime, rampWait = 0.25, 0.7

// ramp is the state of a carrier's ramp in one frame.
type ramp struct {
	open float32
	used float64 // when a passenger last crossed it
}

// carrier shows that something holds passengers, as far as the view tells, and works its ramp.
func (c *Cast) carrier(f *Figure, e *fog.Entity) {
	if len(e.Passengers) > 0 || e.Kind.House && e.Owner != sim.Neutral {
		f.Pose.Amount[model.Fill] = 1
	}
	if !f.Model.Parts[0].Moves(model.Open) {
		return
	}
	r, known := c.lastRamps[e.ID]
	if !known || r.used > c.now {
		r.used = math.Inf(-1)
	}
	crossed := func(event sim.Event) bool {
		return (event.Type == sim.Entered || event.Type == sim.Exited) && event.Entity == e.ID
	}
	if e.Unloading || slices.ContainsFunc(c.view.Events, crossed) {
		r.used = c.now
	}
	var wanted float32
	if c.now-r.used < rampWait && !e.Moving {
		wanted = 1
	}
	if r.open = approach(r.open, wanted, c.elapsed/rampTime); !known {
		r.open = wanted
	}
	f.Pose.Amount[model.Open], c.ramps[e.ID] = r.open, r
}

// approach returns the number that is at most a step from one, towards another.
func approach(from, to, step float32) float32 { return from + min(max(to-from, -step), step) }
