// Package host is a match's authority: it seals a turn every tick, steps the world, records the turn
// and sends it to its peers, and it runs the bots. It opens nothing and reads no clock: time and
// messages go in, messages and the record come out. It may import sim, fog, net/wire and net/record.
//
// Times are measured from any origin and never go back. A Host is not safe for concurrent use.
package host

import (
	"cmp"
	"fmt"
	"io"
	"log/slog"
	"time"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// maxLateness is the most lost time that a host makes up for by sealing turns in a burst.
const maxLateness = 10 * wire.TickTime

// Config is what a host needs from its surroundings. Every field may be left out.
type Config struct {
	// Epoch must differ from that of every earlier host of the same match. Draw it at random.
	Epoch uint32
	// Journal takes the record, in one Write for each turn. If it fails, that is logged and play goes on.
	Journal io.Writer
	// NewBot makes the bot of a level for a seat. Without it, a bot's seat does nothing.
	NewBot func(level string, seat sim.Seat, seed uint64) (Bot, error)
	Log    *slog.Logger
}

// Host runs one match.
type Host struct {
	config Config
	header record.Header
	state  *record.State
	seats  []seat
	view   fog.View // the bots take turns with it

	now  time.Duration
	due  time.Duration // when the next turn is
	hold hold
	// scheduled holds the orders of turns still to come, by rising tick.
	scheduled []wire.Turn

	links    map[Peer]*link
	watchers []*link // the spectators that have joined
	archive  archive
	desyncs  int

	journal      *record.Writer // or nil
	journalError error
}

// New starts a match.
func New(header record.Header, config Config, now time.Duration) (*Host, error) {
	world, err := sim.New(header.Setup)
	if err != nil {
		return nil, err
	}
	return Continue(header, record.NewState(world), config, now)
}

// Continue starts a new match, with a record of its own, from a state such as a replay's. The host
// takes the state over, and header.Setup must have the state's rules, map and seats.
func Continue(header record.Header, state *record.State, config Config, now time.Duration) (*Host, error) {
	if err := header.Check(); err != nil {
		return nil, fmt.Errorf("the match cannot be recorded: %w", err)
	}
	from := record.Keyframe{State: state}
	for _, p := range header.Players {
		s := wire.SeatStatus{Name: p.Name, Controller: wire.ByNobody, PausesLeft: header.Options.Pauses}
		if p.Bot != "" {
			s.Controller = wire.ByBot
		}
		from.Seats = append(from.Seats, s)
	}
	return start(header, &from, config, now, record.NewWriter)
}

// Resume goes on from the last tick of a record, in a new epoch. The Journal must append to the record's
// Whole bytes. A record of another simulation version cannot be appended to: Continue from it instead.
func Resume(rec *record.Record, config Config, now time.Duration) (*Host, error) {
	if !rec.Exact() {
		return nil, fmt.Errorf("the record is of simulation version %d, and this is %d", rec.SimVersion, sim.Version)
	}
	end, err := rec.Seek(rec.Last)
	if err != nil {
		return nil, err
	}
	return start(rec.Header, &end.Keyframe, config, now, func(out io.Writer, _ []byte) *record.Writer {
		return record.Appender(out)
	})
}

func start(header record.Header, from *record.Keyframe, config Config, now time.Duration,
	open func(out io.Writer, header []byte) *record.Writer,
) (*Host, error) {
	header.SimVersion = sim.Version
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	h := &Host{
		config: config, header: header, state: from.State, scheduled: from.Scheduled,
		now: now, due: now + wire.TickTime,
		hold:  hold{pausedBy: wire.NoSeat, gatherUntil: now + gatherTime},
		links: map[Peer]*link{},
	}
	if err := h.fillSeats(from.Seats); err != nil {
		return nil, err
	}
	encoded := header.Encode()
	h.archive = archive{header: wire.EncodeParts(wire.CargoHeader, encoded), oldest: h.Tick()}
	if config.Journal != nil {
		h.journal = open(config.Journal, encoded)
	}
	h.checkpoint()
	return h, nil
}

// Header describes the match.
func (h *Host) Header() *record.Header { return &h.header }

// State is the match as it stands. Only the host may step it.
func (h *Host) State() *record.State { return h.state }

// Tick is that of the last turn.
func (h *Host) Tick() rules.Tick { return h.state.World.Tick() }

// Over reports whether the match has its result.
func (h *Host) Over() bool { return h.state.World.Outcome().Over }

// Desyncs counts the repairs that peers have asked for.
func (h *Host) Desyncs() int { return h.desyncs }

// Advance seals the turns that are due by now, and returns the time at which to call it again.
func (h *Host) Advance(now time.Duration) time.Duration {
	elapsed := now - h.now
	h.now = now
	h.seatStandIns()
	h.due = max(h.due, now-maxLateness)
	for h.due <= now {
		if wait := h.waiting(elapsed); wait > 0 {
			h.due = now
			h.keepAlive()
			return now + wait
		}
		h.Step()
		h.due += wire.TickTime
		elapsed = 0
	}
	return h.due
}

// Step seals the next turn at once, whatever the time, unless the match is over. The scripted orders
// join the turn as they are, and together must leave it within wire.MaxMessage.
func (h *Host) Step(scripted ...sim.Order) {
	if h.Over() {
		return
	}
	h.think()
	turn := h.takeScheduled()
	for _, o := range scripted {
		turn.Orders = append(turn.Orders, wire.Stamped{Order: o})
	}
	turn.Hash = uint32(h.state.Step(turn.Orders))
	encoded := wire.Encode(&turn)
	h.archive.add(turn.Tick, encoded)
	if h.journal != nil {
		h.journal.Turn(encoded)
		h.flush()
	}
	h.broadcast(encoded)

	// Keyframes come after the broadcast, so that no turn is late for one.
	switch {
	case h.Over():
		h.announce()
		_ = h.Close() // logged; a caller that cares closes again
	case turn.Tick%record.KeyframeTicks == 0:
		h.checkpoint()
	}
}

// Close ends the record with a keyframe, so that it is whole, and returns any failure to write it. The
// match may go on afterwards. A match that reaches its result closes itself.
func (h *Host) Close() error {
	if !h.archive.closed {
		h.checkpoint()
		h.archive.closed = true
		if h.journal != nil {
			h.journal.End()
		}
	}
	h.flush()
	return h.journalError
}

// checkpoint puts a keyframe in the record, and keeps it for joiners.
func (h *Host) checkpoint() {
	h.archive.keyframe, h.archive.closed = nil, false
	if h.journal != nil {
		h.journal.Keyframe(h.makeKeyframe())
		h.flush()
	}
}

func (h *Host) flush() {
	if h.journal == nil {
		return
	}
	err := h.journal.Flush()
	switch {
	case err != nil && h.journalError == nil:
		h.config.Log.Error("cannot write the record; play goes on", "tick", h.Tick(), "error", err)
	case err == nil && h.journalError != nil:
		h.config.Log.Info("the record is being written again", "tick", h.Tick())
	}
	h.journalError = err
}
