package sim

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// maxPower caps a shot's damage, in percent of its weapon's.
const maxPower = 10_000

// Shot is a shell, rocket or bomb in flight.
type Shot struct {
	ID     ID             `core:"1"`
	Weapon rules.WeaponID `core:"2"`
	Owner  Seat           `core:"3"`
	Pos    fixed.Vec      `core:"4"`
	To     fixed.Vec      `core:"5"`
	Flown  fixed.Num      `core:"6"`

	shooter ID    `core:"7"`
	target  ID    `core:"8"`
	power   int32 `core:"9"` // percent of the weapon's damage
	fromAir flag  `core:"10"`
	toAir   flag  `core:"11"`
	meant   ID    `temp:"12"` // what it was fired at, even if it does not follow that
}

// FromAir reports whether an aircraft fired the shot.
func (s *Shot) FromAir() bool { return s.fromAir.on() }

// ToAir reports whether the shot was fired at an aircraft.
func (s *Shot) ToAir() bool { return s.toAir.on() }

func (w *World) launch(s Shot, weapon *rules.Weapon) {
	if len(w.shots) >= maxShots {
		return
	}
	// In flight it is known by the plain weapon, so its power makes up for what modifiers have added.
	if plain := w.rules.Weapons[s.Weapon].Damage; weapon.Damage != plain {
		s.power = min((s.power*weapon.Damage+plain-1)/plain, maxPower)
	}
	if s.meant = s.target; !weapon.Delivery.Homes() {
		s.target = 0
		s.To = w.onMap(s.To.Add(w.random().InDisc(weapon.Scatter)))
	}
	w.counters[0].lastShot++
	s.ID = w.counters[0].lastShot
	w.shots = append(w.shots, s)
	w.claimHit(&s)
}

// flyShots moves the shots in flight, and lands those that arrive.
func (w *World) flyShots() {
	for i := range w.shots {
		s := &w.shots[i]
		weapon := &w.rules.Weapons[s.Weapon]
		if target := w.Entity(s.target); target != nil && w.kind(target).Class != rules.Building {
			s.To = target.Pos
			if s.Flown > 3*weapon.Range || !s.Pos.Within(s.To, 3*weapon.Range) {
				s.target, s.To = 0, s.Pos // outrun, or warped away
			}
		}
		s.Pos = s.Pos.Toward(s.To, weapon.Speed)
		s.Flown += weapon.Speed
		if s.Pos == s.To {
			w.strike(s, weapon)
			s.ID = 0
		}
	}
	w.shots = slices.DeleteFunc(w.shots, func(s Shot) bool { return s.ID == 0 })
}

// strike deals a shot's damage at its mark. It never harms the shooter's own team.
func (w *World) strike(s *Shot, weapon *rules.Weapon) {
	w.emitFire(Event{Type: Impact, Seat: s.Owner, Kind: rules.NoKind, At: s.To, Weapon: weapon.Index, Air: s.ToAir()})
	foes := everyone &^ only(w.team(s.Owner))
	target := w.Entity(s.target)
	if target == nil && weapon.Splash == 0 && s.target == 0 {
		target = w.underfoot(s, foes)
	}
	if target != nil {
		w.damage(target, s, weapon, 100)
		w.chain(target, s, weapon)
	}
	if weapon.Splash == 0 {
		return
	}
	if meant := w.Entity(s.meant); target == nil && meant != nil && w.kind(meant).Bridge && w.near(s.To, meant, weapon.Splash) {
		w.damage(meant, s, weapon, w.falloff(s.To, weapon.Splash, meant))
	}
	for victim := range w.within(s.To, weapon.Splash, foes) {
		if victim != target && (w.kind(victim).Class == rules.Aircraft) == s.ToAir() {
			w.damage(victim, s, weapon, w.falloff(s.To, weapon.Splash, victim))
		}
	}
}

// falloff returns the percentage of a blast's damage that reaches a victim. It falls to a quarter at the edge.
func (w *World) falloff(at fixed.Vec, radius fixed.Num, victim *Entity) int32 {
	dist := min(at.Dist(w.nearestPoint(victim, at)), radius)
	return 100 - int32(int64(dist)*75/int64(radius))
}

// underfoot returns what a shot at the ground happens to hit, if anything.
func (w *World) underfoot(s *Shot, foes teamSet) *Entity {
	for e := range w.within(s.To, rules.MaxRadius, foes) {
		if k := w.kind(e); !s.ToAir() && k.Class != rules.Aircraft && w.near(s.To, e, k.Radius) {
			return e
		}
	}
	return nil
}
