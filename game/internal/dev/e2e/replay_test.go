//go:build !js

package e2e_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// duelWithBot starts a match in a new room, between a client with no window and a bot.
func duelWithBot(t *testing.T, server *e2e.Server) *session.Room {
	room := session.Enter(session.Entry{Server: server.URL, Intent: wire.IntentCreate, Name: "Ann"})
	t.Cleanup(room.Close)
	e2e.Await(t, "the room", func() bool { return room.Do(&wire.SetHolder{Seat: 1, Holder: wire.SeatBot, Level: "easy"}) })
	room.Do(&wire.Start{})
	awaitLive(t, room)
	return room
}

func surrender(t *testing.T, room *session.Room) {
	check(t, room.Match().Send(sim.Order{Verb: sim.Surrender}))
	e2e.Await(t, "the end", func() bool { state, _ := room.State(); return state.State == wire.RoomFinished })
}

func awaitBadge(c *e2e.Client, text string) {
	c.AwaitLayout("the badge "+text, func(r probe.Report) bool {
		badge, _ := r.Widget("watch.badge")
		return strings.Contains(badge.Label, text)
	})
}

// wantHash fails unless a client's status has the hash that a record has at its tick.
func wantHash(t *testing.T, s e2e.Status, rec *record.Record) {
	t.Helper()
	replay, err := rec.Seek(rules.Tick(s.Tick))
	check(t, err)
	if want := fmt.Sprintf("%08x", uint32(replay.State.Hash)); s.Hash != want {
		t.Errorf("at tick %d the hash is %q, and the record's %s", s.Tick, s.Hash, want)
	}
}

// scrubTo clicks the timeline at a fraction of its length, and waits for a tick that ok accepts.
func scrubTo(c *e2e.Client, fraction float64, ok func(tick int) bool) e2e.Status {
	w := c.Widget("watch.timeline")
	c.Click(e2e.Left, e2e.Point{X: w.X + w.W*fraction, Y: w.Y + w.H*0.7})
	return c.AwaitStatus("the sought tick", func(s e2e.Status) bool { return ok(s.Tick) })
}

func TestFromALateSpectatorToARecordOnTheDesktop(t *testing.T) {
	server := e2e.StartServer(t)
	room := duelWithBot(t, server)
	code := room.Link().Code
	e2e.Await(t, "a match with a past", func() bool { return server.Record(code).Last > 5*rules.TicksPerSecond })

	// Join late, rewind, and return to live.
	b := e2e.OpenBrowser(t, "viewer", server.URL+"/w/"+code, smallWindow)
	awaitBadge(b.Client, "Live")
	joined := b.Status()
	b.Press("do.play_pause")
	past := scrubTo(b.Client, 0.3, func(tick int) bool { return tick < joined.Tick*2/3 })
	wantHash(t, past, server.Record(code))
	awaitBadge(b.Client, "behind")
	b.Screenshot("rewound")
	b.Press("do.go_live")
	awaitBadge(b.Client, "Live")
	server.Agree(code, b.Client)

	// When the players move on, one who is still in the past goes on in the match's record.
	b.Press("do.play_pause")
	surrender(t, room)
	room.Do(&wire.Rematch{})
	b.AwaitScreen("result") // no longer paused

	// The match's own link leads to its replay, wherever its room has got to. Open it, and take control.
	server.Terminate()
	room.Close()
	server.Restart()
	finished := server.Record(code)
	b.Visit(fmt.Sprintf("%s/m/%016x?t=0", server.URL, finished.ID))
	awaitBadge(b.Client, "Replay")
	pressAll(b.Client, "do.play_pause", "do.reveal")
	moment := scrubTo(b.Client, 0.8, func(tick int) bool { return tick > int(finished.Last)*7/10 && tick < int(finished.Last) })
	wantHash(t, moment, finished)
	pressAll(b.Client, "do.take_control", "control.seat1", "control.play")
	b.AwaitLayout("the bot's seat", func(r probe.Report) bool { return r.Facts["seat"] == "1" })
	b.AwaitStatus("play", func(s e2e.Status) bool { return s.Role == "player" && s.Room == "" && s.Tick > moment.Tick+20 })

	// Reload mid-skirmish, and continue. A save is written after the autosave that the menu's pause makes.
	pressAll(b.Client, "do.menu", "pause.save")
	awaitText(b.Client, "Saved.")
	left := b.Status()
	b.Reload()
	b.Press("title.continue")
	b.AwaitStatus("the same skirmish", func(s e2e.Status) bool { return s.Role == "player" && s.Tick > left.Tick })
	b.AwaitLayout("the same seat", func(r probe.Report) bool { return r.Facts["seat"] == "1" })

	// Export the save, whose record is second to the autosave's.
	pressAll(b.Client, "do.menu", "pause.leave", "leave.confirm", "title.records", "records.tab.saves")
	b.Screenshot("saves")
	path := b.Download(library.Extension, func() { b.Press("records.1.export") })
	data, err := os.ReadFile(path)
	check(t, err)
	exported, err := record.Open(data)
	check(t, err)
	if int(exported.First) != moment.Tick {
		t.Errorf("the export begins at tick %d, and control was taken at %d", exported.First, moment.Tick)
	}
	wantHash(t, left, exported)

	// Dropped files: one of another kind, and the export cut short.
	foreign, cut := filepath.Join(t.TempDir(), "notes.txt"), filepath.Join(t.TempDir(), "cut.ironstep")
	check(t, os.WriteFile(foreign, []byte("hello"), 0o600))
	check(t, os.WriteFile(cut, data[:len(data)-40], 0o600))
	b.Drop(foreign)
	awaitText(b.Client, "not an Ironstep replay")
	pressAll(b.Client, "message.ok", "records.tab.replays")
	b.Drop(cut)
	b.Widget("records.0.continue") // it is listed among the saves
	b.Press("records.0.watch")
	awaitText(b.Client, "Cut short")

	// The moment shown goes on in a new room.
	pressAll(b.Client, "do.take_control", "control.host")
	b.AwaitScreen("lobby")
	b.Press("lobby.tab.map")
	awaitText(b.Client, "Saved at 0:")
	b.Screenshot("resumed")
	b.SetHidden(true)

	desktop := e2e.OpenDesktop(t, "desktop", smallWindow, path)
	wantHash(t, desktop.AwaitStatus("the record's end", func(s e2e.Status) bool { return s.Tick == int(exported.Last) }), exported)
	desktop.Screenshot("replay")

	// The watch link of a room that has finished, and is still open, shows a replay too: it can be exported.
	room = duelWithBot(t, server)
	surrender(t, room)
	desktop.Restart(server.URL + "/w/" + room.Link().Code)
	pressAll(desktop.Client, "result.look", "do.menu", "pause.export")
	awaitText(desktop.Client, "Exported as")
}

func TestAnOnlineMatchIsSavedAndResumedWithADelay(t *testing.T) {
	server := e2e.StartServer(t)
	ann := session.Enter(session.Entry{Server: server.URL, Intent: wire.IntentCreate, Name: "Ann"})
	t.Cleanup(ann.Close)
	awaitRoom := func(room *session.Room, ok func(*wire.Room) bool) {
		e2e.Await(t, "the room", func() bool { state, _ := room.State(); return state != nil && ok(state) })
	}
	awaitRoom(ann, func(*wire.Room) bool { return true })
	bob := e2e.OpenDesktop(t, "bob", smallWindow, "--name", "Bob", ann.Link().String())
	bob.Press("lobby.ready")
	awaitRoom(ann, func(r *wire.Room) bool { return r.Seats[1].Ready })
	ann.Do(&wire.Start{})
	awaitLive(t, ann)
	bob.AwaitStatus("play", func(s e2e.Status) bool { return s.Tick > 20 })
	pressAll(bob.Client, "do.menu", "pause.save")
	awaitText(bob.Client, "Saved.")
	saved := bob.Status()

	// Alone, Bob goes on in his own seat, and not in the first.
	bob.Restart("--name", "Bob", "--server", server.URL)
	pressAll(bob.Client, "title.records", "records.tab.saves", "records.0.continue")
	bob.AwaitLayout("his seat", func(r probe.Report) bool { return r.Facts["seat"] == "1" && *r.Status.Tick > saved.Tick+60 })

	pressAll(bob.Client, "do.menu", "pause.leave", "leave.confirm", "title.records")
	awaitText(bob.Client, "Autosave")
	pressAll(bob.Client, "records.1.resume", "lobby.tab.options")
	bob.Move(e2e.Centre(bob.Widget("lobby.tab.options")).Add(0, 60))
	bob.AwaitLayout("the delay, further down", func(r probe.Report) bool {
		_, found := r.Widget("lobby.options.delay")
		if !found {
			bob.Wheel(1)
		}
		return found
	})
	bob.Wheel(1)
	bob.Settle()
	pressAll(bob.Client, "lobby.options.delay", "lobby.options.delay.1")
	code := bob.AwaitScreen("lobby").Room
	guest := session.Enter(session.Entry{Server: server.URL, Code: code, Name: "Ann"})
	t.Cleanup(guest.Close)
	awaitRoom(guest, func(r *wire.Room) bool { return r.Options.DelaySeconds == 30 })
	guest.Do(&wire.SetReady{Ready: true})
	bob.Press("lobby.start")
	awaitLive(t, guest)
	server.Agree(code, bob.Client)
	wantHash(t, saved, server.Record(code))

	// A spectator is held back, and told so.
	link := guest.Link()
	link.Watch = true
	bob.Restart("--data", t.TempDir(), link.String())
	awaitText(bob.Client, "30 s delay")
	bob.Screenshot("delayed")
	if seen, last := bob.Status().Tick, int(server.Record(code).Last); seen > max(saved.Tick, last-30*rules.TicksPerSecond) {
		t.Errorf("the spectator sees tick %d of %d", seen, last)
	}
}
