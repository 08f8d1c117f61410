package render

import (
	"image"
	"math"
	"slices"

	"ironstep/render/internal/crossing"
)

const (
	// amendBudget is how many cells of a changed map are worked out again in a frame: about one dab of a brush, and 2 ms in wasm.
	amendBudget = 250
	// A frame that takes so many seconds anyway gets that budget once more for each.
	amendPeriod, longestFrame = 1.0 / 30, 0.5
)

// amending is how far the picture has followed a map that is changed in place.
type amending struct {
	revision int
	behind   bool
	busy     bool // the last frame had changes to take in
	seconds  float64
}

// amend takes in the changes to a frame's map. It forgets the match if they are too great to follow.
func (r *Renderer) amend(f *Frame) {
	m := r.match
	if m == nil || m.place != f.View.Map {
		return
	}
	a, elapsed := &m.amending, min(f.Seconds-m.amending.seconds, longestFrame)
	a.seconds, a.busy = f.Seconds, a.behind || a.revision != f.Revision
	if !a.busy {
		return
	}
	if !m.land.Fits(m.place) {
		r.forget()
		return
	}
	budget := int(amendBudget * max(1, elapsed/amendPeriod))
	if r.options.Still {
		budget = math.MaxInt32 / 4
	}
	amended, done := m.land.Amend(m.place, budget)
	a.revision, a.behind = f.Revision, !done
	for _, area := range amended {
		r.minimap.spoil(area)
	}
	m.amendBridges(&r.minimap)
}

func (m *match) amendBridges(chart *minimap) {
	if !m.bridges.Stale() {
		return
	}
	old := m.bridges.Bridges
	*m.bridges = *crossing.New(m.place)
	for _, b := range slices.Concat(old, m.bridges.Bridges) {
		chart.spoil(image.Rect(int(b.Cells.Min.X), int(b.Cells.Min.Y), int(b.Cells.Max.X), int(b.Cells.Max.Y)))
	}
}

// Behind reports whether the last frame left some of a map's changes for later ones.
func (r *Renderer) Behind() bool { return r.match != nil && r.match.amending.behind }
