// Package lockstep follows a match: it buffers the host's turns, plays them at an even pace, checks
// each hash, heals a mismatch, delivers the player's orders exactly once, and predicts where they will
// take the player's units. It does no I/O and reads no clock: time and messages go in, messages come
// out. It may import sim, fog, net/wire and net/record.
//
// Times are measured from any origin and never go back. Nothing here is safe for concurrent use.
package lockstep

import (
	"slices"
	"time"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// keptHashes is how many of the last ticks HashAt answers for.
const keptHashes = 4096

// Config is what a follower needs from its surroundings.
type Config struct {
	// Send takes a message for the host. It is called only between Connect and Disconnect, and must not
	// call the Follower.
	Send func(wire.Message)
	// Heartbeat sizes the buffer. Without one, the buffer is the shortest.
	Heartbeat *Heartbeat
	// Report, if set, is given the evidence of each desync.
	Report func(*record.Report)
}

// Follower follows one match, across any number of connections.
type Follower struct {
	config Config
	err    error

	header *record.Header // nil until it has come
	state  *record.State  // nil until it has come
	shared bool           // the host steps state
	status wire.Status
	seat   int

	conn  connection
	tick  rules.Tick   // of the last turn played
	queue []*wire.Turn // the turns after it
	clock playhead

	revision int
	hashes   []tickHash // by tick, round and round
	book     orderBook
	repair   repair
	guess    prediction
	past     history
}

type tickHash struct {
	tick rules.Tick
	hash uint64
}

// New returns a follower that has nothing yet. Connect it.
func New(config Config) *Follower {
	f := &Follower{config: config, seat: wire.NoSeat, status: wire.Status{PausedBy: wire.NoSeat}}
	f.clock.buffer = minBuffer
	f.hashes = make([]tickHash, keptHashes)
	for i := range f.hashes {
		f.hashes[i].tick = -1
	}
	return f
}

// Beside returns a follower that reads the state of a host in the same process, whose Epoch is 0, so
// that nothing is stepped twice. It has no buffer: Play each turn before the host seals the next.
func Beside(header *record.Header, state *record.State, config Config) *Follower {
	f := New(config)
	f.header, f.shared = header, true
	f.load(state)
	return f
}

// Play plays the next turn if it is due, and reports whether it did.
func (f *Follower) Play(now time.Duration) bool {
	defer f.askForRepair(now)
	if f.Due(now) == 0 {
		return false
	}
	turn := f.queue[0]
	f.queue[0], f.queue = nil, f.queue[1:]
	if !f.shared {
		f.state.Step(turn.Orders)
	}
	f.tick = turn.Tick
	f.check(turn)
	f.changed()
	if f.seat != wire.NoSeat && !f.conn.reloading {
		f.book.trim(f.applied())
		f.guess.advance(f.state.World, f.book.after(f.applied()))
	}
	return true
}

// Due is the number of turns that Play would play now.
func (f *Follower) Due(now time.Duration) int {
	if f.err != nil {
		return 0
	}
	if f.shared {
		return len(f.queue)
	}
	f.clock.advance(now)
	return min(len(f.queue), max(int(f.clock.at)-int(f.tick), 0))
}

// Fraction is how far from the last tick's Prev poses to its poses a frame should draw, from 0 to 1.
func (f *Follower) Fraction(now time.Duration) float64 {
	f.clock.advance(now)
	return min(max(f.clock.at-float64(f.tick), 0), 1)
}

// Buffer is the number of ticks by which the follower tries to stay behind the turns that arrive.
func (f *Follower) Buffer() int { return int(f.clock.buffer) }

func (f *Follower) load(state *record.State) {
	f.state, f.tick, f.queue = state, state.World.Tick(), nil
	f.conn.loaded, f.conn.reloading = true, false
	f.clock.reset(float64(f.tick))
	f.guess.units = nil
	for i := range f.hashes {
		if f.hashes[i].tick > f.tick { // a restarted host has taken those turns back
			f.hashes[i].tick = -1
		}
	}
	f.changed()
}

func (f *Follower) changed() {
	f.revision++
	f.hashes[f.tick%keptHashes] = tickHash{f.tick, f.state.Hash}
}

// Revision rises whenever the world changes, by a turn or by a keyframe. It is 0 until there is a world.
func (f *Follower) Revision() int { return f.revision }

// Look fills in what a viewpoint knows, with the predicted poses of the player's units. It reports false,
// and leaves the view alone, if there is no world yet, or if a desync has made up an end to the match.
func (f *Follower) Look(view *fog.View, from fog.Viewpoint) bool {
	if f.state == nil || f.diverged() && (f.state.World.Outcome().Over || f.defeated()) {
		return false
	}
	f.state.Look(view, from)
	f.guess.apply(view)
	return true
}

// Header describes the match. It is nil until the host has sent it.
func (f *Follower) Header() *record.Header { return f.header }

// Status is the host's latest. Its Seats are replaced, never changed.
func (f *Follower) Status() wire.Status { return f.status }

// Seat is the player's, or wire.NoSeat.
func (f *Follower) Seat() int { return f.seat }

func (f *Follower) defeated() bool {
	return f.seat != wire.NoSeat && f.state.World.Players()[f.seat].Defeated()
}

// Onlooker reports that nothing hangs on what this client sees: it has no seat, or its whole team is out
// of the match, or the match is over.
func (f *Follower) Onlooker() bool {
	if f.state == nil || f.seat == wire.NoSeat || f.Over() {
		return f.state != nil
	}
	players := f.state.World.Players()
	return !f.diverged() && !slices.ContainsFunc(players, func(p sim.Player) bool {
		return p.Team == players[f.seat].Team && !p.Defeated()
	})
}

// Keyframe returns the match as it has been played, or nil while there is no world that can be trusted.
// It shares the follower's state, and so lasts until the next Play or Receive.
func (f *Follower) Keyframe() *record.Keyframe {
	if f.state == nil || f.diverged() || f.status.Seats == nil {
		return nil
	}
	return &record.Keyframe{State: f.state, Seats: f.status.Seats}
}

// Tick is that of the last turn played.
func (f *Follower) Tick() rules.Tick { return f.tick }

// HashAt returns this follower's own hash at one of the last few minutes' ticks.
func (f *Follower) HashAt(tick rules.Tick) (hash uint64, ok bool) {
	if tick < 0 || f.hashes[tick%keptHashes].tick != tick {
		return 0, false
	}
	return f.hashes[tick%keptHashes].hash, true
}

// Over reports that the host has ended the match, and that the follower has played to that same end.
func (f *Follower) Over() bool {
	return f.status.Over && f.conn.loaded && f.tick == f.status.End && !f.diverged()
}

// Err is why the follower has stopped for good, or nil.
func (f *Follower) Err() error { return f.err }
