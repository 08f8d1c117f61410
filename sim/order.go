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

	Upgrade rules.UpgradeID
	Ally    Seat
}

// Stance says how freely a unit fights when it has not been told to. The numbers are stored.
type Stance int32

const (
	Defensive  Stance = 0 // gives chase a short way, then goes back
	Aggressive Stance = 1 // chases whatever it sees
	HoldFire   Stance = 2 // fires only when ordered
	Stances           = HoldFire + 1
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
