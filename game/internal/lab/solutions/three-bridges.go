package solutions

import (
	"ironstep/fog"
	"ironstep/game/internal/lab/solver"
)

func init() { solve("three-bridges", threeBridges) }

// threeBridges keeps Toll Bridge, and so fetches the rearguard over Mill Bridge.
func threeBridges(p *solver.Play) {
	army := p.In(p.Army(), "west_bank")
	standing := p.Neutrals("bridge").Where(func(e *fog.Entity) bool { return !e.Fallen })
	blow := func(name string) {
		if bridge := p.In(standing, name+"_bridge"); len(bridge) > 0 {
			p.Hunt(army, p.In(p.Foes("armed"), "west_bank").Near(bridge.Spot(), 12))
			p.Attack(army, bridge.Spot())
		}
	}
	p.Train("heavy_tank", 30)
	p.Repair(p.Own("building"))
	p.Hunt(army, p.Foes("unit").Near(p.Area("yard"), 20))
	switch near := p.Area("mill_near"); {
	case p.Open("blow_two"):
		blow("mill")
		blow("abbey")
	case p.Open("bring_over"):
		p.Unload(p.Own("troop_carrier"), near)
		far, ruin := p.Area("mill_far"), p.In(p.Neutrals("bridge").Except(standing), "mill_bridge")
		blockers := p.Foes("armed").Near(far, 9)
		p.Hunt(army.Of("artillery"), blockers.Of("building"))
		p.AttackMove(army.First(7), solver.Cell(50, 15))
		if len(blockers.Of("building")) == 0 {
			p.Capture(p.Own("engineer"), ruin.Spot())
			p.Defend(p.Army().Except(army), far, 8)
			if len(ruin) == 0 {
				p.Move(p.Own("ambulance"), near)
			}
		}
	case p.Open("blow_again"):
		p.Move(p.Army().Except(army), near)
		army = army.Near(near, 20)
		blow("mill")
	}
	p.Hunt(p.Army("heavy_tank"), p.Foes("artillery", "beam_tank").Near(p.Area("toll_bridge"), 8))
	p.Defend(p.In(p.Army(), "west_bank"), p.Area("toll_near"), 9)
}
