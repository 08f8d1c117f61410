package crossing

import (
	"fmt"
	"strings"
	"testing"

	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// river returns a map with one bridge of a size, which runs north and south or else east and west.
func river(t *testing.T, length, width int, eastWest bool) *rules.Map {
	t.Helper()
	const side = 40
	var terrain strings.Builder
	for c := range (fixed.Rect{Max: fixed.Cell{X: side, Y: side}}).Cells {
		along, across := int(c.Y), int(c.X)
		if eastWest {
			along, across = across, along
		}
		switch {
		case along < 3 || along >= 3+length:
			terrain.WriteByte('.')
		case across >= 5 && across < 5+width:
			terrain.WriteByte('+')
		default:
			terrain.WriteByte('~')
		}
		if c.X == side-1 {
			terrain.WriteByte('\n')
		}
	}
	m, err := rules.ParseMap(fmt.Appendf(nil, "format = 1\n[map]\nname = 'river'\nterrain = '''\n%s'''\n", &terrain))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

// decks counts the pieces of deck that lie in place over each cell of a bridge, and how many of all are holed.
func decks(b *Bridge, now float64) (over map[fixed.Cell]int, holed int) {
	over = map[fixed.Cell]int{}
	for _, p := range b.Pieces(nil, now) {
		if (p.Sort == Deck || p.Sort == HoledDeck) && p.At.Z == 0 && b.Cells.Has(p.At.Cell()) {
			over[p.At.Cell()]++
		}
		if p.Sort == HoledDeck {
			holed++
		}
	}
	return over, holed
}

func TestADeckCoversJustTheCellsThatCanBeCrossed(t *testing.T) {
	for _, length := range []int{1, 2, 7, 32} {
		for _, width := range []int{1, 2, 3, 4, 8} {
			set := New(river(t, length, width, (length+width)%2 == 0))
			b := &set.Bridges[0]
			middle := paint.At(b.Cells.Centre())
			over, holed := decks(b, 0)
			for c := range b.Cells.Cells {
				if over[c] != 1 || holed > 0 || !set.Decked(paint.At(c.Centre())) {
					t.Fatalf("%d×%d: %d decks over %v, and %d holed", length, width, over[c], c, holed)
				}
			}
			b.Fallen = true
			if over, _ := decks(b, 0); len(over) > 0 || !set.Wet(middle) || len(b.Pieces(nil, 0)) == 0 {
				t.Errorf("%d×%d: fallen, it has %d decks in %d pieces", length, width, len(over), len(b.Pieces(nil, 0)))
			}
		}
	}
}

func TestDamageShowsMoreAsHealthFalls(t *testing.T) {
	b, last := &New(river(t, 16, 3, true)).Bridges[0], 0
	for _, b.Health = range []float64{0.6, 0.3, 0.01} {
		_, holed := decks(b, 0)
		if holed <= last {
			t.Errorf("at %v of its health it has %d holes, after %d", b.Health, holed, last)
		}
		last = holed
	}
}

func TestABridgeFallsOverTimeOnlyIfThatIsSeen(t *testing.T) {
	m := river(t, 9, 2, false)
	fallen := fog.Entity{Kind: &rules.Kind{HP: 1}, Span: &m.Bridges[0], Fallen: true, Pose: fog.Pose{Pos: m.Bridges[0].Cells.Centre()}}
	set := New(m)
	standing := func(now float64) int {
		over, _ := decks(&set.Bridges[0], now)
		return len(over)
	}
	set.Observe(&fog.View{Entities: []fog.Entity{fallen}, Events: []sim.Event{{Type: sim.BridgeFell, At: fallen.Pos}}}, 10)
	if at, during, after := standing(10), standing(10+ChangeSeconds/2), standing(12); at != 18 || during == 0 || during == 18 || after != 0 {
		t.Errorf("%d cells stand as it falls, then %d, then %d", at, during, after)
	}
	if set.Reset(); standing(10) != 0 {
		t.Error("after a seek it falls again")
	}
}
