package bot

import (
	"ironstep/fog"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// strike leads the attacking squad. It marches in legs, so that fast units
// wait for slow ones and the squad meets the enemy as one.
type strike struct {
	core   fixed.Vec // where most of the squad is
	target sim.ID    // a building, or 0 while it searches
	goal   fixed.Vec
	// fighting is the worth of the enemies that it is in contact with.
	fighting rules.Credits

	ashore survey.Walk // over the ground that it is on, while that is abroad
	walk   survey.Walk
	route  []fixed.Cell // to goal
	leg    int32        // the index in route that it is marching to
	legAt  rules.Tick
}

const (
	legCells = 14
	legTicks = 14 * second // it waits no longer for one leg
)

// begin makes units the strike.
func (st *strike) begin(s *situation, units []*unit) {
	st.target, st.route = 0, st.route[:0]
	s.assign(striking, units...)
}

func (st *strike) advance(s *situation, sc *scouts) {
	st.fighting = 0
	if len(s.squads[striking]) == 0 {
		return
	}
	st.core = core(s.squads[striking], skirmish/2)
	st.absorbRelief(s)
	squad := s.squads[striking]

	if foe := st.contact(s); foe != nil {
		danger := s.dangerNear(foe.Pos, skirmish)
		st.fighting = danger.Cost
		beaten := s.friendsNear(st.core, skirmish*4/3).Against(danger) < s.breakingPoint(squad)
		if beaten && !s.abroad(st.core) && !squad[0].Shielded && len(s.squads[harvesting]) > 0 {
			s.assign(fleeing, s.squads[relieving]...)
			s.assign(fleeing, s.squads[striking]...)
			return
		}
		st.legAt = s.v.Tick
		s.send(attackMove(foe.Pos), squad...)
		return
	}
	target := st.aim(s, sc)
	if target != nil && !target.Remembered && st.core.Within(target.Pos, skirmish*3/4) {
		s.send(attack(target), squad...)
		return
	}
	s.send(attackMove(st.waypoint(s)), squad...)
}

// stranded reports whether the strike is on the bot's side of a fallen bridge, or of the sea, and its goal is not.
func (st *strike) stranded(s *situation) bool {
	return len(s.squads[striking]) > 0 && s.land.cutOff && s.land.reachable(st.core) && !s.land.reachable(st.goal)
}

func attack(e *fog.Entity) errand { return errand{verb: sim.Attack, target: e.ID, to: e.Pos} }

// absorbRelief draws the relief toward the strike, and takes in those that have arrived.
func (st *strike) absorbRelief(s *situation) {
	changed := false
	for _, u := range s.squads[relieving] {
		if u.Pos.Within(st.core, skirmish) {
			u.duty, changed = striking, true
		}
	}
	if changed {
		s.regroup()
	}
	relief := s.squads[relieving]
	if len(relief) == 0 {
		return
	}
	// It is not worth an action to correct the course for every step that the strike takes.
	to := st.core
	if last := relief[0].errand; last.verb == sim.AttackMove && last.to.Within(to, skirmish*2/3) {
		to = last.to
	}
	s.send(attackMove(to), relief...)
}

// contact returns the nearest armed enemy on the ground that the squad must deal with, or nil.
func (st *strike) contact(s *situation) *fog.Entity {
	reach := skirmish*2/3 + spread(s.squads[striking])/2
	fights := func(e *fog.Entity) bool {
		return e.Pos.Within(st.core, reach) && e.Kind.Class != rules.Aircraft && !e.Kind.IsShip() && !e.Unpowered &&
			e.Kind.WeaponAgainst(rules.HeavyArmour) != nil
	}
	if e := nearest(s.foes, st.core, fights); e != nil {
		return e
	}
	return nearest(s.targets, st.core, fights)
}

// ground returns a walk over the ground that the strike is on.
func (st *strike) ground(s *situation) *survey.Walk {
	if !s.abroad(st.core) {
		return &s.land.walk
	}
	if !st.ashore.Reaches(st.core.Cell()) {
		st.ashore.Measure(s.land.chart, st.core.Cell())
	}
	return &st.ashore
}

// aim keeps the goal up to date, and returns the building there, or nil.
func (st *strike) aim(s *situation, sc *scouts) *fog.Entity {
	target := s.v.Entity(st.target)
	if target != nil && s.v.Hostile(target.Owner) {
		return target
	}
	st.target = 0
	goal := st.goal
	if target = chooseTarget(s, st.core, st.ground(s)); target != nil {
		st.target, goal = target.ID, target.Pos
	} else if len(s.foes) > 0 {
		goal = nearest(s.foes, st.core, anything).Pos
	} else if len(st.route) == 0 || s.sees(goal) {
		goal = sc.pick(s, st.core, sc.hunting(s), st.ground(s))
	}
	if len(st.route) == 0 || !goal.Within(st.goal, sameGoal) {
		st.route, st.leg = st.walk.Route(st.route[:0], s.land.chart, st.core.Cell(), goal.Cell()), 0
		st.route = append(st.route, goal.Cell())
		st.legAt = s.v.Tick
	}
	st.goal = goal
	return target
}

// chooseTarget returns the enemy building that is best attacked from p, or
// nil: one that is near, poorly defended, vital, or under an ally's attack.
func chooseTarget(s *situation, p fixed.Vec, ground *survey.Walk) (best *fog.Entity) {
	var least int32
	for _, e := range s.targets {
		cost := e.Pos.Dist(p).Floor()
		switch {
		case !ground.Reaches(e.Pos.Cell()):
			cost += 2 * rules.MaxMapSide
		case e.Kind.Income > 0:
			cost += 25
		case isDock(e) || isProducer(e) || e.Kind.Super.Effect != rules.NoEffect:
			cost -= 4
		}
		const allyPull = 30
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

// waypoint returns the end of the current leg, and starts the next once the squad has closed up.
func (st *strike) waypoint(s *situation) fixed.Vec {
	if !s.skill.gathers {
		return st.goal
	}
	squad, last := s.squads[striking], int32(len(st.route))-1
	at := st.route[st.leg].Centre()
	closedUp := worthNear(squad, at, spread(squad)+2*fixed.One)*10 >= worth(squad)*7
	if closedUp || s.v.Tick-st.legAt > legTicks {
		st.leg, st.legAt = min(st.leg+legCells, last), s.v.Tick
	}
	// A fight or a warp may have carried the squad further on.
	for i := last; i > st.leg; i-- {
		if st.route[i].Centre().Within(st.core, 4*fixed.One) {
			st.leg = min(i+legCells/2, last)
		}
	}
	return st.route[st.leg].Centre()
}
