package bot

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// dodgeMargin is how far outside a strike's area a unit is still moved away.
const dodgeMargin = 2 * fixed.One

// dodge moves units out of the enemies' warned strikes, and keeps them out until those are over.
func dodge(s *situation) {
	for i := range s.v.Strikes {
		if warned := &s.v.Strikes[i]; s.skill.dodges && s.v.Hostile(warned.Seat) && s.maySweep() {
			scatter(s, warned)
		}
	}
}

// scatter sends each unit under a strike out by the nearest side, in one order for each side.
func scatter(s *situation, warned *sim.Strike) {
	danger := s.v.Rules.Kinds[warned.Kind].Super.Radius + dodgeMargin
	ways := []fixed.Vec{{X: fixed.One}, {X: -fixed.One}, {Y: fixed.One}, {Y: -fixed.One}}
	if sweep := warned.To.Sub(warned.From); sweep != (fixed.Vec{}) {
		ways = []fixed.Vec{sweep.Right(), sweep.Right().Right().Right()}
	}
	groups := make([][]*unit, len(ways))
	for i := range s.units {
		u := &s.units[i]
		out := u.Pos.Sub(nearestUnder(warned, u.Pos))
		if u.spokenFor || out.LenSq() > danger.Sq() {
			continue
		}
		best := 0
		for way := range ways {
			if out.Dot(ways[way]) > out.Dot(ways[best]) {
				best = way
			}
		}
		groups[best] = append(groups[best], u)
	}
	for way, group := range groups {
		if len(group) > 0 {
			to := nearestUnder(warned, middle(group)).Add(ways[way].Resized(danger + spread(group)))
			s.insist(move(to), warned.EndsAt-s.v.Tick+1, group...)
		}
	}
}

// nearestUnder returns the point of a strike's line that is nearest to p.
func nearestUnder(warned *sim.Strike, p fixed.Vec) fixed.Vec {
	sweep := warned.To.Sub(warned.From)
	along := p.Sub(warned.From).Dot(sweep) / int64(max(sweep.Len(), 1))
	if along <= 0 {
		return warned.From
	}
	return warned.From.Toward(warned.To, fixed.Num(along))
}
