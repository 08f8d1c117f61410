package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// joinWalls fills the gap between a wall about to go up at c and each of the
// player's walls in line with it, where the gap is clear and can be paid for.
func (w *World) joinWalls(seat Seat, k *rules.Kind, c fixed.Cell) {
	p := &w.players[seat]
	for _, step := range [4]fixed.Cell{{X: k.Size.X}, {Y: k.Size.Y}, {X: -k.Size.X}, {Y: -k.Size.Y}} {
		gap, end := int32(0), c.Add(step)
		for ; gap < k.WallSpan-1 && w.clear(seat, k, k.FootprintAt(end)); end = end.Add(step) {
			gap++
		}
		if !w.affords(sweeping) || !w.hasWall(seat, k, end) || int64(gap)*int64(k.Cost) > int64(p.Credits) || w.population()+int(gap) >= MaxEntities {
			continue
		}
		for at := c.Add(step); at != end; at = at.Add(step) {
			p.spend(k.Cost)
			w.raise(k, seat, at)
		}
	}
}

func (w *World) hasWall(seat Seat, k *rules.Kind, at fixed.Cell) bool {
	centre := k.FootprintAt(at).Centre()
	for e := range w.within(w.onMap(centre), 0, only(w.team(seat))) {
		if e.Owner == seat && e.Kind == k.Index && e.Pos == centre {
			return true
		}
	}
	return false
}
