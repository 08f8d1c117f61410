package render

// Quality is how much a frame may cost.
type Quality int

const (
	Auto Quality = iota // the highest level that keeps the frame rate up
	Low
	Medium
	High
)

// Options are a renderer's settings.
type Options struct {
	Quality   Quality
	NoShake   bool // blasts do not move the camera
	NoFlashes bool // nothing flickers, and blasts and hits light nothing up
	// Still makes every picture of a frame exact, however long that takes.
	Still bool
}

// SetOptions takes effect from the next frame.
func (r *Renderer) SetOptions(o Options) { r.options = o }

// Quality returns the level in use, which is never Auto.
func (r *Renderer) Quality() Quality {
	if q := r.options.Quality; q >= Low && q <= High {
		return q
	}
	return r.governor.quality()
}

// level is what a quality allows.
type level struct {
	pixels  int     // a larger viewport is drawn at half its width and height
	shapes  int     // for effects
	trifles float64 // the zoom below which bushes and stones are left out
	hasty   bool    // see terrain.Sky
}

func (q Quality) level() level {
	switch q {
	case Low:
		return level{pixels: 1_200_000, shapes: 800, trifles: 32, hasty: true}
	case Medium:
		return level{pixels: 4_200_000, shapes: 1600, trifles: 22}
	}
	return level{pixels: 16_000_000, shapes: 3200, trifles: 16}
}
