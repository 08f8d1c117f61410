package command

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// canEnter reports whether anything selected may board target.
func (s *Selection) canEnter(target *fog.Entity) bool {
	return target != nil && s.any(func(k *rules.Kind) bool { return s.view.CanEnter(k, target) })
}

// canFetch reports whether target is a unit of the player's for which a selected carrier can go.
func (s *Selection) canFetch(target *fog.Entity) bool {
	return target != nil && s.Mine(target) && s.any(func(k *rules.Kind) bool { return sim.Can(k, sim.Fetch) && k.Carries(target.Kind) })
}

func (s *Selection) canMendAt(target *fog.Entity) bool {
	return target != nil && s.anyOwn(func(e *fog.Entity) bool { return s.view.CanMend(e, target) })
}

// laden reports whether anything selected has passengers.
func (s *Selection) laden() bool {
	return s.anyOwn(func(e *fog.Entity) bool { return len(e.Passengers) > 0 })
}

func (s *Selection) anyOwn(ok func(*fog.Entity) bool) bool {
	for _, e := range s.members {
		if s.Mine(e) && ok(e) {
			return true
		}
	}
	return false
}

// depot returns the nearest to the selection that would mend any of it, or nil.
func (s *Selection) depot() (nearest *fog.Entity) {
	var heart fixed.Vec
	for i := range s.view.Entities {
		switch e := &s.view.Entities[i]; {
		case e.Kind.MendsVehicles == 0 || !s.canMendAt(e):
		case nearest == nil:
			nearest = e
			heart, _ = s.Heart()
		case e.Pos.Dist(heart) < nearest.Pos.Dist(heart):
			nearest = e
		}
	}
	return nearest
}
