package store

import (
	"context"
	"errors"
	"time"
)

// Why a code is not free for a new room.
var (
	ErrUsed        = errors.New("a record of a room with this code is still kept")
	ErrElsewhere   = errors.New("a room with this code is on another node, or on its way to one")
	ErrUnavailable = errors.New("the database cannot be reached")
)

// Directory says which open rooms are this server's to run. A Store is one, and so is a Node.
type Directory interface {
	// Adopt has arrive called with each stored room that becomes this server's: at its start, and in a cluster
	// at any time. Call it once.
	Adopt(arrive func(Room)) error
	// Claim takes a code that none of this server's rooms has, for a new room.
	Claim(ctx context.Context, code string) (Room, error)
	// Vacant returns nil if a code that none of this server's rooms has is no other open room's either.
	Vacant(ctx context.Context, code string) error
	// Settle returns once every server can read the records that this one has finished, or cannot wait longer.
	Settle(context.Context)
	// Connected reports whether a match that starts now would be kept where it should be. It never waits.
	Connected() bool
	// Check returns why a new room could not be kept now, or nil.
	Check() error
}

// Room is what is kept of one open room. No method waits for a database or for the disk to sync.
type Room interface {
	Code() string
	// Held reports whether this server may run the room now. If not, the room must send nothing more, and Release.
	Held() bool
	// Release ends the server's use of the room. One with a RoomState or a match under way is then resumed, by
	// the next server or another node.
	Release()

	// SavePart replaces a part in one step, soon. Empty data removes it.
	SavePart(part Part, data string)
	// LoadPart returns a part as the room's last server left it, or "" if there is none.
	LoadPart(Part) (string, error)

	// Begin returns the journal of a new match. The RoomState that goes with it must be saved next.
	Begin() *Journal
	// Reopen returns the journal of the match that was left under way, or nil if there is none.
	Reopen() *Journal
	// Last opens the record of the room's last finished match.
	Last() (*Record, error)
	// Used reports whether the room has left a record that is still kept.
	Used() bool
}

// Archive is the records of finished matches. A record that is not there gives fs.ErrNotExist.
//
// A finished record is also its room's report of the result: it is there whenever the process dies, and waits
// for as long as it takes to be counted. Found and Ended tell one reader of each.
type Archive interface {
	// Last opens the record of a room's last finished match.
	Last(ctx context.Context, code string) (*Record, error)
	// Match opens a finished match's record.
	Match(ctx context.Context, id uint64) (*Record, error)
	// Kept returns which of some matches have a record, and opens none.
	Kept(ctx context.Context, ids ...uint64) map[uint64]bool

	// Found returns the ids of the matches that earlier servers may have left uncounted, by the time of their ending.
	Found(context.Context) []uint64
	// Ending is ready to receive when Ended may have something new.
	Ending() <-chan struct{}
	// Ended returns the ids of the matches that have finished since it was last called, in that order.
	Ended() []uint64
	// Counted notes that a match's result has been taken.
	Counted(ctx context.Context, id uint64) error

	// Expire removes the records from before a time, and then the oldest until the rest fit in maxBytes. It
	// returns how many went. A zero time or size sets no limit. If a match may be uncounted, Expire first calls
	// leaving with its id, and stops at an error of that.
	Expire(ctx context.Context, before time.Time, maxBytes int64, leaving func(id uint64) error) (removed int, err error)
}
