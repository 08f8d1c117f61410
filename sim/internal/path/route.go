package path

import "ironstep/sim/fixed"

// CornerID is a place in Routes, from 1. 0 names none.
type CornerID int32

// Corner is a turning point of a route.
type Corner struct {
	Cell fixed.Cell `temp:"1"`
	Next CornerID   `temp:"2"` // always an earlier corner, or 0 at the route's end
	Left fixed.Num  `temp:"3"` // the length of the route from here, up to MaxLength
}

// MaxLength is where the measure of a route stops, so that sums of lengths cannot overflow.
const MaxLength = 30_000 * fixed.One

// Routes holds the corners of all routes. Routes to one goal join like the
// branches of a tree, and share their corners from there on.
type Routes []Corner

// At returns a corner.
func (r Routes) At(id CornerID) Corner { return r[id-1] }

// Add appends a corner that leads to next.
func (r *Routes) Add(c fixed.Cell, next CornerID) CornerID {
	*r = append(*r, Corner{c, next, min(r.Length(c.Centre(), next), MaxLength)})
	return CornerID(len(*r))
}

// Length returns how far it is from p along the route that starts at id, and 0 for no route.
func (r Routes) Length(p fixed.Vec, id CornerID) fixed.Num {
	if id == 0 {
		return 0
	}
	return p.Dist(r.At(id).Cell.Centre()) + r.At(id).Left
}

// Compact drops the corners that no route uses. moved has an entry for each
// CornerID from 0. Going in, it is non-zero for the first corner of each route
// in use; coming out, it holds each kept corner's new id.
func (r *Routes) Compact(moved []CornerID) {
	for id := CornerID(len(*r)); id > 0; id-- {
		if moved[id] != 0 {
			moved[r.At(id).Next] = 1
		}
	}
	moved[0] = 0
	old := *r
	*r = old[:0]
	for i, corner := range old {
		if moved[i+1] != 0 {
			corner.Next = moved[corner.Next]
			*r = append(*r, corner)
			moved[i+1] = CornerID(len(*r))
		}
	}
}
