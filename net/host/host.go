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
	"ironstep/net/internal/journal"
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
	// Journal takes the record, in one Write for each chunk. If it fails, that is logged and play goes on.
	Journal io.Writer
	// History reads back what Journal has taken. Without it nobody can rewind.
	History io.ReaderAt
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

	followers   map[Peer]*follower
	spectators  []*follower // the spectators that have joined
	headerParts [][]byte    // nil until someone needs them
	live        feed
	delayed     *delayedFeed // nil without a broadcast delay, and once the match is over
	answers     []answer     // to Fetches, the latest last
	desyncs     int

	journal      *journal.Writer // or nil
	journalError error
	first        rules.Tick // of the record
	closed       bool       // the record ends with an end mark
	chronicler   chronicler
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
	h, err := prepare(header, &from, config, now)
	if err != nil {
		return nil, err
	}
	if config.Journal != nil {
		encoded := h.header.Encode()
		h.journal, h.headerParts = journal.NewWriter(config.Journal, encoded), encodeParts(wire.CargoHeader, encoded)
	}
	h.checkpoint()
	h.closeChapter()
	return h, nil
}

// prepare returns a host that has recorded nothing yet.
func prepare(header record.Header, from *record.Keyframe, config Config, now time.Duration) (*Host, error) {
	header.SimVersion = sim.Version
	config.Log = cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	tick := from.State.World.Tick()
	h := &Host{
		config: config, header: header, state: from.State, scheduled: from.Scheduled, first: tick,
		now: now, due: now + wire.TickTime,
		hold:      hold{pausedBy: wire.NoSeat, gatherUntil: now + gatherTime},
		followers: map[Peer]*follower{}, live: feed{tick: tick, oldest: tick},
	}
	if delay := broadcastDelay(&header); delay > 0 && !h.Over() {
		h.delayed = &delayedFeed{feed: h.live, delay: delay, shut: tick > 0, seats: allPresent(from.Seats)}
	}
	return h, h.fillSeats(from.Seats)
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
	for {
		if next := h.AdvanceOne(now); next > now {
			return next
		}
	}
}

// AdvanceOne is Advance, but seals at most one turn. If more are due, the time that it returns has come.
func (h *Host) AdvanceOne(now time.Duration) time.Duration {
	elapsed := now - h.now
	h.now = now
	h.seatStandIns()
	h.keepAlive()
	h.forgetAnswers()
	if h.due = max(h.due, now-maxLateness); h.due > now {
		return h.due
	}
	if wait := h.waiting(elapsed); wait > 0 {
		h.due = now
		return now + wait
	}
	h.Step()
	h.due += wire.TickTime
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
	h.enter(journal.Turn, wire.Encode(&turn))

	// The rest comes after the turn has been sent, so that no turn is late for it.
	h.chronicler.observe(h.state.World)
	switch {
	case h.Over():
		_ = h.Close() // logged; a caller that cares closes again
		h.announce()
		h.endDelay()
	case turn.Tick%record.KeyframeTicks == 0:
		h.closeChapter()
		h.checkpoint()
	}
}

// Close ends the record with a keyframe, so that it is whole, and returns any failure to write it. The
// match may go on afterwards. A match that reaches its result closes itself.
func (h *Host) Close() error {
	if !h.closed {
		h.closeChapter()
		h.checkpoint()
		if h.closed = true; h.journal != nil {
			h.journal.Add(journal.Entry{Kind: journal.End})
		}
	}
	h.flush()
	return h.journalError
}

// Keyframe returns the match as it stands. It shares the host's state, and so lasts until the next turn.
func (h *Host) Keyframe() *record.Keyframe {
	return &record.Keyframe{State: h.state, Seats: h.Status().Seats, Scheduled: h.scheduled}
}

// checkpoint puts a keyframe in the record, and keeps it for joiners.
func (h *Host) checkpoint() {
	h.live.keyframe, h.closed = nil, false
	if h.journal == nil && h.delayed == nil {
		return
	}
	h.enter(journal.Keyframe, h.Keyframe().Encode())
}

// enter puts something of the present tick in the record, and then sends it.
func (h *Host) enter(kind journal.Kind, encoded []byte) {
	e := journal.Entry{Kind: kind, Tick: h.Tick(), Data: encoded}
	if h.closed = false; h.journal != nil {
		h.journal.Add(e)
		h.flush()
	}
	h.publish(e)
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
