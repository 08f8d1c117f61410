package model

import (
	"errors"
	"fmt"
	"math"
)

// Limits on a mod's models, well above the largest of the game's own. A test holds those to them too.
const (
	maxModModels   = 64
	maxModParts    = 256     // in all
	maxModPoints   = 160_000 // in all: as they are written, and again with their copies
	maxModelPoints = 6000
	maxModelReach  = 6  // cells from a part's foot, at rest
	maxModelSpan   = 24 // cells, by the bound on all its poses
	minModelRadius = 0.05
	minSpan        = 0.5
	// maxBakingCost bounds the samples that rasterising one picture of a model may touch.
	maxBakingCost = 16_000_000
)

// How finely the atlas bakes at most, in samples: along a cell, and along a part's Span.
const finestCell, finestSpan = 452, 760

// allowance holds a mod's models to the limits as they are read, so that a costly file is refused before it
// has cost much. A nil one admits everything.
type allowance struct {
	written, copied int // points
	mesh            Mesh
	solids          map[*solid]bulk
}

var errTooManyPoints = fmt.Errorf("the models have more than %d points in all", maxModPoints)

func admitCounts(entries []*entry, parts int) *Fault {
	switch {
	case len(entries) > maxModModels:
		return &Fault{Line: entries[maxModModels].line, Cause: fmt.Errorf("there are more than %d models", maxModModels)}
	case parts > maxModParts:
		return &Fault{Line: entries[len(entries)-1].line, Cause: fmt.Errorf("the models have more than %d parts in all", maxModParts)}
	}
	return nil
}

func (a *allowance) admitSolid(s *solid) error {
	if a == nil {
		return nil
	}
	if a.written += len(s.points); a.written > maxModPoints {
		return errTooManyPoints
	}
	return nil
}

// admitPoints takes the points of a model so far.
func (a *allowance) admitPoints(points int) error {
	switch {
	case a == nil:
	case points > maxModelPoints:
		return fmt.Errorf("it has more than %d points", maxModelPoints)
	case a.copied+points > maxModPoints:
		return errTooManyPoints
	}
	return nil
}

// admit takes a model that has been measured, and gives each part the Span that no pose of it leaves.
func (a *allowance) admit(m *Model, points int) error {
	if a == nil {
		return nil
	}
	a.copied += points
	for _, part := range m.Parts {
		part.Span = max(a.measure(&part.root).reach*abs(m.scale)+Vec{X: part.Pivot.X, Y: part.Pivot.Y}.Len(), minSpan)
		if sound := part.Reach <= maxModelReach && part.Span <= maxModelSpan; !sound { // which a NaN is not
			return fmt.Errorf("it must stay within %d cells of its middle, and its moving pieces near it", maxModelReach)
		}
	}
	if m.Radius < minModelRadius {
		return errors.New("its first part has no solid that shows at rest, or is too small to see")
	}
	if cost := a.cost(m); !(cost <= maxBakingCost) {
		return fmt.Errorf("it costs %.0f%% of the limit to draw; use fewer large solids that lie within each other", 100*cost/maxBakingCost)
	}
	return nil
}

// bulk is a bound on a group in any pose, in cells.
type bulk struct {
	reach float32 // from its origin
	area  float32 // of all its triangles
	edges float32 // the sum of each triangle's longest
}

func (b bulk) scaled(k float32) bulk { return bulk{b.reach * k, b.area * k * k, b.edges * k} }

// cost bounds the work of rasterising each of a model's parts once. Half of the triangles face the camera, and
// each row of one has a cost of its own.
func (a *allowance) cost(m *Model) (work float32) {
	const perRow = 6
	for _, part := range m.Parts {
		b, samples := a.measure(&part.root).scaled(abs(m.scale)), min(finestCell, finestSpan/part.Span)
		work += (b.area*samples*samples + b.edges*samples*perRow) / 2
	}
	return work
}

func abs(x float32) float32 { return float32(math.Abs(float64(x))) }

func (a *allowance) measure(g *node) (total bulk) {
	for _, n := range g.children {
		b := a.measure(n)
		if n.solid != nil {
			b = a.measureSolid(n.solid)
		}
		move, scale := n.rest.move.Len(), n.rest.scale.abs()
		for _, m := range n.motions {
			move, scale = move+m.by.move.Len(), scale.Add(m.by.scale.abs())
		}
		b, copies := b.scaled(max(scale.X, scale.Y, scale.Z)), float32(n.copies())
		total.reach = max(total.reach, b.reach+move+n.step.Len()*float32(n.repeat-1))
		total.area, total.edges = total.area+b.area*copies, total.edges+b.edges*copies
	}
	return total
}

func (v Vec) abs() Vec { return Vec{abs(v.X), abs(v.Y), abs(v.Z)} }

func (a *allowance) measureSolid(s *solid) bulk {
	b, known := a.solids[s]
	if known {
		return b
	}
	a.mesh.reset(&Model{}, Pose{})
	a.mesh.add(s, nil, shift(Vec{}))
	for _, p := range s.points {
		b.reach = max(b.reach, p.Len())
	}
	for _, f := range a.mesh.Faces {
		corner := s.points[f.Corners[0]]
		u, v := s.points[f.Corners[1]].Sub(corner), s.points[f.Corners[2]].Sub(corner)
		b.area, b.edges = b.area+u.cross(v).Len()/2, b.edges+max(u.Len(), v.Len(), u.Sub(v).Len())
	}
	if a.solids == nil {
		a.solids = map[*solid]bulk{}
	}
	a.solids[s] = b
	return b
}
