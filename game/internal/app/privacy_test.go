//go:build !js

package app

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/net/wire"
)

var delay30 = []string{"lobby.options.delay", "lobby.options.delay.1"}

func TestUnderADelaySpectatorsLearnOfChatAndDeparturesInTheirTime(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob, code := w.duel(delay30...)
		fan := w.person("Fan").watch(code)
		w.wait(35 * time.Second)
		ann.say("rushing")
		bob.close()
		gone := func() bool { return fan.app.match.Players()[1].Controller != wire.ByHuman }
		fan.reload()
		if w.wait(25 * time.Second); fan.heard("rushing") || gone() || !fan.room().Seats[1].Connected {
			t.Errorf("too soon, the spectator has heard: %v, and sees %+v", fan.heard("rushing"), fan.app.match.Players())
		}
		if w.wait(8 * time.Second); !fan.heard("rushing") || !gone() {
			t.Errorf("in time, the spectator has heard: %v, and sees %+v", fan.heard("rushing"), fan.app.match.Players())
		}

		ann.say("gg")
		ann.surrender()
		w.wait(10 * time.Second)
		fan.say("poor-play")
		if w.wait(time.Second); fan.heard("gg") || ann.heard("poor-play") || !fan.heard("poor-play") {
			t.Errorf("after the live end, the spectator has heard it: %v; a player reads the spectator: %v", fan.heard("gg"), ann.heard("poor-play"))
		}
		if w.wait(25 * time.Second); !fan.heard("gg") {
			t.Error("the last words never come")
		}
	})
}

// threeSides starts a match of two people and a bot, each on their own.
func (w *town) threeSides() (ann, bob *tab) {
	ann, bob, _ = w.duel("lobby.map", "maps.for.4", "maps.four-fords", "lobby.seat3.holder", "lobby.seat3.holder.easy")
	return ann, bob
}

func TestAPlayerWhoSeesEverythingIsNotHeardByThoseInPlay(t *testing.T) {
	inTown(t, func(w *town) {
		ann, bob := w.threeSides()
		bob.surrender()
		bob.press("result.look")
		bob.say("behind-you")
		bob.app.visit.room.Do(&wire.Say{Text: "by-hand"})
		if w.wait(time.Second); ann.heard("behind-you") || ann.heard("by-hand") || !bob.heard("by-hand") {
			t.Error("a knocked-out player is heard, or not even by himself")
		}
	})
}

func TestATeamMessageGoesToNobodyElseIfItsWriterLosesTheSeat(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").open("")
		code := ann.create()
		bob, fan := w.person("Bob").join(code), w.person("Fan").watch(code)
		bob.press("lobby.audience")
		bob.beginLine("secret")
		ann.press("lobby.seat1.holder", "lobby.seat1.holder.watch")
		bob.Key(ebiten.KeyEnter, 0)
		bob.wantText("Not sent")
		bob.app.visit.room.Do(&wire.Say{Team: true, For: wire.ToTeam, Text: "secret"}) // as if it had crossed the move
		bob.wantText("was not sent")
		if w.wait(time.Second); ann.heard("secret") || fan.heard("secret") {
			t.Error("others have read it")
		}
	})
}

func TestAReloadKeepsTheChatThatWasForThePlayer(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").open("")
		code := ann.create()
		ann.say("before")
		bob := w.person("Bob").join(code)
		bob.await("lobby.ready")
		ann.say("hello")
		ann.press("lobby.audience")
		ann.say("ours")
		w.wait(2 * time.Second)
		bob.reload()
		bob.wantText("hello")
		bob.browser.line.stall(10 * time.Second) // which ends in a new connection
		w.wait(15 * time.Second)
		if _, total := bob.app.visit.room.Chat(); total != 1 {
			t.Errorf("he has %d lines", total)
		}
	})
}

func TestOnASlowLinkOneOptionDoesNotUndoAnother(t *testing.T) {
	inTown(t, func(w *town) {
		ann := w.person("Ann").open("")
		ann.create()
		ann.browser.line.stall(3 * time.Second)
		ann.press("lobby.options.public", "lobby.options.public.off", "lobby.options.pauses", "lobby.options.pauses.3")
		if w.wait(4 * time.Second); ann.room().Options.Public || ann.room().Options.Pauses != 5 {
			t.Errorf("the options are %+v", ann.room().Options)
		}
	})
}
