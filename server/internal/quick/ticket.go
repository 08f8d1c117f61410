//go:build !js

package quick

import (
	"crypto/ed25519"
	"time"

	"ironstep/game/bot"
	"ironstep/net/wire"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
	"ironstep/server/internal/glicko"
)

// moment is a time in Unix milliseconds.
type moment int64

func (m moment) plus(d time.Duration) moment { return m + moment(d.Milliseconds()) }

func (m moment) since(earlier moment) time.Duration {
	return time.Duration(m-earlier) * time.Millisecond
}

// stage is how far a ticket has come. The values are stored.
type stage string

const (
	waiting  stage = "waiting"  // and not to be paired before it is due
	offered  stage = "offered"  // the answer is due
	accepted stage = "accepted" // the others' answers are due
	placing  stage = "placing"  // the server that has seen the last answer is to open the room when due, at the latest
	placed   stage = "placed"   // the room is open
	out      stage = "out"      // the search is over, and a new one is not to be paired before this is due
)

// ticket is a row of tickets. A key has at most one, however many windows and servers it uses.
type ticket struct {
	player string
	key    [ed25519.PublicKeySize]byte
	name   string
	rating glicko.Rating // without its volatility
	search int64         // the client's id for it, which outlasts a connection
	holder int64         // the id of its connection, or 0 if that has ended

	mode    wire.Mode
	party   string
	level   bot.Level
	faction string
	vetoes  string // with spaces between

	stage stage
	since moment // the start of its wait
	seen  moment // when its holder's server last vouched for it
	due   moment
	offer int64 // shared by the tickets of a match
	team  int
	room  string
}

// inOffer reports that the ticket's match is agreed on or being so, and has no room yet.
func (t *ticket) inOffer() bool {
	return t.stage == offered || t.stage == accepted || t.stage == placing
}

// present reports that the player is connected to a server that is alive.
func (t *ticket) present(now moment) bool {
	return t.holder != 0 && t.stage != out && now.since(t.seen) < presentTime
}

// enter puts a ticket in a stage that belongs to no match.
func (t *ticket) enter(s stage, due moment) {
	t.stage, t.due, t.offer, t.team, t.room = s, due, 0, 0, ""
}

const ticketColumns = `player, name, rating, deviation, search, holder, mode, party, level, faction, vetoes, stage, since, seen, due, offer, team, room, public_key`

// fields are in the order of ticketColumns. The driver takes them as arguments too.
func (t *ticket) fields(key *[]byte) []any {
	return []any{
		&t.player, &t.name, &t.rating.Value, &t.rating.Deviation, &t.search, &t.holder, (*string)(&t.mode), &t.party, (*int32)(&t.level), &t.faction,
		&t.vetoes, (*string)(&t.stage), (*int64)(&t.since), (*int64)(&t.seen), (*int64)(&t.due), &t.offer, &t.team, &t.room, key,
	}
}

// loadBoard takes the turn to change the tickets, and reads them all.
func loadBoard(tx *database.Tx, now moment) (*board, error) {
	if err := tx.Exec(`INSERT INTO ticket_passes (one, began) VALUES (1, $1) ON CONFLICT (one) DO UPDATE SET began = $1`, int64(now)); err != nil {
		return nil, err
	}
	type row struct {
		ticket
		public []byte
	}
	rows, err := database.Rows(tx, func(r *row) []any { return r.fields(&r.public) }, `SELECT `+ticketColumns+` FROM tickets`)
	b := &board{now: now, tickets: map[string]*ticket{}, stored: map[string]ticket{}}
	for i := range rows {
		t := &rows[i].ticket
		copy(t.key[:], rows[i].public)
		b.tickets[t.player], b.stored[t.player] = t, *t
	}
	return b, err
}

// store writes the tickets that have changed since they were last read or written.
func (b *board) store(tx *database.Tx) error {
	for player, before := range b.stored {
		if t := b.tickets[player]; t == nil || *t != before {
			if err := tx.Exec(`DELETE FROM tickets WHERE player = $1`, player); err != nil {
				return err
			}
			delete(b.stored, player)
		}
	}
	for player, t := range b.tickets {
		if _, unchanged := b.stored[player]; !unchanged {
			if err := tx.Exec(`INSERT INTO tickets (`+ticketColumns+`)
				VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17, $18, $19)`, t.fields(new(t.key[:]))...); err != nil {
				return err
			}
			b.stored[player] = *t
		}
	}
	return nil
}

// loadBlocks returns who has blocked whom among the board's players.
func (b *board) loadBlocks(tx *database.Tx) (map[[2]string]bool, error) {
	if err := b.store(tx); err != nil {
		return nil, err
	}
	pairs, err := community.BlocksAmong(tx, `SELECT player FROM tickets`)
	blocks := map[[2]string]bool{}
	for _, pair := range pairs {
		blocks[pair] = true
	}
	return blocks, err
}
