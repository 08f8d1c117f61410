package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Event reports something that happened in a step. Effects, sounds and alerts
// hang on events; they are no part of a world's state.
type Event struct {
	Type   EventType
	Seat   Seat // whose entity, shot or notice it is
	Entity ID
	Kind   rules.KindID // of Entity, or of what a notice is about; else NoKind
	At     fixed.Vec
	To     fixed.Vec
	Facing fixed.Angle // of Entity
	Target ID
	Weapon rules.WeaponID
	Air    bool // Fired, Arced, Impact: the target is in the air
	Amount int32
	Verb   Verb
	Reason Refusal
}

// EventType says what an event reports, and which of its fields are set.
type EventType int32

// Events that anyone who sees their place can know of.
const (
	Fired    EventType = iota // Entity, At, fired Weapon at Target or the ground, To
	Arced                     // Weapon jumped from At to Target, To
	Impact                    // Weapon struck At
	Hit                       // Entity lost Amount hit points to Weapon
	Died                      // Entity was destroyed
	Crushed                   // Entity was run over
	Erased                    // Entity was erased
	Trained                   // the unit Entity was finished
	Placed                    // the building Entity was put down or deployed
	Sold                      // Entity was sold for Amount
	Captured                  // Entity passed to Seat, from the seat Amount
	Promoted                  // Entity reached the rank Amount
	WarpOut                   // the warp of Kind took units from round At
	WarpIn                    // the warp of Kind set units down round At
	Shielded                  // the shield of Kind covered the units round At
)

// Notices to one seat.
const (
	Refused     EventType = iota + Shielded + 1 // an order with Verb and Kind was dropped for Reason
	Ready                                       // the building Kind waits to be placed
	Delivered                                   // the dock Entity took a load worth Amount
	LowPower                                    // power has just run short
	NoFunds                                     // production has just stalled for want of credits
	ExitBlocked                                 // a finished Kind has no way out, and waits
)

// Notices to everyone.
const (
	Charged  EventType = iota + ExitBlocked + 1 // the superweapon Kind of Seat is ready
	Defeated                                    // Seat is out of the match
)

// Refusal says why an order was dropped.
type Refusal int32

const (
	Accepted     Refusal = iota
	Malformed            // an unknown verb, seat, kind or stance, or a count out of range
	OutOfPlay            // the seat is defeated, or the match is over
	NotYours             // it names another player's units
	NoUnits              // none of its units is alive and able to do that
	BadTarget            // the order cannot be used on that target
	OffMap               // the place lies outside the map
	WrongFaction         // the player's faction cannot build that
	NoProducer           // the player has no building that makes that
	NeedsTech            // a building in Kind.Needs is missing
	AtLimit              // the player has as many as are allowed
	QueueFull            // a production queue or a unit's task list is full
	NotReady             // nothing of that kind is queued or finished, or the superweapon is not charged
	Obstructed           // terrain, a building or an enemy is in the way
	TooFar               // the site is too far from the player's other buildings
	NoPower              // the superweapon is short of power
)

var refusalTexts = [...]string{
	"accepted", "the order is malformed", "the player is out of play", "those are another player's units",
	"no unit can do that", "that is no valid target", "that lies outside the map", "the faction cannot build that",
	"no building makes that", "a prerequisite is missing", "the limit is reached", "the queue is full",
	"it is not ready", "the site is obstructed", "the site is too far from the base", "power is short",
}

// String gives the reason in plain words.
func (r Refusal) String() string {
	if r < 0 || int(r) >= len(refusalTexts) {
		return "unknown"
	}
	return refusalTexts[r]
}
