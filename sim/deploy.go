package sim

import "ironstep/sim/rules"

// deploy turns a unit into its building, at the same share of health. Beyond the tick's budget it waits.
func (w *World) deploy(e *Entity, k *rules.Kind) {
	if k.DeploysTo == rules.NoKind {
		w.finish(e)
		return
	}
	if !w.affords(sweeping) {
		return
	}
	building := &w.rules.Kinds[k.DeploysTo]
	at := building.Footprint(e.Pos.Cell().Centre()).Min
	if !w.clear(e.Owner, building, building.FootprintAt(at)) {
		w.refuse(e.Owner, Deploy, building.Index, Obstructed)
		w.finish(e)
		return
	}
	hp := max(int32(int64(building.HP)*int64(e.HP)/int64(k.HP)), 1)
	e.HP = 0
	w.spendOnRegions() // the next unit to act may ask for them
	unit := e.ID
	raised := w.raise(building, e.Owner, at)
	raised.HP = hp
	w.succeed(unit, raised)
}
