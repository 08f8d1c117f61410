package fog

import (
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Passenger is a unit inside a friendly carrier, bunker or house.
type Passenger struct {
	ID   sim.ID
	Kind *rules.Kind
	HP   int32
	Rank int32
}

// Room returns how many of a friendly carrier's slots are free. Any other seems empty.
func (e *Entity) Room() int32 {
	free := e.Kind.Cargo.Slots
	for _, p := range e.Passengers {
		free -= p.Kind.Bulk
	}
	return free
}

// CanEnter reports whether the viewpoint's own units of kind k may board target, room aside.
func (v *View) CanEnter(k *rules.Kind, target *Entity) bool {
	return sim.Admits(target.Kind, target.Owner, k, v.Seat)
}

// CanMend reports whether target is a depot to which unit can be sent now.
func (v *View) CanMend(unit, target *Entity) bool {
	return target.Kind.MendsVehicles > 0 && target.Owner == unit.Owner && sim.Can(unit.Kind, sim.Mend) && unit.HP < unit.Kind.HP
}

func (l *looker) passengers(carrier *sim.Entity) []Passenger {
	v, inside := l.view, l.world.PassengersOf(carrier)
	first := len(v.passengers)
	for i := range inside {
		p := &inside[i]
		v.passengers = append(v.passengers, Passenger{p.ID, &v.Rules.Kinds[p.Kind], p.HP, p.Rank})
	}
	return tail(v.passengers, first)
}
