package relief

import "ironstep/render/camera"

// The line of sight is followed down in so many steps, and the last of them halved so many times.
const sightSteps, halvings = 64, 16

// Under returns the place whose ground is drawn at a point of the screen. On the face of a
// cliff, that is the top or the foot, whichever is drawn nearer.
func (r *Relief) Under(c camera.Camera, at camera.Point) camera.Vec {
	p := c.Projection()
	low := p.ToGround(at)
	if r.Flat() || c.Pitch == 0 {
		return low
	}
	lift := p.ToScreen(low, 0).Y - p.ToScreen(low, 1).Y
	passes := func(z float64) camera.Vec { return p.ToGround(camera.Point{X: at.X, Y: at.Y + z*lift}) }
	buried := func(z float64) bool { return r.height(passes(z)) >= z }

	above, below := Rise, Rise
	for below > 0 && !buried(below) {
		above, below = below, below-Rise/sightSteps
	}
	for range halvings {
		if middle := (above + below) / 2; buried(middle) {
			below = middle
		} else {
			above = middle
		}
	}
	const cliff, clear = Rise / 16, 0.05 // the least step that is a cliff; how far from its face to land, as a height
	top, foot := r.height(passes(below)), r.height(passes(above))
	switch {
	case top-foot < cliff:
		return passes(below)
	case top-below < below-foot && buried(below-clear):
		return passes(below - clear)
	default:
		return passes(above + clear)
	}
}
