package library

import (
	"fmt"
	"math/rand/v2"
	"time"

	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const (
	// autosaveInterval keeps what a killed tab loses under a second. Only what is new is written.
	autosaveInterval = 400 * time.Millisecond
	// retryInterval follows a write that has failed.
	retryInterval = 5 * time.Second
	// MinReplayTicks is how long a match between bots must be watched to be filed before its end.
	MinReplayTicks = 60 * rules.TicksPerSecond
)

// keeper stores a Local match as it is played, as one item: an Autosave while the player can play on,
// and then a Replay. Each keeper has a key of its own, so that two windows never write one file.
type keeper struct {
	library  *Library
	match    *session.Match
	key      string
	replaces string // the key of the Autosave that was continued, until this one is stored

	due     time.Time
	writing bool
	stored  progress
	kept    int // how many of the stored bytes are the record's for good
	err     error
}

// progress is all that makes a write worth it.
type progress struct {
	bytes   int
	closed  bool
	waiting int
	extras  session.Extras
}

func newKeeper(l *Library, match *session.Match, replaces string) *keeper {
	return &keeper{library: l, match: match, key: fmt.Sprintf("game-%016x", rand.Uint64()), replaces: replaces}
}

// update does what is due. The end of a match is due at once.
func (k *keeper) update() {
	ended := k.match.Status().Over && !k.stored.closed && k.err == nil
	if !k.writing && (ended || !time.Now().Before(k.due)) {
		k.due = time.Now().Add(autosaveInterval)
		k.save(k.match.Status().Paused)
	}
}

// save writes what has changed. A match that stands still can afford the ending that closes its file.
func (k *keeper) save(still bool) {
	r, _ := k.match.Recording()
	header, data := k.match.Header(), Content(r.Parts)
	now := progress{data.size(), still || r.Outcome.Over, r.Waiting, r.Extras}
	if now == k.stored || header.MySeat() == wire.NoSeat && !r.Outcome.Over && r.Last < MinReplayTicks {
		return
	}
	item := describe(k.key, Replay, header, r.Last, r.Outcome)
	if item.Checkpoint = r.Checkpoint; r.InPlay {
		item.Kind, item.Extras = Autosave, r.Extras
	}
	if now.closed {
		data = append(data, r.Ending())
	}
	store, kept, replaces := k.library.store, k.kept, k.replaces
	k.writing = true
	k.library.Do(func() func() {
		err := store.put(item, data, kept)
		if err == nil && replaces != "" {
			_ = store.Delete(replaces) // failing that, the player has one save too many
		}
		return func() { k.saved(now, err) }
	})
}

func (k *keeper) saved(now progress, err error) {
	if err != nil && k.err == nil {
		k.library.notKept(err)
	}
	k.writing, k.err = false, err
	if err != nil {
		k.due, k.stored = time.Now().Add(retryInterval), progress{}
		return
	}
	k.stored, k.kept, k.replaces = now, now.bytes, ""
}
