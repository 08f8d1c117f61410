//go:build !js

package app

import (
	"errors"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/game/internal/app/launch"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/kit/ui/uitest"
	"ironstep/game/internal/profile/library"
)

var errFull = errors.New("the storage is full")

// storage is a platform.Storage that can be full.
type storage struct {
	mu    sync.Mutex
	files platform.Memory
	full  bool
}

func newStorage() *storage { return &storage{files: platform.Memory{}} }

func (s *storage) Read(key string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.files.Read(key)
}

func (s *storage) Write(key string, data []byte) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.full {
		return errFull
	}
	return s.files.Write(key, data)
}

// browser is one person's profile, which all their tabs share.
type browser struct {
	t       *testing.T
	storage *storage
	shelf   *library.MemoryShelf
	files   *library.MemoryShelf

	// The rest is zero for a page on a plain file host.
	town   *town
	server string
	line   *line
}

func newBrowser(t *testing.T) *browser {
	return &browser{t: t, storage: newStorage(), shelf: new(library.MemoryShelf), files: new(library.MemoryShelf)}
}

// fill makes every write fail, or work again.
func (b *browser) fill(full bool) {
	b.storage.mu.Lock()
	defer b.storage.mu.Unlock()
	b.storage.full = full
	if b.shelf.Failure.Store(nil); full {
		b.shelf.Failure.Store(&errFull)
	}
	b.files.Failure.Store(b.shelf.Failure.Load())
}

func (b *browser) items() []library.Item {
	items, err := library.NewStore(b.shelf).List()
	if err != nil {
		b.t.Fatal(err)
	}
	return items
}

// tab is the whole app without a window, in a synctest bubble.
type tab struct {
	*uitest.Driver
	browser  *browser
	app      *App
	own      *storage
	address  string
	timeless bool // its frames take no time
}

// open opens an address, such as "?speed=16" or a room's link, in a new tab.
func (b *browser) open(address string) *tab {
	c := &tab{browser: b, own: newStorage(), address: address}
	c.load()
	b.t.Cleanup(c.kill)
	if b.town != nil {
		b.town.tabs = append(b.town.tabs, c)
	}
	return c
}

func (c *tab) load() {
	b := c.browser
	options, err := launch.FromURL(c.address, b.server)
	a := New(options, System{Storage: b.storage, Tab: c.own, Shelf: b.shelf, Files: b.files, SetAddress: c.setAddress, SetParameter: c.setParameter, DropParameters: c.dropParameters}, "test")
	if err := errors.Join(err, a.Open()); err != nil {
		a.CannotStart(err)
	}
	c.app = a
	advance := func(now time.Duration) {
		if !c.timeless {
			time.Sleep(uitest.FrameTime)
		}
		synctest.Wait()
		a.tend()
		a.changeScreen()
		a.screen.Advance(now)
	}
	c.Driver = uitest.InWindow(b.t, a.env.UI, ui.Window{Width: 1280, Height: 900, DeviceScale: 0.125}, advance, func() {
		if a.changeScreen() {
			a.screen.Advance(a.env.UI.In.Now)
		}
		a.updateScreen()
	})
}

func (c *tab) setAddress(link string) {
	_, query, _ := strings.Cut(c.address, "?")
	c.address = link + "?" + query
	c.dropParameters("play", "watch")
}

func (c *tab) setParameter(name, value string) {
	c.setAddress("")
	c.address += "&" + name + "=" + value
}

func (c *tab) dropParameters(names ...string) {
	path, query, _ := strings.Cut(c.address, "?")
	values, _ := url.ParseQuery(query)
	for _, name := range names {
		values.Del(name)
	}
	c.address = path + "?" + values.Encode()
}

// kill ends the tab as a browser does, with no time to store anything.
func (c *tab) kill() {
	c.app.menu.Cups.Close()
	host{c.app}.StopSeeking()
	if c.app.state.InRoom() {
		c.app.visit.room.Close()
		c.app.visit.record.stop()
	}
}

func (c *tab) close() {
	c.kill()
	synctest.Wait() // the server hears of it before anyone can open another tab
	c.browser.town.tabs = slices.DeleteFunc(c.browser.town.tabs, func(other *tab) bool { return other == c })
}

// glance is a frame at the present time, which tabs that share a clock take in turn.
func (c *tab) glance() {
	c.timeless = true
	c.Frame()
	c.timeless = false
}

func (c *tab) reload() {
	c.kill()
	c.load()
}

func (c *tab) wait(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		c.Frame()
	}
}

// await plays frames until a widget can be used, for at most an hour of a match at the top speed.
func (c *tab) await(id string) {
	c.Helper()
	for end := time.Now().Add(time.Hour / 16); !c.Has(id); c.Frame() {
		if time.Now().After(end) {
			c.Fatalf("%s never came; on screen: %q", id, c.texts())
		}
	}
}

// press clicks each widget once it is there.
func (c *tab) press(ids ...string) {
	c.Helper()
	for _, id := range ids {
		c.await(id)
		c.Click(id)
	}
}

// wantText waits a few seconds for a text to show.
func (c *tab) wantText(text string) {
	c.Helper()
	for end := time.Now().Add(5 * time.Second); !c.Shows(text); c.Frame() {
		if time.Now().After(end) {
			c.Fatalf("%q is not among %q", text, c.texts())
		}
	}
}

func (c *tab) texts() (texts []string) {
	for _, label := range c.UI.Labels() {
		texts = append(texts, label.Text)
	}
	return texts
}
