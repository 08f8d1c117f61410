package sim

// crush lets a moving crusher drive into enemy infantry, and kills the one that
// it gets on top of. It reports whether the two are such a pair.
func (w *World) crush(crusher, victim *Entity, crusherBody, victimBody *body) bool {
	if crusherBody.role != mover || !w.kind(crusher).Crushes || !w.kind(victim).Crushable || w.shielded(victim) {
		return false
	}
	if victim.HP > 0 && crusherBody.pos.Within(victimBody.pos, crusherBody.radius) {
		w.kill(victim, Crushed, crusher.Owner, crusher.ID)
	}
	return true
}
