// Package backdrop plays the bot battle behind the menus: a real match, with a
// camera that drifts to the fighting. It imports session, render and settings.
package backdrop

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/render"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// A battle starts afresh after this long with no shot fired, or in all.
	lullTicks, lastTick = 6 * rules.TicksPerSecond, 180 * rules.TicksPerSecond
	fadeSeconds         = 0.7
	// On a machine whose frames take longer than slowFrame seconds, the battle
	// stands still behind any page that needs answering quickly.
	slowFrame = 0.06
)

// Battle is the backdrop. It starts when it is first drawn.
type Battle struct {
	renderer *render.Renderer
	settings *profile.Settings
	rules    *rules.Rules
	land     *rules.Map
	origin   time.Time

	match    *session.Match
	action   camera.Vec // where shots have been fired lately
	center   camera.Vec
	lastShot rules.Tick
	light    float64 // from 0 to 1, as it fades in and out

	drawnAt   float64
	frameTime float64 // seconds, averaged over the frames that moved
	still     *ebiten.Image

	surveyed *rules.Map // while a survey has the renderer
}

// New returns a backdrop that draws with renderer whenever no match does.
func New(renderer *render.Renderer, s *profile.Settings) *Battle {
	return &Battle{renderer: renderer, settings: s, origin: time.Now()}
}

// Stop ends the battle, and leaves the renderer to a match.
func (b *Battle) Stop() {
	b.match, b.surveyed = nil, nil
	b.thaw()
}

func (b *Battle) start() {
	var err error
	if b.rules == nil {
		b.rules = catalog.Standard()
		b.land, err = rules.ParseMap(stageMap)
	}
	if err == nil {
		b.match, err = session.Skirmish(stage(b.rules, b.land, rand.Uint64()))
	}
	if err != nil {
		panic("backdrop: " + err.Error())
	}
	b.renderer.Reset()
	b.surveyed = nil
	b.action = camera.Vec{X: float64(b.land.Size.X) / 2, Y: float64(b.land.Size.Y) / 2}
	b.center, b.lastShot, b.light = b.action, 0, 0
}

func (b *Battle) observe(v *fog.View) {
	b.renderer.Observe(v)
	for _, e := range v.Events {
		if e.Type == sim.Fired {
			b.lastShot = v.Tick
			b.action = toward(b.action, camera.Vec{X: float64(e.To.X) / float64(fixed.One), Y: float64(e.To.Y) / float64(fixed.One)}, 0.04)
		}
	}
}

func toward(from, to camera.Vec, part float64) camera.Vec {
	return camera.Vec{X: from.X + (to.X-from.X)*part, Y: from.Y + (to.Y-from.Y)*part}
}

// Draw implements menu.Backdrop.
func (b *Battle) Draw(dst *ebiten.Image, focusX, focusY float64, dimmed bool) {
	now := time.Since(b.origin).Seconds()
	dt := min(now-b.drawnAt, 0.5)
	b.drawnAt = now
	if !dimmed || !b.Still(dst) {
		b.thaw()
	}
	if b.still != nil {
		dst.DrawImage(b.still, &ebiten.DrawImageOptions{Blend: ebiten.BlendCopy})
		return
	}
	b.frameTime += (dt - b.frameTime) / 4
	if dimmed && b.frameTime > slowFrame && b.light == 1 {
		b.still = ebiten.NewImage(dst.Bounds().Dx(), dst.Bounds().Dy())
		defer dst.DrawImage(b.still, nil)
		dst = b.still
	}
	b.advance(dt)
	b.paint(dst, focusX, focusY)
}

// Survey implements menu.Backdrop. It ends the battle, which starts afresh when it is next drawn.
func (b *Battle) Survey(dst *ebiten.Image, frame render.Frame) {
	if b.surveyed != frame.View.Map {
		b.Stop()
		b.renderer.Reset()
		b.surveyed, b.light = frame.View.Map, 0
	}
	b.renderer.SetOptions(b.settings.Rendering())
	b.renderer.Draw(dst, frame)
}

// Still reports whether the battle stands still, as a picture that fits dst.
func (b *Battle) Still(dst *ebiten.Image) bool {
	return b.still != nil && b.still.Bounds() == dst.Bounds()
}

func (b *Battle) thaw() {
	if b.still != nil {
		b.still.Deallocate()
		b.still = nil
	}
}

func (b *Battle) advance(dt float64) {
	if b.match == nil {
		b.start()
	}
	b.match.Update(b.observe)
	b.center = toward(b.center, b.action, 1-math.Exp(-dt/2.5))
	if tick := b.match.View().Tick; tick < lastTick && tick-b.lastShot < lullTicks && !b.match.Status().Over {
		b.light = min(1, b.light+dt/fadeSeconds)
	} else if b.light -= dt / fadeSeconds; b.light <= 0 {
		b.start()
	}
}

func (b *Battle) paint(dst *ebiten.Image, focusX, focusY float64) {
	w, h := float64(dst.Bounds().Dx()), float64(dst.Bounds().Dy())
	view := camera.Tilted(dst.Bounds(), b.center)
	view.Zoom = min(max(w, h)/27, camera.MaxZoom)
	view.Pan((0.5-focusX)*w, (0.5-focusY)*h)
	options := b.settings.Rendering()
	options.NoShake = true
	b.renderer.SetOptions(options)
	b.renderer.Draw(dst, render.Frame{View: b.match.View(), Camera: view, Fraction: b.match.Fraction(), Seconds: b.drawnAt})
}

// Light is how far the picture has faded in, from 0 to 1.
func (b *Battle) Light() float64 { return b.light }
