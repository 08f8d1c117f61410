//go:build !js

package community

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"slices"
	"strings"
	"time"

	"ironstep/net/record"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/results"
)

// Listener hears of the results of the rooms that someone has arranged. Either field may be nil.
type Listener struct {
	// Enter runs in the transaction that counts the result, so what it writes is written exactly once. With an
	// error the result waits, and is tried again.
	Enter func(*database.Tx, *results.Result) error
	// Entered runs afterwards, on the server that has counted it, unless that dies first. It must not block.
	Entered func(*results.Result)
}

// Listen sets the listener for the tags that start with a prefix. Call it before Start, and before a hub uses c.
func (c *Community) Listen(prefix string, l Listener) { c.listeners[prefix] = l }

// Enter counts a result, unless one with its id has been counted.
func (c *Community) Enter(ctx context.Context, r *results.Result) error {
	var hearing []Listener
	for prefix, l := range c.listeners {
		if r.Tag != "" && strings.HasPrefix(r.Tag, prefix) {
			hearing = append(hearing, l)
		}
	}
	var fresh bool
	err := c.config.DB.Write(ctx, func(tx *database.Tx) (err error) {
		fresh, err = insert(tx, r)
		for _, l := range hearing {
			if err == nil && fresh && l.Enter != nil {
				err = l.Enter(tx, r)
			}
		}
		return err
	})
	for _, l := range hearing {
		if err == nil && fresh && l.Entered != nil {
			l.Entered(r)
		}
	}
	return err
}

// insert stores a result and rates its players, and reports whether it was new.
func insert(tx *database.Tx, r *results.Result) (fresh bool, err error) {
	id, sum := record.FormatID(r.ID), sha256.Sum256(r.Terrain)
	terrain := hex.EncodeToString(sum[:len(sum)/2])
	fresh, err = tx.Changed(`INSERT INTO matches (id, started, ticks, ending, winner, listed, tag, queue, map, terrain, appeal)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11) ON CONFLICT DO NOTHING`,
		id, r.Started, int64(r.Ticks), string(r.Ending), r.Winner, r.Listed, r.Tag, string(r.Queue), r.Map, terrain, r.Appeal)
	if !fresh {
		return false, err
	}
	if r.Terrain != nil {
		if err := tx.Exec(`INSERT INTO terrains (id, png) VALUES ($1, $2) ON CONFLICT DO NOTHING`, terrain, r.Terrain); err != nil {
			return false, err
		}
	}
	if r.Parent != 0 { // one match in several records is listed by its last
		if err := unlist(tx, record.FormatID(r.Parent)); err != nil {
			return false, err
		}
	}
	seats := make([]seat, len(r.Seats))
	for i, s := range r.Seats {
		if seats[i], err = seatOf(tx, s, r.Started); err != nil {
			return false, err
		}
	}
	if rated(r) {
		if err := rate(tx, r, seats); err != nil {
			return false, err
		}
	}
	for i, s := range seats {
		if err := tx.Exec(`INSERT INTO seats (match_id, seat, player, name, bot, faction, team, colour, start_x, start_y, presence,
			rating, deviation, change, listed, started) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16)`,
			id, i, ws.FormatPlayer(s.Player), s.Name, s.Bot, s.Faction, s.Team, s.Colour, s.Start.X, s.Start.Y, string(s.Presence),
			s.before.Value, s.before.Deviation, s.change, r.Listed, r.Started); err != nil {
			return false, err
		}
	}
	return true, nil
}

func unlist(tx *database.Tx, id string) error {
	return execAll(tx, []string{`UPDATE matches SET listed = FALSE WHERE id = $1`, `UPDATE seats SET listed = FALSE WHERE match_id = $1`}, id)
}

// seatOf returns a seat as it is to be stored: with nobody in it, if its player has been deleted since the start.
func seatOf(tx *database.Tx, s results.Seat, started int64) (seat, error) {
	var erased bool
	err := tx.Row(`SELECT EXISTS (SELECT 1 FROM erased WHERE player = $1 AND since >= $2)`, ws.FormatPlayer(s.Player), started).Scan(&erased)
	if erased {
		s.Player, s.Name = 0, ""
	}
	return seat{Seat: s}, err
}

// EnterRecord makes sure that the match of a finished record has been counted. A record that is gone, or that
// cannot be read, is no error.
func (c *Community) EnterRecord(ctx context.Context, id uint64) error {
	entered, err := read(ctx, c, func(tx *database.Tx) (entered bool, err error) {
		err = tx.Row(`SELECT EXISTS (SELECT 1 FROM matches WHERE id = $1)`, record.FormatID(id)).Scan(&entered)
		return entered, err
	})
	if err != nil || entered {
		return err
	}
	r, err := c.readRecord(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return c.Enter(ctx, r)
}

// readRecord fails with ErrNotFound if there is no result to be had, however often it is asked.
func (c *Community) readRecord(ctx context.Context, id uint64) (*results.Result, error) {
	file, err := c.config.Records.Match(ctx, id)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, noMatch(id)
	} else if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, record.MaxBytes))
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	r, err := results.Read(data)
	if err != nil {
		c.config.Log.Warn("a record has no result that can be read", "match", record.FormatID(id), "error", err)
		return nil, noMatch(id)
	}
	return r, nil
}

// enterEach returns the ids that have to be tried again. One that fails does not hold up the rest.
func (c *Community) enterEach(ctx context.Context, ids []uint64) []uint64 {
	return slices.DeleteFunc(ids, func(id uint64) bool {
		err := c.EnterRecord(ctx, id)
		if err == nil {
			err = c.config.Records.Counted(ctx, id)
		}
		if c.note(ctx, err); err == nil {
			c.config.Metrics.ResultsWaiting.Dec()
		}
		return err == nil
	})
}

// enterFound counts what earlier servers have left uncounted, which for a release that had no database is all.
func (c *Community) enterFound(ctx context.Context) {
	ids := c.config.Records.Found(ctx)
	c.config.Metrics.ResultsWaiting.Add(float64(len(ids)))
	for {
		// Opening comes first, so that the file is there from the start, and a long list is not tried in vain.
		err := c.config.DB.Read(ctx, func(*database.Tx) error { return nil })
		if c.note(ctx, err); err == nil {
			ids = c.enterEach(ctx, ids)
		}
		if err == nil && len(ids) == 0 || !sleep(ctx, retryTime) {
			return
		}
	}
}

// enterEnded counts each match as it ends.
func (c *Community) enterEnded(ctx context.Context) {
	var waiting []uint64
	var retry <-chan time.Time
	for {
		select {
		case <-c.config.Records.Ending():
		case <-retry:
		case <-ctx.Done():
			return
		}
		ended := c.config.Records.Ended()
		c.config.Metrics.ResultsWaiting.Add(float64(len(ended)))
		if waiting, retry = c.enterEach(ctx, append(waiting, ended...)), nil; len(waiting) > 0 {
			retry = time.After(retryTime)
		}
	}
}
