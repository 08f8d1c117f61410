package paint

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/camera"
	"ironstep/sim/fixed"
)

// Spot is a point of the world, in cells.
type Spot struct{ X, Y, Z float64 }

// At returns the point on the ground at a position of the simulation.
func At(v fixed.Vec) Spot { return Spot{X: Cells(v.X), Y: Cells(v.Y)} }

// Cells returns a length of the simulation in cells.
func Cells(n fixed.Num) float64 { return float64(n) / float64(fixed.One) }

// Radians returns an angle of the simulation in radians.
func Radians(a fixed.Angle) float64 { return float64(a) * (2 * math.Pi / float64(fixed.Turn)) }

// Heading returns the level offset of a given length and heading.
func Heading(radians, length float64) Spot {
	sin, cos := math.Sincos(radians)
	return Spot{X: cos * length, Y: sin * length}
}

// Add returns s+o.
func (s Spot) Add(o Spot) Spot { return Spot{s.X + o.X, s.Y + o.Y, s.Z + o.Z} }

// Sub returns s-o.
func (s Spot) Sub(o Spot) Spot { return Spot{s.X - o.X, s.Y - o.Y, s.Z - o.Z} }

// Scale returns s made k times as long.
func (s Spot) Scale(k float64) Spot { return Spot{s.X * k, s.Y * k, s.Z * k} }

// Mix returns the point a share t of the way from s to o.
func (s Spot) Mix(o Spot, t float64) Spot { return s.Add(o.Sub(s).Scale(t)) }

// Dot returns the dot product.
func (s Spot) Dot(o Spot) float64 { return s.X*o.X + s.Y*o.Y + s.Z*o.Z }

// Len returns the length.
func (s Spot) Len() float64 { return math.Sqrt(s.Dot(s)) }

// Up returns s raised by z.
func (s Spot) Up(z float64) Spot { return Spot{s.X, s.Y, s.Z + z} }

// Cell returns the cell that holds s.
func (s Spot) Cell() fixed.Cell {
	return fixed.Cell{X: int32(math.Floor(s.X)), Y: int32(math.Floor(s.Y))}
}

// Ground returns the place under s.
func (s Spot) Ground() camera.Vec { return camera.Vec{X: s.X, Y: s.Y} }

// Stage is the camera and the sun of one frame.
type Stage struct {
	camera.Camera
	project camera.Projection

	// Scroll is the camera's centre in pixels from the world's origin. Between
	// two stages of one zoom and angle, every pixel shifts by its difference.
	Scroll image.Point
	// Window is the pixels for which Shows and Rows answer. It starts as the viewport.
	Window             image.Rectangle
	Right, Near        Spot // a cell to the right on the screen, and one towards the viewer
	SinPitch, CosPitch float64
	Shadow             Spot // from the foot of a post one cell high to its shadow's tip
	Sun                Spot // towards the sun, one cell long
	Calls              int  // draw calls so far
}

// NewStage moves c by under a pixel, so that its centre lies on a whole one.
// The sun turns with the camera: shadow is Stage.Shadow as seen facing north.
func NewStage(c camera.Camera, shadow Spot) Stage {
	s := Stage{Window: c.Viewport, Right: Heading(c.Yaw, 1), Near: Heading(c.Yaw+math.Pi/2, 1)}
	s.SinPitch, s.CosPitch = math.Sincos(c.Pitch)
	centre := Spot{X: c.Center.X, Y: c.Center.Y}
	s.Scroll = image.Pt(int(math.Round(centre.Dot(s.Right)*c.Zoom)), int(math.Round(centre.Dot(s.Near)*c.Zoom*s.CosPitch)))
	c.Center = s.Right.Scale(float64(s.Scroll.X) / c.Zoom).Add(s.Near.Scale(float64(s.Scroll.Y) / (c.Zoom * s.CosPitch))).Ground()
	s.Camera, s.project = c, c.Projection()
	s.Shadow = s.Right.Scale(shadow.X).Add(s.Near.Scale(shadow.Y))
	s.Sun = s.Shadow.Scale(-1).Up(1)
	s.Sun = s.Sun.Scale(1 / s.Sun.Len())
	return s
}

// Project returns where a point is drawn.
func (s *Stage) Project(p Spot) camera.Point { return s.project.ToScreen(p.Ground(), p.Z) }

// Under returns the ground that is drawn at a point of the screen.
func (s *Stage) Under(p camera.Point) camera.Vec { return s.project.ToGround(p) }

// Depth grows towards the viewer, in cells. It does not depend on the camera's centre.
func (s *Stage) Depth(p Spot) float64 { return p.X*s.Near.X + p.Y*s.Near.Y }

// Shows reports whether any of the window is within reach cells of a point of the screen.
func (s *Stage) Shows(p camera.Point, reach float64) bool {
	reach *= s.Zoom
	v := &s.Window
	return p.X > float64(v.Min.X)-reach && p.X < float64(v.Max.X)+reach &&
		p.Y > float64(v.Min.Y)-reach && p.Y < float64(v.Max.Y)+reach
}

// Sheet adds a quad that covers area of some image. That image's pixel p shows
// the screen's point origin+p×scale. Each corner gets its own position as its
// source, and the ground that it shows as its first two custom values.
func (s *Stage) Sheet(b *Batch, area image.Rectangle, origin image.Point, scale int) {
	quad := b.Quad()
	for i, p := range [4]image.Point{area.Min, {area.Max.X, area.Min.Y}, {area.Min.X, area.Max.Y}, area.Max} {
		shown := origin.Add(p.Mul(scale))
		ground := s.Under(camera.Point{X: float64(shown.X), Y: float64(shown.Y)})
		x, y := float32(p.X), float32(p.Y)
		quad[i] = ebiten.Vertex{DstX: x, DstY: y, SrcX: x, SrcY: y, Custom0: float32(ground.X), Custom1: float32(ground.Y)}
	}
}

// Rows yields, for each row of bounds, the run of cells that may show: those
// whose ground is within reach cells of the window, or that rise or cast
// a shadow into it if they are height cells high.
func (s *Stage) Rows(bounds image.Rectangle, reach, height float64, yield func(y, from, to int)) {
	centre := s.Under(camera.Point{X: float64(s.Window.Min.X+s.Window.Max.X) / 2, Y: float64(s.Window.Min.Y+s.Window.Max.Y) / 2})
	across := float64(s.Window.Dx())/2/s.Zoom + reach
	along := float64(s.Window.Dy())/2/s.Zoom/s.CosPitch + reach
	// Shadows fall to the right, and away from the viewer.
	left, rise := height*s.Shadow.Dot(s.Right), height*max(s.SinPitch/s.CosPitch, -s.Shadow.Dot(s.Near))
	sideways, lengthways := (across+left)*math.Abs(s.Right.Y), (along+rise)*math.Abs(s.Near.Y)
	top, bottom := int(centre.Y-sideways-lengthways)-2, int(centre.Y+sideways+lengthways)+2
	for y := max(bounds.Min.Y, top); y < min(bounds.Max.Y, bottom); y++ {
		from, to := float64(bounds.Min.X)-centre.X, float64(bounds.Max.X)-centre.X
		dy := float64(y) + 0.5 - centre.Y
		from, to = narrow(from, to, s.Right.X, -across-left-dy*s.Right.Y, across-dy*s.Right.Y)
		from, to = narrow(from, to, s.Near.X, -along-dy*s.Near.Y, along+rise-dy*s.Near.Y)
		if from < to {
			yield(y, max(int(math.Floor(from+centre.X)), bounds.Min.X), min(int(math.Ceil(to+centre.X)), bounds.Max.X))
		}
	}
}

// narrow returns the part of the range from..to in which lo <= x×slope <= hi.
func narrow(from, to, slope, lo, hi float64) (float64, float64) {
	if slope < 0 {
		lo, hi = hi, lo
	}
	if slope != 0 {
		return Larger(from, lo/slope), Smaller(to, hi/slope)
	}
	if lo <= 0 && hi >= 0 {
		return from, to
	}
	return 0, 0
}
