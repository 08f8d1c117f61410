//go:build !js

package cups

import (
	"context"
	"crypto/ed25519"
	"errors"
	"math/bits"
	"math/rand/v2"
	"slices"
	"time"

	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/rooms"
)

const (
	// pollTime is how soon a server learns that a cup is due, if another has changed it or its time has come.
	pollTime = 2 * time.Second
	// checkTime is how often a cup's rooms are opened again, in case a crash has lost one.
	checkTime = 15 * time.Second
	// patience is for how many checks a game's room may be closed with no result. Each is a write, so none is
	// counted while the database keeps the result waiting.
	patience = 8
	// leastWait is what a room that opens late gives its players.
	leastWait = time.Minute
	pauses    = 3
)

// Rooms is what cups need of a rooms.Hub.
type Rooms interface {
	Arrange(code string, a lobby.Arrangement) error
	CallOff(code, tag string) bool
}

// Start opens and closes the cups' rooms, until the function that it returns is called.
func (c *Cups) Start(hub Rooms) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	go func() {
		defer close(done)
		for failing := false; ctx.Err() == nil; {
			err := c.tendDue(ctx, hub)
			if err != nil && !failing && ctx.Err() == nil {
				c.log.Warn("cups wait for the database", "error", err)
			}
			failing = err != nil
			select {
			case <-c.wake:
			case <-time.After(pollTime):
			case <-ctx.Done():
			}
		}
	}()
	return func() {
		cancel()
		<-done
	}
}

func (c *Cups) tendDue(ctx context.Context, hub Rooms) error {
	var due []string
	err := c.db.Read(ctx, func(tx *database.Tx) (err error) {
		due, err = database.Column[string](tx, `SELECT id FROM cups WHERE due <= $1 ORDER BY due`, time.Now().Unix())
		return err
	})
	for _, id := range due {
		if failure := c.tend(ctx, hub, id); !errors.Is(failure, community.ErrNotFound) { // another server has been quicker
			err = errors.Join(err, failure)
		}
	}
	return err
}

// tend brings the rooms into line with a cup. It is safe to cut short anywhere, and to run on several servers.
func (c *Cups) tend(ctx context.Context, hub Rooms, id string) error {
	var claimed *cup
	err := c.db.Write(ctx, func(tx *database.Tx) error {
		now := time.Now()
		due, err := tx.Changed(`UPDATE cups SET due = $3 WHERE id = $1 AND due <= $2`, id, now.Unix(), now.Add(checkTime).Unix())
		if claimed = nil; !due {
			return err
		}
		if claimed, err = loadEvenRemoved(tx, id); err != nil {
			return err
		}
		if err := claimed.step(tx, now); err != nil {
			return err
		}
		return claimed.store(tx, now.Add(checkTime))
	})
	if err != nil || claimed == nil {
		return err
	}
	for _, g := range claimed.Closing {
		hub.CallOff(g.Code, claimed.tag(g))
	}
	outcomes := map[string]error{} // by code
	for _, g := range claimed.Games {
		if a, whole := claimed.arrangement(g, time.Now()); whole {
			outcomes[g.Code] = hub.Arrange(g.Code, a)
		} else {
			outcomes[g.Code] = rooms.ErrCodeTaken
		}
		if err := outcomes[g.Code]; err != nil && !errors.Is(err, rooms.ErrCodeTaken) && ctx.Err() == nil {
			c.log.Warn("a cup's room cannot open yet", "cup", id, "error", err)
		}
	}
	return c.db.Write(ctx, func(tx *database.Tx) error {
		latest, err := loadEvenRemoved(tx, id)
		if err != nil {
			return err
		}
		now := time.Now()
		latest.noteRooms(claimed, outcomes)
		if latest.advance(now); latest.state == removed && len(latest.Closing) == 0 {
			return tx.Exec(`DELETE FROM cups WHERE id = $1`, id)
		}
		return latest.store(tx, latest.nextDue(outcomes, now))
	})
}

// noteRooms takes in what a server has done for the cup as it was.
func (c *cup) noteRooms(was *cup, outcomes map[string]error) {
	c.Closing = slices.DeleteFunc(c.Closing, func(g game) bool { return slices.Contains(was.Closing, g) })
	for i := range c.Games {
		g := &c.Games[i]
		if err, tried := outcomes[g.Code]; tried && err == nil {
			g.Open, g.Patience = true, patience
		} else if errors.Is(err, rooms.ErrCodeTaken) {
			g.Patience--
		}
	}
	c.callOff(func(g game) bool { return g.Patience < 0 })
}

// nextDue returns when a cup needs a server again, or the zero time.
func (c *cup) nextDue(tried map[string]error, now time.Time) time.Time {
	untried := func(g game) bool {
		_, ok := tried[g.Code]
		return !ok
	}
	switch starts := time.Unix(c.Terms.Starts, 0); {
	case len(c.Closing) > 0 || slices.ContainsFunc(c.Games, untried) || c.ready(now):
		return now
	case len(c.Games) > 0:
		return now.Add(checkTime)
	case c.state == ws.CupGathering && starts.After(now):
		return starts
	case c.state == ws.CupGathering || c.state == ws.CupRunning:
		return c.staleAt()
	}
	return time.Time{}
}

// arrangement returns a game's room, unless one of its players has been deleted. Each round and each game has
// the next map, and the sides swap their starts from game to game.
func (c *cup) arrangement(g game, now time.Time) (a lobby.Arrangement, whole bool) {
	p := c.Bracket.At(g.Pairing)
	played, round := p.Score[0]+p.Score[1], bits.Len(uint(len(c.Bracket)))-bits.Len(uint(g.Pairing))
	a = lobby.Arrangement{
		Terms:      wire.Terms{Tag: c.tag(g), Forfeits: true, Series: wire.Series{Title: c.Terms.Title, BestOf: p.BestOf, Score: p.Score}},
		Map:        wire.MapChoice{Name: c.Terms.Maps[(round+played)%len(c.Terms.Maps)]},
		Options:    wire.Options{Public: c.Terms.Public, DelaySeconds: c.Terms.DelaySeconds, Pauses: pauses},
		AwaitReady: true, Deadline: time.Unix(max(g.Deadline, now.Add(leastWait).Unix()), 0),
	}
	for i := range c.team(g.Sides[0]) {
		for _, side := range []int{played % 2, 1 - played%2} {
			s := c.seats[c.team(g.Sides[side])[i]]
			if s.player == "" {
				return a, false
			}
			a.Seats = append(a.Seats, lobby.Reservation{Key: [ed25519.PublicKeySize]byte([]byte(s.key)), Name: s.name, Team: side + 1})
		}
	}
	if _, _, random := catalog.ParseRandom(a.Map.Name); random {
		a.Map.Players, a.Map.Seed = len(a.Seats), uint64(rand.Uint32())
	}
	return a, true
}
