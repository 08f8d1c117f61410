package sim

import (
	"cmp"
	"slices"

	"ironstep/sim/rules"
)

// complaintTicks is the least time between two notices to a player that a unit has given up.
const complaintTicks = 3 * second

// queuedTask waits behind a unit's current task. One with NoVerb is spent.
type queuedTask struct {
	unit ID   `core:"1"`
	task Task `core:"2"`
}

// AppendTasks appends e's current task, and then its queued ones, to dst.
func (w *World) AppendTasks(dst []Task, e *Entity) []Task {
	if e.Task.Verb != NoVerb {
		dst = append(dst, e.Task)
	}
	for _, q := range w.queueOf(e) {
		dst = append(dst, q.task)
	}
	return dst
}

// queueOf returns the tasks that wait for e.
func (w *World) queueOf(e *Entity) []queuedTask {
	if len(w.queued) == 0 {
		return nil
	}
	first, _ := slices.BinarySearchFunc(w.queued, e.ID, byUnit)
	end := first
	for ; end < len(w.queued) && w.queued[end].unit == e.ID; end++ {
		if w.queued[end].task.Verb == NoVerb {
			first = end + 1
		}
	}
	return w.queued[first:end]
}

// next returns the verb of the first task that waits for e, or NoVerb.
func (w *World) next(e *Entity) Verb {
	if queue := w.queueOf(e); len(queue) > 0 {
		return queue[0].task.Verb
	}
	return NoVerb
}

func (w *World) hasNext(e *Entity) bool { return w.next(e) != NoVerb }

func (w *World) dropQueue(e *Entity) {
	queue := w.queueOf(e)
	for i := range queue {
		queue[i].task.Verb = NoVerb
	}
}

// dropSpentTasks clears the table of spent tasks, and of those of the dead.
func (w *World) dropSpentTasks() {
	w.queued = slices.DeleteFunc(w.queued, func(q queuedTask) bool { return q.task.Verb == NoVerb || w.Entity(q.unit) == nil })
}

// begin makes t the current task of e.
func (w *World) begin(e *Entity, t Task) {
	// Where a queued task starts from was only a guess when it was given.
	switch t.Verb {
	case Hold:
		t.To = e.Pos
	case Patrol:
		t.From = e.Pos
	}
	e.Task, e.Target, e.halted = t, 0, 0
	e.chore = chore{}
	e.drive.park()
}

// replace drops all of e's tasks, and begins t.
func (w *World) replace(e *Entity, t Task) {
	w.dropQueue(e)
	w.begin(e, t)
}

// finish ends e's current task. It goes on to the next, or stands guard where it is.
func (w *World) finish(e *Entity) {
	if queue := w.queueOf(e); len(queue) > 0 {
		w.begin(e, queue[0].task)
		queue[0].task.Verb = NoVerb
		return
	}
	w.begin(e, Task{To: e.Pos})
	w.takeBreak(e)
}

// giveUp ends a task that cannot be carried out, and tells the owner why.
func (w *World) giveUp(e *Entity, why Refusal) {
	w.complain(e, e.Task.Verb, why)
	w.finish(e)
}

// complain tells the owner of e why an order has failed. A group fails one by one, so the owner hears of the first only.
func (w *World) complain(e *Entity, verb Verb, why Refusal) {
	p := &w.players[e.Owner]
	if p.gaveUpAt == 0 || w.Tick()-p.gaveUpAt > complaintTicks {
		w.emit(Event{Type: Refused, Seat: e.Owner, Entity: e.ID, Kind: e.Kind, At: e.Pos, Verb: verb, Reason: why})
		p.gaveUpAt = w.Tick()
	}
}

// assign gives each member of a group its task, or queues it, and reports whether all had room.
func (w *World) assign(group []member, queued bool) bool {
	for i := range group {
		m := &group[i]
		if isBuilding(m.kind) {
			m.waits = m.task.Verb == Attack // see runTower
		} else {
			m.waits = queued && m.Task.Verb != NoVerb
		}
		switch {
		case isBuilding(m.kind) && !queued:
			w.dropQueue(m.Entity)
			m.aimAt(nil)
		case !isBuilding(m.kind) && !m.waits:
			w.replace(m.Entity, m.task)
		}
		m.full = m.waits && len(w.queueOf(m.Entity)) >= maxTasks
	}
	slices.SortFunc(group, func(a, b member) int { return cmp.Compare(a.ID, b.ID) })
	added, room := 0, true
	for i := range group {
		if m := &group[i]; m.full || m.waits && len(w.queued)+added >= maxTotalTasks {
			m.waits, room = false, false
		} else if m.waits {
			added++
		}
	}
	w.mergeTasks(group, added)
	return room
}

// mergeTasks queues the tasks of those who wait in a group, of whom there are so many. The group is in the order of ids, as the table is.
func (w *World) mergeTasks(group []member, added int) {
	end := len(w.queued)
	w.queued = slices.Grow(w.queued, added)[:end+added]
	for _, m := range slices.Backward(group) {
		if m.waits {
			after, _ := slices.BinarySearchFunc(w.queued[:end], m.ID+1, byUnit)
			copy(w.queued[after+added:], w.queued[after:end])
			end, added = after, added-1
			w.queued[after+added] = queuedTask{m.ID, m.task}
		}
	}
}

func byUnit(q queuedTask, id ID) int { return cmp.Compare(q.unit, id) }

// act lets every entity decide where to go and what to fight.
func (w *World) act() {
	for i := range w.entities {
		e := &w.entities[i]
		k := w.kind(e)
		w.detect(e, k)
		if k.Sonar > 0 {
			w.ping(e, k)
		}
		switch {
		case e.HP <= 0 || e.Owner == Neutral:
		case !w.working(e):
			e.Target = 0
			e.drive.park()
		case k.Class == rules.Building:
			w.runTower(e, k)
		case k.Ammo > 0:
			w.sortie(e, k)
		default:
			w.work(e, k)
		}
	}
}

// work carries a unit's task on for one tick.
func (w *World) work(e *Entity, k *rules.Kind) {
	switch e.Task.Verb {
	case NoVerb:
		w.standBy(e, k)
	case Move:
		w.moveTo(e, k)
	case AttackMove:
		w.attackMove(e, k)
	case Attack:
		w.attack(e, k)
	case ForceFire:
		w.forceFire(e, k)
	case Hold:
		w.hold(e, k)
	case Guard:
		w.guard(e, k)
	case Patrol:
		w.patrol(e, k)
	case Scatter:
		w.scatter(e, k)
	case Harvest:
		w.harvest(e, k)
	case Capture:
		w.capture(e, k)
	case Deploy:
		w.deploy(e, k)
	case UseAbility:
		w.useAbility(e, k)
	case Enter:
		w.embark(e, k)
	case Unload:
		w.disembark(e, k)
	case Fetch:
		w.fetch(e, k)
	case Mend:
		w.visitDepot(e, k)
	default:
		w.finish(e)
		e.halted = flagOf(e.Task.Verb == NoVerb)
	}
}
