package terrain

import (
	"image"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func all[T any](g *grid[T]) (things []T) {
	g.within(g.bounds, func(row []T) { things = append(things, row...) })
	return things
}

func daub(t *rapid.T, d *rules.Draft) {
	at := fixed.Cell{X: rapid.Int32Range(0, d.Size.X-1).Draw(t, "x"), Y: rapid.Int32Range(0, d.Size.Y-1).Draw(t, "y")}
	tile := rules.Tile{Terrain: rapid.SampledFrom([]rules.Terrain{rules.Ground, rules.Road, rules.Water, rules.Cliff, rules.Forest, rules.Ramp}).Draw(t, "terrain")}
	if tile.Terrain != rules.Water && tile.Terrain != rules.Ramp && rapid.Bool().Draw(t, "high") {
		tile.Level = rules.High
	}
	for c := range at.Rect().Grow(rapid.Int32Range(0, 6).Draw(t, "reach")).Intersect(d.Bounds()).Cells {
		d.Paint(c, tile)
	}
	d.Settle()
}

func TestAnAmendedLandIsTheOneThatNewMakes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := rules.NewDraft(fixed.Cell{X: rapid.Int32Range(1, 44).Draw(t, "width"), Y: rapid.Int32Range(1, 20).Draw(t, "height")})
		l := New(&d.Map)
		for range rapid.IntRange(1, 8).Draw(t, "strokes") {
			daub(t, d)
			l.Amend(&d.Map, rapid.IntRange(0, 1).Draw(t, "budget"))
		}
		for done := false; !done; {
			_, done = l.Amend(&d.Map, 1)
		}
		parts := func(l *Land) map[string]any {
			return map[string]any{
				"border": l.wide, "relief": l.Relief, "fields": l.regions, "props": all(&l.props), "woods": all(&l.woods), "blocks": meshes(l),
				"decks": all(&l.decks), "slopes": all(&l.raised.slopes), "rims": all(&l.raised.rims), "tops": l.raised.tops,
			}
		}
		got := parts(l)
		for name, want := range parts(New(&d.Map)) {
			if !reflect.DeepEqual(got[name], want) {
				t.Fatalf("its %s differ, on\n%s", name, d.Text())
			}
		}
	})
}

// meshes returns the blocks with nil for each empty list.
func meshes(l *Land) []Block {
	blocks := all(&l.blocks)
	for i := range blocks {
		b := &blocks[i]
		b.faces, b.plain, b.ledges = slices.Concat(b.faces), slices.Concat(b.plain), slices.Concat(b.ledges)
	}
	return blocks
}

func TestAmendingTouchesOnlyWhatIsNear(t *testing.T) {
	d := rules.NewDraft(fixed.Cell{X: rules.MaxMapSide, Y: rules.MaxMapSide})
	l := New(&d.Map)
	for _, c := range []fixed.Cell{{X: 31, Y: 40}, {X: 32, Y: 40}, {X: 200, Y: 210}} {
		d.Paint(c, rules.Tile{Terrain: rules.Cliff})
	}
	places := []image.Rectangle{image.Rect(31, 40, 33, 41), cellAt(200, 210)}
	for i, place := range places {
		if amended, done := l.Amend(&d.Map, 1); len(amended) != 1 || !amended[0].In(place.Inset(-sketchReach-1)) || done {
			t.Errorf("call %d amends %v, and is done: %v", i, amended, done)
		}
	}
	const reach = fieldSpread + buildReach
	finished, done := l.Amend(&d.Map, 100*squareSide*squareSide)
	far := func(area image.Rectangle) bool {
		return !area.In(places[0].Inset(-reach)) && !area.In(places[1].Inset(-reach))
	}
	if !done || len(finished) == 0 || slices.ContainsFunc(finished, far) {
		t.Errorf("the last call amends %v, and is done: %v", finished, done)
	}
}
