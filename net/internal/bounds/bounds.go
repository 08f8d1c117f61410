// Package bounds holds the limits on which the wire, the record, the host and the follower agree.
// It may import sim/rules.
package bounds

import (
	"math"

	"ironstep/sim/rules"
)

// The most that there may be of each thing.
const (
	// OrderBytes bounds an encoded order, and all of one seat's orders in a turn, so that a turn always
	// fits a message.
	OrderBytes  = 4000
	Unconfirmed = 256 // a seat's orders that wait for their turn

	PartBytes = 30 << 10 // of data, in one message of a cargo or an upload
	Cargo     = 16 << 20 // bytes in a run of parts

	Marks     = 32 // in a chapter
	Factions  = 32
	RTTMillis = 60_000 // in a ping

	// Tick is the last that a message or a record can name. It comes after more than a year.
	Tick rules.Tick = math.MaxInt32 / 2
)
