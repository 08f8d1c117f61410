package sim

import "ironstep/sim/rules"

func (w *World) cloaked(e *Entity) bool {
	return w.kind(e).Cloak.RevealTicks > 0 && w.Tick() >= e.revealedUntil
}

// reveal drops e's cloak, if it has one, for a while.
func (w *World) reveal(e *Entity) {
	if ticks := w.kind(e).Cloak.RevealTicks; ticks > 0 {
		e.revealedUntil = w.Tick() + ticks
	}
}

// detect reveals a cloaked unit that an enemy has come close to.
func (w *World) detect(e *Entity, k *rules.Kind) {
	if k.Cloak.RevealTicks == 0 || !w.due(e, 4) {
		return
	}
	for enemy := range w.within(e.Pos, k.Cloak.Detect, enemiesOf(w.team(e.Owner))) {
		if !w.kind(enemy).IsWall() {
			w.reveal(e)
			return
		}
	}
}
