package seating

import (
	"slices"

	"ironstep/net/internal/hill"
	"ironstep/net/wire"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Hills returns the places that score in a room's match on m, which depend on where its teams start.
// There are none unless the room plays hold the hill.
func Hills(room *wire.Room, m *rules.Map) []fixed.Rect {
	if room.Options.HillMinutes == 0 {
		return nil
	}
	numbers := teams(room)
	starts := make([][]fixed.Cell, len(numbers))
	for i, s := range room.Seats[:min(len(room.Seats), len(m.Starts))] {
		if team := slices.Index(numbers, s.Team); Playing(s) {
			starts[team] = append(starts[team], m.Starts[i])
		}
	}
	return hill.Sites(m, starts)
}

// teams returns the numbers of those that have a player, from the lowest.
func teams(room *wire.Room) (numbers []int) {
	for _, s := range room.Seats {
		if Playing(s) {
			numbers = append(numbers, s.Team)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// hillAddOn returns the triggers of hold the hill, or nil if the room has no hills.
func hillAddOn(room *wire.Room, r *rules.Rules, m *rules.Map) *mission.Mission {
	hills := Hills(room, m)
	if len(hills) == 0 {
		return nil
	}
	addOn, err := hill.AddOn(r, hills, teams(room), room.Options.HillMinutes)
	if err != nil {
		panic("seating: the triggers of hold the hill: " + err.Error())
	}
	return addOn
}
