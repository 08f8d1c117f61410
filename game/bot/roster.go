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

// duty is the squad that a unit belongs to.
type duty int32

const (
	inReserve duty = iota // gathers at home, and defends it
	guarding              // stands where the bot was hurt
	striking
	flanking  // in the pincer, or dropped behind the enemy
	relieving // on its way to join the strike
	fleeing
	raiding
	scouting
	flying
	intercepting
	sailing
	ferrying
	boarding  // on its way into a carrier, a bunker or a house
	servicing // at the depot
	harvesting
	settling
	capturing
	unemployed
	duties
)

// unit is one of the bot's own, with what the bot remembers about it.
type unit struct {
	*fog.Entity
	id        sim.ID
	duty      duty
	errand    errand
	orderedAt rules.Tick
	heldUntil rules.Tick // until then no part gives it another order
	spokenFor bool       // a part has dealt with it in this thought
	posted    bool       // it has been counted against a threat in this thought
}

// roster keeps the bot's units in squads.
type roster struct {
	units, previous []unit // by rising ID
	squads          [duties][]*unit
}

// callRoll drops the units that are gone, and gives new ones their first duty.
func (r *roster) callRoll(v *fog.View) {
	r.units, r.previous = r.previous[:0], r.units
	known := r.previous
	for i := range v.Entities {
		e := &v.Entities[i]
		if e.Owner != v.Seat || e.Kind.Class == rules.Building {
			continue
		}
		for len(known) > 0 && known[0].id < e.ID {
			known = known[1:]
		}
		u := unit{id: e.ID, duty: firstDuty(e.Kind)}
		if len(known) > 0 && known[0].id == e.ID {
			u = known[0]
		}
		u.Entity, u.spokenFor, u.posted = e, v.Tick < u.heldUntil, false
		r.units = append(r.units, u)
	}
	r.regroup()
}

func firstDuty(k *rules.Kind) duty {
	switch {
	case k.Capacity > 0:
		return harvesting
	case k.DeploysTo != rules.NoKind:
		return settling
	case k.Captures:
		return capturing
	case arsenal.IsCarrier(k):
		return ferrying
	case !arsenal.IsFighter(k):
		return unemployed
	case k.IsShip():
		return sailing
	case arsenal.IsInterceptor(k):
		return intercepting
	case k.Class == rules.Aircraft:
		return flying
	}
	return inReserve
}

// regroup refills the squads, after duties have changed.
func (r *roster) regroup() {
	for d := range r.squads {
		r.squads[d] = r.squads[d][:0]
	}
	for i := range r.units {
		u := &r.units[i]
		r.squads[u.duty] = append(r.squads[u.duty], u)
	}
}

// assign moves units to another squad. Slices of squads taken earlier are then stale.
func (r *roster) assign(d duty, units ...*unit) {
	for _, u := range units {
		u.duty = d
	}
	if len(units) > 0 {
		r.regroup()
	}
}

// worth returns what units cost.
func worth(units []*unit) (sum rules.Credits) {
	for _, u := range units {
		sum += u.Kind.Cost
	}
	return sum
}

// worthNear returns what those of units cost that are within r of p.
func worthNear(units []*unit, p fixed.Vec, r fixed.Num) (sum rules.Credits) {
	for _, u := range units {
		if u.Pos.Within(p, r) {
			sum += u.Kind.Cost
		}
	}
	return sum
}

// spread returns the radius that units fill when they stand together.
func spread(units []*unit) fixed.Num { return fixed.Int(3 + int32(fixed.Sqrt(int64(len(units))))) }

// core returns the position of the unit with the most of the others within r.
// Unlike their average, it is a place where a unit can stand. units must not be empty.
func core(units []*unit, r fixed.Num) fixed.Vec {
	const samples = 12
	best, most := units[0].Pos, rules.Credits(0)
	for i := 0; i < len(units); i += len(units)/samples + 1 {
		if w := worthNear(units, units[i].Pos, r); w > most {
			best, most = units[i].Pos, w
		}
	}
	return best
}

// force sums up units.
func (s *situation) force(units []*unit) (f arsenal.Force) {
	for _, u := range units {
		s.addTo(&f, u.Entity)
	}
	return f
}

// sortByDistance puts the units nearest to p first.
func sortByDistance(units []*unit, p fixed.Vec) {
	slices.SortStableFunc(units, func(a, b *unit) int { return cmp.Compare(a.Pos.DistSq(p), b.Pos.DistSq(p)) })
}

// hits reports whether u can fire at aircraft, or at the ground.
func (u *unit) hits(air bool) bool {
	if air {
		return u.Kind.WeaponAgainst(rules.AirArmour) != nil
	}
	return u.Kind.WeaponAgainst(rules.LightArmour) != nil
}
