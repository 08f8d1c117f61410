package bot

import (
	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// column leads an attacking squad to one building after another.
type column struct {
	duty duty
	march
	core   fixed.Vec // where most of the squad is
	target sim.ID    // a building, or 0 while it searches
	goal   fixed.Vec
	// fighting is the worth of the enemies that it is in contact with.
	fighting  rules.Credits
	waits     bool // at the end of its leg
	committed bool // it has no way back

	ashore survey.Walk // over the ground that it is on, while that is abroad
}

// begin makes units the column's squad.
func (c *column) begin(s *situation, units []*unit) {
	c.target, c.route, c.core, c.waits, c.committed = 0, c.route[:0], core(units, skirmish/2), false, false
	s.assign(c.duty, units...)
}

// setOut starts a new column on its way to a target.
func (c *column) setOut(s *situation, target *fog.Entity, dread int32) {
	c.target, c.goal = target.ID, target.Pos
	s.navigator.approach(s, &c.march, c.core, c.goal, s.force(s.squads[c.duty]), dread)
}

// advance gives the squad its orders, and reports whether it is beaten.
func (c *column) advance(s *situation, sc *scouts) (beaten bool) {
	c.fighting = 0
	squad := s.squads[c.duty]
	if len(squad) == 0 {
		return false
	}
	c.core = core(squad, skirmish/2)
	if foe := c.contact(s); foe != nil {
		danger := s.dangerNear(foe.Pos, skirmish)
		c.fighting, c.legAt = danger.Cost, s.v.Tick
		mayFlee := !c.committed && !s.abroad(c.core) && !squad[0].Shielded && len(s.squads[harvesting]) > 0
		if mayFlee && s.friendsNear(c.core, skirmish*4/3).Against(danger) < s.breakingPoint(squad) {
			s.navigator.setback, s.navigator.setbackAt = foe.Pos, s.v.Tick
			return true
		}
		if !besiege(s, squad, c.core, foe) {
			s.send(attackMove(foe.Pos), squad...)
		}
		return false
	}
	target := c.aim(s, sc)
	prey := nearest(s.foes, c.core, isHarvester)
	switch {
	case s.skill.raids && prey != nil && prey.Pos.Within(c.core, skirmish*2/3):
		s.send(attackMove(prey.Pos), squad...)
	case target != nil && !target.Remembered && c.core.Within(target.Pos, skirmish*3/4):
		s.send(attack(target), squad...)
	case !s.skill.gathers:
		s.send(attackMove(c.goal), squad...)
	case c.waits:
		c.legAt = s.v.Tick
		s.send(attackMove(c.route[c.leg].Centre()), squad...)
	default:
		s.send(attackMove(c.waypoint(s, squad, c.core)), squad...)
	}
	return false
}

// besiege has the units that outrange a tower shell it while the rest stand clear, and reports whether there are enough of them.
func besiege(s *situation, squad []*unit, at fixed.Vec, tower *fog.Entity) bool {
	if tower.Kind.Class != rules.Building || !s.skill.counters && !s.opening.besieges {
		return false
	}
	reach := s.kit.Reach(tower.Fitted())
	guns := s.outranging(squad, tower)
	// A squad that would lose little by storming the towers has no time for a siege.
	const overwhelming = 4 * arsenal.Even
	if worth(guns) < 2*tower.Kind.Cost || s.force(squad).Against(s.towersNear(tower.Pos, skirmish*2/3)) > overwhelming {
		return false
	}
	s.send(attack(tower), guns...)
	s.send(move(tower.Pos.Add(at.Sub(tower.Pos).Resized(reach+spread(squad)))), squad...)
	return true
}

// outranging returns those of units that can shell a tower from beyond its reach.
func (s *situation) outranging(units []*unit, tower *fog.Entity) (guns []*unit) {
	const margin = fixed.One
	for _, u := range units {
		if arsenal.ShoreRange(u.Fitted()) > s.kit.Reach(tower.Fitted())+margin {
			guns = append(guns, u)
		}
	}
	return guns
}

// stranded reports whether the column is on the bot's side of a fallen bridge, or of the sea, and its goal is not.
func (c *column) stranded(s *situation) bool {
	return len(s.squads[c.duty]) > 0 && s.land.cutOff && s.land.reachable(c.core) && !s.land.reachable(c.goal) && !s.called()
}

func attack(e *fog.Entity) errand { return errand{verb: sim.Attack, target: e.ID, to: e.Pos} }

// contact returns the nearest armed enemy on the ground that the squad must deal with, or nil.
func (c *column) contact(s *situation) *fog.Entity {
	reach := skirmish*2/3 + spread(s.squads[c.duty])/2
	fights := func(e *fog.Entity) bool {
		return e.Pos.Within(c.core, reach) && e.Kind.Class != rules.Aircraft && !e.Kind.IsShip() && !e.Unpowered &&
			(e.Kind.WeaponAgainst(rules.HeavyArmour) != nil || e.Kind.Cargo.Fires && e.FiredAt > 0)
	}
	if e := nearest(s.foes, c.core, fights); e != nil {
		return e
	}
	return nearest(s.targets, c.core, fights)
}

// ground returns a walk over the ground that the column is on.
func (c *column) ground(s *situation) *survey.Walk {
	if !s.abroad(c.core) {
		return &s.land.walk
	}
	if !c.ashore.Reaches(c.core.Cell()) {
		c.ashore.Measure(s.land.chart, c.core.Cell())
	}
	return &c.ashore
}

// aim keeps the goal up to date, and returns the building there, or nil.
func (c *column) aim(s *situation, sc *scouts) *fog.Entity {
	called := s.called() && c.duty == striking && !s.abroad(c.core)
	target := s.v.Entity(c.target)
	if target != nil && s.v.Hostile(target.Owner) && (!called || target.Pos.Within(s.call.at, skirmish)) {
		return target
	}
	goal := c.goal
	if called {
		goal = s.call.at
		target = nearest(s.targets, goal, func(e *fog.Entity) bool { return e.Pos.Within(goal, skirmish) })
	} else {
		target = chooseTarget(s, c.core, c.ground(s), anything)
	}
	switch c.target = 0; {
	case target != nil:
		c.target, goal = target.ID, target.Pos
	case called:
	case len(s.foes) > 0:
		goal = nearest(s.foes, c.core, anything).Pos
	case len(c.route) == 0 || s.sees(goal):
		goal = sc.pick(s, c.core, sc.hunting(s), c.ground(s))
	}
	if len(c.route) == 0 || !goal.Within(c.goal, sameGoal) {
		s.navigator.direct(s, &c.march, c.core, goal)
		c.goal = goal
	}
	return target
}

// chooseTarget returns the enemy building that is best attacked from p, of those that pass the test, or
// nil: one that is near, poorly defended, vital, on rich ore, or under an ally's attack.
func chooseTarget(s *situation, p fixed.Vec, ground *survey.Walk, test func(*fog.Entity) bool) (best *fog.Entity) {
	// In cells of the way there.
	const sideshow, vital, rich, allyPull = 25, 4, 20, 30
	var least int32
	for _, e := range s.targets {
		cost := e.Pos.Dist(p).Floor()
		switch {
		case !test(e):
			continue
		case !ground.Reaches(e.Pos.Cell()):
			cost += 2 * rules.MaxMapSide
		case e.Kind.Income > 0 || s.skill.flanks && isArmed(e) && !e.Pos.Within(p, skirmish):
			cost += sideshow
		case isDock(e) && s.skill.adapts && s.maySweep() && s.land.richNear(e.Pos):
			cost -= rich
		case isDock(e) || isProducer(e) || e.Kind.Super.Effect != rules.NoEffect:
			cost -= vital
		}
		if best != nil && (cost-allyPull >= least || !s.maySweep()) {
			continue
		}
		cost += int32(s.towersNear(e.Pos, skirmish*2/3).Cost/300) - min(int32(alliesNear(s, e.Pos).Cost/100), allyPull)
		if best == nil || cost < least {
			best, least = e, cost
		}
	}
	return best
}
