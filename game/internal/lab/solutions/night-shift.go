package solutions

import "ironstep/game/internal/lab/solver"

func init() { solve("night-shift", nightShift) }

// nightShift digs the pit until the truck comes, and then builds again by the Long Seam.
func nightShift(p *solver.Play) {
	seam, army := solver.Cell(54, 40), p.Army()
	p.Deploy(p.Own("base_truck"), seam)
	home := p.Own("hq").Nearest(seam)
	ore := p.Area("south_field")
	switch {
	case len(p.In(p.Own("hq"), "flats")) > 0:
		ore = solver.Cell(57, 39)
	case len(p.In(p.Own("hq"), "pit")) > 0:
		home, ore = p.Area("pit"), solver.Cell(14, 26)
	}
	// What stands in the pit does not count once there is somewhere else to build.
	more := func(kind string, want int, near solver.Spot) bool {
		if len(p.In(p.Own("hq"), "flats")) > 0 {
			want += len(p.In(p.Own(kind), "pit"))
		}
		return p.Build(kind, want, near)
	}
	_ = more("power_plant", 1, home) && more("refinery", 1, ore) && more("power_plant", 2, home) && more("factory", 1, home) &&
		p.Done("move_out") && more("refinery", 2, ore) && more("power_plant", 3, home) && more("gun_turret", 5, ore.Toward(p.Area("east_road"), 6))
	_ = p.Train("harvester", 3) && p.Train("light_tank", 4) && p.Train("harvester", 6) && p.Train("light_tank", 10) &&
		p.Train("flak_truck", 3) && p.Train("harvester", 8) && p.Train("light_tank", 22)
	p.Repair(p.Own("building"))
	p.Hunt(army, p.Foes("unit").Except(p.In(p.Foes("unit"), "camp")))
	if p.Open("move_out") || p.Done("move_out") {
		p.AttackMove(army, solver.Cell(60, 46))
	}
	p.AttackMove(army, p.Area("halt"))
}
