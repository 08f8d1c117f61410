package bot

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// economy keeps harvesters at work, and finds them new fields.
type economy struct {
	stock rules.Credits // ore left in the fields that the bot's docks serve
	mines int32         // those of the fields that are not spent
	docks int32         // at those
	next  *field        // the best field with no dock yet, or nil
	gap   fixed.Num     // from the base to next

	balancedAt rules.Tick
}

const (
	spentField = 2500 // credits' worth of ore, below which a field is not worth a dock
	// creepRange is how far a chain of power plants may stretch to a field. Beyond it, a truck goes.
	creepRange = 32 * fixed.One
	// mostSparePlants is how many plants that it does not need a bot builds to get there.
	mostSparePlants = 5
	// shortHaul is how far from the heart of a field a new dock should stand.
	shortHaul = 7 * fixed.One
	// lastOre is the credits' worth in stock for each harvester at which a bot looks for more: about five minutes' digging.
	lastOre = 6000
)

// review takes stock of the fields.
func (ec *economy) review(s *situation) {
	ec.stock, ec.mines, ec.docks, ec.next = 0, 0, 0, nil
	var least int32
	for i := range s.land.fields {
		f := &s.land.fields[i]
		switch {
		case f.docks > 0:
			ec.stock += f.ore
			if f.ore >= spentField {
				ec.mines++
				ec.docks += f.docks
			}
		case f.ore >= 2*spentField && !f.claimed && s.land.reachable(f.pos) && (f.balkedAt == 0 || f.balkedAt > dockRange-2*fixed.One):
			// A field on the enemy's side of the map is a last resort.
			if f.pos.Dist(s.home) > f.pos.Dist(s.land.enemy)*5/4 && s.foundEnemy() && s.armyWorth < 2*s.intel.strongestEnemy().Cost {
				continue
			}
			// Near is good, and so is far from the enemy.
			cost := 4*s.land.walk.To(f.Heart) - f.pos.Dist(s.land.enemy).Floor() - int32(min(f.ore, 40_000)/2000)
			if f.rich && s.skill.adapts {
				cost -= richPull(s)
			}
			if ec.next == nil || cost < least {
				ec.next, least = f, cost
			}
		}
	}
	if ec.next != nil {
		ec.gap = fixed.Int(2 * rules.MaxMapSide)
		if e := nearest(s.base, ec.next.pos, anything); e != nil {
			ec.gap = e.Pos.Dist(ec.next.pos)
		}
	}
}

// richPull returns what rich ore counts for in the choice of a field, where a cell's walk counts 4. Maps put it
// where both sides pass, so a bot with no army to hold it would lose all that it built there to the first attack.
func richPull(s *situation) int32 {
	const holding = 15_000 // credits' worth of army
	if s.armyWorth < holding {
		return -100
	}
	return 60
}

// balked reports whether the last building for the next field got no nearer to it, and none has since.
func (ec *economy) balked() bool { return ec.next.balkedAt > 0 && ec.gap > ec.next.balkedAt-fixed.One }

// inReach reports whether a dock can go up beside the next field.
func (ec *economy) inReach(s *situation) bool {
	return ec.next != nil && !ec.balked() && ec.gap <= shortHaul+fixed.Int(s.v.Rules.Economy.BuildReach)
}

// creepable reports whether the next field is a few buildings away.
func (ec *economy) creepable(s *situation) bool {
	return ec.next != nil && !ec.inReach(s) && !ec.balked() && s.kit.Plant != nil && ec.gap <= creepRange &&
		fixed.Int(min(s.land.walk.To(ec.next.Heart), 1000)) <= ec.next.pos.Dist(s.home)*4/3
}

// note marks the next field as one that the base cannot spread to, if a site meant for it is too far off. It reports whether it is.
func (ec *economy) note(s *situation, k *rules.Kind, site fixed.Vec) bool {
	const stride = 2 * fixed.One
	failed := k == s.kit.Dock && ec.inReach(s) && !site.Within(ec.next.pos, dockRange) ||
		k == s.kit.Plant && ec.creepable(s) && !site.Within(ec.next.pos, ec.gap-stride)
	if failed {
		ec.next.balkedAt = ec.gap
	}
	return failed
}

// expansion returns what to build next toward a dock at the next field, or nil.
func (ec *economy) expansion(s *situation) *rules.Kind {
	switch {
	case ec.next == nil || s.kit.Dock == nil || s.queued(s.kit.Dock) > 0:
		return nil
	case ec.inReach(s):
		return s.kit.Dock
	case s.count(s.kit.Truck) > 0:
		return nil
	case ec.creepable(s) && s.sparePower() < mostSparePlants*s.kit.Plant.Power:
		return s.kit.Plant
	}
	return s.kit.Truck
}

// runningDry reports whether the served fields will soon be spent.
func (ec *economy) runningDry(s *situation) bool {
	return ec.stock < lastOre*rules.Credits(len(s.squads[harvesting]))
}

// exhausted reports whether all the ore that the bot can get at is spent, so that no larger army is coming.
func (ec *economy) exhausted(s *situation) bool {
	return s.v.Tick >= longMatch && ec.mines == 0 && ec.next == nil
}

// fleet returns how many harvesters the bot has use for.
func (ec *economy) fleet(s *situation) int32 {
	return min(s.skill.harvesters*s.opening.fleet/100, 4+int32(ec.stock/spentField))
}

// dockSite returns where a new dock is best put.
func (ec *economy) dockSite(s *situation) fixed.Vec {
	if ec.inReach(s) {
		return ec.next.pos
	}
	if f := s.richestMine(); f != nil {
		return f.pos
	}
	if ec.next != nil {
		return ec.next.pos
	}
	return s.home
}

// richestMine returns the served field with the most ore for each dock, or nil if none would repay another.
func (s *situation) richestMine() (best *field) {
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.docks > 0 && f.ore >= 2*spentField*rules.Credits(f.docks+1) && (best == nil || f.ore/rules.Credits(f.docks) > best.ore/rules.Credits(best.docks)) {
			best = f
		}
	}
	return best
}
