// Package symbol draws units from far away: one triangle each, in a shape that tells what the unit is for.
// It imports paint and sim/rules.
package symbol

import (
	_ "embed"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/paint"
	"ironstep/sim/rules"
)

//go:embed symbol.kage
var kage string

// Shape is an outline of symbol.kage, in its order.
type Shape uint8

const (
	Disc     Shape = iota // infantry
	Square                // an armed vehicle
	Diamond               // artillery
	Triangle              // a vehicle against aircraft
	Ring                  // an unarmed vehicle
	Arrow                 // an aircraft; it points where it flies
	Hull                  // a ship; it too turns
)

// Look is how a kind shows.
type Look struct {
	Shape  Shape
	Radius float32 // cells
}

// Of returns the look of a kind of unit.
func Of(k *rules.Kind) Look {
	const least = 0.33
	return Look{shapeOf(k), max(float32(paint.Cells(k.Radius)), least)}
}

func shapeOf(k *rules.Kind) Shape {
	switch {
	case k.Class == rules.Infantry:
		return Disc
	case k.Class == rules.Aircraft:
		return Arrow
	case k.IsShip():
		return Hull
	case len(k.Weapons) == 0:
		return Ring
	case k.Weapons[0].Delivery == rules.Lob:
		return Diamond
	case k.Weapons[0] == k.WeaponAgainst(rules.AirArmour):
		return Triangle
	}
	return Square
}

// Symbol is a unit as it is drawn in one frame.
type Symbol struct {
	X, Y, Radius float32 // pixels
	Shape        Shape
	Heading      float32 // radians clockwise from the screen's right
	Team         paint.Color
	Opacity      float32
	Health       float32 // 0 to 1: so much of it is filled, from below
	Flash        float32 // 0 to 1: whitens it
	Selected     bool
}

// Add adds the triangle round a symbol to a batch.
func Add(b *paint.Batch, s *Symbol) {
	const reach, root3 = 1.5, 1.7321 // radii to its furthest corner, and a pixel for a soft edge
	r := s.Radius*reach + 1
	state := float32(s.Shape) + 0.5*s.Flash
	if s.Selected {
		state += 16
	}
	v := b.Triangle()
	for i := range v {
		c := &v[i]
		c.ColorR, c.ColorG, c.ColorB, c.ColorA = s.Team[0], s.Team[1], s.Team[2], s.Opacity
		c.Custom0, c.Custom1, c.Custom2, c.Custom3 = state, s.Radius, s.Heading, s.Health
	}
	v[0].SrcX, v[0].SrcY, v[0].DstX, v[0].DstY = 0, -2*r, s.X, s.Y-2*r
	v[1].SrcX, v[1].SrcY, v[1].DstX, v[1].DstY = -root3*r, r, s.X-root3*r, s.Y+r
	v[2].SrcX, v[2].SrcY, v[2].DstX, v[2].DstY = root3*r, r, s.X+root3*r, s.Y+r
}

// NewPass returns the pass that draws a batch of symbols, with no source image.
func NewPass() *paint.Pass { return paint.NewPass(ebiten.BlendSourceOver, kage) }
