package sound

import (
	"math"

	"ironstep/fog"
	"ironstep/game/internal/sound/synth"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	earshot    = 22  // cells beyond the edge of the screen at which a sound has faded out
	closeZoom  = 14  // cells from the middle of the screen to its side; a wider view is quieter
	worldLevel = 0.6 // of a sound in the middle of a close view
	mendTicks  = 18  // between the sounds of a vehicle being repaired
	tickFrames = synth.Rate / rules.TicksPerSecond
)

// Hear sounds the events of a view's tick, from where a camera looks. Call it once for each tick that is shown.
func (p *Player) Hear(v *fog.View, cam camera.Camera) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if v.Rules != p.rules {
		p.rules, p.weapons = v.Rules, nil
		for i := range v.Rules.Weapons {
			p.weapons = append(p.weapons, synth.New(weaponLayers(&v.Rules.Weapons[i])...))
		}
	}
	ear := newEar(cam)
	p.heard = p.heard[:0]
	shots := 0
	for i := range v.Events {
		e := &v.Events[i]
		if e.Type == sim.Fired {
			shots++
		}
		if e.Type == sim.Researched {
			p.cue(Discovery)
		}
		p.listen(&ear, e.At, p.soundOf(v, e))
	}
	for i := range v.Strikes {
		p.listen(&ear, v.Strikes[i].Pos(v.Tick), p.soundOfStrike(v, &v.Strikes[i]))
	}
	for i := 0; v.Tick%mendTicks == 0 && i < len(v.Entities); i++ {
		if e := &v.Entities[i]; e.Repairing && e.Kind.Class != rules.Building {
			p.listen(&ear, e.Pos, p.near(mending, 0.45))
		}
	}
	for _, heard := range p.heard {
		// Spreading the starts over the tick hides its 20 Hz pulse, and no two shots are pitched quite alike.
		heard.delay, heard.speed = int(p.chance.roll()*tickFrames*0.7), p.chance.near(0.06)
		p.mix.start(heard)
	}
	p.music.stir(shots)
}

// listen gathers a sound made at a place, unless it is too far away.
func (p *Player) listen(ear *ear, at fixed.Vec, s source) {
	const faintest = 0.005
	if s.clip == nil {
		return
	}
	heard := ear.place(at)
	if s.everywhere {
		heard.gain = max(heard.gain, worldLevel/2)
	}
	if heard.clip, heard.gain = s.clip, heard.gain*s.gain; heard.gain > faintest {
		p.gather(heard)
	}
}

// gather keeps one voice for each clip in a tick: the loudest, made a little louder by the others.
func (p *Player) gather(v voice) {
	for i := range p.heard {
		if kept := &p.heard[i]; kept.clip == v.clip {
			if v.gain > kept.gain {
				*kept, v = v, *kept
			}
			kept.gain = min(kept.gain+v.gain*0.1, worldLevel*1.3)
			return
		}
	}
	p.heard = append(p.heard, v)
}

// ear hears the ground from a camera.
type ear struct {
	projection camera.Projection
	middle     camera.Point
	halfWidth  float64 // of the screen, in pixels
	halfHeight float64
	zoom       float64
}

func newEar(cam camera.Camera) ear {
	e := ear{projection: cam.Projection(), zoom: cam.Zoom}
	e.middle = e.projection.ToScreen(cam.Center, 0)
	e.halfWidth, e.halfHeight = max(float64(cam.Viewport.Dx())/2, 1), float64(cam.Viewport.Dy())/2
	return e
}

// place returns a voice with the gain, pan and muffling of a place.
func (e *ear) place(at fixed.Vec) voice {
	one := float64(fixed.One)
	screen := e.projection.ToScreen(camera.Vec{X: float64(at.X) / one, Y: float64(at.Y) / one}, 0)
	x, y := screen.X-e.middle.X, screen.Y-e.middle.Y
	beyond := math.Hypot(max(math.Abs(x)-e.halfWidth, 0), max(math.Abs(y)-e.halfHeight, 0)) / e.zoom
	near := max(1-beyond/earshot, 0)
	offCentre := min(math.Hypot(x, y)/math.Hypot(e.halfWidth, e.halfHeight), 1)
	closeness := math.Sqrt(min(closeZoom*e.zoom/e.halfWidth, 1))
	return voice{
		bus:    worldBus,
		gain:   float32(worldLevel * closeness * near * near * (1 - 0.4*offCentre)),
		pan:    float32(min(max(0.7*x/e.halfWidth, -0.9), 0.9)),
		muffle: float32(min(beyond/8, 1)),
	}
}
