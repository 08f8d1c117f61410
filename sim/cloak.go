package sim

import "ironstep/sim/rules"

// cloakOf returns what hides e: its own cloak, or else the smoke that it is in, or else nothing.
func (w *World) cloakOf(e *Entity, k *rules.Kind) rules.Cloak {
	if k.Cloak.RevealTicks == 0 && w.smoked(e) {
		return rules.Cloak{RevealTicks: smokeRevealTicks, Detect: smokeDetect}
	}
	return k.Cloak
}

func (w *World) cloaked(e *Entity) bool {
	return (w.rules.Kinds[e.Kind].Cloak.RevealTicks > 0 || w.smoked(e)) && w.Tick() >= e.revealedUntil
}

// reveal drops e's cloak, if it has one, for a while.
func (w *World) reveal(e *Entity) {
	if ticks := w.cloakOf(e, w.kind(e)).RevealTicks; ticks > 0 {
		e.revealedUntil = w.Tick() + ticks
	}
}

// detect reveals a cloaked unit that an enemy has come close to.
func (w *World) detect(e *Entity, k *rules.Kind) {
	cloak := w.cloakOf(e, k)
	if cloak.RevealTicks == 0 || !w.due(e, 4) {
		return
	}
	for enemy := range w.within(e.Pos, cloak.Detect, enemiesOf(w.team(e.Owner))) {
		if !w.kind(enemy).IsWall() {
			w.reveal(e)
			return
		}
	}
}
