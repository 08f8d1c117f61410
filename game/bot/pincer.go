package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/rules"
)

const leastPincer = 2400 // credits

// detachPincer sends the fastest quarter of the reserve at a dock away from the strike's target, if
// they can take it and the rest are still a match for the defenders.
func (a *army) detachPincer(s *situation, first *fog.Entity, defenders arsenal.Force) {
	reserve := s.squads[inReserve]
	if len(s.squads[flanking]) > 0 || worth(reserve) < 4*leastPincer {
		return
	}
	second := chooseTarget(s, s.land.rally, &s.land.walk, func(e *fog.Entity) bool {
		return isDock(e) && !e.Pos.Within(first.Pos, 3*skirmish/2) && s.land.reachable(e.Pos)
	})
	party, rest := fastest(reserve, worth(reserve)/4, func(k *rules.Kind) bool { return arsenal.HitsHard(k, rules.BuildingArmour) })
	if second == nil || party == nil || s.force(party).Against(s.dangerNear(second.Pos, skirmish*3/4)) < 2*arsenal.Even ||
		s.force(rest).Against(defenders) < arsenal.Even*11/10 {
		return
	}
	a.pincer.begin(s, party)
	a.pincer.setOut(s, second, stealth)
}

// leadPincer holds the pincer short of its target until the strike is as near to its own. Where the two meet, they become one.
func (a *army) leadPincer(s *situation, sc *scouts) {
	pincer, strike := &a.pincer, &a.strike
	together := len(s.squads[flanking]) > 0 && len(s.squads[striking]) > 0
	switch {
	case pincer.stranded(s):
		s.assign(inReserve, s.squads[flanking]...)
	case together && pincer.core.Within(strike.core, skirmish) && pincer.goal.Within(strike.goal, skirmish):
		s.assign(striking, s.squads[flanking]...)
	}
	pincer.waits = together && strike.fighting == 0 && !s.called() && pincer.left() > 0 && pincer.left() <= 2*legCells && strike.left() > pincer.left()+legCells/2
	if pincer.advance(s, sc) {
		s.assign(fleeing, s.squads[flanking]...)
	}
}

// fastest parts units into the fastest that pass the test and together are worth so much, and the rest. It returns nil if there are too few.
func fastest(units []*unit, sum rules.Credits, test func(*rules.Kind) bool) (party, rest []*unit) {
	units = slices.Clone(units)
	slices.SortStableFunc(units, func(a, b *unit) int { return int(b.Kind.Speed - a.Kind.Speed) })
	for _, u := range units {
		if sum > 0 && test(u.Kind) {
			party, sum = append(party, u), sum-u.Kind.Cost
		} else {
			rest = append(rest, u)
		}
	}
	if sum > 0 {
		return nil, nil
	}
	return party, rest
}
