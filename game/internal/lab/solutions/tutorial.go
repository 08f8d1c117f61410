package solutions

import "ironstep/game/internal/lab/solver"

func init() { byID["tutorial"] = Solution{Plan: tutorial, Lesson: true} }

func tutorial(p *solver.Play) {
	for _, lesson := range []string{"look", "zoom", "harvest"} {
		if p.Open(lesson) {
			p.Signal(lesson)
		}
	}
	home := solver.Cell(14, 22)
	_ = p.Build("power_plant", 1, home) && p.Build("refinery", 1, solver.Cell(9, 21)) && p.Build("factory", 1, home)
	if p.Train("light_tank", 5); p.Muster("tanks", p.Army(), solver.Cell(18, 17), 2000) {
		p.Hunt(p.Army(), p.Foes("hq"))
		p.AttackMove(p.Army(), solver.Cell(35, 11))
	}
}
