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

// The governor judges frames a spell at a time.
const (
	spellSeconds = 1.5
	spellFrames  = 6
	slowFrame    = 1.0 / 40 // a spell mostly slower than this costs a level
	quickFrame   = 1.0 / 55 // spells almost all quicker than this earn one back
	firstWait    = 4        // quick spells before the first step up
)

// governor picks a quality from the time between frames. Its zero value starts at High.
type governor struct {
	drops               Quality // levels below High
	last, spellStart    float64
	frames, slow, quick int
	calm                int // quick spells in a row
	// raises counts the steps up. Each doubles the wait for the next, so that a
	// machine on the edge between two levels settles on the lower.
	raises int
}

func (g *governor) quality() Quality { return High - g.drops }

func (g *governor) measure(seconds float64) {
	took := seconds - g.last
	g.last = seconds
	switch {
	case took <= 0:
		return
	case took > slowFrame:
		g.slow++
	case took < quickFrame:
		g.quick++
	}
	g.frames++
	if g.frames < spellFrames || seconds-g.spellStart < spellSeconds {
		return
	}
	g.calm++
	if g.quick*10 < g.frames*9 {
		g.calm = 0
	}
	switch {
	case g.slow*2 > g.frames && g.quality() > Low:
		g.drops++
	case g.calm >= firstWait<<min(g.raises, 10) && g.drops > 0:
		g.drops, g.raises, g.calm = g.drops-1, g.raises+1, 0
	}
	g.spellStart, g.frames, g.slow, g.quick = seconds, 0, 0, 0
}
