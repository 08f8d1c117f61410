package sim_test

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

var promiseCases = flag.Int("promises", plots, "generated cases of orders to run; the default is the whole cross once")

// TestUnitsKeepPlainPromises crosses every order with every stance, with fog,
// with a queued follower and with awkward ground, and holds the units to this:
//
//   - An order that can be carried out is, in good time. Any other is given up with a reason.
//   - No unit walks much further than the shortest useful way.
//   - No unit stands idle under the fire of something that it could answer.
//   - A unit that holds its fire or its place does so.
//   - A world that is restored halfway plays the same.
func TestUnitsKeepPlainPromises(t *testing.T) {
	var kept, excused [sim.Verbs]int
	for seed := range *promiseCases {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			trial := newStage(t, uint64(seed)).cast(plotOf(seed))
			trial.run()
			for _, a := range trial.actors {
				for _, l := range a.legs {
					if l.possible {
						kept[l.Verb]++
					} else {
						excused[l.Verb]++
					}
				}
			}
		})
	}
	t.Logf("by verb, orders that could be carried out: %v; and that could not: %v", kept, excused)
}

// trial is one case: some units of a kind with one or two orders, perhaps under fire.
type trial struct {
	*stage
	plot
	kind     *rules.Kind
	orders   []sim.Order
	actors   []*actor
	sniper   sim.ID     // an enemy that fires, or 0
	flight   sim.Order  // what makes the first order's target run, if it does
	hiddenAt rules.Tick // when that was last out of sight
	refusal  sim.Refusal
	twin     *sim.World
}

// actor follows one of the units.
type actor struct {
	id      sim.ID
	pos     fixed.Vec
	legs    []*leg // the orders that it has begun
	over    bool
	idleFor rules.Tick // how long it has stood under fire
}

func (a *actor) leg() *leg { return a.legs[len(a.legs)-1] }

// leg is one unit's go at one order.
type leg struct {
	sim.Order
	start    fixed.Vec
	goal     ring // where the order can be carried out, or else the nearest to that
	possible bool
	walked   fixed.Num
	budget   fixed.Num
	deadline rules.Tick
	visited  bool // it has been in the goal
	fired    bool
	used     bool // its ability
	shots    int  // at the ground
	credits  rules.Credits
}

func (t *trial) fail(a *actor, format string, args ...any) {
	t.Helper()
	l := a.leg()
	t.Fatalf("%v\ntick %d: %s %d, on order %d (%v from %v to %v, target %d), is at %v and %s\n%+v\n%s", t.plot, t.Tick(), t.kind.ID, a.id,
		len(a.legs), l.Verb, l.start.Cell(), l.To.Cell(), l.Target, a.pos.Cell(), fmt.Sprintf(format, args...), t.Entity(a.id), sketch(t.World))
}

func (t *trial) run() {
	t.start()
	opening := []sim.Order{
		{Seat: them, Verb: sim.SetStance, Stance: sim.HoldFire, Units: t.passive},
		{Seat: them, Verb: sim.Hold, Units: append(slices.Clone(t.passive), t.sniper)},
		{Verb: sim.SetStance, Stance: t.stance, Units: t.orders[0].Units},
	}
	if t.flight.Units != nil {
		opening = append(opening, t.flight)
	}
	for _, a := range t.actors {
		a.pos = t.Entity(a.id).Pos
		t.beginLeg(a)
	}
	t.advance(append(opening, t.orders...))
	for restoreAt := 1 + rules.Tick(t.below(60)); slices.ContainsFunc(t.actors, func(a *actor) bool { return !a.over }); t.advance(nil) {
		if t.Tick() == restoreAt {
			t.twin = restored(t, t.World)
		}
	}
	for end := t.Tick() + 5*rules.TicksPerSecond; t.Entity(t.sniper) != nil && t.Tick() < end; {
		t.advance(nil)
	}
	if t.twin != nil && t.twin.Hash() != t.Hash() {
		t.Fatalf("%v: the restored world differs: %s", t.plot, sim.Diff(t.World, t.twin))
	}
}

// advance takes a step, and checks each unit.
func (t *trial) advance(orders []sim.Order) {
	if t.Step(orders); t.twin != nil {
		t.twin.Step(orders)
	}
	for _, e := range t.Events() {
		if e.Type == sim.Refused && e.Seat == us && e.Verb != sim.SetStance {
			t.refusal = e.Reason
		}
	}
	if target := t.Entity(t.orders[0].Target); target != nil && !t.Sees(us, target) {
		t.hiddenAt = t.Tick()
	}
	for _, a := range t.actors {
		e := t.Entity(a.id)
		if e != nil {
			t.watchFire(a, e)
		}
		if !a.over {
			t.follow(a, e)
		}
	}
}

// watchFire checks when a unit fires, and when it does not.
func (t *trial) watchFire(a *actor, e *sim.Entity) {
	l := a.leg()
	for _, event := range t.Events() {
		l.used = l.used || event.Type == sim.AbilityUsed && event.Entity == a.id
		if event.Type != sim.Fired || event.Entity != a.id {
			continue
		}
		switch l.fired = true; {
		case event.Target == 0:
			l.shots++
		case t.stance == sim.HoldFire && l.Verb != sim.Attack && l.Verb != sim.ForceFire:
			t.fail(a, "fired, against its stance")
		}
	}
	sniper := t.Entity(t.sniper)
	if a.idleFor++; sniper == nil || sniper.Target != a.id || e.HitAt == 0 || t.stance == sim.HoldFire || e.Target != 0 || t.Status(e).Moving ||
		e.Task.Verb == sim.ForceFire || t.kind.WeaponFor(t.KindOf(sniper)) == nil || t.dry(e) || !t.Sees(us, sniper) {
		a.idleFor = 0
	}
	if a.idleFor == 3*rules.TicksPerSecond {
		reach := firingRing(t.World, t.kind, sniper)
		if walk, _ := t.survey(e.Pos, false).walks(reach); reach.has(e.Pos) || walk <= fixed.Int(4) && e.Task.Verb == sim.NoVerb && !t.Status(e).Active {
			t.fail(a, "stands idle under the fire of %d", t.sniper)
		}
	}
}

func (t *trial) dry(e *sim.Entity) bool { return t.kind.Ammo > 0 && e.Load == 0 }

// survey measures walks for the trial's kind. Enemies that stand in a pass bar it, unless the unit breaks through.
func (t *trial) survey(from fixed.Vec, breaks bool) *survey {
	return surveyFrom(t.World, from, t.kind.Locomotor, func(e *sim.Entity) bool {
		k := &t.Rules().Kinds[e.Kind]
		if e.Owner == them {
			return !breaks || t.kind.WeaponFor(k) == nil || t.kind.IsShip() && k.Locomotor != rules.Sea
		}
		return k.Class == rules.Building && !k.Bridge
	})
}

// goalOf returns the ground on which an order is carried out by a unit that starts at from.
func (t *trial) goalOf(o sim.Order, from fixed.Vec) ring {
	target := t.Entity(o.Target)
	switch {
	case o.Verb == sim.Attack && target != nil:
		return firingRing(t.World, t.kind, target)
	case o.Verb == sim.Capture && target != nil:
		return ringRound(t.World, target, 0, fixed.One*3/4).touching(t.Map())
	case o.Verb == sim.Guard && target != nil:
		return ringRound(t.World, target, 0, fixed.Int(2))
	case o.Verb == sim.ForceFire:
		weapon := t.kind.WeaponAgainst(rules.BuildingArmour)
		return ring{centre: o.To, least: weapon.MinRange, most: weapon.Range}.overTerrain(t.World, t.kind, weapon)
	case o.Verb == sim.UseAbility && t.kind.Ability.Radius > 0:
		return ring{centre: o.To, most: t.kind.Ability.Range}
	case o.Verb == sim.UseAbility || o.Verb == sim.Stop || o.Verb == sim.Hold || o.Verb == sim.Scatter || o.Verb == sim.Deploy:
		return ring{centre: from.Cell().Centre()}
	}
	return ring{centre: o.To}
}

// beginLeg works out what a unit owes for its next order: where to get, how far to walk at most, and by when.
func (t *trial) beginLeg(a *actor) {
	o := t.orders[len(a.legs)]
	l := &leg{Order: o, start: a.pos, goal: t.goalOf(o, a.pos), credits: t.Players()[us].Credits}
	a.legs = append(a.legs, l)
	fights := o.Verb == sim.Attack || o.Verb == sim.ForceFire ||
		t.stance != sim.HoldFire && (o.Verb == sim.AttackMove || o.Verb == sim.Patrol || o.Verb == sim.Guard)
	walks := t.survey(a.pos, false)
	shortest, _ := walks.walks(l.goal)
	if shortest == noWay && fights {
		walks = t.survey(a.pos, true)
		shortest, _ = walks.walks(l.goal)
	}
	if t.hidden(o) || o.Verb == sim.Attack && t.Map().Levels != nil {
		hidden := t.Map().Level(o.To.Cell()) == rules.High && !t.kind.SeesUp()
		toSee, _ := walks.walks(ring{centre: o.To.Cell().Centre(), most: fixed.Int(t.kind.Sight), also: func(p, _ fixed.Vec) bool {
			return !hidden || t.Map().Upland(p.Cell())
		}})
		shortest = max(shortest, toSee)
	}
	if l.possible = shortest < noWay; !l.possible {
		// It may go to any of the places that are about the nearest.
		l.goal = ring{centre: l.goal.centre, most: walks.miss(l.goal) + fixed.Int(3)}
		if _, shortest = walks.walks(l.goal); t.blocked(o.To) && t.plug == 0 && l.goal.most < fixed.Int(6) && !fights && o.Target == 0 && t.withLeader(walks) {
			shortest, _ = walks.walks(l.goal) // a near miss means the bank on its own side
			shortest += fixed.Int(8)
		}
	}
	l.budget = shortest*3/2 + t.slack(l, fights, shortest)
	l.deadline = t.Tick() + rules.Tick(min(l.budget, 400*fixed.One)/t.kind.Speed) + 30*rules.TicksPerSecond
	if o.Verb == sim.UseAbility {
		l.budget, l.deadline = l.budget+t.kind.Ability.Range, l.deadline+t.kind.Ability.Cooldown
	}
}

// withLeader reports whether the walks of a survey start close to the first unit, from which a group's side of a river is judged.
func (t *trial) withLeader(walks *survey) bool {
	walk, _ := walks.walks(ring{centre: t.actors[0].pos, most: fixed.One})
	return walk <= fixed.Int(4)
}

// blocked reports whether the terrain at p is impassable.
func (t *trial) blocked(p fixed.Vec) bool { return !t.Map().Carries(t.kind.Locomotor, p.Cell()) }

// slack returns how much further a unit has cause to walk than the way to its goal.
func (t *trial) slack(l *leg, fights bool, shortest fixed.Num) fixed.Num {
	slack := fixed.Int(5 + 2*int32(len(t.actors)-1))
	switch {
	case t.kind.Class == rules.Aircraft:
		slack += fixed.Int(6) // to turn
		if t.kind.Ammo > 0 && fights || len(t.orders) > 1 {
			slack += fixed.Int(4 * trialSide) // to rearm
		}
	case l.Verb == sim.Harvest && !l.possible:
		slack += noWay // it works another field
	case l.Verb == sim.Harvest:
		slack += t.toDock(l.To) * 3 / 2
	case t.hidden(l.Order):
		slack += shortest * 3 / 2 // the place from which it first sees its target may be a dead end
	}
	if l.Verb == sim.Scatter {
		slack += fixed.Int(3) // which is the order's whole point
	}
	if t.flees(l) {
		slack += 200 * fixed.One
	}
	if l.Verb == sim.Patrol {
		slack += shortest * 3 / 2 // and back
	}
	for _, e := range t.Entities() {
		if e.Owner == them && e.ID != l.Target && !t.Rules().Kinds[e.Kind].IsWall() && fights {
			slack += fixed.Int(20) // to fight it and come back
		}
	}
	if t.Entity(t.plug) != nil {
		slack += fixed.Int(3 * trialSide) // it cannot know that the pass is held before it gets there
	}
	return slack
}

// hidden reports whether an order is an attack on something that is, or may yet go, out of sight.
func (t *trial) hidden(o sim.Order) bool {
	target := t.Entity(o.Target)
	return o.Verb == sim.Attack && (t.fog || target != nil && !t.Sees(us, target))
}

func (t *trial) flees(l *leg) bool { return slices.Contains(t.flight.Units, l.Target) }

// toDock returns the walk from ore to the nearest dock, or noWay.
func (t *trial) toDock(ore fixed.Vec) fixed.Num {
	walks, least := t.survey(ore, false), noWay
	for i := range t.Entities() {
		if e := &t.Entities()[i]; e.Owner == us && t.Rules().Kinds[e.Kind].Unload > 0 {
			walk, _ := walks.walks(ringRound(t.World, e, 0, fixed.One).touching(t.Map()))
			least = min(least, walk)
		}
	}
	return least
}

// follow checks a unit's progress. e is nil once it has been used up or destroyed.
func (t *trial) follow(a *actor, e *sim.Entity) {
	l, left := a.leg(), 0
	if e != nil {
		l.walked, a.pos = l.walked+e.Pos.Dist(a.pos), e.Pos
		left = len(t.AppendTasks(make([]sim.Task, 0, 2), e))
	} else if t.Players()[us].Stats.Losses > 0 {
		a.over = true
		return
	}
	l.visited = l.visited || l.goal.distance(a.pos) <= l.goal.most+t.spread(l)
	switch {
	case l.walked > l.budget:
		t.fail(a, "has walked %d cells, and %d would be plenty", l.walked.Floor(), l.budget.Floor())
	case t.Tick() > l.deadline:
		t.fail(a, "has not finished in time")
	}
	for !a.over && left <= t.waiting(a) {
		l = a.leg()
		if !t.kept(l, a) && !t.excused(l, e) {
			t.fail(a, "has dropped the order; the last refusal was %q", t.refusal)
		}
		if a.over = len(a.legs) == len(t.orders); !a.over {
			t.beginLeg(a)
		}
	}
	// The last order may be one that never ends.
	if l = a.leg(); t.waiting(a) == 0 && t.endless(l.Verb) && (t.kept(l, a) || t.barred(l)) {
		a.over = true
	}
}

// waiting returns how many orders should be queued behind a unit's present one. An attack on the dead is not.
func (t *trial) waiting(a *actor) (n int) {
	for _, o := range t.orders[len(a.legs):] {
		if o.Verb != sim.Attack || t.Entity(o.Target) != nil {
			n++
		}
	}
	return n
}

func (*trial) endless(v sim.Verb) bool {
	return v == sim.Hold || v == sim.Guard || v == sim.Patrol || v == sim.ForceFire || v == sim.Harvest
}

// barred reports whether an order that never ends can never be carried out either.
func (t *trial) barred(l *leg) bool {
	return l.Verb != sim.ForceFire && (!l.possible || l.Verb == sim.Harvest && t.toDock(l.To) == noWay)
}

// spread returns how far from its goal a unit may be, and have got there.
func (t *trial) spread(l *leg) fixed.Num {
	spread := fixed.Int(2)
	if len(t.actors) > 1 || l.Target != 0 {
		spread += fixed.Int(2) + 4*t.kind.Radius
	}
	return spread
}

// kept reports whether a unit has done what the order says.
func (t *trial) kept(l *leg, a *actor) bool {
	last, target := t.waiting(a) == 0, t.Entity(l.Target)
	switch l.Verb {
	case sim.Attack:
		return target == nil
	case sim.Capture:
		return target != nil && target.Owner == us
	case sim.ForceFire:
		// There may be room for only some of a group to fire.
		return l.shots == 1 || last && (l.shots > 1 || l.visited && slices.ContainsFunc(t.actors, func(a *actor) bool { return a.leg().shots > 0 }))
	case sim.Stop, sim.Hold:
		return l.walked <= fixed.One
	case sim.Scatter:
		return l.walked >= fixed.One || t.cramped(l.start) || t.plug != 0
	case sim.Harvest:
		return t.Players()[us].Credits > l.credits
	case sim.Deploy:
		return slices.ContainsFunc(t.Entities(), func(e sim.Entity) bool { return e.Kind == t.kind.DeploysTo && e.Pos.Cell() == t.deploySite(a) })
	case sim.UseAbility:
		return l.used || t.Status(t.Entity(a.id)).Active
	case sim.Guard:
		return l.visited || l.Target != 0 && target == nil
	case sim.Patrol:
		return l.visited && (!last || a.pos.Within(l.start, t.spread(l)+fixed.One))
	}
	return l.visited
}

// cramped reports whether there is no room to scatter from p, or friends may have taken it.
func (t *trial) cramped(p fixed.Vec) bool {
	_, longest := t.survey(p, false).walks(ring{centre: p, most: fixed.Int(4)})
	return longest < fixed.Int(3) || len(t.actors) > 1
}

// deploySite returns the cell round which a base truck is to deploy: exactly where it was sent, if it could get there.
func (t *trial) deploySite(a *actor) fixed.Cell {
	if first := a.legs[0]; first.Verb != sim.Deploy && first.Verb != sim.Harvest && first.Verb != sim.Scatter && first.possible && first.Target == 0 {
		return first.goal.centre.Cell()
	}
	return a.pos.Cell()
}

// excused reports whether a unit has given an order up for a true reason, and said so.
func (t *trial) excused(l *leg, e *sim.Entity) bool {
	stranded := e != nil && t.dry(e) && t.Holdings(us).Owned[t.Rules().Kind("airfield").Index] == 0
	switch {
	case t.flees(l) && e != nil && !stranded:
		// It has either got out of sight, or to where it cannot be hit.
		target := t.Entity(l.Target)
		walk, _ := t.survey(e.Pos, false).walks(firingRing(t.World, t.kind, target))
		return t.Tick()-t.hiddenAt <= 1 || walk == noWay && t.refusal == sim.Unreachable
	case t.refusal == sim.Accepted:
		return stranded && l.fired || t.barred(l) && t.endless(l.Verb)
	case l.Verb == sim.UseAbility && t.kind.Ability.Effect == rules.Blink:
		step := l.start.Toward(l.To, fixed.One)
		return t.refusal == sim.Obstructed && (step == l.To || len(t.actors) > 1 || t.cramped(step) || t.blocked(step))
	case l.Verb == sim.Deploy:
		return t.refusal == sim.Obstructed && !t.canDeploy(e)
	}
	return stranded || !l.possible || t.barred(l) || l.Verb == sim.Harvest && t.plug != 0
}

func (t *trial) canDeploy(truck *sim.Entity) bool {
	site := t.Rules().Kinds[t.kind.DeploysTo].Footprint(truck.Pos.Cell().Centre())
	for c := range site.Cells {
		if !t.Map().At(c).Buildable() || !t.Map().OneLevel(site) {
			return false
		}
	}
	return !slices.ContainsFunc(t.Entities(), func(e sim.Entity) bool {
		k := &t.Rules().Kinds[e.Kind]
		return sim.Obstructs(k, e.Owner == them) && site.Overlaps(k.Footprint(e.Pos))
	})
}
