package bot

import (
	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// harbourRange is how many cells from home a base creeps to the water.
	harbourRange = 26
	// leastSea is the fewest cells of water that are more than a pond.
	leastSea = 150
	// mostStations bounds the points of a coast from which ships choose.
	mostStations = 256
)

// sea is the bot's picture of the water nearest to its home.
type sea struct {
	site     fixed.Rect  // for a shipyard
	stations []fixed.Vec // along the coast; empty if there is no such water
	walk     survey.Walk // from site
}

// survey looks for a harbour, and charts the coast that can be reached from it.
func (sa *sea) survey(s *situation) {
	sa.stations = sa.stations[:0]
	yard := s.kit.Producers[hulls]
	if yard == nil || !s.v.Map.HasWater() || !sa.findHarbour(s, yard) {
		return
	}
	sa.walk.Measure(survey.NewChart(s.v.Map, rules.Sea), sa.site.Min)
	coast, cells := sa.walk.Edge()
	for i := 0; cells >= leastSea && i < len(coast); i += len(coast)/mostStations + 1 {
		sa.stations = append(sa.stations, coast[i].Centre())
	}
}

// findHarbour picks the site nearest to home that has open water all round it, and reports whether there is one.
func (sa *sea) findHarbour(s *situation, yard *rules.Kind) (found bool) {
	if len(s.shipyards) > 0 {
		sa.site = s.shipyards[0].Footprint()
		return true
	}
	least := fixed.Int(harbourRange).Sq()
	for c := range (fixed.Rect{Min: s.home.Cell(), Max: s.home.Cell()}).Grow(harbourRange).Cells {
		site := yard.FootprintAt(c)
		if d := site.Centre().DistSq(s.home); d < least && s.v.Map.Suits(rules.Sea, site.Grow(1)) {
			sa.site, least, found = site, d, true
		}
	}
	return found
}

// harbour returns where ships wait, which is p if the bot knows of no harbour.
func (sa *sea) harbour(p fixed.Vec) fixed.Vec {
	if len(sa.stations) == 0 {
		return p
	}
	return sa.site.Centre()
}

// sails reports whether the bot's ships can get to p.
func (sa *sea) sails(p fixed.Vec) bool {
	return len(sa.stations) > 0 && sa.walk.Reaches(p.Cell())
}

// station returns the point of the coast that is nearest to p, or p itself if ships can get there.
func (sa *sea) station(p fixed.Vec) fixed.Vec {
	if len(sa.stations) == 0 || sa.sails(p) {
		return p
	}
	best := sa.stations[0]
	for _, at := range sa.stations {
		if at.DistSq(p) < best.DistSq(p) {
			best = at
		}
	}
	return best
}

// matters reports whether ships are worth their price: the water parts the bot from
// its enemy, or carries the enemy's ships, or lets its own shell the enemy's base.
func (sa *sea) matters(s *situation) bool {
	if len(sa.stations) == 0 {
		return false
	}
	return s.land.overseas() || s.intel.navy > 0 || sa.station(s.land.enemy).Within(s.land.enemy, arsenal.ShoreRange(s.kit.Bombard))
}

// inReach reports whether a shipyard can go up at the harbour.
func (sa *sea) inReach(s *situation) bool {
	reach := sim.Reach(s.v.Rules, sa.site)
	return nearest(s.base, s.home, func(e *fog.Entity) bool { return reach.Overlaps(e.Footprint()) }) != nil
}

// next returns what to build next toward a shipyard, or nil. A chain of power plants takes the base to the water.
func (sa *sea) next(s *situation) *rules.Kind {
	const mostSpare = 6 // plants
	switch yard := s.kit.Producers[hulls]; {
	case s.count(yard) > 0 || !sa.matters(s):
		return nil
	case sa.inReach(s):
		if s.v.ClearFor(yard, sa.site) {
			return yard
		}
	case s.kit.Plant != nil && s.sparePower() < mostSpare*s.kit.Plant.Power:
		return s.kit.Plant
	}
	return nil
}
