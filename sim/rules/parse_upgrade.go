package rules

import (
	"math/bits"
	"slices"

	"ironstep/sim/internal/tomlfile"
)

// Bounds on upgrades and modifiers.
const (
	maxWorn          = 8    // upgrades that one kind can wear
	maxVariants      = 1024 // sets of upgrades that the kinds can wear, all together
	maxSwaps         = 8
	minPercent       = -75
	maxPercent       = 300
	maxArmourPercent = 90
	maxExtraSight    = 8 // cells
)

func (p *parser) readUpgrades() {
	r := p.rules
	choices := map[string]UpgradeSet{}
	for i, t := range p.upgrades {
		checkID(t, "", t.Key)
		r.Upgrades = append(r.Upgrades, p.readUpgrade(t, UpgradeID(i)))
		choices[t.Name("choice", "")] |= UpgradeID(i).Set()
	}
	for i, t := range p.upgrades {
		u := &r.Upgrades[i]
		if choice := t.Name("choice", ""); choice != "" {
			u.Excludes = choices[choice] &^ u.Index.Set()
		}
		for _, id := range u.Kinds {
			if id != NoKind {
				r.Kinds[id].Upgrades |= u.Index.Set()
			}
		}
	}
}

func (p *parser) readUpgrade(t *tomlfile.Table, index UpgradeID) Upgrade {
	u := Upgrade{
		Index: index, ID: t.Key, Name: t.Name("name", t.Key), Texts: readTexts(t), Faction: p.readFaction(t),
		Cost:     Credits(t.Int("cost", 1, maxCost)),
		Ticks:    Tick(t.Int("ticks", 1, maxBuildTicks)),
		At:       KindID(t.Choice("at", p.kindIDs)),
		Needs:    p.kindList(t, "needs", maxNeeds),
		Kinds:    p.kindList(t, "kinds", MaxKinds),
		Modifier: readModifier(t),
	}
	for _, swap := range t.List("swap", maxSwaps) {
		u.Swaps = append(u.Swaps, Swap{WeaponID(swap.Choice("old", p.weaponIDs)), WeaponID(swap.Choice("new", p.weaponIDs))})
	}
	return u
}

func readModifier(t *tomlfile.Table) Modifier {
	percent := func(key string) int32 { return t.IntOr(key, 0, minPercent, maxPercent) }
	return Modifier{
		DamagePercent: percent("damage_percent"),
		RatePercent:   percent("rate_percent"),
		SpeedPercent:  percent("speed_percent"),
		DigPercent:    percent("dig_percent"),
		ArmourPercent: t.IntOr("armour_percent", 0, -100, maxArmourPercent),
		Range:         optionalLength(t, "extra_range", maxArea),
		Sight:         t.IntOr("extra_sight", 0, 0, maxExtraSight),
		HealPerSecond: t.IntOr("heal_per_second", 0, 0, 10_000),
	}
}

// checkUpgrades is the part of checkSafety that is about upgrades.
func (p *parser) checkUpgrades() {
	r := p.rules
	for i, t := range p.upgrades {
		u := &r.Upgrades[i]
		p.wantClass(t, "at", true, u.At)
		p.wantClass(t, "needs", true, u.Needs...)
		for _, swap := range u.Swaps {
			if old, next := &r.Weapons[swap.Old], &r.Weapons[swap.New]; old.targets() != next.targets() {
				t.Fail("swap", "%s and %s must be able to aim at the same armours", old.ID, next.ID)
			}
		}
	}
	variants := 0
	for i, t := range p.kinds {
		k := &r.Kinds[i]
		if worn := bits.OnesCount32(uint32(k.Upgrades)); worn > maxWorn {
			t.Fail("", "%d upgrades name this kind, and the limit is %d", worn, maxWorn)
			return
		}
		variants += k.variantCount()
	}
	if variants > maxVariants {
		p.file.Fail("upgrade", "the kinds can wear %d different sets of upgrades, and the limit is %d; name fewer kinds in each", variants, maxVariants)
	}
}

// targets returns the armours that a weapon can aim at.
func (w *Weapon) targets() (can [Armours]bool) {
	for a, percent := range w.Versus {
		can[a] = percent > 0
	}
	return can
}

func (p *parser) lintUpgrade(t *tomlfile.Table, u *Upgrade) {
	r := p.rules
	switch {
	case len(u.Kinds) == 0:
		t.Fail("kinds", "must name the kinds that wear the upgrade")
	case u.Modifier == Modifier{} && len(u.Swaps) == 0:
		t.Fail("", "changes nothing; give it a modifier, such as damage_percent, or a swap")
	case t.Has("choice") && u.Excludes == 0:
		t.Fail("choice", "no other upgrade has this choice")
	}
	for _, id := range u.Kinds {
		if k := &r.Kinds[id]; !t.Failed() && !u.changes(k) && !slices.ContainsFunc(u.Swaps, k.swapsOut) {
			t.Fail("kinds", "the upgrade changes nothing that %s has", k.ID)
		}
	}
}

// changes reports whether k has any of the figures that m is about.
func (m *Modifier) changes(k *Kind) bool {
	return m.Sight != 0 || m.ArmourPercent != 0 || m.HealPerSecond != 0 || m.SpeedPercent != 0 && k.Speed > 0 ||
		m.DigPercent != 0 && k.Dig > 0 || (m.DamagePercent != 0 || m.RatePercent != 0 || m.Range != 0) && len(k.Weapons) > 0
}

func (k *Kind) swapsOut(s Swap) bool { return k.weaponSlot(s.Old) >= 0 }
