package sim

import (
	"math/bits"
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// offer is a choice that waits for a seat's answer.
type offer struct {
	choice  int32      `core:"1"`
	options uint32     `core:"2"` // a bit for each that can be taken; 0 if there is no offer
	until   rules.Tick `core:"3"` // when the first is taken unasked, or 0
}

// answer is an option whose actions are being done.
type answer struct {
	thread `core:"1"`
	choice int32 `core:"2"`
	option int32 `core:"3"`
}

// Offer is a question that waits for a seat's Choose.
type Offer struct {
	Choice  *mission.Choice // nil if there is none
	Options uint32          // a bit for each of the choice's that can be taken
	Until   rules.Tick      // when the first of those is taken unasked, or 0
}

// Offer returns what a seat is being asked.
func (w *World) Offer(seat Seat) Offer {
	if w.mission == nil || w.parts[seat].offer.options == 0 {
		return Offer{}
	}
	o := &w.parts[seat].offer
	return Offer{&w.mission.Choices[o.choice], o.options, o.until}
}

// offer asks a seat a choice. An earlier one that it has left open is settled with its first option.
func (w *World) offer(seat Seat, choice int32) {
	if w.players[seat].Defeated() || !w.humans().has(seat) {
		return
	}
	w.takeFirst(seat)
	rule, asking := &w.script().Choices[choice], w.chooser
	o := offer{choice: choice}
	w.chooser = seatBit(seat)
	for i := range rule.Options {
		if w.holds(&rule.Options[i].When) {
			o.options |= 1 << i
		}
	}
	w.chooser = asking
	for count := int32(bits.OnesCount32(o.options)); count > rule.Pick; count-- {
		rest := o.options
		for range w.random().Below(count) {
			rest &= rest - 1
		}
		o.options &^= rest & -rest
	}
	if rule.Wait > 0 {
		o.until = w.Tick() + rule.Wait
	}
	if w.parts[seat].offer = o; o.options != 0 {
		w.emit(Event{Type: Offered, Seat: seat, Kind: rules.NoKind, Amount: choice})
	}
}

func (w *World) takeFirst(seat Seat) {
	w.choose(seat, int32(bits.TrailingZeros32(w.parts[seat].offer.options)))
}

// choose takes a seat's answer, whose actions the next round does.
func (w *World) choose(seat Seat, option int32) Refusal {
	if w.mission == nil {
		return NotReady
	}
	switch part := &w.parts[seat]; {
	case part.offer.options == 0 || part.answer.running():
		return NotReady
	case option < 0 || part.offer.options>>option&1 == 0:
		return BadTarget
	default:
		part.answer, part.offer = answer{thread{next: 1}, part.offer.choice, option}, offer{}
		return Accepted
	}
}

// followAnswer does the actions of the option that a seat has taken, and reports whether the tick's budget has let it.
func (w *World) followAnswer(seat Seat) bool {
	part := &w.parts[seat]
	if until := part.offer.until; until > 0 && w.Tick() >= until || w.players[seat].Defeated() {
		w.takeFirst(seat)
	}
	if !part.answer.running() {
		return true
	}
	w.chooser = seatBit(w.heir(seat))
	done := w.run(&part.answer.thread, w.script().Choices[part.answer.choice].Options[part.answer.option].Do)
	w.chooser = 0
	return done
}

// choosing reports whether a choice has been offered, and not yet been carried out for everyone.
func (w *World) choosing(choice int32) bool {
	return slices.ContainsFunc(w.parts, func(p part) bool {
		return p.offer.options != 0 && p.offer.choice == choice || p.answer.running() && p.answer.choice == choice
	})
}

// signal takes note of a player's signal, for good.
func (w *World) signal(o *Order) Refusal {
	switch {
	case w.mission == nil || !w.humans().has(o.Seat):
		return Forbidden
	case o.Count < 0 || o.Count >= script.MaxSignals:
		return Malformed
	}
	w.plot[0].signals |= 1 << o.Count
	return Accepted
}

func (w *World) validOffer(o *offer) bool {
	choices := w.script().Choices
	return o.options == 0 || inRange(o.choice, len(choices)-1) && bits.Len32(o.options) <= len(choices[o.choice].Options)
}

func (w *World) validAnswer(a *answer) bool {
	choices := w.script().Choices
	return a.next == 0 || inRange(a.choice, len(choices)-1) && inRange(a.option, len(choices[a.choice].Options)-1) &&
		inRange(a.next, len(choices[a.choice].Options[a.option].Do)+1)
}
