package battle

import (
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

func TestARightClickDoesWhatTheCursorShows(t *testing.T) {
	on := func(id sim.ID) func(*player) ui.Point { return func(p *player) ui.Point { return p.on(id) } }
	cell := func(x, y int32) func(*player) ui.Point { return func(p *player) ui.Point { return p.ground(x, y) } }
	for _, c := range []struct {
		name   string
		unit   sim.ID
		target func(*player) ui.Point
		want   sim.Verb
	}{
		{"tank on ground", tankA, cell(25, 19), sim.Move},
		{"tank on enemy", tankA, on(enemyPlant), sim.Attack},
		{"tank on neutral", tankA, on(derrick), sim.Move},
		{"tank on ore", tankA, cell(16, 24), sim.Move},
		{"harvester on ore", harvester, cell(16, 24), sim.Harvest},
		{"harvester on dock", harvester, on(hq), sim.Harvest},
		{"engineer on enemy", engineer, on(enemyPlant), sim.Capture},
		{"engineer on neutral", engineer, on(derrick), sim.Capture},
		{"factory on ground", factory, cell(25, 19), sim.Rally},
	} {
		t.Run(c.name, func(t *testing.T) {
			playSquad(t, laptop(), func(p *player) {
				p.rig.Push(panBy(0, -40))
				p.cmd.Set(c.unit)
				p.hover(c.target(p))
				if got := p.pointer.intent().Verb; got != c.want {
					t.Errorf("the cursor shows %v, want %v", got, c.want)
				}
				p.mouse(input.Right, 0, c.target(p))
				if len(p.marks.Pulses) == 0 {
					t.Error("the order is not acknowledged in its own frame")
				}
				p.Frame()
				p.wantTasks(c.unit, c.want)
			})
		})
	}
}

func TestEveryOrderHasAButtonAndAKey(t *testing.T) {
	for _, c := range []struct {
		verb sim.Verb
		key  ebiten.Key
		unit sim.ID
		at   fixed.Cell // zero for an order with no target
	}{
		{sim.Move, ebiten.KeyM, tankA, fixed.Cell{X: 29, Y: 14}},
		{sim.AttackMove, ebiten.KeyA, tankA, fixed.Cell{X: 29, Y: 14}},
		{sim.ForceFire, ebiten.KeyF, tankA, fixed.Cell{X: 29, Y: 14}},
		{sim.Guard, ebiten.KeyG, tankA, fixed.Cell{X: 29, Y: 14}},
		{sim.Patrol, ebiten.KeyP, tankA, fixed.Cell{X: 29, Y: 14}},
		{sim.Hold, ebiten.KeyH, tankA, fixed.Cell{}},
		{sim.Harvest, ebiten.KeyN, harvester, fixed.Cell{X: 20, Y: 18}},
		{sim.Capture, ebiten.KeyC, engineer, fixed.Cell{X: 13, Y: 11}},
		{sim.Rally, ebiten.KeyY, factory, fixed.Cell{X: 29, Y: 14}},
	} {
		for way, call := range map[string]func(*player){
			"key":    func(p *player) { p.key(c.key) },
			"button": func(p *player) { p.push("do." + c.verb.String()) },
		} {
			t.Run(c.verb.String()+" by "+way, func(t *testing.T) {
				playSquad(t, laptop(), func(p *player) {
					p.hit(p.on(c.unit))
					call(p)
					if c.at != (fixed.Cell{}) {
						p.mouse(input.Left, 0, p.ground(c.at.X, c.at.Y))
					}
					p.Frame()
					p.wantTasks(c.unit, c.verb)
					p.wantSelected(c.unit)
					if p.cmd.Tool.Verb != sim.NoVerb {
						t.Error("the tool is still in hand")
					}
				})
			})
		}
	}
}

func TestOrdersWithNoTarget(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.hit(p.on(tankA))
		p.order(p.ground(29, 14))
		p.push("do.stop")
		p.wantTasks(tankA)

		before := p.entity(tankA).Pos
		p.push("do.scatter")
		p.wait(time.Second)
		if p.entity(tankA).Pos.Within(before, fixed.Half) {
			t.Error("the tank did not scatter")
		}
		for id, want := range map[string]sim.Stance{"aggressive": sim.Aggressive, "hold_fire": sim.HoldFire} {
			if p.push("do." + id); p.entity(tankA).Stance != want || !p.Widget("do."+id).Selected {
				t.Errorf("after %s the stance is %d", id, p.entity(tankA).Stance)
			}
		}
		if p.key(ebiten.KeyI); p.entity(tankA).Stance != sim.Defensive {
			t.Error("the key does not set the stance")
		}
		p.key(ebiten.KeyD)
		p.wantText("Nothing selected can do that")

		p.hit(p.on(truck))
		p.order(p.on(truck))
		p.until("the truck deploys", func() bool { return p.owns("hq") == 2 })
	})
}

func TestShiftAndAltQueueWaypoints(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.hit(p.on(heavy))
		p.mouse(input.Right, 0, p.ground(29, 14))
		p.mouse(input.Right, input.Shift, p.ground(17, 19))
		p.mouse(input.Right, input.Alt, p.on(enemyPlant))
		p.Frame()
		p.wantTasks(heavy, sim.Move, sim.Move, sim.Attack)
		if lines := p.marks.Lines; len(lines) != 3 || lines[1].From != lines[0].To {
			t.Errorf("the waypoint lines are %v, want three in a chain", lines)
		}
	})
}

func TestAMixedSelectionSharesTheWork(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.cmd.Set(tankA, harvester, engineer)
		p.order(p.on(enemyPlant))
		p.wantTasks(tankA, sim.Attack)
		p.wantTasks(engineer, sim.Capture)
		p.wantTasks(harvester, sim.Harvest)
	})
}

func TestARightDragLaysALine(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.cmd.Set(tankA, tankB, heavy)
		p.mouse(input.Right, 0, p.ground(24, 16), p.ground(24, 20))
		p.wait(8 * time.Second)
		top, bottom := math.Inf(1), math.Inf(-1)
		for e := range p.cmd.All() {
			at := p.placeOf(e)
			if top, bottom = min(top, at.Y), max(bottom, at.Y); math.Abs(at.X-24.5) > 0.6 {
				t.Errorf("the %s stands at %v, off the line", e.Kind.ID, at)
			}
		}
		if bottom-top < 2.5 {
			t.Errorf("the line is %.1f cells long, want about 4", bottom-top)
		}
	})
}

func TestRightClickAndEscapePutAToolDown(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		p.hit(p.on(tankA))
		p.key(ebiten.KeyA)
		p.order(p.ground(25, 19))
		p.key(ebiten.KeyP)
		p.key(ebiten.KeyEscape)
		p.wantTasks(tankA)
		if p.cmd.Tool.Verb != sim.NoVerb || p.Has("pause.resume") {
			t.Errorf("the tool is %v; the menu is open: %v", p.cmd.Tool.Verb, p.Has("pause.resume"))
		}
	})
}
