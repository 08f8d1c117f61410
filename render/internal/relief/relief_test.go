package relief

import (
	"image"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ironstep/render/camera"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const side = 8

func parse(t rapid.TB, rows string) *rules.Map {
	m, err := rules.ParseMap([]byte("[map]\nterrain = '''\n" + rows + "'''"))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func anyMap(t *rapid.T) *rules.Map {
	var rows strings.Builder
	for i := range side * side {
		rows.WriteString(rapid.SampledFrom(strings.Split("...^^^/#", "")).Draw(t, "mark"))
		if i%side == side-1 {
			rows.WriteString("\n")
		}
	}
	return parse(t, rows.String())
}

func anyPlace(t *rapid.T) camera.Vec {
	const steps = 997 // a prime, so that no place lies exactly on a cliff
	at := func() float64 { return (float64(rapid.IntRange(0, side*steps-1).Draw(t, "at")) + 0.3) / steps }
	return camera.Vec{X: at(), Y: at()}
}

func anyCamera(t *rapid.T) camera.Camera {
	return camera.Camera{
		Viewport: image.Rect(0, 0, 800, 600), Center: camera.Vec{X: 4, Y: 4}, Zoom: rapid.Float64Range(10, camera.MaxZoom).Draw(t, "zoom"),
		Pitch: rapid.Float64Range(0, math.Pi/3).Draw(t, "pitch"), Yaw: rapid.Float64Range(0, 2*math.Pi).Draw(t, "yaw"),
	}
}

func TestTheGroundHasNoStepWhereUnitsCanGo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := anyMap(t)
		r, along := New(m), rapid.Float64Range(0.001, 0.999).Draw(t, "along")
		for c := range m.Bounds().Cells {
			x, y := float64(c.X), float64(c.Y)
			for d, edge := range map[fixed.Cell]camera.Vec{{X: 1}: {X: x + 1, Y: y + along}, {Y: 1}: {X: x + along, Y: y + 1}} {
				const hair = 1e-6
				step := r.Height(camera.Vec{X: edge.X + hair, Y: edge.Y + hair}) - r.Height(camera.Vec{X: edge.X - hair, Y: edge.Y - hair})
				if n := c.Add(d); m.At(c).Passable() && m.At(n).Passable() && m.CanStep(c, n) && math.Abs(step) > 10*hair {
					t.Fatalf("the ground steps by %v from %v to %v", step, c, n)
				}
			}
			if z := r.Height(camera.Vec{X: x + 0.5, Y: y + 0.5}); m.At(c) == rules.Ground && z != Rise*float64(m.Level(c)) {
				t.Fatalf("%v is %v high on level %d", c, z, m.Level(c))
			}
		}
	})
}

func TestARampBetweenRocksRisesEvenly(t *testing.T) {
	r := New(parse(t, ".###^\n.///^\n.###^\n"))
	for x := 0.5; x <= 4.5; x += 0.125 {
		if got, want := r.Height(camera.Vec{X: x, Y: 1.5}), Rise*(x-0.5)/4; math.Abs(got-want) > 1e-9 {
			t.Errorf("at %v it is %v high, want %v", x, got, want)
		}
	}
}

func TestAircraftRiseSmoothlyBeforeACliff(t *testing.T) {
	r, last := New(parse(t, "......^^^^^^\n")), 0.0
	for x := 0.0; x < 12; x += 0.05 {
		at := camera.Vec{X: x, Y: 0.5}
		z := r.Overhead(at)
		if z < r.Height(at)-1e-9 || z < last-1e-9 || z > last+0.05 {
			t.Fatalf("at %v the height goes from %v to %v", x, last, z)
		}
		last = z
	}
}

// Ground that is drawn at a point is found there, unless nearer ground hides it.
func TestAPlaceIsFoundWhereItIsDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, c, at := New(anyMap(t)), anyCamera(t), anyPlace(t)
		z, slant := r.Height(at), math.Tan(c.Pitch)
		for up := 0.001; z+up < Rise; up += 0.001 {
			if r.Height(camera.Vec{X: at.X - math.Sin(c.Yaw)*slant*up, Y: at.Y + math.Cos(c.Yaw)*slant*up}) >= z+up {
				return
			}
		}
		if got := r.Under(c, c.ToScreen(at, z)); math.Hypot(got.X-at.X, got.Y-at.Y) > 0.1 {
			t.Fatalf("%v is found at %v", at, got)
		}
	})
}

// What is found at any point is drawn there, or at the nearer end of a cliff's face.
func TestWhatIsFoundAtAPointIsDrawnThere(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r, c := New(anyMap(t)), anyCamera(t)
		point := c.ToScreen(anyPlace(t), 0)
		found := r.Under(c, point)
		drawn := c.ToScreen(found, r.Height(found))
		if miss := math.Hypot(drawn.X-point.X, drawn.Y-point.Y) / c.Zoom; miss > (Rise/2+0.1)*math.Sin(c.Pitch)+1e-6 {
			t.Fatalf("%v is drawn %v cells from the point at which it is found", found, miss)
		}
	})
}
