//go:build !js

package e2e_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

var smallWindow = e2e.Window{Width: 640, Height: 360, Scale: 0.5}

// commander plays a seat by clicks, and checks each against the host's record.
type commander struct {
	*e2e.Client
	t      *testing.T
	server *e2e.Server
	code   string
	seat   int
}

func command(t *testing.T, c *e2e.Client, server *e2e.Server, code string) *commander {
	r := c.AwaitLayout("a seat in a match", func(r probe.Report) bool { return r.Facts["seat"] != "" })
	seat, err := strconv.Atoi(r.Facts["seat"])
	check(t, err)
	return &commander{Client: c, t: t, server: server, code: code, seat: seat}
}

// hosted returns the host's first entity of a kind that is the commander's, or nil.
func (c *commander) hosted(kind string) *sim.Entity {
	rec := c.server.Record(c.code)
	index, all := rec.Setup.Rules.Kind(kind).Index, c.server.World(c.code, rec.Last).Entities()
	if i := slices.IndexFunc(all, func(e sim.Entity) bool { return e.Kind == index && int(e.Owner) == c.seat }); i >= 0 {
		return &all[i]
	}
	return nil
}

// aim moves the cursor round the hq, from an angle on, to where a click would give an order.
func (c *commander) aim(verb sim.Verb, angle float64) (at e2e.Point) {
	hq, try := e2e.At(c.Owned(c.seat, "hq")), 0.0
	e2e.Await(c.t, "a spot to "+verb.String(), func() bool {
		sin, cos := math.Sincos(angle + try)
		reach := 70 + 20*math.Mod(try, 4)
		at, try = hq.Add(reach*cos, 0.7*reach*sin), try+1
		c.Move(at)
		c.Settle()
		facts := c.Layout().Facts
		return facts["cursor"] == verb.String() && facts["refusal"] == sim.Accepted.String()
	})
	return at
}

// drive selects the tank, sends it toward an angle from the hq, and waits until it has arrived on the host.
func (c *commander) drive(angle float64) {
	from := c.hosted("light_tank").Pos
	e2e.Await(c.t, "the tank to be selected", func() bool {
		tank := c.Owned(c.seat, "light_tank")
		if !tank.Selected {
			c.Click(e2e.Left, e2e.At(tank))
			c.Settle()
		}
		return tank.Selected
	})
	c.Click(e2e.Right, c.aim(sim.Move, angle))
	e2e.Await(c.t, "the host's tank to arrive", func() bool {
		tank := c.hosted("light_tank")
		return !tank.Pos.Within(from, fixed.One) && tank.Task.Verb == sim.NoVerb
	})
}

// card presses a structure's card, once it is in a state. In a small window a tab must open first.
func (c *commander) card(kind string, ready bool) {
	c.Widget("tab.structures")
	if _, shown := c.Layout().Widget("build." + kind); !shown {
		c.Press("tab.structures")
	}
	c.AwaitLayout("the card of the "+kind, func(r probe.Report) bool {
		card, shown := r.Widget("build." + kind)
		return shown && card.Selected == ready
	})
	c.Press("build." + kind)
}

// place waits for a building that has been ordered, and puts it down.
func (c *commander) place(kind string) {
	c.card(kind, true)
	c.Click(e2e.Left, c.aim(sim.Place, math.Pi))
	c.Owned(c.seat, kind)
	if c.hosted(kind) == nil {
		c.t.Fatalf("seat %d sees a %s that the host lacks", c.seat, kind)
	}
}

func TestABrowserPlaysTheDesktopAndASpectatorJoinsLate(t *testing.T) {
	server, window := e2e.StartServer(t), smallWindow
	browser := e2e.OpenBrowser(t, "browser", server.URL+"/?name=Ann", window)
	browser.Press("title.multiplayer")
	browser.Press("rooms.create")
	code := browser.AwaitScreen("lobby").Room
	desktop := e2e.OpenDesktop(t, "desktop", window, "--name", "Bob", server.URL+"/r/"+code)
	desktop.Press("lobby.ready")
	browser.Press("lobby.start")

	players := []*commander{command(t, browser.Client, server, code), command(t, desktop.Client, server, code)}
	for _, p := range players {
		p.drive(0)
		p.card("power_plant", false)
	}
	for _, p := range players {
		p.place("power_plant")
	}

	spectator := e2e.OpenBrowser(t, "spectator", server.URL+"/w/"+code, window)
	if s := spectator.AwaitScreen("match"); s.Role != "spectator" || s.Room != code {
		t.Errorf("the latecomer has %+v", s)
	}
	all := []*e2e.Client{browser.Client, desktop.Client, spectator.Client}
	for _, c := range all[1:] {
		camera := c.Layout().Facts["camera"]
		c.Move(e2e.Point{X: 300, Y: 180})
		c.Wheel(2)
		c.AwaitLayout("the wheel to zoom", func(r probe.Report) bool { return r.Facts["camera"] != camera })
	}
	server.Agree(code, all...)
	for _, c := range all {
		if s := c.Status(); s.Desyncs != 0 {
			t.Errorf("a client has been repaired: %+v", s)
		}
	}
	browser.Screenshot("end")
	spectator.Screenshot("end")
}

// challenge seats a browser, by way of a base URL, in a new room against a player who does nothing
// but answer chat.
func challenge(t *testing.T, server *e2e.Server, via string) (b *e2e.Browser, code string) {
	code = wire.NewRoomCode()
	owner := ws.Dial(server.URL, code)
	t.Cleanup(owner.Close)
	owner.Send(wire.Encode(&wire.Hello{Version: wire.Version, SimVersion: sim.Version, Intent: wire.IntentCreate, Token: wire.NewToken()}))
	<-owner.Received()
	go func() {
		for data := range owner.Received() {
			message, _ := wire.Decode(data)
			if room, ok := message.(*wire.Room); ok && room.State == wire.RoomLobby && room.Seats[1].Ready {
				owner.Send(wire.Encode(&wire.Start{}))
				owner.Send(wire.Encode(&wire.Join{}))
			}
			if line, ok := message.(*wire.Chat); ok && line.Seat == 1 {
				owner.Send(wire.Encode(&wire.Say{Text: "heard " + line.Text}))
			}
		}
	}()
	b = e2e.OpenBrowser(t, "player", via+"/r/"+code, smallWindow)
	pressAll(b.Client, "rename.ok", "lobby.ready")
	return b, code
}

func TestTheMatchGoesOnAfterEveryFault(t *testing.T) {
	server := e2e.StartServer(t, "--idle-timeout", "1h")
	proxy := e2e.StartProxy(t, server)
	b, code := challenge(t, server, proxy.URL)
	player := command(t, b.Client, server, code)

	for i, fault := range []struct {
		name    string
		cause   func()
		desyncs int
	}{
		{"a reload", b.Reload, 0},
		{"a cut socket", proxy.Cut, 0},
		{"a hidden tab", func() {
			b.SetHidden(true)
			frames, until := b.Layout().Frame, server.Record(code).Last+100
			e2e.Await(t, "five seconds of play", func() bool { return server.Record(code).Last >= until })
			if drawn := b.Layout().Frame - frames; drawn > 2 {
				t.Errorf("the hidden tab drew %d frames", drawn)
			}
			b.SetHidden(false)
		}, 0},
		{"corrupted state", func() {
			sell := sim.Order{Seat: sim.Seat(player.seat), Verb: sim.Sell, Units: []sim.ID{player.hosted("hq").ID}}
			proxy.Tamper(func(turn *wire.Turn) { turn.Orders = append(turn.Orders, wire.Stamped{Order: sell}) })
			b.AwaitStatus("the desync", func(s e2e.Status) bool { return s.Desyncs > 0 })
		}, 1},
		{"kill -9", func() { server.Kill(); server.Restart() }, 1},
	} {
		t.Log("after", fault.name)
		fault.cause()
		player.drive(float64(i) * math.Pi)
		server.Agree(code, b.Client)
		if s := b.Status(); s.Screen != "match" || s.Role != "player" || s.Desyncs != fault.desyncs {
			t.Fatalf("the player has %+v", s)
		}
	}
	rec := server.Record(code)
	end, err := rec.Seek(rec.Last)
	if check(t, err); rec.First != 0 || end.State.Applied[player.seat] != 5 {
		t.Errorf("the record runs from tick %d, with %d of the player's 5 orders", rec.First, end.State.Applied[player.seat])
	}
}
