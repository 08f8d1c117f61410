//go:build !js

package app

import (
	"bytes"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"ironstep/game/internal/profile/library"
	"ironstep/net/catalog"
	nethost "ironstep/net/host"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func (b *browser) holdsAsLongAs(ticks rules.Tick) bool {
	return slices.ContainsFunc(b.items(), func(item library.Item) bool { return item.Ticks >= ticks })
}

func TestAKilledTabLosesAtMostASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.play")
		c.wait(17 * time.Second)
		if tick := c.app.match.Status().Tick; !c.browser.holdsAsLongAs(tick - rules.TicksPerSecond) {
			t.Errorf("at tick %d the store holds %+v", tick, c.browser.items())
		}
	})
}

func TestPlayingOnFromAnEarlySaveKeepsTheLaterGame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.play", "do.menu", "pause.save")
		c.wantText("Saved.")
		if c.Has("pause.resume") {
			c.press("pause.resume")
		}
		c.wait(20 * time.Second)
		later := c.app.match.Status().Tick
		c.leaveMatch()
		c.press("title.records", "records.tab.saves", "records.1.continue")
		c.wait(2 * time.Second)
		if c.leaveMatch(); !c.browser.holdsAsLongAs(later) {
			t.Errorf("the game of %d ticks is not among %+v", later, c.browser.items())
		}
	})
}

// labRecord returns a second of an empty match, under the id that the lab gives all of its own.
func labRecord(t *testing.T, seed uint64) []byte {
	r := catalog.Standard()
	board, err := catalog.Match{Rules: r, Players: 2}.Map("crossing")
	if err != nil {
		t.Fatal(err)
	}
	setup := sim.Setup{Rules: r, Map: board, Seed: seed, Seats: []sim.SeatSetup{{Team: 1}, {Team: 2, Start: 1}}}
	var file bytes.Buffer
	h, err := nethost.New(record.Header{Setup: setup, Players: make([]record.Player, 2)}, nethost.Config{Journal: &file}, 0)
	if err != nil {
		t.Fatal(err)
	}
	for range rules.TicksPerSecond {
		h.Step()
	}
	return file.Bytes()
}

func TestTwoImportsOfOneLengthAreBothKept(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		for seed := range uint64(2) {
			c.app.drop(fstest.MapFS{"match.ironstep": {Data: labRecord(t, seed)}})
			c.wait(time.Second)
		}
		if items := c.browser.items(); len(items) != 2 {
			t.Errorf("the store holds %+v", items)
		}
	})
}

func TestDeletedReplaysOfUnfinishedMatchesStayGone(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		c := newBrowser(t).open("")
		c.press("title.watch")
		c.wait(70 * time.Second)
		c.press("do.menu", "pause.leave", "title.play")
		c.wait(70 * time.Second)
		c.leaveMatch()
		c.wait(time.Second)
		c.reload()
		c.press("title.records", "records.tab.replays")
		for range max(c.browser.replays(), 1) {
			c.press("records.0.delete", "delete.confirm")
			c.wait(time.Second)
		}
		c.reload()
		if c.wait(2 * time.Second); c.browser.replays() != 0 {
			t.Errorf("the store holds %+v", c.browser.items())
		}
	})
}
