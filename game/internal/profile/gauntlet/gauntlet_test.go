package gauntlet

import (
	"testing"

	"ironstep/game/bot"
	"ironstep/game/internal/kit/face"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/sim/rules"
)

func TestEveryOpponentHasAFaceAMapAndADuelThatNamesIt(t *testing.T) {
	seen := map[string]bool{}
	for rung := bot.Rung(1); rung <= bot.Rungs; rung++ {
		o := At(rung)
		if _, err := face.Parse(o.Portrait); err != nil || seen[o.Portrait] || seen[o.Map] {
			t.Errorf("%s shares a face or a map, or: %v", o.ID(), err)
		}
		seen[o.Portrait], seen[o.Map] = true, true
		game, err := o.Game("Ann", "foundry", 1)
		if err != nil {
			t.Fatal(err)
		}
		match, err := session.Skirmish(game)
		if err != nil {
			t.Fatal(err)
		}
		h := *match.Header()
		faction := func(seat int) string { return h.Setup.Rules.Factions[h.Setup.Seats[seat].Faction].ID }
		if met, ok := In(&h); !ok || met != o || len(h.Players) != 2 || faction(0) != "foundry" || faction(1) != rung.Faction() {
			t.Errorf("%s: the match is of %+v, with %+v", o.ID(), met, h.Players)
		}
		h.Kind = record.KindPractice
		if _, ok := In(&h); ok {
			t.Errorf("%s: a match that was taken over counts", o.ID())
		}
	}
}

func TestAWinOpensOnlyTheNextRung(t *testing.T) {
	p := profile.NewProgress()
	for rung := bot.Rung(1); rung <= bot.Rungs; rung++ {
		if At(rung).Lost(&p); Next(p).Rung != rung || !At(rung).Open(p) || rung < bot.Rungs && At(rung+1).Open(p) {
			t.Fatalf("before rung %d is beaten, %d is next", rung, Next(p).Rung)
		}
		At(rung).Won(&p, 6000)
		At(1).Won(&p, 5000+1000*rules.Tick(rung))
	}
	if tally := p.Opponents["tally"]; Next(p).Rung != bot.Rungs || Passed(p) != bot.Rungs || tally != (profile.Tally{Wins: 11, Losses: 1, BestTicks: 6000}) {
		t.Errorf("at the top, %d is passed, and the first record is %+v", Passed(p), tally)
	}
}

func TestHintsComeWithLossesAndTakeTurns(t *testing.T) {
	p, o := profile.NewProgress(), At(3)
	if _, given := o.Hint(p); given {
		t.Error("there is a hint before a loss")
	}
	for loss := range 2 * Hints {
		o.Lost(&p)
		if n, given := o.Hint(p); !given || n != loss%Hints {
			t.Errorf("loss %d gives hint %d, %v", loss+1, n, given)
		}
	}
}

func TestTheReleasedLadderCarriesOverToTheLevelThatWasNext(t *testing.T) {
	for beaten, want := range map[int]bot.Rung{-1: 1, 0: 1, 1: 3, 2: 6, 3: 9, 4: 10, 99: 10} {
		p := profile.NewProgress()
		p.CarryOver(beaten)
		next := Next(p).Rung
		if level := bot.Level(min(max(beaten, 0), int(bot.Brutal))); next != want || next.Profile().Level != level || len(p.Opponents) != 0 {
			t.Errorf("after %d levels the next is rung %d, want %d; the records are %v", beaten, next, want, p.Opponents)
		}
	}
	p := profile.NewProgress()
	At(7).Won(&p, 1)
	if p.CarryOver(1); Next(p).Rung != 8 {
		t.Errorf("carrying over has taken the player down to rung %d", Next(p).Rung)
	}
	if p.Best[profile.Gauntlet] = 1 << 30; Next(p).Rung != bot.Rungs {
		t.Errorf("an edited file leads to rung %d", Next(p).Rung)
	}
}
