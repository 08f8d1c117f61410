package solutions

import "ironstep/game/internal/lab/solver"

func init() { solve("cold-start", coldStart) }

// coldStart lights each side of town with the party that starts there, takes the pithead by the goat path, and then hunts the wreckers.
func coldStart(p *solver.Play) {
	army, engineers := p.Army(), p.Own("engineer")
	if p.Open("keep_lit") {
		p.Repair(p.Own("generator"))
		p.Train("rocketeer", 8)
		p.Train("rifleman", 40)
		p.Hunt(army, p.Foes("unit"))
		p.AttackMove(army, p.Area("square"))
		return
	}
	for _, side := range []string{"west", "east"} {
		if objective := "start_" + side; p.Open(objective) {
			party := p.In(army, side+"_side")
			if len(party) == 0 || passed(p, side, party, p.Area("south_"+side)) {
				p.Seize(p.In(engineers, side+"_side"), party, p.Marker(objective, party))
			}
		}
	}
	if p.Done("start_west") && p.Done("start_east") {
		if passed(p, "met", army, p.Area("square")) && passed(p, "goat path", army, solver.Cell(24, 33), solver.Cell(18, 26), solver.Cell(21, 16)) {
			p.Seize(engineers, army, p.Marker("start_pit", army))
		}
	}
}

// passed has a group fight its way to a spot once, and reports whether it has been there.
func passed(p *solver.Play, name string, g solver.Group, way ...solver.Spot) bool {
	return p.Since(name) >= 0 || p.Once(name, p.AttackMove(g, way...))
}
