package terrain

import (
	_ "embed"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/paint"
	"ironstep/render/internal/softfog"
)

//go:embed backdrop.kage
var backdropKage string

// Scenery is all that stands on a land and seldom changes.
type Scenery interface {
	// Changed returns the cells whose scenery is not as it was in the last frame, besides those that the land has amended.
	Changed() []image.Rectangle
	// Gather returns what shows in the stage's window, in full daylight, and whether every picture in it is exact.
	// The caller may spoil the batches.
	Gather(s *paint.Stage) (solids, shadows *paint.Batch, exact bool)
}

// maxPatches is the most areas that are painted apart in a frame.
const maxPatches = 10

// backdrop keeps a picture of the scenery, as groundCache does of the ground. From far away scenery is a hundred
// thousand triangles, and its picture is one quad.
type backdrop struct {
	pass    *paint.Pass // nil until a frame has a backdrop
	picture paint.Kept  // the viewport
	shade   paint.Kept  // a light buffer with neither fog nor cloud
	lifts   paint.Kept  // how far each pixel of the viewport is lifted; unused on a flat map
	floor   paint.Batch

	pose   groundPose
	grain  int
	scroll image.Point
	stale  []image.Rectangle // pixels, from the viewport's corner
}

// keepBackdrop paints those parts of the backdrop that are not yet as the frame needs them. It follows the ground's update.
func (p *Painter) keepBackdrop(s *paint.Stage, l *Land, sky *Sky, amended []image.Rectangle) {
	b := &p.backdrop
	if sky.Backdrop == nil {
		b.free()
		return
	}
	if b.pass == nil {
		b.pass = paint.NewPass(ebiten.BlendSourceOver, softfog.Kage, litKage, backdropKage)
	}
	p.setLight(b.pass, s, l, sky.Hasty)
	if b.pose != p.ground.pose || b.grain != p.ground.grain {
		b.pose, b.grain = p.ground.pose, p.ground.grain
		b.fit(s, l, p.lightBuffer.Bounds().Size())
	} else {
		b.follow(s)
	}
	b.scroll = s.Scroll
	for _, changed := range [...][]image.Rectangle{amended, sky.Backdrop.Changed()} {
		for _, cells := range changed {
			b.spoil(showingScenery(s, cells, l.tallest))
		}
	}
	// What has a stand-in for a picture is painted again in the next frame.
	b.stale = slices.DeleteFunc(b.stale, func(area image.Rectangle) bool { return p.paintBackdrop(s, l, sky, area) })
}

// fit starts afresh.
func (b *backdrop) fit(s *paint.Stage, l *Land, light image.Point) {
	b.picture.Fit(s.Viewport.Size())
	b.shade.Fit(light)
	if l.Relief.Flat() {
		b.lifts.Free()
	} else {
		b.lifts.Fit(s.Viewport.Size())
	}
	b.stale = append(b.stale[:0], b.picture.Image.Bounds())
}

// follow scrolls with a camera that has panned.
func (b *backdrop) follow(s *paint.Stage) {
	shift := b.scroll.Sub(s.Scroll)
	if shift == (image.Point{}) {
		return
	}
	b.picture.Scroll(s, shift)
	b.shade.Scroll(s, image.Pt(b.scroll.X>>1-s.Scroll.X>>1, b.scroll.Y>>1-s.Scroll.Y>>1))
	if b.lifts.Image != nil {
		b.lifts.Scroll(s, shift)
	}
	stale := b.stale
	b.stale = nil
	for _, area := range stale {
		b.spoil(area.Add(shift))
	}
	for _, strip := range paint.Uncovered(b.picture.Image.Bounds(), shift) {
		b.spoil(strip)
	}
}

// spoil has an area painted again, together with any that it overlaps so much that this is less work.
func (b *backdrop) spoil(area image.Rectangle) {
	if area = area.Intersect(b.picture.Image.Bounds()); area.Empty() {
		return
	}
	pixels := func(r image.Rectangle) int { return r.Dx() * r.Dy() }
	joins := func(other image.Rectangle) bool {
		return len(b.stale) >= maxPatches || pixels(area.Union(other)) <= pixels(area)+pixels(other)
	}
	for i := slices.IndexFunc(b.stale, joins); i >= 0; i = slices.IndexFunc(b.stale, joins) {
		area, b.stale = area.Union(b.stale[i]), slices.Delete(b.stale, i, i+1)
	}
	b.stale = append(b.stale, area)
}

// showingScenery is like showing, for what stands on the cells, at most so high, and for its shadows.
func showingScenery(s *paint.Stage, cells image.Rectangle, height float64) image.Rectangle {
	area, tip := showing(s, cells), s.Shadow.Scale(height*s.Zoom)
	area = area.Union(area.Add(image.Pt(int(tip.Dot(s.Right)), int(tip.Dot(s.Near)*s.CosPitch))))
	area.Min.Y -= riseOn(s, height)
	return area
}

// riseOn returns the pixels by which a height lifts a point, rounded up.
func riseOn(s *paint.Stage, height float64) int { return int(math.Ceil(height * s.SinPitch * s.Zoom)) }

// paintBackdrop paints an area again, and reports whether all in it is exact.
func (p *Painter) paintBackdrop(s *paint.Stage, l *Land, sky *Sky, area image.Rectangle) (exact bool) {
	const soft = 6 // pixels from which the light is smoothed
	b, origin := &p.backdrop, lightOrigin(s)
	// The tops of cliffs take the shadows on the ground under them, which is lower on the screen.
	s.Window = area.Add(s.Viewport.Min).Inset(-soft)
	s.Window.Max.Y += riseOn(s, l.tallest)
	defer func() { s.Window = s.Viewport }()
	solids, shadows, exact := sky.Backdrop.Gather(s)

	shaded := s.Window.Sub(origin)
	shadows.Place(origin, 2)
	repaint(b.shade.Image, image.Rectangle{shaded.Min.Div(2), shaded.Max.Div(2)}, color.RGBA{R: 255}, func(part *ebiten.Image) {
		p.shadow.Draw(s, part, shadows, sky.Atlas, nil, nil, p.noise)
	})

	solids.Place(s.Viewport.Min, 1)
	turfFloor(s, solids)
	repaint(b.picture.Image, area, color.RGBA{}, func(part *ebiten.Image) {
		p.solid.Draw(s, part, solids, sky.Atlas, b.shade.Image, p.ground.picture.Image, nil)
	})

	if b.lifts.Image != nil {
		b.floor.Reset()
		l.AddFloor(s, &b.floor)
		b.floor.Place(s.Viewport.Min, 1)
		repaint(b.lifts.Image, area, color.RGBA{}, func(part *ebiten.Image) { p.shadow.Draw(s, part, &b.floor, sky.Atlas, nil, nil, p.noise) })
	}
	return exact
}

// repaint fills an area of an image, and has that part drawn on.
func repaint(img *ebiten.Image, area image.Rectangle, c color.RGBA, draw func(part *ebiten.Image)) {
	part := img.RecyclableSubImage(area) // each keeps a copy of its vertices
	defer part.Recycle()
	part.Fill(c)
	draw(part)
}

// turfFloor makes the triangles that show the floor show the bare ground, since the floor is painted after the backdrop.
func turfFloor(s *paint.Stage, solids *paint.Batch) {
	for i := range solids.Vertices {
		if v := &solids.Vertices[i]; v.ColorA == floorFace {
			*v = ebiten.Vertex{
				DstX: v.DstX, DstY: v.DstY, SrcX: v.SrcX - float32(s.Viewport.Min.X), SrcY: v.SrcY - float32(s.Viewport.Min.Y),
				ColorR: 1, ColorG: 1, ColorB: 1, ColorA: turfedFace, Custom0: 1, Custom1: 1, Custom2: 1,
			}
		}
	}
}

// addShade adds the scenery's shadows, if they are kept, to a batch for the light buffer.
func (b *backdrop) addShade(shadows *paint.Batch) {
	if b.shade.Image == nil {
		return
	}
	quad, size := shadows.Quad(), b.shade.Image.Bounds().Size()
	for i := range quad {
		x, y := float32(i&1*size.X), float32(i>>1*size.Y)
		quad[i] = ebiten.Vertex{DstX: x, DstY: y, ColorA: keptShade, Custom0: x, Custom1: y}
	}
}

// DrawBackdrop brings the floor to dst, and draws the scenery on it. It follows a DrawGround whose sky has a Backdrop.
func (p *Painter) DrawBackdrop(s *paint.Stage, dst *ebiten.Image) {
	b := &p.backdrop
	p.sheet.Reset()
	s.Sheet(&p.sheet, b.picture.Image.Bounds(), image.Point{}, 1)
	p.sheet.Place(image.Point{}.Sub(s.Viewport.Min), 1)
	b.pass.SetBool("Raised", p.floor != nil)
	b.pass.Set("Origin", float64(s.Viewport.Min.X), float64(s.Viewport.Min.Y))
	b.pass.Draw(s, dst, &p.sheet, b.picture.Image, p.lightBuffer, b.lifts.Image, p.floor)
}

func (b *backdrop) free() {
	b.picture.Free()
	b.shade.Free()
	b.lifts.Free()
	b.pose = groundPose{}
}

func (b *backdrop) dispose() {
	if b.free(); b.pass != nil {
		b.pass.Dispose()
	}
}
