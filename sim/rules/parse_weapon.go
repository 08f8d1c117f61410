package rules

import "ironstep/sim/internal/tomlfile"

// Bounds on a weapon. Lengths are in hundredths of a cell.
const (
	maxDamage = 10_000
	maxRange  = 3200
	maxArea   = 800 // the radius of a splash, a scatter, a jump or a superweapon
	maxJumps  = 8
)

var (
	deliveryNames = [...]string{"bullet", "beam", "arc", "melee", "erase", "shell", "rocket", "lob", "bomb"}
	armourNames   = [Armours]string{"infantry", "light", "heavy", "building", "air"}
)

// String returns the delivery's name in rules files.
func (d Delivery) String() string { return deliveryNames[d] }

// String returns the armour's name in rules files.
func (a Armour) String() string { return armourNames[a] }

func readWeapon(t *tomlfile.Table, index WeaponID) Weapon {
	deliveries := deliveryNames
	w := Weapon{
		Index:       index,
		ID:          t.Key,
		Delivery:    Delivery(t.Choice("delivery", deliveries[:])),
		Damage:      t.Int("damage", 1, maxDamage),
		Reload:      ticks(t, "reload", 1),
		Range:       length(t, "range", 50, maxRange),
		MinRange:    optionalLength(t, "min_range", maxRange),
		Splash:      optionalLength(t, "splash", maxArea),
		OnlyAfloat:  t.Bool("only_afloat"),
		CritPercent: t.IntOr("crit_percent", 0, 0, 100),
		Clears:      t.IntOr("clears", 0, 0, 100),
	}
	versus := t.Sub("versus")
	for a, name := range armourNames {
		w.Versus[a] = versus.IntOr(name, 0, 0, 500)
	}
	if w.Versus == [Armours]int32{} && !versus.Failed() {
		versus.Fail("", "must name an armour that the weapon can harm")
	}
	if w.OnlyAfloat && w.Versus[AirArmour] > 0 {
		t.Fail("only_afloat", "no aircraft is afloat, so versus cannot name air")
	}
	if t.Has("chain") {
		chain := t.Sub("chain")
		w.Jumps = chain.Int("jumps", 1, maxJumps)
		w.JumpReach = length(chain, "reach", 1, maxArea)
		w.JumpPercent = chain.Int("percent", 1, 100)
	}
	if w.Delivery < 0 {
		t.Abandon()
		return w
	}
	if !t.Failed() && w.MinRange > 0 && hundredths(w.Range-w.MinRange) < 100 {
		t.Fail("min_range", "must be at least 100 less than range")
	}
	if w.Delivery.Travels() {
		w.Speed = speed(t, 50, 10_000)
	} else {
		t.Forbid("a "+w.Delivery.String()+" arrives at once", "speed")
	}
	if w.Delivery == Lob || w.Delivery == Bomb {
		w.Scatter = optionalLength(t, "scatter", maxArea)
		t.Forbid("a shot that falls on a place has no target to chain from", "chain")
		if w.Splash == 0 {
			t.Fail("splash", "a %s falls on a place, so it needs a splash to hit anything", w.Delivery)
		}
	} else {
		t.Forbid("only a lob or a bomb scatters", "scatter")
	}
	if w.Delivery == Erase && w.Reload > TicksPerSecond {
		t.Fail("reload", "erasing wears off after a second, so this must be at most %d", TicksPerSecond)
	}
	return w
}
