package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// leader is the seat of a mission's first player.
const leader sim.Seat = 0

// partnering reports whether the bot has a mission's second force. It then goes by the objectives' markers, and not by
// where the enemy lives.
func (s *situation) partnering() bool {
	m := &s.v.Mission
	return s.seat != leader && !s.v.Hostile(leader) && len(m.Objectives) > 0 &&
		!slices.ContainsFunc(m.Counters, func(c fog.Counter) bool { return c.Team != 0 })
}

// nearestMarker returns the one nearest to p that passes a test, of the objectives that are required and open.
// The test is also given what the marker points to, if the View has that.
func (s *situation) nearestMarker(p fixed.Vec, test func(fog.Marker, *fog.Entity) bool) (best fog.Marker, found bool) {
	for _, o := range s.v.Mission.Objectives {
		if o.State != mission.Open || o.Optional {
			continue
		}
		for _, m := range o.Markers {
			if (!found || m.At.DistSq(p) < best.At.DistSq(p)) && test(m, s.v.Entity(m.Entity)) {
				best, found = m, true
			}
		}
	}
	return best, found
}

// assist does what a mission asks of single units. It hands the leader those for which it has no use, since the mission may have.
func assist(s *situation) {
	if idle := s.squads[unemployed]; len(idle) > 0 && !s.v.Players[leader].Defeated {
		s.act(sim.Order{Verb: sim.GiveUnits, Ally: leader, Units: []sim.ID{idle[0].id}})
	}
	for _, u := range s.squads[capturing] {
		seize(s, u)
	}
	for _, d := range [...]duty{striking, sailing, flying} {
		huntMarked(s, s.squads[d])
	}
}

// seize sends a captor for a marked building or fallen bridge once friends have cleared it. Until then it follows the strike.
func seize(s *situation, u *unit) {
	m, found := s.nearestMarker(u.Pos, func(m fog.Marker, e *fog.Entity) bool {
		return e != nil && (e.Fallen || e.Kind.Capturable && e.Owner == sim.Neutral) && s.maySweep() &&
			s.dangerNear(m.At, skirmish/2).Cost == 0 && s.friendsNear(m.At, skirmish).Cost > 0
	})
	if found {
		s.send(errand{verb: sim.Capture, target: m.Entity, to: m.At}, u)
	} else if strike := s.squads[striking]; len(strike) > 0 {
		s.send(move(core(strike, skirmish/2).Toward(u.Pos, skirmish/2)), u)
	}
}

// huntMarked turns a squad on the nearest marked enemy unit, so that it does not fire at what stands beside that.
func huntMarked(s *situation, squad []*unit) {
	if len(squad) == 0 {
		return
	}
	at := core(squad, skirmish)
	m, found := s.nearestMarker(at, func(m fog.Marker, e *fog.Entity) bool {
		return e != nil && e.Kind.Class != rules.Building && s.v.Hostile(e.Owner) && m.At.Within(at, 2*skirmish)
	})
	if found {
		quarry := s.v.Entity(m.Entity)
		s.send(attack(quarry), slices.DeleteFunc(slices.Clone(squad), func(u *unit) bool { return u.Kind.WeaponFor(quarry.Kind) == nil })...)
	}
}

// post returns the marked place for the army, which is the nearest to its home of those that it can walk to, if it is a
// match for what it knows to be there. With no base it leaves an only place to the leader, whose army it then follows.
// A place by its own base it guards as it would any, from its rally point.
func (s *situation) post() (fixed.Vec, bool) {
	const wave = 8000 // credits; an army that can still grow waits for so much
	place := func(m fog.Marker, e *fog.Entity) bool {
		return (e == nil || e.Kind.Class == rules.Building) && s.maySweep() && s.land.reachable(nearestOn(&s.land.walk, m.At))
	}
	m, found := s.nearestMarker(s.home, place)
	_, several := s.nearestMarker(s.home, func(other fog.Marker, e *fog.Entity) bool { return other != m && place(other, e) })
	if !found || s.footloose() && !several {
		return fixed.Vec{}, false
	}
	at, squad := nearestOn(&s.land.walk, m.At), s.squads[striking]
	if !s.footloose() && at.Within(s.home, skirmish) {
		s.land.rally = at
		return at, false
	}
	if len(squad) == 0 {
		if squad = s.squads[inReserve]; len(s.squads[harvesting]) > 0 && worth(squad) < wave {
			return at, false
		}
	}
	return at, s.force(squad).Plus(alliesNear(s, at)).Against(s.dangerNear(at, skirmish)) >= arsenal.Even
}
