package battle

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/counters"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// showTab opens a tab, by way of More where the bar is folded.
func (p *player) showTab(tab hud.Tab) {
	p.Helper()
	if !p.Has("tab." + tab.ID()) {
		p.push("tab.more")
	}
	p.push("tab." + tab.ID())
}

func onBoth(t *testing.T, test func(*testing.T, window)) {
	t.Run("laptop", func(t *testing.T) { test(t, laptop()) })
	t.Run("phone", func(t *testing.T) { test(t, phone()) })
}

func TestEveryCardOfTheStandardRulesHasAKey(t *testing.T) {
	for faction := range rules.FactionID(2) {
		game := sandbox(t)
		game.Setup.Seats[0].Faction = faction
		play(t, laptop(), game, Options{}, func(p *player) {
			p.Frame()
			for q := range rules.Queue(rules.AllQueues) {
				if n := len(command.Catalogue(nil, p.view, q)); n > keys.Slots {
					t.Errorf("faction %d has %d cards in %s", faction, n, hud.Tab(q).ID())
				}
			}
		})
	}
}

func TestResearchIsRunFromItsCards(t *testing.T) {
	onBoth(t, func(t *testing.T, w window) {
		game := sandbox(t, piece{"factory", 0, 24, 16}, piece{"power_plant", 0, 15, 14}, piece{"radar", 0, 15, 18}, piece{"light_tank", 0, 20, 21})
		play(t, w, game, Options{}, func(p *player) {
			p.showTab(hud.ResearchTab)
			p.push("research.rangefinders")
			p.wantText("Needs: Barracks")
			p.push("research.deflectors", "queue.cancel")
			if me := p.view.Players[0]; len(me.Research) != 0 || me.Credits != 9000 {
				t.Errorf("after cancelling, %d projects and %d credits are left", len(me.Research), me.Credits)
			}
			p.push("research.light_alloys", "research.deflectors")
			p.wantText("The other choice has been taken")
			p.until("it is done", func() bool { return p.Shows("Light Alloys researched") })
			p.push("research.light_alloys")
			p.wantText("Already researched")
			if tank := p.entity(5); tank.Fitted().Speed <= tank.Kind.Speed {
				t.Error("the tank is no faster")
			}
		})
	})
}

func TestShipsAndResearchHaveKeys(t *testing.T) {
	play(t, laptop(), sandbox(t, piece{"shipyard", 0, 28, 26}, piece{"factory", 0, 24, 16}, piece{"radar", 0, 15, 18}), Options{}, func(p *player) {
		p.Key(ebiten.KeyT, input.Alt)
		p.key(ebiten.KeyF1)
		p.Key(ebiten.KeyR, input.Alt)
		p.key(ebiten.KeyF1)
		p.wait(time.Second)
		if boats, projects := p.item("gunboat").Queued, len(p.view.Players[0].Research); boats != 1 || projects != 1 {
			t.Errorf("%d gunboats and %d upgrades are queued", boats, projects)
		}
	})
}

func TestEachAbilityOfASelectionHasItsButton(t *testing.T) {
	const rifleman, eraser = 2, 3
	onBoth(t, func(t *testing.T, w window) {
		play(t, w, sandbox(t, piece{"rifleman", 0, 20, 21}, piece{"eraser", 0, 21, 21}), Options{}, func(p *player) {
			p.Frame()
			p.cmd.Set(rifleman, eraser)
			p.Frame()
			p.push("ability.dig_in")
			p.until("he has dug in", func() bool { return p.entity(rifleman).Active })
			p.push("ability.blink")
			p.hit(p.ground(23, 20))
			if e := p.entity(eraser); e.Pos.Cell() != (fixed.Cell{X: 23, Y: 20}) || e.AbilityLeft == 0 {
				t.Errorf("the eraser is at %v, with a cooldown of %d", e.Pos.Cell(), e.AbilityLeft)
			}
			if !p.entity(rifleman).Active {
				t.Error("the blink took the rifleman out of his trench")
			}
		})
	})
}

func TestTheDeployKeyUsesAnAbility(t *testing.T) {
	play(t, laptop(), sandbox(t, piece{"crawler", 0, 20, 21}), Options{}, func(p *player) {
		p.hit(p.on(2))
		p.key(ebiten.KeyD)
		p.until("it is boosted", func() bool { return p.entity(2).Active })
		p.key(ebiten.KeyD)
		p.until("the refusal", func() bool { return p.Shows("The ability is not ready yet") })
	})
}

func TestTheSelectedUnitsFiguresAreShown(t *testing.T) {
	game := sandbox(t, piece{"artillery", 0, 20, 21})
	k := game.Setup.Rules.Kind("artillery")
	k.HP, k.Speed = 333, fixed.One/8
	w := k.Weapons[0]
	w.MinRange, w.Range, w.Damage, w.Reload = 2*fixed.One, 9*fixed.One+fixed.Half, 77, 50
	game.Setup.Rules.Derive()
	play(t, laptop(), game, Options{}, func(p *player) {
		p.hit(p.on(2))
		p.hover(p.At("selection"))
		p.wantText("Health 333 · light armour · speed 2.5")
		p.wantText("Range 2–9.5 · damage 77 every 2.5 s")
	})
}

func TestAlliesAreGivenCreditsAndUnits(t *testing.T) {
	onBoth(t, func(t *testing.T, w window) {
		game := sandbox(t, piece{"light_tank", 0, 20, 21}, piece{"hq", 1, 40, 4})
		game.Setup.Seats[1].Team = 1
		play(t, w, game, Options{}, func(p *player) {
			p.hit(p.on(2))
			p.push("do.menu", "pause.gifts", "gifts.1.units", "do.menu", "pause.gifts", "gifts.1.2000")
			if owner, credits := p.entity(2).Owner, p.view.Players[1].Credits; owner != 1 || credits != 2000 {
				t.Errorf("the tank is seat %d's, and the ally has %d credits", owner, credits)
			}
		})
	})
	play(t, laptop(), sandbox(t), Options{}, func(p *player) {
		if p.push("do.menu"); p.Has("pause.gifts") {
			t.Error("a player with no ally is offered gifts")
		}
	})
}

func TestATimedMatchCountsDownAndShowsTheScores(t *testing.T) {
	game := duel(t)
	game.Setup.Options = sim.Options{TimeLimit: 70 * rules.TicksPerSecond}
	play(t, laptop(), game, Options{}, func(p *player) {
		p.wait(time.Second)
		p.until("a minute is left", func() bool { return p.Shows("1:00") })
		if seconds := p.view.Tick / rules.TicksPerSecond; seconds != 10 {
			t.Errorf("the clock shows a minute after %d s", seconds)
		}
		p.until("the result", func() bool { return p.Shows("Score") })
	})
}

func TestTheBookLeadsFromAUnitToWhatItNeeds(t *testing.T) {
	play(t, window{1280, 1000, false, laptop().language}, sandbox(t, piece{"rocketeer", 0, 20, 21}), Options{}, func(p *player) {
		p.hit(p.on(2))
		p.push("do.menu", "pause.book")
		p.wantText("Dig In")
		p.push("book.needs.barracks", "book.needs.power_plant")
		p.wantText("makes")
		p.push("book.tree", "book.faction.foundry", "book.close", "pause.resume")
	})
}

func TestTheBookListsTheCountersThatTheLabMeasures(t *testing.T) {
	play(t, window{1280, 1000, false, laptop().language}, sandbox(t, piece{"heavy_tank", 0, 20, 21}), Options{}, func(p *player) {
		r := p.view.Rules
		tank := r.Kind("heavy_tank")
		p.hit(p.on(2))
		p.push("do.menu", "pause.book")
		p.until("the fights are over", func() bool { return !p.Shows("Playing the fights") })
		for _, rival := range counters.Fighters(r) {
			if rival.Locomotor != rules.Land {
				continue
			}
			m, err := counters.Play(t.Context(), r, []*rules.Kind{tank, rival}, counters.Open(), func() {})
			if err != nil {
				t.Fatal(err)
			}
			beats, loses := p.Has("book.beats."+rival.ID), p.Has("book.loses_to."+rival.ID)
			if margin := m[0][1]; beats != (margin >= counters.Clear) || loses != (margin <= -counters.Clear) {
				t.Errorf("the margin against %s is %v, but the book has beats = %v, loses = %v", rival.ID, margin, beats, loses)
			}
		}
	})
}
