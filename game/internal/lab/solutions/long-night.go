package solutions

import "ironstep/game/internal/lab/solver"

func init() { solve("long-night", longNight) }

// longNight sends the dynamos to the side gates that are threatened, and keeps the army for whatever gets near.
func longNight(p *solver.Play) {
	dynamos, square := p.Own("dynamo"), p.Area("square")
	for _, gate := range []string{"upper", "mill", "low"} {
		if yard := p.Area(gate + "_yard"); p.Open("at_"+gate) && (gate != "low" || !p.Heard("sample")) {
			p.Move(p.Free(dynamos).ByDistance(yard).First(1), yard)
		}
	}
	if p.Heard("sample") && !p.Heard("what_was") {
		p.Move(p.Own("unit").Near(p.Area("low_gate"), 9), square)
	}
	p.Repair(p.Own("building"))
	p.Train("harvester", 3)
	if p.Train("arc_tank", 3); p.Credits() > 1000 {
		p.Research("slab_armour")
	}
	p.Train("heavy_tank", 30)
	p.Train("rocketeer", 12)
	if p.Open("fetch") && p.Seconds() > 90 && !p.Open("at_low") {
		p.AttackMove(p.Army("vehicle"), p.Area("farm"))
	}
	p.Hunt(p.Army("vehicle"), p.Foes("artillery").Near(square, 34))
	p.Defend(p.Army(), solver.Cell(44, 36), 22)
}
