package sim

import (
	"ironstep/sim/internal/script"
	"ironstep/sim/mission"
)

// seatSet has a bit for each seat, above one for Neutral.
type seatSet uint16

func seatBit(s Seat) seatSet { return 1 << (s - Neutral) }

func (set seatSet) has(s Seat) bool { return set&seatBit(s) != 0 }

// each yields the seats, but not Neutral.
func (set seatSet) each(yield func(Seat) bool) {
	for seat := range Seat(MaxSeats) {
		if set.has(seat) && !yield(seat) {
			return
		}
	}
}

// seatsOf returns the seats that a party means now. A player who has given up is replaced by their partner.
func (w *World) seatsOf(party script.Party) (set seatSet) {
	if party&script.Neutral != 0 {
		set = seatBit(Neutral)
	}
	if party&script.Chooser != 0 {
		set |= w.chooser
	}
	for i := range w.players {
		if party&(script.Seat(i)|script.Team(int(w.players[i].Team))) != 0 {
			set |= seatBit(w.heir(Seat(i)))
		}
	}
	return set
}

// heir returns who commands what a mission gives to a seat.
func (w *World) heir(seat Seat) Seat {
	if w.players[seat].Defeated() && w.scripted() && w.humans().has(seat) {
		if partner, ok := w.partnerOf(seat); ok {
			return partner
		}
	}
	return seat
}

// partnerOf returns a mission's other player, if there is one in play.
func (w *World) partnerOf(seat Seat) (Seat, bool) {
	for partner := range w.humans().each {
		if partner != seat && !w.players[partner].Defeated() {
			return partner, true
		}
	}
	return seat, false
}

// ownerIn returns the first seat of a party that is in play, or else Neutral if the party has that.
func (w *World) ownerIn(party script.Party) (Seat, bool) {
	set := w.seatsOf(party)
	for seat := range set.each {
		if !w.players[seat].Defeated() {
			return seat, true
		}
	}
	return Neutral, set.has(Neutral)
}

// humans returns the seats that a mission is for, whoever plays them. In an add-on that is all.
func (w *World) humans() (set seatSet) {
	for seat := range Seat(len(w.players)) {
		if !w.scripted() || w.mission.Seats[seat].Role == mission.Human {
			set |= seatBit(seat)
		}
	}
	return set
}

func (w *World) teamsOf(seats seatSet) (teams teamSet) {
	for seat := range seats.each {
		teams |= only(w.team(seat))
	}
	return teams
}
