package solutions

import (
	"ironstep/game/bot"
	"ironstep/game/internal/lab/solver"
)

func init() { solve("low-tide", lowTide) }

// lowTide storms the Shingle, builds there, fetches Runa, and takes the guns from behind with troops and aircraft together.
func lowTide(p *solver.Play) {
	craft, ships, beach := p.Own("landing_craft"), p.Army("ship", "aircraft"), p.Area("shingle")
	troops := p.Army().Except(ships)
	if p.Open("land") {
		p.Move(ships.Of("gunboat", "gunship"), solver.Cell(52, 72))
		p.AttackMove(ships, solver.Cell(52, 55))
		if p.Seconds() > 15 {
			p.Unload(craft, solver.Cell(52, 52))
		}
		p.Hunt(troops, p.In(p.Foes("armed"), "shingle"))
		p.AttackMove(troops, beach)
		return
	}
	if p.Open("rescue") {
		fetchRuna(p, craft, ships)
	}
	wing := p.Army("aircraft")
	p.Unload(craft, solver.Cell(52, 52))
	p.Move(craft, solver.Cell(52, 72))
	p.AttackMove(ships.Except(wing), solver.Cell(52, 69))
	p.Deploy(p.Own("base_truck").First(1), solver.Cell(48+8*int32(p.Seat), 41))
	p.Deploy(p.Own("base_truck"), solver.Cell(56, 41))
	p.Economy(bot.Hard)
	enough := 30000
	if len(p.Allies("hq")) > 0 {
		enough = 16000
	}
	if troops = append(p.In(troops, "ness"), wing...); p.Muster("assault", troops, solver.Cell(52, 36), enough) {
		p.Destroy(troops, "silence")
	}
}

func fetchRuna(p *solver.Play, craft, ships solver.Group) {
	islet := p.Area("islet")
	p.AttackMove(ships, solver.Cell(27, 74))
	if runa := p.In(p.Own("mechanic"), "islet"); len(runa) > 0 {
		p.Move(craft.Except(craft.Near(islet, 14)).First(1), solver.Cell(25, 75))
		p.Load(append(runa, p.In(p.Army("infantry"), "islet")...), craft.Near(islet, 14).First(1))
	}
}
