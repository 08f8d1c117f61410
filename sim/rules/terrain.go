package rules

import "slices"

// Terrain is what one cell of a map is made of. A new one takes the next free number.
type Terrain uint8

const (
	Ground  Terrain = 0
	Road    Terrain = 1
	Bridge  Terrain = 2 // a road that spans water, and never falls
	Ore     Terrain = 3
	RichOre Terrain = 4
	Water   Terrain = 5
	Cliff   Terrain = 6
	Forest  Terrain = 7
	Ramp    Terrain = 8 // joins the levels
)

type terrainTraits struct {
	mark                               byte // in a map file; of two with one mark, the first is read
	passable, buildable, ore, sailable bool
}

var terrains = [...]terrainTraits{
	Ground:  {mark: '.', passable: true, buildable: true},
	Road:    {mark: '=', passable: true, buildable: true},
	Bridge:  {mark: '=', passable: true, sailable: true},
	Ore:     {mark: 'o', passable: true, ore: true},
	RichOre: {mark: '*', passable: true, ore: true},
	Water:   {mark: '~', sailable: true},
	Cliff:   {mark: '#'},
	Forest:  {mark: 'T'},
	Ramp:    {mark: '/', passable: true},
}

func (t Terrain) traits() terrainTraits {
	if int(t) >= len(terrains) {
		return terrains[Cliff]
	}
	return terrains[t]
}

// terrainMarked returns the terrain that a character of a map file stands for.
func terrainMarked(mark rune) (Terrain, bool) {
	i := slices.IndexFunc(terrains[:], func(t terrainTraits) bool { return rune(t.mark) == mark })
	return Terrain(i), i >= 0
}

// Passable reports whether ground units can cross t.
func (t Terrain) Passable() bool { return t.traits().passable }

// Buildable reports whether a building can stand on t.
func (t Terrain) Buildable() bool { return t.traits().buildable }

// Sailable reports whether ships can cross t.
func (t Terrain) Sailable() bool { return t.traits().sailable }

// IsOre reports whether ore grows on t.
func (t Terrain) IsOre() bool { return t.traits().ore }
