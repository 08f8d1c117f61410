package solutions

import (
	"fmt"

	"ironstep/game/internal/lab/solver"
	"ironstep/sim"
)

func init() { solve("deep-water", deepWater) }

// deepWater keeps the fleet together. It frees the decoy first, then stops any convoy, and between them follows the cable.
func deepWater(p *solver.Play) {
	fleet := p.Army("ship")
	p.Train("submarine", 4)
	p.Train("gunboat", 10)
	p.Train("submarine", 8)
	p.Train("gunboat", 20)
	p.Move(p.Own("hulk"), p.Area("harbour"))
	p.Escort(p.Army("interceptor"), p.Own("hulk"))
	if p.Open("free") {
		jailer := p.Marker("free", fleet)
		p.Order(fleet.Near(jailer, 14), sim.Attack, jailer)
		p.AttackMove(fleet, solver.Cell(44, 52))
		return
	}
	if p.Open("home") {
		p.Escort(fleet.Of("gunboat"), p.Own("hulk"))
	}
	for _, lane := range []string{"north", "south"} {
		if p.Open(lane) {
			p.Hunt(fleet, p.Foes("freighter"))
			p.AttackMove(fleet, p.Area(lane+"_narrows"))
		}
	}
	if !p.Muster("fleet", fleet, solver.Cell(44, 60), 4000*(2-len(p.Allies("shipyard")))) {
		return
	}
	p.Hunt(fleet, p.Foes("station"))
	for _, station := range []string{"first", "second", "third"} {
		for i, sounding := range p.Markers(station) {
			if p.Open(station) && !p.Once(fmt.Sprint(station, i), len(fleet.Near(sounding, 4)) > 0) {
				p.AttackMove(fleet, sounding)
			}
		}
	}
}
