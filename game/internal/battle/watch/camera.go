package watch

import (
	"math"
	"time"

	"ironstep/game/internal/battle/rig"
	"ironstep/render/camera"
	"ironstep/sim/fixed"
)

const (
	// The camera closes in on its goal at these rates a second.
	directedRate, followRate = 1.8, 9
	// cutBeyond is the distance, in cells, over which the director cuts instead of gliding.
	cutBeyond = 24
)

// mode is who moves the camera.
type mode uint8

const (
	manual mode = iota
	directed
	following // the selection
)

// cameraman moves the camera for a viewer, until the viewer does.
type cameraman struct {
	mode     mode
	director director
	left     rig.Pose // where the camera was after the last pass; its Zoom is 0 if that is unknown
}

func (c *cameraman) direct() { *c = cameraman{mode: directed} }

// cutTo shows a place, on which the director then stays for a shot's length.
func (c *cameraman) cutTo(r *rig.Rig, at fixed.Vec, now time.Duration) {
	r.Jump(at)
	if c.left = r.Pose(); c.mode == following {
		c.mode = manual
	}
	c.director.hold(rig.Ground(at), now)
	c.director.chosen = true
}

func (v *Viewer) toggleDirector() {
	if v.camera.mode == directed {
		v.camera.mode = manual
		return
	}
	v.camera.direct()
}

func (v *Viewer) toggleFollow() {
	switch {
	case v.camera.mode == following:
		v.camera.mode = manual
	case len(v.Selection.IDs()) == 0:
		v.Remark.Refuse(v.T("watch.select_first"), v.u.In.Now)
	default:
		v.camera = cameraman{mode: following}
	}
}

// Aim moves the camera for one pass, after the viewer's own input. To scroll is to take it back; to
// zoom or turn is not. Whoever is not watching, but playing, always has it.
func (v *Viewer) Aim(watching bool) {
	c, pose := &v.camera, v.Rig.Pose()
	if !watching {
		c.mode = manual
	}
	if pose.Zoom == c.left.Zoom && pose.Yaw == c.left.Yaw && math.Hypot(pose.X-c.left.X, pose.Y-c.left.Y) > 0.01 {
		c.mode = manual
	}
	centre := &v.Rig.Camera.Center
	switch c.mode {
	case directed:
		goal, ok := c.director.aim(v.view, v.u.In.Now)
		if ok && distance(*centre, goal) > cutBeyond {
			*centre = goal
		} else if ok {
			*centre = between(*centre, goal, 1-math.Exp(-directedRate*max(v.line.Speed, 1)*v.u.In.Dt))
		}
	case following:
		if goal, ok := v.followed(); ok {
			*centre = between(*centre, goal, 1-math.Exp(-followRate*max(v.line.Speed, 1)*v.u.In.Dt))
		} else {
			c.mode = manual
		}
	}
	v.Rig.Camera.Confine(int(v.view.Map.Size.X), int(v.view.Map.Size.Y))
	c.left = v.Rig.Pose()
}

// followed returns the middle of the selection, as it is drawn in this frame.
func (v *Viewer) followed() (middle camera.Vec, ok bool) {
	n := 0.0
	for e := range v.Selection.All() {
		n++
		middle = between(middle, between(rig.Ground(e.Prev.Pos), rig.Ground(e.Pos), v.match.Fraction()), 1/n)
	}
	return middle, n > 0
}

func distance(a, b camera.Vec) float64 { return math.Hypot(a.X-b.X, a.Y-b.Y) }

// between returns the point t of the way from a to b.
func between(a, b camera.Vec, t float64) camera.Vec {
	return camera.Vec{X: a.X + (b.X-a.X)*t, Y: a.Y + (b.Y-a.Y)*t}
}
