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
	Queue
	store   *Store
	keeper  *keeper // of the skirmish on screen, or nil
	notKept func(error)

	fetch    Fetch
	wishes   []*wish
	download platform.Task[func()]

	items  []Item
	listed bool
	err    error
}

// New starts to list a store. notKept is told when a skirmish stops being saved.
func New(store *Store, fetch Fetch, notKept func(error)) *Library {
	l := &Library{store: store, fetch: fetch, notKept: notKept}
	l.change(func() func() {
		stored := store.wishes()
		return func() { l.wishes = append(l.wishes, stored...) }
	})
	return l
}

// Update finishes the jobs that are done, autosaves, and fetches the replays that are wanted. Call it once a frame.
func (l *Library) Update() {
	l.Finish()
	if l.keeper != nil {
		l.keeper.update()
	}
	l.collect()
}

// Keep stores a Local match as it is played, until Release. If it goes on from an Autosave, it takes the
// place of the item that has the key replaces.
func (l *Library) Keep(match *session.Match, replaces string) {
	l.Release()
	l.keeper = newKeeper(l, match, replaces)
}

// Release stores the last of the match that is kept, if there is one.
func (l *Library) Release() {
	if l.keeper != nil {
		l.keeper.save(true)
		l.keeper = nil
		l.Refresh()
	}
}

// Keeping reports that a match is kept, and that its last write did not fail.
func (l *Library) Keeping() bool { return l.keeper != nil && l.keeper.err == nil }

// Autosave returns the key of the match that is kept if that can be played on, and otherwise "".
func (l *Library) Autosave() string {
	if l.keeper != nil {
		if r, _ := l.keeper.match.Recording(); r.InPlay {
			return l.keeper.key
		}
	}
	return ""
}

// change runs a job, and lists the library before the job's end is made known.
func (l *Library) change(job Job) {
	l.Do(func() func() {
		then := job()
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

// Unfinished returns the latest skirmish that can be continued.
func (l *Library) Unfinished() (Item, bool) {
	i := slices.IndexFunc(l.items, func(item Item) bool { return item.Kind == Autosave })
	if i < 0 {
		return Item{}, false
	}
	return l.items[i], true
}

// Attempt returns the player's latest attempt at a mission, if it is unfinished or was lost after a checkpoint.
func (l *Library) Attempt(mission string) (Item, bool) {
	i := slices.IndexFunc(l.items, func(item Item) bool { return item.Mission == mission && (item.Kind == Autosave || item.Kind == Replay) })
	if i < 0 || mission == "" {
		return Item{}, false
	}
	item := l.items[i]
	return item, item.Kind == Autosave || item.Checkpoint > 0 && item.Winner != item.Players[0].Team
}

// Read fetches an item's record, and the item as it is now, which another window may have played on.
func (l *Library) Read(item Item, done func(item Item, data []byte, err error)) {
	l.change(func() func() {
		item, data, err := l.store.Read(item.Key)
		return func() { done(item, data, err) }
	})
}

// Put checks a record and keeps it, with a name and extras that may be empty.
func (l *Library) Put(kind Kind, name string, data []byte, extras session.Extras, done func(Item, error)) {
	l.change(func() func() {
		item, err := Describe(kind, data)
		if err == nil {
			item.Name, item.Extras = name, extras
			err = l.store.Put(item, data)
		}
		return func() { done(item, err) }
	})
}

// Delete removes an item.
func (l *Library) Delete(item Item, done func(error)) {
	l.change(func() func() {
		err := l.store.Delete(item.Key)
		return func() { done(err) }
	})
}
