package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// fallBackStep is how far a unit draws back from fire that it cannot answer. If it is hit again, it goes further.
const fallBackStep = 4 * fixed.One

// noteAmbush has an idle unit remember a shot from higher ground, which it may be unable to see or to reach.
func (w *World) noteAmbush(victim, attacker *Entity) {
	if victim.Task.Verb == NoVerb && victim.Target == 0 && !w.entrenched(victim) && onGround(w.kind(victim)) &&
		w.terrain.Raised(w.kind(attacker), attacker.Pos.Cell()) && w.terrain.Level(victim.Pos.Cell()) == rules.Low {
		victim.chore.shotFrom = attacker.Pos
	}
}

// answerAmbush moves a unit that has found nothing to fire back at. An aggressive one storms the height, if there is a way up.
func (w *World) answerAmbush(e *Entity, k *rules.Kind) {
	from := e.chore.shotFrom
	if e.Stance == Aggressive && len(k.Weapons) > 0 {
		top := w.reachable(e, from)
		if w.terrain.Level(top.Cell()) == rules.High && w.under(e).withinWalk(e.Pos, top, e.Pos.Dist(top)+maxDetour) {
			w.begin(e, Task{Verb: AttackMove, To: top})
			return
		}
	}
	w.begin(e, Task{Verb: Move, To: w.under(e).stepOut(e.Pos, e.Pos.Sub(from).Resized(fallBackStep))})
}
