package mine

import (
	"sync"

	"ironstep/net/catalog"
)

// Document is a file that is being edited.
type Document struct {
	files *Files

	mu     sync.Mutex
	base   Item   // as it was opened or last written
	latest string // the text that is to be written next
}

// Open starts to edit an item. One with no Key is a new file, which is not kept until it is saved.
func (f *Files) Open(item Item) *Document {
	if item.Key == "" {
		item.Key = newKey()
	}
	return &Document{files: f, base: item}
}

// Key returns the key under which the file is kept. It changes if the file has had to be saved as a copy.
func (d *Document) Key() string {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.base.Key
}

// Save keeps a text, which need not be valid. Of the texts that wait to be written only the last is. If
// another window has changed the file, this one's goes on as a copy. done may be nil.
func (d *Document) Save(text string, done func(error)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.latest = text
	d.files.change(d.write, func(_ Item, err error) {
		if done != nil {
			done(err)
		}
	})
}

func (d *Document) write() (Item, error) {
	d.mu.Lock()
	base, text := d.base, []byte(d.latest)
	d.mu.Unlock()
	file, err := catalog.Identify(text)
	if base.Kind != "" { // whatever has become of the draft's headings
		file, err = base.Kind.File(text)
	}
	if err != nil {
		return base, err
	}
	item, err := d.files.store.replace(base, file)
	if err == nil {
		d.mu.Lock()
		defer d.mu.Unlock()
		d.base = item
	}
	return item, err
}
