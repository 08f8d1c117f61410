package solutions

import "ironstep/game/internal/lab/solver"

func init() { solve("market-day", marketDay) }

// marketDay holds both gates from the houses. Its tanks go for the guns, and cover the bus roads when those are threatened.
func marketDay(p *solver.Play) {
	tanks := p.Army("vehicle")
	home := p.Own("hq").Spot()
	_ = p.Build("barracks", 1, home) && p.Build("factory", 1, home)
	_ = p.Train("light_tank", 6) && p.Train("rocketeer", 14) && p.Train("rifleman", 16) && p.Train("flak_truck", 2) && p.Train("light_tank", 20)
	p.Garrison(p.In(p.Army("infantry"), "west_side"), p.Area("north_gate"), 9)
	p.Garrison(p.In(p.Army("infantry"), "east_side"), p.Area("east_gate"), 9)
	p.Hunt(tanks, p.Foes("unit").Near(solver.Cell(42, 44), 20))
	p.Hunt(tanks, p.Foes("artillery"))
	p.Hunt(tanks, p.Foes("crawler"))
	switch now := p.Seconds(); {
	case p.Heard("last_bus") && now > 710:
		p.Defend(p.In(tanks, "west_side"), p.Area("west_lane"), 10)
		p.Defend(tanks, p.Area("east_lane"), 10)
	case p.Once("west cut", p.Heard("cut_west")) && p.Since("west cut") < 55:
		p.Defend(tanks, p.Area("west_lane"), 10)
	case p.Once("east cut", p.Heard("cut_east")) && p.Since("east cut") < 55:
		p.Defend(tanks, p.Area("east_lane"), 10)
	}
	p.Hunt(tanks, p.Foes("unit").Near(solver.Cell(42, 40), 27))
	p.AttackMove(p.In(tanks, "west_side"), solver.Cell(27, 33))
	p.AttackMove(tanks, solver.Cell(57, 33))
}
