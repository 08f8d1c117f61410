package fx

import (
	"ironstep/fog"
	"ironstep/render/internal/paint"
	"ironstep/sim/rules"
)

// trackTicks is how often a moving vehicle leaves a length of track.
const trackTicks = 4

// unwatched reports whether a place is well outside the last frame.
func (e *Effects) unwatched(at paint.Spot) bool {
	const margin = 4 // cells
	return e.watched != nil && !e.watched.Shows(e.watched.Project(at), margin)
}

// leaveTrails lays the smoke of shots, and the tracks, dust and wakes of vehicles.
func (e *Effects) leaveTrails(v *fog.View, now float64) {
	const tick = 1.0 / rules.TicksPerSecond
	for i := range v.Shots {
		s := &v.Shots[i]
		if d := s.Weapon.Delivery; (d == rules.Rocket || d == rules.Lob) && s.Flown > s.Weapon.Speed {
			if b := (burst{at: shotAt(s, 1, e.land.Relief), to: shotAt(s, 0, e.land.Relief), born: now + tick/2, size: 0.1}); !e.unwatched(b.at) {
				b.seed = paint.Seed(int(v.Tick), int(s.Pos.X), int(s.Pos.Y))
				if isTorpedo(s.Weapon) {
					b.at.Z = 0
					e.start(trails, b, drawBubbles, 1, 1)
				} else {
					e.start(trails, b, drawSmokeTrail, 0.8, 1)
				}
			}
		}
	}
	if e.far {
		return
	}
	for i := range v.Entities {
		unit := &v.Entities[i]
		if (int(v.Tick)+int(unit.ID))%trackTicks != 0 || unit.Pos == unit.Prev.Pos || unit.Kind.Class != rules.Vehicle {
			continue
		}
		b := burst{born: now, at: paint.At(unit.Prev.Pos), size: Girth(unit.Kind), seed: paint.Seed(int(v.Tick), int(unit.ID), 0)}
		if e.unwatched(b.at) {
			continue
		}
		b.to = paint.At(unit.Pos).Sub(b.at).Scale(trackTicks)
		switch {
		case e.floats(unit.Kind, b.at):
			e.leaveWake(unit, b)
		case !unit.Cloaked:
			e.start(tracks, b, drawTracks, 7, 1)
			e.start(dust, b, drawDust, 1, 1)
		}
	}
}

func drawSmokeTrail(f *Frame, b *burst, age float64) {
	t, dice := age/b.life, b.seed
	f.Stand(0) // a shot's height counts from low ground
	n := max(f.some(4), 1)
	for i := range n {
		at := b.at.Mix(b.to, float64(i)/float64(n)).Add(f.wind().Add(jitter(&dice, 0.12)).Scale(age))
		f.Air.puff(at, dice.Range(0.11, 0.16)+0.17*t, paint.Hex(0xf0ede8), 0.45, t, dice)
	}
}

// underfoot returns how much of tracks and dust a frame shows. In a great
// battle the crowd would hide them anyway.
func (f *Frame) underfoot() float64 { return paint.Ease(0.4, 0.7, f.detail) }

// drawTracks draws the two marks that a vehicle left over the stretch to.
func drawTracks(f *Frame, b *burst, age float64) {
	if f.underfoot() == 0 || f.Bridges.Wet(b.at) {
		return
	}
	ink := Coat(f.Theme.Tracks, 0.26*f.underfoot()*paint.Clamp(age*6)*(1-age/b.life)*f.Scene.Daylight(b.at))
	side := paint.Spot{X: -b.to.Y, Y: b.to.X}.Scale(b.size / b.to.Len())
	for _, way := range [...]float64{-0.58, 0.58} {
		f.Ground.plate(brush{shape: box, ink: ink, k: 1, extra: [2]float32{1e4, 1.6}}, b.at.Add(side.Scale(way)), b.to.Scale(0.5), side.Scale(0.2))
	}
}

func drawDust(f *Frame, b *burst, age float64) {
	if f.underfoot() == 0 {
		return
	}
	t, dice := age/b.life, b.seed
	at := b.at.Sub(b.to.Scale(b.size / b.to.Len())).Add(jitter(&dice, 0.12)).Add(f.wind().Scale(age))
	at.Z = 0.08 + 0.25*t
	f.Ground.puff(at, b.size*(0.8+1.1*t), f.Theme.Dust, 0.38*f.underfoot(), t, dice)
}
