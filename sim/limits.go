package sim

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Version names the behaviour of Step. Two builds with the same Version give
// the same hashes for the same orders; any change that breaks this raises it,
// and adds a step to upgrades.
const Version = 2

// Limits on a world.
const (
	MaxSeats      = 8
	MaxEntities   = 32000         // in a world, and so in one order
	MaxOwned      = 3000          // a player who owns this many entities builds no more
	maxTasks      = 32            // queued for one unit
	MaxQueued     = 999           // items in one production queue
	maxJobs       = 64            // runs of one kind in one production queue
	MaxCredits    = 1_000_000_000 // in one player's hands
	maxSnapshot   = 64 << 20      // bytes
	maxShots      = MaxEntities
	maxTotalTasks = 4 * MaxEntities
	maxCorners    = 1 << 19
)

// CruiseAltitude is the height at which aircraft fly, in cells.
const CruiseAltitude = 2 * fixed.One

const second rules.Tick = rules.TicksPerSecond
