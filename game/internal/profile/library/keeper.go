package library

import (
	"time"

	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

const (
	// A skirmish is saved soon after it starts, then at each interval, and whenever it is paused or left.
	firstAutosave, autosaveInterval = 2 * time.Second, 10 * time.Second
	// A record is written whole, so each autosaveBytes of it add an interval.
	autosaveBytes = 3 << 20
	// MinReplayTicks is how long a skirmish that is left unfinished must be to be filed as a replay.
	MinReplayTicks = 60 * rules.TicksPerSecond
)

// Keeper autosaves a skirmish, and files a match as a replay when it ends. Call it from the goroutine
// that draws: it writes in the background.
type Keeper struct {
	store *Store
	match *session.Match

	next    time.Time
	savedAt rules.Tick
	filed   bool

	done    chan struct{} // closed when the last write has ended
	failure chan error
	failing bool // owned by the write under way
}

// Keep looks after a match. It does nothing for one that is a replay already.
func (s *Store) Keep(match *session.Match) *Keeper {
	k := &Keeper{
		store: s, match: match, next: time.Now().Add(firstAutosave), savedAt: match.Status().Tick,
		filed: match.Kind() == session.Replay, done: make(chan struct{}), failure: make(chan error, 1),
	}
	close(k.done)
	return k
}

// Update does what is due. Call it once a frame. It returns a failure to tell the player of; one that
// goes on is told only once.
func (k *Keeper) Update() error {
	select {
	case err := <-k.failure:
		return err
	case <-k.done:
	default:
		return nil
	}
	switch status := k.match.Status(); {
	case k.filed || k.match.View() == nil:
	case status.Over:
		k.file()
	case status.Paused || time.Now().After(k.next):
		k.autosave()
	}
	return nil
}

// Close saves what has not been saved, and returns a channel that yields the result once that is written.
// A program that is about to end should wait for it.
func (k *Keeper) Close() <-chan error {
	if !k.filed && k.match.View() != nil {
		status := k.match.Status()
		if k.autosave(); status.Over || k.match.Kind() == session.Local && status.Tick >= MinReplayTicks {
			k.file()
		}
	}
	result := make(chan error, 1)
	go func(done <-chan struct{}) {
		<-done
		select {
		case err := <-k.failure:
			result <- err
		default:
			result <- nil
		}
	}(k.done)
	return result
}

func (k *Keeper) autosave() {
	status := k.match.Status()
	if k.match.Kind() != session.Local || status.Seat == wire.NoSeat || status.Tick == k.savedAt || k.match.View().Players[status.Seat].Defeated {
		return
	}
	if _, out := k.match.Timeline(); out {
		return
	}
	size := k.put(Autosave)
	k.next, k.savedAt = time.Now().Add(autosaveInterval*time.Duration(1+size/autosaveBytes)), status.Tick
}

func (k *Keeper) file() {
	k.filed = true
	if k.match.Kind() == session.Local {
		k.put(Replay)
		return
	}
	link := k.match.Room().Link()
	k.write(func() error {
		data, err := ws.Record(link.Server, link.Code)
		if err != nil {
			return err
		}
		_, err = k.store.Put(Replay, "", data)
		return err
	})
}

// put writes a skirmish's record, and returns its size. It is known to be sound, and so is not opened.
func (k *Keeper) put(kind Kind) int {
	whole, _ := k.match.Recording()
	item, data := describe(kind, k.match.Header(), whole.Last, whole.Outcome), content(whole.Parts)
	k.write(func() error {
		_, err := k.store.put(item, data)
		return err
	})
	return data.size()
}

// write does its work after the writes before it.
func (k *Keeper) write(work func() error) {
	before, done := k.done, make(chan struct{})
	k.done = done
	go func() {
		defer close(done)
		<-before
		err := work()
		if err != nil && !k.failing {
			select {
			case k.failure <- err:
			default:
			}
		}
		k.failing = err != nil
	}()
}
