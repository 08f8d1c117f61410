package bot

import (
	"slices"

	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// raiders are a few fast units that go for harvesters, and run from anything stronger.
type raiders struct {
	goal   fixed.Vec
	nextAt rules.Tick
}

const raidWorth = 1300 // credits

func (r *raiders) raid(s *situation) {
	if len(s.squads[raiding]) == 0 && !r.muster(s) {
		return
	}
	r.nextAt = s.v.Tick + 90*second
	squad := s.squads[raiding]
	at := core(squad, skirmish)
	prey := nearest(s.foes, at, isHarvester)
	switch {
	case s.friendsNear(at, skirmish).Against(s.dangerNear(at, skirmish*3/4)) < arsenal.Even*5/4:
		s.assign(fleeing, squad...)
	case prey != nil && prey.Pos.Within(at, skirmish):
		s.send(attack(prey), squad...)
	case !at.Within(r.goal, skirmish/3):
		s.send(move(r.goal), squad...)
	case s.v.Tick-squad[0].orderedAt > 45*second:
		s.assign(fleeing, squad...)
	}
}

// muster forms a raid if the bot has the units to spare and knows of a field to go to.
func (r *raiders) muster(s *situation) bool {
	if !s.skill.raids || s.v.Tick < r.nextAt {
		return false
	}
	r.nextAt = s.v.Tick + 10*second
	reserve := s.squads[inReserve]
	if worth(reserve) < 2*raidWorth || s.force(reserve).Against(s.intel.strongestEnemy()) < arsenal.Even {
		return false
	}
	f := softestField(s)
	if f == nil {
		return false
	}
	party := slices.DeleteFunc(slices.Clone(reserve), func(u *unit) bool { return !raids(u.Kind) })
	slices.SortStableFunc(party, func(a, b *unit) int { return int(b.Kind.Speed - a.Kind.Speed) })
	var sum rules.Credits
	for n, u := range party {
		if sum += u.Kind.Cost; sum >= raidWorth {
			r.goal = f.pos
			s.assign(raiding, party[:n+1]...)
			return true
		}
	}
	return false
}

// raids reports whether k is fast enough for a raid, and good against a harvester's armour.
func raids(k *rules.Kind) bool {
	w := k.WeaponAgainst(rules.HeavyArmour)
	return w != nil && w.Versus[rules.HeavyArmour] >= 80 && k.Speed*rules.TicksPerSecond >= fixed.Ratio(11, 4)
}

// softestField returns the field farthest from the enemy's base, of those that
// it mines with no tower on guard, or nil.
func softestField(s *situation) (best *field) {
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if !s.maySweep() || countNear(s.targets, f.pos, enemyRange, isDock) == 0 || !s.land.reachable(f.pos) || s.dangerNear(f.pos, skirmish*3/4).Cost > 0 {
			continue
		}
		if best == nil || countNear(s.targets, f.pos, enemyRange, anything) < countNear(s.targets, best.pos, enemyRange, anything) {
			best = f
		}
	}
	return best
}
