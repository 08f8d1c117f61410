package bot

import (
	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// flyAircraft sends loaded aircraft, together, at the dearest target with the
// least flak round it. Those that must rearm do so by themselves.
func flyAircraft(s *situation, a *army) {
	var ready []*unit
	for _, u := range s.squads[flying] {
		onSortie := u.errand.verb == sim.Attack && !u.Idle && s.v.Entity(u.errand.target) != nil
		if (u.Kind.Ammo == 0 || u.Load == fixed.One) && (!onSortie || s.v.Tick-u.orderedAt > 20*second) {
			ready = append(ready, u)
		}
	}
	if len(ready) == 0 {
		return
	}
	lead := ready[0]
	// Slow aircraft cannot run from a fight, so they go with the army if there is one.
	slow := lead.Kind.Ammo == 0 && !s.land.cutOff && s.armyWorth > 2*worth(s.squads[flying])
	switch {
	case a.threat.ours && lead.Kind.WeaponAgainst(a.threat.armour) != nil && lead.Pos.Within(a.threat.pos, 3*skirmish):
		s.send(attackMove(a.threat.pos), ready...)
		return
	case slow && len(s.squads[striking]) > 0:
		s.send(attackMove(a.strike.core.Toward(a.strike.goal, skirmish/6)), ready...)
		return
	case !slow && s.v.Tick >= s.skill.truce && worth(ready)*3 >= worth(s.squads[flying])*2:
		if e := airTarget(s, ready); e != nil {
			s.send(attack(e), ready...)
			return
		}
	}
	if s.land.cutOff && !s.foundEnemy() {
		s.send(attackMove(s.land.enemy), ready...) // nobody else can go and look
		return
	}
	s.send(attackMove(s.land.rally), ready...)
}

// airTarget returns the best target for wing, or nil if all are too well covered.
func airTarget(s *situation, wing []*unit) (best *fog.Entity) {
	lead, most := wing[0], int64(0)
	for _, list := range [...][]*fog.Entity{s.foes, s.targets} {
		for _, e := range list {
			w := lead.Kind.WeaponAgainst(e.Kind.Armour)
			if w == nil || e.Shielded || e.Kind.Class == rules.Infantry {
				continue
			}
			damage := min(int64(w.Damage*w.Versus[e.Kind.Armour]/100)*int64(len(wing)), int64(e.HP))
			gain := int64(e.Kind.Cost) * damage / int64(e.HP)
			if isHarvester(e) || damage == int64(e.HP) {
				gain *= 2
			}
			gain = gain * 1000 / int64(20+e.Pos.Dist(lead.Pos).Floor())
			if gain <= most || !s.maySweep() {
				continue
			}
			flak := s.flakNear(e.Pos) + s.intel.interceptors
			if gain = gain * 500 / int64(500+flak); gain > most && flak*2 <= worth(wing) {
				best, most = e, gain
			}
		}
	}
	return best
}

// flakNear returns the worth of the known enemies near p that can hit aircraft.
func (s *situation) flakNear(p fixed.Vec) (sum rules.Credits) {
	const cover = skirmish * 3 / 4
	for _, e := range s.targets {
		if e.Pos.Within(p, cover) && !e.Unpowered && e.Kind.WeaponAgainst(rules.AirArmour) != nil {
			sum += e.Kind.Cost
		}
	}
	for i := range s.intel.sightings {
		seen := &s.intel.sightings[i]
		if seen.pos.Within(p, cover) && s.v.Tick-seen.at < minute && seen.kind.WeaponAgainst(rules.AirArmour) != nil {
			sum += min(seen.kind.Cost, 700)
		}
	}
	return sum
}

// intercept sends the aircraft that fight only others after the nearest that is clear
// of flak. Meanwhile they cover the strike, or home.
func intercept(s *situation, a *army) {
	wing := s.squads[intercepting]
	if len(wing) == 0 {
		return
	}
	prey := nearest(s.foes, wing[0].Pos, func(e *fog.Entity) bool {
		return e.Kind.Class == rules.Aircraft && s.maySweep() && s.flakNear(e.Pos) <= worth(wing)
	})
	switch {
	case prey != nil:
		s.send(attack(prey), wing...)
	case len(s.squads[striking]) > 0 && s.flakNear(a.strike.core) <= worth(wing):
		s.send(move(a.strike.core), wing...)
	default:
		s.send(move(s.land.rally), wing...)
	}
}
