package battle

import (
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/command"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

func (p *player) choose(ids ...sim.ID) {
	p.Frame()
	p.cmd.Set(ids...)
	p.Frame()
}

// pushOrder presses an order's button, by way of More where a phone hides it.
func (p *player) pushOrder(id string) {
	p.Helper()
	if !p.Has(id) {
		p.push("orders.more")
	}
	p.push(id)
}

func TestTroopsAreCarriedAndSetDown(t *testing.T) {
	const carrier, rifleman, rocketeer = 2, 3, 4
	onBoth(t, func(t *testing.T, w window) {
		game := sandbox(t, piece{"troop_carrier", 0, 22, 16}, piece{"rifleman", 0, 20, 21}, piece{"rocketeer", 0, 21, 21})
		play(t, w, game, Options{}, func(p *player) {
			p.choose(rifleman, rocketeer)
			p.pushOrder("do.enter")
			p.hit(p.on(hq))
			p.wantText("They cannot go in there")
			p.hit(p.on(carrier))
			p.until("both are aboard", func() bool { return len(p.entity(carrier).Passengers) == 2 })
			p.choose(carrier)
			p.wantText("2 inside")
			p.push("do.unload")
			p.hit(p.ground(18, 15))
			p.until("both are there", func() bool {
				e := p.view.Entity(rocketeer)
				return e != nil && p.view.Entity(rifleman) != nil && e.Pos.Within(fixed.Cell{X: 18, Y: 15}.Centre(), 3*fixed.One)
			})
		})
	})
}

func TestARightClickOnAHouseGarrisonsItWithThoseWhoFit(t *testing.T) {
	const house, rifleman, tank = 2, 3, 4
	game := sandbox(t, piece{"house", sim.Neutral, 24, 20}, piece{"rifleman", 0, 20, 21}, piece{"light_tank", 0, 19, 22})
	play(t, laptop(), game, Options{}, func(p *player) {
		p.choose(rifleman, tank)
		p.order(p.on(house))
		p.wantTasks(tank, sim.Move)
		p.until("the house is held", func() bool { return p.entity(house).Owner == 0 })
		p.push("do.sell")
		p.hit(p.on(house))
		p.wantText("You can sell only your own")
		p.key(ebiten.KeyEscape)
		p.hit(p.on(house))
		p.key(ebiten.KeyD)
		p.until("he is out", func() bool { return p.view.Entity(rifleman) != nil })
	})
}

func TestARightClickFetchesAndUnloads(t *testing.T) {
	const lifter, tank = 2, 3
	play(t, laptop(), sandbox(t, piece{"lifter", 0, 15, 21}, piece{"light_tank", 0, 23, 22}), Options{}, func(p *player) {
		p.choose(lifter)
		p.order(p.on(tank))
		p.until("the tank is aboard", func() bool { return len(p.entity(lifter).Passengers) == 1 })
		p.Frame()
		p.cmd.Use(command.Tool{}, command.Aim{At: p.entity(lifter).Pos, Target: lifter}, false)
		p.until("it is set down", func() bool { return p.view.Entity(tank) != nil })
	})
}

func TestDamagedVehiclesGoToTheNearestDepot(t *testing.T) {
	const near, tank = 3, 4
	game := sandbox(t, piece{"repair_depot", 0, 3, 3}, piece{"repair_depot", 0, 25, 20}, piece{"light_tank", 0, 20, 22}, piece{"power_plant", 0, 15, 14})
	game.Setup.Spawns[tank-1].HP = 50
	play(t, laptop(), game, Options{}, func(p *player) {
		p.choose(tank)
		p.push("do.mend")
		if tasks := p.entity(tank).Tasks; len(tasks) == 0 || tasks[0].Target != near {
			t.Errorf("the tank's tasks are %+v", tasks)
		}
		p.until("it is whole", func() bool { e := p.entity(tank); return e.HP == e.Kind.HP })
		if p.Frame(); p.Has("do.mend") {
			t.Error("a whole tank is offered the depot")
		}
	})
}
