package camera

import (
	"image"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func anyCamera(t *rapid.T) Camera {
	corner := image.Pt(rapid.IntRange(0, 400).Draw(t, "left"), rapid.IntRange(0, 400).Draw(t, "top"))
	size := image.Pt(rapid.IntRange(1, 3840).Draw(t, "width"), rapid.IntRange(1, 2160).Draw(t, "height"))
	return Camera{
		Viewport: image.Rectangle{Min: corner, Max: corner.Add(size)},
		Center:   Vec{X: rapid.Float64Range(0, 256).Draw(t, "x"), Y: rapid.Float64Range(0, 256).Draw(t, "y")},
		Zoom:     rapid.Float64Range(minZoom, MaxZoom).Draw(t, "zoom"),
		Pitch:    rapid.Float64Range(0, maxPitch).Draw(t, "pitch"),
		Yaw:      rapid.Float64Range(0, 2*math.Pi).Draw(t, "yaw"),
	}
}

func anyPoint(t *rapid.T) Point {
	return Point{X: rapid.Float64Range(-100, 4300).Draw(t, "px"), Y: rapid.Float64Range(-100, 2600).Draw(t, "py")}
}

func near(a, b Point) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 1e-6 }

func TestScreenToWorldAndBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, p := anyCamera(t), anyPoint(t)
		if back := c.ToScreen(c.ToGround(p), 0); !near(back, p) {
			t.Fatalf("%v came back as %v", p, back)
		}
	})
}

func TestGesturesKeepTheGroundUnderThePointer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, p := anyCamera(t), anyPoint(t)
		ground := c.ToGround(p)
		c.ZoomAt(p, rapid.Float64Range(0.01, 100).Draw(t, "factor"))
		c.RotateAt(p, rapid.Float64Range(-20, 20).Draw(t, "turn"))
		c.Pan(30, -40)
		if got, want := c.ToScreen(ground, 0), (Point{X: p.X - 30, Y: p.Y + 40}); !near(got, want) {
			t.Fatalf("the ground is at %v, want %v", got, want)
		}
		c.Tilt(rapid.Float64Range(-3, 3).Draw(t, "tilt"))
		if c.Zoom < minZoom || c.Zoom > MaxZoom || c.Yaw < 0 || c.Yaw >= 2*math.Pi ||
			c.Pitch < 0 || c.Pitch > maxPitch {
			t.Fatalf("out of range: %+v", c)
		}
	})
}

func TestKnownPoses(t *testing.T) {
	for _, tc := range []struct {
		name       string
		pitch, yaw float64
		at         Vec
		z          float64
		want       Point
	}{
		{"flat: east is right, and height is unseen", 0, 0, Vec{X: 1}, 5, Point{X: 110, Y: 50}},
		{"facing east: east is up", 0, math.Pi / 2, Vec{X: 1}, 0, Point{X: 100, Y: 40}},
		{"pitched: the ground is foreshortened", math.Pi / 3, 0, Vec{Y: 2}, 0, Point{X: 100, Y: 60}},
		{"pitched: height rises", math.Pi / 6, 0, Vec{}, 2, Point{X: 100, Y: 40}},
	} {
		c := Camera{Viewport: image.Rect(0, 0, 200, 100), Zoom: 10, Pitch: tc.pitch, Yaw: tc.yaw}
		if got := c.ToScreen(tc.at, tc.z); !near(got, tc.want) {
			t.Errorf("%s: got %v, want %v", tc.name, got, tc.want)
		}
	}
}

func TestSettlingComesToRestNearby(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		start := anyCamera(t)
		c := start
		for range 12 {
			c.Settle(1.0 / 60)
		}
		rest := c
		c.Settle(1)
		if c != rest || math.Abs(c.Pitch-start.Pitch) > 0.07 || math.Cos(c.Yaw-start.Yaw) < 0.998 {
			t.Fatalf("%+v settled at %+v, then moved to %+v", start, rest, c)
		}
	})
}
