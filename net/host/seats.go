package host

import (
	"cmp"
	"fmt"
	"time"

	"ironstep/fog"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// graceTime is how long a dropped seat goes without a stand-in.
	graceTime    = 20 * time.Second
	standInLevel = "normal"
)

// Bot plays a seat by what the seat can see.
type Bot interface {
	// Due reports whether the bot wants to Think at a tick. Making its view is not free.
	Due(tick rules.Tick) bool
	// Think returns orders for the next turn. The view lasts only for the call.
	Think(view *fog.View) []sim.Order
}

// Listener is a Bot that heeds its allies' beacons.
type Listener interface {
	// Beacon tells it of a cell of the map that an ally has marked.
	Beacon(at fixed.Cell)
}

// Bots makes a Config's NewBot from a bot package's own two functions.
func Bots[Level any, B Bot](parse func(string) (Level, error), create func(Level, sim.Seat, uint64) B) func(string, sim.Seat, uint64) (Bot, error) {
	return func(name string, seat sim.Seat, seed uint64) (Bot, error) {
		level, err := parse(name)
		if err != nil {
			return nil, err
		}
		return create(level, seat, seed), nil
	}
}

type seat struct {
	wire.SeatStatus
	follower  *follower // or nil
	droppedAt time.Duration
	// waited is how much of its patience the host has spent on this player.
	waited time.Duration

	bot Bot // or nil

	accepted uint32 // the Seq of the last order taken
	booking  booking
}

// fillSeats takes over the seats of a keyframe. No player is connected yet.
func (h *Host) fillSeats(stored []wire.SeatStatus) error {
	h.seats = make([]seat, len(stored))
	for i, status := range stored {
		s := &h.seats[i]
		s.SeatStatus, s.droppedAt, s.accepted = status, h.now, h.state.Applied[i]
		if s.Controller == wire.ByHuman {
			s.Controller = wire.ByNobody
		}
		if s.Controller != wire.ByNobody {
			if err := h.seatBot(i); err != nil {
				return fmt.Errorf("seat %d: %w", i, err)
			}
		}
	}
	h.rebook()
	return nil
}

func (h *Host) seatBot(i int) (err error) {
	if h.config.NewBot == nil {
		return nil
	}
	s := &h.seats[i]
	if cast := h.missionSeat(i); cast != nil {
		s.bot, err = h.missionBot(i, cast)
		return err
	}
	s.bot, err = h.config.NewBot(cmp.Or(h.header.Players[i].Bot, standInLevel), sim.Seat(i), h.header.Setup.Seed)
	return err
}

// think lets each bot give its orders, which are scheduled as a player's are.
func (h *Host) think() {
	for i := range h.seats {
		s := &h.seats[i]
		if s.bot == nil || !s.bot.Due(h.Tick()) || !h.inPlay(i) || h.state.World.Asleep(sim.Seat(i)) {
			continue
		}
		h.answerFor(i)
		h.state.Look(&h.view, sim.Seat(i))
		for _, o := range s.bot.Think(&h.view) {
			h.botOrder(i, o)
		}
	}
}

// Beacon passes the mark of a player who is in play on to the bots of its team. It ignores a cell off the map.
func (h *Host) Beacon(seat int, at fixed.Cell) {
	players := h.state.World.Players()
	if seat < 0 || seat >= len(players) || !h.inPlay(seat) || !h.header.Setup.Map.Bounds().Has(at) {
		return
	}
	for i := range h.seats {
		if bot, ok := h.seats[i].bot.(Listener); ok && i != seat && players[i].Team == players[seat].Team {
			bot.Beacon(at)
		}
	}
}

func (h *Host) inPlay(seat int) bool { return !h.state.World.Players()[seat].Defeated() }

func (h *Host) seatStandIns() {
	if h.now < h.hold.gatherUntil {
		return
	}
	for i := range h.seats {
		if s := &h.seats[i]; s.Controller == wire.ByNobody && h.now-s.droppedAt >= graceTime {
			h.standIn(i)
		}
	}
}

func (h *Host) standIn(i int) {
	if h.Over() || !h.inPlay(i) {
		return
	}
	if h.replace(i, wire.ByStandIn); h.header.Arranged.Forfeits {
		h.checkpoint() // so that a win of the stand-in's is known for one, whenever the server dies
	}
	h.announce()
}

// replace puts a bot in a human's seat.
func (h *Host) replace(i int, by wire.Controller) {
	s := &h.seats[i]
	s.Controller, s.Awaited = by, false
	if err := h.seatBot(i); err != nil {
		s.bot = nil
		h.config.Log.Error("no stand-in", "seat", i, "error", err)
	}
}

// Vacate gives a stand-in at once to a seat whose player has left on purpose. The player may come back.
func (h *Host) Vacate(seat int) {
	if f := h.seats[seat].follower; f != nil {
		h.Detach(f.peer, h.now)
	}
	if h.seats[seat].Controller == wire.ByNobody {
		h.standIn(seat)
	}
}

// TakeOver makes a bot's seat a human's for good, to be Attached to. The bot plays until the human Joins.
func (h *Host) TakeOver(seat int, name string) error {
	switch {
	case seat < 0 || seat >= len(h.seats) || h.seats[seat].Controller != wire.ByBot || h.missionSeat(seat) != nil:
		return fmt.Errorf("seat %d is not a bot's", seat)
	case h.Over() || !h.inPlay(seat):
		return fmt.Errorf("seat %d is out of play", seat)
	}
	h.seats[seat].Name, h.seats[seat].Controller = name, wire.ByStandIn
	h.checkpoint()
	h.announce()
	return nil
}

// Dismiss makes a human's seat a bot's for good, and ends any pause of that player's. It undoes a TakeOver.
func (h *Host) Dismiss(seat int) {
	s := &h.seats[seat]
	if s.Controller == wire.ByBot {
		return
	}
	if s.follower != nil {
		h.Detach(s.follower.peer, h.now)
	}
	if h.hold.pausedBy == seat {
		h.hold.pausedBy = wire.NoSeat
	}
	s.Name = h.header.Players[seat].Name
	if h.replace(seat, wire.ByBot); !h.Over() {
		h.checkpoint()
	}
	h.announce()
}

// Forfeit surrenders for a human's seat, and Dismisses its player, by which the record tells it from a
// surrender of their own.
func (h *Host) Forfeit(seat int) {
	h.schedule(seat, wire.Stamped{Order: sim.Order{Verb: sim.Surrender}}, h.Tick())
	h.Dismiss(seat)
}

// Status returns the seats, and whether the match is paused or over.
func (h *Host) Status() *wire.Status {
	status := &wire.Status{Seats: make([]wire.SeatStatus, len(h.seats)), PausedBy: h.hold.pausedBy, Over: h.Over()}
	if status.Over {
		status.End = h.Tick()
	}
	for i := range h.seats {
		status.Seats[i] = h.seats[i].SeatStatus
	}
	return status
}

func (h *Host) announce() {
	status := h.Status()
	encoded := wire.Encode(status)
	h.tellPlayers(encoded)
	if h.delayed == nil {
		h.tellSpectators(encoded)
		return
	}
	h.delayed.withhold(h.Tick(), status.Seats)
	h.announceDelayed()
}
