package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// mostHouses is how many houses a bot occupies. Their garrisons never attack.
const mostHouses = 2

// garrison puts infantry of the reserve into the bot's bunkers, and into the houses by its rally point.
func garrison(s *situation, f *ferry) {
	reserve := s.squads[inReserve]
	if !s.skill.garrisons || len(s.squads[boarding]) > 0 || len(reserve) == 0 {
		return
	}
	held := countNear(s.shelters, s.home, wholeMap, func(e *fog.Entity) bool { return e.Kind.House && e.Owner == s.seat })
	shelter := nearest(s.shelters, s.land.rally, func(e *fog.Entity) bool {
		if e.Owner == sim.Neutral {
			return (held < mostHouses || s.partnering()) && (e.Pos.Within(s.land.rally, skirmish*2/3) || e.Pos.Within(s.land.gate, skirmish*2/3)) && s.land.reachable(e.Pos)
		}
		return e.Room() > 0 && e.Built == fixed.One
	})
	if shelter == nil {
		return
	}
	party := seat(shelter, reserve, func(u *unit) bool { return u.Pos.Within(shelter.Pos, 2*skirmish) && !s.engaged(u) })
	if len(party) > 0 && s.embark(shelter, party) {
		f.leavesAt = s.v.Tick + boardingTicks/3
	}
}
