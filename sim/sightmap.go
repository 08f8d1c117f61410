package sim

import "ironstep/sim/fixed"

// sightMap holds the cells that a team sees from where its entities stood at the start of the step.
type sightMap struct {
	fresh bool
	width int32
	// ends has, for each cell, where the longest run of seen cells that starts at or before it in its row ends.
	ends []uint16
}

// forgetSight has the maps made anew. Each step begins with it, since an entity's sight can change
// during one, and a map that a caller of Sees has left behind must not change the step.
func (x *index) forgetSight() {
	for team := range x.sight {
		x.sight[team][0].fresh, x.sight[team][1].fresh = false, false
	}
}

// sightOf returns where a team sees what is raised, or else all other things. It makes each map at the first call in a step.
func (w *World) sightOf(team Team, raised bool) *sightMap {
	x, m := &w.index, &w.index.sight[team][flagOf(raised)]
	if m.fresh {
		return m
	}
	m.fresh, m.width, m.ends = true, x.size.X, zeroed(m.ends, len(x.cells))
	for i := range x.bodies {
		if b := &x.bodies[i]; b.team == only(team) {
			if sight, seesUp := w.rules.Eye(w.terrain, w.kind(&w.entities[i]), x.cellOf(b)); seesUp || !raised {
				m.addDisc(x.cellOf(b), sight, x.size.Y)
			}
		}
	}
	for row := m.ends; len(row) > 0; row = row[m.width:] {
		for i := int32(1); i < m.width; i++ {
			row[i] = max(row[i], row[i-1])
		}
	}
	return m
}

func (m *sightMap) addDisc(eye fixed.Cell, sight, rows int32) {
	half := sight
	for dy := range sight + 1 {
		for half*half+dy*dy > sight*sight {
			half--
		}
		for _, y := range [2]int32{eye.Y - dy, eye.Y + dy} {
			if y >= 0 && y < rows {
				end := &m.ends[y*m.width+max(eye.X-half, 0)]
				*end = max(*end, uint16(eye.X+half+1))
			}
		}
	}
}

// touches reports whether any of the cells, which must lie on the map, is seen.
func (m *sightMap) touches(cells fixed.Rect) bool {
	for y := cells.Min.Y; y < cells.Max.Y; y++ {
		if int32(m.ends[y*m.width+cells.Max.X-1]) > cells.Min.X {
			return true
		}
	}
	return false
}
