//go:build !js

package community

import (
	"context"
	"math"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/glicko"
	"ironstep/server/internal/results"
)

const (
	// idlePeriod is the time without a match that counts as one rating period. Each match is one too.
	idlePeriod = 24 * time.Hour
	// A match counts repeatWeight times as much for each rated one that two of its opponents have begun against
	// each other in the repeatWindow before.
	repeatWeight, repeatWindow = 2.0 / 3, 24 * time.Hour
)

// seat is a row of seats.
type seat struct {
	results.Seat
	before glicko.Rating // zero unless the match was rated
	change float64
}

// rated reports whether a result changes ratings. A draw comes only of both sides' leaving or dying at once.
func rated(r *results.Result) bool {
	return r.Queue.TeamSize() > 0 && r.Ending == results.Decided && r.Winner != 0
}

// tally returns what a seat of a rated match adds to its player's record. One who has forfeited loses whatever
// their team does, and a stand-in's win is neither.
func tally(s results.Seat, winner int) (wins, losses int) {
	switch {
	case s.Team != winner || s.Presence == results.Absent:
		return 0, 1
	case s.Presence == results.StoodIn:
		return 0, 0
	}
	return 1, 0
}

// rate changes the ratings of a match's players, and notes that in their seats.
func rate(tx *database.Tx, r *results.Result, seats []seat) (err error) {
	teams := map[bool][]glicko.Rating{} // by whether they have won
	for i := range seats {
		s := &seats[i]
		if s.before, err = ratingAt(tx, s.Player, r.Queue, r.Started); err != nil {
			return err
		}
		teams[s.Team == r.Winner] = append(teams[s.Team == r.Winner], s.before)
	}
	repeats, err := repeats(tx, r)
	if err != nil {
		return err
	}
	for i := range seats {
		s, won := &seats[i], seats[i].Team == r.Winner
		wins, losses := tally(s.Seat, r.Winner)
		if s.Player == 0 || wins+losses == 0 {
			continue
		}
		opponent := s.before.Opponent(teams[won], teams[!won])
		after := s.before.After(glicko.Game{Opponent: opponent, Score: float64(wins), Weight: math.Pow(repeatWeight, float64(repeats))})
		s.change = after.Value - s.before.Value
		if err := tx.Exec(`INSERT INTO ratings (player, queue, rating, deviation, volatility, wins, losses, played)
			VALUES ($1, $2, $3, $4, $5, $6, $7, $8) ON CONFLICT (player, queue) DO UPDATE
			SET rating = $3, deviation = $4, volatility = $5, wins = ratings.wins + $6, losses = ratings.losses + $7, played = $8`,
			ws.FormatPlayer(s.Player), string(r.Queue), after.Value, after.Deviation, after.Volatility, wins, losses, r.Started); err != nil {
			return err
		}
	}
	return nil
}

// repeats returns the most rated matches that any two of a match's opponents have lately played against each other.
func repeats(tx *database.Tx, r *results.Result) (most int, err error) {
	for _, winner := range r.Seats {
		for _, loser := range r.Seats {
			if winner.Team != r.Winner || loser.Team == r.Winner || winner.Player == 0 || loser.Player == 0 {
				continue
			}
			var n int
			if err := tx.Row(`SELECT COUNT(*) FROM seats a WHERE a.player = $1 AND a.listed = TRUE AND a.started > $3 AND a.started <= $4
				AND a.deviation > 0 AND $2 IN (SELECT b.player FROM seats b WHERE b.match_id = a.match_id AND b.team <> a.team)`,
				ws.FormatPlayer(winner.Player), ws.FormatPlayer(loser.Player), r.Started-int64(repeatWindow.Seconds()), r.Started).Scan(&n); err != nil {
				return 0, err
			}
			most = max(most, n)
		}
	}
	return most, nil
}

func idle(rating glicko.Rating, played, now int64) glicko.Rating {
	return rating.Idle(float64(now-played) / idlePeriod.Seconds())
}

func ratingAt(tx *database.Tx, player wire.PlayerID, queue wire.Queue, now int64) (glicko.Rating, error) {
	rating, played := glicko.Start(), now
	row := tx.Row(`SELECT rating, deviation, volatility, played FROM ratings WHERE player = $1 AND queue = $2`, ws.FormatPlayer(player), string(queue))
	_, err := database.Found(row.Scan(&rating.Value, &rating.Deviation, &rating.Volatility, &played))
	return idle(rating, played, now), err
}

// Ratings returns some players' present ratings in a queue, in their order. A newcomer has glicko.Start.
func (c *Community) Ratings(ctx context.Context, queue wire.Queue, players ...wire.PlayerID) ([]glicko.Rating, error) {
	return read(ctx, c, func(tx *database.Tx) (ratings []glicko.Rating, err error) {
		ratings = make([]glicko.Rating, len(players))
		for i, player := range players {
			if ratings[i], err = ratingAt(tx, player, queue, time.Now().Unix()); err != nil {
				return nil, err
			}
		}
		return ratings, nil
	})
}

func points(rating float64) int { return int(math.Round(rating)) }
