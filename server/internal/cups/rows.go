//go:build !js

package cups

import (
	"cmp"
	"database/sql"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"ironstep/net/ws"
	"ironstep/server/internal/bracket"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
)

const planVersion = 1

// load returns a cup, or an error that matches community.ErrNotFound.
func load(tx *database.Tx, typed string) (*cup, error) {
	c, err := loadEvenRemoved(tx, typed)
	if err == nil && c.state == removed {
		return nil, noCup(typed)
	}
	return c, err
}

func loadEvenRemoved(tx *database.Tx, typed string) (*cup, error) {
	id, err := parseID(typed)
	if err != nil {
		return nil, err
	}
	c := &cup{id: id}
	var changed int64
	var text string
	row := tx.Row(`SELECT c.state, c.changed, c.plan, COALESCE(p.id, ''), COALESCE(p.name, '')
		FROM cups c LEFT JOIN players p ON p.id = c.organiser WHERE c.id = $1`, id)
	if found, err := database.Found(row.Scan(&c.state, &changed, &text, &c.organiser.player, &c.organiser.name)); !found {
		return nil, cmp.Or(err, noCup(typed))
	}
	if err := json.Unmarshal([]byte(text), &c.plan); err != nil {
		return nil, fmt.Errorf("the cup %s: %w", id, err)
	} else if c.Version != planVersion {
		return nil, fmt.Errorf("the cup %s is of version %d, and this build reads %d", id, c.Version, planVersion)
	}
	c.seats, err = loadSeats(tx, id)
	c.changed, c.storedSeats = time.Unix(changed, 0), slices.Clone(c.seats)
	return c, err
}

func loadSeats(tx *database.Tx, id string) (seats []seat, err error) {
	type row struct {
		seat
		public []byte
	}
	rows, err := database.Rows(tx, func(r *row) []any { return []any{&r.player, &r.name, &r.public, &r.invitation, &r.gone, &r.banned} },
		`SELECT COALESCE(p.id, ''), COALESCE(p.name, ''), p.public_key, s.invitation, s.gone, EXISTS (SELECT 1 FROM bans WHERE bans.player = p.id)
		FROM cup_seats s LEFT JOIN players p ON p.id = s.player WHERE s.cup = $1 ORDER BY s.seat`, id)
	for _, r := range rows {
		r.key = string(r.public)
		seats = append(seats, r.seat)
	}
	return seats, err
}

// commit stores a cup that an order or a result has changed, for a server to look after at once.
func (c *cup) commit(tx *database.Tx, now time.Time) error {
	c.changed = now
	if err := c.step(tx, now); err != nil {
		return err
	}
	return c.store(tx, now)
}

// step does all that is due.
func (c *cup) step(tx *database.Tx, now time.Time) error {
	if c.ready(now) {
		if err := c.start(tx, now); err != nil {
			return err
		}
	}
	c.advance(now)
	return nil
}

// start seeds a knockout by its players' ratings, and among equals by who came first.
func (c *cup) start(tx *database.Tx, now time.Time) error {
	if c.state = ws.CupRunning; c.series() {
		return nil
	}
	c.seats = slices.DeleteFunc(c.seats, func(s seat) bool { return !s.playing() })
	var seeds []bracket.Entrant
	var ratings []float64
	for i, s := range c.seats {
		rating, err := community.Strength(tx, s.player, now)
		if err != nil {
			return err
		}
		seeds, ratings = append(seeds, bracket.Entrant(i)), append(ratings, rating)
	}
	slices.SortStableFunc(seeds, func(a, b bracket.Entrant) int { return cmp.Compare(ratings[b], ratings[a]) })
	c.Bracket = bracket.Draw(seeds, c.Terms.BestOf, cmp.Or(c.Terms.FinalBestOf, c.Terms.BestOf))
	return nil
}

// store writes the cup, and when it is next due: with the zero time, never.
func (c *cup) store(tx *database.Tx, due time.Time) error {
	text, _ := json.Marshal(c.plan) // none of these types can fail
	if err := tx.Exec(`INSERT INTO cups (id, organiser, state, listed, changed, due, plan) VALUES ($1, NULLIF($2, ''), $3, $4, $5, $6, $7)
		ON CONFLICT (id) DO UPDATE SET state = $3, listed = $4, changed = $5, due = $6, plan = $7`,
		c.id, c.organiser.player, string(c.state), c.Terms.Public, c.changed.Unix(), sql.NullInt64{Int64: due.Unix(), Valid: !due.IsZero()}, string(text)); err != nil {
		return err
	}
	if slices.Equal(c.seats, c.storedSeats) {
		return nil
	}
	if err := tx.Exec(`DELETE FROM cup_seats WHERE cup = $1`, c.id); err != nil {
		return err
	}
	for i, s := range c.seats {
		if err := tx.Exec(`INSERT INTO cup_seats (cup, seat, player, invitation, gone) VALUES ($1, $2, NULLIF($3, ''), $4, $5)`,
			c.id, i, s.player, s.invitation, s.gone); err != nil {
			return err
		}
	}
	return nil
}
