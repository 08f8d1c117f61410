package missionedit

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// AreaCells returns those of an area's table.
func AreaCells(area *mission.Form) fixed.Rect {
	pair := func(key string, absent fixed.Cell) fixed.Cell {
		if places := area.Value(key).Places; len(places) > 0 {
			return places[0].Cell
		}
		return absent
	}
	at := pair("at", fixed.Cell{})
	return fixed.Rect{Min: at, Max: at.Add(pair("size", fixed.Cell{X: 1, Y: 1}))}
}

// SetAreaCells gives the index-th area other cells.
func SetAreaCells(d *mission.Document, index int, cells fixed.Rect) {
	if area := Find(d, Path{Section: mission.Areas, Index: index}); AreaCells(area.Form) != cells {
		area.SetPlaces("at", mission.Place{Cell: cells.Min})
		area.SetPlaces("size", mission.Place{Cell: cells.Size()})
	}
}

// CellsOf returns those of a place, unless it is a tag's or names nothing.
func CellsOf(d *mission.Document, p mission.Place) (cells fixed.Rect, ok bool) {
	if p.Name == "" {
		return p.Cell.Rect(), true
	}
	if area := Named(d, mission.Areas, p.Name); area.Form != nil {
		return AreaCells(area.Form), true
	}
	return cells, false
}

// Routes returns the places that each key of a form, and of those within it, lists. It leaves out those of pieces.
func (n Node) Routes(d *mission.Document) (routes [][]fixed.Rect) {
	n.walk(func(n Node) bool {
		for _, v := range n.Values {
			if n.Key(v.Key).Type != mission.Where || n.Schema.Name == "kind" {
				continue
			}
			var route []fixed.Rect
			for _, p := range v.Places {
				if cells, ok := CellsOf(d, p); ok {
					route = append(route, cells)
				}
			}
			routes = append(routes, route)
		}
		return true
	})
	return routes
}

// Shift moves every cell that a mission names, for a map that now has other bounds. Pieces that no longer lie on it are
// removed, areas are cut down, and any other cell stays at the edge.
func Shift(d *mission.Document, r *rules.Rules, by fixed.Cell, bounds fixed.Rect) {
	RemovePieces(d, slices.DeleteFunc(Pieces(d, r), func(p Piece) bool {
		p.At = p.At.Add(by)
		return p.Cells().Intersect(bounds) == p.Cells()
	}))
	for n := range Nodes(d) {
		if n.Path.Section == mission.Areas {
			cells, one := AreaCells(n.Form), fixed.Cell{X: 1, Y: 1}
			first, last := bounds.Nearest(cells.Min.Add(by)), bounds.Nearest(cells.Max.Sub(one).Add(by))
			SetAreaCells(d, n.Path.Index, first.Rect().Union(last.Rect()))
			continue
		}
		for _, v := range n.Values {
			for i, p := range v.Places {
				if p.Name == "" {
					v.Places[i].Cell = bounds.Nearest(p.Cell.Add(by))
				}
			}
		}
	}
}
