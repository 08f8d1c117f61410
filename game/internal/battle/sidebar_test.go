package battle

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func (p *player) item(kind string) command.Item {
	return command.ItemOf(p.view, p.view.Rules.Kind(kind))
}

func (p *player) awaitReady(kind string) {
	p.Helper()
	p.until(kind+" is ready", func() bool { return p.item(kind).State == command.Ready })
}

func TestBuildAndPlace(t *testing.T) {
	play(t, laptop(), sandbox(t), Options{}, func(p *player) {
		p.push("build.refinery")
		p.wantText("Needs: Power Plant")
		p.push("build.power_plant")
		p.awaitReady("power_plant")
		p.wantText("Power Plant ready to place")
		p.push("build.power_plant")

		for why, cell := range map[string]fixed.Cell{"Something is in the way": {X: 20, Y: 18}, "Too far from your base": {X: 29, Y: 15}} {
			p.hover(p.ground(cell.X, cell.Y))
			if ghosts := p.marks.Ghosts; len(ghosts) != 1 || !ghosts[0].Refused {
				t.Errorf("over %v the ghosts are %v, want one that is refused", cell, ghosts)
			}
			p.hit(p.ground(cell.X, cell.Y))
			p.wantText(why)
		}
		p.hover(shifted(p.ground(24, 18), 8, 8))
		preview := p.marks.Ghosts[0]
		p.hit(p.u.In.Pos)
		if got := p.entity(2).Footprint().Min; preview.Refused || got != preview.At {
			t.Errorf("it stands at %v, and the preview was %v", got, preview)
		}
		if p.Shows("ready to place") {
			t.Error("the alert outlives the placing")
		}
	})
}

func TestTheBorderRunsWhereBuildingStops(t *testing.T) {
	play(t, laptop(), sandbox(t, piece{"power_plant", 0, 22, 14}, piece{"power_plant", 0, 22, 10}), Options{}, func(p *player) {
		near := func(c fixed.Cell) bool { return p.view.CanPlace(p.view.Rules.Kind("wall"), c) != sim.TooFar }
		ends := map[fixed.Cell]int{}
		for from, to := range command.Border(p.view) {
			across := from.Add(fixed.Cell{X: from.Y - to.Y, Y: from.X - to.X})
			if near(from) == near(across) && p.view.Map.At(from).Buildable() && p.view.Map.At(across).Buildable() {
				t.Errorf("the border parts %v from %v, which are alike", from, across)
			}
			ends[from]++
			ends[to]++
		}
		for corner, n := range ends {
			if n != 2 {
				t.Errorf("%d sides meet at %v", n, corner)
			}
		}
		if len(ends) == 0 {
			t.Error("there is no border")
		}
	})
}

func TestWallsGoUpAsPreviewed(t *testing.T) {
	play(t, laptop(), sandbox(t, piece{"wall", 0, 24, 15}), Options{}, func(p *player) {
		p.key(ebiten.KeyW)
		p.key(ebiten.KeyF1)
		p.awaitReady("wall")
		p.key(ebiten.KeyW)
		p.hover(p.ground(24, 19))
		previewed := len(p.marks.Ghosts)
		if p.hit(p.ground(24, 19)); previewed != 4 || p.owns("wall") != 1+previewed {
			t.Errorf("%d walls were previewed, and %d stand", previewed, p.owns("wall"))
		}
	})
}

func TestTheQueueIsManagedFromItsCards(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		want := func(state command.State, queued int) {
			t.Helper()
			p.Frame()
			if got := p.item("heavy_tank"); got.State != state || got.Queued != queued {
				t.Fatalf("the card has state %d with %d queued, want %d with %d", got.State, got.Queued, state, queued)
			}
		}
		p.key(ebiten.KeyR)
		card := p.At("build.heavy_tank")
		p.mouse(input.Left, input.Shift, card)
		want(command.Building, 5)
		p.mouse(input.Right, 0, card)
		want(command.Building, 4)
		p.push("queue.cancel", "queue.cancel", "queue.cancel")
		p.mouse(input.Right, 0, card)
		want(command.Paused, 1)
		p.mouse(input.Left, 0, card)
		want(command.Building, 1)
		p.push("queue.pause")
		want(command.Paused, 1)
		p.push("queue.resume", "queue.repeat")
		p.until("it repeats", func() bool { return p.owns("heavy_tank") == 3 })
		p.push("queue.repeat", "queue.pause")
		p.mouse(input.Right, 0, card)
		want(command.Available, 0)
	})
}

func TestTooltipsTellWhatAThingIsFor(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.key(ebiten.KeyE)
		p.hover(p.At("build.rifleman"))
		for _, text := range []string{"120 credits", "Good against infantry", "Needs: Barracks"} {
			p.wantText(text)
		}
	})
}

func TestSellAndRepair(t *testing.T) {
	game := squad(t)
	game.Setup.Spawns[factory-1].HP = 500
	play(t, laptop(), game, Options{}, func(p *player) {
		p.key(ebiten.KeyV)
		p.hit(p.on(hq))
		p.wantText("only your own damaged buildings")
		if p.hit(p.on(factory)); !p.entity(factory).Repairing {
			t.Error("the factory is not under repair")
		}
		p.push("do.sell")
		p.hit(p.on(enemyPlant))
		p.wantText("You can sell only your own")
		p.hover(p.on(plant))
		p.wantText("+250")
		if p.hit(p.on(plant)); p.owns("power_plant") != 0 {
			t.Error("the plant is not sold")
		}
	})
}

func TestMoreKindsThanCardsArePaged(t *testing.T) {
	source := catalog.Standard().Source
	for i := range 6 {
		source += fmt.Sprintf("\n[kind.shed%d]\nname = \"Shed\"\nmodel = \"barracks\"\nclass = \"building\"\nqueue = \"structures\"\n"+
			"cost = 100\nhp = 100\narmour = \"building\"\nsize = [2, 2]\nsight = 3\n", i)
	}
	game := sandbox(t)
	var err error
	if game.Setup.Rules, err = rules.Parse([]byte(source)); err != nil {
		t.Fatal(err)
	}
	play(t, laptop(), game, Options{}, func(p *player) {
		p.push("build.more", "build.shed5")
		p.awaitReady("shed5")
		p.key(ebiten.KeyF1)
		if p.Frame(); p.item("power_plant").Queued != 1 {
			t.Error("on the second page F1 is not the power plant")
		}
		p.push("build.more", "build.power_plant")
	})
}

func TestAlerts(t *testing.T) {
	game := sandbox(t, piece{"radar", 0, 3, 3}, piece{"rifleman", 1, 7, 4}, piece{"factory", 0, 24, 16})
	game.Setup.Seats[0].Credits = 20
	play(t, laptop(), game, Options{}, func(p *player) {
		p.until("the alarm", func() bool { return p.Shows("Our base is under attack") })
		p.wantText("Low power")
		p.key(ebiten.KeySpace)
		if at := p.rig.Camera.Center; at.X != 4 || at.Y != 4 {
			t.Errorf("Space led to %v, not to the radar", at)
		}
		p.push("build.power_plant")
		p.until("funds run out", func() bool { return p.Shows("Not enough credits") })
		p.wait(10 * time.Second)
		if p.Shows("under attack") || p.entity(2).HitAt < p.view.Tick-40 {
			t.Error("one fight should go on, with no second alarm")
		}
	})
}

// Most texts are looked up by a name that is put together, which no search of the source would find.
func TestEveryNamedThingHasItsTexts(t *testing.T) {
	var wanted []string
	for _, info := range keys.All() {
		wanted = append(wanted, info.Label, info.Heading)
	}
	for _, k := range catalog.Standard().Kinds {
		wanted = append(wanted, "unit."+k.ID, "about."+k.ID)
	}
	for _, verb := range []sim.Verb{sim.Move, sim.AttackMove, sim.ForceFire, sim.Guard, sim.Patrol, sim.Harvest, sim.Capture, sim.Rally, sim.Sell, sim.Repair, sim.Enter, sim.Unload} {
		wanted = append(wanted, "prompt."+verb.String(), "help."+verb.String(), "short."+verb.String())
	}
	for _, language := range []i18n.Language{i18n.English, i18n.Chinese} {
		texts := i18n.Load(language)
		if missing := slices.DeleteFunc(slices.Clone(wanted), func(key string) bool { return texts.Or(key, "") != "" }); len(missing) > 0 {
			t.Errorf("%s lacks %v", language, missing)
		}
	}
	playSquad(t, laptop(), func(p *player) {
		said := map[string]bool{}
		for why := sim.Malformed; why.String() != sim.Refusal(-1).String(); why++ {
			text := p.Refusal(p.view, sim.Move, nil, why)
			if said[text] && why != sim.NeedsTech || text[0] == 'c' {
				t.Errorf("%q is told as %q", why, text)
			}
			said[text] = true
		}
	})
}
