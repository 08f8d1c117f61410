package bot

import (
	"cmp"
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// threat is an attack on the bot's base or harvesters, or on an ally's base.
type threat struct {
	active bool
	ours   bool
	pos    fixed.Vec
	armour rules.Armour  // of the attacker at pos
	force  arsenal.Force // the attackers round pos
	towers arsenal.Force // the team's towers that cover pos
}

// allyRange is how far from home a bot goes to defend an ally.
const allyRange = 90 * fixed.One

// mostThreats is how many attacks a bot answers at once.
const mostThreats = 3

// findThreats lists the attacks that are under way.
func (a *army) findThreats(s *situation) {
	a.threats = a.threats[:0]
	for _, e := range s.foes {
		// Aircraft that strike once and leave cannot be chased. One attacker stands for those round it.
		if !isArmed(e) && !e.Kind.Captures && e.Kind.Cargo.Slots == 0 || e.Kind.Ammo > 0 ||
			slices.ContainsFunc(a.threats, func(t threat) bool { return e.Pos.Within(t.pos, skirmish*5/6) }) || !s.maySweep() {
			continue
		}
		ours := s.endangers(e)
		if !ours && (!e.Pos.Within(s.home, allyRange) || countNear(s.alliedBase, e.Pos, skirmish, anything) == 0) {
			continue
		}
		a.threats = append(a.threats, threat{
			active: true, ours: ours, pos: e.Pos, armour: e.Kind.Armour, force: s.dangerNear(e.Pos, skirmish), towers: s.coverAt(e.Pos),
		})
		slices.SortStableFunc(a.threats, func(a, b threat) int { return cmp.Compare(b.weight(), a.weight()) })
		a.threats = a.threats[:min(len(a.threats), mostThreats)]
	}
	if len(a.threats) == 0 {
		if t := unseenThreat(s); t.active {
			a.threats = append(a.threats, t)
		}
	}
	if a.threat = (threat{}); len(a.threats) > 0 {
		a.threat = a.threats[0]
	}
	if !s.skill.adapts {
		a.threats = a.threats[:min(len(a.threats), 1)]
	}
}

// weight ranks threats. The bot's own base comes before an ally's.
func (t *threat) weight() int64 {
	if t.ours {
		return 4 * (int64(t.force.Cost) + 1)
	}
	return int64(t.force.Cost) + 1
}

// coverAt sums up the team's towers and garrisons that can fire on p, or nearly.
func (s *situation) coverAt(p fixed.Vec) (f arsenal.Force) {
	for _, e := range s.friends {
		if e.Kind.Class == rules.Building && e.Pos.Within(p, skirmish*2/3) {
			s.addTo(&f, e)
		}
	}
	return f
}

// endangers reports whether an enemy is near the bot's base or rally point, or after a harvester near them.
func (s *situation) endangers(e *fog.Entity) bool {
	if e.Pos.Within(s.land.rally, skirmish) || slices.ContainsFunc(s.base, func(b *fog.Entity) bool { return b.Pos.Within(e.Pos, skirmish) }) {
		return true
	}
	return slices.ContainsFunc(s.squads[harvesting], func(u *unit) bool {
		return u.Pos.Within(e.Pos, skirmish*2/3) && s.maySweep() && countNear(s.base, u.Pos, 2*skirmish, anything) > 0
	})
}

// unseenThreat guesses where something is that shells the base from beyond
// sight, unless an air strike or a tower explains the damage.
func unseenThreat(s *situation) threat {
	if slices.ContainsFunc(s.intel.sightings, func(seen sighting) bool { return seen.kind.Ammo > 0 && s.v.Tick-seen.at < trustPlace }) {
		return threat{}
	}
	for _, e := range s.base {
		if e.HitAt > 0 && s.v.Tick-e.HitAt < 4*second && s.maySweep() && s.towersNear(e.Pos, skirmish).Cost == 0 {
			pos := e.Pos.Toward(s.land.enemy, skirmish*2/3)
			return threat{active: true, ours: true, pos: pos, armour: rules.LightArmour, force: s.dangerNear(pos, skirmish)}
		}
	}
	return threat{}
}

// repel sends as much of the reserve as the threat calls for, the nearest first.
// It leaves the cover of the base only at good odds, and at hopeless ones
// gathers behind the base, so that new units are not lost one by one.
func (t *threat) repel(s *situation) {
	const ample = 3 * arsenal.Even
	reserve := slices.DeleteFunc(slices.Concat(s.squads[inReserve], s.squads[guarding]), func(u *unit) bool { return u.posted })
	if len(reserve) == 0 {
		return
	}
	// Those that are far from both the fight and the others would come too late to count.
	var ready arsenal.Force
	body := core(reserve, skirmish/2)
	for _, u := range reserve {
		if !s.skill.gathers || u.Pos.Within(body, skirmish) || u.Pos.Within(t.pos, 3*skirmish/2) {
			s.addTo(&ready, u.Entity)
		}
	}
	odds := ready.Plus(t.towers).Plus(alliesNear(s, t.pos)).Against(t.force)
	refuge := s.home.Add(s.home.Sub(t.pos).Resized(skirmish / 2))
	switch {
	case odds < storming && s.towersNear(t.pos, skirmish*2/3).Cost*2 > t.force.Cost:
		return // it stands under its own towers
	case odds < s.breakingPoint(reserve)*3/4 && t.pos.Within(s.home, 3*skirmish/2) && t.towers.Cost == 0:
		s.send(move(refuge), reserve...)
		for _, u := range reserve {
			u.posted = true
		}
		return
	case odds < s.skill.retreatAt*3/2 && !t.pos.Within(s.land.rally, skirmish*2/3) && countNear(s.base, t.pos, skirmish*2/3, anything) == 0,
		odds < s.breakingPoint(reserve) && !t.pos.Within(s.home, 3*skirmish/2):
		return
	}
	rank := func(u *unit) int64 {
		if u.Kind.WeaponAgainst(t.armour) == nil {
			return wholeMap.Sq()
		}
		return u.Pos.DistSq(t.pos)
	}
	slices.SortFunc(reserve, func(a, b *unit) int { return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.id, b.id)) })
	var sent arsenal.Force
	n := 0
	for ; n < len(reserve) && (n < 3 || sent.Against(t.force) < ample); n++ {
		if rank(reserve[n]) == wholeMap.Sq() && t.force.Cost <= s.intel.air {
			break
		}
		s.addTo(&sent, reserve[n].Entity)
		reserve[n].posted = true
	}
	s.send(attackMove(t.pos), reserve[:n]...)
}

// freeFire undoes a hold-fire stance that a human may have left.
func freeFire(s *situation) {
	var ids []sim.ID
	for _, e := range s.friends {
		if e.Owner == s.seat && e.Stance == sim.HoldFire {
			ids = append(ids, e.ID)
		}
	}
	if len(ids) > 0 {
		s.act(sim.Order{Verb: sim.SetStance, Units: ids, Stance: sim.Defensive})
	}
}
