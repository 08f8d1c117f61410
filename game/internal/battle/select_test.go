package battle

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/sim"
)

// The pieces of squad.
const (
	hq sim.ID = 1 + iota
	tankA
	tankB
	heavy
	harvester
	engineer
	farTank
	factory
	plant
	enemyPlant
	derrick
	truck
)

// squad has a few of everything in view, and one tank far from it.
func squad(t testing.TB) session.Game {
	return sandbox(t,
		piece{"light_tank", 0, 22, 22}, piece{"light_tank", 0, 24, 22}, piece{"heavy_tank", 0, 26, 22}, piece{"harvester", 0, 20, 22},
		piece{"engineer", 0, 17, 14}, piece{"light_tank", 0, 3, 37}, piece{"factory", 0, 22, 12}, piece{"power_plant", 0, 19, 13},
		piece{"power_plant", 1, 12, 15}, piece{"oil_derrick", sim.Neutral, 13, 11}, piece{"base_truck", 0, 27, 17},
	)
}

func playSquad(t *testing.T, w window, body func(*player)) { play(t, w, squad(t), Options{}, body) }

func shifted(at ui.Point, dx, dy float64) ui.Point { return at.Add(ui.Point{X: dx, Y: dy}) }

func TestClicksSelect(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.hit(p.on(tankA))
		p.wantSelected(tankA)
		p.mouse(input.Left, input.Shift, p.on(heavy))
		p.wantSelected(tankA, heavy)
		p.mouse(input.Left, input.Shift, p.on(enemyPlant))
		p.wantSelected(tankA, heavy)
		p.mouse(input.Left, input.Shift, p.on(tankA))
		p.wantSelected(heavy)
		p.hit(p.ground(24, 19))
		p.wantSelected()

		p.mouse(input.Left, 0, p.on(tankB))
		p.mouse(input.Left, 0, p.on(tankB))
		p.wantSelected(tankA, tankB)

		p.hit(p.on(enemyPlant))
		p.wantSelected(enemyPlant)
		if p.Has("do.stop") {
			t.Error("an enemy's building has orders")
		}
	})
}

func TestABoxTakesTheArmyAndLeavesTheRest(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.mouse(input.Left, 0, shifted(p.on(harvester), -60, -120), shifted(p.on(tankB), 20, 50))
		p.wantSelected(tankA, tankB)
		p.mouse(input.Left, input.Shift, shifted(p.on(heavy), -25, -25), shifted(p.on(heavy), 25, 25))
		p.wantSelected(tankA, tankB, heavy)
		p.push("selection.light_tank")
		p.wantSelected(tankA, tankB)
		p.mouse(input.Left, 0, shifted(p.on(harvester), -30, -30), shifted(p.on(harvester), 25, 25))
		p.wantSelected(harvester)
	})
}

func TestLosingFocusEndsADragWithNoEffect(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.hit(p.on(heavy))
		for _, b := range []input.Button{input.Left, input.Right} {
			from, to := shifted(p.on(tankA), -90, -90), shifted(p.on(tankA), 40, 40)
			p.Frame(input.Event{Kind: input.MouseDown, Button: b, Pos: from}, input.Event{Kind: input.MouseMove, Pos: to})
			p.Frame(input.Event{Kind: input.Blur})
			p.Frame(input.Event{Kind: input.MouseUp, Button: b, Pos: to})
			p.wait(time.Second)
			p.wantSelected(heavy)
			p.wantTasks(heavy)
		}
	})
}

func TestKeysSelect(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.key(ebiten.KeyBackquote)
		p.wantSelected(tankA, tankB, heavy, farTank)
		p.key(ebiten.KeyComma)
		p.wantSelected(factory)
		if !p.Has("build.light_tank") {
			t.Error("selecting a factory does not show what it builds")
		}
		p.key(ebiten.KeyPeriod)
		p.wantText("No harvester is idle")
		p.cmd.Set(harvester)
		p.key(ebiten.KeyS)
		p.cmd.Set()
		p.key(ebiten.KeyPeriod)
		p.wantSelected(harvester)
		p.cmd.Set(tankA)
		p.key(ebiten.KeyQuote)
		p.wantSelected(tankA, tankB)
	})
}

func TestControlGroups(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.cmd.Set(farTank)
		p.Key(ebiten.KeyDigit1, input.Ctrl)
		p.cmd.Set(tankA)
		p.Key(ebiten.KeyDigit2, input.Alt) // for a browser that keeps Ctrl and a digit
		p.cmd.Set(heavy)
		p.Key(ebiten.KeyDigit2, input.Shift)

		p.key(ebiten.KeyDigit2)
		p.wantSelected(tankA, heavy)
		home := p.rig.Camera.Center
		p.key(ebiten.KeyDigit1)
		p.wantSelected(farTank)
		if p.rig.Camera.Center != home {
			t.Error("one press moved the camera")
		}
		p.key(ebiten.KeyDigit1)
		if want := rig.Ground(p.entity(farTank).Pos); p.rig.Camera.Center != want {
			t.Errorf("after two presses the camera is at %v, want %v", p.rig.Camera.Center, want)
		}
		p.push("group.2")
		p.wantSelected(tankA, heavy)
	})
}

func TestAReboundKeyWorks(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.Keys.Bind(keys.SelectArmy, 0, keys.Chord{Key: ebiten.KeyS})
		p.key(ebiten.KeyBackquote)
		p.wantSelected()
		p.key(ebiten.KeyS)
		p.wantSelected(tankA, tankB, heavy, farTank)
	})
}
