//go:build !js

package community

import (
	"context"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/glicko"
)

// A ladder has up to LadderPages pages of ladderPage players.
const LadderPages, ladderPage = 10, 100

// standing is a row of ratings, with its player's name.
type standing struct {
	ws.Standing
	rating glicko.Rating
	played int64
}

// A rating can be without its player if it was counted anew from the records, after the database was lost.
const selectStandings = `SELECT r.player, COALESCE((SELECT name FROM players WHERE id = r.player), ''),
	r.queue, r.rating, r.deviation, r.volatility, r.wins, r.losses, r.played FROM ratings r `

func (s *standing) fields() []any {
	return []any{&s.ID, &s.Name, &s.Queue, &s.rating.Value, &s.rating.Deviation, &s.rating.Volatility, &s.Wins, &s.Losses, &s.played}
}

func (s *standing) public(rank int) ws.Standing {
	now := idle(s.rating, s.played, time.Now().Unix())
	s.Rank, s.Rating, s.Deviation, s.Provisional = rank, points(now.Value), points(now.Deviation), now.Provisional()
	return s.Standing
}

// Ladder returns a page, from 1 to LadderPages, of a queue's players by falling rating. It leaves out the banned.
func (c *Community) Ladder(ctx context.Context, queue wire.Queue, page int) (ws.Ladder, error) {
	return read(ctx, c, func(tx *database.Tx) (ws.Ladder, error) {
		skipped := (page - 1) * ladderPage
		rows, err := database.Rows(tx, (*standing).fields, selectStandings+`WHERE r.queue = $1
			AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.player = r.player) ORDER BY r.rating DESC, r.player DESC LIMIT $2 OFFSET $3`,
			string(queue), ladderPage+1, skipped)
		ladder := ws.Ladder{Players: []ws.Standing{}, More: len(rows) > ladderPage && page < LadderPages}
		for i := range min(len(rows), ladderPage) {
			ladder.Players = append(ladder.Players, rows[i].public(skipped+i+1))
		}
		return ladder, err
	})
}

// Player returns the player who has an id or a name.
func (c *Community) Player(ctx context.Context, who string) (ws.Player, error) {
	return read(ctx, c, func(tx *database.Tx) (ws.Player, error) { return findPlayer(tx, who) })
}

func findPlayer(tx *database.Tx, who string) (p ws.Player, err error) {
	if p.ID, err = whois(tx, who); err != nil {
		return p, err
	}
	known, err := database.Found(tx.Row(`SELECT name, joined FROM players WHERE id = $1`, p.ID).Scan(&p.Name, &p.Joined))
	if err == nil && !known { // their name has lapsed, but their public matches are still theirs
		row := tx.Row(`SELECT name, started FROM seats WHERE player = $1 AND listed = TRUE ORDER BY started LIMIT 1`, p.ID)
		known, err = database.Found(row.Scan(&p.Name, &p.Joined))
	}
	if err != nil {
		return p, err
	} else if !known {
		return p, noPlayer(who)
	}
	p.Ratings, err = standings(tx, p.ID)
	return p, err
}

func standings(tx *database.Tx, id string) ([]ws.Standing, error) {
	rows, err := database.Rows(tx, (*standing).fields, selectStandings+`WHERE r.player = $1 ORDER BY r.queue`, id)
	if err != nil {
		return nil, err
	}
	all := []ws.Standing{}
	for _, s := range rows {
		// Counting the banned apart leaves the long count to the index alone.
		var rank int
		if err := tx.Row(`SELECT CASE WHEN EXISTS (SELECT 1 FROM bans WHERE player = $3) THEN 0 ELSE 1
			+ (SELECT COUNT(*) FROM ratings WHERE queue = $1 AND (rating, player) > ($2, $3))
			- (SELECT COUNT(*) FROM bans WHERE EXISTS (SELECT 1 FROM ratings r
				WHERE r.player = bans.player AND r.queue = $1 AND (r.rating, r.player) > ($2, $3))) END`,
			string(s.Queue), s.rating.Value, id).Scan(&rank); err != nil {
			return nil, err
		}
		all = append(all, s.public(rank))
	}
	return all, nil
}
