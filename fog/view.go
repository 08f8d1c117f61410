// Package fog decides what each team may know of a world. Memories follows a
// world from tick to tick, and fills in Views: plain data that holds nothing
// hidden, and all that the renderer, the HUD, sounds and bots can read.
// Fog never affects a world. It imports only sim.
package fog

import (
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Viewpoint is the seat through whose team's eyes a View looks, or Everything.
type Viewpoint = sim.Seat

// Everything is the viewpoint with no fog.
const Everything Viewpoint = -2

// View is what one viewpoint knows at one tick. Memories.Look refills it in
// place, so its slices, and pointers into them, last until the next Look.
// Readers must not change it.
type View struct {
	Rules   *rules.Rules
	Map     *rules.Map // terrain is public; ore amounts are not
	Seat    Viewpoint
	Tick    rules.Tick
	Outcome sim.Outcome
	Options sim.Options

	Players  []Player     // by seat
	Entities []Entity     // in sight or remembered, by rising ID
	Shots    []Shot       // in sight, by rising ID
	Ore      []Ore        // every ore cell of the map, in a fixed order
	Events   []sim.Event  // of this tick only
	Strikes  []sim.Strike // all of them, since a warning is public
	Clouds   []sim.Cloud  // those of which a part is in sight, and the team's own
	Mission  Mission

	visible, explored mask
	tasks             []sim.Task
	jobs              []sim.Job
	projects          []sim.Project
	supers            []Super
	passengers        []Passenger
	tallies           []sim.Tally
	buildSteps        []sim.BuildStep
	lastEntities      []Entity
	lastShots         []Shot
}

// State is how much a viewpoint knows of a cell.
type State uint8

const (
	Unexplored State = iota
	Explored
	Visible
)

// Player is what is known of one seat.
type Player struct {
	Faction  rules.FactionID
	Team     sim.Team
	Defeated bool
	Handicap int32
	// Supers are the player's superweapons, the oldest first. Everyone sees their countdowns.
	Supers []Super
	// Super is the Kind of the first of Supers, or nil.
	//
	// Deprecated: a player can have several. Use Supers.
	Super *rules.Kind
	// SuperLeft is the Left of the first of Supers.
	//
	// Deprecated: a player can have several. Use Supers.
	SuperLeft rules.Tick
	// Stats and Score are set for a Friendly player, and for all once the match is over.
	Stats sim.Stats
	Score rules.Credits
	// Tallies and BuildOrder are set where Stats are, but not while the viewpoint is in play.
	Tallies    []sim.Tally
	BuildOrder []sim.BuildStep

	// The rest is set only where Friendly: for the viewpoint's own team, and
	// for every seat under Everything.
	Friendly             bool
	Start                fixed.Cell
	Credits              rules.Credits
	PowerMade, PowerUsed int32
	Radar                bool                // a radar is working
	Queues               [rules.Queues]Queue // but for that of ships: see Queue
	Holdings             sim.Holdings
	Upgrades             rules.UpgradeSet // those that it has researched
	Research             []sim.Project    // the first is in progress

	ships Queue
}

// Queue returns one of the player's production queues. q must not be NoQueue.
func (p *Player) Queue(q rules.Queue) *Queue {
	if q == rules.ShipQueue {
		return &p.ships
	}
	return &p.Queues[q]
}

// Super is a superweapon and its countdown.
type Super = sim.Super

// Queue is one of a player's production queues.
type Queue struct {
	sim.Queue
	Jobs []sim.Job // the first is in progress
}

// Pose is where an entity stands and points.
type Pose struct {
	Pos      fixed.Vec // its centre
	Altitude fixed.Num // up to sim.CruiseAltitude
	Facing   fixed.Angle
	Aim      fixed.Angle // the heading of its turret
}

// Entity is a unit or a building.
type Entity struct {
	ID    sim.ID
	Kind  *rules.Kind // one of Rules.Kinds; Fitted has its figures as they are now
	Owner sim.Seat
	Pose
	Prev Pose // a tick ago; equal to Pose if it has just appeared or warped

	HP      int32
	Rank    int32      // 0 to 2
	Built   fixed.Num  // 0 to One, while a building rises
	Load    fixed.Num  // 0 to One: a harvester's ore, or an aircraft's ammunition
	Faded   fixed.Num  // 0 to One, while it is being erased
	FiredAt rules.Tick // when it last fired, or 0
	HitAt   rules.Tick // when it was last hit, or 0

	Span   *rules.Span // of a bridge; nil for all else
	Fallen bool        // a bridge that is down, and has no hit points

	Remembered bool // a building out of sight, as it was last seen
	Cloaked    bool
	Shielded   bool
	Unpowered  bool
	Repairing  bool
	Moving     bool
	Digging    bool
	Unloading  bool             // a harvester its ore, or a carrier its passengers
	Active     bool             // its ability is in effect
	Disabled   bool             // by a pulse
	Upgrades   rules.UpgradeSet // those that it wears

	// The rest is set only for the entities of a Friendly player.
	Idle   bool
	Stance sim.Stance
	Target sim.ID     // what it is fighting, if that is in sight
	Tasks  []sim.Task // the current one first

	AbilityLeft rules.Tick  // of its ability's cooldown
	Passengers  []Passenger // in the order of boarding
}

// Fitted returns e's kind with the upgrades that it wears, and with its ability if that is in effect.
func (e *Entity) Fitted() *rules.Kind {
	k := e.Kind.With(e.Upgrades)
	if e.Active {
		return k.Active()
	}
	return k
}

// Footprint returns the cells under a building, or the one cell that holds a unit.
func (e *Entity) Footprint() fixed.Rect {
	if e.Span != nil {
		return e.Span.Cells
	}
	return e.Kind.Footprint(e.Pos)
}

// Shot is a shell, rocket or bomb in flight.
type Shot struct {
	ID        sim.ID
	Weapon    *rules.Weapon
	Owner     sim.Seat
	Pos, Prev fixed.Vec
	// Flown and Left are the distances behind and ahead of it, which give its height.
	Flown, Left    fixed.Num
	FromAir, ToAir bool
}

// Ore is one cell on which ore grows.
type Ore struct {
	Cell   fixed.Cell
	Rich   bool
	Amount int32 // as last seen, up to Economy.OrePerCell; 0 while unexplored
}

// State returns how much is known of c. Cells off the map are Unexplored.
func (v *View) State(c fixed.Cell) State {
	switch {
	case !v.Map.Bounds().Has(c):
		return Unexplored
	case v.Seat == Everything || v.visible.has(c):
		return Visible
	case v.explored.has(c):
		return Explored
	}
	return Unexplored
}

// TimeLeft returns the ticks until the match is decided by score. It is 0 in one with no Options.TimeLimit.
func (v *View) TimeLeft() rules.Tick { return max(v.Options.TimeLimit-v.Tick, 0) }

// Entity returns the entity with the given id, or nil if it is not known.
func (v *View) Entity(id sim.ID) *Entity {
	// By hand, because slices.BinarySearchFunc would copy a whole Entity at each probe.
	lo, hi := 0, len(v.Entities)
	if hi > 0 { // ids rise by at least one, which in a crowd leaves few places
		lo = max(hi-1-max(int(v.Entities[hi-1].ID)-int(id), 0), 0)
		hi = min(int(id)-int(v.Entities[0].ID), hi)
	}
	for lo < hi {
		if mid := (lo + hi) / 2; v.Entities[mid].ID < id {
			lo = mid + 1
		} else {
			hi = mid
		}
	}
	if lo == len(v.Entities) || v.Entities[lo].ID != id {
		return nil
	}
	return &v.Entities[lo]
}

// Hostile reports whether seat is an enemy of the viewpoint. Neutral is
// nobody's enemy, and Everything has none.
func (v *View) Hostile(seat sim.Seat) bool { return seat != sim.Neutral && !v.Players[seat].Friendly }
