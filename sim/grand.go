package sim

import (
	"errors"

	"ironstep/sim/muster"
	"ironstep/sim/rules"
)

const (
	// MaxGrandBattle is the most units that a grand battle begins with.
	MaxGrandBattle = 10_000
	// RoutPercent is the share of its units below which an army is defeated, which spares the winner a hunt for the last.
	RoutPercent = 10
)

// Field returns where the armies of a grand battle stand.
func (s *Setup) Field() muster.Field {
	f := muster.Field{Rules: s.Rules, Map: s.Map, Units: s.Options.GrandBattle}
	for _, seat := range s.Seats {
		f.Starts = append(f.Starts, s.Map.Starts[seat.Start])
	}
	return f
}

// addArmies gives each seat of a grand battle its army, facing the middle of the map.
func (w *World) addArmies(s *Setup) error {
	var companies [][]*rules.Kind
	for _, seat := range s.Seats {
		roster := muster.NewRoster(s.Rules, seat.Faction, s.Options.Allows)
		kinds := roster.List(roster.Pick(seat.Army))
		if len(kinds) == 0 {
			return errors.New("a grand battle needs armed ground units that each faction can afford, and these rules and options have none")
		}
		companies = append(companies, kinds)
	}
	for seat, army := range s.Field().Deploy(companies) {
		ahead := w.towardCentre(Seat(seat))
		for _, unit := range army {
			if err := w.addSpawn(Spawn{Kind: unit.Kind.Index, Owner: Seat(seat), At: unit.At}); err != nil {
				return err
			}
			e := &w.entities[len(w.entities)-1]
			e.Facing, e.Aim = ahead, ahead
		}
	}
	return nil
}

// routed reports whether a seat's army in a grand battle has broken.
func (w *World) routed(seat Seat) bool {
	left := int64(w.holdings[seat].total)
	return w.counters[0].options.grandBattle > 0 && left*100 < (left+int64(w.players[seat].Stats.Losses))*RoutPercent
}
