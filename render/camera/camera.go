// Package camera owns the transform between the world and the screen, and its
// inverse. It imports only the standard library.
//
// The world is measured in cells: x runs east, y south and z up. Cell (c, r)
// covers c <= x < c+1 and r <= y < r+1. The screen is measured in the pixels of
// the image that is drawn on. The projection is orthographic.
package camera

import (
	"cmp"
	"image"
	"math"
)

// The closest view, and the 3D view's starting pose.
const (
	MaxZoom     = 256 // pixels a cell
	TiltedPitch = math.Pi / 4
	TiltedYaw   = math.Pi / 8
)

const (
	minZoom     = 10
	defaultZoom = 48 // for a screen of one pixel a point
	maxPitch    = math.Pi / 3
)

// The angles at which a camera comes to rest.
const (
	yawStep   = 2 * math.Pi / 64
	pitchStep = maxPitch / 8
)

// Vec is a place on the ground, in cells.
type Vec struct{ X, Y float64 }

// Point is a place on the screen, in pixels.
type Point struct{ X, Y float64 }

// Camera is a point of view. It is a plain value, which can be copied and
// stored. The methods that change it keep Zoom, Pitch and Yaw in range.
type Camera struct {
	Viewport image.Rectangle // the part of the screen that shows the world
	Center   Vec             // the ground in the middle of the viewport
	Zoom     float64         // pixels a cell across the screen, from 10 to MaxZoom
	Pitch    float64         // radians from straight down, up to π/3
	Yaw      float64         // radians clockwise from facing north, below 2π
	// MinZoom, unless 0, is the least Zoom in place of 10. Further out a frame has many more figures to draw.
	MinZoom float64 `json:",omitzero"`
}

// Flat returns a camera that looks straight down on center, with north up.
func Flat(viewport image.Rectangle, center Vec) Camera {
	return Camera{Viewport: viewport, Center: center, Zoom: defaultZoom}
}

// Tilted returns the camera that the 3D view starts with.
func Tilted(viewport image.Rectangle, center Vec) Camera {
	return Camera{Viewport: viewport, Center: center, Zoom: defaultZoom, Pitch: TiltedPitch, Yaw: TiltedYaw}
}

// ToScreen returns where the point z cells above at is drawn. To project many
// points, take a Projection once.
func (c Camera) ToScreen(at Vec, z float64) Point {
	p := c.Projection()
	return p.ToScreen(at, z)
}

// ToGround returns the ground that is drawn at a point of the screen.
func (c Camera) ToGround(at Point) Vec {
	p := c.Projection()
	return p.ToGround(at)
}

// Footprint returns the ground under the viewport's corners, clockwise from
// the top left: the frame that a minimap shows.
func (c Camera) Footprint() [4]Vec {
	p := c.Projection()
	left, top := float64(c.Viewport.Min.X), float64(c.Viewport.Min.Y)
	right, bottom := float64(c.Viewport.Max.X), float64(c.Viewport.Max.Y)
	return [4]Vec{
		p.ToGround(Point{left, top}), p.ToGround(Point{right, top}),
		p.ToGround(Point{right, bottom}), p.ToGround(Point{left, bottom}),
	}
}

// Pan moves the view right and down by so many pixels. To drag the ground
// with a pointer, pass the opposite of the pointer's movement.
func (c *Camera) Pan(dx, dy float64) {
	middle := c.middle()
	c.Center = c.ToGround(Point{middle.X + dx, middle.Y + dy})
}

// ZoomAt magnifies by factor, and keeps the ground under pivot in place.
func (c *Camera) ZoomAt(pivot Point, factor float64) {
	ground := c.ToGround(pivot)
	c.Zoom = min(max(c.Zoom*factor, cmp.Or(c.MinZoom, minZoom)), MaxZoom)
	c.pin(ground, pivot)
}

// Rotate turns the camera clockwise about its centre, so that the ground
// appears to turn the other way.
func (c *Camera) Rotate(radians float64) {
	turns := (c.Yaw + radians) / (2 * math.Pi)
	c.Yaw = math.Mod((turns-math.Floor(turns))*2*math.Pi, 2*math.Pi)
}

// RotateAt is Rotate, but keeps the ground under pivot in place.
func (c *Camera) RotateAt(pivot Point, radians float64) {
	ground := c.ToGround(pivot)
	c.Rotate(radians)
	c.pin(ground, pivot)
}

// Tilt pitches the camera towards the horizon; a negative angle flattens it.
func (c *Camera) Tilt(radians float64) {
	c.Pitch = min(max(c.Pitch+radians, 0), maxPitch)
}

// Settle eases the camera, over about a fifth of a second, to the nearest of
// the angles at which figures are sharpest. Call it with each frame's length
// while the player is neither turning nor tilting.
func (c *Camera) Settle(seconds float64) {
	ease := func(angle, step float64) float64 {
		rest := math.Round(angle/step) * step
		return min(max(rest, angle-step*seconds*3), angle+step*seconds*3)
	}
	c.Yaw = math.Mod(ease(c.Yaw, yawStep), 2*math.Pi)
	c.Pitch = min(ease(c.Pitch, pitchStep), maxPitch)
}

// Confine keeps the centre on a map of so many cells.
func (c *Camera) Confine(width, height int) {
	c.Center.X = min(max(c.Center.X, 0), float64(width))
	c.Center.Y = min(max(c.Center.Y, 0), float64(height))
}

// pin moves the camera until ground is drawn at a point of the screen.
func (c *Camera) pin(ground Vec, at Point) {
	now := c.ToGround(at)
	c.Center.X += ground.X - now.X
	c.Center.Y += ground.Y - now.Y
}

func (c Camera) middle() Point {
	v := c.Viewport
	return Point{float64(v.Min.X+v.Max.X) / 2, float64(v.Min.Y+v.Max.Y) / 2}
}
