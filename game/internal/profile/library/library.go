// Package library keeps a client's replays and saved games: in IndexedDB in a browser, and in a folder
// on the desktop. It shows nothing. It may import net, session and kit/platform.
package library

import (
	"slices"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/session"
)

// Library is the game loop's way to a Store. It works in the background, one job after another, and
// runs every function that it is given in Update or Wait.
type Library struct {
	store   *Store
	keeper  *Keeper // of the match on screen, or nil
	notKept func(error)

	jobs    []Job // the first is under way
	running platform.Task[func()]

	items  []Item
	listed bool
	err    error
}

// Job works in the background, and returns what is then to be done in the game loop.
type Job func() (then func())

// New starts to list a store. notKept is told when a match cannot be autosaved or filed.
func New(store *Store, notKept func(error)) *Library {
	l := &Library{store: store, notKept: notKept}
	l.Refresh()
	l.change(l.rescue)
	return l
}

// rescue files the replay of a skirmish that ended with its window, before another autosave replaces it.
// If that fails, so will the autosave, which says so.
func (l *Library) rescue() func() {
	items, _ := l.store.List()
	for _, saved := range items {
		filed := func(item Item) bool {
			return item.Kind == Replay && item.Match == saved.Match && item.Ticks >= saved.Ticks
		}
		if saved.Kind != Autosave || saved.Ticks < MinReplayTicks || slices.ContainsFunc(items, filed) {
			continue
		}
		if data, err := l.store.Read(saved.Key); err == nil {
			_, _ = l.store.Put(Replay, "", data)
		}
	}
	return func() {}
}

// Do runs a job after those before it.
func (l *Library) Do(j Job) {
	if l.jobs = append(l.jobs, j); len(l.jobs) == 1 {
		l.running = platform.Start(j)
	}
}

// Update finishes the jobs that are done, and autosaves. Call it once a frame.
func (l *Library) Update() {
	for then, done := l.running.Poll(); done; then, done = l.running.Poll() {
		l.finish(then)
	}
	if l.keeper != nil {
		l.kept(l.keeper.Update())
	}
}

func (l *Library) finish(then func()) {
	if l.jobs = l.jobs[1:]; len(l.jobs) > 0 {
		l.running = platform.Start(l.jobs[0])
	}
	then()
}

// Wait blocks until every job is done. A program that is about to end must call it.
func (l *Library) Wait() {
	for len(l.jobs) > 0 {
		l.finish(<-l.running)
	}
}

// Keep autosaves a match and files its replay from now on, and finishes with the one before. match may be nil.
func (l *Library) Keep(match *session.Match) {
	if l.keeper != nil {
		written := l.keeper.Close()
		l.change(func() func() {
			err := <-written
			return func() { l.kept(err) }
		})
	}
	if l.keeper = nil; match != nil {
		l.keeper = l.store.Keep(match)
	}
}

func (l *Library) kept(err error) {
	if err != nil {
		l.notKept(err)
	}
}

// change runs a job, and lists the library before the job's end is made known.
func (l *Library) change(j Job) {
	l.Do(func() func() {
		then := j()
		items, err := l.store.List()
		return func() {
			l.items, l.listed, l.err = items, true, err
			then()
		}
	})
}

// Refresh lists the library again, which another window may have changed.
func (l *Library) Refresh() { l.change(func() func() { return func() {} }) }

// Items returns the records, the newest first, or why there is no list. listed is false at first.
func (l *Library) Items() (items []Item, listed bool, err error) {
	return l.items, l.listed, l.err
}

// Unfinished returns the autosave of a skirmish that can be continued.
func (l *Library) Unfinished() (Item, bool) {
	i := slices.IndexFunc(l.items, func(item Item) bool { return item.Kind == Autosave })
	if i < 0 {
		return Item{}, false
	}
	return l.items[i], true
}

// Read fetches an item's record.
func (l *Library) Read(item Item, done func(data []byte, err error)) {
	l.Do(func() func() {
		data, err := l.store.Read(item.Key)
		return func() { done(data, err) }
	})
}

// Put keeps a record, as Store.Put does.
func (l *Library) Put(kind Kind, name string, data []byte, done func(error)) {
	l.change(func() func() {
		_, err := l.store.Put(kind, name, data)
		return func() { done(err) }
	})
}

// Delete removes an item.
func (l *Library) Delete(item Item, done func(error)) {
	l.change(func() func() {
		err := l.store.Delete(item.Key)
		return func() { done(err) }
	})
}
