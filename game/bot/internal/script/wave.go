package script

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// phase is how far a wave has come.
type phase int32

const (
	marching phase = iota
	boarding
	riding
	attacking
	fleeing
	disbanded
)

const (
	legTicks  = 25 * second // the longest wait for stragglers
	fleeTicks = 25 * second // after which a wave that has not come home is given up
	// preyRadius is how far a wave turns aside for a harvester.
	preyRadius = 18 * fixed.One
)

// wave is one attack.
type wave struct {
	squad
	members        []sim.ID // rising
	carriers       []sim.ID
	tactic, target int32
	legs           []fixed.Vec // still to go through
	phase          phase
	phaseAt        rules.Tick  // when this phase or leg began
	searched       []fixed.Vec // the places in which it has looked for its target
	wander         fixed.Vec   // where it looks for an enemy of whom nothing is known
	captors        squad
}

func (w *wave) has(e *fog.Entity) bool {
	_, found := slices.BinarySearch(w.members, e.ID)
	return found || slices.Contains(w.carriers, e.ID)
}

func (w *wave) enter(next phase, now rules.Tick) { w.phase, w.phaseAt = next, now }

// advance gives a wave its orders.
func (p *Player) advance(w *wave) {
	if w.units = where(p.troops, w.has); w.phase == boarding || w.phase == riding {
		p.carry(w)
		return
	}
	if len(w.units) == 0 {
		w.phase = disbanded
		return
	}
	at := w.core()
	danger := p.forceNear(at, p.foes, p.targets)
	homely := at.Within(p.terrain.rally, fightRadius)
	if w.phase != fleeing && !homely && p.terrain.fromHome.Reaches(at.Cell()) &&
		p.forceNear(at, p.troops).Against(danger) < arsenal.Odds(p.plan.dials[retreatDial]) {
		w.enter(fleeing, p.v.Tick)
	}
	switch {
	case w.phase != fleeing:
		p.boost(w)
		p.press(w, at, danger.Cost > 0)
	case homely || p.v.Tick > w.phaseAt+fleeTicks:
		w.phase = disbanded
	default:
		p.send(&w.squad, sim.Move, 0, p.terrain.rally)
	}
}

// press takes a wave along its legs and to its target. A raid drives past whatever it meets. A drop that
// has landed cannot, and fights as an assault does until its target is in reach.
func (p *Player) press(w *wave, at fixed.Vec, opposed bool) {
	travel := sim.AttackMove
	if w.tactic == raid {
		travel = sim.Move
	}
	prey := nearest(p.foes, at, isHarvester)
	if w.target != harvesterTarget || prey != nil && !prey.Pos.Within(at, preyRadius) {
		prey = nil
	}
	if prey == nil && p.follow(w, travel) {
		return
	}
	if prey != nil {
		w.searched, w.legs = nil, nil
	} else if goal, ok := p.search(w, at); ok {
		p.send(&w.squad, travel, 0, goal)
		return
	} else if prey = p.building(w.target, at); w.target == harvesterTarget {
		// With the harvesters gone there is nothing left to run for.
		w.tactic, travel = assault, sim.AttackMove
	}
	p.capture(w, at)
	current := p.v.Entity(w.last.Target)
	switch {
	case prey == nil:
		p.send(&w.squad, sim.AttackMove, 0, p.lookFurther(w, at))
	case opposed && (w.tactic == assault || w.tactic == drop && !prey.Pos.Within(at, 2*dropDistance)):
		if w.last.Verb != sim.AttackMove || p.v.Tick >= w.orderedAt+nagTicks {
			p.send(&w.squad, sim.AttackMove, 0, nearest(slices.Concat(p.foes, p.targets), at, isArmed).Pos)
		}
	case !prey.Pos.Within(at, fightRadius) && !isHarvester(prey) || !slices.ContainsFunc(w.units, harms(prey)):
		p.send(&w.squad, travel, 0, prey.Pos)
	case current != nil && current.Kind == prey.Kind && current.Pos.Within(at, fightRadius):
		p.send(&w.squad, sim.Attack, current.ID, current.Pos)
	default:
		p.send(&w.squad, sim.Attack, prey.ID, prey.Pos)
	}
}

func harms(target *fog.Entity) func(*fog.Entity) bool {
	return func(u *fog.Entity) bool { return u.Kind.WeaponFor(target.Kind) != nil }
}

// follow moves a wave along its legs, and reports whether there are any left.
func (p *Player) follow(w *wave, travel sim.Verb) bool {
	if len(w.legs) == 0 {
		return false
	}
	there := where(w.units, func(e *fog.Entity) bool { return e.Pos.Within(w.legs[0], w.spread()) })
	if len(there)*4 >= len(w.units)*3 || p.v.Tick > w.phaseAt+legTicks && len(there) > 0 || p.v.Tick > w.phaseAt+3*legTicks {
		w.legs, w.phaseAt = w.legs[1:], p.v.Tick
		return p.follow(w, travel)
	}
	p.send(&w.squad, travel, 0, w.legs[0])
	return true
}

// search returns the next place in which a wave should look for its target, if there is one.
func (p *Player) search(w *wave, at fixed.Vec) (goal fixed.Vec, found bool) {
	t := &p.terrain
	var places []fixed.Vec
	switch {
	case w.target == harvesterTarget:
		for i, field := range t.enemyFields() {
			// Beyond its first field, the enemy digs only where it is known to have a dock.
			if i == 0 || anyNear(p.targets, field, baseRadius, isDock) {
				places = append(places, field)
			}
		}
	case nearest(p.targets, at, sorts[w.target]) == nil:
		places = []fixed.Vec{t.enemy, t.behindEnemy()}
	}
	for _, place := range places {
		if slices.Contains(w.searched, place) {
			continue
		}
		if !at.Within(place, w.spread()) {
			return place, true
		}
		w.searched = append(w.searched, place)
	}
	return goal, false
}

// lookFurther returns where a wave should look when no enemy building is known.
func (p *Player) lookFurther(w *wave, at fixed.Vec) fixed.Vec {
	const tries = 20
	if p.v.State(p.terrain.enemy.Cell()) == fog.Unexplored {
		return p.terrain.enemy
	}
	for range tries {
		if w.wander != (fixed.Vec{}) && p.v.State(w.wander.Cell()) != fog.Visible && p.v.Tick < w.phaseAt+2*legTicks {
			break
		}
		c := fixed.Cell{X: p.rand.Below(p.v.Map.Size.X), Y: p.rand.Below(p.v.Map.Size.Y)}
		if p.terrain.fromEnemy.Reaches(c) {
			w.wander, w.phaseAt = c.Centre(), p.v.Tick
		}
	}
	if w.wander == (fixed.Vec{}) {
		return at
	}
	return w.wander
}

// capture takes the units that can capture out of a wave's squad, and sends them into a building near it.
func (p *Player) capture(w *wave, at fixed.Vec) {
	prize := p.building(w.target, at)
	if prize != nil && !prize.Kind.Capturable {
		prize = nearest(p.targets, at, func(e *fog.Entity) bool { return e.Kind.Capturable })
	}
	w.captors.units = where(w.units, func(e *fog.Entity) bool { return e.Kind.Captures })
	if prize != nil && w.captors.units != nil && prize.Pos.Within(at, baseRadius) {
		p.send(&w.captors, sim.Capture, prize.ID, prize.Pos)
		w.units = where(w.units, func(e *fog.Entity) bool { return !e.Kind.Captures })
	}
}

// boost has those who close in on a unit use an ability that speeds them up.
func (p *Player) boost(w *wave) {
	ready := where(w.units, func(e *fog.Entity) bool {
		target := p.v.Entity(e.Target)
		return e.Kind.Ability != nil && e.Kind.Ability.Effect == rules.Boost && e.AbilityLeft == 0 && !e.Active &&
			target != nil && target.Kind.Class != rules.Building && target.Pos.Within(e.Pos, fightRadius/2)
	})
	if len(ready)*2 >= len(w.units) {
		p.act(sim.Order{Verb: sim.UseAbility, Units: ids(ready)})
	}
}
