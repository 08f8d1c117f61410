package document

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Symmetry says where else each edit happens.
type Symmetry uint8

// The symmetries, from the fewest images to the most.
const (
	NoSymmetry Symmetry = iota
	HalfTurn
	LeftRight
	TopBottom
	Diagonal     // mirrors in the line from the top left to the bottom right
	AntiDiagonal // from the bottom left to the top right
	TwoMirrors
	QuarterTurns
	EightWays
	Symmetries // how many there are
)

// motion takes a rectangle onto itself: it swaps rows for columns, and then flips.
type motion uint8

const (
	flipX motion = 1 << iota
	flipY
	transpose

	stay        motion = 0
	halfTurn           = flipX | flipY
	quarterTurn        = transpose | flipX // clockwise
)

var symmetries = [Symmetries]struct {
	name    string
	motions []motion
}{
	NoSymmetry:   {"none", []motion{stay}},
	HalfTurn:     {"half_turn", []motion{stay, halfTurn}},
	LeftRight:    {"left_right", []motion{stay, flipX}},
	TopBottom:    {"top_bottom", []motion{stay, flipY}},
	Diagonal:     {"diagonal", []motion{stay, transpose}},
	AntiDiagonal: {"anti_diagonal", []motion{stay, transpose | halfTurn}},
	// Starts are numbered in this order, so the first two lie opposite each other.
	TwoMirrors:   {"two_mirrors", []motion{stay, halfTurn, flipX, flipY}},
	QuarterTurns: {"quarter_turns", []motion{stay, halfTurn, quarterTurn, transpose | flipY}},
	EightWays:    {"eight_ways", []motion{stay, halfTurn, quarterTurn, transpose | flipY, transpose, transpose | halfTurn, flipX, flipY}},
}

// String returns a name that no release changes.
func (s Symmetry) String() string { return symmetries[s].name }

// Suits reports whether a map of some size can have s. Diagonals and quarter turns need a square.
func (s Symmetry) Suits(size fixed.Cell) bool {
	return size.X == size.Y || !slices.ContainsFunc(symmetries[s].motions, func(m motion) bool { return m&transpose != 0 })
}

// size returns what a size becomes.
func (m motion) size(size fixed.Cell) fixed.Cell {
	if m&transpose != 0 {
		size.X, size.Y = size.Y, size.X
	}
	return size
}

// rect returns where some cells of a rectangle of a size go.
func (m motion) rect(r fixed.Rect, size fixed.Cell) fixed.Rect {
	r, size = fixed.Rect{Min: m.size(r.Min), Max: m.size(r.Max)}, m.size(size)
	if m&flipX != 0 {
		r.Min.X, r.Max.X = size.X-r.Max.X, size.X-r.Min.X
	}
	if m&flipY != 0 {
		r.Min.Y, r.Max.Y = size.Y-r.Max.Y, size.Y-r.Min.Y
	}
	return r
}

func (m motion) cell(c, size fixed.Cell) fixed.Cell { return m.rect(c.Rect(), size).Min }

// Symmetry returns the one in force, which is none while the one that was set does not suit the map's size.
func (d *Document) Symmetry() Symmetry {
	if !d.symmetry.Suits(d.draft.Size) {
		return NoSymmetry
	}
	return d.symmetry
}

// SetSymmetry applies to the edits that follow. It is no edit itself.
func (d *Document) SetSymmetry(s Symmetry) { d.symmetry = s }

func (d *Document) motions() []motion { return symmetries[d.Symmetry()].motions }

// Mirrors returns the ends of each line in which the symmetry mirrors the map.
func (d *Document) Mirrors() (lines [][2]fixed.Vec) {
	far, middle := d.draft.Size.Corner(), d.Bounds().Centre()
	all := map[motion][2]fixed.Vec{
		flipX: {{X: middle.X}, {X: middle.X, Y: far.Y}}, flipY: {{Y: middle.Y}, {X: far.X, Y: middle.Y}},
		transpose: {{}, far}, transpose | halfTurn: {{Y: far.Y}, {X: far.X}},
	}
	for _, m := range d.motions() {
		if line, mirrors := all[m]; mirrors {
			lines = append(lines, line)
		}
	}
	return lines
}

// Reflect returns where each motion of the symmetry takes a corner between cells. The first is the corner itself.
func (d *Document) Reflect(corner fixed.Cell) (images []fixed.Cell) {
	for _, m := range d.motions() {
		images = append(images, m.rect(fixed.Rect{Min: corner, Max: corner}, d.draft.Size).Min)
	}
	return images
}

// likeliestSymmetry returns the greatest that the starts have, and nearly all the cells that are not plain ground.
func (d *Document) likeliestSymmetry() Symmetry {
	const mostStrayPercent = 10
	m := d.draft
	nearlyKeeps := func(move motion) bool {
		drawn, stray := 0, 0
		for c := range m.Bounds().Cells {
			if t := m.Tile(c); t != (rules.Tile{}) {
				if drawn++; t != m.Tile(move.cell(c, m.Size)) {
					stray++
				}
			}
		}
		return stray*100 <= drawn*mostStrayPercent && drawn+len(m.Starts) > 0 &&
			!slices.ContainsFunc(m.Starts, func(c fixed.Cell) bool { return !slices.Contains(m.Starts, move.cell(c, m.Size)) })
	}
	var kept [2 * transpose]bool
	for move := range motion(len(kept)) {
		kept[move] = move == stay || move.size(m.Size) == m.Size && nearlyKeeps(move)
	}
	best := NoSymmetry
	for s := range Symmetries {
		if moves := symmetries[s].motions; len(moves) > len(symmetries[best].motions) && !slices.ContainsFunc(moves, func(m motion) bool { return !kept[m] }) {
			best = s
		}
	}
	return best
}

// Symmetrize copies the part of the map round its first start over all the others. With no start that is the top left.
func (d *Document) Symmetrize() {
	var focus fixed.Cell
	if len(d.draft.Starts) > 0 {
		focus = d.draft.Starts[0]
	}
	model := func(c fixed.Cell) bool {
		return !slices.ContainsFunc(d.motions(), func(m motion) bool {
			image := m.cell(c, d.draft.Size)
			nearer := c.DistSq(focus) - image.DistSq(focus)
			return nearer > 0 || nearer == 0 && d.draft.Index(image) < d.draft.Index(c)
		})
	}
	before := d.things
	d.setThings(nil)
	for c := range d.Bounds().Cells {
		if tile := d.draft.Tile(c); model(c) {
			d.paint(c, func(fixed.Cell) rules.Tile { return tile })
		}
	}
	for _, t := range before {
		if model(t.At) {
			_ = d.place(t, t, before) // one that would overlap its own image is left out
		}
	}
	d.setThings(renumbered(d.things, before))
}
