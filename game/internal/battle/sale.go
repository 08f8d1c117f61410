package battle

import (
	"slices"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
)

// sale stands before the outbox, and asks before the sale that would lose the match.
type sale struct {
	*state
	command.Outbox
	held *sim.Order // until the player answers
}

// Send implements command.Outbox.
func (s *sale) Send(order sim.Order) {
	if order.Verb == sim.Sell && s.loses(order) {
		s.held = new(order)
	} else {
		s.Outbox.Send(order)
	}
}

// loses reports whether a sale, after those that are still on their way, leaves nothing to stay in the match with.
func (s *sale) loses(order sim.Order) bool {
	own, sold := &s.view.Players[s.seat].Holdings, slices.Clone(order.Units)
	for _, earlier := range s.match.AppendUnplayed(nil) {
		if earlier.Verb == sim.Sell {
			sold = append(sold, earlier.Units...)
		}
	}
	for i := range s.view.Entities {
		if e := &s.view.Entities[i]; e.Owner == s.seat && own.StavesOffDefeat(e.Kind) && !slices.Contains(sold, e.ID) {
			return false
		}
	}
	return true
}

func (s *sale) asking() bool { return s.held != nil }

// update places the question, for as long as there is still something to sell.
func (s *sale) update() {
	if !s.asking() {
		return
	}
	if !s.playing() || s.view.Entity(s.held.Units[0]) == nil {
		s.held = nil
		return
	}
	yes, answered := s.u.Ask("sell", ui.Question{Title: s.T("short.sell"), Text: s.T("battle.sell_last_ask"), Back: s.T("battle.back")})
	if yes {
		s.Outbox.Send(*s.held)
	}
	if answered {
		s.held = nil
	}
}
