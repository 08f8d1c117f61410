package render

import (
	"ironstep/render/internal/figure"
	"ironstep/render/internal/fx"
	"ironstep/render/internal/paint"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// The flight of a superweapon's missile, in cells and seconds.
const (
	siloFloor    = 0.4 // the height at which it starts
	climbSeconds = 2.8
	climbRate    = 2.4 // its height grows by this times the square of the seconds
	diveSeconds  = 1.4
	diveSpeed    = 13
)

// addStrike draws a strike where it falls, and at its building if that is in sight.
func (s *solids) addStrike(r *Renderer, f *Frame, effects *fx.Frame, strike *sim.Strike) {
	super := &f.View.Rules.Kinds[strike.Kind].Super
	effects.Strike(strike, super)
	age, left := effects.Now-fx.Seconds(strike.WarnedAt, 0), fx.Seconds(strike.LandsAt, 0)-effects.Now
	if super.Effect == rules.Missile && left > 0 && left < diveSeconds {
		s.addMissile(r, effects, f.colorOf(strike.Seat), paint.At(strike.To), left*diveSpeed, true)
	}
	for _, i := range r.layout.posed {
		a, e := &r.layout.actors[i], &f.View.Entities[i]
		switch {
		case e.Owner != strike.Seat || e.Kind.Index != strike.Kind || e.Remembered:
		case super.Effect == rules.Lance:
			effects.Stand(a.floor)
			effects.Uplink(a.foot.Up(a.height()))
		case age < climbSeconds:
			s.addMissile(r, effects, a.figure.Team, a.foot, siloFloor+climbRate*age*age, false)
		}
	}
}

func (s *solids) addMissile(r *Renderer, effects *fx.Frame, team paint.Color, ground paint.Spot, height float64, diving bool) {
	models, way := r.figures.Props("missile"), effects.Skyward()
	at, floor := ground.Add(way.Scale(height)), r.match.land.Height(ground)
	fig, tail := figure.Figure{Model: models[0], Heading: float32(r.stage.Yaw), Lift: float32(height), Team: team}, at
	if diving {
		fig.Model, tail, way = models[1], at.Up(float64(models[1].Height)), way.Scale(-1)
	}
	stand(&fig, &r.stage, at)
	s.order.addAloft(at, fromExtras, len(s.extras))
	s.extras = append(s.extras, extra{fig, floor})
	effects.Stand(floor)
	effects.Exhaust(tail, way)
}
