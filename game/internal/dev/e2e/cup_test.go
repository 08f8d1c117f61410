//go:build !js

package e2e_test

import (
	"bytes"
	"crypto/ed25519"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// Ann signs up from the cup's page and wins it, in Chromium. The other three have no screen.
func TestACupOfFourRunsToItsWinner(t *testing.T) {
	server := e2e.StartServer(t)
	account := func(name string) ws.Account {
		return ws.Account{Server: server.URL, Key: ed25519.NewKeyFromSeed(bytes.Repeat([]byte{name[0]}, ed25519.SeedSize))}
	}
	made, err := account("Olga").OrderCup(ws.CupOrder{Verb: ws.CupMake, Terms: ws.CupTerms{Kind: ws.Knockout, Title: "Winter Cup", Players: 4, WaitMinutes: 30}})
	check(t, err)
	link := ws.CupLink{Server: server.URL, ID: made.ID}
	for _, name := range []string{"Bob", "Cat", "Dan"} {
		_, err := account(name).OrderCup(ws.CupOrder{Verb: ws.CupJoin, Cup: link.ID, Name: name})
		check(t, err)
	}
	ready := func(name string, round, pairing int) *session.Room {
		var code string
		e2e.Await(t, "the room of "+name, func() bool {
			if cup, _ := ws.FetchCup(server.URL, link.ID); cup.Rounds != nil {
				code = cup.Rounds[round][pairing].Room
			}
			return code != ""
		})
		room := session.Enter(session.Entry{Server: server.URL, Code: code, Name: name, Key: account(name).Key})
		t.Cleanup(room.Close)
		e2e.Await(t, name+" to be ready", func() bool { return room.Do(&wire.SetReady{Ready: true}) })
		return room
	}

	ann := e2e.OpenBrowser(t, "ann", link.String()+"?lang=en", smallWindow)
	clickOn(t, ann, "#open")
	e2e.Await(t, "the game's page", func() bool { return e2e.Eval[bool](ann, "location.pathname.endsWith('/play')") })
	ann.Press("cup.join")
	ann.Type("Ann")
	ann.Press("name.ok")
	beat := func(loser *session.Room) {
		ann.Press("lobby.ready")
		awaitLive(t, loser)
		surrender(t, loser)
		ann.Press("result.leave")
	}
	beat(ready("Bob", 0, 0))
	awaitText(ann.Client, "You will be called")

	ready("Cat", 0, 1)
	dan := ready("Dan", 0, 1)
	awaitLive(t, dan)
	surrender(t, dan)
	beat(ready("Cat", 1, 0))
	awaitText(ann.Client, "Won by Ann")
	ann.Screenshot("won")

	ann.Visit(link.String() + "?lang=en")
	e2e.Await(t, "the page to name the winner", func() bool {
		return e2e.Eval[string](ann, "document.querySelector('#winner')?.innerText ?? ''") == "Ann"
	})
	if games := e2e.Eval[int](ann, "document.querySelectorAll('.games a').length"); games != 3 {
		t.Errorf("the bracket links to %d games", games)
	}
}
