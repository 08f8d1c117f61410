//go:build !js

package e2e_test

import (
	"bytes"
	"crypto/ed25519"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// plantRatedDuel leaves a rated match of Ann and Bob under way in a server's folder, and returns how they enter it.
func plantRatedDuel(t *testing.T, server *e2e.Server, id uint64, ticks int) (entries []session.Entry) {
	header := record.Header{
		ID: id, Started: time.Now().Unix(), Kind: record.KindRoom, Setup: sim.Setup{Rules: catalog.Standard()},
		Options: wire.Options{Public: true, DelaySeconds: 120}, Arranged: wire.Terms{Tag: "test", Queue: wire.Queue1v1, Forfeits: true},
	}
	var err error
	header.Setup.Map, err = catalog.Match{Rules: header.Setup.Rules, Players: 2}.Map("crossing")
	check(t, err)
	code := fmt.Sprint("RATED", id)
	for i, name := range []string{"Ann", "Bob"} {
		key := ed25519.NewKeyFromSeed(bytes.Repeat([]byte{byte(i)}, ed25519.SeedSize))
		header.Players = append(header.Players, record.Player{Name: name, Colour: i, ID: new(wire.Challenge).Prove(key, "").Player()})
		header.Setup.Seats = append(header.Setup.Seats, sim.SeatSetup{Faction: rules.FactionID(i), Team: sim.Team(i + 1), Start: int32(i)})
		entries = append(entries, session.Entry{Server: server.URL, Code: code, Name: name, Key: key})
	}
	var file bytes.Buffer
	h, err := host.New(header, host.Config{Journal: &file}, 0)
	check(t, err)
	for range ticks {
		h.Step()
	}
	check(t, os.WriteFile(filepath.Join(server.Data, "running", code+".ironstep"), file.Bytes(), 0o600))
	return entries
}

func enterAll(t *testing.T, entries []session.Entry) (rooms []*session.Room) {
	for _, entry := range entries {
		rooms = append(rooms, session.Enter(entry))
		t.Cleanup(rooms[len(rooms)-1].Close)
	}
	for _, room := range rooms {
		awaitLive(t, room)
	}
	return rooms
}

func awaitCounted(t *testing.T, server *e2e.Server, id uint64) (m ws.Match) {
	e2e.Await(t, "the result to be counted", func() bool {
		var err error
		m, err = ws.FetchMatch(server.URL, id)
		return err == nil && !m.Pending
	})
	return m
}

// clickOn taps an element of an HTML page, once it is there.
func clickOn(t *testing.T, b *e2e.Browser, selector string) {
	e2e.Await(t, selector, func() bool {
		return e2e.Eval[bool](b, fmt.Sprintf("document.readyState == 'complete' && !!document.querySelector(%q)", selector))
	})
	b.Tap(e2e.Eval[e2e.Point](b, fmt.Sprintf(`(() => { const e = document.querySelector(%q); e.scrollIntoView({block: "center"});
		const r = e.getBoundingClientRect(); return {X: r.x + r.width / 2, Y: r.y + r.height / 2} })()`, selector)))
}

func TestAKillRoundAMatchsEndCountsItsResultOnce(t *testing.T) {
	server := e2e.StartServer(t, "--max-per-address", "0")
	// Each kill is timed from the record's moving to finished/, or if its delay is negative from the order.
	delays := []time.Duration{-1, -25 * time.Millisecond, -50 * time.Millisecond, 0, 2 * time.Millisecond, 5 * time.Millisecond, 12 * time.Millisecond, 40 * time.Millisecond}
	rating := 1500
	for i, delay := range delays {
		id := uint64(i + 1)
		server.Kill()
		entries := plantRatedDuel(t, server, id, 0)
		server.Restart()
		rooms := enterAll(t, entries)
		if _, err := rooms[0].Match().Save(); !errors.Is(err, session.ErrRated) {
			t.Errorf("saving a rated match gave %v", err)
		}
		check(t, rooms[1].Match().Send(sim.Order{Verb: sim.Surrender}))
		for deadline := time.Now().Add(time.Minute); delay >= 0 && time.Now().Before(deadline); time.Sleep(100 * time.Microsecond) {
			if _, err := os.Stat(filepath.Join(server.Data, "finished", entries[0].Code+".ironstep")); err == nil {
				break
			}
		}
		time.Sleep(delay.Abs())
		server.Kill()
		server.Restart()
		rating += awaitCounted(t, server, id).Players[0].Change
		for _, room := range rooms {
			room.Close()
		}
	}
	ladder, err := ws.FetchLadder(server.URL, wire.Queue1v1, 1)
	if check(t, err); len(ladder.Players) != 2 || ladder.Players[0].Wins != len(delays) || ladder.Players[1].Losses != len(delays) || ladder.Players[0].Rating != rating {
		t.Errorf("after %d matches that add up to %d, the ladder is %+v", len(delays), rating, ladder)
	}
}

func TestAMatchsLinkLeadsToItsPageAndToAMomentOfItsReplay(t *testing.T) {
	const seconds = 100
	server := e2e.StartServer(t)
	server.Terminate()
	entries := plantRatedDuel(t, server, 1, 2*seconds*rules.TicksPerSecond)
	server.Restart()
	surrender(t, enterAll(t, entries)[1])
	awaitCounted(t, server, 1)

	link := ws.MatchLink{Server: server.URL, ID: 1}
	b := e2e.OpenBrowser(t, "cat", link.String(), e2e.Window{Width: 360, Height: 740})
	wantPage := func(text string, shown bool) {
		t.Helper()
		e2e.Await(t, fmt.Sprint(text, " to be shown: ", shown), func() bool {
			return strings.Contains(e2e.Eval[string](b, "document.body?.innerText ?? ''"), text) == shown
		})
		if e2e.Eval[bool](b, "document.documentElement.scrollWidth > 360") {
			t.Errorf("the page with %q is wider than a phone", text)
		}
	}
	wantPage("Ann vs Bob", true)
	wantPage("Victory", false)
	b.Screenshot("page")
	clickOn(t, b, "summary")
	wantPage("Victory for Ann", true)
	wantPage("+162", true)
	b.Screenshot("result")
	for path, text := range map[string]string{"/p/Ann": "1 won, 0 lost", "/ladder?lang=zh": "1662?", "/m/0000000000000002?t=5": "does not have this match"} {
		b.Visit(server.URL + path)
		wantPage(text, true)
		b.Screenshot(path)
	}
	b.Visit(link.String())
	clickOn(t, b, "#watch")
	e2e.Await(t, "the game's page", func() bool { return e2e.Eval[bool](b, "location.search === '?t=0'") })
	awaitBadge(b.Client, "Replay")

	link.Seconds = seconds
	if page, err := ws.Fetch(link.String()); !bytes.Contains(page, []byte(`property="og:title" content="Ann vs Bob"`)) {
		t.Errorf("a link to a moment does not unfurl: %s, %v", page, err)
	}
	b.Resize(smallWindow)
	b.Visit(link.String())
	moment := b.AwaitStatus("the replay", func(s e2e.Status) bool { return s.Tick > 0 })
	if from := seconds * rules.TicksPerSecond; moment.Tick < from || moment.Tick > from*3/2 {
		t.Errorf("the replay opens at tick %d", moment.Tick)
	}
	b.Screenshot("moment")
	pressAll(b.Client, "do.menu", "pause.moment")
	awaitText(b.Client, "?t=1")
}
