//go:build !js

package e2e_test

import (
	"encoding/binary"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"ironstep/assets"
	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

var browsers = flag.Bool("browsers", false, "run the tests of `make test-browsers`")

func needBrowsers(t *testing.T) {
	if !*browsers {
		t.Skip("`make test-browsers` runs this")
	}
}

func inEachBrowser(t *testing.T, test func(*testing.T, e2e.Engine)) {
	needBrowsers(t)
	for _, engine := range []e2e.Engine{e2e.Firefox, e2e.WebKit} {
		t.Run(string(engine), func(t *testing.T) { test(t, engine) })
	}
}

// Under a browser's own bars, one window leaves room for the sidebar and the other costs little to draw.
var sidebarWindow, compactWindow = e2e.Window{Width: 900, Height: 690}, e2e.Window{Width: 640, Height: 480}

func awaitTool(c *e2e.Client, verb string) {
	c.AwaitLayout("the tool "+verb, func(r probe.Report) bool { return r.Facts["tool"] == verb })
}

// awaitKeyCap waits until the HUD's button with a label shows a key.
func awaitKeyCap(c *e2e.Client, label, key string) {
	c.AwaitLayout(label+" on "+key, func(r probe.Report) bool {
		i := slices.Index(r.Texts, label)
		return i >= 0 && r.Texts[i+1] == key
	})
}

// spend has a player order a power plant, and waits until it is being paid for.
func spend(c *e2e.Client) {
	before, _ := strconv.Atoi(c.Layout().Facts["credits"]) // at worst the wait below fails
	c.Key("q")
	c.Key("F1")
	c.AwaitLayout("the order's cost", func(r probe.Report) bool {
		credits, err := strconv.Atoi(r.Facts["credits"])
		return err == nil && credits < before
	})
}

func startAgainstABot(c *e2e.Client) {
	pressAll(c, "lobby.seat1.holder", "lobby.seat1.holder.easy", "lobby.start")
	c.AwaitStatus("the match", func(s e2e.Status) bool { return s.Screen == "match" && s.Tick > 0 })
}

func TestBrowsersPlayOnAGermanKeyboardAndInFullscreen(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, engine e2e.Engine) {
		b := e2e.OpenNative(t, engine, e2e.LAN{"den.test": e2e.StartServer(t)}, "http://den.test/?play=skirmish&seed=1", sidebarWindow)
		if b.Page().Secure {
			t.Fatal("the page is a secure context, unlike one on a LAN")
		}
		b.Click(e2e.Left, e2e.At(b.Owned(0, "light_tank")))
		b.AwaitLayout("the selection", func(r probe.Report) bool { return r.Facts["selected"] == "1" })
		spend(b.Client)
		if engine == e2e.WebKit { // Firefox asks for no samples on this screen, which has no audio device
			e2e.Await(t, "sound", func() bool { return b.Page().Peak > 0.02 })
		}

		awaitKeyCap(b.Client, "Sell", "Z")
		b.SetKeyboard("de")
		b.Key("z")
		awaitKeyCap(b.Client, "Sell", "Y")
		awaitKeyCap(b.Client, "Ping", "Ö")
		b.Screenshot("german")

		b.Key("Alt", "Enter")
		e2e.Await(t, "fullscreen", func() bool { return b.Page().Fullscreen })
		b.Key("y")
		awaitTool(b.Client, "sell")
		b.Key("Escape")
		awaitTool(b.Client, "none")
	})
}

// powerShell returns a text as Windows PowerShell's > writes it.
func powerShell(text string) []byte {
	data, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")))) // the type is sound
	return data
}

func TestBrowsersImportARecordAndAMap(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, engine e2e.Engine) {
		dir := t.TempDir()
		record, land := filepath.Join(dir, "bots.ironstep"), filepath.Join(dir, "mine.toml")
		e2e.Lab[struct{}](t, "match", "--max-ticks", "2000", "--out", record)
		if err := os.WriteFile(land, powerShell(string(assets.Map("dry-gulch"))), 0o600); err != nil {
			t.Fatal(err)
		}
		b := e2e.OpenNative(t, engine, e2e.LAN{"den.test": e2e.StartServer(t)}, "http://den.test/", compactWindow)
		b.Press("title.records")
		b.PickFile("records.import", record)
		b.AwaitStatus("the replay", func(s e2e.Status) bool { return s.Role == "spectator" && s.Tick > 0 })
		pressAll(b.Client, "do.menu", "pause.leave", "records.back", "title.skirmish", "skirmish.tab.map", "skirmish.map")
		b.PickFile("maps.file", land)
		awaitText(b.Client, "Dry Gulch")
		b.Press("skirmish.start")
		b.AwaitStatus("the match", func(s e2e.Status) bool { return s.Role == "player" && s.Tick > 0 })
	})
}

func TestBrowsersCopyALinkAndFollowOneToAnotherHost(t *testing.T) {
	inEachBrowser(t, func(t *testing.T, engine e2e.Engine) {
		lan := e2e.LAN{"den.test": e2e.StartServer(t), "attic.test": e2e.StartServer(t)}
		host := e2e.OpenNative(t, engine, lan, "http://den.test/?name=Ann", compactWindow)
		pressAll(host.Client, "title.multiplayer", "rooms.create", "lobby.copy")
		link := "http://den.test/r/" + host.Status().Room
		e2e.Await(t, "the link on the clipboard", func() bool { return host.Clipboard() == link })

		guest := e2e.OpenNative(t, engine, lan, "http://attic.test/", compactWindow)
		pressAll(guest.Client, "title.multiplayer", "rooms.code")
		guest.Type(link)
		guest.Key("Enter")
		guest.AwaitStatus("the room", func(s e2e.Status) bool { return strings.HasSuffix(link, "/"+s.Room) })
	})
}

func TestBrowsersReconnectAsSoonAsTheServerIsBack(t *testing.T) {
	// Firefox holds a socket back for half a minute after this many failures. The client's own longest wait is 4 s.
	const failures, soon = 12, 15 * time.Second
	inEachBrowser(t, func(t *testing.T, engine e2e.Engine) {
		server := e2e.StartServer(t)
		b := e2e.OpenNative(t, engine, e2e.LAN{"den.test": server}, "http://den.test/?name=Ann", compactWindow)
		pressAll(b.Client, "title.multiplayer", "rooms.create")
		startAgainstABot(b.Client)
		server.Terminate()
		e2e.Await(t, "the tries", func() bool { return b.Refused() >= failures })
		stopped := b.Status()
		server.Restart()
		back := time.Now()
		b.AwaitStatus("the match to go on", func(s e2e.Status) bool { return s.Tick > stopped.Tick })
		if took := time.Since(back); took > soon {
			t.Errorf("reconnecting took %v", took)
		}
		spend(b.Client)
		server.Agree(stopped.Room, b.Client)
	})
}

func TestBrowsersPlayBehindNginxWithTLSAndDelay(t *testing.T) {
	needBrowsers(t)
	const oneWay = 75 * time.Millisecond
	nodes := []*e2e.Server{e2e.StartService(t), e2e.StartService(t)}
	site := "https://" + e2e.Delay(t, strings.TrimPrefix(e2e.StartNginx(t, nodes...), "https://"), oneWay)
	window := smallWindow
	window.Flags = []string{"ignore-certificate-errors"}
	ann := e2e.OpenBrowser(t, "ann", site+"/?name=Ann", window)
	pressAll(ann.Client, "title.multiplayer", "rooms.create", "lobby.copy")
	code := ann.Status().Room
	awaitText(ann.Client, site+"/r/"+code)
	bob := e2e.OpenBrowser(t, "bob", site+"/r/"+code+"?name=Bob", window)
	bob.Press("lobby.ready")
	ann.Press("lobby.start")
	ann.AwaitLayout("a round trip of twice the delay", func(r probe.Report) bool {
		link, _ := r.Widget("link")
		ping, err := time.ParseDuration(strings.ReplaceAll(link.Label, " ", ""))
		return err == nil && ping >= 2*oneWay
	})
	spend(ann.Client)

	node := nodes[slices.IndexFunc(nodes, func(s *e2e.Server) bool { return strings.Contains(s.Log(), code) })]
	node.Kill()
	awaitText(bob.Client, "Reconnecting")
	node.Restart()
	bob.AwaitLayout("the connection", func(r probe.Report) bool {
		link, _ := r.Widget("link")
		return strings.HasSuffix(link.Label, "ms")
	})
	spend(bob.Client)
	node.Agree(code, ann.Client, bob.Client)
}
