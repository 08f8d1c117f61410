package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	armySquads = 3
	// A squad stands in arcs of squadArc units, squadStep degrees apart, outside the starting units.
	squadArc, squadStep = 9, 12
	startingDistance    = 7 * fixed.Half
	squadDistance       = 6 * fixed.One
	arcGap              = 3 * fixed.Half
)

// addStartingUnits lines each player's units up on the side of its base that faces the map's centre.
func (w *World) addStartingUnits(forces Forces) {
	if forces == NoForces {
		return
	}
	start := &w.rules.Start
	squads := [ForcesChoices]int{SquadForces: 1, ArmyForces: armySquads}[forces]
	for seat := range Seat(len(w.players)) {
		for i, id := range start.Units {
			w.addStartingUnit(seat, id, int32(40*i-20), startingDistance)
		}
		for i := range squads * len(start.Squad) {
			arc, place := fixed.Num(i/squadArc), int32(i%squadArc-squadArc/2)
			w.addStartingUnit(seat, start.Squad[i/squads], place*squadStep, squadDistance+arc*arcGap)
		}
	}
}

// addStartingUnit puts a unit at a distance from a seat's start, and some degrees off the way to the map's centre.
func (w *World) addStartingUnit(seat Seat, id rules.KindID, degrees int32, distance fixed.Num) {
	home := w.players[seat].Start
	spot := home.Centre().Add((w.towardCentre(seat) + fixed.Degrees(degrees)).Vec(distance))
	// It keeps to the ground that the base stands on, and does not start across a river or a cliff.
	g := w.surface(rules.Land)
	level := func(c fixed.Cell) bool { return w.terrain.Level(c) == w.terrain.Level(home) }
	door, _ := g.NearestFunc(home, spot.Cell(), level)
	if cell, ok := g.NearestFunc(spot.Cell(), home, func(c fixed.Cell) bool { return level(c) && g.connected(c, door) }); ok && len(w.entities) < MaxEntities {
		w.spawn(&w.rules.Kinds[id], seat, cell.Centre())
	}
}

// towardCentre returns the heading from a seat's start to the middle of the map.
func (w *World) towardCentre(seat Seat) fixed.Angle {
	return w.terrain.Bounds().Centre().Sub(w.players[seat].Start.Centre()).Angle()
}
