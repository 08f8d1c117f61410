// Package crossing keeps what a view knows of a map's bridges, and lays out the pieces of those that can fall.
// It imports fog, and paint beside it.
package crossing

import (
	"math"
	"slices"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Bridge is one that can fall, as last seen.
type Bridge struct {
	rules.Span
	Fallen bool
	Health float64 // 0 to 1
	// changed is when it was seen to fall or be rebuilt, in seconds of the match.
	changed float64
}

// Set is the bridges of a map.
type Set struct {
	Bridges []Bridge // as in the map

	source *rules.Map
	over   []uint8 // by cell, one more than the index of the bridge over it; nil if there are none
}

// New returns a map's bridges, all whole. They stay so under rules that let none fall.
func New(m *rules.Map) *Set {
	s := &Set{source: m}
	for i, span := range m.Bridges {
		if s.over == nil {
			s.over = make([]uint8, len(m.Terrain))
		}
		for c := range span.Cells.Cells {
			s.over[m.Index(c)] = uint8(i + 1)
		}
		s.Bridges = append(s.Bridges, Bridge{Span: span, Health: 1})
	}
	s.Reset()
	return s
}

// Stale reports whether the map's bridges have been changed since New.
func (s *Set) Stale() bool {
	return !slices.EqualFunc(s.Bridges, s.source.Bridges, func(b Bridge, span rules.Span) bool { return b.Span == span })
}

// Reset ends every fall and rebuilding that is under way.
func (s *Set) Reset() {
	for i := range s.Bridges {
		s.Bridges[i].changed = math.Inf(-1)
	}
}

// Follow takes the state of each bridge from a view.
func (s *Set) Follow(v *fog.View) {
	for i := 0; s.over != nil && i < len(v.Entities); i++ {
		if e := &v.Entities[i]; e.Span != nil {
			b := s.Over(paint.At(e.Pos))
			b.Fallen, b.Health = e.Fallen, float64(e.HP)/float64(e.Kind.HP)
		}
	}
}

// Observe notes the bridges that a view's events, at a time, fell or rebuild.
func (s *Set) Observe(v *fog.View, now float64) {
	s.Follow(v)
	for i := range v.Events {
		if e := &v.Events[i]; e.Type == sim.BridgeFell || e.Type == sim.BridgeRebuilt {
			s.Over(paint.At(e.At)).changed = now
		}
	}
}

// Over returns the bridge that can fall, standing or not, whose cells hold a place, or nil.
func (s *Set) Over(at paint.Spot) *Bridge {
	if c := at.Cell(); s.over != nil && s.source.Bounds().Has(c) && s.over[s.source.Index(c)] > 0 {
		return &s.Bridges[s.over[s.source.Index(c)]-1]
	}
	return nil
}

// Decked reports whether a standing bridge of either sort covers a place.
func (s *Set) Decked(at paint.Spot) bool {
	if b := s.Over(at); b != nil {
		return !b.Fallen
	}
	return s.source.At(at.Cell()) == rules.Bridge
}

// Wet reports whether a place is open water, with no deck over it.
func (s *Set) Wet(at paint.Spot) bool { return s.source.At(at.Cell()) == rules.Water && !s.Decked(at) }
