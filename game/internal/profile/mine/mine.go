// Package mine keeps the player's own maps, mods and missions: in IndexedDB in a browser, and in a folder on
// the desktop. It shows nothing. It may import library and net/catalog.
package mine

import (
	"slices"

	"ironstep/game/internal/profile/library"
	"ironstep/net/catalog"
)

// Files is the game loop's way to them. It works in the background, one job after another, and runs every
// function that it is given in Finish or Wait.
type Files struct {
	library.Queue
	store *store

	items  []Item
	listed bool
	err    error
}

// New returns the files on a shelf. They are listed by the first Refresh.
func New(shelf library.Shelf) *Files { return &Files{store: &store{shelf: shelf}} }

// change runs work, and takes in the list as that leaves it before done hears of it.
func (f *Files) change(work func() (Item, error), done func(Item, error)) {
	f.Do(func() func() {
		item, err := work()
		items := f.store.items
		return func() {
			f.items = items
			done(item, err)
		}
	})
}

// Refresh lists the files again, which another window may have changed.
func (f *Files) Refresh() {
	f.change(func() (Item, error) { return Item{}, f.store.list() }, func(_ Item, err error) { f.listed, f.err = true, err })
}

// Listed reports that a Refresh has ended.
func (f *Files) Listed() bool { return f.listed }

// Err returns why the last Refresh found no list, or nil.
func (f *Files) Err() error { return f.err }

// Items returns the files of some kinds, or of all, the newest first.
func (f *Files) Items(kinds ...catalog.Kind) []Item {
	return slices.DeleteFunc(slices.Clone(f.items), func(item Item) bool { return len(kinds) > 0 && !slices.Contains(kinds, item.Kind) })
}

// Find returns the file that has a key.
func (f *Files) Find(key string) (Item, bool) {
	return f.first(func(item Item) bool { return item.Key == key })
}

// Holding returns the file that has a text.
func (f *Files) Holding(text string) (Item, bool) {
	return f.first(func(item Item) bool { return item.Text == text })
}

func (f *Files) first(wanted func(Item) bool) (Item, bool) {
	if i := slices.IndexFunc(f.items, wanted); i >= 0 {
		return f.items[i], true
	}
	return Item{}, false
}

// Keep adds a file, unless its text is kept already.
func (f *Files) Keep(file catalog.File, done func(Item, error)) {
	f.change(func() (Item, error) { return f.store.add(file) }, done)
}

// Rename changes the name in a file's text.
func (f *Files) Rename(key, name string, done func(Item, error)) {
	f.change(func() (Item, error) { return f.store.rename(key, name) }, done)
}

// Delete removes a file.
func (f *Files) Delete(key string, done func(error)) {
	f.change(func() (Item, error) { return Item{}, f.store.remove(key) }, func(_ Item, err error) { done(err) })
}
