package solutions

import (
	"ironstep/game/internal/lab/solver"
	"ironstep/sim"
)

func init() { solve("two-receipts", twoReceipts) }

// twoReceipts takes the counting houses that are nearest to camp, and then warps to head office.
func twoReceipts(p *solver.Play) {
	army, engineers, pad := p.Army(), p.Own("engineer"), p.Area("pad")
	p.Train("engineer", 2)
	p.Train("ghost_tank", 12)
	if len(p.Own("factory")) == 0 {
		p.Train("rocketeer", 10)
	}
	for _, tower := range p.Foes("beam_tower") {
		p.Ability(army.Of("ghost_tank").Near(solver.Spot{At: tower.Pos}, 10).First(1), solver.Spot{At: tower.Pos})
	}
	if p.Open("ledgers") {
		takeUnderGuard(p, engineers, army, p.Marked("ledgers").Nearest(solver.Cell(14, 56)))
		return
	}
	takeUnderGuard(p, p.In(engineers, "isle"), p.In(army, "isle"), p.Marker("head_office", nil))
	if len(p.Own("warp_gate")) == 0 {
		p.Defend(army, pad, 16)
		return
	}
	party := append(p.Free(army.Of("vehicle")), p.Free(engineers)...)
	if len(party.Of("engineer").Near(pad, 3)) > 0 && 3*len(party.Near(pad, 4)) >= min(2*len(party), 24) {
		p.Fire("warp_gate", pad, p.Area("lawn"))
	}
	p.Move(engineers, pad)
	p.Defend(army, pad, 9)
}

// takeUnderGuard has an army clear the ground round a building that is nobody's, and only then sends an engineer in.
// Once it is taken, the army stays by it.
func takeUnderGuard(p *solver.Play, engineers, army solver.Group, house solver.Spot) {
	threats := p.Foes("armed").Near(house, 8)
	if e := p.Entity(house.Entity); e != nil && e.Owner != sim.Neutral {
		p.Move(engineers, house)
		p.Defend(army, house, 12)
		return
	}
	if len(threats) == 0 && len(append(p.Allies("armed"), army...).Near(house, 6)) > 0 || len(army) == 0 {
		p.Capture(engineers.ByDistance(house), house)
	}
	if !house.Nowhere() {
		p.Move(engineers, army.Centre().Toward(house, -4))
	}
	if len(army.Near(house, 10)) > 0 {
		p.Order(army, sim.Attack, threats.Nearest(army.Centre()))
	}
	p.AttackMove(army, house)
}
