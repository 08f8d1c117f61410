package counters

import (
	"slices"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// The field's measures, in cells.
const (
	frontGap   = 24 // between the armies' first rows
	rearRoom   = 20 // behind the last rows, in which to kite
	flankRoom  = 10
	passLength = 10
	passWidth  = 3
)

// setUp returns a field with the first kind's army in the west, and the second's in the east.
// A kind that rearms gets an airfield at its own edge, free.
func setUp(r *rules.Rules, kinds [2]*rules.Kind, t Terms) sim.Setup {
	sizes := armySizes(kinds, t.Budget)
	var files [2]int32
	var extent fixed.Cell // of the larger army
	for side, size := range sizes {
		files[side] = rowLength(size, t)
		extent.X = max(extent.X, (size+files[side]-1)/files[side]*t.Spacing)
		extent.Y = max(extent.Y, files[side]*t.Spacing)
	}
	m := terrain(fixed.Cell{X: frontGap + 2*(extent.X+rearRoom), Y: extent.Y | 1 + 2*flankRoom}, kinds, t.Choke)
	setup := sim.Setup{Rules: r, Map: m, Seed: t.Seed, Sandbox: true}
	for side, k := range kinds {
		seat := sim.Seat(side)
		setup.Seats = append(setup.Seats, sim.SeatSetup{Faction: max(k.Faction, 0), Team: sim.Team(side + 1)})
		spawn := func(k *rules.Kind, x, y int32) {
			if side == 1 {
				x = m.Size.X - x - max(k.Size.X, 1)
			}
			setup.Spawns = append(setup.Spawns, sim.Spawn{Kind: k.Index, Owner: seat, At: fixed.Cell{X: x, Y: y}})
		}
		for i := range sizes[side] {
			row, file := i/files[side], i%files[side]
			inRow := min(files[side], sizes[side]-row*files[side])
			spawn(k, (m.Size.X-frontGap)/2-1-row*t.Spacing, m.Size.Y/2+(file-inRow/2)*t.Spacing)
		}
		if i := slices.IndexFunc(r.Kinds, func(k rules.Kind) bool { return k.Rearms }); i >= 0 && k.Ammo > 0 {
			spawn(&r.Kinds[i], 1, m.Size.Y/2)
		}
	}
	return setup
}

// rowLength returns how many units of an army stand side by side.
func rowLength(size int32, t Terms) int32 {
	if t.Ranks > 0 {
		return (size + t.Ranks - 1) / t.Ranks
	}
	return int32(fixed.Sqrt(int64(size-1))) + 1
}

// terrain gives each half of the field what its army moves on, so that a ship and a tank meet at a shore.
func terrain(size fixed.Cell, kinds [2]*rules.Kind, choke bool) *rules.Map {
	m := &rules.Map{Size: size, Terrain: make([]rules.Terrain, size.X*size.Y)}
	for c := range m.Bounds().Cells {
		side := c.X * 2 / size.X
		own, other := kinds[side], kinds[1-side]
		inPass := c.X >= (size.X-passLength)/2 && c.X < (size.X+passLength)/2
		switch {
		case choke && inPass && max(c.Y-size.Y/2, size.Y/2-c.Y) > passWidth/2:
			m.Terrain[m.Index(c)] = rules.Cliff
		case own.IsShip(), other.IsShip() && own.Locomotor != rules.Land && own.Ammo == 0:
			m.Terrain[m.Index(c)] = rules.Water
		}
	}
	return m
}
