package mapgen

import (
	"bytes"
	"fmt"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// PlainPlayers is the most players on a Plain.
const PlainPlayers = 4

// A plain's size, and how far from its west and east edges the starts lie.
const plainWidth, plainHeight, plainStart = 232, 168, 38

// Plain returns a map with room for the largest grand battle, for two players or for four, with hills, a lake and woods between the armies.
// Each half is the other turned round, and with four starts mirrored too.
func Plain(players int, seed uint64) (*rules.Map, error) {
	f := plain{rand: fixed.NewRand(seed), mirrored: players > 2}
	for range plainHeight {
		f.rows = append(f.rows, bytes.Repeat([]byte{'.'}, plainWidth))
	}
	const middle = plainWidth / 2
	features := []func(fixed.Cell){f.hill, f.lake, f.hill, f.wood}
	first, lanes := f.rand.Below(int32(len(features))), int32(len(features))
	if f.mirrored {
		lanes /= 2
	}
	for lane := range lanes {
		at := fixed.Cell{X: middle - 16 - f.rand.Below(14), Y: (2*lane+1)*plainHeight/8 + f.rand.Below(13) - 6}
		features[int(first+lane)%len(features)](at)
	}
	for range 5 {
		f.blob(fixed.Cell{X: f.rand.Below(middle), Y: f.rand.Below(2) * (plainHeight - 1)}, 3+f.rand.Below(4), 'T', f.rand.Uint64())
	}
	start := fixed.Cell{X: plainStart, Y: plainHeight / 2}
	if f.mirrored {
		start.Y = plainHeight / 4
	}
	f.blob(start.Add(fixed.Cell{X: -9}), 4, 'o', f.rand.Uint64())
	for i, c := range f.images(start) {
		f.rows[c.Y][c.X] = byte('1' + i)
	}
	theme := rules.Theme(f.rand.Below(int32(rules.Snow) + 1))
	return rules.ParseMap(fmt.Appendf(nil, "format = 1\n[map]\nname = 'Great Plain'\ntheme = '%s'\nterrain = '''\n%s\n'''\n", theme, bytes.Join(f.rows, []byte("\n"))))
}

type plain struct {
	rows     [][]byte
	rand     fixed.Rand
	mirrored bool
}

func (f *plain) images(c fixed.Cell) []fixed.Cell {
	turned := fixed.Cell{X: plainWidth - 1 - c.X, Y: plainHeight - 1 - c.Y}
	if f.mirrored {
		return []fixed.Cell{c, turned, {X: c.X, Y: turned.Y}, {X: turned.X, Y: c.Y}}
	}
	return []fixed.Cell{c, turned}
}

func (f *plain) lake(at fixed.Cell) { f.blob(at, 7+f.rand.Below(3), '~', f.rand.Uint64()) }
func (f *plain) wood(at fixed.Cell) { f.blob(at, 5+f.rand.Below(3), 'T', f.rand.Uint64()) }

// hill raises high ground that can be climbed from every side.
func (f *plain) hill(at fixed.Cell) {
	radius, shape := 7+f.rand.Below(2), f.rand.Uint64()
	f.blob(at, radius+3, '/', shape)
	f.blob(at, radius, '^', shape)
}

// blob marks three overlapping discs, which a shape of the same number lays out alike at any radius.
func (f *plain) blob(at fixed.Cell, radius int32, mark byte, shape uint64) {
	rand, bounds := fixed.NewRand(shape), fixed.Rect{Max: fixed.Cell{X: plainWidth, Y: plainHeight}}
	for range 3 {
		centre := at.Add(fixed.Cell{X: rand.Below(5) - 2, Y: rand.Below(9) - 4})
		for c := range (fixed.Rect{Min: centre, Max: centre}).Grow(radius).Cells {
			if bounds.Has(c) && c.DistSq(centre) < radius*radius {
				for _, image := range f.images(c) {
					f.rows[image.Y][image.X] = mark
				}
			}
		}
	}
}
