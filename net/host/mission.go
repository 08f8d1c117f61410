package host

import (
	"math/bits"

	"ironstep/sim"
	"ironstep/sim/mission"
)

// missionSeat returns a seat of the match's mission that is no player's, or nil.
func (h *Host) missionSeat(i int) *mission.Seat {
	if setup := &h.header.Setup; setup.Scripted() && setup.Mission.Seats[i].Role != mission.Human {
		return &setup.Mission.Seats[i]
	}
	return nil
}

// missionBot returns the bot that a mission asks for, if any. A level that this build lacks is played as a stand-in would.
func (h *Host) missionBot(i int, seat *mission.Seat) (Bot, error) {
	if seat.Role != mission.Bot {
		return nil, nil
	}
	if bot, err := h.config.NewBot(seat.Level, sim.Seat(i), h.header.Setup.Seed); err == nil {
		return bot, nil
	}
	return h.config.NewBot(standInLevel, sim.Seat(i), h.header.Setup.Seed)
}

// answerFor takes the first option of any choice that a bot's seat is asked, since no bot reads one.
func (h *Host) answerFor(seat int) {
	if offer := h.state.World.Offer(sim.Seat(seat)); offer.Choice != nil {
		h.botOrder(seat, sim.Order{Verb: sim.Choose, Count: int32(bits.TrailingZeros32(offer.Options))})
	}
}
