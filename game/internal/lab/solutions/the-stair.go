package solutions

import "ironstep/game/internal/lab/solver"

func init() { solve("the-stair", theStair) }

// theStair spots for its beams with a lifter, ferries everyone over the gorge, and takes the summit by the footpath.
func theStair(p *solver.Play) {
	lifters, army := p.Own("lifter"), p.Army("vehicle", "infantry")
	walkers := p.Own("vehicle", "infantry")
	p.Train("interceptor", 2)
	p.Hunt(p.Own("interceptor"), p.Foes("aircraft"))
	switch {
	case p.Open("clear_rim"):
		p.Move(lifters.First(1), p.Area("first_ramp"))
		p.Hunt(p.Own("strike_jet"), p.Marked("clear_rim"))
		p.Destroy(army, "clear_rim")
		return
	case p.Open("cut_power"):
		p.Destroy(army, "cut_power")
		return
	case p.Open("fly_quill"):
		p.Ferry(p.Own("pilot"), lifters, p.Area("camp"))
	}
	over := p.Ferry(p.In(walkers, "below").Except(p.Own("pilot")), p.Free(lifters), p.Area("landing"))
	army = p.In(army, "above")
	switch {
	case p.Open("cross_gorge") && !p.Once("over", over) && p.Once("lifting", true) && p.Since("lifting") < 150:
		p.Defend(army, p.Area("landing"), 7)
	case p.Open("cross_gorge"):
		p.Hunt(army, p.Marked("cross_gorge"))
		p.AttackMove(army, solver.Cell(38, 47))
	case p.Open("take_relay") && p.Once("crossed", true) && p.Since("crossed") < 35:
		p.Defend(army, solver.Cell(32, 48), 9)
	case p.Open("take_relay"):
		if len(army) == 0 || passed(p, "footpath", army, solver.Cell(25, 30), solver.Cell(27, 18)) {
			p.Seize(p.In(p.Own("engineer"), "above"), army, p.Marker("take_relay", army))
		}
	case p.Open("reach_quill"):
		p.AttackMove(army, p.Area("wreck"))
	default:
		p.Repair(p.Own("relay"))
		p.Defend(army, p.Area("summit"), 11)
	}
}
