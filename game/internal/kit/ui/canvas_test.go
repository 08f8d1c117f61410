package ui

import (
	"fmt"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/textedit"
	"ironstep/render/rendertest"
)

func TestMain(m *testing.M) { rendertest.Main(m) }

func pass(u *UI, scale float64, body func()) {
	screen := Rect{W: 800, H: 600}
	u.Begin(&input.State{}, Viewport{screen, screen, scale})
	body()
	u.End()
}

func buttons(u *UI) func() {
	var ids [200]string
	for i := range ids {
		ids[i] = fmt.Sprint("B", i)
	}
	return func() {
		for i, id := range ids {
			u.Button(id, u.Screen.Row(i/10, 20, 2).Column(i%10, 10, 2), Button{Label: id, Icon: IconGear})
		}
	}
}

func TestManyWidgetsShareOneDrawCallAndAllocateNothing(t *testing.T) {
	u := New(textedit.Plain{})
	body := buttons(u)
	pass(u, 1, body)
	if allocs := testing.AllocsPerRun(3, func() { pass(u, 1, body) }); allocs > 1 || len(u.layers[0]) != 1 {
		t.Errorf("%v allocations and %d batches", allocs, len(u.layers[0]))
	}
}

func BenchmarkPassOf200Buttons(b *testing.B) {
	u := New(textedit.Plain{})
	for body := buttons(u); b.Loop(); {
		pass(u, 1, body)
	}
}

func TestAFullAtlasRecovers(t *testing.T) {
	u := New(textedit.Plain{})
	pass(u, 4, func() {
		for size := 100.0; size < 120; size++ {
			u.write(u.Screen, "ABCDEFGH", Style{Size: size})
		}
	})
	if !u.atlas.stale {
		t.Fatal("the atlas has not filled")
	}
	if pass(u, 4, func() { u.write(u.Screen, "AH", Style{Size: 119}) }); len(u.layers[0][0].vertices) != 8 {
		t.Error("glyphs are lost in the pass after")
	}
}

func TestEdgesFallOnWholePixelsAtAnyScale(t *testing.T) {
	for _, scale := range []float64{1, 1.25, 1.75, 3} {
		u := New(textedit.Plain{})
		pass(u, scale, func() {
			u.Fill(u.Screen, Black)
			u.Plate(Rect{3.3, 2.6, 20, 20}, 4, White, White)
			u.Outline(Rect{30.4, 2.6, 20, 20}, 4, 1, White)
		})
		picture := rendertest.Capture(t, 200, 80, func(dst *ebiten.Image) { u.Draw(dst) })
		edges, previous := 0, uint8(0)
		for x := range 200 {
			grey := color.GrayModel.Convert(picture.At(x, int(12*scale))).(color.Gray).Y
			if grey > 2 && grey < 253 {
				t.Errorf("scale %v: pixel %d is grey, %d", scale, x, grey)
			}
			if grey>>7 != previous>>7 {
				edges++
			}
			previous = grey
		}
		if edges != 6 {
			t.Errorf("scale %v: %d edges across a plate and an outline", scale, edges)
		}
	}
}
