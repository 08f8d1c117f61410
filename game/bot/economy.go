package bot

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// economy keeps harvesters at work, and finds them new fields.
type economy struct {
	stock rules.Credits // ore left in the fields that the bot's docks serve
	mines int32         // those of the fields that are not spent
	next  *field        // the best field with no dock yet, or nil
	gap   fixed.Num     // from the base to next

	balancedAt rules.Tick
}

const (
	spentField = 2500 // credits' worth of ore, below which a field is not worth a dock
	// creepRange is how far a chain of power plants may stretch to a field. Beyond it, a truck goes.
	creepRange = 26 * fixed.One
)

// review takes stock of the fields.
func (ec *economy) review(s *situation) {
	ec.stock, ec.mines, ec.next = 0, 0, nil
	var least int32
	for i := range s.land.fields {
		f := &s.land.fields[i]
		switch {
		case f.docks > 0:
			ec.stock += f.ore
			if f.ore >= spentField {
				ec.mines++
			}
		case f.ore >= 2*spentField && !f.claimed && s.land.reachable(f.pos):
			// A field on the enemy's side of the map is a last resort.
			if f.pos.Dist(s.home) > f.pos.Dist(s.land.enemy)*5/4 && s.foundEnemy() && s.armyWorth < 2*s.intel.strongestEnemy().Cost {
				continue
			}
			// Near is good, and so are rich and far from the enemy.
			cost := 4*s.land.walk.To(f.Heart) - f.pos.Dist(s.land.enemy).Floor() - int32(min(f.ore, 40_000)/2000)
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

// inReach reports whether a dock can go up beside the next field.
func (ec *economy) inReach(s *situation) bool {
	return ec.next != nil && ec.gap <= dockRange+fixed.Int(s.v.Rules.Economy.BuildReach)-fixed.One
}

// creepable reports whether the next field is a few buildings away, over open ground.
func (ec *economy) creepable(s *situation) bool {
	return ec.next != nil && !ec.inReach(s) && ec.gap <= creepRange &&
		fixed.Int(min(s.land.walk.To(ec.next.Heart), 1000)) <= ec.next.pos.Dist(s.home)*4/3
}

// expansion returns what to build next toward a dock at the next field, or nil.
func (ec *economy) expansion(s *situation) *rules.Kind {
	switch {
	case ec.next == nil || s.kit.Dock == nil || s.queued(s.kit.Dock) > 0 || s.count(s.kit.Truck) > 0:
		return nil
	case ec.inReach(s):
		// Docks that find no site beside their field must not pile up.
		if s.count(s.kit.Dock) > 2+2*ec.served(s) {
			return nil
		}
		return s.kit.Dock
	case ec.creepable(s) && s.kit.Plant != nil && s.sparePower() < 3*s.kit.Plant.Power:
		return s.kit.Plant
	}
	return s.kit.Truck
}

// served returns how many fields have one of the bot's docks.
func (ec *economy) served(s *situation) (n int32) {
	for i := range s.land.fields {
		n += min(s.land.fields[i].docks, 1)
	}
	return n
}

// runningDry reports whether the served fields hold less than about two minutes' digging.
func (ec *economy) runningDry(s *situation) bool {
	return ec.stock < spentField*rules.Credits(len(s.squads[harvesting]))
}

// fleet returns how many harvesters the bot has use for.
func (ec *economy) fleet(s *situation) int32 {
	return min(s.skill.harvesters, 4+int32(ec.stock/spentField))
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

// richestMine returns the served field with the most ore for each dock, or nil.
func (s *situation) richestMine() (best *field) {
	for i := range s.land.fields {
		f := &s.land.fields[i]
		if f.docks > 0 && (best == nil || f.ore/rules.Credits(f.docks) > best.ore/rules.Credits(best.docks)) {
			best = f
		}
	}
	return best
}
