package rules

import (
	"ironstep/sim/fixed"
	"ironstep/sim/internal/tomlfile"
)

// MaxSuperweapons is the most superweapons that rules can allow one player.
const MaxSuperweapons = 4

// minLanceReload bounds how often a lance looks for what is under it.
const minLanceReload = 4

// Effect is what a superweapon does.
type Effect int32

const (
	NoEffect Effect = iota
	Warp            // moves the player's ground units from one area to another
	Shield          // makes the player's units in an area invulnerable
	Lance           // after a warning, a beam burns along a line, for as long as its building works
	Missile         // after a warning, one blast, which nothing can stop
)

var effectNames = [...]string{"warp", "shield", "lance", "missile"}

// Strikes reports whether the effect does damage.
func (e Effect) Strikes() bool { return e == Lance || e == Missile }

// Superweapon is a building's charged ability.
type Superweapon struct {
	Effect      Effect
	ChargeTicks Tick
	Radius      fixed.Num
	Ticks       Tick // how long a Shield lasts, or a Lance burns

	// The rest is for an effect that Strikes.
	WarningTicks Tick
	// Weapon gives the damage against each armour. A Lance does it once in each Reload, all over its
	// Radius. A Missile's falls to a quarter at the edge.
	Weapon *Weapon
	Length fixed.Num // the longest line that a Lance sweeps
}

func (p *parser) readSuperweapon(t *tomlfile.Table) Superweapon {
	effects := effectNames
	s := Superweapon{
		Effect:      Effect(t.Choice("effect", effects[:]) + 1),
		ChargeTicks: ticks(t, "charge_ticks", TicksPerSecond),
		Radius:      length(t, "radius", 100, maxArea),
	}
	switch s.Effect {
	case Shield:
		s.Ticks = ticks(t, "ticks", 1)
	case Warp:
		t.Forbid("a warp acts at once", "ticks")
	case Lance:
		s.Ticks, s.Length = ticks(t, "ticks", 1), optionalLength(t, "length", maxRange)
	case Missile:
		t.Forbid("a missile strikes once, in one place", "ticks", "length")
	default:
		t.Abandon()
	}
	if !s.Effect.Strikes() {
		return s
	}
	s.WarningTicks = ticks(t, "warning_ticks", TicksPerSecond)
	if i := t.Choice("weapon", p.weaponIDs); i >= 0 {
		if s.Weapon = &p.rules.Weapons[i]; s.Effect == Lance && s.Weapon.Reload < minLanceReload {
			t.Fail("weapon", "%s must have a reload of at least %d, to be the weapon of a lance", s.Weapon.ID, minLanceReload)
		}
	}
	if !t.Failed() && s.WarningTicks+s.Ticks >= s.ChargeTicks {
		t.Fail("charge_ticks", "must be more than warning_ticks and ticks together, so that one strike ends before the next")
	}
	return s
}
