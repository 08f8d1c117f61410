package camera

import "math"

// Projection is a camera's transform with its trigonometry done.
type Projection struct {
	center         Vec
	middle         Point
	sinYaw, cosYaw float64
	across         float64 // pixels for a cell of ground, left to right
	along          float64 // pixels for a cell of ground, far to near
	up             float64 // pixels for a cell of height
}

// Projection returns the transform of the camera as it is now.
func (c Camera) Projection() Projection {
	sinYaw, cosYaw := math.Sincos(c.Yaw)
	sinPitch, cosPitch := math.Sincos(c.Pitch)
	return Projection{
		center: c.Center, middle: c.middle(), sinYaw: sinYaw, cosYaw: cosYaw,
		across: c.Zoom, along: c.Zoom * cosPitch, up: c.Zoom * sinPitch,
	}
}

// ToScreen returns where the point z cells above at is drawn.
func (p *Projection) ToScreen(at Vec, z float64) Point {
	x, y := at.X-p.center.X, at.Y-p.center.Y
	return Point{
		X: p.middle.X + (x*p.cosYaw+y*p.sinYaw)*p.across,
		Y: p.middle.Y + (y*p.cosYaw-x*p.sinYaw)*p.along - z*p.up,
	}
}

// ToGround returns the ground that is drawn at a point of the screen.
func (p *Projection) ToGround(at Point) Vec {
	right, near := (at.X-p.middle.X)/p.across, (at.Y-p.middle.Y)/p.along
	return Vec{
		X: p.center.X + right*p.cosYaw - near*p.sinYaw,
		Y: p.center.Y + right*p.sinYaw + near*p.cosYaw,
	}
}
