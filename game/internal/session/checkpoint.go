package session

import (
	"errors"

	"ironstep/net/record"
	"ironstep/sim/rules"
)

// ErrNoCheckpoint says that a record does not reach back to the checkpoint that is asked for.
var ErrNoCheckpoint = errors.New("the record holds no checkpoint")

// AtCheckpoint returns a mission's record as far as the tick of a checkpoint, for Branch or for a room.
// So a checkpoint needs nothing stored but the record, and the retry has all of the match's past.
func AtCheckpoint(data []byte, checkpoint rules.Tick) ([]byte, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	if checkpoint < rec.First || checkpoint > rec.Last {
		return nil, ErrNoCheckpoint
	}
	return rec.Until(checkpoint)
}
