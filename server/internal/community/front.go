//go:build !js

package community

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/glicko"
	"ironstep/server/internal/results"
)

// The front page shows frontSize of each kind, and picks them from frontPool.
const frontSize, frontPool = 12, 100

// What a match is worth to a viewer, in the points of a result's Appeal.
const (
	forSpectator, forHuman, forRated = 10, 15, 30
	forRatingPoint                   = 0.1 // of its players' mean, above a newcomer's
	forHourOfAge                     = -4
)

// Front returns the best of some running matches, and of those that have lately finished. Without the
// database it has only the first.
func (c *Community) Front(ctx context.Context, live []ws.LiveMatch) ws.Front {
	ctx, cancel := context.WithTimeout(ctx, lookUpTime)
	defer cancel()
	live = best(live, frontPool, liveWorth)
	for i := range live {
		live[i].Players = slices.Clone(live[i].Players) // which get their ratings
	}
	now := time.Now()
	recent, _ := read(ctx, c, func(tx *database.Tx) ([]match, error) { // the running ones can still be watched
		if err := addRatings(tx, live, now); err != nil {
			return nil, err
		}
		return loadMatches(tx, `SELECT id FROM matches WHERE listed = TRUE ORDER BY started DESC, id DESC LIMIT $1`, frontPool)
	})
	appeal := map[string]int{}
	var watchable []ws.Match
	for i, m := range c.allPublic(ctx, recent) {
		if recent[i].Ending == results.Decided && m.Replay {
			watchable, appeal[m.ID] = append(watchable, m), recent[i].Appeal
		}
	}
	slices.SortFunc(live, func(a, b ws.LiveMatch) int { return strings.Compare(a.Code, b.Code) }) // so that ties keep still
	return ws.Front{Live: best(live, frontSize, liveWorth), Recent: best(watchable, frontSize, func(m ws.Match) float64 {
		return float64(appeal[m.ID]) + ratingsWorth(m.Players) + forHourOfAge*now.Sub(time.Unix(m.Started, 0)).Hours()
	})}
}

func addRatings(tx *database.Tx, live []ws.LiveMatch, now time.Time) error {
	for _, m := range live {
		for i := 0; m.Queue.TeamSize() > 0 && i < len(m.Players); i++ {
			rating, err := ratingAt(tx, ws.ParsePlayer(m.Players[i].ID), m.Queue, now.Unix())
			if err != nil {
				return err
			}
			m.Players[i].Rating, m.Players[i].Provisional = points(rating.Value), rating.Provisional()
		}
	}
	return nil
}

func liveWorth(m ws.LiveMatch) float64 {
	worth := forSpectator*float64(m.Spectators) + ratingsWorth(m.Players)
	for _, p := range m.Players {
		if p.Bot == "" {
			worth += forHuman
		}
	}
	return worth
}

func ratingsWorth(players []ws.MatchPlayer) (worth float64) {
	for _, p := range players {
		if p.Rating != 0 {
			worth += (forRated + forRatingPoint*(float64(p.Rating)-glicko.Start().Value)) / float64(len(players))
		}
	}
	return worth
}

// best returns up to n items by falling worth, and never nil.
func best[Item any](items []Item, n int, worth func(Item) float64) []Item {
	items = append([]Item{}, items...)
	slices.SortStableFunc(items, func(a, b Item) int { return cmp.Compare(worth(b), worth(a)) })
	return items[:min(n, len(items))]
}
