package bot

import (
	"slices"

	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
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

// army moves ground fighters between the reserve, which defends, and the columns, which attack.
type army struct {
	threat  threat   // the worst of threats, if there are any
	threats []threat // from the worst down
	strike  column
	pincer  column // attacks a second place at the same time
	lent    bool   // the strike set out only because an ally called
	// waitingSince is when the last strike ended.
	waitingSince rules.Tick
	// readySince is when the reserve became large enough for the next. The longer ago, the worse the odds that it accepts.
	readySince rules.Tick
}

func newArmy() army { return army{strike: column{duty: striking}, pincer: column{duty: flanking}} }

func (a *army) command(s *situation, sc *scouts) {
	a.findThreats(s)
	a.takeInLanded(s)
	if s.dropping() {
		a.takeInDropped(s)
	}
	if len(s.squads[striking]) == 0 {
		s.assign(inReserve, s.squads[relieving]...)
		a.lent = false
	} else {
		a.waitingSince, a.readySince = s.v.Tick, s.v.Tick
	}
	if a.mustRecall(s) || a.strike.stranded(s) {
		a.recall(s)
	}
	a.answer(s)
	hills, ahead := findHills(s)
	// A mission's partner relieves its strike, but starts one only when it is called.
	if (len(hills) == 0 || ahead) && (!s.partnering() || len(s.squads[striking]) > 0) {
		a.launch(s)
	}
	a.absorbRelief(s)
	if a.strike.advance(s, sc) {
		s.assign(fleeing, slices.Concat(s.squads[striking], s.squads[relieving])...)
		s.call.until = 0
	}
	a.leadPincer(s, sc)
	flee(s)
	for i := range a.threats {
		a.threats[i].repel(s)
	}
	dislodge(s)
	postPickets(s)
	if len(hills) > 0 {
		holdHills(s, hills)
	} else {
		s.send(attackMove(s.land.rally), s.squads[inReserve]...)
	}
	freeFire(s)
}

// recall brings the strike and its relief back into the reserve.
func (a *army) recall(s *situation) {
	s.assign(inReserve, slices.Concat(s.squads[striking], s.squads[relieving])...)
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
	if len(reserve) == 0 || s.v.Tick < s.skill.truce && !s.footloose() || a.threat.force.Cost*6 > worth(reserve) && !s.footloose() {
		return
	}
	if len(s.squads[striking]) > 0 {
		a.relieve(s)
		return
	}
	waited := s.v.Tick - a.waitingSince
	// A large wave is worth waiting for only while the harvesters can soon pay for it.
	const smallWave, perHarvester = 6000, 1000
	wave := min(s.opening.wave, max(smallWave, perHarvester*rules.Credits(len(s.squads[harvesting]))))
	if s.skill.armyGrowth > 0 {
		wave = min(wave, 4*s.skill.armyGrowth)
	}
	// With no base, no harvester, or after a long wait, no larger army is coming.
	desperate := s.footloose() || len(s.squads[harvesting]) == 0 && waited > minute || waited > 8*minute
	ready := worth(reserve)
	if ready < wave {
		a.readySince = s.v.Tick
	}
	if !desperate && (ready < wave || worthNear(reserve, core(reserve, skirmish), skirmish)*4 < ready*3) {
		return
	}
	target := chooseTarget(s, s.land.rally, &s.land.walk, anything)
	if s.land.cutOff && (target == nil || !s.land.reachable(target.Pos)) {
		return
	}
	if target == nil {
		a.strike.begin(s, reserve)
		return
	}
	const boldest = 85
	nerve := max(s.skill.attackAt*s.opening.caution/arsenal.Even-arsenal.Odds((s.v.Tick-a.readySince)/(4*second)), boldest)
	defenders := s.intel.armies[target.Owner].Plus(s.intel.unseen).Plus(s.towersNear(target.Pos, skirmish))
	if s.skill.attackAt > 0 && !desperate && s.force(reserve).Plus(alliesNear(s, target.Pos)).Against(defenders) < nerve {
		return
	}
	var dread int32
	if s.skill.flanks {
		dread = wariness
		a.detachPincer(s, target, defenders)
	}
	a.strike.begin(s, s.squads[inReserve])
	a.strike.setOut(s, target, dread)
}

// relieve sends those at the rally point after the strike, once they are enough to look after themselves on the way.
func (a *army) relieve(s *situation) {
	const leastRelief = 2400 // credits
	strike := worth(s.squads[striking])
	if !s.skill.reinforces || s.abroad(a.strike.core) || strike >= max(largeArmy, 2*s.intel.strongestEnemy().Cost) {
		return
	}
	reserve := s.squads[inReserve]
	gathered := slices.DeleteFunc(slices.Clone(reserve), func(u *unit) bool { return !u.Pos.Within(s.land.rally, 2*spread(reserve)) })
	if worth(gathered) >= max(strike/4, leastRelief) {
		s.assign(relieving, gathered...)
	}
}

// absorbRelief draws the relief toward the strike, and takes in those that have arrived.
func (a *army) absorbRelief(s *situation) {
	arrived := slices.DeleteFunc(slices.Clone(s.squads[relieving]), func(u *unit) bool { return !u.Pos.Within(a.strike.core, skirmish) })
	s.assign(striking, arrived...)
	relief := s.squads[relieving]
	if len(relief) == 0 {
		return
	}
	// It is not worth an action to correct the course for every step that the strike takes.
	to := a.strike.core
	if last := relief[0].errand; last.verb == sim.AttackMove && last.to.Within(to, skirmish*2/3) {
		to = last.to
	}
	s.send(attackMove(to), relief...)
}

// alliesNear sums up the allies' units that are on their way to p, or there.
func alliesNear(s *situation, p fixed.Vec) (f arsenal.Force) {
	for _, e := range s.friends {
		if e.Owner != s.seat && arsenal.IsFighter(e.Kind) && e.Pos.Within(p, 2*skirmish) {
			s.addTo(&f, e)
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
