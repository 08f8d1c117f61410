// Package render draws a match: a fog.View, a camera and a time go in, and
// pixels come out. It never sees a world, so it cannot show what fog hides.
// It imports Ebitengine, assets, fog and sim.
package render

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/render/camera"
	"ironstep/render/internal/figure"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/paint"
	"ironstep/render/internal/symbol"
	"ironstep/render/internal/terrain"
)

// Frame is all that one picture of a match depends on, besides the ticks observed before it.
type Frame struct {
	View   *fog.View
	Camera camera.Camera
	// Fraction is how far to draw things from where they were a tick ago (0) to
	// where the View has them (1). With the View's tick it is the clock of effects.
	Fraction float64
	// Seconds is real time, from any start. It moves water and clouds, and
	// measures the frame rate.
	Seconds float64
	// Colors gives each seat's TeamColor. A seat that it lacks has its own number's.
	Colors []int
	// Symbols draws each unit as a flat shape that tells its use and its health, and thins the effects of
	// gunfire. From far away that is easier to read, and a crowd costs a fraction.
	Symbols bool
	// Backdrop draws cliffs, trees and ore from a picture that is kept between frames, behind every entity, which
	// costs a fraction. Symbols implies it.
	Backdrop bool
	Marks    Marks
	// Revision is for an editor, which changes the View's Map in place, and then gives another number here.
	// Only what depends on the changed cells is made again. A large change takes several frames: see Behind.
	Revision int
}

func (f *Frame) hasBackdrop() bool { return f.Backdrop || f.Symbols }

// Renderer draws the frames of a match, and tells what is where in the last
// one. Only Draw and DrawMinimap need a display. A View of another map starts
// it afresh. It is not safe for concurrent use.
type Renderer struct {
	options  Options
	governor governor
	figures  *figure.Painter
	match    *match
	device   *device

	layout  layout
	stage   paint.Stage
	canvas  fx.Canvas
	solids  solids
	scenery scenery
	symbols symbols
	minimap minimap
}

// device is what a renderer keeps on the graphics card.
type device struct {
	noise   *ebiten.Image
	terrain *terrain.Painter
	effects *fx.Painter
	symbols *paint.Pass   // nil until a frame has any
	reduced *ebiten.Image // the frame, when it is drawn smaller than it is shown
}

// New returns a renderer with the zero Options. Dispose of it when done.
func New() *Renderer {
	figures, err := figure.NewPainter()
	if err != nil {
		panic(err) // the models are part of the program
	}
	return &Renderer{figures: figures}
}

// Dispose frees the renderer's textures. It cannot be used afterwards.
func (r *Renderer) Dispose() {
	r.figures.Dispose()
	r.minimap.dispose()
	r.forget()
	if d := r.device; d != nil {
		paint.Free(d.noise, d.reduced)
		d.terrain.Dispose()
		d.effects.Dispose()
		if d.symbols != nil {
			d.symbols.Dispose()
		}
	}
}

// Observe starts the effects of a tick's events. Call it once for each tick
// played; a tick left out only lacks its effects. When ticks run backwards or
// the viewpoint changes, it resets the renderer first.
func (r *Renderer) Observe(v *fog.View) {
	r.follow(v).effects.Observe(v)
}

// Reset ends every effect, and makes the fog jump to the next frame's. Call it after a seek.
func (r *Renderer) Reset() {
	if r.match != nil {
		r.match.reset()
	}
}

// Draw covers the camera's viewport on dst with a frame. It calls Arrange.
func (r *Renderer) Draw(dst *ebiten.Image, f Frame) {
	r.Arrange(f)
	r.governor.measure(f.Seconds)
	if f.Camera.Viewport.Empty() {
		return
	}
	if r.device == nil {
		noise := paint.NoiseImage()
		r.device = &device{noise: noise, terrain: terrain.NewPainter(figure.Kage, noise), effects: fx.NewPainter(noise)}
	}
	level, viewport := r.Quality().level(), f.Camera.Viewport
	dst = dst.SubImage(viewport).(*ebiten.Image)
	if viewport.Dx()*viewport.Dy() <= level.pixels {
		r.compose(&f, level)
		r.paint(dst, &f, level)
		return
	}
	f.Camera.Viewport, f.Camera.Zoom = image.Rectangle{Max: viewport.Size().Add(image.Pt(1, 1)).Div(2)}, f.Camera.Zoom/2
	r.device.reduced = paint.Refit(r.device.reduced, f.Camera.Viewport.Max)
	r.compose(&f, level)
	r.paint(r.device.reduced, &f, level)
	enlarge := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy, Filter: ebiten.FilterLinear}
	enlarge.GeoM.Scale(2, 2)
	enlarge.GeoM.Translate(float64(viewport.Min.X), float64(viewport.Min.Y))
	dst.DrawImage(r.device.reduced, &enlarge)
	r.stage.Calls++
}

// compose fills the frame's batches. It is the CPU's whole share of a frame.
func (r *Renderer) compose(f *Frame, level level) {
	m, now := r.match, fx.Seconds(f.View.Tick, f.Fraction)
	sun := paint.Spot{X: figure.ShadowU, Y: figure.ShadowV}
	r.stage = paint.NewStage(f.Camera, sun)
	if shake := m.effects.Shake(&r.stage, now); !r.options.NoShake && shake != (paint.Spot{}) {
		shaken := f.Camera
		shaken.Pan(shake.X*shaken.Zoom, shake.Y*shaken.Zoom)
		r.stage = paint.NewStage(shaken, sun)
	}
	m.softFog.Follow(f.View)
	r.canvas.Begin(&r.stage)
	effects := fx.Frame{
		Canvas: &r.canvas, Stage: &r.stage, Scene: &r.layout, Theme: m.land.Theme, Relief: m.land.Relief, Bridges: m.bridges,
		Now: now, Fraction: f.Fraction, Budget: level.shapes, Flashes: !r.options.NoFlashes, Far: f.Symbols,
	}
	r.solids.gather(r, f, &effects, level)
	m.effects.Begin(&effects)
	r.solids.adorn(r, &effects)
	for i := range f.View.Shots {
		effects.Shot(&f.View.Shots[i])
	}
	for i := range f.View.Clouds {
		effects.Cloud(&f.View.Clouds[i])
	}
	for i := range f.View.Strikes {
		r.solids.addStrike(r, f, &effects, &f.View.Strikes[i])
	}
	r.symbols.gather(r, f)
	r.addMarks(f)

	baking := r.figures.Pace(figure.FrameBudget, f.Seconds)
	if r.options.Still {
		baking = figure.Unlimited
	}
	r.figures.Begin(figure.Lens{Yaw: float32(f.Camera.Yaw), Pitch: float32(f.Camera.Pitch), Zoom: float32(f.Camera.Zoom)}, baking)
	r.solids.batch(r)
	r.solids.batchDecks(r)
}

// paint draws the batches, in a number of calls that does not depend on what they hold.
func (r *Renderer) paint(dst *ebiten.Image, f *Frame, level level) {
	d, atlas := r.device, r.figures.Atlas()
	sky := terrain.Sky{
		Fog: r.match.softFog, Fraction: f.Fraction, Seconds: f.Seconds,
		Shadows: &r.solids.shadows, Atlas: atlas, Hasty: level.hasty,
	}
	if f.hasBackdrop() {
		r.scenery.follow(r, f, level)
		sky.Backdrop = &r.scenery
	}
	floor := d.terrain.DrawGround(&r.stage, dst, r.match.land, sky)
	d.terrain.DrawLow(&r.stage, floor, &r.solids.low, atlas)
	d.effects.DrawUnder(floor, &r.canvas)
	if f.hasBackdrop() {
		d.terrain.DrawBackdrop(&r.stage, dst)
	}
	d.terrain.DrawSolids(&r.stage, dst, &r.solids.bodies, atlas)
	d.effects.DrawOver(dst, &r.canvas)
	d.terrain.DrawSolids(&r.stage, dst, &r.solids.veiled, atlas)
	if f.Symbols {
		if d.symbols == nil {
			d.symbols = symbol.NewPass()
		}
		d.symbols.Draw(&r.stage, dst, &r.symbols.batch)
	}
}
