// Package bake draws a mesh on the CPU into a lit, supersampled picture and its shadow, a slice of work at a
// time. It imports only model.
//
// A picture is premultiplied RGBA with two conventions. Team colour is stored as magenta: min(r, b)-g of a
// pixel is to be replaced by that much of the owner's colour, as Tint does. Glow is colour in excess of alpha,
// which adds to what lies behind.
package bake

import "ironstep/render/internal/model"

// ShadowU and ShadowV are where the shadow of a point one cell high falls, in cells to the camera's right and
// toward the camera. The sun turns with the camera, so that one picture serves every yaw.
const ShadowU, ShadowV = 1.65, -0.55

// Shot says how a mesh is pictured.
type Shot struct {
	Facing   float32 // radians from the camera's right toward the camera
	Pitch    float32 // radians from straight down
	Scale    float32 // pixels a cell
	Grounded bool    // it stands on the ground, which darkens round it
}

// Sprite is a picture with a clear border.
type Sprite struct {
	Pix          []byte
	W, H         int
	FootX, FootY float32 // where the mesh's origin is, in pixels
	Scale        float32 // pixels a cell
}

// Baker makes one picture at a time, and reuses its memory for the next.
type Baker struct {
	Mesh model.Mesh // build this, then call Start
	// Body and Shadow are complete once Step reports so. The shadow is seen from straight above, and has
	// its coverage in every channel.
	Body, Shadow Sprite

	shot  Shot
	phase phase
	next  int // the face or row that the phase has reached

	light   light
	camera  layout
	across  int // samples along a pixel's side
	samples []model.Vec
	band    grid
	pixels  []pixel
	halo    [3]grid // the glow's red, green and blue, coarse
	glows   bool
	glowRow []model.Vec
	soft    grid
}

type phase uint8

const (
	done phase = iota
	casting
	softening
	shading
	finishing
)

// Slices of work. Work is counted in samples touched, with other costs scaled to match.
const (
	facesPerSlice = 256
	pixelsPerBand = 4096
	workPerFace   = 40
	workPerShade  = 60
	workPerPixel  = 16
)

// Start begins a picture of Mesh, and returns the work that took.
func (b *Baker) Start(shot Shot) int {
	b.shot, b.phase, b.next, b.glows = shot, casting, 0, false
	return b.aimLight() + len(b.Mesh.Faces)*workPerFace
}

// Step goes on with the picture until it is complete or budget is spent, and returns the work done.
func (b *Baker) Step(budget int) (work int, complete bool) {
	for b.phase != done && work < budget {
		switch b.phase {
		case casting:
			end := min(b.next+facesPerSlice, len(b.Mesh.Faces))
			work += b.light.shadows.draw(b.samples, b.Mesh.Faces[b.next:end])
			if b.next = end; end == len(b.Mesh.Faces) {
				b.phase, b.next = softening, 0
			}
		case softening:
			work += b.finishShadow()
			b.aimCamera()
			b.phase = shading
		case shading:
			work += b.rows(b.shadeRows, finishing)
			if b.phase == finishing {
				b.spreadHalo()
			}
		case finishing:
			work += b.rows(b.finishRows, done)
		}
	}
	return work, b.phase == done
}

// rows runs do on the next band of the body's rows, and moves to the phase then after the last.
func (b *Baker) rows(do func(from, to int) int, then phase) int {
	end := min(b.next+max(pixelsPerBand/b.Body.W, 4), b.Body.H)
	work := do(b.next, end)
	if b.next = end; end == b.Body.H {
		b.phase, b.next = then, 0
	}
	return work
}

// toMesh turns a direction from the camera's ground axes into the mesh's.
func (b *Baker) toMesh(v model.Vec) model.Vec { return v.Turn(model.Sincos(-b.shot.Facing)) }

func (b *Baker) aimCamera() {
	b.across = 3
	if b.shot.Scale > 50 {
		b.across = 2
	}
	sin, cos := model.Sincos(b.shot.Pitch)
	k := b.shot.Scale * float32(b.across)
	b.camera = layout{
		x:     b.toMesh(model.Vec{X: k}),
		y:     b.toMesh(model.Vec{Y: k * cos, Z: -k * sin}),
		depth: b.light.view,
	}
	margin := 2
	for i := range b.Mesh.Shown {
		if b.Mesh.Faces[i].Material.Glow > 0 {
			b.glows, margin = true, 2+3*b.haloStep()
			break
		}
	}
	b.samples = b.camera.fit(b.samples, b.Mesh.Points, b.across, margin)
	b.Body.size(&b.camera, b.across, b.shot.Scale)
	b.pixels = resize(b.pixels, b.Body.W*b.Body.H)
	for i := range b.halo {
		b.halo[i].reset(b.Body.W/b.haloStep()+2, b.Body.H/b.haloStep()+2, 0, 0)
	}
}

// size clears the sprite to cover a layout, with a pixel for each block of samples.
func (s *Sprite) size(l *layout, block int, scale float32) {
	s.W, s.H, s.Scale = l.w/block, l.h/block, scale
	s.FootX, s.FootY = (0.5-l.originX)/float32(block), (0.5-l.originY)/float32(block)
	s.Pix = resize(s.Pix, 4*s.W*s.H)
}

// Tint returns a stored pixel's red, green and blue with a team's colour in place of the magenta.
func Tint(stored, team model.Vec) model.Vec {
	amount := max(min(stored.X, stored.Z)-stored.Y, 0)
	return stored.Add(team.Sub(model.Vec{X: 1, Z: 1}).Mul(amount))
}
