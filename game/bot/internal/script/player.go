// Package script is the scripted player: it follows one Plan to the end, as a person
// does who has found a trick. It reads only its View, and shares no judgement with the
// bots, so that their blind spots are not its own. It imports sim, fog and its siblings.
package script

import (
	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/game/bot/internal/layout"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const second rules.Tick = rules.TicksPerSecond

// Player plays one seat by a plan.
type Player struct {
	plan Plan
	rand fixed.Rand
	act  func(sim.Order) bool

	v   *fog.View
	me  *fog.Player
	kit *arsenal.Kit
	scene
	terrain terrain
	mix     mix
	purse   purse
	planner layout.Planner
	sites   [rules.DefenceQueue + 1][]fixed.Cell // those tried for the building that waits in each queue
	choreAt rules.Tick

	waves    []*wave
	launched int32 // waves so far
	guard    squad // whatever is in no wave
	struck   bool  // its superweapon has fired
}

// scene sorts the entities of one View.
type scene struct {
	base, harvesters, troops, carriers []*fog.Entity // its own
	foes, targets                      []*fog.Entity // the enemy's units in sight, and its known buildings but walls
}

// New returns a player. It gives its orders to act, which reports whether there was an action left for one.
func New(plan Plan, seed uint64, act func(sim.Order) bool) *Player {
	return &Player{plan: plan, rand: fixed.NewRand(seed), act: act}
}

// Think gives the player's orders. The Views must be of one seat that is still in play, and about a second apart.
func (p *Player) Think(v *fog.View) {
	p.v, p.me = v, &v.Players[v.Seat]
	p.look()
	if p.kit == nil {
		p.kit = arsenal.NewKit(v.Rules, p.me.Faction, v.Options)
		for slot, pick := range p.plan.picks {
			p.mix.kinds[slot] = cast(p.kit, pick)
		}
		home := p.me.Start.Centre()
		if e := nearest(p.base, home, isBuilder); e != nil {
			home = e.Pos
		}
		p.terrain.survey(v, home)
	}
	if len(p.troops) == 0 && nearest(p.base, p.terrain.home, isProducer) == nil {
		p.act(sim.Order{Verb: sim.Surrender})
		return
	}
	p.findEnemy()
	// When actions run short, the earlier parts get them.
	p.place()
	p.spend()
	p.fireSuperweapon()
	p.command()
	p.doChores()
}

func (p *Player) look() {
	s := &p.scene
	*s = scene{s.base[:0], s.harvesters[:0], s.troops[:0], s.carriers[:0], s.foes[:0], s.targets[:0]}
	for i := range p.v.Entities {
		e := &p.v.Entities[i]
		building := e.Kind.Class == rules.Building
		switch hostile := p.v.Hostile(e.Owner); {
		case e.Kind.IsWall() || e.Span != nil:
		case hostile && building:
			s.targets = append(s.targets, e)
		case hostile:
			s.foes = append(s.foes, e)
		case e.Owner != p.v.Seat:
		case building:
			s.base = append(s.base, e)
		case isHarvester(e):
			s.harvesters = append(s.harvesters, e)
		case arsenal.IsCarrier(e.Kind):
			s.carriers = append(s.carriers, e)
		case arsenal.IsFighter(e.Kind) || e.Kind.Captures:
			s.troops = append(s.troops, e)
		}
	}
}

// on reports whether a yes-or-no dial says yes.
func (p *Player) on(dial int) bool { return p.plan.dials[dial] != 0 }

// past reports whether the time that a dial gives has come. That of a dial at 0 never does.
func (p *Player) past(dial int) bool {
	return p.on(dial) && p.v.Tick >= rules.Tick(p.plan.dials[dial])*second
}

// nearest returns the entity of list nearest to at that passes the test, or nil.
func nearest(list []*fog.Entity, at fixed.Vec, test func(*fog.Entity) bool) (best *fog.Entity) {
	for _, e := range list {
		if test(e) && (best == nil || e.Pos.DistSq(at) < best.Pos.DistSq(at)) {
			best = e
		}
	}
	return best
}

// anyNear reports whether one of list that passes the test is within r of at.
func anyNear(list []*fog.Entity, at fixed.Vec, r fixed.Num, test func(*fog.Entity) bool) bool {
	e := nearest(list, at, test)
	return e != nil && e.Pos.Within(at, r)
}

func anything(*fog.Entity) bool      { return true }
func isArmed(e *fog.Entity) bool     { return len(e.Kind.Weapons) > 0 && !e.Unpowered }
func isHarvester(e *fog.Entity) bool { return e.Kind.Capacity > 0 }
func isProducer(e *fog.Entity) bool  { return e.Kind.IsProducer() }
func isBuilder(e *fog.Entity) bool   { return e.Kind.Makes[rules.StructureQueue] }
func isPlant(e *fog.Entity) bool     { return e.Kind.Power > 0 && !isBuilder(e) }
func isDock(e *fog.Entity) bool      { return e.Kind.Unload > 0 && !isBuilder(e) }
func extendsBase(e *fog.Entity) bool { return sim.ExtendsBase(e.Kind) && e.Kind.Income == 0 }

func worth(units []*fog.Entity) (sum rules.Credits) {
	for _, e := range units {
		sum += e.Kind.Cost
	}
	return sum
}

func ids(units []*fog.Entity) []sim.ID {
	list := make([]sim.ID, len(units))
	for i, e := range units {
		list[i] = e.ID
	}
	return list
}

// where returns those of list that pass the test.
func where(list []*fog.Entity, test func(*fog.Entity) bool) (passed []*fog.Entity) {
	for _, e := range list {
		if test(e) {
			passed = append(passed, e)
		}
	}
	return passed
}
