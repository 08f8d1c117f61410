package rules

import "ironstep/sim/fixed"

// MaxAbilities is the most abilities in one set of rules.
const MaxAbilities = 64

// AbilityEffect is what an ability does.
type AbilityEffect int32

const (
	Entrench AbilityEffect = iota // after Ticks of setting up, the Modifier applies until the unit moves
	Boost                         // the Modifier applies for Ticks
	Blink                         // the unit jumps up to Range toward a place
	Smoke                         // a cloud of Radius, within Range, hides the ground units in it for Ticks
	Pulse                         // disables for Ticks the enemies of the classes in Affects, in a Radius within Range
)

// Ability is something that a unit does when told to, and then not again for a while.
type Ability struct {
	Index    int // into Rules.Abilities
	ID       string
	Name     string
	Texts    *Texts
	Effect   AbilityEffect
	Cooldown Tick // from its use, or for Entrench from when the unit leaves
	Ticks    Tick
	Range    fixed.Num
	Radius   fixed.Num
	Affects  []Class
	Modifier
}

// Aimed reports whether the ability is used on a place.
func (a *Ability) Aimed() bool { return !a.Lasts() }

// Lasts reports whether the ability changes its own unit for a time, by its Modifier.
func (a *Ability) Lasts() bool { return a.Effect == Entrench || a.Effect == Boost }
