package render

// The governor judges frames a spell at a time.
const (
	spellSeconds = 1.5
	spellFrames  = 6
	firstWait    = 4  // quick spells before the first step up
	firstTrust   = 80 // spells before a cap is first tested again
)

// The seconds that a frame takes.
const (
	quickFrame       = 1.0 / 55 // spells almost all quicker than this earn a level back
	slowFrame        = 1.0 / 40 // a spell mostly slower than this costs one
	slowestCapFrame  = 1.0 / 26 // between slowFrame and this, a frame may only be waiting for a cap of 30 a second
	longestDoublings = 10
)

// governor picks a quality from the time between frames. Its zero value starts at High.
//
// A browser that saves power caps frames at 30 a second. From here that looks just like a graphics card that
// misses every other refresh, so the governor finds out by trying: if Low is no faster, it is a cap.
type governor struct {
	drops            Quality // levels below High
	last, spellStart float64
	spell            spell
	calm             int // spells in a row that were as quick as the display allows
	// raises counts the steps up. Each doubles the wait for the next, so that a
	// machine on the edge between two levels settles on the lower.
	raises int

	doubtful Quality // the latest drops, made at 30 frames a second
	trusted  int     // spells for which 30 frames a second are still taken for a cap
	caps     int     // how often one was found; each doubles the trust in the next
}

// spell counts frames by how long they took.
type spell struct{ frames, quick, halved, slower int }

func (g *governor) quality() Quality { return High - g.drops }

func (g *governor) measure(seconds float64) {
	took := seconds - g.last
	g.last = seconds
	switch {
	case took <= 0:
		return
	case took < quickFrame:
		g.spell.quick++
	case took > slowestCapFrame:
		g.spell.slower++
	case took > slowFrame:
		g.spell.halved++
	}
	if g.spell.frames++; g.spell.frames >= spellFrames && seconds-g.spellStart >= spellSeconds {
		g.judge(g.spell)
		g.spellStart, g.spell = seconds, spell{}
	}
}

func (g *governor) judge(s spell) {
	most := func(n int) bool { return n*2 > s.frames }
	if g.trusted = max(g.trusted-1, 0); most(s.quick) {
		g.trusted, g.caps = 0, 0
	}
	if g.trusted == 0 && most(s.halved) && g.quality() == Low {
		g.drops, g.trusted, g.caps = g.drops-g.doubtful, firstTrust<<min(g.caps, longestDoublings), g.caps+1
	}
	quick, slow := s.quick, s.halved+s.slower
	if g.trusted > 0 {
		quick, slow = s.frames-s.slower, s.slower
	}
	if g.calm++; quick*10 < s.frames*9 {
		g.calm = 0
	}
	doubtful := g.doubtful
	g.doubtful = 0
	switch {
	case most(slow) && g.quality() > Low:
		if g.drops++; most(s.halved) {
			g.doubtful = doubtful + 1
		}
	case g.calm >= firstWait<<min(g.raises, longestDoublings) && g.drops > 0:
		g.drops, g.raises, g.calm = g.drops-1, g.raises+1, 0
	}
}
