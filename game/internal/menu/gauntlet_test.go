//go:build !js

package menu

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/bot"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// climb beats the gauntlet's opponents up to a rung, and loses to each of them and to the next.
func (r *rig) climb(top bot.Rung) {
	for rung := bot.Rung(1); rung <= min(top+1, bot.Rungs); rung++ {
		if r.env.Achieve(gauntlet.At(rung).Lost); rung <= top {
			gauntlet.At(rung).Won(&r.env.Progress, 9000+rules.Tick(rung)*1111)
		}
	}
}

func (r *rig) showGauntlet(top bot.Rung) {
	r.climb(top)
	r.Click("title.challenges", "challenges.gauntlet")
}

func TestTheGauntletOffersOnlyWhatIsOpen(t *testing.T) {
	r := wide(t)
	r.showGauntlet(2)
	if !r.Shows("Won 1, lost 1 · best 8:25") || !r.Shows("Beat Flint first") || !r.Shows("Hint:") {
		t.Errorf("the page shows %v", r.UI.Labels())
	}
	r.Click("gauntlet.fight", "gauntlet.rung4")
	r.Key(ebiten.KeyEnter, 0)
	if r.Shows("Hint:") {
		t.Error("there is a hint before a loss")
	}
	r.Click("gauntlet.rung1")
	r.Key(ebiten.KeyEnter, 0)
	r.expectAsked("challenge flint", "challenge tally")
}

func TestABotKeepsItsStyleAcrossLevels(t *testing.T) {
	r := wide(t)
	r.Click("title.skirmish", "skirmish.seat1.style", "skirmish.seat1.style.raider", "skirmish.seat1.holder", "skirmish.seat1.holder.hard", "skirmish.start")
	if got := r.plan.Room.Seats[1].Level; got != "hard-raider" {
		t.Errorf("the bot is %q", got)
	}
	r.showLobby(1)
	r.Click("lobby.seat3.style", "lobby.seat3.style.air")
	r.expectSent(&wire.SetHolder{Seat: 3, Holder: wire.SeatBot, Level: "brutal-air"})
	if r.showLobby(2); r.Has("lobby.seat3.style") {
		t.Error("a guest can change a bot's style")
	}
}
