//go:build !js

package community

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"ironstep/net/record"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/results"
)

const (
	matchPage = 50
	// lookUpTime is how long a match's page waits for the database, before it turns to the record.
	lookUpTime = time.Second
)

// ErrCursor is matched by the error for a page of matches that cannot be told.
var ErrCursor = errors.New("before must be the id of a match, or a time in Unix seconds")

func noMatch(id uint64) error {
	return fmt.Errorf("the match %s is %w", record.FormatID(id), ErrNotFound)
}

// match is a row of matches, with its seats. Its Result has no Seats or Terrain.
type match struct {
	results.Result
	seats []seat
}

// loadMatches returns the matches whose ids a query selects, newest first. Those that were removed have no
// seats, and so are left out.
func loadMatches(tx *database.Tx, ids string, args ...any) ([]match, error) {
	type row struct {
		id, player string
		match      results.Result
		seat       seat
	}
	rows, err := database.Rows(tx, func(r *row) []any {
		m, s := &r.match, &r.seat
		return []any{
			&r.id, &m.Started, &m.Ticks, &m.Ending, &m.Winner, &m.Listed, &m.Tag, &m.Queue, &m.Map, &m.Appeal, &r.player, &s.Name, &s.Bot,
			&s.Faction, &s.Team, &s.Colour, &s.Start.X, &s.Start.Y, &s.Presence, &s.before.Value, &s.before.Deviation, &s.change,
		}
	}, `SELECT m.id, m.started, m.ticks, m.ending, m.winner, m.listed, m.tag, m.queue, m.map, m.appeal, s.player, s.name, s.bot,
		s.faction, s.team, s.colour, s.start_x, s.start_y, s.presence, s.rating, s.deviation, s.change
		FROM matches m JOIN seats s ON s.match_id = m.id WHERE m.id IN (`+ids+`) ORDER BY m.started DESC, m.id DESC, s.seat`, args...)
	var all []match
	for i, r := range rows {
		if i == 0 || r.id != rows[i-1].id {
			r.match.ID, _ = record.ParseID(r.id) // it was stored by FormatID
			all = append(all, match{Result: r.match})
		}
		r.seat.Player = ws.ParsePlayer(r.player)
		all[len(all)-1].seats = append(all[len(all)-1].seats, r.seat)
	}
	return all, err
}

func (m *match) result() *results.Result {
	r := m.Result
	for _, s := range m.seats {
		r.Seats = append(r.Seats, s.Seat)
	}
	return &r
}

func (m *match) public(replay bool) ws.Match {
	out := ws.Match{
		ID: record.FormatID(m.ID), Map: m.Map, Started: m.Started, Ticks: int(m.Ticks), Rated: rated(&m.Result), Queue: m.Queue,
		Over: m.Ending == results.Decided, Public: m.Listed, Replay: replay,
	}
	if out.Cup, _ = ws.CupOfTag(m.Tag); m.Winner != 0 {
		out.Winner = new(m.Winner)
	}
	for _, s := range m.seats {
		p := s.Public()
		p.Rating, p.Provisional = points(s.before.Value), s.before.Provisional()
		p.Change = points(s.before.Value+s.change) - p.Rating
		out.Players = append(out.Players, p)
	}
	return out
}

func (c *Community) allPublic(ctx context.Context, matches []match) []ws.Match {
	all, ids := make([]ws.Match, len(matches)), make([]uint64, len(matches))
	for i := range matches {
		ids[i] = matches[i].ID
	}
	kept := c.config.Records.Kept(ctx, ids...)
	for i := range matches {
		all[i] = matches[i].public(kept[ids[i]])
	}
	return all
}

// lookUp returns a finished match with its Terrain. One that the database lacks, or cannot tell of, is read
// from its record, and is pending.
func (c *Community) lookUp(ctx context.Context, id uint64) (m *match, pending bool, err error) {
	soon, cancel := context.WithTimeout(ctx, lookUpTime)
	defer cancel()
	var entered bool
	failure := c.config.DB.Read(soon, func(tx *database.Tx) (err error) {
		var terrain []byte
		row := tx.Row(`SELECT (SELECT png FROM terrains WHERE id = matches.terrain) FROM matches WHERE id = $1`, record.FormatID(id))
		if entered, err = database.Found(row.Scan(&terrain)); !entered {
			return err
		}
		found, err := loadMatches(tx, `$1`, record.FormatID(id))
		if len(found) > 0 && found[0].Ending != results.NoShow {
			m, found[0].Terrain = &found[0], terrain
		}
		return err
	})
	switch {
	case failure == nil && m != nil:
		return m, false, nil
	case failure == nil && entered:
		return nil, false, noMatch(id)
	}
	select {
	case c.reading <- struct{}{}:
		defer func() { <-c.reading }()
	case <-ctx.Done():
		return nil, false, ctx.Err()
	}
	r, err := c.readRecord(ctx, id)
	if err != nil {
		return nil, false, cmp.Or(failure, err)
	}
	m = &match{Result: *r}
	for _, s := range r.Seats {
		m.seats = append(m.seats, seat{Seat: s})
	}
	m.Seats = nil
	return m, true, nil
}

// Match returns a finished match, listed or not: its id is its key. It needs no database while the record is kept.
func (c *Community) Match(ctx context.Context, id uint64) (ws.Match, error) {
	m, pending, err := c.lookUp(ctx, id)
	if err != nil {
		return ws.Match{}, err
	}
	out := m.public(c.config.Records.Kept(ctx, id)[id])
	out.Pending = pending
	return out, nil
}

// Result is Match, as a Result with its Terrain.
func (c *Community) Result(ctx context.Context, id uint64) (*results.Result, error) {
	m, _, err := c.lookUp(ctx, id)
	if err != nil {
		return nil, err
	}
	return m.result(), nil
}

// Tagged returns the latest results of the rooms that were arranged with a tag, newest first, and with no Terrain.
func Tagged(tx *database.Tx, tag string) (all []*results.Result, err error) {
	found, err := loadMatches(tx, `SELECT id FROM matches WHERE tag = $1 ORDER BY started DESC, id DESC LIMIT $2`, tag, matchPage)
	for i := range found {
		all = append(all, found[i].result())
	}
	return all, err
}

// Matches returns a page of the listed matches, newest first: all, or with who those of the player who has that
// id or name. before is empty, or the id of the last match of the previous page, or a time in Unix seconds.
func (c *Community) Matches(ctx context.Context, who, before string) (list ws.MatchList, err error) {
	found, err := read(ctx, c, func(tx *database.Tx) ([]match, error) {
		started, last, err := cursor(tx, strings.TrimSpace(before))
		if err != nil {
			return nil, err
		}
		if who == "" {
			return loadMatches(tx, `SELECT id FROM matches WHERE listed = TRUE AND (started, id) < ($1, $2)
				ORDER BY started DESC, id DESC LIMIT $3`, started, last, matchPage+1)
		}
		id, err := whois(tx, who)
		if errors.Is(err, ErrNotFound) {
			return nil, nil
		} else if err != nil {
			return nil, err
		}
		// A key can have several seats of one match, by its personas.
		return loadMatches(tx, `SELECT match_id FROM seats WHERE player = $4 AND listed = TRUE AND (started, match_id) < ($1, $2)
			GROUP BY started, match_id ORDER BY started DESC, match_id DESC LIMIT $3`, started, last, matchPage+1, id)
	})
	if list.Matches = c.allPublic(ctx, found[:min(len(found), matchPage)]); len(found) > matchPage {
		list.Next = list.Matches[matchPage-1].ID
	}
	return list, err
}

// cursor returns the time and the id that a page's matches come before.
func cursor(tx *database.Tx, before string) (started int64, id string, err error) {
	if before == "" {
		return math.MaxInt64, "", nil
	}
	if parsed, err := record.ParseID(before); err == nil && len(before) == len(record.FormatID(parsed)) {
		id = record.FormatID(parsed)
		found, err := database.Found(tx.Row(`SELECT started FROM matches WHERE id = $1`, id).Scan(&started))
		if err == nil && !found {
			err = ErrCursor
		}
		return started, id, err
	}
	if started, err = strconv.ParseInt(before, 10, 64); err != nil {
		return 0, "", ErrCursor
	}
	return started, "", nil
}
