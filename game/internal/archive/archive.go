// Package archive is the game loop's way to the player's replays and saved games. It does the
// library's slow work in the background, one job after another, and tells the player how it went.
// It imports library, session, screen and platform.
package archive

import (
	"errors"
	"io/fs"
	"slices"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
)

// maxDropped is how many files one drop may bring.
const maxDropped = 100

// Archive belongs to the game loop, which also runs every function that it is given.
type Archive struct {
	// Trouble shows what has gone wrong. At first it is a notice.
	Trouble func(heading, text string)

	env     *screen.Env
	library *library.Library
	folder  string
	keeper  *library.Keeper // of the match on screen, or nil

	jobs    []job // the first is under way
	running platform.Task[func()]

	items  []library.Item
	listed bool
	err    error
}

// job works in the background, and returns what is then to be done in the game loop.
type job func() (then func())

// New returns the archive in a data folder, which a browser does not have, and starts to list it.
func New(env *screen.Env, folder string) *Archive {
	a := &Archive{env: env, library: library.Open(folder), folder: folder}
	a.Trouble = func(_, text string) { env.UI.Notify(text, ui.Bad) }
	a.Refresh()
	a.change(a.rescue)
	return a
}

// rescue files the replay of a skirmish that ended with its window, before another autosave replaces it.
// If that fails, so will the autosave, which says so.
func (a *Archive) rescue() func() {
	items, _ := a.library.List()
	for _, saved := range items {
		filed := func(item library.Item) bool {
			return item.Kind == library.Replay && item.Match == saved.Match && item.Ticks >= saved.Ticks
		}
		if saved.Kind != library.Autosave || saved.Ticks < library.MinReplayTicks || slices.ContainsFunc(items, filed) {
			continue
		}
		if data, err := a.library.Read(saved.Key); err == nil {
			_, _ = a.library.Put(library.Replay, "", data)
		}
	}
	return func() {}
}

func (a *Archive) start(j job) {
	if a.jobs = append(a.jobs, j); len(a.jobs) == 1 {
		a.running = platform.Start(j)
	}
}

// Update finishes the jobs that are done, and autosaves. Call it once a frame.
func (a *Archive) Update() {
	for then, done := a.running.Poll(); done; then, done = a.running.Poll() {
		a.finish(then)
	}
	if a.keeper != nil {
		a.kept(a.keeper.Update())
	}
}

func (a *Archive) finish(then func()) {
	if a.jobs = a.jobs[1:]; len(a.jobs) > 0 {
		a.running = platform.Start(a.jobs[0])
	}
	then()
}

// Wait blocks until every job is done. A program that is about to end must call it.
func (a *Archive) Wait() {
	for len(a.jobs) > 0 {
		a.finish(<-a.running)
	}
}

// Keep autosaves a match and files its replay from now on, and finishes with the one before. match may be nil.
func (a *Archive) Keep(match *session.Match) {
	if a.keeper != nil {
		written := a.keeper.Close()
		a.change(func() func() {
			err := <-written
			return func() { a.kept(err) }
		})
	}
	if a.keeper = nil; match != nil {
		a.keeper = a.library.Keep(match)
	}
}

func (a *Archive) kept(err error) {
	if err != nil {
		a.env.UI.Notify(a.env.T("record.not_kept", err), ui.Bad)
	}
}

// change runs a job, and lists the library before the job's end is made known.
func (a *Archive) change(j job) {
	a.start(func() func() {
		then := j()
		items, err := a.library.List()
		return func() {
			a.items, a.listed, a.err = items, true, err
			then()
		}
	})
}

// Refresh lists the library again, which another window may have changed.
func (a *Archive) Refresh() { a.change(func() func() { return func() {} }) }

// Items returns the records, the newest first, or why there is no list. listed is false at first.
func (a *Archive) Items() (items []library.Item, listed bool, err error) {
	return a.items, a.listed, a.err
}

// Unfinished returns the autosave of a skirmish that can be continued.
func (a *Archive) Unfinished() (library.Item, bool) {
	i := slices.IndexFunc(a.items, func(item library.Item) bool { return item.Kind == library.Autosave })
	if i < 0 {
		return library.Item{}, false
	}
	return a.items[i], true
}

// outcome returns what tells of err under a heading, or else succeeds.
func (a *Archive) outcome(headingKey string, err error, succeed func()) func() {
	if err != nil {
		return func() { a.Trouble(a.env.T(headingKey), Explain(a.env, err)) }
	}
	return succeed
}

// Read passes an item's record to use.
func (a *Archive) Read(item library.Item, use func(data []byte)) {
	a.start(func() func() {
		data, err := a.library.Read(item.Key)
		return a.outcome("record.cannot_open", err, func() { use(data) })
	})
}

// Delete removes an item.
func (a *Archive) Delete(item library.Item) {
	a.change(func() func() { return a.outcome("record.cannot_delete", a.library.Delete(item.Key), func() {}) })
}

// Save keeps the moment that a match shows as a saved game.
func (a *Archive) Save(match *session.Match) {
	data, err := match.Save()
	a.change(func() func() {
		if err == nil {
			_, err = a.library.Put(library.Save, "", data)
		}
		if err != nil && !errors.Is(err, session.ErrMustPause) {
			return func() { a.Trouble(a.env.T("record.cannot_save"), a.env.T("record.not_saved", err)) }
		}
		return a.outcome("record.cannot_save", err, func() { a.env.UI.Notify(a.env.T("record.saved"), ui.Good) })
	})
}

// Import keeps a file that the player has brought. If open is not nil, it is given a sound record
// even when there is nowhere to keep it.
func (a *Archive) Import(file platform.File, open func(data []byte)) {
	a.change(func() func() { return a.take(file, open) })
}

func (a *Archive) take(file platform.File, open func(data []byte)) func() {
	err := file.Err
	if err == nil {
		_, err = session.Replay(file.Data)
	}
	if err != nil {
		return func() { a.Trouble(a.env.T("record.cannot_open"), file.Name+"\n"+Explain(a.env, err)) }
	}
	_, err = a.library.Put(library.Imported, file.Name, file.Data)
	return func() {
		if err != nil {
			a.env.UI.Notify(a.env.T("record.not_saved", err), ui.Bad)
		} else if open == nil {
			a.env.UI.Notify(a.env.T("record.imported", file.Name), ui.Good)
		}
		if open != nil {
			open(file.Data)
		}
	}
}

// Drop imports the files that were dropped on the window. A lone one is passed to open, as by Import.
func (a *Archive) Drop(files fs.FS, open func(data []byte)) {
	a.start(func() func() {
		entries, err := fs.ReadDir(files, ".")
		return a.outcome("record.cannot_open", err, func() {
			if len(entries) > maxDropped {
				a.Trouble(a.env.T("record.cannot_open"), a.env.T("record.too_many", maxDropped))
				return
			} else if len(entries) > 1 {
				open = nil
			}
			for _, e := range entries {
				a.change(func() func() { return a.take(platform.ReadFile(files, e.Name()), open) })
			}
		})
	})
}
