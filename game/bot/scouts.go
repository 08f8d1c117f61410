package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// spot is a place worth a look.
type spot struct {
	pos      fixed.Vec
	interest int32 // worth a detour of so many cells
	seenAt   rules.Tick
}

// How interesting each sort of spot is.
const (
	startInterest = 400
	fieldInterest = 60
	spotSpacing   = 6 // cells between the spots that cover the rest of the map
)

const (
	expendable = 300 // credits
	spyEvery   = 35 * second
)

// scouts find the enemy, keep an eye on it, and hunt down its last buildings.
type scouts struct {
	spots     []spot // starts and fields, and then the rest of the map
	landmarks int32  // how many are starts and fields
	nextAt    rules.Tick
	// Every other spy goes round the enemy's army, to see what lies behind it and which fields it mines.
	sneaks bool
	detour march
	wanted bool // a scout is due
}

func (sc *scouts) explore(s *situation, a *army) {
	if sc.spots == nil {
		sc.chart(s)
	}
	for i := range sc.spots {
		if s.sees(sc.spots[i].pos) {
			sc.spots[i].seenAt = s.v.Tick + 1
		}
	}
	if !a.threat.ours && !s.footloose() && !s.partnering() {
		sc.muster(s)
	}
	for i := 0; i < len(s.squads[scouting]); i++ {
		if u := s.squads[scouting][i]; !sc.steer(s, u) {
			s.assign(fleeing, u)
			i--
		}
	}
}

func (sc *scouts) chart(s *situation) {
	add := func(c fixed.Cell, interest int32) {
		sp := spot{pos: c.Centre(), interest: interest}
		if s.v.State(c) != fog.Unexplored {
			sp.seenAt = 1
		}
		sc.spots = append(sc.spots, sp)
	}
	for _, c := range s.v.Map.Starts {
		add(c, startInterest)
	}
	for _, f := range s.land.fields {
		add(f.Heart, fieldInterest)
	}
	sc.landmarks = int32(len(sc.spots))
	for y := int32(spotSpacing / 2); y < s.v.Map.Size.Y+spotSpacing/2; y += spotSpacing {
		for x := int32(spotSpacing / 2); x < s.v.Map.Size.X+spotSpacing/2; x += spotSpacing {
			add(s.v.Map.Bounds().Nearest(fixed.Cell{X: x, Y: y}), 0)
		}
	}
}

// hunting reports whether the bot has looked at every start, and knows of no enemy building.
func (sc *scouts) hunting(s *situation) bool {
	return len(s.targets) == 0 && !slices.ContainsFunc(sc.spots[:len(s.v.Map.Starts)], func(sp spot) bool {
		return sp.seenAt == 0 && s.land.reachable(sp.pos)
	})
}

// muster takes the cheapest and fastest units out of the reserve, as the search needs them.
func (sc *scouts) muster(s *situation) {
	const hunters = 8
	want := 0
	switch {
	case sc.hunting(s):
		want = hunters
	case s.v.Tick >= sc.nextAt && (s.skill.spies || !s.foundEnemy() && s.v.Tick >= s.skill.truce/2):
		want = 1
	}
	if sc.wanted = len(s.squads[scouting]) < want; !sc.wanted {
		return
	}
	var best *unit
	price := func(u *unit) int64 { return int64(u.Kind.Cost+100) << 16 / int64(max(u.Kind.Speed, 1)) }
	for i := range s.units {
		u := &s.units[i]
		free := u.duty == inReserve || want > 1 && (u.duty == striking || u.duty == flying)
		if s.land.overseas() && (want > 1 || s.foundEnemy()) {
			free = u.duty == flying && want > 1
		}
		if free && (best == nil || price(u) < price(best)) {
			best = u
		}
	}
	// Once the enemy is found, a dear unit is not worth the risk so often.
	if best != nil && (want > 1 || best.Kind.Cost <= expendable || !s.foundEnemy() && (sc.nextAt == 0 || !s.skill.adapts) || s.v.Tick >= sc.nextAt+spyEvery && s.armyWorth > 5*best.Kind.Cost) {
		best.errand = errand{}
		s.assign(scouting, best)
		sc.nextAt, sc.wanted = s.v.Tick+spyEvery, false
		sc.sneaks, sc.detour.route = !sc.sneaks && s.foundEnemy(), sc.detour.route[:0]
	}
}

// foundEnemy reports whether the bot knows where an enemy's base is.
func (s *situation) foundEnemy() bool {
	return slices.ContainsFunc(s.targets, marksBase)
}

// steer sends a scout to its next spot, and reports whether it should carry on.
func (sc *scouts) steer(s *situation, u *unit) bool {
	hunting := sc.hunting(s)
	if !hunting && s.foundEnemy() && (len(s.squads[scouting]) > 1 || !s.skill.spies) {
		return false
	}
	// A scout that is cheap enough to lose looks on for as long as it lives.
	if !hunting && u.Kind.Cost > expendable && (s.dangerNear(u.Pos, skirmish).Cost > u.Kind.Cost || s.foundEnemy() && u.Pos.Within(s.land.enemy, skirmish/2)) {
		return false
	}
	if sc.sneaks = sc.sneaks && !hunting && sc.sneak(s, u); sc.sneaks {
		return true
	}
	if u.errand.verb != 0 {
		goal := &sc.spots[sc.nearest(u.errand.to)]
		if u.Idle && s.v.Tick-u.orderedAt > nagTicks {
			goal.seenAt = s.v.Tick // it can get no nearer
		}
		if goal.seenAt < u.orderedAt {
			return true
		}
	}
	ground := &s.land.walk
	if u.Kind.Class == rules.Aircraft {
		ground = nil
	}
	s.send(move(sc.pick(s, u.Pos, hunting, ground)), u)
	return true
}

// sneak leads a spy, clear of known danger, to whichever field on the enemy's side has gone unseen for
// longest, for its distance. It reports whether there is one.
func (sc *scouts) sneak(s *situation, u *unit) bool {
	m := &sc.detour
	if len(m.route) == 0 || s.sees(m.route[len(m.route)-1].Centre()) || u.Idle && m.left() == 0 && s.v.Tick-m.legAt > legTicks {
		var best *spot
		var most int32
		for i := len(s.v.Map.Starts); i < int(sc.landmarks); i++ {
			sp := &sc.spots[i]
			if len(m.route) > 0 && sp.pos.Cell() == m.route[len(m.route)-1] {
				sp.seenAt = s.v.Tick // it has seen it, or can get no nearer
			}
			score := int32(min(s.v.Tick-sp.seenAt, grudge)/(2*second)) - sp.pos.Dist(u.Pos).Floor() - sp.pos.Dist(s.land.enemy).Floor()/2
			if s.v.Tick-sp.seenAt > spyEvery && s.land.reachable(sp.pos) && sp.pos.DistSq(s.land.enemy) < sp.pos.DistSq(s.home) && (best == nil || score > most) {
				best, most = sp, score
			}
		}
		if best == nil {
			return false
		}
		s.navigator.approach(s, m, u.Pos, best.pos, s.force([]*unit{u}), stealth)
	}
	s.send(move(m.waypoint(s, []*unit{u}, u.Pos)), u)
	return true
}

// nearest returns the index of the spot nearest to p.
func (sc *scouts) nearest(p fixed.Vec) (best int32) {
	least := sc.spots[0].pos.DistSq(p)
	for i := range sc.spots {
		if d := sc.spots[i].pos.DistSq(p); d < least {
			best, least = int32(i), d
		}
	}
	return best
}

// pick returns the spot most worth a walk from p that no scout is heading for. ground is nil for an aircraft.
func (sc *scouts) pick(s *situation, p fixed.Vec, everywhere bool, ground *survey.Walk) fixed.Vec {
	spots := sc.spots
	if !everywhere {
		spots = spots[:sc.landmarks]
	}
	found := s.foundEnemy()
	best, most := s.land.enemy, int32(-1<<31)
	for _, sp := range spots {
		// Each four seconds unseen are worth a cell's walk, and never seen is worth its interest.
		score := int32(min(s.v.Tick-sp.seenAt, 10*minute)/(4*second)) - max(sp.pos.Dist(p), skirmish).Floor()
		switch {
		case sp.seenAt > s.v.Tick-10*second && sp.seenAt > 0:
			continue
		case found && sp.pos.Within(s.land.enemy, 2*skirmish):
			score += 2 * startInterest
		case sp.seenAt == 0:
			score += sp.interest
		case everywhere && sp.seenAt < s.v.Tick-3*minute:
			score += min(sp.interest, fieldInterest)
		}
		taken := func(u *unit) bool { return u.errand.to.Within(sp.pos, 2*skirmish) }
		if score > most && (ground == nil || ground.Reaches(sp.pos.Cell())) && (!everywhere || !slices.ContainsFunc(s.squads[scouting], taken) || sp.pos.Within(p, skirmish)) {
			best, most = sp.pos, score
		}
	}
	return best
}
