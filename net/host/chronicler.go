package host

import (
	"ironstep/fog"
	"ironstep/net/internal/bounds"
	"ironstep/net/internal/journal"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// chronicler gathers the marks of the chapter that is under way.
type chronicler struct {
	chronicle record.Chronicle
	marks     []wire.Mark
	battle    wire.Mark // all the chapter's losses; none while its Weight is 0
	dearest   rules.Credits
}

// observe takes note of a step's events.
func (s *chronicler) observe(w *sim.World) {
	for _, e := range w.Events() {
		if e.Seat == sim.Neutral {
			continue
		}
		mark := wire.Mark{Tick: w.Tick(), Seat: e.Seat, At: w.Map().Bounds().Nearest(e.At.Cell())}
		switch e.Type {
		case sim.Died, sim.Crushed, sim.Erased:
			if !w.Players()[e.Seat].Defeated() { // what goes down with its owner was not fought over
				s.lose(mark, w.Rules().Kinds[e.Kind].Cost)
			}
			continue
		case sim.WarpIn, sim.Shielded, sim.StrikeLanded:
			mark.Kind = wire.MarkSuperweapon
		case sim.Defeated:
			mark.Kind, mark.At = wire.MarkDefeat, w.Map().Bounds().Nearest(w.Players()[e.Seat].Start)
		default:
			continue
		}
		if len(s.marks) < bounds.Marks-1 {
			s.marks = append(s.marks, mark)
		}
	}
}

func (s *chronicler) lose(loss wire.Mark, cost rules.Credits) {
	if s.battle.Weight == 0 {
		s.battle.Tick = loss.Tick
	}
	if s.battle.Weight += cost; cost > s.dearest {
		s.dearest, s.battle.Seat, s.battle.At = cost, loss.Seat, loss.At
	}
}

// closeChapter records and sends the chapter that ends at this tick, unless there is one.
func (h *Host) closeChapter() {
	s := &h.chronicler
	if n := len(s.chronicle); n > 0 && s.chronicle[n-1].Tick == h.Tick() {
		return
	}
	if s.battle.Weight > 0 {
		s.marks = append(s.marks, s.battle)
	}
	h.state.Look(&h.view, fog.Everything)
	chapter := wire.Chapter{Tick: h.Tick(), Seats: record.Measure(&h.view), Marks: s.marks}
	*s = chronicler{chronicle: append(s.chronicle, chapter)}
	h.enter(journal.Chapter, wire.Encode(&chapter))
}
