package bake

import (
	"bytes"
	"math"
	"testing"

	"ironstep/render/internal/model"
	"ironstep/render/internal/model/modeltest"
)

// shoot bakes a part's frame in slices of a budget, and returns the work of the largest slice and of all.
func shoot(b *Baker, part *model.Part, frame int, shot Shot, budget int) (largest, total int) {
	b.Mesh.Build(part, frame)
	total = b.Start(shot)
	for complete := false; !complete; {
		var work int
		work, complete = b.Step(budget)
		largest, total = max(largest, work), total+work
	}
	return largest, total
}

// weigh returns a sprite's coverage in square cells, and the middle of it in cells from the foot.
func weigh(s *Sprite) (area, x, y float32) {
	for i := 0; i < s.W*s.H; i++ {
		a := float32(s.Pix[4*i+3]) / 255
		area, x, y = area+a, x+a*(float32(i%s.W)+0.5-s.FootX), y+a*(float32(i/s.W)+0.5-s.FootY)
	}
	return area / s.Scale / s.Scale, x / area / s.Scale, y / area / s.Scale
}

// touchesBorder reports whether anything was cut off: the ring inside the clear border holds more than outline.
func touchesBorder(s *Sprite) bool {
	for i, v := range s.Pix {
		x, y := i/4%s.W, i/4/s.W
		if fromEdge := min(x, y, s.W-1-x, s.H-1-y); fromEdge == 0 && v != 0 || fromEdge == 1 && v > 175 {
			return true
		}
	}
	return false
}

func TestNothingIsClipped(t *testing.T) {
	var b Baker
	for i, m := range modeltest.All(t) {
		for _, part := range m.Parts {
			for _, frame := range []int{0, max(part.Frames()-12, 0), part.Frames() - 3, part.Frames() - 1} {
				shot := Shot{Facing: float32(i + frame), Pitch: float32(i%5) * 0.26, Scale: float32(10 + i%4*14), Grounded: !m.Airborne}
				shoot(&b, part, frame, shot, math.MaxInt)
				if touchesBorder(&b.Body) || touchesBorder(&b.Shadow) {
					t.Errorf("%s %s, frame %d, is clipped in %+v", m.Name, m.Look, frame, shot)
				}
				if area, _, _ := weigh(&b.Body); frame == 0 && area == 0 {
					t.Errorf("%s %s is invisible in %+v", m.Name, m.Look, shot)
				}
			}
		}
	}
}

func TestPicturesFollowTheProjection(t *testing.T) {
	library := modeltest.Library(t)
	var b Baker
	shoot(&b, library.Variants("power_plant", "foundry")[0].Parts[0], 0, Shot{Scale: 60}, math.MaxInt)
	if area, x, y := weigh(&b.Body); area < 1.94*1.94 || area > 2*2 || abs(x) > 0.01 || abs(y) > 0.01 {
		t.Errorf("a square 1.94 wide, from above, covers %v about (%v, %v)", area, x, y)
	}
	tree := library.Variants("tree", "snow")[0].Parts[0]
	shoot(&b, tree, 0, Shot{Pitch: 1, Facing: 2, Scale: 60}, math.MaxInt)
	if _, x, y := weigh(&b.Body); abs(x) > 0.05 || y > -0.3 {
		t.Errorf("a tree stands at (%v, %v) from its foot", x, y)
	}
	if _, x, y := weigh(&b.Shadow); x < 0.3 || abs(y/x-ShadowV/ShadowU) > 0.08 {
		t.Errorf("its shadow lies at (%v, %v)", x, y)
	}
}

func TestSlicesAreSmallAndChangeNothing(t *testing.T) {
	library := modeltest.Library(t)
	hq, shot := library.Variants("hq", "meridian")[0].Parts[0], Shot{Facing: 0.4, Pitch: 0.8, Scale: 113, Grounded: true}
	var whole, sliced Baker
	shoot(&whole, hq, 0, shot, math.MaxInt)
	shoot(&sliced, library.Variants("airship", "")[0].Parts[0], 0, shot, 1) // leaves its buffers dirty
	if largest, total := shoot(&sliced, hq, 0, shot, 1); largest > total/10 {
		t.Errorf("one slice was %d of %d", largest, total)
	}
	if !bytes.Equal(whole.Body.Pix, sliced.Body.Pix) || !bytes.Equal(whole.Shadow.Pix, sliced.Shadow.Pix) {
		t.Error("baking in slices changes the picture")
	}
}

func TestTeamColourIsClearOnEveryUnitAndAbsentFromScenery(t *testing.T) {
	var b Baker
	for _, m := range modeltest.All(t) {
		var held model.Pose // a house shows a colour only with a garrison
		held.Amount[model.Fill] = 1
		b.Mesh.BuildWhole(m, held)
		b.Start(Shot{Facing: 0.5, Pitch: 0.8, Scale: 40})
		b.Step(math.MaxInt)
		var tinted, solid float32
		for pix := b.Body.Pix; len(pix) > 0; pix = pix[4:] {
			stored := model.Vec{X: float32(pix[0]), Y: float32(pix[1]), Z: float32(pix[2])}
			if pix[3] == 255 {
				solid++
			}
			if Tint(stored, model.Vec{Y: 1}).Y-stored.Y > 30 {
				tinted++
			}
		}
		scenery := m.Loose || m.Look == "bridge"
		if share := tinted / solid; scenery && tinted > 0 || !scenery && share < 0.09 {
			t.Errorf("%s %s is %.0f%% team colour", m.Name, m.Look, share*100)
		}
	}
}

// BenchmarkBake reports the time for a unit of work too, which is what a frame's budget is counted in.
func BenchmarkBake(b *testing.B) {
	library := modeltest.Library(b)
	for _, name := range []string{"rifleman", "heavy_tank", "refinery"} {
		b.Run(name, func(b *testing.B) {
			var baker Baker
			var work int
			part := library.Variants(name, "foundry")[0].Parts[0]
			for b.Loop() {
				_, work = shoot(&baker, part, 0, Shot{Facing: 0.5, Pitch: 0.8, Scale: 57, Grounded: true}, math.MaxInt)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N)/float64(work), "ns/work")
		})
	}
}
