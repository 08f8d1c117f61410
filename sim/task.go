package sim

import (
	"cmp"
	"slices"

	"ironstep/sim/rules"
)

// queuedTask waits behind a unit's current task. One with NoVerb is spent.
type queuedTask struct {
	unit ID   `core:"1"`
	task Task `core:"2"`
}

// AppendTasks appends e's current task, and then its queued ones, to dst.
func (w *World) AppendTasks(dst []Task, e *Entity) []Task {
	if e.Task.Verb == NoVerb {
		return dst
	}
	dst = append(dst, e.Task)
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
	first, _ := slices.BinarySearchFunc(w.queued, e.ID, func(q queuedTask, id ID) int { return cmp.Compare(q.unit, id) })
	end := first
	for ; end < len(w.queued) && w.queued[end].unit == e.ID; end++ {
		if w.queued[end].task.Verb == NoVerb {
			first = end + 1
		}
	}
	return w.queued[first:end]
}

// begin makes t the current task of e.
func (w *World) begin(e *Entity, t Task) {
	e.Task, e.Target, e.halted = t, 0, 0
	e.chore = chore{post: t.post}
	e.drive.park()
}

// replace drops all of e's tasks, and begins t.
func (w *World) replace(e *Entity, t Task) {
	queue := w.queueOf(e)
	for i := range queue {
		queue[i].task.Verb = NoVerb
	}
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
	if w.kind(e).Capacity > 0 {
		e.chore.until = w.Tick() + harvesterBreak
	}
}

// assign gives each member of a group its task, or queues it, and reports whether all had room.
func (w *World) assign(group []member, queued bool) bool {
	for i := range group {
		m := &group[i]
		m.waits = queued && m.Task.Verb != NoVerb && m.Task.Verb != Hold
		if !m.waits {
			w.replace(m.Entity, m.task)
		}
		m.full = m.waits && len(w.queueOf(m.Entity)) >= maxTasks
	}
	before, room := len(w.queued), true
	for _, m := range group {
		if m.full || m.waits && len(w.queued) >= maxTotalTasks {
			room = false
		} else if m.waits {
			w.queued = append(w.queued, queuedTask{m.ID, m.task})
		}
	}
	if len(w.queued) > before {
		slices.SortStableFunc(w.queued, func(a, b queuedTask) int { return cmp.Compare(a.unit, b.unit) })
	}
	return room
}

// act lets every entity decide where to go and what to fight.
func (w *World) act() {
	for i := range w.entities {
		e := &w.entities[i]
		k := w.kind(e)
		w.detect(e, k)
		switch {
		case e.HP <= 0 || e.Owner == Neutral:
		case !w.working(e):
			e.Target = 0
			e.drive.park()
		case k.Class == rules.Building:
			w.lookOut(e, k)
		case !w.rearm(e, k):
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
		w.lookOut(e, k)
	case Guard:
		w.guard(e, k)
	case Patrol:
		w.patrol(e, k)
	case Scatter:
		w.scatter(e)
	case Harvest:
		w.harvest(e, k)
	case Capture:
		w.capture(e)
	case Deploy:
		w.deploy(e, k)
	default:
		w.finish(e)
		e.halted = flagOf(e.Task.Verb == NoVerb)
	}
}
