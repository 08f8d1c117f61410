// Package arsenal reads a rules file as a player would: what each kind is for,
// what unlocks it, and who would win a fight. It goes by abilities and numbers,
// never by ids, and imports only sim.
package arsenal

import (
	"cmp"
	"slices"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Kit is what one faction can build, by purpose. Where several kinds serve a
// purpose it holds the cheapest, and where none does, nil.
type Kit struct {
	Plant, Dock, Wall *rules.Kind
	// Striker is a superweapon that does damage, and Super one that does not.
	Super, Striker           *rules.Kind
	Harvester, Truck, Captor *rules.Kind
	Producers                [rules.AllQueues]*rules.Kind
	// Tech holds the other buildings that unlock something, from the cheapest up.
	Tech     []*rules.Kind
	Towers   []*rules.Kind
	Fighters []*rules.Kind // on land, and the aircraft that strike at it
	Ships    []*rules.Kind
	// Bombard is the one of Ships that hits buildings from furthest.
	Bombard       *rules.Kind
	SiegeGun      *rules.Kind // the one of Fighters on land that does so
	Flak          *rules.Kind // the one of Fighters on land that does aircraft the most harm for its price
	Interceptor   *rules.Kind
	Scout         *rules.Kind // the cheapest of Fighters
	Bunker, Depot *rules.Kind
	Carriers      [rules.Air + 1]*rules.Kind // by Locomotor

	rules   *rules.Rules
	faction rules.FactionID
	forms   [][]form // by KindID
	mix     Force
	// garrison is one of each kind that is likely to man a shelter.
	garrison      Force
	garrisonKinds int32
	garrisonRange fixed.Num
}

// NewKit sorts out the kinds that a faction may build under the options of a match.
func NewKit(r *rules.Rules, faction rules.FactionID, options sim.Options) *Kit {
	kit := &Kit{rules: r, faction: faction, forms: make([][]form, len(r.Kinds))}
	var own []*rules.Kind
	for i := range r.Kinds {
		k := &r.Kinds[i]
		if !options.Allows(k) {
			continue
		}
		if IsFighter(k) && k.Class != rules.Aircraft && !k.IsShip() && k.Queue != rules.NoQueue {
			kit.mix = kit.mix.Plus(kit.Buy(k, 1000))
			if k.Class == rules.Infantry && len(k.Needs) == 0 {
				kit.Add(&kit.garrison, k, k.HP)
				kit.garrisonKinds, kit.garrisonRange = kit.garrisonKinds+1, max(kit.garrisonRange, ShoreRange(k))
			}
		}
		if k.Queue != rules.NoQueue && (k.Faction == rules.AnyFaction || k.Faction == faction) {
			own = append(own, k)
		}
	}
	slices.SortFunc(own, func(a, b *rules.Kind) int {
		return cmp.Or(cmp.Compare(a.Cost, b.Cost), cmp.Compare(a.Index, b.Index))
	})
	for _, k := range own {
		if !kit.adopt(k) && slices.ContainsFunc(own, func(o *rules.Kind) bool { return slices.Contains(o.Needs, k.Index) }) {
			kit.Tech = append(kit.Tech, k)
		}
	}
	return kit
}

// adopt files k under each purpose that it serves and no cheaper kind does, and reports whether there was one.
func (kit *Kit) adopt(k *rules.Kind) (used bool) {
	fill := func(slot **rules.Kind, serves bool) {
		if serves && *slot == nil {
			*slot, used = k, true
		}
	}
	fill(&kit.Plant, k.Power > 0)
	fill(&kit.Dock, k.Unload > 0)
	fill(&kit.Wall, k.IsWall())
	fill(&kit.Super, k.Super.Effect != rules.NoEffect && !k.Super.Effect.Strikes())
	fill(&kit.Striker, k.Super.Effect.Strikes())
	fill(&kit.Harvester, k.Capacity > 0)
	fill(&kit.Truck, k.DeploysTo != rules.NoKind && kit.rules.Kinds[k.DeploysTo].Makes[rules.StructureQueue])
	fill(&kit.Captor, k.Captures)
	fill(&kit.Bunker, k.Cargo.Fires)
	fill(&kit.Depot, k.MendsVehicles > 0)
	fill(&kit.Carriers[k.Locomotor], IsCarrier(k))
	for q := range k.Products {
		fill(&kit.Producers[q], true)
	}
	switch {
	case IsInterceptor(k):
		fill(&kit.Interceptor, true)
	case IsFighter(k) && k.IsShip():
		kit.Ships = append(kit.Ships, k)
		if ShoreRange(k) > ShoreRange(kit.Bombard) {
			kit.Bombard = k
		}
	case IsFighter(k):
		kit.Fighters = append(kit.Fighters, k)
		kit.Scout = kit.Fighters[0]
		if k.Class != rules.Aircraft && ShoreRange(k) > ShoreRange(kit.SiegeGun) {
			kit.SiegeGun = k
		}
		if k.Class != rules.Aircraft && kit.flakPower(k) > kit.flakPower(kit.Flak) {
			kit.Flak = k
		}
	case IsTower(k):
		kit.Towers = append(kit.Towers, k)
	}
	return used
}

// flakPower returns what a sum of money does to aircraft if it is spent on k, which may be nil.
func (kit *Kit) flakPower(k *rules.Kind) int64 {
	if k == nil {
		return 0
	}
	return kit.Buy(k, 1000).punch[rules.AirArmour]
}

// IsFighter reports whether k is a unit with no job but to fight.
func IsFighter(k *rules.Kind) bool {
	return k.Class != rules.Building && len(k.Weapons) > 0 && k.Capacity == 0 && k.DeploysTo == rules.NoKind
}

// IsLongGun reports whether k fires on the ground from behind the front ranks.
func IsLongGun(k *rules.Kind) bool { return ShoreRange(k) >= 8*fixed.One }

// IsCarrier reports whether k is a unit with no job but to carry others.
func IsCarrier(k *rules.Kind) bool {
	return k.Class != rules.Building && k.Cargo.Slots > 0 && len(k.Weapons) == 0
}

// IsInterceptor reports whether k is an aircraft that is of no use against buildings, and can hit other aircraft.
func IsInterceptor(k *rules.Kind) bool {
	return k.Class == rules.Aircraft && k.WeaponAgainst(rules.AirArmour) != nil && ShoreRange(k) == 0
}

// ShoreRange returns how far k can hit a building on land, which is 0 if k is nil or cannot.
func ShoreRange(k *rules.Kind) fixed.Num {
	if k == nil || k.WeaponAgainst(rules.BuildingArmour) == nil {
		return 0
	}
	return k.WeaponAgainst(rules.BuildingArmour).Range
}

// Reach returns how far a tower, or the likely garrison of a shelter, fires at vehicles.
func (kit *Kit) Reach(k *rules.Kind) fixed.Num {
	if w := k.WeaponAgainst(rules.HeavyArmour); w != nil {
		return w.Range
	}
	return kit.garrisonRange + fixed.Int(k.Size.X)
}

// HitsHard reports whether k has a weapon that does at least half its damage against an armour.
func HitsHard(k *rules.Kind, armour rules.Armour) bool {
	w := k.WeaponAgainst(armour)
	return w != nil && w.Versus[armour] >= 50
}

// IsTower reports whether k is an armed building.
func IsTower(k *rules.Kind) bool { return k.Class == rules.Building && len(k.Weapons) > 0 }

// Next returns what a player with these holdings must build next on the way to
// k: k itself or a missing prerequisite. It returns nil if k is nil or out of
// reach, and while a prerequisite is still rising.
func (kit *Kit) Next(h *sim.Holdings, k *rules.Kind) *rules.Kind {
	// No chain of prerequisites is longer than the list of kinds, unless it is a loop.
	for range kit.rules.Kinds {
		if k == nil {
			break
		}
		switch h.CanProduce(kit.faction, k) {
		case sim.Accepted:
			return k
		case sim.NoProducer:
			k = kit.Producers[k.MadeIn()]
		case sim.NeedsTech:
			k = &kit.rules.Kinds[k.Needs[slices.IndexFunc(k.Needs, func(n rules.KindID) bool { return !h.Has(n) })]]
		default:
			return nil
		}
		if k != nil && h.Owned[k.Index] > 0 {
			break
		}
	}
	return nil
}
