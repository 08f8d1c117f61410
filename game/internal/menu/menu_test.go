//go:build !js

package menu

import (
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/assets"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
)

func wide(t *testing.T) *rig { return newRig(t, 1280, 900, i18n.English) }

func (r *rig) expectAsked(want ...string) {
	r.Helper()
	if !slices.Equal(r.asked, want) {
		r.Errorf("the host was asked %q, want %q", r.asked, want)
	}
}

func (r *rig) expectSent(want ...wire.Message) {
	r.Helper()
	if len(r.sent) != len(want) {
		r.Fatalf("%d requests were sent, want %d", len(r.sent), len(want))
	}
	for i := range want {
		if !reflect.DeepEqual(r.sent[i], want[i]) {
			r.Errorf("sent %#v, want %#v", r.sent[i], want[i])
		}
	}
	r.sent = nil
}

// pickFile types a path into the file dialog, and waits for the file.
func (r *rig) pickFile(name string, data []byte) {
	folder := r.TempDir()
	if err := os.WriteFile(filepath.Join(folder, name), data, 0o600); err != nil {
		r.Fatal(err)
	}
	r.Click("files.path")
	r.Key(ebiten.KeyA, input.Ctrl)
	r.Type(folder)
	r.Key(ebiten.KeyEnter, 0)
	for r.Click("files.entry." + name); r.menu.shell.Picking(); {
		r.Frame()
	}
	r.Frame()
}

func TestTitle(t *testing.T) {
	r := wide(t)
	r.unfinished = r.Link()
	r.climb(5)
	r.Frame()
	r.Click("title.play", "title.tutorial", "title.watch", "title.rejoin")
	if r.expectAsked("quick play", "tutorial", "watch bots", "join "+r.Link().String()); !r.Shows("6 of 10 · Skipper") {
		t.Error("the next opponent of the gauntlet is not offered")
	}
	if r.Click("title.language"); !r.Shows("遭遇战") {
		t.Error("the language has not changed")
	}
	r.env.Server = ""
	if r.Frame(); r.Has("title.multiplayer") {
		t.Error("multiplayer is offered with no server")
	}
}

func TestSkirmishSetUp(t *testing.T) {
	r := wide(t)
	r.Click("title.skirmish", "skirmish.map", "maps.for.4", "maps.four-fords", "skirmish.faction.foundry",
		"skirmish.seat0.colour", "skirmish.seat0.colour.1", "skirmish.seat1.holder", "skirmish.seat1.holder.brutal",
		"skirmish.seat2.team", "skirmish.seat2.team.1", "skirmish.seat3.holder", "skirmish.seat3.holder.closed", "skirmish.start_at3",
		"skirmish.options.credits", "skirmish.options.credits.2", "skirmish.options.speed", "skirmish.options.speed.5", "skirmish.seed")
	r.Key(ebiten.KeyA, input.Ctrl)
	r.Type("4x2")
	r.Click("skirmish.start")
	game, err := r.plan.Game("Ann")
	if err != nil {
		t.Fatal(err)
	}
	mine, ally := game.Setup.Seats[2], game.Setup.Seats[1]
	if game.Seat != 2 || mine.Start != 3 || mine.Faction != 1 || mine.Credits != 10000 || mine.Team != ally.Team || game.Players[2].Colour != 1 ||
		game.Players[0].Bot != "brutal" || game.Players[0].Colour != 0 || game.Setup.Seed != 42 || r.plan.SpeedPercent != 200 {
		t.Errorf("seat %d, seed %d, %+v, %+v", game.Seat, game.Setup.Seed, game.Setup.Seats, game.Players)
	}
}

func TestOwnFilesInASkirmish(t *testing.T) {
	r := wide(t)
	r.Click("title.skirmish", "skirmish.map", "maps.file")
	r.pickFile("Mine.TOML", assets.Map("salt-pan"))
	if !r.Shows("Mesas ring") || !r.Shows("Ironstep.") {
		t.Error("the map's description and author are not shown")
	}
	r.Click("skirmish.seed.roll", "skirmish.options.rules", "skirmish.options.rules.file")
	r.pickFile("broken.toml", []byte("format = 1\n\n= 3"))
	if !r.Shows("broken.toml") || !r.Shows("line 3") {
		t.Errorf("the fault is not shown: %v", r.UI.Labels())
	}
	if r.Click("message.ok", "skirmish.start"); r.plan.Room.OwnMap != "Salt Pan" || r.plan.Map.Name != "Salt Pan" {
		t.Errorf("the plan is %+v", r.plan.Room)
	}
}

func TestRoomList(t *testing.T) {
	r := wide(t)
	r.showRooms([]ws.Listing{{Code: "AAA", State: "playing"}, {Code: "BBB", State: "lobby", Open: 1}}, nil)
	if r.At("rooms.join.BBB").Y > r.At("rooms.join.AAA").Y {
		t.Error("the room with a free seat is not first")
	}
	r.Click("rooms.join.AAA", "rooms.watch.AAA", "rooms.join.BBB", "rooms.create", "rooms.create_private", "rooms.code")
	r.Type(" w")
	if r.Key(ebiten.KeyEnter, 0); !r.Shows("no room's code") {
		t.Error("a bad code is not explained")
	}
	r.Type("m7-qk4 ")
	r.Click("rooms.watch")
	r.expectAsked("join "+testServer+"/w/AAA", "join "+testServer+"/r/BBB", "create "+testServer+" true", "create "+testServer+" false", "join "+testServer+"/w/WM7QK4")
}

func TestTheDesktopChoosesItsServer(t *testing.T) {
	r := wide(t)
	r.showRooms([]ws.Listing{{Code: "AAA"}}, nil)
	r.Click("rooms.server")
	r.Key(ebiten.KeyA, input.Ctrl)
	r.Type("lan-box:9000/")
	r.Click("rooms.create")
	if r.expectAsked("create http://lan-box:9000 true"); r.Has("rooms.watch.AAA") || r.env.Settings.Server != "http://lan-box:9000" {
		t.Errorf("the old rooms still show, or the server %q is not kept", r.env.Settings.Server)
	}
}

func TestTheOwnerRunsTheLobby(t *testing.T) {
	r := wide(t)
	r.showLobby(1)
	if r.Has("lobby.start") || !r.Shows("Waiting for Борис") {
		t.Error("the match can start before all are ready")
	}
	r.link = session.Shaky
	if r.Frame(); r.Has("lobby.start") {
		t.Error("an unsteady connection lets it start")
	}
	r.link, r.state.Seats[2].Ready = session.Online, true
	r.Click("lobby.seat4.holder", "lobby.seat4.holder.hard", "lobby.seat1.holder", "lobby.seat1.holder.kick",
		"lobby.options.pacing", "lobby.options.pacing.strict", "lobby.map", "maps.for.4", "maps.pinewood", "lobby.start")
	options := r.state.Options
	options.Pacing = wire.PaceStrict
	r.expectSent(&wire.SetHolder{Seat: 4, Holder: wire.SeatBot, Level: "hard"}, &wire.Kick{Member: 2},
		&wire.SetOptions{Options: options, Only: "Pacing"}, &wire.SetMap{MapChoice: wire.MapChoice{Name: "pinewood", Players: 4}}, &wire.Start{})

	r.Click("lobby.options.rules", "lobby.options.rules.file")
	r.pickFile("mod.toml", []byte("format = 1"))
	r.expectSent(wire.UploadParts(wire.FileRules, "mod.toml", []byte("format = 1"))[0])
}

func TestAGuestSetsOnlyTheirOwnSeat(t *testing.T) {
	r := wide(t)
	r.showLobby(3)
	for _, id := range []string{"lobby.seat0.team", "lobby.seat3.holder", "lobby.options.credits", "lobby.options.rules", "lobby.map", "lobby.start"} {
		if r.Has(id) {
			t.Errorf("a guest can use %s", id)
		}
	}
	r.Click("lobby.seat2.faction", "lobby.seat2.faction.foundry", "lobby.ready", "lobby.seat2.holder", "lobby.seat2.holder.rename")
	r.Type("Bo")
	r.Key(ebiten.KeyEnter, 0)
	r.expectSent(&wire.SetSide{Seat: 2, Side: wire.Side{Faction: "foundry", Team: 1, Colour: 2}}, &wire.SetReady{Ready: true}, &wire.SetName{Name: "Bo"})
	r.state.Owner = 3
	if r.Frame(); !r.Has("lobby.map") {
		t.Error("a new owner cannot change the map")
	}
}

func TestChat(t *testing.T) {
	r := wide(t)
	r.showLobby(1)
	if !r.Shows("<b>good luck</b> %s") || !r.Shows("derricks") {
		t.Error("a line does not show as typed")
	}
	if r.Click("lobby.seat2.holder", "lobby.seat2.holder.mute"); r.Shows("derricks") {
		t.Error("a muted player is still heard")
	}
	r.Key(ebiten.KeyEnter, 0)
	r.Type("你好")
	r.Key(ebiten.KeyTab, 0)
	r.link = session.Reconnecting
	r.Key(ebiten.KeyEnter, 0)
	r.expectSent()
	r.link = session.Online
	r.Key(ebiten.KeyEnter, 0)
	r.Key(ebiten.KeyEnter, 0)
	r.expectSent(&wire.Say{Team: true, For: wire.ToTeam, Text: "你好"})
}

// tabTo presses Tab until the ring is on a widget, and then Enter.
func (r *rig) tabTo(ids ...string) {
	r.Helper()
	for _, id := range ids {
		for tries := 0; r.UI.Ringed() != id; tries++ {
			if r.Key(ebiten.KeyTab, 0); tries > 200 {
				r.Fatalf("Tab never reaches %s", id)
			}
		}
		r.Key(ebiten.KeyEnter, 0)
	}
}

func TestTheMenusNeedNoMouse(t *testing.T) {
	r := wide(t)
	r.tabTo("title.settings", "settings.tab.keys", "settings.keys.stop.0")
	r.Key(ebiten.KeySpace, 0)
	if r.Key(ebiten.KeyEscape, 0); r.env.Keys.Label(keys.Stop) != "Space" || r.UI.Ringed() != "title.settings" {
		t.Errorf("Stop is on %s, and the ring on %q", r.env.Keys.Label(keys.Stop), r.UI.Ringed())
	}
	r.tabTo("title.skirmish", "skirmish.map", "maps.for.8", "maps.random8", "skirmish.start")
	if r.expectAsked(); r.plan == nil || len(r.plan.Room.Seats) != 8 {
		t.Fatalf("the plan is %+v", r.plan)
	}

	r.Key(ebiten.KeyEscape, 0)
	var listings []ws.Listing
	for _, letter := range "ABCDEFGHJKMNPQRSTUVWXYZ" {
		listings = append(listings, ws.Listing{Code: "AA" + string(letter), Open: 1})
	}
	r.showRooms(listings, nil)
	r.tabTo("rooms.join.AAZ")
	r.expectAsked("join " + testServer + "/r/AAZ")

	r.showLobby(3)
	r.tabTo("lobby.ready") // by way of the chat's field
	r.expectSent(&wire.SetReady{Ready: true})
}

func TestMatchOptionsAreChosenAndRemembered(t *testing.T) {
	r := wide(t)
	r.Click("title.skirmish", "skirmish.options.match", "match.fog", "match.fog.2", "match.defeat", "match.defeat.1", "match.handicap1", "match.handicap1.2", "match.close")
	want := sim.Options{Fog: sim.NoFog, ShortGame: true}
	game, err := r.menu.plan.Game("Ada")
	if err != nil || game.Setup.Options != want || game.Setup.Seats[1].Handicap != 20 || !r.Shows("3 changed") {
		t.Errorf("the match has %+v and the seats %+v: %v", game.Setup.Options, game.Setup.Seats, err)
	}
	r.menu.plan = nil
	if r.menu.ShowSkirmish(); r.menu.plan.Room.Options.Match != want {
		t.Errorf("a new set-up has %+v", r.menu.plan.Room.Options.Match)
	}
}
