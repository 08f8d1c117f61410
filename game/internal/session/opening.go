package session

import (
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Opening returns what a briefing shows of a mission's first tick: all the ground, the objectives and the
// buildings, and of the units only those on the players' side.
func Opening(m *mission.Mission) (*fog.View, error) {
	world, err := sim.New(sim.MissionSetup(m, 0))
	if err != nil {
		return nil, err
	}
	memories, view := fog.New(world), new(fog.View)
	world.Step(nil)
	memories.Update(world)
	memories.Look(world, fog.Everything, view)
	view.Entities = slices.DeleteFunc(view.Entities, func(e fog.Entity) bool {
		return e.Kind.Class != rules.Building && e.Owner >= 0 && view.Players[e.Owner].Team != view.Players[0].Team
	})
	return view, nil
}
