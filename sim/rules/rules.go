// Package rules holds what a match is played by and on: the definitions of
// units, buildings and weapons, and maps. Both are parsed from TOML and linted
// here, and never change afterwards, so worlds share them freely.
// It imports only sim/fixed.
package rules

import (
	"cmp"

	"ironstep/sim/fixed"
)

// Tick is a moment or a duration, in simulation steps.
type Tick int32

// TicksPerSecond is the rate of the simulation.
const TicksPerSecond = 20

// Credits is an amount of money.
type Credits int32

// Rules is one parsed rules file.
type Rules struct {
	Source    string // the whole TOML text, which a match carries with it
	Original  string // the text that Source was made from, such as a patch; empty if it is that itself
	Name      string
	Author    string
	Texts     *Texts
	Models    Models
	Factions  []Faction
	Kinds     []Kind    // indexed by KindID, in the order of the file
	Weapons   []Weapon  // indexed by WeaponID, in the order of the file
	Upgrades  []Upgrade // indexed by UpgradeID, in the order of the file
	Abilities []Ability
	Start     Start
	Economy   Economy
	Veterans  Veterans
	Heights   Heights
}

// FactionID is an index into Rules.Factions.
type FactionID int32

// AnyFaction marks a kind that every faction can build.
const AnyFaction FactionID = -1

// Faction is a side that a player can pick.
type Faction struct {
	ID, Name string
	Texts    *Texts
}

// Start is what each player begins a match with.
type Start struct {
	Credits  Credits
	Building KindID // centred on the start position
	Units    []KindID
	Squad    []KindID // added, once or more, in a match with larger starting forces
}

// Economy holds the numbers that belong to no single kind.
type Economy struct {
	OrePerCell           int32 // a unit of ore is worth one credit, or two if rich
	RegrowOre            int32 // added to each field every RegrowTicks, from its centre out
	RegrowTicks          Tick
	TicksPer1000         Tick  // build time for each 1,000 credits of cost
	LowPowerPercent      int32 // production speed when short of power
	ExtraProducerPercent int32 // speed added by each producer of a queue after the first
	MaxProducers         int32 // producers that count toward that
	BuildReach           int32 // most cells between a new building and one of the player's others
	RiseTicks            Tick  // a placed building works only after this long
	SellPercent          int32 // of the cost, at full health
	RepairPercent        int32 // of the cost, to repair from nothing to full health
	RepairPerSecond      int32 // hit points
	RoadSpeedPercent     int32
	Superweapons         int32 // the most that one player may have, each of a different kind
}

// Veterans says how units gain rank, and what a rank is worth.
type Veterans struct {
	RankPercent   [2]int32 // value destroyed for each rank, against the unit's own cost
	DamagePercent int32    // more damage dealt, for each rank
	ArmourPercent int32    // less damage taken, for each rank
	HealPerSecond int32    // hit points, at the top rank
}

// Written returns the text as its author wrote it.
func (r *Rules) Written() string { return cmp.Or(r.Original, r.Source) }

// Kind returns the kind with the given id, or nil.
func (r *Rules) Kind(id string) *Kind {
	for i := range r.Kinds {
		if r.Kinds[i].ID == id {
			return &r.Kinds[i]
		}
	}
	return nil
}

// Faction returns the faction with the given id.
func (r *Rules) Faction(id string) (FactionID, bool) {
	for i, f := range r.Factions {
		if f.ID == id {
			return FactionID(i), true
		}
	}
	return 0, false
}

// Limits on a kind, which the simulation relies on and the parser enforces.
const (
	MaxKinds     = 256
	MaxFootprint = 4  // cells along a side of a building
	MaxSight     = 24 // cells
	MaxRadius    = fixed.One * 3 / 4
	MaxSpeed     = fixed.One * 3 / 4 // cells a tick
	// sightMargin is how far inside its sight a kind's AutoTarget must end.
	// Sight is measured between the centres of cells, and range between points.
	sightMargin = fixed.One * 3 / 2
)
