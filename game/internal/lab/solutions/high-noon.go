package solutions

import "ironstep/game/internal/lab/solver"

func init() { solve("high-noon", highNoon) }

// highNoon builds straight for the missile, raids the feeders meanwhile, and takes the missile back by force.
func highNoon(p *solver.Play) {
	army, back := p.Army(), solver.Cell(14, 47)
	p.Choose("force")
	p.Fire("siege_missile", solver.Spot{}, p.Marker("strike", nil))
	if len(p.Own("hq")) > 0 {
		_ = p.Build("power_plant", 4, solver.Cell(18, 33)) && p.Build("radar", 1, back) && p.Build("tech_lab", 1, back) && p.Build("power_plant", 7, solver.Cell(20, 53))
		if !p.Open("retake") {
			p.Build("siege_missile", 1, back)
		}
	}
	p.Repair(p.Own("building"))
	if p.Open("retake") {
		p.Train("engineer", 1)
		takeUnderGuard(p, p.Own("engineer"), army, p.Marker("retake", nil))
	}
	if p.Train("harvester", 3); p.Done("build") || p.Credits() > 2500 {
		p.Train("heavy_tank", 24)
	}
	if len(p.Foes("unit").Near(p.Area("yard"), 16)) > 0 {
		p.Defend(army.Near(p.Area("yard"), 30), p.Area("yard"), 16)
	}
	if p.Muster("raid", army, p.Area("front"), 9000) {
		p.Destroy(army, "cut")
	}
	p.Defend(army, p.Area("front"), 20)
}
