package rules

import "ironstep/sim/fixed"

// WeaponID is an index into Rules.Weapons.
type WeaponID int32

// Delivery is how a weapon's damage reaches its target.
type Delivery int32

const (
	Bullet Delivery = iota // at once
	Beam                   // at once
	Arc                    // at once, as lightning
	Melee                  // at once, by touch
	Erase                  // at once; fades the target instead of wounding it
	Shell                  // flies flat, and follows its target
	Rocket                 // follows its target
	Lob                    // flies high, to where the target was
	Bomb                   // falls on where the target was
)

// Travels reports whether the weapon fires a shot that takes time to arrive.
func (d Delivery) Travels() bool { return d >= Shell }

// Homes reports whether such a shot follows its target.
func (d Delivery) Homes() bool { return d == Shell || d == Rocket }

// Direct reports whether the shot keeps low on its way, so that a cliff can stop it.
func (d Delivery) Direct() bool { return d != Lob && d != Bomb }

// Weapon defines one weapon. Ranges run from the shooter's centre to the
// centre of a unit, or to the nearest edge of a building.
type Weapon struct {
	Index    WeaponID
	ID       string
	Delivery Delivery
	Damage   int32
	Versus   [Armours]int32 // percent of Damage; at 0 it cannot aim at that armour
	Reload   Tick
	Range    fixed.Num
	MinRange fixed.Num
	Speed    fixed.Num // of a travelling shot, in cells a tick
	Splash   fixed.Num // radius; damage falls to a quarter at its edge
	Scatter  fixed.Num // radius round the aim in which a Lob or Bomb lands

	OnlyAfloat  bool  // it hits only ships, and buildings on water
	CritPercent int32 // chance of double damage
	Clears      int32 // percent of a hit on a house that reaches everyone inside

	Jumps       int32     // further enemies that a hit chains to
	JumpReach   fixed.Num // from one to the next
	JumpPercent int32     // damage kept at each jump
}
