package guide

import (
	"time"

	"ironstep/game/internal/battle/rig"
	"ironstep/render/camera"
	"ironstep/sim/fixed"
)

const (
	cuePatience = 4 * time.Second // how long a cue waits for the player to rest
	glideTime   = 900 * time.Millisecond
	dwellTime   = 2500 * time.Millisecond
)

// cue takes the camera to a place that the mission wants seen, and brings it back. It starts only while the
// player rests, and lets go at once when they act. An alert leads to the place in any case.
type cue struct {
	*scene
	phase    cuePhase
	since    time.Duration // when the phase began
	from, to camera.Vec
}

type cuePhase uint8

const (
	noCue cuePhase = iota
	cueWaiting
	cueGliding
)

func (c *cue) ask(at fixed.Vec) {
	if c.phase != cueGliding {
		c.phase, c.since, c.to = cueWaiting, c.u.In.Now, rig.Ground(at)
	}
}

func (c *cue) update() {
	switch elapsed := c.u.In.Now - c.since; {
	case c.phase == noCue:
	case !c.Playing, c.phase == cueWaiting && elapsed > cuePatience, c.phase == cueGliding && !c.resting():
		c.phase = noCue
	case c.phase == cueGliding:
		c.glide(elapsed)
	case c.resting():
		c.phase, c.since, c.from = cueGliding, c.u.In.Now, c.rig.Camera.Center
	}
}

func (c *cue) glide(elapsed time.Duration) {
	const whole = 2*glideTime + dwellTime
	if elapsed >= whole {
		c.phase = noCue
	}
	t := min(max(min(elapsed, whole-elapsed).Seconds()/glideTime.Seconds(), 0), 1)
	t = t * t * (3 - 2*t)
	c.rig.Jump(rig.Place(camera.Vec{X: c.from.X + (c.to.X-c.from.X)*t, Y: c.from.Y + (c.to.Y-c.from.Y)*t}))
}
