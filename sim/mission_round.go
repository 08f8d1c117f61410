package sim

import (
	"slices"

	"ironstep/sim/internal/script"
	"ironstep/sim/rules"
)

// A mission runs in rounds. A round takes the players' answers, then the objectives, and then the triggers, each
// in the order of the file, and ends with the verdict. One that outruns the tick's budget goes on in the next tick.

const (
	roundTicks = second / 4
	// longest is the most seconds that a mission waits for anything.
	longest = 24 * 3600
	// actionWork is what any action counts for, so that a tick has few events.
	actionWork = 64
)

// direct runs the mission, if there is one. It comes before carry and bury, which clear up after its actions.
func (w *World) direct() {
	if w.mission == nil || w.Outcome().Over {
		return
	}
	p := &w.plot[0]
	w.countDead()
	if w.Tick() == 1 {
		w.giveFirstOrders()
	}
	w.runErrands()
	if p.step == 0 && w.Tick() > 1 && w.Tick()%roundTicks != 0 {
		return
	}
	w.reveals = slices.DeleteFunc(w.reveals, func(r Reveal) bool { return r.until > 0 && w.Tick() >= r.until })
	for p.step = max(p.step, 1); int(p.step) <= w.steps(); p.step++ {
		if !w.mayDirect() || !w.takeStep(int(p.step)-1) {
			return
		}
	}
	if w.mayDirect() {
		p.step, p.score = 0, w.eval(w.script().Score)
		w.judgeMission()
	}
}

func (w *World) mayDirect() bool { return w.affords(directing) && !w.Outcome().Over }

// rest ends this tick's share of the round, so that what follows finds the dead buried and their sites open.
func (w *World) rest() { w.spend(directing, w.allowance(directing)) }

// steps returns how many a round has.
func (w *World) steps() int { return len(w.parts) + len(w.objectives) + len(w.triggers) }

// takeStep reports whether the step is done with for this round.
func (w *World) takeStep(step int) bool {
	if step < len(w.parts) {
		return w.followAnswer(Seat(step))
	}
	if step -= len(w.parts); step < len(w.objectives) {
		w.judgeObjective(step)
		return true
	}
	return w.runTrigger(step - len(w.objectives))
}

func (w *World) runTrigger(i int) bool {
	t, rule := &w.triggers[i], &w.script().Triggers[i]
	if !t.running() {
		if t.fired >= min(rule.Times, maxCounter) || w.Tick() < t.freeAt || !w.holds(&rule.When) {
			return true
		}
		*t = trigger{thread{next: 1}, t.fired + 1, w.Tick(), w.after(rule.Every)}
		w.announce(Triggered, int32(i))
	}
	return w.run(&t.thread, rule.Do)
}

// run does a thread's actions up to a wait or their end, and reports whether the tick's budget has let it.
func (w *World) run(t *thread, actions []script.Action) bool {
	for ; w.Tick() >= t.resumeAt; t.next++ {
		if int(t.next) > len(actions) {
			*t = thread{}
			break
		}
		if !w.mayDirect() {
			return false
		}
		w.spend(directing, actionWork)
		switch a := &actions[t.next-1]; {
		case !w.holds(&a.If):
		case a.Deed == script.Wait:
			t.resumeAt = w.after(a.Amount)
		default:
			w.do(a)
		}
	}
	return true
}

// after returns the tick that lies some seconds ahead. It is no later than the round that is due then.
func (w *World) after(seconds script.Expr) rules.Tick {
	return w.Tick() + ticksOf(w.eval(seconds)) - w.Tick()%roundTicks
}

func ticksOf(seconds int32) rules.Tick { return rules.Tick(min(max(seconds, 0), longest)) * second }

// announce emits one of a mission's notices to everyone.
func (w *World) announce(t EventType, amount int32) {
	w.emit(Event{Type: t, Kind: rules.NoKind, Amount: amount})
}
