package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// leastRoom is the fewest cells that are worth warping into, and roomEach how many each unit needs to move about.
const leastRoom, roomEach = 16, 2

// warp moves a group from round one place to round another. It keeps its shape
// where the ground allows, and every unit lands a short walk from the others.
func (w *World) warp(group []member, from, to fixed.Vec) {
	g := w.surface(rules.Land)
	walk := g.walkFrom(g.landing(to, from, int32(len(group))).Centre())
	for _, m := range group {
		spot := to.Add(m.Pos.Sub(from))
		if _, ok := walk.To(spot, shortWalk); !ok {
			spot = closestTo(walk, spot).Centre()
		}
		m.Pos = g.Nudge(spot, clearance(m.kind))
		m.drive.stirredAt = w.Tick()
		w.leaveTrench(m.Entity)
		// It drops its orders, unless they were to stay put.
		halted, task := m.halted, Task{To: m.Pos}
		if m.Task.Verb == Hold {
			task.Verb = Hold
		}
		w.replace(m.Entity, task)
		w.takeBreak(m.Entity)
		m.halted = halted
	}
	w.index.rebuild(w)
}

// landing returns the cell round which a warp to p sets its units down. A
// pocket will do only if the player aimed right into it, and it has room for them.
func (g surface) landing(p, from fixed.Vec, units int32) fixed.Cell {
	if g.Room(p.Cell()) >= max(leastRoom, roomEach*units) {
		return p.Cell()
	}
	cell, _ := g.NearestFunc(p.Cell(), from.Cell(), func(c fixed.Cell) bool { return !g.Pocket(c) })
	return cell
}
