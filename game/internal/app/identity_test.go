//go:build !js

package app

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/session"
)

func TestAKickHoldsInEveryTabAndByEveryLink(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.person("Ann").open(""), w.person("Bob")
		code := ann.create()
		first := bob.join(code)
		first.await("lobby.ready")
		ann.press("lobby.seat1.holder", "lobby.seat1.holder.kick")
		first.wantText("removed you")
		bob.join(code).wantText("removed you")
		bob.watch(code).wantText("removed you")

		third := bob.open("")
		third.app.enter(session.Entry{Server: bob.server, Code: code, Elsewhere: session.AnotherPlayer})
		third.wantText("removed you")
	})
}

func TestAClosedTabGetsItsSeatBackAndASecondTabIsAsked(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.person("Ann").open(""), w.person("Bob")
		code := ann.create()
		ann.press("lobby.map", "maps.for.4", "maps.four-fords")
		first := bob.join(code)
		first.await("lobby.ready")
		w.wait(3 * time.Second)
		first.close()
		again := bob.join(code)
		if again.await("lobby.ready"); again.seat() != 1 || again.room().Seats[1].Name != "Bob" {
			t.Fatalf("he comes back to %+v", again.room().Seats)
		}

		second := bob.join(code)
		second.press("elsewhere.another")
		second.await("lobby.ready")
		second.reload()
		if second.await("lobby.ready"); second.seat() != 2 || again.seat() != 1 {
			t.Errorf("his two tabs have the seats %d and %d", again.seat(), second.seat())
		}
		third := bob.join(code)
		third.press("elsewhere.move")
		third.await("lobby.ready")
		if again.wantText("another window"); third.seat() != 1 {
			t.Errorf("the tab that he has moved to has seat %d", third.seat())
		}
	})
}

func TestATabThatWasCutOffDoesNotTakeTheSeatBackUnasked(t *testing.T) {
	inTown(t, func(w *town) {
		_, bob, code := w.duel()
		bob.kill()
		elsewhere := bob.browser.join(code)
		elsewhere.await("do.menu")
		bob.load()
		bob.press("elsewhere.back")
		if w.wait(time.Second); elsewhere.app.match.Status().Network != session.Online {
			t.Error("the tab in which he plays was put out")
		}
	})
}

func TestASeatFollowsThePlayerWhateverTheLink(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.person("Ann").open(""), w.person("Bob")
		code := ann.create()
		c := bob.watch(code)
		c.press("lobby.ready") // which takes a seat
		w.start(ann, c)
		c.close()
		c = bob.watch(code)
		c.await("do.menu")
		if c.leaveMatch(); c.app.state != flow.Menu {
			t.Fatalf("he is in the state %s", c.app.state)
		}
		w.wait(time.Second)
		c.press("rooms.join." + code)
		if c.wantText("A bot played your seat"); c.seat() != 1 {
			t.Errorf("he has seat %d", c.seat())
		}

		device := w.person("")
		device.server = bob.server // a key holds under the name by which it first came
		phone := device.open("")
		phone.press("title.settings")
		if err := phone.app.env.Identity.Recover(c.app.env.Identity.RecoveryCode()); err != nil {
			t.Fatal(err)
		}
		phone = phone.browser.join(code)
		phone.press("elsewhere.move")
		if phone.await("do.menu"); phone.seat() != 1 {
			t.Errorf("with his recovery code he has seat %d", phone.seat())
		}
	})
}

func TestOneWhoComesByALinkIsAskedForANameOnce(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").open("")
		code := ann.create()
		c := w.person("").join(code)
		c.await("rename.ok")
		c.Type("Kim")
		c.press("rename.ok")
		ann.wantText("Kim")

		shy := w.person("").join(code)
		shy.press("rename.close")
		shy.reload()
		if shy.await("lobby.leave"); shy.Has("rename.ok") {
			t.Error("one who has declined is asked again")
		}
	})
}

// saveOnline has the second of two players with the default name save their match, and leave it.
func (w *town) saveOnline(setUp ...string) (first, second *tab) {
	first = w.person("").open("")
	code := first.create()
	first.press(setUp...)
	second = w.person("").join(code)
	second.press("rename.close")
	w.start(first, second)
	second.press("do.menu", "pause.save")
	second.wantText("Saved.")
	second.Key(ebiten.KeyEscape, 0)
	return first, second
}

func TestTheSecondPlayersSaveResumesWithTheirOwnBase(t *testing.T) {
	inTown(t, func(w *town) {
		first, second := w.saveOnline()
		second = second.browser.open("")
		second.press("title.records", "records.tab.saves", "records.0.continue")
		if second.await("do.menu"); second.app.match.Status().Seat != 1 {
			t.Errorf("against bots he has seat %d", second.app.match.Status().Seat)
		}

		second.wait(time.Second)
		second = second.browser.open("")
		second.press("title.records", "records.tab.saves", "records.1.resume")
		for _, text := range []string{"Crossing", "Saved at 0:0", "Open seat · was Commander"} {
			second.wantText(text)
		}
		first = first.browser.join(second.app.visit.room.Link().Code)
		first.press("rename.close")
		if w.start(second, first); first.seat() != 0 || second.seat() != 1 {
			t.Errorf("in a room they have the seats %d and %d", first.seat(), second.seat())
		}
	})
}

func TestARoomWithNoPausesIsSavedForAllToSee(t *testing.T) {
	inTown(t, func(w *town) {
		first, _ := w.saveOnline("lobby.options.pauses", "lobby.options.pauses.0")
		first.wantText("has saved the match")
	})
}

func TestPlayingOnWithFriendsKeepsTheSeatAndTheLevel(t *testing.T) {
	inTown(t, func(w *town) {
		c := w.person("Ann").open("")
		c.press("title.watch", "do.take_control", "control.seat1", "control.level", "control.level.brutal", "control.host")
		c.wantText("Saved at")
		if seats := c.room().Seats; c.seat() != 1 || seats[0].Level != "brutal" {
			t.Fatalf("the seats are %+v", seats)
		}
		friend := w.person("Bob").join(c.app.visit.room.Link().Code)
		if friend.await("lobby.ready"); friend.seat() != 0 {
			t.Errorf("a friend has seat %d", friend.seat())
		}
	})
}

func TestAMuteFollowsThePlayerIntoAnotherRoom(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.person("Ann").open(""), w.person("Bob")
		bob.join(ann.create()).say("first")
		ann.press("lobby.seat1.holder", "lobby.seat1.holder.mute")
		ann = ann.browser.open("")
		bob.join(ann.create()).say("second")
		if w.wait(time.Second); !ann.heard("second") || ann.Shows("second") {
			t.Errorf("she is shown %q", ann.texts())
		}
	})
}
