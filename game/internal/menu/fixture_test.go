//go:build !js

package menu

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/kit/ui/uitest"
	"ironstep/game/internal/menu/records"
	"ironstep/game/internal/profile/daily"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/render"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

const testServer = "http://127.0.0.1:8080"

// rig is a menu whose host and room only take notes.
type rig struct {
	*uitest.Driver
	menu *Menu
	env  *screen.Env

	records    *records.Actions
	listings   map[string][]ws.Listing // by server
	listErr    error
	addresses  ws.Addresses
	folder     string
	asked      []string
	plan       *skirmish.Plan
	unfinished ws.Link

	state *wire.Room
	you   wire.MemberID
	link  session.Network
	lines []wire.Chat
	sent  []wire.Message

	online
	served cupsServed

	roomFiles sync.Map // the text of each catalog.FileID
}

func newRig(t *testing.T, width, height float64, language i18n.Language) *rig {
	u := ui.New(textedit.Plain{})
	if err := u.SetChinese(assets.ChineseFont()); err != nil {
		t.Fatal(err)
	}
	r := &rig{env: screen.NewEnv(u, platform.Memory{}, language), link: session.Online, folder: t.TempDir()}
	r.env.Server = testServer
	r.records = records.NewActions(r.env, records.Config{Shelf: library.OpenShelf(r.folder), Trouble: func(heading, text string) { r.menu.Tell(heading, text) }})
	book := func(*rules.Rules, rules.FactionID, int) func() bool { return nil } // the app has the real one
	r.menu = New(r.env, Config{
		Crowd: r.fetchCrowd, Ranks: r.ranks(), Cups: r.cupServer(), ServerChosen: func() bool { return r.lively },
		Book: book, Host: r, Backdrop: r, Records: r.records, Version: "v1.0", ListRooms: r.listRooms, Addresses: r.serverAddresses, RoomFile: r.roomFile})
	r.Driver = uitest.NewLoop(t, u, width, height, func(time.Duration) { r.env.Files.Wait() }, r.menu.Update)
	return r
}

func (r *rig) ask(format string, args ...any) {
	r.asked = append(r.asked, fmt.Sprintf(format, args...))
}

func (r *rig) QuickPlay()                    { r.ask("quick play") }
func (r *rig) Challenge(o gauntlet.Opponent) { r.ask("challenge %s", o.ID()) }
func (r *rig) WatchBots()                    { r.ask("watch bots") }
func (r *rig) Tutorial()                     { r.ask("tutorial") }
func (r *rig) Play(p *skirmish.Plan)         { r.plan = p }
func (r *rig) Create(public bool)            { r.ask("create %s %v", r.env.Server, public) }
func (r *rig) WatchMatch(l ws.MatchLink)     { r.ask("watch %s", l) }
func (r *rig) Join(l ws.Link)                { r.ask("join %s", l) }
func (r *rig) Leave()                        { r.ask("leave") }
func (r *rig) Quit()                         { r.ask("quit") }
func (r *rig) Unfinished() (ws.Link, bool)   { return r.unfinished, r.unfinished.Code != "" }

func (r *rig) Watch(_ library.Item, record []byte)    { r.ask("watch %d bytes", len(record)) }
func (r *rig) Continue(_ library.Item, record []byte) { r.ask("continue %d bytes", len(record)) }
func (r *rig) Resume(_ library.Item, record []byte)   { r.ask("resume %d bytes", len(record)) }

func (r *rig) PlayFile(f catalog.File, _ func())      { r.ask("play %s", f.Name) }
func (r *rig) HostFile(f catalog.File, server string) { r.ask("host %s on %s", f.Name, server) }
func (r *rig) OpenLink(l ws.FileLink)                 { r.ask("open %s", l) }
func (*rig) LeaveLink()                               {}

func (r *rig) PlayDaily(c daily.Challenge)              { r.ask("daily %v", c.Day) }
func (r *rig) PlayMission(m *mission.Mission, _ func()) { r.ask("play %s %+v", m.ID, m.Terms) }
func (r *rig) Invite(m *mission.Mission)                { r.ask("invite %s %v", m.ID, m.Difficulty) }
func (r *rig) Retry(_ library.Item, record []byte)      { r.ask("retry %d bytes", len(record)) }

func (*rig) Survey(*ebiten.Image, render.Frame)         {}
func (*rig) Draw(*ebiten.Image, float64, float64, bool) {}
func (*rig) Light() float64                             { return 1 }

func (r *rig) Link() ws.Link                      { return ws.Link{Server: testServer, Code: "WM7QK4"} }
func (r *rig) Connection() session.Connection     { return session.Connection{Network: r.link} }
func (r *rig) State() (*wire.Room, wire.MemberID) { return r.state, r.you }
func (r *rig) Chat() ([]wire.Chat, int)           { return r.lines, len(r.lines) }
func (r *rig) Do(m wire.Message) bool {
	if r.link == session.Online {
		r.sent = append(r.sent, m)
	}
	return r.link == session.Online
}

func (r *rig) listRooms(server string) ([]ws.Listing, error) { return r.listings[server], r.listErr }

func (r *rig) serverAddresses(string) (ws.Addresses, error) { return r.addresses, nil }

// showQRCode opens the lobby's QR code, on a server that has an address on the LAN.
func (r *rig) showQRCode() {
	r.addresses.LAN = "http://192.168.100.200:8080"
	r.showLobby(1)
	for r.Click("lobby.qr"); !r.Shows(r.addresses.LAN); {
		r.Frame()
	}
}

// showRooms opens the room list, and waits for the server's answer.
func (r *rig) showRooms(list []ws.Listing, err error) {
	r.listings, r.listErr = map[string][]ws.Listing{testServer: list}, err
	r.Click("title.multiplayer")
	for r.Shows(r.env.T("rooms.loading")) {
		r.Frame()
	}
}

// showLobby opens a busy room as one of its members: 1 owns it, 2 and 3 play, 4 watches.
func (r *rig) showLobby(you wire.MemberID) {
	human := func(id wire.MemberID, name string, ready bool, side wire.Side) wire.Seat {
		return wire.Seat{Holder: wire.SeatHuman, Member: id, Name: name, Ready: ready, Connected: true, PingMillis: 38 * int(id*id), Side: side}
	}
	r.you, r.state = you, &wire.Room{
		Owner: 1, Map: wire.MapChoice{Name: "crown"}, Factions: []string{"meridian", "foundry"},
		Options: wire.Options{Public: true, Credits: 5000, Pauses: 3, Takeover: true},
		Seats: []wire.Seat{
			human(1, "Ann", false, wire.Side{Team: 1, Faction: "meridian"}),
			human(2, "铁锤老王", true, wire.Side{Team: 2, Colour: 1, Faction: "foundry"}),
			human(3, "Борис", false, wire.Side{Team: 1, Colour: 2}),
			{Holder: wire.SeatBot, Level: "brutal", Side: wire.Side{Team: 2, Colour: 3}},
			{Side: wire.Side{Team: 5, Colour: 4}}, {Side: wire.Side{Team: 6, Colour: 5}},
			{Side: wire.Side{Team: 7, Colour: 6}}, {Holder: wire.SeatClosed, Side: wire.Side{Team: 8, Colour: 7}},
		},
		Spectators: 1, Watchers: []wire.Watcher{{Member: 4, Name: "Zoë"}},
	}
	r.lines = []wire.Chat{
		{From: 1, Name: "Ann", Text: "Two on two? We take the north, you take the south, and no rushing before the first five minutes are up."},
		{From: 2, Name: "铁锤老王", Seat: 1, Text: "好的，开始吧！"},
		{From: 3, Name: "Борис", Seat: 2, To: wire.ToTeam, Text: "I go for the derricks"},
		{From: 4, Name: "Zoë", Seat: wire.NoSeat, Text: "<b>good luck</b> %s"},
	}
	r.menu.ShowLobby(r)
	r.Frame()
	r.Frame()
}

// tab opens one of a table's tabs, on a screen that has tabs.
func (r *rig) tab(id string) {
	if r.Has(id) {
		r.Click(id)
	}
}
