//go:build !js

package app

import (
	"strings"
	"testing"
	"time"

	"ironstep/net/ws"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// makeCup fills in nothing of a form, and returns the id of what that makes.
func (c *tab) makeCup(clicks ...string) string {
	c.Helper()
	c.press("title.multiplayer", "rooms.cups")
	c.press(append(clicks, "terms.ok")...)
	c.await("cup.copy")
	link, err := ws.ParseCupLink(c.address)
	if err != nil {
		c.Fatal(err)
	}
	return link.ID
}

// playOut has two players get ready, and the second surrender.
func (w *town) playOut(winner, loser *tab) {
	w.t.Helper()
	winner.press("lobby.ready")
	loser.press("lobby.ready")
	w.wait(3 * time.Second)
	if err := loser.app.match.Send(sim.Order{Verb: sim.Surrender}); err != nil {
		w.t.Fatal(err)
	}
	w.wait(3 * time.Second)
}

func TestASeriesSeatsItsPlayersByInvitationAndCallsThemToEachGame(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob, cat := w.person("Ann"), w.person(""), w.person("Cat")
		host := ann.open(ann.server)
		id := host.makeCup("cups.new_series")
		host.press("cup.seat0.sit")
		shown, err := ws.Account{Server: ann.server, Key: host.app.env.Identity.Key()}.OrderCup(ws.CupOrder{Verb: ws.CupShow, Cup: id})
		if err != nil {
			t.Fatal(err)
		}
		invite := func(b *browser) *tab {
			return b.open(ws.CupLink{Server: b.server, ID: id, Invitation: shown.Seats[1].Invitation}.String())
		}
		guest := invite(bob)
		guest.press("cup.join")
		guest.Type("Bob")
		guest.press("name.ok")
		w.wait(time.Second)
		late := invite(cat)
		late.press("cup.join")
		late.wantText("This invitation has been used")
		late.press("message.ok", "cup.watch")
		late.wantText("Ann's series")
		if late.seat() >= 0 || late.Has("lobby.ready") {
			t.Errorf("a spectator has the seat %d, or may ask for one", late.seat())
		}

		w.playOut(guest, host)
		if host.Has("result.rematch") {
			t.Error("a series' game offers a rematch")
		}
		host.press("offer.accept")
		guest.press("result.leave")
		guest.wantText("Game 2 · Best of 3")
		guest.wantText("1 : 0")
		guest.press("lobby.leave")
		w.wait(5 * time.Second)
		guest.press("cup.play")
		w.playOut(guest, host)
		host.press("result.leave")
		host.wantText("Won by Bob")

		host.press("pairing.game1", "do.menu", "pause.leave", "pairing.correct", "correct.rows.side0", "correct.rows.side0.2", "correct.ok")
		host.wantText("Won by Ann")
		host.reload()
		host.wantText("The organiser has set this score")
	})
}

func TestAPlayerWhoIsElsewhereIsCalledAndOneWhoStaysAwayForfeits(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.person("Ann"), w.person("Bob")
		host := ann.open(ann.server)
		id := host.makeCup("cups.new_cup", "terms.wait", "terms.wait.2")
		host.press("cup.join")
		guest := bob.open(bob.server)
		guest.press("title.multiplayer", "rooms.cups", "cups."+id, "cup.join")
		guest.wantText("You are in")
		guest.press("cup.back")
		guest.reload()
		if stored, _ := bob.storage.Read("cups.json"); string(stored) != `{"version":1,"links":["`+bob.server+`/c/`+id+`"]}` {
			t.Errorf("the cups that he is in are stored as %s", stored)
		}
		host.wantText("Signed up: 2 of 8")
		host.press("cup.start", "ask.confirm", "lobby.ready")
		guest.await("offer.accept")
		time.Sleep(2 * time.Minute)
		host.press("message.ok")
		host.wantText("Won by Ann")
		if w.wait(6 * time.Second); guest.Has("offer.accept") {
			t.Error("a game that is off is still offered")
		}
	})
}

func TestAnOrganiserSetsACupForTomorrowAndEditsIt(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann")
		host := ann.open(ann.server)
		id := host.makeCup("cups.new_cup", "terms.day", "terms.day.1", "terms.map0.drop")
		made, err := ws.FetchCup(ann.server, id)
		now := time.Now()
		if evening := time.Date(now.Year(), now.Month(), now.Day()+1, 20, 0, 0, 0, time.Local); err != nil || made.Starts != evening.Unix() || len(made.Maps) != 2 {
			t.Fatalf("the cup is %+v, %v", made, err)
		}
		host.press("cup.edit", "terms.title")
		host.Type(" <II>")
		host.wantText("Tomorrow")
		host.press("terms.ok", "cup.join")
		if edited, err := ws.FetchCup(ann.server, id); err != nil || edited.Starts != made.Starts || !strings.Contains(edited.Title, "<II>") {
			t.Errorf("with another title it is %+v, %v", edited, err)
		}
	})
}

func TestAWatchLinkOpensAtItsMoment(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob, cat := w.person("Ann"), w.person("Bob"), w.person("Cat")
		owner := ann.open(ann.server)
		code := owner.create()
		guest := bob.join(code)
		w.start(owner, guest)
		w.wait(20 * time.Second)
		wantMoment := func(when string) {
			viewer := cat.open(ws.Link{Server: cat.server, Code: code, Watch: true, Seconds: 10}.String())
			viewer.await("do.menu")
			viewer.wait(time.Second)
			if line, _ := viewer.app.match.Timeline(); line.At < 10*rules.TicksPerSecond || line.At > 13*rules.TicksPerSecond {
				t.Errorf("%s the link leads to tick %d", when, line.At)
			}
			viewer.close()
		}
		wantMoment("while the match runs")
		if err := guest.app.match.Send(sim.Order{Verb: sim.Surrender}); err != nil {
			t.Fatal(err)
		}
		w.wait(time.Second)
		wantMoment("after its end")
	})
}
