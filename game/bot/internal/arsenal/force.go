package arsenal

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Force sums up a group of units and towers for the purpose of guessing who wins.
type Force struct {
	Cost  rules.Credits
	hp    [rules.Armours]int64
	punch [rules.Armours]int64 // damage in 1,000 ticks, weighted for range and splash
	front front
}

// Odds are a ratio of strengths in percent: at 200, half of a force would be a match for the other.
type Odds int32

// Landmarks on the scale of Odds.
const (
	Even    Odds = 100
	Certain Odds = 1000
)

// sortieTicks is a guess at how long an aircraft flies to its target and back.
const sortieTicks = 200

// What a cell of splash adds to a weapon's damage, and how much of a chain's finds a victim. These figures
// and those of firingShare are fitted to battles between random mixed armies on open ground.
const splashPercent, crowdSplashPercent, jumpPercent = 15, 100, 90

// firingShare returns how much of a fight k spends firing w, as a percentage of what a tank does. Range
// counts most, and speed makes up for some of it.
func firingShare(k *rules.Kind, w *rules.Weapon) int64 {
	const tank, blind, fastest = 420, 250, 600 // in hundredths of a cell, and of a cell a second
	reach, speed := int64(w.Range)*100/int64(fixed.One), int64(k.Speed)*rules.TicksPerSecond*100/int64(fixed.One)
	switch {
	case k.Class == rules.Aircraft:
		return (reach + 300) / 8 // nothing stands in its way
	case k.Class == rules.Building:
		speed = 250 // the enemy comes to it
	case w.MinRange > 0:
		reach -= int64(w.MinRange) * 50 / int64(fixed.One)
	}
	return max(reach-blind+min(speed, fastest)*3/5, 100) * 100 / tank
}

func forceOf(k *rules.Kind) Force {
	f := Force{Cost: k.Cost, front: frontOf(k)}
	f.hp[k.Armour] = int64(k.HP)
	if k.Crushable {
		f.hp[k.Armour] -= int64(k.HP) / 4
	}
	f.hp[k.Armour] = f.hp[k.Armour] * 100 / int64(max(100-k.ArmourPercent, 1))
	for a := range rules.Armour(rules.Armours) {
		w := k.WeaponAgainst(a)
		if w == nil {
			continue
		}
		cycle := int64(w.Reload)
		if k.Ammo > 0 {
			cycle += int64(k.RearmTicks+sortieTicks) / int64(k.Ammo)
		}
		splash := int64(splashPercent)
		if a == rules.InfantryArmour {
			splash = crowdSplashPercent
		}
		percent := 100 + int64(w.CritPercent) + int64(w.Jumps*w.JumpPercent)*jumpPercent/100 + int64(w.Splash)*splash/int64(fixed.One)
		percent = percent * firingShare(k, w) / 100
		f.punch[a] = int64(w.Damage) * int64(w.Versus[a]) * percent / (10 * max(cycle, 1))
	}
	return f
}

// form is the Force of one healthy entity of a kind as its upgrades or its ability have changed it.
type form struct {
	kind  *rules.Kind
	force Force
}

// one returns the Force of one healthy entity of k, which may be any form of a kind.
func (kit *Kit) one(k *rules.Kind) *Force {
	forms := kit.forms[k.Index]
	for i := range forms {
		if forms[i].kind == k {
			return &forms[i].force
		}
	}
	kit.forms[k.Index] = append(forms, form{k, forceOf(k)})
	return &kit.forms[k.Index][len(forms)].force
}

// AddGarrison counts into f the guns of a shelter that is three quarters full of the infantry that needs no technology.
func (kit *Kit) AddGarrison(f *Force, shelter *rules.Kind) {
	guns := kit.garrison.scaled(kit.garrison.Cost * rules.Credits(shelter.Cargo.Slots*3) / rules.Credits(4*max(kit.garrisonKinds, 1)))
	guns.hp = [rules.Armours]int64{}
	*f = f.Plus(guns)
}

// Add counts an entity of kind k, with hp hit points left, into f. k may be a form with upgrades.
func (kit *Kit) Add(f *Force, k *rules.Kind, hp int32) {
	one := kit.one(k)
	f.Cost += one.Cost
	f.front = f.front.plus(one.front)
	f.hp[k.Armour] += one.hp[k.Armour] * int64(hp) / int64(k.HP)
	for a := range f.punch {
		f.punch[a] += one.punch[a]
	}
}

// Buy returns the force that so many credits' worth of k would be, fractions of a unit included.
func (kit *Kit) Buy(k *rules.Kind, credits rules.Credits) Force {
	return kit.one(k).scaled(credits)
}

// Mix returns the force that so many credits would be, spread evenly over every faction's ground fighters.
func (kit *Kit) Mix(credits rules.Credits) Force { return kit.mix.scaled(credits) }

func (f Force) scaled(credits rules.Credits) Force {
	for a := range f.punch {
		f.hp[a] = f.hp[a] * int64(credits) / int64(max(f.Cost, 1))
		f.punch[a] = f.punch[a] * int64(credits) / int64(max(f.Cost, 1))
	}
	f.front = f.front.scaled(int64(credits), int64(max(f.Cost, 1)))
	f.Cost = credits
	return f
}

// Plus returns f and g together.
func (f Force) Plus(g Force) Force {
	f.Cost += g.Cost
	f.front = f.front.plus(g.front)
	for a := range f.punch {
		f.hp[a] += g.hp[a]
		f.punch[a] += g.punch[a]
	}
	return f
}

// Against returns f's odds in a fight with g. Strength grows with the square
// of numbers, so the odds are the root of the ratio of the two killing times.
func (f Force) Against(g Force) Odds {
	return Odds(min(f.Edge(g)/100, int64(Certain)))
}

// Edge is Against in hundredths of a percent, for telling close choices apart.
func (f Force) Edge(g Force) int64 {
	if g.Cost == 0 {
		return int64(Certain) * 100
	}
	return fixed.Sqrt(g.timeToKill(f)*100_000_000/(f.timeToKill(g)+1)) * f.front.lead(g.front) / g.front.lead(f.front)
}

// timeToKill returns how long f needs to destroy g, in sixteenths of a tick.
// What f cannot harm counts as very tough and not as immortal, so that one
// aircraft does not rout an army.
func (f Force) timeToKill(g Force) int64 {
	const longest = 1 << 30
	least := int64(1)
	for _, p := range f.punch {
		least = max(least, p/16)
	}
	var time int64
	for a, hp := range g.hp {
		time += hp * 16_000 / max(f.punch[a], least)
	}
	return min(time, longest)
}

// Shielding returns f's guns with the hit points of what they guard. Its odds are those of killing
// raiders who ignore the guards, before they have destroyed that.
func (f Force) Shielding(prey Force) Force {
	f.hp = prey.hp
	return f
}
