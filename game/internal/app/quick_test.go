//go:build !js

package app

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/profile"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

func (c *tab) searching() bool {
	_, running := host{c.app}.Search()
	return running
}

// seeker opens a browser's title, and starts a search there.
func (b *browser) seeker() *tab {
	c := b.open("")
	c.press("title.quick")
	return c
}

// accept has each tab pass the ready check, and waits for their match.
func (w *town) accept(tabs ...*tab) {
	w.t.Helper()
	for _, c := range tabs {
		c.answer("ready.accept")
	}
	for _, c := range tabs {
		for c.await("do.menu"); !c.app.state.InRoom(); {
			c.await("do.menu")
			c.Frame()
		}
	}
	w.wait(time.Second)
}

func (c *tab) answer(id string) {
	c.Helper()
	c.await(id)
	c.wait(time.Second)
	c.Click(id)
}

func TestStrangersWithDefaultNamesMeetAndSeeTheirRatingsMove(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("").seeker()
		ann.wantText("1 online · 1 waiting")
		ann.press("quick.map.crossing", "quick.map.cold-lake", "quick.map.drawbridge", "quick.map.dry-gulch")
		bob := w.person("").open("")
		bob.wantText("1 waiting")
		bob.app.env.Settings.Vetoes = "high-table longshore market-town"
		bob.press("title.quick")
		w.accept(ann, bob)
		room := ann.room()
		if room.Map.Name != "crossing" || room.Seats[0].Name == room.Seats[1].Name || !strings.HasPrefix(room.Seats[0].Name, "Commander ") {
			t.Fatalf("the room is %+v", room)
		}
		annName, bobName := room.Seats[ann.seat()].Name, room.Seats[bob.seat()].Name

		visitor := w.person("Cat").open("")
		visitor.press("watch.live0")
		visitor.wantText(visitor.app.env.T("watch.starts_later", 120))
		if bob.press("do.menu"); bob.Has("pause.save") {
			t.Error("a rated match can be saved")
		}
		bob.press("pause.surrender", "surrender.confirm")
		for _, c := range []*tab{ann, bob} {
			for _, text := range []string{"1662?", "+162", "1338?", "−162"} {
				c.wantText(text)
			}
		}

		ann.press("result.leave", "quick.ladder")
		ann.wantText(annName)
		ann.press("ranks.rank2")
		ann.wantText("#2 · 0 won, 1 lost")
		ann.press("player.block")
		ann.wantText("Unblock")
		if muted := profile.Muted(ann.browser.storage); len(muted) != 1 || muted[0] != bob.app.env.Player() {
			t.Errorf("she has muted %v", muted)
		}
		ann.press("player.back", "ranks.back", "quick.find")
		bob.press("result.again")
		bob.wantText("You play as " + bobName + " (1338?).")
		time.Sleep(2 * time.Minute)
		if w.wait(time.Second); ann.Has("ready.accept") || !ann.searching() || !bob.searching() {
			t.Fatalf("after the block she sees %q", ann.texts())
		}
		ann.press("quick.ladder", "ranks.me", "player.unblock0")
		w.accept(ann, bob)
	})
}

func TestASkirmishPlayedWhileWaitingIsHeldAndKept(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").seeker()
		if ann.wait(time.Second); ann.Has("quick.bot") {
			t.Error("a bot is offered at once")
		}
		time.Sleep(30 * time.Second)
		ann.wantText("Meanwhile, play the Easy bot")
		ann.press("quick.bot")
		ann.wantText("1v1 · Searching")
		ann.wait(2 * time.Second)

		cat := w.person("Cat").seeker()
		ann.await("ready.accept")
		if ann.Click("ready.decline"); !ann.searching() {
			t.Error("a click that was meant for the battle has declined")
		}
		held := ann.app.match.Status().Tick
		if ann.answer("ready.accept"); ann.app.match.Status().Tick != held {
			t.Error("the skirmish runs under the ready check")
		}
		cat.answer("ready.decline")
		ann.wantText("fell through")
		if ann.wait(time.Second); ann.app.match.Status().Tick == held || cat.searching() {
			t.Error("the skirmish is still held, or the other still searches")
		}

		bob := w.person("Bob").seeker()
		ann.await("ready.accept")
		held = ann.app.match.Status().Tick
		w.accept(ann, bob)
		ann.surrender()
		ann.press("result.leave", "quick.back", "title.continue")
		if ann.await("do.menu"); ann.app.match.Status().Tick < held || ann.app.match.Status().Tick > held+10 {
			t.Errorf("left at tick %d, the skirmish goes on from %d", held, ann.app.match.Status().Tick)
		}
	})
}

func TestASearchMovesToTheLatestTabAndOutlastsARestart(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann")
		first := ann.seeker()
		first.wantText("Searching")
		second := ann.seeker()
		first.wantText("in another window")
		w.server.Restart()
		bob := w.person("Bob").seeker()
		bob.answer("ready.accept")
		second.answer("ready.accept")
		time.Sleep(3 * time.Second) // with no frames, as in hidden tabs
		if w.wait(time.Second); second.app.match == nil || second.app.match.Status().Tick < 40 || first.searching() {
			t.Fatalf("the second tab shows %q", second.texts())
		}

		second.close()
		w.server.Restart()
		again := ann.open("")
		again.press("title.rejoin")
		again.await("do.menu")
		w.wait(2 * time.Second)
		bob.surrender()
		again.wantText("+162")
		again.await("result.again")
	})
}

func TestWhoeverSleepsThroughTheReadyCheckIsToldSo(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.person("Ann").seeker(), w.person("Bob").seeker()
		ann.await("ready.accept")
		ann.wait(time.Second)
		ann.Key(ebiten.KeyEscape, 0)
		ann.Key(ebiten.KeyEnter, 0)
		bob.wantText("1 of 2 have accepted.")
		time.Sleep(20 * time.Second)
		bob.wantText("did not accept")
		ann.wantText("fell through")
	})
}

func TestOneWhoAcceptsAndNeverComesSendsTheOtherBackToTheQueue(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.person("Ann").seeker(), w.person("Bob").seeker()
		bob.answer("ready.accept")
		ann.await("ready.accept")
		ann.wait(time.Second)
		bob.browser.line.stall(time.Minute)
		ann.Click("ready.accept")
		ann.wantText("Waiting for everyone")
		time.Sleep(30 * time.Second)
		ann.wantText("back in the queue")
		ann.wantText("Searching")
	})
}

func TestAFriendFollowsALinkIntoCoop(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").seeker()
		ann.press("quick.mode.coop", "quick.form.level", "quick.form.level.hard")
		host{ann.app}.Seek(wire.ModeCoop, wire.NewRoomCode()) // as the button does, which also takes the clipboard
		ann.wantText("Waiting for your friend")
		stranger := w.person("Cat").seeker()
		stranger.press("quick.mode.coop")
		status, _ := host{ann.app}.Search()
		friend := w.person("Bob")
		bob := friend.open(ws.PartyLink{Server: friend.server, Mode: wire.ModeCoop, Code: status.Party}.String())
		bob.wantText("Co-op against two bots: Hard")
		w.accept(ann, bob)
		if seats := ann.room().Seats; seats[ann.seat()].Team != seats[bob.seat()].Team || strings.Contains(bob.address, "party") || !stranger.searching() {
			t.Errorf("the seats are %+v, and his address is %s", seats, bob.address)
		}
	})
}

func TestAPlayerClaimsANameAndExportsAndDeletesTheirData(t *testing.T) {
	inTown(t, func(w *town) {
		claim := func() *tab {
			c := w.person("").open("")
			c.press("title.multiplayer", "rooms.ladder", "ranks.me")
			c.wantText("does not know you yet")
			c.press("player.name")
			c.typeAtOnce("Ann")
			c.press("player.claim")
			return c
		}
		ann := claim()
		ann.wantText("The name Ann is yours")
		claim().wantText("You are Ann 2.")

		ann.wantText("Here since")
		ann.press("player.export")
		ann.wantText("ironstep-my-data.json")
		var self ws.Self
		if data, _ := ann.browser.storage.Read("ironstep-my-data.json"); json.Unmarshal(data, &self) != nil || self.Name != "Ann" || self.Key == nil {
			t.Errorf("the export is %s", data)
		}
		ann.press("player.delete", "erase.confirm")
		ann.wantText("does not know you yet")
		claim().wantText("The name Ann is yours")
	})
}
