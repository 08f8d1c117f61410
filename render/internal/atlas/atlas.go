// Package atlas keeps the pictures of model parts in one texture of fixed size, and bakes them as they are
// asked for, within a budget for each frame. It imports model and bake.
//
// A request is always answered. Until its picture is made the nearest one stands in, or a rough one is made at
// once. When the texture fills, the pictures unused for longest go; if those in use fill it, all are made
// coarser; and each part has a small place of its own that nothing else can take.
package atlas

import (
	"cmp"
	"image"
	"math"
	"slices"

	"ironstep/render/internal/bake"
	"ironstep/render/internal/model"
)

// Texture is where the pictures are kept.
type Texture interface {
	// Write replaces an area with RGBA pixels, which it must not keep.
	Write(area image.Rectangle, pix []byte)
}

// Unlimited is a budget under which every picture is made as soon as it is asked for.
const Unlimited = math.MaxInt32

// PitchStep is the angle between the pitches at which pictures are made.
const PitchStep = 7.5 * math.Pi / 180

const (
	baseScale   = 40  // pixels a cell at level 0; each level is √2 finer
	crispZoom   = 70  // below this, pictures are finer than the screen, since filtering would blur small figures
	maxReach    = 380 // pixels from a picture's foot to its furthest point; a closer view magnifies it
	roughReach  = 26
	plainlyBad  = 0.5 // a stand-in this wrong is worth extra work to replace
	hurry       = 3   // how many budgets a frame may spend on that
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
}

// Atlas is the cache. It is not safe for concurrent use.
type Atlas struct {
	texture Texture
	size    image.Point
	space   shelves
	albums  []album
	pix     []byte

	frame        int
	pitch, scale float32
	budget, work int
	coarser      int // levels given up for lack of room
	overflowed   int // the last frame in which a picture found no room
	coarsened    int
	drawnArea    int // of the pictures drawn in this frame

	wishes []wish
	slow   bake.Baker // works through the wishes, across frames
	baking key
	shot   bake.Shot
	quick  bake.Baker // for pictures needed at once
}

// New returns an empty atlas for a library's parts, on a texture of that size. The size must leave room below
// the parts' reserved places, which take 3,200 pixels each.
func New(library *model.Library, texture Texture, size image.Point) *Atlas {
	a := &Atlas{texture: texture, size: size, albums: make([]album, library.Parts), frame: 1}
	top := a.reservedArea(library.Parts).Max.Y
	if top >= size.Y {
		panic("atlas: the texture is smaller than its reserved places")
	}
	a.space = shelves{width: size.X, rows: spans{{top, size.Y - top}}}
	return a
}

// Begin starts a frame seen at a pitch in radians and a zoom in pixels a cell, and spends up to budget on the
// pictures that the last frame lacked. Work is counted as bake counts it, so a run repeats exactly.
func (a *Atlas) Begin(pitch, zoom float32, budget int) {
	a.adjustDetail()
	level := 2*math.Log2(float64(zoom)/baseScale) - 0.15
	if zoom < crispZoom {
		level += 0.55
	}
	level = min(max(math.Ceil(level), -4), 5) - float64(a.coarser)
	a.scale = float32(baseScale * math.Exp2(level/2))
	a.pitch = float32(math.Round(float64(pitch)/PitchStep) * PitchStep)
	a.budget, a.work, a.drawnArea = budget, 0, 0
	a.grantWishes()
	a.wishes = a.wishes[:0]
	a.frame++
}

// Lacking returns how many of this frame's pictures were stand-ins.
func (a *Atlas) Lacking() int { return len(a.wishes) }

func (a *Atlas) adjustDetail() {
	switch {
	case a.overflowed >= a.frame-1 && a.overflowed > 0 && a.frame-a.coarsened >= coarseAfter:
		a.coarser, a.coarsened = min(a.coarser+1, 6), a.frame
	case a.coarser > 0 && a.frame-max(a.overflowed, a.coarsened) > calmFrames && a.drawnArea < a.size.X*a.size.Y/8:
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
		Scale: min(a.scale, maxReach/k.part.Reach), Grounded: !m.Airborne && k.part == m.Parts[0],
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
		s.shown, s.answer = a.choose(k, s), a.frame
		if s.shown.used != a.frame {
			s.shown.used = a.frame
			a.drawnArea += s.shown.area.Dx() * s.shown.area.Dy()
		}
	}
	return s.shown
}

func (a *Atlas) choose(k key, s *slot) *Picture {
	shot := a.wanted(k)
	if s.own.is(shot) {
		return s.own
	}
	best, wrong := a.nearest(k, shot)
	now, needed := shot, a.budget == Unlimited
	if !needed && (best == nil || s.own == nil && wrong >= 1 && a.work < hurry*a.budget) {
		now.Scale, needed = min(shot.Scale, roughReach/k.part.Reach), true
	}
	if needed && a.overflowed != a.frame {
		a.bakeNow(k, now)
		a.keep(k, now, &a.quick)
		if s.own.is(shot) {
			return s.own
		}
		best, wrong = a.nearest(k, shot)
	}
	if best == nil {
		best, wrong = a.fillReserve(k, shot), 1
	}
	a.wishes = append(a.wishes, wish{k, wrong})
	return best
}

// nearest returns the picture of a part that is most like a shot, and how wrong it looks: 1 is plainly wrong.
func (a *Atlas) nearest(k key, shot bake.Shot) (best *Picture, wrong float32) {
	album, pose, m := &a.albums[k.part.ID], k.part.Pose(k.frame), k.part.Model
	perFacing := 2 * 2 * math.Pi / float32(m.Facings)
	if m.Loose {
		perFacing = 0.02
	}
	best, wrong = album.reserve, 100
	for _, p := range album.pictures {
		turn := (p.key.facing - k.facing + m.Facings) % m.Facings
		w := float32(min(turn, m.Facings-turn))*perFacing + max(p.Pitch-shot.Pitch, shot.Pitch-p.Pitch) +
			min(0.2*(max(shot.Scale/p.Body.Scale, 0.5*p.Body.Scale/shot.Scale, 1)-1), 0.9)
		if w < wrong {
			if w += k.part.Distance(&p.pose, &pose); w < wrong {
				best, wrong = p, w
			}
		}
	}
	return best, wrong
}

func (a *Atlas) bakeNow(k key, shot bake.Shot) {
	a.quick.Mesh.Build(k.part, k.frame)
	started := a.quick.Start(shot)
	work, _ := a.quick.Step(math.MaxInt32)
	a.work = min(a.work+started+work, math.MaxInt32/2)
}

// grantWishes bakes the worst-served requests first. A picture that outlasts the budget goes on next frame.
func (a *Atlas) grantWishes() {
	if a.budget == Unlimited {
		a.baking = key{}
		return
	}
	slices.SortStableFunc(a.wishes, func(x, y wish) int { return cmp.Compare(y.wrong, x.wrong) })
	for rest := a.wishes; ; {
		limit := a.budget
		if len(rest) > 0 && rest[0].wrong >= plainlyBad {
			limit *= hurry - 1 // the rest is for rough pictures
		}
		if a.work >= limit {
			return
		}
		if a.baking.part == nil || a.shot != a.wanted(a.baking) {
			for len(rest) > 0 && a.slot(rest[0].key).own.is(a.wanted(rest[0].key)) {
				rest = rest[1:]
			}
			if a.baking = (key{}); len(rest) == 0 {
				return
			}
			a.baking, a.shot = rest[0].key, a.wanted(rest[0].key)
			a.slow.Mesh.Build(a.baking.part, a.baking.frame)
			a.work += a.slow.Start(a.shot)
		}
		work, complete := a.slow.Step(limit - a.work)
		a.work += work
		if complete {
			k := a.baking
			a.baking = key{}
			if !a.replace(k, a.shot, &a.slow) {
				return
			}
		}
	}
}
