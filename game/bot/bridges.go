package bot

import (
	"ironstep/game/bot/internal/survey"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// crossing finds the fallen bridge that keeps the bot from its enemy.
type crossing struct {
	whole *survey.Chart // with every bridge standing
	walk  survey.Walk
	route []fixed.Cell
}

// noteBridges closes the fallen bridges on the chart and opens the others, and reports whether any has changed.
func (l *land) noteBridges(s *situation) (changed bool) {
	for _, e := range s.bridges {
		changed = l.chart.Set(e.Span.Cells, !e.Fallen) || changed
	}
	return changed
}

// firstRuin returns the first fallen bridge on the way that the bot would take to its enemy if all stood.
// Its id is 0 if there is none.
func (cr *crossing) firstRuin(s *situation) prize {
	if nearest(s.bridges, s.home, isFallen) == nil {
		return prize{}
	}
	if cr.whole == nil {
		cr.whole = survey.NewChart(s.v.Map, rules.Land)
	}
	cr.route = cr.walk.Route(cr.route[:0], cr.whole, s.home.Cell(), s.land.enemy.Cell())
	for _, c := range cr.route {
		if s.land.chart.Open(c) {
			continue
		}
		for _, e := range s.bridges {
			if e.Span.Cells.Has(c) {
				return prize{e.ID, e.Pos}
			}
		}
	}
	return prize{}
}
