//go:build !js

package cups

import (
	"crypto/rand"
	"encoding/hex"
	"slices"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/bracket"
	"ironstep/server/internal/results"
)

const (
	// removed is the state of a cup that only waits for its rooms to be closed.
	removed ws.CupState = "removed"
	// staleTime is how long after its time, or its last change, a cup that nobody plays is cancelled.
	staleTime = 30 * 24 * time.Hour
)

// cup is a row of cups, with its seats. Its methods do no I/O.
type cup struct {
	id        string
	state     ws.CupState
	organiser seat
	changed   time.Time
	plan
	seats, storedSeats []seat
}

// plan is the part of a cup that no query looks into.
type plan struct {
	Version int             `json:"version"`
	Terms   ws.CupTerms     `json:"terms"`
	Bracket bracket.Bracket `json:"bracket"`
	Games   []game          `json:"games"`   // at most one for each pairing
	Closing []game          `json:"closing"` // whose rooms are yet to be called off
}

// game is the one that a pairing is playing, or waiting for.
type game struct {
	Code     string             `json:"code"`
	Pairing  int                `json:"pairing"`
	Sides    [2]bracket.Entrant `json:"sides"`
	Deadline int64              `json:"deadline"`
	Open     bool               `json:"open"` // a server has opened its room
	// Patience is how many more times its room may be found closed before its result is given up for lost.
	Patience int `json:"patience"`
}

// seat is a row of cup_seats, with what players has of its player.
type seat struct {
	player, name, key string // empty while it is free, and once the player is deleted
	invitation        string
	gone, banned      bool
}

// newSecret returns a cup's id, or an invitation.
func newSecret() string {
	var secret [8]byte
	rand.Read(secret[:])
	return hex.EncodeToString(secret[:])
}

func (c *cup) tag(g game) string { return ws.CupTag(c.id + "/" + g.Code) }

func (c *cup) series() bool { return c.Terms.Kind == ws.Series }

// team returns the numbers of an entrant's seats.
func (c *cup) team(e bracket.Entrant) (numbers []int) {
	size := 1
	if c.series() {
		size = c.Terms.Players / 2
	}
	for i := 0; e >= 0 && i < size; i++ {
		numbers = append(numbers, int(e)*size+i)
	}
	return numbers
}

// withdrawn reports that an entrant of a knockout plays no more. A series waits for a substitute instead.
func (c *cup) withdrawn(e bracket.Entrant) bool { return !c.series() && !c.seats[e].playing() }

func (s seat) playing() bool { return s.player != "" && !s.gone && !s.banned }

func (c *cup) players() (count int) {
	for _, s := range c.seats {
		if s.playing() {
			count++
		}
	}
	return count
}

// ready reports that a cup is to start by itself.
func (c *cup) ready(now time.Time) bool {
	needed := c.Terms.Players
	if c.Terms.Starts != 0 && !c.series() {
		needed = ws.MinCupPlayers
	}
	return c.state == ws.CupGathering && now.Unix() >= c.Terms.Starts && c.players() >= needed
}

func (c *cup) staleAt() time.Time {
	return time.Unix(max(c.Terms.Starts, c.changed.Unix()), 0).Add(staleTime)
}

// advance carries the winners on, and gives a game to each pairing that needs one and to no other.
func (c *cup) advance(now time.Time) {
	if c.state == ws.CupRunning || c.state == ws.CupFinished {
		c.Bracket.Settle(c.withdrawn)
		if c.state = ws.CupFinished; c.Bracket.At(1).Winner() == bracket.Pending {
			c.state = ws.CupRunning
		}
	}
	if (c.state == ws.CupGathering || c.state == ws.CupRunning) && !now.Before(c.staleAt()) {
		c.state = ws.CupCancelled
	}
	c.callOff(func(g game) bool {
		p := c.Bracket.At(g.Pairing)
		return c.state != ws.CupRunning || !p.Playable() || p.Sides != g.Sides
	})
	if c.state != ws.CupRunning || c.series() && c.players() < len(c.seats) {
		return
	}
	for number := 1; number <= len(c.Bracket); number++ {
		p := c.Bracket.At(number)
		if p.Playable() && !slices.ContainsFunc(c.Games, func(g game) bool { return g.Pairing == number }) {
			deadline := now.Add(time.Duration(c.Terms.WaitMinutes) * time.Minute)
			c.Games = append(c.Games, game{Code: wire.NewRoomCode(), Pairing: number, Sides: p.Sides, Deadline: deadline.Unix()})
		}
	}
}

func (c *cup) callOff(unwanted func(game) bool) {
	c.Games = slices.DeleteFunc(c.Games, func(g game) bool {
		if unwanted(g) {
			c.Closing = append(c.Closing, g)
		}
		return unwanted(g)
	})
}

// take enters the result of one of the cup's games, and lets that of any other room go by. A game that has
// decided nothing is played again.
func (c *cup) take(r *results.Result) {
	i := slices.IndexFunc(c.Games, func(g game) bool { return c.tag(g) == r.Tag })
	if i < 0 {
		return
	}
	g := c.Games[i]
	switch p := c.Bracket.At(g.Pairing); r.Ending {
	case results.Decided: // its room stays, for those who are looking at the result
		p.Played(record.FormatID(r.ID), [2]bool{r.Winner == 1, r.Winner == 2})
		c.Games = slices.Delete(c.Games, i, i+1)
	case results.NoShow:
		for _, s := range r.Seats {
			if s.Presence == results.Absent && g.Open { // or else nobody was told of the room
				p.Forfeit[s.Team-1] = true
			}
		}
		c.callOff(func(other game) bool { return other == g }) // in case a server is opening it again just now
	default: // if its room is still open, the match has gone on in another record
		c.Games[i].Patience = 0
	}
}

// show returns the cup as a player sees it, or with no id as anyone does.
func (c *cup) show(viewer string) ws.Cup {
	shown := ws.Cup{
		ID: c.id, CupTerms: c.Terms, State: c.state, Organiser: ws.CupSeat{ID: c.organiser.player, Name: c.organiser.name},
		Seats: []ws.CupSeat{}, Now: time.Now().Unix(),
	}
	for _, s := range c.seats {
		if c.Bracket == nil && !s.playing() {
			continue
		}
		seat := ws.CupSeat{ID: s.player, Name: s.name, Gone: s.gone}
		if c.runBy(viewer) && s.player == "" {
			seat.Invitation = s.invitation
		}
		shown.Seats = append(shown.Seats, seat)
	}
	for _, numbers := range c.Bracket.Rounds() {
		var round []ws.Pairing
		for _, number := range numbers {
			round = append(round, c.showPairing(number))
		}
		shown.Rounds = append(shown.Rounds, round)
	}
	if c.state == ws.CupFinished {
		shown.Winners = c.team(c.Bracket.At(1).Winner())
	}
	return shown
}

func (c *cup) showPairing(number int) ws.Pairing {
	p := c.Bracket.At(number)
	shown := ws.Pairing{Number: number, BestOf: p.BestOf, Matches: p.Matches, Corrected: p.Corrected}
	for i, e := range p.Sides {
		shown.Sides[i] = ws.Side{Seats: c.team(e), Pending: e == bracket.Pending, Score: p.Score[i], Won: e >= 0 && e == p.Winner(), Forfeit: p.Forfeit[i]}
	}
	for _, g := range c.Games {
		if g.Pairing == number && g.Open {
			shown.Room = g.Code
		}
	}
	return shown
}

func (c *cup) runBy(player string) bool { return player != "" && player == c.organiser.player }
