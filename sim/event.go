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
	Giver  Seat
}

// EventType says what an event reports, and which of its fields are set. A new type takes the next
// free number, whichever group it joins, and a line in audiences.
type EventType int32

// Events that anyone who sees their place can know of.
const (
	Fired    EventType = 0  // Entity, At, fired Weapon at Target or the ground, To
	Arced    EventType = 1  // Weapon jumped from At to Target, To
	Impact   EventType = 2  // Weapon struck At
	Hit      EventType = 3  // Entity lost Amount hit points to Weapon
	Died     EventType = 4  // Entity was destroyed
	Crushed  EventType = 5  // Entity was run over
	Erased   EventType = 6  // Entity was erased
	Trained  EventType = 7  // the unit Entity was finished
	Placed   EventType = 8  // the building Entity was put down or deployed
	Sold     EventType = 9  // Entity was sold for Amount
	Captured EventType = 10 // Entity passed to Seat, from the seat Amount
	Promoted EventType = 11 // Entity reached the rank Amount
	WarpOut  EventType = 12 // the warp of Kind took units from round At
	WarpIn   EventType = 13 // the warp of Kind set units down round At
	Shielded EventType = 14 // the shield of Kind covered the units round At

	AbilityUsed EventType = 24 // Entity, At, used its ability on To; after a blink it stands there
	Disabled    EventType = 25 // a pulse disabled Entity for Amount ticks

	BridgeFell    EventType = 29 // the bridge Entity fell
	BridgeRebuilt EventType = 30 // Seat rebuilt the bridge Entity

	Entered EventType = 31 // a unit got into the carrier Entity
	Exited  EventType = 32 // the unit Target got out of the carrier Entity, and stands at To
	Cleared EventType = 33 // the last of Seat's units in the house Entity was killed
)

// Notices to one seat.
const (
	Refused     EventType = 15 // an order with Verb and Kind was dropped for Reason
	Ready       EventType = 16 // the building Kind waits to be placed
	Delivered   EventType = 17 // the dock Entity took a load worth Amount
	LowPower    EventType = 18 // power has just run short
	NoFunds     EventType = 19 // production has just stalled for want of credits
	ExitBlocked EventType = 20 // a finished Kind has no way out, and waits
	Researched  EventType = 23 // the upgrade Amount was finished at a building of Kind
	Gifted      EventType = 28 // Giver gave Amount credits, or by Verb that many units, of which one is At
)

// Notices to everyone.
const (
	Charged  EventType = 21 // the superweapon Kind of Seat is ready
	Defeated EventType = 22 // Seat is out of the match

	StrikeWarned EventType = 26 // the superweapon Kind of Seat will strike At, and sweep on To
	StrikeLanded EventType = 27 // that strike has begun to do its damage
)

// A mission's notices. Its indexes are into the lists of a mission.Mission.
const (
	Said             EventType = 34 // to everyone: the text Amount
	CameraCued       EventType = 35 // to everyone: At is worth a look
	ObjectiveChanged EventType = 36 // to everyone: the objective Amount has a new state
	Offered          EventType = 37 // to Seat: the choice Amount waits for its answer
	Checkpointed     EventType = 38 // to everyone: a retry can start from this tick
	Reinforced       EventType = 39 // to Seat: Amount entities have joined it, of which one is At
	Triggered        EventType = 40 // to nobody under fog: the trigger Amount has fired
)

// Audience is who may know of an event.
type Audience uint8

// The audiences.
const (
	Nobody    Audience = iota // or the type is unknown
	Witnesses                 // whoever sees its place
	OwnSeat                   // only its Seat
	Everyone
)

var audiences = [...]Audience{
	Fired:         Witnesses,
	Arced:         Witnesses,
	Impact:        Witnesses,
	Hit:           Witnesses,
	Died:          Witnesses,
	Crushed:       Witnesses,
	Erased:        Witnesses,
	Trained:       Witnesses,
	Placed:        Witnesses,
	Sold:          Witnesses,
	Captured:      Witnesses,
	Promoted:      Witnesses,
	WarpOut:       Witnesses,
	WarpIn:        Witnesses,
	Shielded:      Witnesses,
	Refused:       OwnSeat,
	Ready:         OwnSeat,
	Delivered:     OwnSeat,
	LowPower:      OwnSeat,
	NoFunds:       OwnSeat,
	ExitBlocked:   OwnSeat,
	Charged:       Everyone,
	Defeated:      Everyone,
	Researched:    OwnSeat,
	AbilityUsed:   Witnesses,
	Disabled:      Witnesses,
	StrikeWarned:  Everyone,
	StrikeLanded:  Everyone,
	Gifted:        OwnSeat,
	BridgeFell:    Witnesses,
	BridgeRebuilt: Witnesses,
	Entered:       Witnesses,
	Exited:        Witnesses,
	Cleared:       Witnesses,

	Said:             Everyone,
	CameraCued:       Everyone,
	ObjectiveChanged: Everyone,
	Offered:          OwnSeat,
	Checkpointed:     Everyone,
	Reinforced:       OwnSeat,
	Triggered:        Nobody,
}

// Audience returns who may know of an event of this type.
func (t EventType) Audience() Audience {
	if t < 0 || int(t) >= len(audiences) {
		return Nobody
	}
	return audiences[t]
}
