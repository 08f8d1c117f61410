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

func forceOf(k *rules.Kind) Force {
	f := Force{Cost: k.Cost}
	f.hp[k.Armour] = int64(k.HP)
	if k.Crushable {
		f.hp[k.Armour] -= int64(k.HP) / 4
	}
	for a := range rules.Armour(rules.Armours) {
		w := k.WeaponAgainst(a)
		if w == nil {
			continue
		}
		cycle := int64(w.Reload)
		if k.Ammo > 0 {
			cycle += int64(k.RearmTicks+sortieTicks) / int64(k.Ammo)
		}
		percent := 100 + int64(w.CritPercent) + int64(w.Jumps*w.JumpPercent)/2 + int64(w.Splash)*50/int64(fixed.One)
		percent = percent * int64(w.Range+fixed.Int(3)) / int64(fixed.Int(8))
		f.punch[a] = int64(w.Damage) * int64(w.Versus[a]) * percent / (10 * max(cycle, 1))
	}
	return f
}

// Add counts an entity of kind k, with hp hit points left, into f.
func (kit *Kit) Add(f *Force, k *rules.Kind, hp int32) {
	one := &kit.forces[k.Index]
	f.Cost += one.Cost
	f.hp[k.Armour] += one.hp[k.Armour] * int64(hp) / int64(k.HP)
	for a := range f.punch {
		f.punch[a] += one.punch[a]
	}
}

// Buy returns the force that so many credits' worth of k would be, fractions of a unit included.
func (kit *Kit) Buy(k *rules.Kind, credits rules.Credits) Force {
	return kit.forces[k.Index].scaled(credits)
}

// Mix returns the force that so many credits would be, spread evenly over every faction's ground fighters.
func (kit *Kit) Mix(credits rules.Credits) Force { return kit.mix.scaled(credits) }

func (f Force) scaled(credits rules.Credits) Force {
	for a := range f.punch {
		f.hp[a] = f.hp[a] * int64(credits) / int64(max(f.Cost, 1))
		f.punch[a] = f.punch[a] * int64(credits) / int64(max(f.Cost, 1))
	}
	f.Cost = credits
	return f
}

// Plus returns f and g together.
func (f Force) Plus(g Force) Force {
	f.Cost += g.Cost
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
	return fixed.Sqrt(g.timeToKill(f) * 100_000_000 / (f.timeToKill(g) + 1))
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
