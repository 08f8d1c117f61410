package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	// maxClouds is how many clouds one player can have. Another takes the place of the oldest.
	maxClouds = 8
	// smokePeriod is the ticks between a cloud's looks for the units in it.
	smokePeriod = 4
	// Smoke hides a unit as a cloak with these figures would, but a hit does not give it away.
	smokeRevealTicks = 3 * second / 2
	smokeDetect      = 2 * fixed.One
)

// Cloud is smoke that hides the ground units in it, whoever owns them.
type Cloud struct {
	Seat   Seat       `core:"1"` // who made it
	Pos    fixed.Vec  `core:"2"`
	Radius fixed.Num  `core:"3"`
	From   rules.Tick `core:"4"`
	Until  rules.Tick `core:"5"`
}

// Clouds returns the clouds of smoke, the oldest first.
func (w *World) Clouds() []Cloud { return w.clouds }

func (w *World) smoked(e *Entity) bool { return w.Tick() < e.smokedUntil }

func cloudsOf(clouds []Cloud, seat Seat) (count int) {
	for _, c := range clouds {
		if c.Seat == seat {
			count++
		}
	}
	return count
}

func (w *World) makeCloud(seat Seat, at fixed.Vec, a *rules.Ability) {
	if cloudsOf(w.clouds, seat) >= maxClouds {
		oldest := slices.IndexFunc(w.clouds, func(c Cloud) bool { return c.Seat == seat })
		w.clouds = slices.Delete(w.clouds, oldest, oldest+1)
	}
	w.clouds = append(w.clouds, Cloud{Seat: seat, Pos: at, Radius: a.Radius, From: w.Tick(), Until: w.Tick() + a.Ticks})
}

// spreadSmoke hides the units in each cloud until the cloud next looks.
func (w *World) spreadSmoke() {
	now := w.Tick()
	w.clouds = slices.DeleteFunc(w.clouds, func(c Cloud) bool { return now >= c.Until })
	for _, c := range w.clouds {
		if (now-c.From)%smokePeriod != 0 {
			continue
		}
		for e := range w.allWithin(c.Pos, c.Radius, everyone) {
			if onGround(w.kind(e)) {
				e.smokedUntil = max(e.smokedUntil, min(now+smokePeriod+1, c.Until))
			}
		}
	}
}
