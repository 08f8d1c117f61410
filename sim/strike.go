package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// maxStrikes is as many as can be under way, since each building's strike ends before it has charged again.
// A missile outlives its building, so rules that rebuild one at once can still reach it.
const maxStrikes = 2 * MaxSeats * rules.MaxSuperweapons

// Strike is a lance or a missile from its warning to its end. Everyone knows of it.
type Strike struct {
	Seat Seat         `core:"1"`
	Kind rules.KindID `core:"2"` // of its building
	// A lance sweeps from From to To. For a missile the two are the same.
	From     fixed.Vec  `core:"3"`
	To       fixed.Vec  `core:"4"`
	WarnedAt rules.Tick `core:"5"`
	LandsAt  rules.Tick `core:"6"`
	EndsAt   rules.Tick `core:"7"` // LandsAt for a missile
}

// Pos returns where the strike is, or will first be, at a tick.
func (s *Strike) Pos(tick rules.Tick) fixed.Vec {
	switch {
	case tick <= s.LandsAt:
		return s.From
	case tick >= s.EndsAt:
		return s.To
	}
	return s.From.Add(s.To.Sub(s.From).Mul(fixed.Ratio(int32(tick-s.LandsAt), int32(s.EndsAt-s.LandsAt))))
}

// Strikes returns the strikes that are under way, in the order in which they were fired.
func (w *World) Strikes() []Strike { return w.strikes }

// warn begins the strike that an order asks of a building of kind k.
func (w *World) warn(o *Order, k *rules.Kind) Refusal {
	if len(w.strikes) >= maxStrikes {
		return NotReady
	}
	s := Strike{Seat: o.Seat, Kind: k.Index, From: o.To, To: o.To, WarnedAt: w.Tick(), LandsAt: w.Tick() + k.Super.WarningTicks}
	s.EndsAt = s.LandsAt + k.Super.Ticks
	if k.Super.Length > 0 && o.From != (fixed.Vec{}) {
		s.From, s.To = o.From, w.onMap(o.From.Toward(o.To, k.Super.Length))
	}
	w.strikes = append(w.strikes, s)
	w.emit(s.event(StrikeWarned))
	return Accepted
}

func (s *Strike) event(t EventType) Event {
	return Event{Type: t, Seat: s.Seat, Kind: s.Kind, At: s.From, To: s.To}
}

// runStrikes deals the damage of those whose warning is over. A lance goes out when its building stops working.
func (w *World) runStrikes() {
	w.strikes = slices.DeleteFunc(w.strikes, func(s Strike) (ended bool) {
		super, now := &w.rules.Kinds[s.Kind].Super, w.Tick()
		if super.Effect == rules.Lance {
			if building := w.superOfKind(s.Seat, s.Kind); building == nil || !w.working(building) {
				return true
			}
		}
		if now == s.LandsAt {
			w.emit(s.event(StrikeLanded))
		}
		if now >= s.LandsAt && (now-s.LandsAt)%super.Weapon.Reload == 0 {
			w.blast(s.Seat, super, s.Pos(now))
		}
		return now >= s.EndsAt
	})
}

// blast hurts all but the seat's own team round a point, however many they are.
func (w *World) blast(seat Seat, super *rules.Superweapon, at fixed.Vec) {
	shot := Shot{Weapon: super.Weapon.Index, Owner: seat, Pos: at, To: at, power: 100}
	for victim := range w.allWithin(at, super.Radius, everyone&^only(w.team(seat))) {
		percent := int32(100)
		if super.Effect == rules.Missile {
			percent = w.falloff(at, super.Radius, victim)
		}
		w.damage(victim, &shot, super.Weapon, percent)
	}
}
