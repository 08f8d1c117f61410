package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// expectedEnemy returns the force to build against: a mix of all that the
// enemies' factions field on the ground, plus what the bot has seen, if its skill allows.
func expectedEnemy(s *situation) arsenal.Force {
	f := s.kit.Mix(3000)
	if s.skill.counters || s.intel.air > 0 {
		f = f.Plus(s.intel.strongestEnemy())
		if s.skill.counters {
			f = f.Plus(s.towersNear(s.land.enemy, 2*skirmish))
		}
	}
	return f
}

// chooseFighter draws a kind from the queues that are not skipped, or returns
// nil. Kinds that would add the most to the army's odds are by far the likeliest.
func chooseFighter(s *situation, skip [rules.AllQueues]bool) *rules.Kind {
	enemy := expectedEnemy(s)
	var army arsenal.Force
	for i := range s.units {
		if u := &s.units[i]; arsenal.IsFighter(u.Kind) {
			s.kit.Add(&army, u.Kind.With(u.Upgrades), u.Kind.HP)
		}
	}
	batch := max(army.Cost/2, 2000)
	before := army.Edge(enemy)

	// Units that cannot walk to the enemy are only a guard, and the next landing party.
	guard := rules.Credits(landingParty / 2)
	if len(s.squads[ferrying]) > 0 {
		guard += landingParty
	}
	// Aircraft that hang over an island's flak are soon lost. So ships come first where there is a harbour,
	// and beyond a few the money is always better in the next landing.
	const mostHovering = 2400
	hovering := worth(s.squads[flying]) >= mostHovering || s.intel.interceptors > 0 || len(s.sea.stations) > 0 && s.v.Tick < longMatch
	grounded := func(k *rules.Kind) bool {
		return s.land.overseas() && k.Class == rules.Aircraft && k.Ammo == 0 && hovering
	}
	flies := func(k *rules.Kind) bool { return k.Class == rules.Aircraft && !grounded(k) }
	if !slices.ContainsFunc(s.kit.Fighters, flies) {
		guard += landingParty / 2
	}
	guarded := s.land.overseas() && worth(s.squads[inReserve]) >= guard

	var merits [rules.MaxKinds]int64
	best := int64(0)
	for _, k := range s.kit.Fighters {
		if skip[k.Queue] || grounded(k) || guarded && k.Class != rules.Aircraft || s.v.CanProduce(k) != sim.Accepted {
			continue
		}
		gain := max(army.Plus(s.kit.Buy(k.With(s.me.Upgrades), batch)).Edge(enemy)-before, 1)
		merits[k.Index] = gain * int64(s.opening.taste[k.Queue]) * appeal(s, k, army.Cost)
		best = max(best, merits[k.Index])
	}
	var choice *rules.Kind
	var total int32
	for _, k := range s.kit.Fighters {
		if merits[k.Index] == 0 {
			continue
		}
		// The fourth power of its share of the best merit, or with skill the eighth, for each credit and not each order.
		share := int32(merits[k.Index] * 100 / best)
		if s.skill.counters {
			share = share * share / 100
		}
		weight := share*share*share*share/max(int32(k.Cost)*batchOf(k), 100) + 1
		if total += weight; s.rand.Below(total) < weight {
			choice = k
		}
	}
	return choice
}

// appeal returns, in percent, what a kind is worth beyond its odds in a
// stand-up fight: for speed, for stealth, for outranging many towers, and for being scarce in the army.
func appeal(s *situation, k *rules.Kind, army rules.Credits) int64 {
	pace := k.Speed * rules.TicksPerSecond
	percent := 70 + int64(min(pace, 3*fixed.One))*12/int64(fixed.One)
	switch {
	case s.land.narrow && k.Class == rules.Vehicle && pace >= 3*fixed.One:
		percent -= 25 // a defile leaves it no room to use its speed
	case k.Cloak.RevealTicks > 0 || k.Ammo > 0:
		percent += 15
	}
	if w := k.WeaponAgainst(rules.BuildingArmour); w != nil && s.skill.counters && s.maySweep() {
		outranged := countNear(s.targets, s.home, wholeMap, func(e *fog.Entity) bool {
			theirs := e.Kind.WeaponAgainst(k.Armour)
			return theirs != nil && theirs.Range+fixed.One < w.Range
		})
		percent += 12 * int64(min(max(outranged-2, 0), 10))
	}
	if frail(k) {
		percent = percent * 9 / 10
	}
	if s.opening.fancy != nil {
		percent = percent * s.opening.fancy(k) / 100
	}
	if k.Class == rules.Aircraft && k.Ammo == 0 {
		percent = percent * 3 / 4 // it hangs over the enemy's flak for as long as it fights
	}
	share := int64(s.count(k)) * int64(k.Cost) * 100 / int64(army+2000)
	switch {
	case k.Class != rules.Aircraft:
	case s.land.overseas() && len(s.squads[ferrying]) == 0:
		return 4 * percent
	case s.opening.taste[wings] <= s.opening.taste[wheels]:
		share *= 3 // whoever sees aircraft soon buys the answer to them
	}
	return percent * (150 - min(share, 100)) / 150
}

// frail reports whether k is dear for its health, and has to fight in the front rank. The odds
// pool an army's hit points, so they miss that it falls long before the rest.
func frail(k *rules.Kind) bool {
	const creditsPerHitPoint = 5
	return k.Class != rules.Aircraft && k.Cost > creditsPerHitPoint*rules.Credits(k.HP) && !arsenal.IsLongGun(k)
}
