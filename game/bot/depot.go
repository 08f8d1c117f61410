package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// service sends the reserve's battered vehicles to the depot while home is quiet, and takes them back when they are done.
func service(s *situation, a *army) {
	var done, battered []*unit
	for _, u := range s.squads[servicing] {
		if a.threat.ours || u.HP == u.Kind.HP || u.Idle && s.v.Tick-u.orderedAt >= nagTicks {
			done = append(done, u)
		}
	}
	s.assign(inReserve, done...)
	depot := nearest(s.base, s.land.rally, func(e *fog.Entity) bool { return e.Kind.MendsVehicles > 0 && e.Built == fixed.One })
	if depot == nil || a.threat.ours || !s.skill.mends || len(s.squads[harvesting]) == 0 {
		return
	}
	for _, u := range s.squads[inReserve] {
		if u.HP*3 < u.Kind.HP*2 && !u.spokenFor && s.v.CanMend(u.Entity, depot) {
			battered = append(battered, u)
		}
	}
	s.send(errand{verb: sim.Mend, target: depot.ID, to: depot.Pos}, battered...)
	s.assign(servicing, battered...)
}
