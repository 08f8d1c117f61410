//go:build !js

package app

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui/uitest"
	"ironstep/game/internal/profile"
	"ironstep/net/wire"
	"ironstep/server/servertest"
)

// The clients of these tests reach a real server through the process's default HTTP transport. Each person
// knows it by a host name of their own, which is how a fault finds one of them alone.
var lines sync.Map // of *line, by host name

func TestMain(m *testing.M) {
	http.DefaultTransport = router{&http.Transport{DisableKeepAlives: true, DialContext: dial}}
	os.Exit(m.Run())
}

func lineTo(address string) (*line, error) {
	host, _, _ := strings.Cut(address, ":")
	if l, ok := lines.Load(host); ok {
		return l.(*line), nil
	}
	return nil, fmt.Errorf("no such host: %s", host)
}

func dial(_ context.Context, _, address string) (net.Conn, error) {
	l, err := lineTo(address)
	if err != nil {
		return nil, err
	}
	conn, err := l.server.Dial()
	if err != nil {
		return nil, err
	}
	open, end := context.WithCancel(context.Background())
	return stalling{conn, l, open, end}, nil
}

// router lets a test answer for a record in the server's place.
type router struct{ http.RoundTripper }

func (r router) RoundTrip(request *http.Request) (*http.Response, error) {
	if l, err := lineTo(request.URL.Host); err == nil && strings.HasSuffix(request.URL.Path, "/record") {
		if answer := l.records.Load(); answer != nil {
			return (*answer)(request)
		}
	}
	return r.RoundTripper.RoundTrip(request)
}

// line is one person's way to the server.
type line struct {
	server       *servertest.Server
	stalledUntil atomic.Int64 // in Unix nanoseconds
	records      atomic.Pointer[func(*http.Request) (*http.Response, error)]
}

// answerRecords takes the server's place for downloads of records.
func (l *line) answerRecords(answer func(*http.Request) (*http.Response, error)) {
	l.records.Store(&answer)
}

// stall holds up all that is sent either way.
func (l *line) stall(d time.Duration) { l.stalledUntil.Store(time.Now().Add(d).UnixNano()) }

// stalling is a connection over a line.
type stalling struct {
	net.Conn
	line *line
	open context.Context
	end  context.CancelFunc
}

func (c stalling) await() {
	if wait := time.Until(time.Unix(0, c.line.stalledUntil.Load())); wait > 0 {
		select {
		case <-time.After(wait):
		case <-c.open.Done():
		}
	}
}

func (c stalling) Read(p []byte) (int, error) {
	defer c.await()
	return c.Conn.Read(p)
}

func (c stalling) Write(p []byte) (int, error) {
	c.await()
	return c.Conn.Write(p)
}

func (c stalling) Close() error {
	c.end()
	return c.Conn.Close()
}

// town is a server and the people who play on it, in one bubble.
type town struct {
	t      *testing.T
	server *servertest.Server
	tabs   []*tab
}

var people atomic.Int64

func inTown(t *testing.T, test func(*town)) {
	synctest.Test(t, func(t *testing.T) {
		t.Cleanup(func() { time.Sleep(5 * time.Minute) }) // for the timers of closed connections
		test(&town{t: t, server: servertest.Start(t)})
	})
}

// person returns a new browser. With no name, its player has the default one.
func (w *town) person(name string) *browser {
	b, host := newBrowser(w.t), fmt.Sprintf("person%d.test", people.Add(1))
	b.town, b.server, b.line = w, "http://"+host, &line{server: w.server}
	lines.Store(host, b.line)
	w.t.Cleanup(func() { lines.Delete(host) })
	if name != "" {
		settings := profile.Default()
		if settings.Name = name; settings.Save(b.storage) != nil {
			w.t.Fatal("the settings cannot be stored")
		}
	}
	return b
}

// wait gives every open tab its frames for a time.
func (w *town) wait(d time.Duration) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		time.Sleep(uitest.FrameTime)
		for _, c := range w.tabs {
			c.glance()
		}
	}
}

// create opens a room from the title, and returns its code.
func (c *tab) create() string {
	c.Helper()
	c.press("title.multiplayer", "rooms.create")
	c.await("lobby.map")
	return c.app.visit.room.Link().Code
}

func (b *browser) join(code string) *tab  { return b.open(b.server + "/r/" + code) }
func (b *browser) watch(code string) *tab { return b.open(b.server + "/w/" + code) }

// seat returns the tab's seat in its room, as the server last told it.
func (c *tab) seat() int {
	c.Helper()
	if !c.app.state.InRoom() {
		c.Fatalf("the tab is in no room; on screen: %q", c.texts())
	}
	state, you := c.app.visit.room.State()
	return state.SeatOf(you)
}

func (c *tab) room() *wire.Room {
	state, _ := c.app.visit.room.State()
	return state
}

// start begins a match of the owner's room, in which all the others get ready.
func (w *town) start(owner *tab, others ...*tab) {
	w.t.Helper()
	for _, c := range others {
		c.press("lobby.ready")
	}
	owner.press("lobby.start")
	for _, c := range append(others, owner) {
		c.await("do.menu")
	}
	w.wait(time.Second)
}

// duel starts a match between two people.
func (w *town) duel(setUp ...string) (ann, bob *tab, code string) {
	w.t.Helper()
	ann = w.person("Ann").open("")
	code = ann.create()
	ann.press(setUp...)
	bob = w.person("Bob").join(code)
	w.start(ann, bob)
	return ann, bob, code
}

func (c *tab) surrender() { c.press("do.menu", "pause.surrender", "surrender.confirm") }

// say types a line into the lobby's chat or the match's, and sends it.
func (c *tab) say(text string) {
	c.Helper()
	c.beginLine(text)
	c.Key(ebiten.KeyEnter, 0)
}

func (c *tab) beginLine(text string) {
	c.Helper()
	if c.Has("lobby.chat") {
		c.Click("lobby.chat")
	} else if !c.Has("chat.text") {
		c.press("do.chat")
	}
	c.typeAtOnce(text)
}

func (c *tab) typeAtOnce(text string) {
	c.Frame(input.Event{Kind: input.KeyDown, Key: ebiten.KeyQ, Text: text}, input.Event{Kind: input.KeyUp, Key: ebiten.KeyQ})
}

// heard reports whether a line is in the chat that the tab can show.
func (c *tab) heard(text string) bool {
	if !c.app.state.InRoom() {
		return false
	}
	lines, _ := c.app.visit.room.Chat()
	return slices.ContainsFunc(lines, func(line wire.Chat) bool { return strings.Contains(line.Text, text) })
}
