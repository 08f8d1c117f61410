package command

import (
	"iter"
	"slices"

	"ironstep/fog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Site is where a building would go.
type Site struct {
	Cells   fixed.Rect
	Refusal sim.Refusal

	kind *rules.Kind
}

// SiteAt returns the site of a building of kind k that is centred as near as can be to a point.
// A site on unexplored ground is too far whatever lies there, so that the preview cannot scout.
func SiteAt(v *fog.View, k *rules.Kind, centre fixed.Vec) Site {
	site := Site{kind: k, Cells: k.Footprint(centre.Add(fixed.Vec{X: fixed.Half, Y: fixed.Half}))}
	site.Refusal = v.CanPlace(k, site.Cells.Min)
	for c := range site.Cells.Cells {
		if v.State(c) == fog.Unexplored && v.Map.Bounds().Has(c) {
			site.Refusal = sim.TooFar
		}
	}
	return site
}

// Blocked reports whether the cell c of the site should be shown as at fault.
func (s Site) Blocked(v *fog.View, c fixed.Cell) bool {
	return s.Refusal == sim.TooFar || !v.ClearFor(s.kind, fixed.Rect{Min: c, Max: c.Add(fixed.Cell{X: 1, Y: 1})})
}

// FreeSite suggests a place for a building near a point, with room to drive round it.
// It returns the centre of the site, or near if there is none close by.
func FreeSite(v *fog.View, k *rules.Kind, near fixed.Vec) fixed.Vec {
	const searchCells = 9
	best, found := near, false
	for c := range (fixed.Rect{Min: near.Cell(), Max: near.Cell()}).Grow(searchCells).Cells {
		cells := k.FootprintAt(c)
		centre := cells.Centre()
		if found && centre.DistSq(near) >= best.DistSq(near) {
			continue
		}
		if v.ClearFor(k, cells.Grow(1)) && SiteAt(v, k, centre).Refusal == sim.Accepted {
			best, found = centre, true
		}
	}
	return best
}

// Border yields, a cell's side at a time, the outline of the area that a new building of the
// view's own player must touch.
func Border(v *fog.View) iter.Seq2[fixed.Cell, fixed.Cell] {
	return func(yield func(from, to fixed.Cell) bool) {
		var areas []fixed.Rect
		for i := range v.Entities {
			if e := &v.Entities[i]; e.Owner == v.Seat && sim.ExtendsBase(e.Kind) {
				areas = append(areas, sim.Reach(v.Rules, e.Footprint()))
			}
		}
		for i, a := range areas {
			// A side is drawn if the cell beyond it is outside, and no earlier area has drawn it.
			side := func(in, out, from, to fixed.Cell) bool {
				for j, b := range areas {
					if b.Has(out) || j < i && b.Has(in) {
						return true
					}
				}
				return !v.Map.Bounds().Has(in) || yield(from, to)
			}
			at := func(x, y int32) fixed.Cell { return fixed.Cell{X: x, Y: y} }
			for x, top, foot := a.Min.X, a.Min.Y, a.Max.Y; x < a.Max.X; x++ {
				if !side(at(x, top), at(x, top-1), at(x, top), at(x+1, top)) || !side(at(x, foot-1), at(x, foot), at(x, foot), at(x+1, foot)) {
					return
				}
			}
			for y, left, right := a.Min.Y, a.Min.X, a.Max.X; y < a.Max.Y; y++ {
				if !side(at(left, y), at(left-1, y), at(left, y), at(left, y+1)) || !side(at(right-1, y), at(right, y), at(right, y), at(right, y+1)) {
					return
				}
			}
		}
	}
}

// Joins returns the top-left cells of the walls that would go up between an accepted site of the
// wall k and the player's walls in line with it.
func (s Site) Joins(v *fog.View, k *rules.Kind) (cells []fixed.Cell) {
	if !k.IsWall() || s.Refusal != sim.Accepted {
		return nil
	}
	for _, step := range [...]fixed.Cell{{X: k.Size.X}, {Y: k.Size.Y}, {X: -k.Size.X}, {Y: -k.Size.Y}} {
		var run []fixed.Cell
		end := s.Cells.Min.Add(step)
		for ; int32(len(run)) < k.WallSpan-1 && v.Clear(k.FootprintAt(end)); end = end.Add(step) {
			run = append(run, end)
		}
		if slices.ContainsFunc(v.Entities, func(e fog.Entity) bool { return e.Owner == v.Seat && e.Kind == k && e.Footprint().Min == end }) {
			cells = append(cells, run...)
		}
	}
	return cells
}
