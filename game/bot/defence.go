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

// threat is the worst attack on the bot's base or harvesters, or failing that on an ally's base.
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

func findThreat(s *situation) (t threat) {
	var worst int64
	var weighed fixed.Vec
	for _, e := range s.foes {
		// Aircraft that strike once and leave cannot be chased. One attacker stands for those round it.
		if !isArmed(e) && !e.Kind.Captures || e.Kind.Ammo > 0 || t.active && e.Pos.Within(weighed, skirmish/2) || !s.maySweep() {
			continue
		}
		ours := s.endangers(e)
		if !ours && (!e.Pos.Within(s.home, allyRange) || countNear(s.alliedBase, e.Pos, skirmish, anything) == 0) {
			continue
		}
		weighed = e.Pos
		force := s.dangerNear(e.Pos, skirmish)
		weight := int64(force.Cost) + 1
		if ours {
			weight *= 4
		}
		if weight > worst {
			t, worst = threat{active: true, ours: ours, pos: e.Pos, armour: e.Kind.Armour, force: force}, weight
		}
	}
	if !t.active {
		return unseenThreat(s)
	}
	for _, e := range s.friends {
		if arsenal.IsTower(e.Kind) && e.Pos.Within(t.pos, skirmish*2/3) {
			s.kit.Add(&t.towers, e.Kind, e.HP)
		}
	}
	return t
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
// sight, unless an air strike explains the damage.
func unseenThreat(s *situation) threat {
	if slices.ContainsFunc(s.intel.sightings, func(seen sighting) bool { return seen.kind.Ammo > 0 && s.v.Tick-seen.at < trustPlace }) {
		return threat{}
	}
	for _, e := range s.base {
		if e.HitAt > 0 && s.v.Tick-e.HitAt < 4*second {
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
	if !t.active {
		return
	}
	reserve := s.squads[inReserve]
	odds := s.force(reserve).Plus(t.towers).Plus(alliesNear(s, t.pos)).Against(t.force)
	refuge := s.home.Add(s.home.Sub(t.pos).Resized(skirmish / 2))
	switch {
	case odds < s.breakingPoint(reserve)*3/4 && t.pos.Within(s.home, 3*skirmish/2) && t.towers.Cost == 0:
		s.send(move(refuge), reserve...)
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
		s.kit.Add(&sent, reserve[n].Kind, reserve[n].HP)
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
