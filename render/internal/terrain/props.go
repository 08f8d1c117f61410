package terrain

import (
	"math"

	"ironstep/render/internal/paint"
	"ironstep/sim/rules"
)

// Species is a kind of scenery.
type Species uint8

const (
	Tree Species = iota
	Rock
	Bush
)

// Prop is one piece of scenery.
type Prop struct {
	At             paint.Spot
	Heading, Scale float32
	Species        Species
	Variant        uint8 // picks among the models of its species
	Trifle         bool  // blocks nothing, so it may be left out
	Perched        bool  // on top of a cliff
}

// plant adds the scenery of one cell.
func (l *Land) plant(props []Prop, x, y int) []Prop {
	dice := paint.Seed(x, y, 1)
	centre := paint.Spot{X: float64(x) + 0.5, Y: float64(y) + 0.5}
	// Neighbours tend to be of one variant, as trees grow in stands.
	stand := paint.Seed((x+int(dice.Range(0, 3)))/4, (y+int(dice.Range(0, 3)))/4, 2)
	add := func(species Species, at paint.Spot, scale float64) {
		variant := stand
		if dice.Roll() < 0.4 {
			variant = dice
		}
		props = append(props, Prop{
			At: at.Up(l.Height(at)), Perched: l.terrain(x, y) == rules.Cliff, Heading: float32(dice.Angle()), Scale: float32(scale), Species: species,
			Variant: uint8(variant.Roll() * 256), Trifle: l.terrain(x, y) != rules.Forest || species != Tree,
		})
	}
	somewhere := centre.Add(paint.Spot{X: dice.Spread(0.35), Y: dice.Spread(0.35)})
	edge := float64(-fieldReach) // how far inside high ground it lies
	if !l.Relief.Flat() {
		edge = l.high.at(somewhere.X, somewhere.Y)
	}
	forest, cliff, water := l.forest.at(somewhere.X, somewhere.Y), l.cliff.at(somewhere.X, somewhere.Y), l.water.at(somewhere.X, somewhere.Y)
	chance := dice.Roll()
	switch l.terrain(x, y) {
	case rules.Forest:
		grown := 1.12 + 0.3*paint.Clamp(forest/2)
		if chance > l.Theme.trees-1 {
			add(Tree, somewhere, grown*dice.Range(0.9, 1.2))
			break
		}
		apart := paint.Heading(dice.Range(0, math.Pi), dice.Range(0.28, 0.4))
		add(Tree, centre.Add(apart), grown*dice.Range(0.85, 1.15))
		add(Tree, centre.Sub(apart), grown*dice.Range(0.6, 0.85))
	case rules.Cliff:
		top := l.cliffCorner(x, y)
		tier, clear := tierOf(top.depth)
		top.Z += tierTop(tier) - 0.02
		switch {
		case !clear:
		case chance < 0.3:
			add(Rock, top.Spot, dice.Range(0.5, 1.3))
		case chance < 0.3+0.1*l.Theme.trees:
			add(Tree, top.Spot, dice.Range(0.65, 0.95))
		case chance < 0.62:
			add(Bush, top.Spot, dice.Range(0.7, 1.2))
		}
	case rules.Water:
		if water > 0.1 && water < 0.7 && chance < 0.07 && l.road.at(somewhere.X, somewhere.Y) < -1.2 {
			add(Rock, somewhere, dice.Range(0.35, 0.75))
		}
	case rules.Ground:
		patch := paint.Seed((x+y%3)/3, y/3, 8)
		thicket := patch.Roll()
		switch {
		case water > -0.5 || cliff > -0.2 || l.road.at(somewhere.X, somewhere.Y) > -0.4:
		case edge > -1 && (math.Abs(edge) < 0.35 || l.ramp.at(somewhere.X, somewhere.Y) > -1):
		case cliff > -0.7 && chance < 0.45, edge > -0.8 && edge < 0 && chance < 0.3:
			add(Rock, somewhere, dice.Range(0.3, 0.8))
		case forest > -1.1 && chance < 0.4, water > -1.6 && chance < 0.08, thicket < 0.12 && chance < 0.22, chance < 0.008:
			add(Bush, somewhere, dice.Range(0.55, 1.1))
		case thicket > 0.94 && chance < 0.25, chance > 0.995:
			add(Rock, somewhere, dice.Range(0.2, 0.45))
		}
	}
	return props
}

// thin adds what stands for a cell's scenery from afar: its largest tree, grown
// to fill the gaps. Deep in a forest, only every other cell has one.
func (l *Land) thin(woods []Prop, x, y int) []Prop {
	props := l.props.run(y, x, x+1)
	deep := l.forest.cell(x, y) > 1
	if len(props) == 0 || props[0].Trifle || deep && (x+y)%2 == 1 {
		return woods
	}
	tree := props[0]
	if tree.Scale *= 1.1; deep {
		tree.Scale *= 1.1
	}
	return append(woods, tree)
}
