package solver

import (
	"cmp"
	"slices"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
)

// Spot is a place, or something that stands there. The zero Spot is nowhere.
type Spot struct {
	At     fixed.Vec
	Entity sim.ID // or 0
}

// Nowhere reports whether s is the zero Spot.
func (s Spot) Nowhere() bool { return s == Spot{} }

// Toward returns the place so many cells from s on the straight way to another: where to wait before an attack.
func (s Spot) Toward(other Spot, cells int32) Spot {
	if s.Nowhere() || other.Nowhere() {
		return s
	}
	return Spot{At: s.At.Toward(other.At, fixed.Int(cells))}
}

// Cell returns a cell's centre.
func Cell(x, y int32) Spot { return Spot{At: fixed.Cell{X: x, Y: y}.Centre()} }

// Area returns the centre of one of the mission's areas.
func (p *Play) Area(id string) Spot { return Spot{At: p.cellsOf(id).Centre()} }

func (p *Play) cellsOf(area string) fixed.Rect {
	if i := slices.IndexFunc(p.script.Areas, func(a mission.Area) bool { return a.ID == area }); i >= 0 {
		return p.script.Areas[i].Cells
	}
	p.unknown("area", area)
	return fixed.Rect{}
}

// Markers returns all that an open objective points to: its areas, and then its entities, the oldest first.
func (p *Play) Markers(objective string) (spots []Spot) {
	for _, m := range p.objective(objective).Markers {
		spots = append(spots, Spot{m.At, m.Entity})
	}
	return spots
}

// Marker returns the one of an objective's Markers that is nearest to a group. For an empty group it is the first.
func (p *Play) Marker(objective string, from Group) Spot {
	spots, centre := p.Markers(objective), from.Centre()
	switch {
	case len(spots) == 0:
		return Spot{}
	case centre.Nowhere():
		return spots[0]
	}
	return slices.MinFunc(spots, func(a, b Spot) int { return cmp.Compare(a.At.DistSq(centre.At), b.At.DistSq(centre.At)) })
}
