package sim

import "ironstep/sim/rules"

// sonarPeriod is the ticks between an entity's looks for cloaked ships.
const sonarPeriod = 4

// mendShips has a shipyard repair its owner's ships that lie still near it, out of combat. Two shipyards are no faster than one.
func (w *World) mendShips(yard *Entity) {
	reach := w.kind(yard).MendsShips
	for e := range w.within(yard.Pos, w.zoneRound(yard, reach).span(), only(w.team(yard.Owner))) {
		k := w.kind(e)
		waits := k.IsShip() && e.Owner == yard.Owner && e.HP < k.HP && !e.drive.moving() && e.mendedAt != w.Tick()
		if waits && (e.HitAt == 0 || w.Tick()-e.HitAt >= calmTicks) && w.near(e.Pos, yard, reach) && w.repair(e, w.rules.Economy.RepairPerSecond) {
			e.mendedAt = w.Tick()
		}
	}
}

// beingMended reports whether a shipyard or a depot has repaired e within the last second.
func (w *World) beingMended(e *Entity) bool { return e.mendedAt > 0 && w.Tick()-e.mendedAt < second }

// ping reveals the cloaked enemy ships within the reach of e's sonar.
func (w *World) ping(e *Entity, k *rules.Kind) {
	if !w.due(e, sonarPeriod) || e.HP <= 0 || !w.working(e) {
		return
	}
	for enemy := range w.within(e.Pos, k.Sonar, enemiesOf(w.team(e.Owner))) {
		if w.kind(enemy).IsShip() {
			w.reveal(enemy)
		}
	}
}
