package fx

import (
	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// maxRemains is how many wrecks and fallen soldiers are kept.
const maxRemains = 160

// Seconds that remains take to fall from the sky, to burn out and to fade away.
const (
	crashSeconds    = 0.7
	smoulderSeconds = 7
	fadeSeconds     = 3
)

// Remains is what a death leaves lying.
type Remains struct {
	Kind    *rules.Kind
	Owner   sim.Seat
	At      paint.Spot
	Heading float64
	Born    float64
	Sinks   bool
	aloft   bool // it falls from the sky
}

// Faded returns how far the remains have faded at an age, from 0 to 1.
func (r *Remains) Faded(age float64) float64 {
	if r.Sinks {
		return paint.Ease(0.85, 1, age/sinkSeconds)
	}
	lasts := 25.0
	if r.Kind.Class == rules.Infantry {
		lasts = 6
	}
	return paint.Clamp((age - lasts) / fadeSeconds)
}

// Sunk returns how far the remains have sunk at an age, from 0 to 1.
func (r *Remains) Sunk(age float64) float64 { return paint.Clamp(age / sinkSeconds) }

// Height returns how far above the ground the remains are at an age.
func (r *Remains) Height(age float64) float64 {
	if !r.aloft {
		return 0
	}
	t := paint.Clamp(age / crashSeconds)
	return airHeight * (1 - t*t)
}

// Remains yields what deaths have left to be seen now, oldest first.
func (e *Effects) Remains(now float64, yield func(*Remains)) {
	for i := range e.remains.size {
		r := e.remains.at(i)
		if age := now - r.Born; age >= 0 && r.Faded(age) < 1 && (r.Sinks || r.Height(age) > 0 || !e.bridges.Wet(r.At)) {
			yield(r)
		}
	}
}

// Smoulder draws the fire that dies down in a wreck.
func (f *Frame) Smoulder(r *Remains) {
	age := f.Now - r.Born
	if age < 1 || age > smoulderSeconds || r.Kind.Class == rules.Infantry || f.spent() {
		return
	}
	if r.Sinks {
		age *= smoulderSeconds / sinkSeconds // the water puts it out
	}
	if f.Stage.Shows(f.Stage.Project(r.At), 3) && f.Scene.Daylight(r.At) > 0.8 {
		f.Stand(f.floorOf(r.At))
		f.blaze(r.At.Up(0.2+r.Height(age)), 0.1+0.2*Girth(r.Kind), min(age-1, 2*(1-age/smoulderSeconds), 1), int(r.At.X*64+r.At.Y*4096))
	}
}
