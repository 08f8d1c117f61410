// Package atlas keeps the pictures of model parts in one texture of fixed size, and bakes them as they are
// asked for, within a budget for each frame. It imports model and bake.
//
// A request is always answered. Until its picture is made the nearest one stands in, or a rough one is made at
// once. When the texture fills, the pictures unused for longest go; if those in use fill it, all are made
// coarser; and each part has a small place of its own that nothing else can take.
package atlas

import (
	"image"
	"math"

	"ironstep/render/internal/bake"
	"ironstep/render/internal/model"
)

// Texture is where the pictures are kept.
type Texture interface {
	// Write replaces an area with RGBA pixels, which it must not keep.
	Write(area image.Rectangle, pix []byte)
}

// Unlimited is a budget under which every picture is made as soon as it is asked for.
const Unlimited = 1 << 28

// PitchStep is the angle between the pitches at which pictures are made.
const PitchStep = 7.5 * math.Pi / 180

const (
	baseScale   = 40  // pixels a cell at level 0; each level is √2 finer
	crispZoom   = 70  // below this, pictures are finer than the screen, since filtering would blur small figures
	maxReach    = 380 // pixels from a picture's foot to its furthest point; a closer view magnifies it
	roughReach  = 26  // of a picture made at once
	draftReach  = 85
	worthDraft  = 0.3 // how wrong a stand-in must be
	plainlyBad  = 0.5 // a stand-in this wrong is worth extra work to replace
	hurry       = 2   // how many budgets a frame may spend on that
	calmFrames  = 240 // after the texture last overflowed, before finer pictures are tried
	coarseAfter = 20  // frames between steps to coarser pictures
)

// Picture is one part in one frame and facing. It is valid until the next Begin.
type Picture struct {
	Body, Shadow  Region
	Facing, Pitch float32 // radians, as baked

	key  key
	pose model.Pose
	area image.Rectangle
	used int // the last frame that drew it
}

// Region is a sprite's place in the texture.
type Region struct {
	X, Y, W, H   float32
	FootX, FootY float32 // from X and Y
	Scale        float32 // pixels a cell
}

type key struct {
	part          *model.Part
	frame, facing int
}

// slot is what the atlas knows of one key.
type slot struct {
	own    *Picture // perhaps for another pitch or scale
	shown  *Picture // the answer, if answer is this frame
	answer int
	uses   int // in that frame
}

// album holds one part's pictures.
type album struct {
	slots    []slot
	pictures []*Picture
	reserve  *Picture
}

type wish struct {
	key
	wrong float32 // how bad the stand-in is
	worth float32 // how much better the frame would look with it, for its cost
}

// Atlas is the cache. It is not safe for concurrent use.
type Atlas struct {
	texture Texture
	size    image.Point
	top     int // the first row below the reserved places
	space   shelves
	albums  []album
	pix     []byte

	frame        int
	pitch, scale float32
	budget, work int
	coarser      int  // levels given up for lack of room
	overflowed   int  // the last frame in which the pictures in use were too many
	full         bool // a picture has found no room in this frame
	sweepAt      int  // the row at which the next band is cleared
	swept        int  // rows cleared lately
	coarsened    int
	demand       int // pixels that this frame's pictures would take if all were made

	wishes []wish
	slow   bake.Baker // works through the wishes, across frames
	baking key
	goal   bake.Shot  // what baking should have
	shot   bake.Shot  // what it is getting
	quick  bake.Baker // for pictures needed at once
}

// New returns an empty atlas for a library's parts, on a texture of that size. The size must leave room below
// the parts' reserved places, which take 3,200 pixels each.
func New(library *model.Library, texture Texture, size image.Point) *Atlas {
	a := &Atlas{texture: texture, size: size, albums: make([]album, library.Parts), frame: 1}
	a.top = a.reservedArea(library.Parts).Max.Y
	if a.top >= size.Y {
		panic("atlas: the texture is smaller than its reserved places")
	}
	a.space = shelves{width: size.X, rows: spans{{a.top, size.Y - a.top}}}
	return a
}

// Begin starts a frame seen at a pitch in radians and a zoom in pixels a cell, and spends up to budget on the
// pictures that the last frame lacked. Work is counted as bake counts it, so a run repeats exactly.
func (a *Atlas) Begin(pitch, zoom float32, budget int) {
	a.adjustDetail()
	level := 2*math.Log2(float64(zoom)/baseScale) - 0.3
	if zoom < crispZoom {
		level += 0.7
	}
	level = min(max(math.Ceil(level), -4), 5) - float64(a.coarser)
	a.scale = float32(baseScale * math.Exp2(level/2))
	a.pitch = float32(math.Round(float64(pitch)/PitchStep) * PitchStep)
	a.budget, a.work = budget, 0
	a.grantWishes()
	a.wishes, a.demand, a.full = a.wishes[:0], 0, false
	a.frame++
}

// Lacking returns how many of this frame's pictures were stand-ins.
func (a *Atlas) Lacking() int { return len(a.wishes) }

func (a *Atlas) adjustDetail() {
	a.swept = max(a.swept-1, 0)
	switch {
	case a.overflowed >= a.frame-1 && a.overflowed > 0 && a.frame-a.coarsened >= coarseAfter:
		a.coarser, a.coarsened, a.swept = min(a.coarser+1, 6), a.frame, 0
	case a.coarser > 0 && a.frame-max(a.overflowed, a.coarsened) > calmFrames && a.demand < a.capacity()/5:
		a.coarser, a.coarsened = a.coarser-1, a.frame
	}
}

func (a *Atlas) slot(k key) *slot {
	album, facings := &a.albums[k.part.ID], k.part.Model.Facings
	if album.slots == nil {
		album.slots = make([]slot, k.part.Frames()*facings)
	}
	return &album.slots[k.frame*facings+k.facing]
}

// wanted returns the shot that a key should have in the present view.
func (a *Atlas) wanted(k key) bake.Shot {
	m := k.part.Model
	return bake.Shot{
		Facing: float32(k.facing) * 2 * math.Pi / float32(m.Facings), Pitch: a.pitch,
		Scale: min(a.scale, maxReach/k.part.Span), Grounded: !m.Airborne && k.part == m.Parts[0],
	}
}

func (p *Picture) is(shot bake.Shot) bool {
	return p != nil && p.Pitch == shot.Pitch && p.Body.Scale == shot.Scale
}

// Picture returns the best picture there is of a part's frame, at a facing below its model's Facings.
func (a *Atlas) Picture(part *model.Part, frame, facing int) *Picture {
	k := key{part, frame, facing}
	s := a.slot(k)
	if s.answer != a.frame {
		s.shown, s.answer, s.uses = a.choose(k, s), a.frame, 0
		s.shown.used = a.frame
		magnify := min(a.scale, maxReach/part.Span) / s.shown.Body.Scale
		a.demand += int(float32(s.shown.area.Dx()*s.shown.area.Dy()) * magnify * magnify)
	}
	s.uses++
	return s.shown
}
