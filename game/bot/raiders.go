package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// raiders are a few fast units that go round the enemy's army for its harvesters, and run from anything stronger.
type raiders struct {
	march
	goal   fixed.Vec
	nextAt rules.Tick
	busyAt rules.Tick // when they were last on their way, or had prey
}

func (r *raiders) raid(s *situation, a *army) {
	const patience = 12 * second
	if len(s.squads[raiding]) == 0 && !r.muster(s, a) {
		return
	}
	r.nextAt = s.v.Tick + s.opening.raidPause
	squad := s.squads[raiding]
	at := core(squad, skirmish)
	prey := nearest(s.foes, at, isHarvester)
	switch {
	case s.friendsNear(at, skirmish).Against(s.dangerNear(at, skirmish*3/4)) < arsenal.Even*5/4:
		s.assign(fleeing, squad...)
	case prey != nil && prey.Pos.Within(at, skirmish):
		r.busyAt = s.v.Tick
		s.send(attack(prey), squad...)
	case !at.Within(r.goal, skirmish/3) && s.v.Tick-r.legAt < 2*legTicks && r.left() > 0:
		r.busyAt = s.v.Tick
		s.send(move(r.waypoint(s, squad, at)), squad...)
	case s.v.Tick-r.busyAt < patience:
		s.send(attackMove(r.goal), squad...)
	case !r.setOut(s, squad, r.goal):
		s.assign(fleeing, squad...)
	}
}

// muster forms a raid if the bot has the units to spare and knows of a field to go to.
func (r *raiders) muster(s *situation, a *army) bool {
	if !s.skill.raids || s.v.Tick < max(r.nextAt, s.skill.truce) || a.threat.ours {
		return false
	}
	const smallest, largest = 1200, 5000 // credits
	r.nextAt = s.v.Tick + 10*second
	reserve := s.squads[inReserve]
	party, _ := fastest(reserve, min(max(worth(reserve)*s.opening.raidShare/100, smallest), largest), raids)
	if party == nil || worth(reserve)*s.opening.raidShare < 50*smallest || worth(reserve) < 2*smallest || s.force(reserve).Against(s.intel.strongestEnemy()) < arsenal.Even*3/4 || !r.setOut(s, party, s.home) {
		return false
	}
	s.assign(raiding, party...)
	return true
}

// setOut starts a party on its way to a field other than the one at last, and reports whether there is one that it could take.
func (r *raiders) setOut(s *situation, party []*unit, last fixed.Vec) bool {
	force := s.force(party)
	f := softestField(s, force, last)
	if f == nil {
		return false
	}
	r.goal, r.busyAt = f.pos, s.v.Tick
	s.navigator.approach(s, &r.march, core(party, skirmish), f.pos, force, stealth)
	return true
}

// raids reports whether k is fast enough for a raid, and good against a harvester's armour.
func raids(k *rules.Kind) bool {
	return arsenal.HitsHard(k, rules.HeavyArmour) && k.Speed*rules.TicksPerSecond >= fixed.Ratio(11, 4)
}

// softestField returns the field with the fewest buildings round it, of those that the enemy mines
// and a party has good odds at, or nil. Rich ore comes first.
func softestField(s *situation, party arsenal.Force, last fixed.Vec) (best *field) {
	var least int32
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.pos == last || f.ore < spentField || !s.maySweep() || countNear(s.targets, f.pos, enemyRange, isDock) == 0 ||
			!s.land.reachable(f.pos) || party.Against(s.dangerNear(f.pos, skirmish*3/4)) < 2*arsenal.Even {
			continue
		}
		buildings := countNear(s.targets, f.pos, enemyRange, anything)
		if f.rich {
			buildings /= 2
		}
		if best == nil || buildings < least {
			best, least = f, buildings
		}
	}
	return best
}
