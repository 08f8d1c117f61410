package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Order is a player's intent, and the only input to a world. Step checks it,
// and drops an invalid one with a Refused event. Each Verb says which fields
// it reads; the rest are ignored.
type Order struct {
	Seat   Seat
	Verb   Verb
	Queued bool // carry it out after the units' other tasks
	Line   bool // Move and AttackMove: spread the units from From to To
	Units  []ID // the player's own; those that have died since are skipped
	Target ID
	To     fixed.Vec
	From   fixed.Vec
	Kind   rules.KindID
	Count  int32
	Stance Stance
}

// Verb says what an order asks for. The values are stored in records.
type Verb int32

// Orders for Units. Each can be Queued.
const (
	NoVerb     Verb = iota
	Move            // go To, in formation
	AttackMove      // go To, and fight whatever is met
	Attack          // attack Target; if it is out of sight, attack-move To, where it was last seen
	ForceFire       // fire at the ground at To
	Stop            // drop all tasks
	Hold            // stay put: fire, but neither chase nor make way
	Guard           // stay by the friendly Target, or at To if there is none, and defend it
	Patrol          // attack-move between here and To, for ever
	Scatter         // spread out
	Harvest         // dig at To; or first unload at the dock Target
	Capture         // take the building Target, last seen at To
	Deploy          // turn into a building, here
)

// Orders that act at once.
const (
	SetStance   Verb = iota + Deploy + 1 // give Units a Stance
	Rally                                // new units leave from the buildings in Units, and go To
	Produce                              // queue Count of Kind, to leave from Units[0] if given
	Pause                                // halt the queue that builds Kind
	Resume                               // restart the queue that builds Kind
	Cancel                               // take the last Count of Kind off its queue, for a full refund
	Repeat                               // with Count 1, finished units of Kind's queue are queued again; 0 ends that
	Place                                // put the finished Kind down with its top-left cell at To
	Sell                                 // sell the buildings in Units
	Repair                               // start repairing the buildings in Units; or stop, if all are under repair
	Superweapon                          // fire at To; a warp takes the units round From
	Surrender
	Verbs = Surrender + 1
)

var verbNames = [Verbs]string{
	"none", "move", "attack_move", "attack", "force_fire", "stop", "hold", "guard", "patrol", "scatter",
	"harvest", "capture", "deploy", "stance", "rally", "produce", "pause", "resume", "cancel", "repeat",
	"place", "sell", "repair", "superweapon", "surrender",
}

// String returns the verb's name in scenario files.
func (v Verb) String() string {
	if v < 0 || v >= Verbs {
		return "unknown"
	}
	return verbNames[v]
}

// Stance says how freely a unit fights when it has not been told to.
type Stance int32

const (
	Defensive  Stance = iota // gives chase a short way, then goes back
	Aggressive               // chases whatever it sees
	HoldFire                 // fires only when ordered
	Stances    = HoldFire + 1
)

// Task is one unit's share of an order. A building's task is its Rally.
type Task struct {
	Verb   Verb      `core:"1"`
	Target ID        `core:"2"`
	To     fixed.Vec `core:"3"` // with no Verb, where the unit stands guard
	From   fixed.Vec `core:"4"` // the other end of a patrol

	pace fixed.Num `temp:"5"` // speed at which its group arrives together; 0 for full speed
	hub  fixed.Vec `temp:"6"` // the point that its whole group was sent to; zero if it goes alone
	post fixed.Vec `temp:"7"` // its place in an attacking arc, relative to the target
}
