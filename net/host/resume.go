package host

import (
	"fmt"
	"slices"
	"time"

	"ironstep/net/internal/journal"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Resume goes on from the last tick of a record, in a new epoch. The Journal must append to the record's
// Whole bytes. A record of another simulation version cannot be appended to: Continue from it instead.
func Resume(rec *record.Record, config Config, now time.Duration) (*Host, error) {
	if err := appendable(rec); err != nil {
		return nil, err
	}
	r, err := BeginResume(rec, config)
	for err == nil && !r.Done() {
		err = r.Next()
	}
	if err != nil {
		return nil, err
	}
	return r.Host(now)
}

func appendable(rec *record.Record) error {
	if !rec.Exact() {
		return fmt.Errorf("the record is of simulation version %d, and this is %d", rec.SimVersion, sim.Version)
	}
	return nil
}

// Resumption is Resume a turn at a time, for a caller who has other things to do meanwhile. It plays each
// turn after the record's last chapter once, and keeps only that end of the record.
type Resumption struct {
	config Config
	first  rules.Tick
	end    *record.Record
	replay *record.Replay

	chronicler chronicler
	chronicled rules.Tick      // the turns up to this tick are in a chapter
	journal    *journal.Writer // or nil
	// withheld is what a broadcast delay still keeps from the spectators, from a keyframe on.
	withheld []journal.Entry
}

// BeginResume loads the keyframe from which a record is to be resumed.
func BeginResume(rec *record.Record, config Config) (_ *Resumption, err error) {
	r := &Resumption{config: config, first: rec.First, chronicled: max(rec.First, rec.Last-record.KeyframeTicks)}
	r.chronicler.chronicle = rec.Chronicle.Before(rec.Last)
	if n := len(r.chronicler.chronicle); n > 0 {
		r.chronicled = max(r.chronicled, r.chronicler.chronicle[n-1].Tick)
	}
	if config.Journal != nil {
		r.journal = journal.Reopen(config.Journal, rec.Bytes())
	}
	if delay := broadcastDelay(&rec.Header); delay > 0 {
		for _, e := range journal.Entries(slices.Clone(rec.Since(rec.Last-delay)), 0) {
			r.withheld = append(r.withheld, e)
		}
	}
	if r.end, err = record.OpenExcerpt(&rec.Header, slices.Clone(rec.Since(r.chronicled))); err != nil {
		return nil, err
	}
	if r.replay, err = r.end.Seek(r.end.First); err != nil {
		return nil, err
	}
	return r, nil
}

// Header describes the match.
func (r *Resumption) Header() *record.Header { return &r.end.Header }

// Keyframe returns the match as far as it has been played.
func (r *Resumption) Keyframe() *record.Keyframe { return &r.replay.Keyframe }

// Done reports whether every turn has been played.
func (r *Resumption) Done() bool { return r.replay.State.World.Tick() == r.end.Last }

// Next plays one turn.
func (r *Resumption) Next() (err error) {
	if err = r.replay.Next(); err != nil {
		return err
	}
	tick := r.replay.State.World.Tick()
	if tick > r.chronicled {
		r.chronicler.observe(r.replay.State.World)
	}
	if tick == r.end.KeyframeBefore(r.end.Last) {
		r.replay, err = r.end.Seek(tick) // for the seats and the scheduled orders, which no turn holds
	}
	return err
}

// Host returns the host of a Resumption that is Done. It fails for a record of another simulation version.
func (r *Resumption) Host(now time.Duration) (*Host, error) {
	if err := appendable(r.end); err != nil {
		return nil, err
	}
	h, err := prepare(r.end.Header, &r.replay.Keyframe, r.config, now)
	if err != nil {
		return nil, err
	}
	h.first, h.chronicler, h.journal = r.first, r.chronicler, r.journal
	if d := h.delayed; d != nil {
		d.tick, d.oldest, d.withheld, d.shut = r.withheld[0].Tick, r.withheld[0].Tick, r.withheld, r.first > 0
	}
	if h.closed = h.Over() && !r.end.Truncated; !h.closed {
		h.checkpoint()
	}
	return h, nil
}
