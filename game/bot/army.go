package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// skirmish is the radius within which units take part in one fight.
	skirmish = 12 * fixed.One
	// largeArmy is the worth from which more units are better kept at home than sent after a strike.
	largeArmy = 24_000
	wholeMap  = 2 * rules.MaxMapSide * fixed.One
)

// army moves ground fighters between the reserve, which defends, and the strike, which attacks.
type army struct {
	threat threat
	strike strike
	// waitingSince is when the last strike ended. The longer ago, the worse the odds that it accepts.
	waitingSince rules.Tick
}

func (a *army) command(s *situation, sc *scouts) {
	a.threat = findThreat(s)
	a.takeInLanded(s)
	if len(s.squads[striking]) == 0 {
		s.assign(inReserve, s.squads[relieving]...)
	} else {
		a.waitingSince = s.v.Tick
	}
	if a.mustRecall(s) || a.strike.stranded(s) {
		s.assign(inReserve, s.squads[relieving]...)
		s.assign(inReserve, s.squads[striking]...)
	}
	a.launch(s)
	a.strike.advance(s, sc)
	flee(s)
	a.threat.repel(s)
	s.send(attackMove(s.land.rally), s.squads[inReserve]...)
	freeFire(s)
}

// takeInLanded adds to the strike those of the reserve that a carrier has set down beside it, or where they cannot walk home.
func (a *army) takeInLanded(s *situation) {
	var landed []*unit
	for _, u := range s.squads[inReserve] {
		beside := u.errand.verb == 0 && len(s.squads[striking]) > 0 && u.Pos.Within(a.strike.core, skirmish) && !u.Pos.Within(s.home, 2*skirmish)
		if beside || s.land.cutOff && s.abroad(u.Pos) {
			landed = append(landed, u)
		}
	}
	if len(landed) > 0 && len(s.squads[striking]) == 0 {
		a.strike.begin(s, landed)
	} else {
		s.assign(striking, landed...)
	}
}

// mustRecall reports whether home needs the strike, and the strike can get there in time.
func (a *army) mustRecall(s *situation) bool {
	t, strike := &a.threat, s.squads[striking]
	if len(strike) == 0 || !t.ours || !s.skill.reinforces || s.abroad(a.strike.core) || t.force.Cost*3 < worth(strike) {
		return false
	}
	if s.force(s.squads[inReserve]).Plus(t.towers).Against(t.force) >= arsenal.Even {
		return false
	}
	return !a.strike.core.Within(a.strike.goal, skirmish) || a.strike.core.Within(t.pos, 3*skirmish) || t.force.Cost > worth(strike)
}

// launch sends the reserve out: as a new strike, or to relieve the one under way.
func (a *army) launch(s *situation) {
	reserve := s.squads[inReserve]
	ready := worth(reserve)
	if ready == 0 || s.v.Tick < s.skill.truce || a.threat.force.Cost*6 > ready {
		return
	}
	if strike := s.squads[striking]; len(strike) > 0 {
		if s.skill.reinforces && !s.abroad(a.strike.core) && ready >= max(worth(strike)/5, 1200) && worth(strike) < max(largeArmy, 2*s.intel.strongestEnemy().Cost) {
			s.assign(relieving, reserve...)
		}
		return
	}
	waited := s.v.Tick - a.waitingSince
	wave := s.opening.wave
	if s.skill.armyGrowth > 0 {
		wave = min(wave, 4*s.skill.armyGrowth)
	}
	// With no harvester, or after a long wait, no larger army is coming.
	desperate := len(s.squads[harvesting]) == 0 && waited > minute || waited > 8*minute
	biding := s.opening.bides && s.kit.Super != nil && !s.charged()
	if !desperate && (ready < wave || biding || worthNear(reserve, core(reserve, skirmish), skirmish)*4 < ready*3) {
		return
	}
	target := chooseTarget(s, s.land.rally, &s.land.walk)
	if s.land.cutOff && (target == nil || !s.land.reachable(target.Pos)) {
		return
	}
	if target != nil && s.skill.attackAt > 0 && !desperate {
		const boldest = 85
		nerve := max(s.skill.attackAt-arsenal.Odds(waited/(5*second)), boldest)
		defenders := s.intel.armies[target.Owner].Plus(s.intel.unseen).Plus(s.towersNear(target.Pos, skirmish))
		if s.force(reserve).Plus(alliesNear(s, target.Pos)).Against(defenders) < nerve {
			return
		}
	}
	a.strike.begin(s, reserve)
}

// alliesNear sums up the allies' units that are on their way to p, or there.
func alliesNear(s *situation, p fixed.Vec) (f arsenal.Force) {
	for _, e := range s.friends {
		if e.Owner != s.seat && arsenal.IsFighter(e.Kind) && e.Pos.Within(p, 2*skirmish) {
			s.kit.Add(&f, e.Kind, e.HP)
		}
	}
	return f
}

// breakingPoint returns the odds below which a squad backs off. Turning away
// costs losses once it is trading fire, so it then holds on for longer.
func (s *situation) breakingPoint(squad []*unit) arsenal.Odds {
	engaged := 0
	for _, u := range squad {
		if s.engaged(u) {
			engaged++
		}
	}
	if engaged*3 > len(squad) {
		return s.skill.retreatAt * 2 / 3
	}
	return s.skill.retreatAt
}

// flee brings beaten units home without stopping to fight, and returns them to the reserve.
func flee(s *situation) {
	changed := false
	for _, u := range s.squads[fleeing] {
		if u.Pos.Within(s.land.rally, skirmish*2/3) || u.Idle && u.errand.to.Within(s.land.rally, sameGoal) {
			u.duty, changed = firstDuty(u.Kind), true
		}
	}
	if changed {
		s.regroup()
	}
	s.send(move(s.land.rally), s.squads[fleeing]...)
}
