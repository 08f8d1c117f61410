package lockstep

import (
	"errors"
	"fmt"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const (
	maxRepairs = 3
	// repairGap is the least time from one request to the next.
	repairGap = 60
	// cleanTicks without a mismatch reset the count of repairs.
	cleanTicks = 60 * rules.TicksPerSecond
)

// ErrDesync stops a follower whose world keeps differing from the host's.
var ErrDesync = errors.New("this game keeps falling out of step with the server, even after three repairs")

// repair is the state of a desync. The follower plays on with its wrong world meanwhile, and swaps it
// for the host's when it reaches the keyframe's tick, so the picture neither stops nor jumps in time.
type repair struct {
	desyncs int
	tries   int

	found   []byte // the snapshot at the mismatch; nil while all is well
	foundAt rules.Tick
	asked   bool
	answer  *record.State // the host's, until its tick is reached

	askedAt   rules.Tick
	askedWhen time.Duration
	healedAt  rules.Tick
}

// interrupt forgets a request that went down with its connection.
func (r *repair) interrupt() {
	if r.asked && r.answer == nil {
		r.asked = false
		r.tries--
	}
}

// Desyncs counts the mismatches so far.
func (f *Follower) Desyncs() int { return f.repair.desyncs }

func (f *Follower) diverged() bool { return f.repair.found != nil }

// check compares the world with the turn that it has just played.
func (f *Follower) check(turn *wire.Turn) {
	r := &f.repair
	if f.diverged() {
		f.heal()
		return
	}
	if uint32(f.state.Hash) == turn.Hash {
		return
	}
	r.desyncs++
	r.found, r.foundAt = f.state.World.AppendSnapshot(nil), turn.Tick
	if turn.Tick-r.healedAt >= cleanTicks {
		r.tries = 0
	}
	if r.tries >= maxRepairs {
		f.err = fmt.Errorf("%w (at tick %d)", ErrDesync, turn.Tick)
		f.report(nil)
	}
}

func (f *Follower) askForRepair(now time.Duration) {
	r := &f.repair
	if !f.diverged() || r.asked || f.err != nil || !f.Live() {
		return
	}
	// The gap is measured both ways: a follower that is catching up passes ticks in no time, and one whose
	// host stands still passes none.
	ticked := f.tick-r.askedAt >= repairGap || len(f.queue) == 0 && (f.status.Over || f.status.PausedBy != wire.NoSeat)
	if r.tries > 0 && (!ticked || now-r.askedWhen < repairGap*wire.TickTime) {
		return
	}
	r.tries++
	r.asked, r.askedAt, r.askedWhen = true, f.tick, now
	f.config.Send(&wire.Repair{Tick: r.foundAt})
}

func (f *Follower) takeRepair(state *record.State) error {
	if !f.repair.asked || state.World.Tick() != f.newest() {
		return fmt.Errorf("it sends a repair for tick %d unasked", state.World.Tick())
	}
	f.repair.answer = state
	if f.heal() {
		f.changed()
	}
	return nil
}

// heal takes up the host's world if the follower has reached its tick.
func (f *Follower) heal() bool {
	answer := f.repair.answer
	if answer == nil || answer.World.Tick() != f.tick {
		return false
	}
	f.closeCase(answer)
	f.state = answer
	return true
}

// closeCase reports a desync that a keyframe ends: the host's state of the same tick, or nil.
func (f *Follower) closeCase(hosts *record.State) {
	f.report(hosts)
	r := &f.repair
	r.found, r.asked, r.answer, r.healedAt = nil, false, nil, f.tick
}

func (f *Follower) report(hosts *record.State) {
	if f.config.Report == nil {
		return
	}
	report := record.Report{Header: *f.header, Found: f.repair.found}
	if hosts != nil {
		report.Ours, report.Hosts = f.state.World.AppendSnapshot(nil), hosts.World.AppendSnapshot(nil)
	}
	f.config.Report(&report)
}
