package bot

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// work steers the harvesters and trucks that need it.
func (ec *economy) work(s *situation) {
	for _, u := range s.squads[harvesting] {
		if s.maySweep() {
			ec.harvest(s, u)
		}
	}
	if s.skill.balances {
		ec.balance(s)
	}
	for _, u := range s.squads[settling] {
		if s.maySweep() {
			ec.settle(s, u)
		}
	}
}

func (ec *economy) harvest(s *situation, u *unit) {
	const underFire, calm = 2 * second, 12 * second
	if s.skill.mends && u.HitAt > 0 && s.v.Tick-u.HitAt < underFire && !u.Pos.Within(s.land.rally, 8*fixed.One) &&
		s.friendsNear(u.Pos, skirmish).Cost < s.dangerNear(u.Pos, skirmish).Cost {
		s.send(move(s.land.rally), u)
		return
	}
	// One that has run out of ore may wander off to the enemy's.
	working := len(u.Tasks) > 0 && u.Tasks[0].Verb == sim.Harvest && (u.Load > 0 || !s.trespasses(u.Tasks[0].To))
	fled := u.errand.verb == sim.Move && !u.Idle && s.v.Tick-u.HitAt < calm
	if working && !u.Idle || fled || s.v.Tick-u.orderedAt < calm/2 {
		return
	}
	if f := s.safeOre(u.Pos); f != nil {
		s.resend(errand{verb: sim.Harvest, to: f.pos}, u)
	}
}

// trespasses reports whether p is nearer to the enemy's buildings than to the bot's.
func (s *situation) trespasses(p fixed.Vec) bool {
	return countNear(s.targets, p, enemyRange, isDock) > 0 && countNear(s.base, p, enemyRange, isDock) == 0
}

// safeOre returns the nearest field that is worth the trip and not under the enemy's guns, or nil.
func (s *situation) safeOre(from fixed.Vec) (best *field) {
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.ore >= spentField/2 && (f.docks > 0 || !f.claimed) && s.land.reachable(f.pos) &&
			(best == nil || f.pos.DistSq(from) < best.pos.DistSq(from)) && s.maySweep() && s.dangerNear(f.pos, skirmish).Cost == 0 {
			best = f
		}
	}
	return best
}

// balance moves one empty harvester from the most crowded of the bot's fields to the least.
func (ec *economy) balance(s *situation) {
	if s.v.Tick-ec.balancedAt < 4*second {
		return
	}
	ec.balancedAt = s.v.Tick
	var mover *unit
	var to *field
	var poorest, richest rules.Credits // ore for each harvester
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.docks == 0 || !s.maySweep() {
			continue
		}
		var crew rules.Credits
		var empty *unit
		for _, u := range s.squads[harvesting] {
			if len(u.Tasks) > 0 && u.Tasks[0].Verb == sim.Harvest && u.Tasks[0].To.Within(f.pos, dockRange) {
				if crew++; u.Load == 0 {
					empty = u
				}
			}
		}
		if empty != nil && (mover == nil || f.ore/crew < poorest) {
			mover, poorest = empty, f.ore/crew
		}
		if share := f.ore / (crew + 1); share > richest && s.dangerNear(f.pos, skirmish).Cost == 0 {
			to, richest = f, share
		}
	}
	// The drive costs a load or so, which a small gain would not repay.
	if mover != nil && to != nil && richest > 2*poorest {
		s.resend(errand{verb: sim.Harvest, to: to.pos}, mover)
	}
}
