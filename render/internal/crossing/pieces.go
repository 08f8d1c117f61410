package crossing

import (
	"math"

	"ironstep/render/internal/paint"
)

// Sort is what a piece of a bridge is. Its name is that of its model.
type Sort uint8

// The sorts of piece. Those up to HoledDeck lie on the ground or below it, in this order from the bottom up.
const (
	Girder Sort = iota
	Pier
	Stub
	Deck
	HoledDeck
	Wreckage
	Truss
	BentTruss
	Tower
)

func (s Sort) String() string {
	return [...]string{
		Girder: "bridge_girder", Pier: "bridge_pier", Stub: "bridge_stub", Deck: "bridge_deck", HoledDeck: "bridge_holed_deck",
		Wreckage: "bridge_wreckage", Truss: "bridge_truss", BentTruss: "bridge_bent_truss", Tower: "bridge_tower",
	}[s]
}

// Low reports whether everything that stands on the ground is drawn over the piece.
func (s Sort) Low() bool { return s <= HoledDeck }

// Piece is one cell's length of a bridge, or less.
type Piece struct {
	Sort    Sort
	At      paint.Spot // below the ground while it falls or is raised
	Heading float64
	Fade    float64
	Variant uint8 // a random number that it keeps
}

const (
	// ChangeSeconds is how long a fall or a rebuilding takes to run along a bridge, and dropSeconds how long
	// one piece takes to drop or rise.
	ChangeSeconds, dropSeconds = 0.7, 0.45
	// Clearance is how far the water is taken to lie below a deck, in cells.
	Clearance = 0.55
	// Damage starts to show at this share of a bridge's health, and with none left it shows on mostDamaged of the pieces.
	damagedBelow, mostDamaged = 0.8, 0.55
)

// Size returns the bridge's length and width in cells.
func (b *Bridge) Size() (length, width int) {
	x, y := int(b.Cells.Max.X-b.Cells.Min.X), int(b.Cells.Max.Y-b.Cells.Min.Y)
	if b.EastWest {
		return x, y
	}
	return y, x
}

// Place returns the point so many cells along the bridge from its first end, and across from its first side.
func (b *Bridge) Place(along, across float64) paint.Spot {
	if !b.EastWest {
		along, across = across, along
	}
	return paint.At(b.Cells.Min.Corner()).Add(paint.Spot{X: along, Y: across})
}

// Heading returns the way from its first end to its last.
func (b *Bridge) Heading() float64 {
	if b.EastWest {
		return 0
	}
	return math.Pi / 2
}

// dropped returns how far the pieces at some length along have gone down, from 0 to 1. A bridge falls from its
// middle outwards, and is rebuilt from its ends.
func (b *Bridge) dropped(along, now float64) float64 {
	length, _ := b.Size()
	fromMiddle := min(math.Abs(2*along/float64(length)-1), 1)
	if b.Fallen {
		return paint.Clamp((now - b.changed - ChangeSeconds*fromMiddle) / dropSeconds)
	}
	return 1 - paint.Clamp((now-b.changed-ChangeSeconds*(1-fromMiddle))/dropSeconds)
}

// Pieces appends the bridge as it is at a time. The low pieces come in the order in which to draw them.
func (b *Bridge) Pieces(pieces []Piece, now float64) []Piece {
	length, width := b.Size()
	damage := mostDamaged * paint.Clamp(1-b.Health/damagedBelow)
	add := func(whole, damaged Sort, along, across, turn, dropped float64) {
		at := b.Place(along, across)
		dice := paint.Seed(int(2*at.X), int(2*at.Y), int(whole))
		if dice.Roll() < damage {
			whole = damaged
		}
		if dropped < 1 {
			pieces = append(pieces, Piece{whole, at.Up(-Clearance * dropped * dropped), b.Heading() + turn, dropped * dropped, uint8(dice.Roll() * 256)})
		}
	}
	sides := [...]float64{0, float64(width)}
	for i := range length {
		along, support := float64(i)+0.5, Girder
		// Piers stand every third cell, alike from both ends.
		if min(i, length-1-i)%3 == 1 {
			support = Pier
		}
		for _, across := range sides {
			add(support, support, along, across, 0, b.dropped(along, now))
			add(Truss, BentTruss, along, across, 0, b.dropped(along, now))
		}
		if b.Fallen && i > 0 && i < length-1 {
			dice := paint.Seed(int(b.Cells.Min.X)+i, int(b.Cells.Min.Y), 0)
			add(Wreckage, Wreckage, along, sides[i%2]+dice.Spread(0.3), dice.Spread(0.8), 1-b.dropped(along, now))
		}
	}
	for j := range width {
		across := float64(j) + 0.5
		if b.Fallen {
			add(Stub, Stub, 0.3, across, 0, 0)
			add(Stub, Stub, float64(length)-0.3, across, math.Pi, 0)
		}
		// The deck runs a cell onto each bank, where it never falls.
		for i := -1; i <= length; i++ {
			if along := float64(i) + 0.5; i < 0 || i == length {
				add(Deck, Deck, along, across, 0, 0)
			} else {
				add(Deck, HoledDeck, along, across, 0, b.dropped(along, now))
			}
		}
	}
	for _, across := range sides {
		add(Tower, Tower, -0.15, across, 0, 0)
		add(Tower, Tower, float64(length)+0.15, across, 0, 0)
	}
	return pieces
}
