package records

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/handout"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
)

// maxDropped is how many files one drop may bring.
const maxDropped = 100

// Actions does what a player asks of their records, from any screen, and tells them how it went.
type Actions struct {
	Library *library.Library

	env     *screen.Env
	other   func(catalog.File, bool)
	trouble func(heading, text string)
}

// Config is where the records are, and how a failure is shown.
type Config struct {
	Shelf   library.Shelf
	Fetch   library.Fetch
	Trouble func(heading, text string)
	// Other is given a map, a mod or a mission that is brought in place of a record, and whether it has come alone.
	Other func(file catalog.File, alone bool)
}

// NewActions opens the library.
func NewActions(env *screen.Env, c Config) *Actions {
	notKept := func(err error) { env.UI.Notify(env.T("record.not_kept", err), ui.Bad) }
	return &Actions{Library: library.New(library.NewStore(c.Shelf), c.Fetch, notKept), env: env, other: c.Other, trouble: c.Trouble}
}

// failed tells of err under a heading, and reports whether there was one.
func (a *Actions) failed(headingKey string, err error) bool {
	if err != nil {
		a.trouble(a.env.T(headingKey), Explain(a.env, err))
	}
	return err != nil
}

// Use is what is done with a record. item describes it, and has no Key if it could not be kept.
type Use func(item library.Item, data []byte)

// Read passes an item's record to use.
func (a *Actions) Read(item library.Item, use Use) {
	a.Library.Read(item, func(item library.Item, data []byte, err error) {
		if !a.failed("record.cannot_open", err) {
			use(item, data)
		}
	})
}

// Delete removes an item.
func (a *Actions) Delete(item library.Item) {
	a.Library.Delete(item, func(err error) { a.failed("record.cannot_delete", err) })
}

// Save keeps the moment that a match shows as a saved game.
func (a *Actions) Save(match *session.Match) {
	done := func(_ library.Item, err error) {
		switch {
		case err == nil:
			a.env.UI.Notify(a.env.T("record.saved"), ui.Good)
		case errors.Is(err, session.ErrUnannounced):
			a.failed("record.cannot_save", err)
		default:
			a.trouble(a.env.T("record.cannot_save"), a.env.T("record.not_saved", err))
		}
	}
	if data, err := match.Save(); err != nil {
		done(library.Item{}, err)
	} else {
		whole, _ := match.Recording()
		a.Library.Put(library.Save, "", data, whole.Extras, done)
	}
}

// Import keeps a file that the player has brought. If open is not nil, it is given a sound record
// even when there is nowhere to keep it.
func (a *Actions) Import(file platform.File, open Use) {
	a.Library.Do(func() func() { return a.check(file, open) })
}

// check opens a file in the background, and returns what keeps it or says why not.
func (a *Actions) check(file platform.File, open Use) func() {
	err := file.Err
	if err == nil {
		_, err = session.OpenReplay(file.Data)
	}
	if errors.Is(err, record.ErrNotRecord) {
		if other, unknown := catalog.Identify(file.Data); unknown == nil {
			return func() { a.other(other, open != nil) }
		} else if progress, foreign := profile.ParseProgress(file.Data); foreign == nil {
			return func() { a.env.Import(progress) }
		} else if strings.EqualFold(filepath.Ext(file.Name), handout.Extension) {
			return func() { a.trouble(a.env.T("files.failed"), file.Name+"\n"+handout.Explain(a.env, unknown)) }
		}
	}
	if err != nil {
		return func() { a.trouble(a.env.T("record.cannot_open"), file.Name+"\n"+Explain(a.env, err)) }
	}
	return func() { a.keep(file, open) }
}

func (a *Actions) keep(file platform.File, open Use) {
	a.Library.Put(library.Imported, file.Name, file.Data, session.Extras{}, func(item library.Item, err error) {
		switch {
		case err != nil:
			item = library.Item{}
			a.env.UI.Notify(a.env.T("record.not_saved", err), ui.Bad)
		case item.IsSave():
			a.env.UI.Notify(a.env.T("record.imported_save", file.Name), ui.Good)
		case open == nil:
			a.env.UI.Notify(a.env.T("record.imported", file.Name), ui.Good)
		}
		if open != nil {
			open(item, file.Data)
		}
	})
}

// Drop imports the files that were dropped on the window. A lone one is passed to open, as by Import.
func (a *Actions) Drop(files fs.FS, open Use) {
	a.Library.Do(func() func() {
		entries, err := fs.ReadDir(files, ".")
		return func() {
			switch {
			case a.failed("record.cannot_open", err):
			case len(entries) > maxDropped:
				a.trouble(a.env.T("record.cannot_open"), a.env.T("record.too_many", maxDropped))
			case len(entries) == 1:
				a.importEach(files, entries, open)
			default:
				a.importEach(files, entries, nil)
			}
		}
	})
}

// importEach reads a file only once the one before it is kept, so that a drop holds one in memory.
func (a *Actions) importEach(files fs.FS, entries []fs.DirEntry, open Use) {
	if len(entries) == 0 {
		return
	}
	a.Library.Do(func() func() {
		keep := a.check(platform.ReadFile(files, entries[0].Name()), open)
		return func() {
			keep()
			a.importEach(files, entries[1:], open)
		}
	})
}
