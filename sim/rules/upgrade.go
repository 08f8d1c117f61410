package rules

import "iter"

// UpgradeID is an index into Rules.Upgrades.
type UpgradeID int32

// MaxUpgrades is the most upgrades in one set of rules.
const MaxUpgrades = 32

// UpgradeSet has a bit for each UpgradeID.
type UpgradeSet uint32

// Has reports whether u is in the set.
func (s UpgradeSet) Has(u UpgradeID) bool { return s&u.Set() != 0 }

// Set returns the set of u alone.
func (u UpgradeID) Set() UpgradeSet { return 1 << uint32(u) }

// Upgrade is something that a player researches once, and that changes all its entities of some kinds for good.
type Upgrade struct {
	Index   UpgradeID
	ID      string
	Name    string
	Texts   *Texts
	Faction FactionID
	Cost    Credits
	Ticks   Tick
	Tier    int32 // the highest of its buildings'

	At       KindID     // the building that researches it
	Needs    []KindID   // further buildings that the player must own
	Excludes UpgradeSet // the others of an either-or

	Kinds []KindID // what wears it
	Swaps []Swap   // made before any modifier applies
	Modifier
}

// Swap replaces one weapon with another, which can aim at the same armours.
type Swap struct{ Old, New WeaponID }

// Upgrade returns the upgrade with the given id, or nil.
func (r *Rules) Upgrade(id string) *Upgrade {
	for i := range r.Upgrades {
		if r.Upgrades[i].ID == id {
			return &r.Upgrades[i]
		}
	}
	return nil
}

func (r *Rules) upgradesIn(set UpgradeSet) iter.Seq[*Upgrade] {
	return func(yield func(*Upgrade) bool) {
		for i := range r.Upgrades {
			if set.Has(UpgradeID(i)) && !yield(&r.Upgrades[i]) {
				return
			}
		}
	}
}
