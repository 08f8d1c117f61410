package rules

import "ironstep/sim/fixed"

// KindID is an index into Rules.Kinds.
type KindID int32

// NoKind stands where a kind is optional and absent.
const NoKind KindID = -1

// Class says what sort of thing a kind is. A ship is a Vehicle: see Locomotor.
type Class int32

const (
	Infantry Class = iota
	Vehicle
	Aircraft
	Building
)

// Armour selects a column of a weapon's Versus.
type Armour int32

const (
	InfantryArmour Armour = iota
	LightArmour
	HeavyArmour
	BuildingArmour
	AirArmour
	Armours = 5
)

// Kind defines a unit or a building. Its abilities are off at their zero
// values, and at NoKind.
type Kind struct {
	Index KindID
	ID    string
	Name  string
	Texts *Texts
	Model string // the model that draws it; by default its ID
	Class Class

	Locomotor Locomotor

	Faction    FactionID
	Queue      Queue // VehicleQueue stands for ShipQueue too, so that it indexes any array of Queues: see MadeIn
	Cost       Credits
	BuildTicks Tick
	Needs      []KindID // buildings that the player must own, besides a producer
	Limit      int32    // the most that one player may have; 0 for no limit
	Tier       int32    // 1 to MaxTier; a match can rule out the higher ones

	HP      int32
	Armour  Armour
	Sight   int32     // cells
	Spotter bool      // sees high ground from below
	Sonar   fixed.Num // radius in which it finds cloaked ships

	Radius fixed.Num   // of a unit
	Speed  fixed.Num   // cells a tick
	Turn   fixed.Angle // of the hull, a tick

	Size       fixed.Cell // of a building
	Power      int32      // made if positive, used if negative
	NeedsPower bool       // stops working when its owner is short of power

	Weapons    []*Weapon   // against a target, the first that can harm it fires
	TurretTurn fixed.Angle // a tick; 0 if it aims with its hull
	AutoTarget fixed.Num   // radius in which it picks its own targets

	Makes      [Queues]bool // the queues that it produces for, but for ShipQueue: see Produces
	Gift       KindID       // a unit that comes with a newly built one
	Unload     Credits      // taken from a harvester each tick
	Income     Credits      // paid to its owner each second
	Radar      bool         // shows enemies on the minimap
	Rearms     bool         // aircraft land here for ammunition
	MendsShips fixed.Num    // how far off it repairs its owner's ships
	Bridge     bool         // stands for each of a map's Bridges, and has its size: see Map.Footprint
	Capturable bool
	WallSpan   int32 // a wall: joins up with one in line that is at most this many cells away
	Super      Superweapon

	Capacity   Credits // a harvester's full load
	Dig        int32   // ore dug each tick
	DeploysTo  KindID
	Captures   bool
	Crushes    bool
	Crushable  bool
	Cloak      Cloak
	Ammo       int32 // shots before it must rearm; 0 for no limit
	RearmTicks Tick

	Cargo         Cargo
	Bulk          int32 // the slots that it takes in a carrier; 0 if it cannot ride
	House         bool  // belongs to whoever is inside, and else to nobody
	MendsVehicles int32 // hit points a second

	fromShipyard, makesShips bool

	Ability  *Ability
	Upgrades UpgradeSet // those that it can wear
	// Only upgrades and abilities give these, so they are zero in Rules.Kinds. See With and Active.
	ArmourPercent int32 // less damage taken
	HealPerSecond int32 // hit points, while it is out of combat

	variants []Kind
	active   *Kind
}

// Cloak hides a unit from its enemies.
type Cloak struct {
	RevealTicks Tick      // how long it shows after it fires, is hit or is found; 0 for no cloak
	Detect      fixed.Num // an enemy this close finds it
}

// IsWall reports whether k is a wall, which neither keeps a player alive nor extends a base.
func (k *Kind) IsWall() bool { return k.WallSpan > 0 }

// WeaponAgainst returns the weapon that k fires at a target with armour a that is not afloat, or nil.
func (k *Kind) WeaponAgainst(a Armour) *Weapon { return k.firstWeapon(a, false) }

// WeaponFor returns the weapon that k fires at a target of the given kind, or nil.
func (k *Kind) WeaponFor(target *Kind) *Weapon {
	return k.firstWeapon(target.Armour, target.Locomotor == Sea)
}

func (k *Kind) firstWeapon(a Armour, afloat bool) *Weapon {
	for _, w := range k.Weapons {
		if w.Versus[a] > 0 && (afloat || !w.OnlyAfloat) {
			return w
		}
	}
	return nil
}

// FootprintAt returns the cells under a building whose top-left cell is c.
func (k *Kind) FootprintAt(c fixed.Cell) fixed.Rect { return fixed.Rect{Min: c, Max: c.Add(k.Size)} }

// Footprint returns the cells under a building centred on pos, or the one cell that holds a unit.
func (k *Kind) Footprint(pos fixed.Vec) fixed.Rect {
	if k.Class != Building {
		return fixed.Rect{Min: pos.Cell(), Max: pos.Cell().Add(fixed.Cell{X: 1, Y: 1})}
	}
	return k.FootprintAt(pos.Sub(k.Size.Corner().Mul(fixed.Half)).Cell())
}
