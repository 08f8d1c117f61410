//go:build !js

package app

import (
	"os"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/game/internal/kit/platform"
	"ironstep/net/ws"
)

// setUpEasyWin sets up a skirmish in which two allies do the fighting. Their level does not count.
func (c *tab) setUpEasyWin() {
	c.Click("title.skirmish", "skirmish.map", "maps.for.4", "maps.four-fords", "skirmish.options.credits", "skirmish.options.credits.4")
	for _, seat := range []string{"skirmish.seat1", "skirmish.seat2"} {
		c.Click(seat+".holder", seat+".holder.brutal", seat+".team", seat+".team.1")
	}
}

func TestAWonSkirmishLeadsToTheNextLevelEvenAfterARestart(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("?speed=16")
		c.setUpEasyWin()
		c.Click("skirmish.seat3.style", "skirmish.seat3.style.economy", "skirmish.start")
		c.wait(time.Second)
		c.reload()
		c.press("title.continue")
		c.await("result.leave")
		c.wantText("Victory")
		if c.Click("result.next"); c.app.match.Header().Players[3].Bot != "normal-economy" {
			t.Fatalf("the next match has %+v", c.app.match.Header().Players)
		}
		c.leaveMatch()
		c.wantText("Gauntlet 1 of 10")
	})
}

func TestRejoinIsOfferedForThreeHours(t *testing.T) {
	sample, err := os.ReadFile("testdata/unfinished-v1.json") // made when a bubble's time begins
	if err != nil {
		t.Fatal(err)
	}
	for name, stored := range map[string][]byte{"whole": sample, "cut short": sample[:40]} {
		synctest.Test(t, func(t *testing.T) {
			b := newBrowser(t)
			b.storage.files[rejoinKey] = stored
			c := b.open("")
			if offered := c.Has("title.rejoin") && c.Shows("WM7QK4"); offered != (name == "whole") {
				t.Errorf("%s: offered: %v", name, offered)
			}
			time.Sleep(rejoinLife)
			if c.Frame(); c.Has("title.rejoin") {
				t.Errorf("%s: still offered", name)
			}
		})
	}
}

func TestTheThreeHoursCountFromTheLastMomentPlayed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage, room := platform.Memory{}, ws.Link{Server: "https://play.example", Code: "WM7QK4"}
		var note rejoinNote
		for range 2 {
			note.keep(storage, room, seatInMatch{})
			time.Sleep(2 * time.Hour)
		}
		note = readRejoinNote(storage)
		if link, ok := note.link(); !ok || link != room {
			t.Errorf("two hours after a long match, the note is %+v", note)
		}
	})
}

func TestADesyncsReportIsOnlyOffered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		for name, answer := range map[string]string{"declined.report": "offer.close", "wanted.report": "offer.accept"} {
			c.app.keepReport(name, []byte(name))
			c.await(answer)
			c.Click(answer)
			if got, _ := c.browser.storage.Read(name); (string(got) == name) != (answer == "offer.accept") || c.Has(answer) {
				t.Errorf("after %s the file holds %q; the offer stands: %v", answer, got, c.Has(answer))
			}
		}
	})
}
