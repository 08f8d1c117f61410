package bot

import (
	"ironstep/fog"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// manoeuvre makes the short moves that win a fight. Turrets fire on all the while.
func manoeuvre(s *situation, fighters []*unit) {
	var falling, crushing []*unit
	var from, through *fog.Entity
	for _, u := range fighters {
		if u.spokenFor || u.Kind.TurretTurn == 0 || u.Shielded || !s.maySweep() {
			continue
		}
		foe := nearest(s.foes, u.Pos, func(e *fog.Entity) bool {
			return e.Kind.Class != rules.Aircraft && e.Kind.WeaponAgainst(u.Kind.Armour) != nil
		})
		switch {
		case foe == nil:
		case s.wounded(u):
			// One order moves only those that are close together.
			if falling == nil || u.Pos.Within(falling[0].Pos, skirmish/3) {
				falling, from = append(falling, u), foe
			}
		case s.mayCrush(u, foe):
			if crushing == nil || u.Pos.Within(crushing[0].Pos, skirmish/2) {
				crushing, through = append(crushing, u), foe
			}
		}
	}
	if falling != nil {
		at := middle(falling)
		s.dash(at.Add(at.Sub(from.Pos).Resized(3*fixed.One)), second*5/4, falling)
	}
	if crushing != nil {
		s.dash(through.Pos.Add(through.Pos.Sub(middle(crushing)).Resized(3*fixed.One)), 2*second, crushing)
	}
}

// wounded reports whether u is nearly dead and under fire, and has friends to draw that fire.
func (s *situation) wounded(u *unit) bool {
	return u.HP*100 < u.Kind.HP*45 && s.v.Tick-u.HitAt <= s.skill.reaction &&
		countNear(s.friends, u.Pos, skirmish/2, anything) > 2
}

// mayCrush reports whether u should drive over foe and those round it.
func (s *situation) mayCrush(u *unit, foe *fog.Entity) bool {
	return u.Kind.Crushes && foe.Kind.Crushable && u.Kind.Speed > foe.Kind.Speed && u.Pos.Within(foe.Pos, skirmish/2) &&
		countNear(s.foes, foe.Pos, 2*fixed.One, func(e *fog.Entity) bool { return e.Kind.Crushable }) >= 3
}

// dash moves units, and leaves them to it for a while.
func (s *situation) dash(to fixed.Vec, ticks rules.Tick, units []*unit) {
	if s.land.reachable(to) {
		s.insist(move(to), ticks, units...)
	}
}

// middle returns the average position of units.
func middle(units []*unit) fixed.Vec {
	var offset fixed.Vec
	for _, u := range units {
		offset = offset.Add(u.Pos.Sub(units[0].Pos).Scale(1, fixed.Num(len(units))))
	}
	return units[0].Pos.Add(offset)
}
