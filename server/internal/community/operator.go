//go:build !js

package community

import (
	"context"
	"fmt"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/names"
	"ironstep/server/internal/results"
)

const maxReasonRunes = 200

// change runs f on the player who has an id or a name, and returns them as they were.
func (c *Community) change(ctx context.Context, who string, f func(tx *database.Tx, id string) error) (p ws.Player, err error) {
	err = c.config.DB.Write(ctx, func(tx *database.Tx) (err error) {
		if p, err = findPlayer(tx, who); err != nil {
			return err
		}
		return f(tx, p.ID)
	})
	return p, err
}

// Ban bars a player's key from the server, and takes them off the ladder. Their name stays theirs.
func (c *Community) Ban(ctx context.Context, who, reason string) (ws.Player, error) {
	return c.change(ctx, who, func(tx *database.Tx, id string) error {
		return tx.Exec(`INSERT INTO bans (player, reason, since) VALUES ($1, $2, $3) ON CONFLICT (player) DO UPDATE SET reason = $2`,
			id, names.Clean(reason, maxReasonRunes), time.Now().Unix())
	})
}

// Unban lifts a ban, also of a player who has been deleted since, and lets them choose their name again.
func (c *Community) Unban(ctx context.Context, who string) (id string, err error) {
	err = c.config.DB.Write(ctx, func(tx *database.Tx) (err error) {
		if id, err = whois(tx, who); err != nil {
			return err
		}
		unbanned, err := tx.Changed(`DELETE FROM bans WHERE player = $1`, id)
		if err != nil {
			return err
		}
		freed, err := tx.Changed(`UPDATE players SET name_fixed = FALSE WHERE id = $1 AND name_fixed`, id)
		if err == nil && !unbanned && !freed {
			err = fmt.Errorf("the player %.40q is neither banned nor renamed", who)
		}
		return err
	})
	return id, err
}

// Ban is a row of bans.
type Ban struct {
	ID, Name, Reason string
	Since            int64 // Unix seconds
}

// Bans returns them all, the earliest first.
func (c *Community) Bans(ctx context.Context) ([]Ban, error) {
	return read(ctx, c, func(tx *database.Tx) ([]Ban, error) {
		return database.Rows(tx, func(b *Ban) []any { return []any{&b.ID, &b.Name, &b.Reason, &b.Since} },
			`SELECT player, COALESCE((SELECT name FROM players WHERE id = player), ''), reason, since FROM bans ORDER BY since, player`)
	})
}

// BannedSince returns those who have been banned at or after a time.
func (c *Community) BannedSince(ctx context.Context, since time.Time) ([]wire.PlayerID, error) {
	return c.playerIDs(ctx, func(tx *database.Tx) ([]string, error) {
		return database.Column[string](tx, `SELECT player FROM bans WHERE since >= $1`, since.Unix())
	})
}

// Rename gives a player a name that they cannot change, also on the pages of their past matches.
func (c *Community) Rename(ctx context.Context, who, typed string) (ws.Player, error) {
	name := names.Wanted(typed)
	if name != names.Clean(typed, 2*wire.MaxNameRunes) {
		return ws.Player{}, fmt.Errorf("%.40q is not a name, which has 1 to %d characters", typed, wire.MaxNameRunes)
	}
	return c.change(ctx, who, func(tx *database.Tx, id string) error {
		if free, err := unowned(tx, id, []string{name}); err != nil {
			return err
		} else if len(free) == 0 {
			return fmt.Errorf("another player owns the name %q, or one that looks like it", name)
		}
		known, err := tx.Changed(`UPDATE players SET name_fixed = TRUE WHERE id = $1`, id)
		if known { // and not only by their old matches
			err = setName(tx, id, name)
		}
		if err != nil {
			return err
		}
		return tx.Exec(`UPDATE seats SET name = $2 WHERE player = $1`, id, name)
	})
}

// RemovePlayer deletes a player, as they could themselves.
func (c *Community) RemovePlayer(ctx context.Context, who string) (ws.Player, error) {
	return c.change(ctx, who, erase)
}

// erase deletes all that is known of a player but a ban. Their matches stay for the others, with nobody in their seat.
func erase(tx *database.Tx, id string) error {
	if err := execAll(tx, []string{
		`DELETE FROM players WHERE id = $1`,
		`DELETE FROM ratings WHERE player = $1`,
		`DELETE FROM tickets WHERE player = $1`,
		`UPDATE seats SET player = '', name = '' WHERE player = $1`,
	}, id); err != nil {
		return err
	}
	return tx.Exec(`INSERT INTO erased (player, since) VALUES ($1, $2) ON CONFLICT (player) DO UPDATE SET since = $2`, id, time.Now().Unix())
}

// RemoveMatch takes a match off every page for good, and gives its players back the points that it moved.
func (c *Community) RemoveMatch(ctx context.Context, matchID uint64) error {
	id := record.FormatID(matchID)
	return c.config.DB.Write(ctx, func(tx *database.Tx) error {
		found, err := loadMatches(tx, `$1`, id)
		if err != nil {
			return err
		}
		m := new(match) // one that has been removed already has no seats
		if len(found) > 0 {
			m = &found[0]
		}
		for i := 0; rated(&m.Result) && i < len(m.seats); i++ {
			s := m.seats[i]
			wins, losses := tally(s.Seat, m.Winner)
			if err := tx.Exec(`UPDATE ratings SET rating = rating - $3, wins = wins - $4, losses = losses - $5 WHERE player = $1 AND queue = $2`,
				ws.FormatPlayer(s.Player), string(m.Queue), s.change, wins, losses); err != nil {
				return err
			}
			if err := tx.Exec(`DELETE FROM ratings WHERE player = $1 AND wins + losses = 0`, ws.FormatPlayer(s.Player)); err != nil {
				return err
			}
		}
		if err := tx.Exec(`DELETE FROM seats WHERE match_id = $1`, id); err != nil {
			return err
		}
		known, err := tx.Changed(`UPDATE matches SET ending = $2, listed = FALSE, map = '', terrain = '' WHERE id = $1`, id, string(results.Removed))
		if err == nil && !known {
			err = noMatch(matchID)
		}
		return err
	})
}
