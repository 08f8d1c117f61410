package atlas

import (
	"bytes"
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"

	"ironstep/render/internal/bake"
	"ironstep/render/internal/model"
	"ironstep/render/internal/model/modeltest"
)

// sheet is a Texture in memory.
type sheet struct {
	*image.RGBA
	t      *testing.T
	writes int
}

func (s *sheet) Write(area image.Rectangle, pix []byte) {
	if !area.In(s.Rect) {
		s.t.Fatalf("%v is outside the texture", area)
	}
	s.writes++
	for y := range area.Dy() {
		copy(s.Pix[s.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()], pix[4*y*area.Dx():])
	}
}

func (s *sheet) read(r Region) (pix []byte) {
	for y := range int(r.H) {
		pix = append(pix, s.Pix[s.PixOffset(int(r.X), int(r.Y)+y):][:4*int(r.W)]...)
	}
	return pix
}

// newAtlas returns an atlas with that many rows below its reserved places.
func newAtlas(t *testing.T, rows int) (*Atlas, *sheet, *model.Library) {
	t.Helper()
	library := modeltest.Library(t)
	const width = 800
	size := image.Pt(width, (library.Parts*reserveWidth/width+1)*reserveHeight+rows)
	s := &sheet{RGBA: image.NewRGBA(image.Rectangle{Max: size}), t: t}
	return New(library, s, size), s, library
}

// intact checks that the texture holds the whole of a picture of the part.
func (s *sheet) intact(p *Picture, part *model.Part) {
	s.t.Helper()
	var b bake.Baker
	b.Mesh.Build(part, p.key.frame)
	m := part.Model
	b.Start(bake.Shot{Facing: p.Facing, Pitch: p.Pitch, Scale: p.Body.Scale, Grounded: !m.Airborne && part == m.Parts[0]})
	b.Step(math.MaxInt)
	if !bytes.Equal(s.read(p.Body), b.Body.Pix) || !bytes.Equal(s.read(p.Shadow), b.Shadow.Pix) {
		s.t.Fatalf("the picture of %s at %v is damaged", m.Name, p.area)
	}
}

const (
	budget = 400_000
	pitch  = 6 * PitchStep
)

// settle draws frames until none has a stand-in, and returns how many that took.
func settle(t *testing.T, a *Atlas, pitch, zoom float32, draw func()) int {
	t.Helper()
	for frames := 1; frames < 2000; frames++ {
		a.Begin(pitch, zoom, budget)
		if draw(); a.Lacking() == 0 {
			return frames
		}
	}
	t.Fatalf("%d pictures are never made, %d levels coarser", a.Lacking(), a.coarser)
	return 0
}

func TestBakingKeepsToItsBudgetAndEnds(t *testing.T) {
	a, s, library := newAtlas(t, 2000)
	tank, hq := library.Variants("heavy_tank", "")[0].Parts[0], library.Variants("hq", "")[0].Parts[0]
	draw := func() {
		a.Picture(hq, 0, 0)
		for facing := range tank.Model.Facings {
			a.Picture(tank, 0, facing)
		}
		if a.work > (hurry+1)*budget {
			t.Fatalf("a frame did %d work on a budget of %d", a.work, budget)
		}
	}
	if frames := settle(t, a, pitch, 80, draw); frames < 10 {
		t.Errorf("it took only %d frames, so the budget was not tested", frames)
	}
	s.intact(a.Picture(hq, 0, 0), hq)
	if p := a.Picture(tank, 0, 8); p.Facing != math.Pi/2 || p.Body.Scale != 80 || p.Pitch != pitch {
		t.Errorf("settled on %+v", p)
	}
	writes := s.writes
	if settle(t, a, pitch+0.01, 79, draw); s.writes != writes {
		t.Error("a slight move of the camera baked again")
	}
}

func TestNearestStandsIn(t *testing.T) {
	a, _, library := newAtlas(t, 400)
	tank := library.Variants("light_tank", "")[0].Parts[0]
	a.Begin(pitch, 40, Unlimited)
	ahead, behind := a.Picture(tank, 0, 0), a.Picture(tank, 0, 16)
	a.Picture(tank, tank.Frame(&model.Pose{Wreck: true}), 31)
	a.Begin(pitch-PitchStep, 60, budget)
	if a.Picture(tank, 0, 31) != ahead || a.Picture(tank, 0, 15) != behind || a.Picture(tank, 0, 16) != behind {
		t.Error("the stand-ins are not the nearest pictures")
	}
	if p := a.Picture(tank, 0, 8); p.key.facing != 8 {
		t.Errorf("with nothing near, facing %d stood in for 8", p.key.facing)
	}
}

func TestWhatIsDrawnMostIsSharpenedFirst(t *testing.T) {
	a, _, library := newAtlas(t, 2000)
	tank, tree := library.Variants("light_tank", "")[0].Parts[0], library.Variants("tree", "")[0].Parts[0]
	draw := func(zoom float32, limit int) (treeScale float32) {
		a.Begin(pitch, zoom, limit)
		for facing := range tank.Model.Facings {
			a.Picture(tank, 0, facing)
		}
		for range 50 {
			treeScale = a.Picture(tree, 0, 0).Body.Scale
		}
		return treeScale
	}
	draw(30, Unlimited)
	blurred := draw(40, budget)
	draw(40, budget)
	if sharp := draw(40, budget); sharp <= blurred || a.Lacking() == 0 {
		t.Errorf("the forest went from %v to %v pixels a cell, with %d pictures to go", blurred, sharp, a.Lacking())
	}
}

func TestNothingIsLostWhenItFills(t *testing.T) {
	models := modeltest.All(t)
	for _, limit := range []int{budget, Unlimited} {
		a, s, _ := newAtlas(t, 96)
		filled := false
		for frame := range 6 {
			a.Begin(pitch, 30, limit)
			drawn := map[*Picture]*model.Part{}
			for _, m := range models {
				drawn[a.Picture(m.Parts[0], 0, frame/2%m.Facings)] = m.Parts[0]
			}
			filled = filled || a.full
			if len(drawn) != len(models) {
				t.Fatal("two models share a picture")
			}
			if frame%3 == 2 {
				for p, part := range drawn {
					s.intact(p, part)
				}
			}
		}
		if !filled {
			t.Error("the atlas never filled")
		}
	}
}

func TestUnusedPicturesMakeWay(t *testing.T) {
	a, s, _ := newAtlas(t, 700)
	for _, m := range modeltest.All(t)[:30] {
		a.Begin(pitch, 30, Unlimited)
		for facing := range 3 {
			s.intact(a.Picture(m.Parts[0], 0, facing), m.Parts[0])
		}
		if a.Lacking() > 0 {
			t.Fatalf("no room for %s", m.Name)
		}
	}
	if len(a.albums[0].pictures) > 0 {
		t.Error("the oldest pictures were never evicted")
	}
}

func TestALargePictureFindsRoomAmongPinnedShelves(t *testing.T) {
	a, _, library := newAtlas(t, 400)
	tank, hq := library.Variants("light_tank", "")[0].Parts[0], library.Variants("hq", "")[0].Parts[0]
	pins := map[int]key{} // one picture on each shelf
	a.Begin(pitch, 40, Unlimited)
	for i := 0; !a.full; i++ {
		k := key{tank, i / tank.Model.Facings, i % tank.Model.Facings}
		pins[a.Picture(tank, k.frame, k.facing).area.Min.Y] = k
	}
	settle(t, a, pitch, 40, func() {
		for _, k := range pins {
			a.Picture(tank, k.frame, k.facing)
		}
		a.Picture(hq, 0, 0)
	})
	if a.coarser > 0 {
		t.Error("it went coarser, though little of the texture is in use")
	}
}

func TestACrowdedAtlasGoesCoarserAndRecovers(t *testing.T) {
	a, _, library := newAtlas(t, 120)
	tank := library.Variants("juggernaut", "")[0].Parts[0]
	settle(t, a, pitch, 40, func() {
		for facing := range tank.Model.Facings {
			a.Picture(tank, 0, facing)
		}
	})
	coarse := a.Picture(tank, 0, 0).Body.Scale
	for range 6 * calmFrames {
		a.Begin(pitch, 40, budget)
		a.Picture(tank, 0, 0)
	}
	if fine := a.Picture(tank, 0, 0).Body.Scale; coarse >= 40 || fine < 40 {
		t.Errorf("%v pixels a cell when crowded, and %v afterwards", coarse, fine)
	}
}

func TestShelvesNeverOverlapAndFreeCompletely(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		bounds := image.Rect(0, 0, 256, 256)
		s := shelves{width: 256, rows: spans{{0, 256}}}
		var held []image.Rectangle
		for range 80 {
			if i := rapid.IntRange(-len(held)-1, len(held)-1).Draw(t, "free"); i >= 0 {
				s.give(held[i])
				held = append(held[:i], held[i+1:]...)
			} else if r, ok := s.take(image.Pt(rapid.IntRange(1, 300).Draw(t, "w"), rapid.IntRange(1, 100).Draw(t, "h"))); ok {
				for _, other := range held {
					if other.Overlaps(r) || !r.In(bounds) {
						t.Fatalf("%v overlaps %v or the edge", r, other)
					}
				}
				held = append(held, r)
			}
		}
		for _, r := range held {
			s.give(r)
		}
		if _, ok := s.take(bounds.Max); !ok {
			t.Fatalf("space was lost: %+v", s)
		}
	})
}
