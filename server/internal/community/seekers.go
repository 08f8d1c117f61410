//go:build !js

package community

import (
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/database"
	"ironstep/server/internal/glicko"
)

// Enlist is Claim within a transaction, so that many players share one. It also returns the rating in a queue.
// After ErrBanned or ErrUnproven nothing has changed, and the transaction can go on.
func Enlist(tx *database.Tx, key Key, typed string, queue wire.Queue) (name string, rating glicko.Rating, err error) {
	if name, err = take(tx, key, typed, true); err == nil {
		rating, err = ratingAt(tx, key.Player(), queue, time.Now().Unix())
	}
	return name, rating, err
}

// BlocksAmong returns the blocks between the players whose ids a query selects: who has blocked, and whom.
func BlocksAmong(tx *database.Tx, ids string) ([][2]string, error) {
	return database.Rows(tx, func(b *[2]string) []any { return []any{&b[0], &b[1]} },
		`SELECT player, blocked FROM blocks WHERE player IN (`+ids+`) AND blocked IN (`+ids+`)`)
}
