package rules

import (
	"math/bits"
	"slices"

	"ironstep/sim/fixed"
)

// Modifier changes a kind's figures, for an upgrade or an active ability. Its zero value changes nothing.
// Several modifiers apply one after the other, in the order of the file, and an ability's comes last.
type Modifier struct {
	DamagePercent int32     // more damage from each of its weapons
	RatePercent   int32     // more shots a second
	Range         fixed.Num // added to each weapon's range
	Sight         int32     // cells added
	SpeedPercent  int32     // more speed
	ArmourPercent int32     // less damage taken
	HealPerSecond int32     // hit points, while it is out of combat
	DigPercent    int32     // more ore dug
}

// With returns k as it is for a player who has the given upgrades. k must be one of Rules.Kinds.
func (k *Kind) With(upgrades UpgradeSet) *Kind {
	if upgrades&k.Upgrades == 0 {
		return k
	}
	// The variants are numbered by a bit for each of the upgrades that the kind can wear.
	number := 0
	for rest, bit := k.Upgrades, 1; rest != 0; rest, bit = rest&(rest-1), bit<<1 {
		if upgrades&rest&-rest != 0 {
			number |= bit
		}
	}
	return &k.variants[number-1]
}

// Active returns k as it is while its ability is in effect.
func (k *Kind) Active() *Kind {
	if k.active == nil {
		return k
	}
	return k.active
}

// variantCount returns how many sets of upgrades, the empty one aside, k can wear.
func (k *Kind) variantCount() int { return 1<<bits.OnesCount32(uint32(k.Upgrades)) - 1 }

// Derive works out every form that each kind can take, so that a match only ever looks one up.
// The parser calls it. A program that changes rules before a match calls it again.
func (r *Rules) Derive() {
	for i := range r.Kinds {
		r.makeVariants(&r.Kinds[i])
	}
}

func (r *Rules) makeVariants(k *Kind) {
	k.variants, k.active = nil, nil
	plain := *k
	k.variants = slices.Grow(k.variants, k.variantCount())[:k.variantCount()]
	var set UpgradeSet
	for i := range k.variants {
		set = (set - k.Upgrades) & k.Upgrades // the next subset
		variant := plain
		for u := range r.upgradesIn(set) {
			variant = r.swap(variant, u.Swaps)
		}
		for u := range r.upgradesIn(set) {
			variant = modify(variant, &u.Modifier)
		}
		k.variants[i] = variant
		makeActive(&k.variants[i])
	}
	makeActive(k)
}

func makeActive(k *Kind) {
	if k.Ability != nil && k.Ability.Lasts() {
		active := modify(*k, &k.Ability.Modifier)
		k.active = &active
	}
}

func (r *Rules) swap(k Kind, swaps []Swap) Kind {
	k.Weapons = slices.Clone(k.Weapons)
	for _, swap := range swaps {
		if i := k.weaponSlot(swap.Old); i >= 0 {
			k.Weapons[i] = &r.Weapons[swap.New]
		}
	}
	return k
}

// weaponSlot returns where a weapon is in k.Weapons, or -1.
func (k *Kind) weaponSlot(id WeaponID) int {
	return slices.IndexFunc(k.Weapons, func(w *Weapon) bool { return w.Index == id })
}

// modify returns k with m applied. Every figure stays within the bounds of a rules file.
func modify(k Kind, m *Modifier) Kind {
	k.Sight = min(max(k.Sight+m.Sight, 1), MaxSight)
	k.ArmourPercent = min(max(100-(100-k.ArmourPercent)*(100-m.ArmourPercent)/100, -maxPercent), maxArmourPercent)
	k.HealPerSecond = min(k.HealPerSecond+m.HealPerSecond, maxHP)
	if k.Speed > 0 {
		k.Speed = min(max(scale(k.Speed, m.SpeedPercent), minSpeed), MaxSpeed)
	}
	if k.Dig > 0 {
		k.Dig = min(max(scale(k.Dig, m.DigPercent), 1), maxDig)
	}
	if k.AutoTarget > 0 {
		k.AutoTarget = max(min(k.AutoTarget+m.Range, fixed.Int(k.Sight)-sightMargin), fixed.Half)
	}
	weapons := make([]*Weapon, len(k.Weapons))
	for i, old := range k.Weapons {
		w := *old
		w.Damage = min(max(scale(w.Damage, m.DamagePercent), 1), maxDamage)
		w.Reload = min(max((w.Reload*100+Tick(100+m.RatePercent)/2)/Tick(100+m.RatePercent), 1), maxTicks)
		w.Range = min(w.Range+m.Range, fixed.Ratio(maxRange, 100))
		weapons[i] = &w
	}
	k.Weapons = weapons
	return k
}

// scale returns n increased by a percentage, to the nearest whole.
func scale[T ~int32](n T, percent int32) T { return T((int64(n)*int64(100+percent) + 50) / 100) }
