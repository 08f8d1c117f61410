package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
)

const (
	errandPeriod = 16
	// exitRadius is how near to its way out a unit that leaves must have come.
	exitRadius = 5 * fixed.One
	// maxLandings is how often a ferry tries to set its passengers down, before it is left to its owner.
	maxLandings = 20
	// orderWork is what an order counts for, beside its units.
	orderWork = 1000
)

// errand is what a mission has a unit do whenever it is idle. An order from its owner ends it, but for a ferry's.
type errand struct {
	duty  duty      `core:"1"`
	order int32     `core:"2"` // of the script, but for a ferry
	goal  fixed.Vec `core:"3"` // where it lands, or leaves
	home  fixed.Vec `core:"4"` // where a ferry has come from
	tries int32     `core:"5"`
}

// duty says what an errand is. The numbers are stored.
type duty int32

const (
	noDuty        duty = 0
	awaitingOrder duty = 1 // until it has got out of its ferry
	hunting       duty = 2
	patrolling    duty = 3
	leaving       duty = 4
	ferrying      duty = 5
	returning     duty = 6 // a ferry that is empty
	duties             = returning + 1
)

func (e *errand) ferries() bool { return e.duty == ferrying || e.duty == returning }

// endErrand ends any that e has but a ferry's, and reports whether e is free for other orders.
func (w *World) endErrand(e *Entity) bool {
	a := w.actor(e.ID)
	if a != nil && !a.errand.ferries() {
		a.errand = errand{}
	}
	return a == nil || !a.errand.ferries()
}

// instruct gives one of the script's orders to some entities, each in the name of its owner.
func (w *World) instruct(ids []ID, order int32) {
	rule := &w.script().Orders[order]
	for seat := range Seat(len(w.players)) {
		w.units = w.units[:0]
		for _, id := range ids {
			if e := w.Entity(id); e != nil && e.Owner == seat && (rule.Verb == "" || w.endErrand(e)) {
				if w.units = append(w.units, id); rule.Stance != script.None {
					e.Stance = Stance(rule.Stance)
				}
			}
		}
		if len(w.units) > 0 && rule.Verb != "" {
			w.sendOff(Order{Seat: seat, Units: w.units}, order)
		}
	}
}

// sendOff gives an order's units the way that the script names, and then its task.
func (w *World) sendOff(o Order, order int32) {
	rule, leader := &w.script().Orders[order], w.Entity(o.Units[0])
	var places [script.MaxWay]fixed.Vec
	way := places[:0]
	for _, p := range rule.To {
		if at, ok := w.locate(p); ok {
			way = append(way, at)
		}
	}
	verb, duty, travel := verbNamed(rule.Verb), noDuty, Move
	switch {
	case rule.Verb == script.Hunt, verb == Attack:
		verb, duty, travel = NoVerb, hunting, AttackMove
	case verb == Patrol && len(way) > 1:
		verb, duty, travel = NoVerb, patrolling, AttackMove
	case rule.Verb == script.Leave && len(way) == 0:
		duty, way = leaving, append(way, w.nearestEdge(leader.Pos))
	case rule.Verb == script.Leave:
		duty = leaving
	case verb == AttackMove:
		travel = AttackMove
	}
	last := o
	last.Verb, last.To = verb, leader.Pos
	switch {
	case verb == NoVerb:
	case rule.Target != nil:
		if target := w.nearestOf(rule.Target, leader, func(*Entity) bool { return true }); target != nil {
			last.Target, last.To, last.From = target.ID, target.Pos, target.Pos
		} else {
			last.Verb = NoVerb
		}
	case len(way) > 0 && !slices.Contains([]Verb{Deploy, Hold, Stop, Scatter}, verb):
		last.From, last.To, way = way[0], way[len(way)-1], way[:len(way)-1]
	case len(rule.To) > 0 && len(way) == 0:
		last.Verb = NoVerb
	}
	w.follow(o, travel, way, last)
	if duty != noDuty {
		w.setErrands(o.Units, errand{duty: duty, order: order}, way)
	}
}

// follow sends an order's units along a way, and then gives them a last order, unless that has no verb.
func (w *World) follow(o Order, travel Verb, way []fixed.Vec, last Order) {
	if last.Verb == NoVerb && len(way) == 0 {
		last.Verb = Stop
	}
	w.spend(directing, (len(way)+1)*(orderWork+actionWork*len(o.Units)))
	for o.Verb = travel; len(way) > 0; way = way[1:] {
		o.To = way[0]
		w.dispatch(&o)
		o.Queued, last.Queued = true, true
	}
	if last.Verb != NoVerb {
		w.dispatch(&last)
	}
}

func (w *World) setErrands(ids []ID, e errand, way []fixed.Vec) {
	if len(way) > 0 {
		e.goal = way[len(way)-1]
	}
	w.enlist(ids)
	for _, id := range ids {
		w.actor(id).errand = e
	}
}

func verbNamed(name string) Verb {
	return Verb(max(slices.IndexFunc(verbs[:], func(v verbTraits) bool { return v.name == name }), 0))
}

func (w *World) nearestEdge(p fixed.Vec) fixed.Vec {
	size := w.terrain.Size.Corner()
	best := fixed.Vec{X: fixed.Half, Y: p.Y}
	for _, edge := range [...]fixed.Vec{{X: size.X - fixed.Half, Y: p.Y}, {X: p.X, Y: fixed.Half}, {X: p.X, Y: size.Y - fixed.Half}} {
		if p.DistSq(edge) < p.DistSq(best) {
			best = edge
		}
	}
	return best
}

// nearestOf returns the entity of who that suits and is nearest to e, or nil. Those on e's own surface come first.
func (w *World) nearestOf(who *script.Who, e *Entity, suits func(*Entity) bool) (best *Entity) {
	const abroad = 1 << 60 // above any distance
	var least int64
	for other, inside := range w.selected(who) {
		cost := e.Pos.DistSq(other.Pos)
		if w.kind(e).IsShip() != w.kind(other).IsShip() {
			cost += abroad
		}
		if !inside && other != e && (best == nil || cost < least) && suits(other) {
			best, least = other, cost
		}
	}
	return best
}

// runErrands finds each idle unit with an errand its next task. They share the first half of the tick's budget,
// and take turns to come first.
func (w *World) runErrands() {
	count := len(w.actors)
	for n := 0; n < count && 2*w.spent[directing] < w.allowance(directing); n++ {
		a := &w.actors[(n+int(w.Tick()))%count]
		if a.errand.duty == noDuty || (uint32(w.Tick())+uint32(a.id))%errandPeriod != 0 {
			continue
		}
		if e := w.Entity(a.id); e != nil && e.Owner != Neutral && (w.Idle(e) || a.errand.duty == awaitingOrder) {
			w.runErrand(e, &a.errand)
		}
	}
}

func (w *World) runErrand(e *Entity, job *errand) {
	switch job.duty {
	case awaitingOrder, patrolling:
		order := job.order
		*job = errand{}
		w.instruct([]ID{e.ID}, order)
	case hunting:
		w.hunt(e, &w.script().Orders[job.order])
	case leaving:
		if e.Pos.Within(job.goal, exitRadius) || len(w.script().Orders[job.order].To) == 0 {
			w.vanish(e)
		} else if !isBuilding(w.kind(e)) {
			w.replace(e, Task{Verb: Move, To: job.goal})
		}
	case ferrying:
		w.ferryOn(e, job)
	case returning:
		w.vanish(e)
	}
}

func (w *World) ferryOn(e *Entity, job *errand) {
	switch job.tries++; {
	case !w.laden(e):
		job.duty = returning
		w.replace(e, Task{Verb: Move, To: job.home})
	case job.tries > maxLandings:
		*job = errand{}
	default:
		w.replace(e, Task{Verb: Unload, To: job.goal})
	}
}

// hunt sends e after the nearest of an order's targets that it can harm, wherever that is.
func (w *World) hunt(e *Entity, rule *script.Order) {
	k, who := w.kind(e), w.anyOf(script.None)
	if rule.Target != nil {
		who = *rule.Target
	}
	prey := w.nearestOf(&who, e, func(other *Entity) bool {
		kind := w.kind(other)
		named := rule.Target != nil && !w.allied(e.Owner, other.Owner) && !other.fallen.on()
		return (named || w.hostile(e.Owner, other.Owner)) && (who.Tag != script.None || !kind.IsWall()) &&
			(k.WeaponFor(kind) != nil || k.Captures && kind.Capturable)
	})
	if prey == nil || isBuilding(k) {
		return
	}
	task := Task{Verb: Attack, Target: prey.ID, To: prey.Pos}
	switch {
	case k.WeaponFor(w.kind(prey)) == nil:
		task.Verb = Capture
	case rule.Verb == script.Hunt && !w.watches(e, prey):
		task = Task{Verb: AttackMove, To: prey.Pos}
	}
	w.replace(e, task)
}

func (w *World) validErrand(e *errand) bool {
	return e.duty >= 0 && e.duty < duties && w.validPoints(e.goal, e.home) && inRange(e.tries, maxLandings+1) &&
		(e.duty == noDuty || e.ferries() || inRange(e.order, len(w.script().Orders)-1))
}
