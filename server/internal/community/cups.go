//go:build !js

package community

import (
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
)

// This file is what cups need of players, within their own transactions.

// Enrol is Claim, and returns the name.
func Enrol(tx *database.Tx, key Key, typed string) (string, error) { return take(tx, key, typed, true) }

// Strength returns the rating by which a player is seeded.
func Strength(tx *database.Tx, id string, now time.Time) (float64, error) {
	rating, err := ratingAt(tx, ws.ParsePlayer(id), wire.Queue1v1, now.Unix())
	return rating.Value, err
}

// CupsOf returns a query for the ids of the cups that a player runs or plays in. The player is an expression of SQL.
func CupsOf(player string) string {
	return `SELECT cups.id FROM cups WHERE cups.organiser = ` + player + ` UNION SELECT cup_seats.cup FROM cup_seats WHERE cup_seats.player = ` + player
}
