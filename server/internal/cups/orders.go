//go:build !js

package cups

import (
	"context"
	"crypto/subtle"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"ironstep/net/ws"
	"ironstep/server/internal/bracket"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
)

const (
	// How many cups that are not over one organiser, and the server, may have.
	maxOwn, maxOpen = 20, 10_000
	// maxBarred is how many players a knockout remembers to have been removed before its start.
	maxBarred = 100
)

// Order is a signed request that has been read, and not checked.
type Order struct {
	ws.CupOrder
	request *ws.Request
}

// ParseOrder fails with an error that matches community.ErrRequest.
func ParseOrder(r *ws.Request) (Order, error) {
	o := Order{request: r}
	if r.Action != ws.ActCup {
		return o, senseless("the action must be %s", ws.ActCup)
	}
	if err := json.Unmarshal([]byte(r.Subject), &o.CupOrder); err != nil {
		return o, senseless("the subject must be an order in JSON: %w", err)
	}
	return o, nil
}

// Changes reports whether an order asks for more than to be told something.
func (o Order) Changes() bool { return o.Verb != ws.CupShow && o.Verb != ws.CupsMine }

// Mine answers an order with the cups that its signer runs or plays in.
func (c *Cups) Mine(ctx context.Context, hosts community.Hosts, o Order) (list ws.CupList, err error) {
	err = c.people.Signed(ctx, hosts, o.request, func(tx *database.Tx, key community.Key) error {
		list.Cups, err = listOf(tx, `id IN (`+community.CupsOf("$3")+`)`, ws.FormatPlayer(key.Player()))
		return err
	})
	return list, err
}

// Obey carries out any other order, and returns the cup as its signer sees it afterwards.
func (c *Cups) Obey(ctx context.Context, hosts community.Hosts, o Order) (shown ws.Cup, err error) {
	defer c.nudge()
	err = c.people.Signed(ctx, hosts, o.request, func(tx *database.Tx, key community.Key) (err error) {
		var cup *cup
		now, player := time.Now(), ws.FormatPlayer(key.Player())
		if o.Verb == ws.CupMake {
			cup, err = create(tx, key, o.CupOrder, now)
		} else if cup, err = load(tx, o.Cup); err == nil {
			err = cup.obey(tx, key, o.CupOrder, now)
		}
		if err == nil && o.Changes() {
			err = cup.commit(tx, now)
		}
		if err == nil {
			shown = cup.show(player)
		}
		return err
	})
	return shown, err
}

// enrol returns the seat of a key's player, who owns their name from now on.
func enrol(tx *database.Tx, key community.Key, typed string) (seat, error) {
	name, err := community.Enrol(tx, key, typed)
	return seat{player: ws.FormatPlayer(key.Player()), name: name, key: string(key.Public[:])}, err
}

func create(tx *database.Tx, key community.Key, o ws.CupOrder, now time.Time) (c *cup, err error) {
	c = &cup{id: newSecret(), state: ws.CupGathering, plan: plan{Version: planVersion}}
	if c.organiser, err = enrol(tx, key, o.Name); err != nil {
		return nil, err
	}
	var own, all int
	if err := tx.Row(`SELECT COUNT(CASE WHEN organiser = $1 THEN 1 END), COUNT(*) FROM cups WHERE due IS NOT NULL`, c.organiser.player).Scan(&own, &all); err != nil {
		return nil, err
	} else if own >= maxOwn || all >= maxOpen {
		return nil, fmt.Errorf("%w: a player may run %d at once, and the server %d", ErrLimit, maxOwn, maxOpen)
	}
	c.Terms.Kind = o.Terms.Kind
	return c, c.edit(o.Terms, now)
}

func (c *cup) obey(tx *database.Tx, key community.Key, o ws.CupOrder, now time.Time) error {
	player := ws.FormatPlayer(key.Player())
	switch {
	case o.Verb == ws.CupShow:
		return nil
	case c.state == ws.CupCancelled || c.state == ws.CupFinished && o.Verb != ws.CupCorrect:
		return fmt.Errorf("%w: it is over", ErrClosed)
	case o.Verb == ws.CupJoin:
		s, err := enrol(tx, key, o.Name)
		if err != nil {
			return err
		}
		return c.join(s, o.Invitation)
	case o.Verb == ws.CupLeave:
		return c.leave(player)
	case !c.runBy(player):
		return fmt.Errorf("%w: only the organiser may %.40q", ErrNotAllowed, o.Verb)
	}
	switch o.Verb {
	case ws.CupEdit:
		return c.edit(o.Terms, now)
	case ws.CupStart:
		if c.state != ws.CupGathering || c.players() < 2 || c.series() && c.players() < len(c.seats) {
			return fmt.Errorf("%w: it has started, or lacks players", ErrClosed)
		}
		return c.start(tx, now)
	case ws.CupRemove:
		return c.remove(ws.FormatPlayer(ws.ParsePlayer(o.Player)))
	case ws.CupCorrect:
		return c.correct(o.Pairing, o.Score)
	case ws.CupCancel:
		c.state = ws.CupCancelled
		return nil
	}
	return senseless("there is no verb %.40q", o.Verb)
}

// edit sets the terms. They hold for the rooms that open from now on.
func (c *cup) edit(typed ws.CupTerms, now time.Time) error {
	t, err := cleanTerms(typed, now)
	was := c.Terms
	switch {
	case err != nil:
		return err
	case t.Kind != was.Kind:
		return senseless("a cup keeps its kind")
	case c.state != ws.CupGathering && (t.Players != was.Players || t.BestOf != was.BestOf || t.FinalBestOf != was.FinalBestOf):
		return fmt.Errorf("%w: players and best_of are fixed once it has started", ErrClosed)
	case t.Players < c.players() || c.series() && t.Players != was.Players && c.players() > 0:
		return fmt.Errorf("%w: those seats are taken", ErrClosed)
	}
	if c.Terms = t; !c.series() || c.state != ws.CupGathering {
		return nil
	}
	c.Bracket, c.seats = bracket.Draw([]bracket.Entrant{0, 1}, t.BestOf, t.BestOf), c.seats[:min(len(c.seats), t.Players)]
	for len(c.seats) < t.Players {
		c.seats = append(c.seats, seat{invitation: newSecret()})
	}
	return nil
}

func (c *cup) seatOf(player string) int {
	return slices.IndexFunc(c.seats, func(s seat) bool { return s.player == player && player != "" })
}

// join gives a player a seat. To one who has it already, it does nothing.
func (c *cup) join(s seat, invitation string) error {
	own := c.seatOf(s.player)
	if c.series() {
		invited := slices.IndexFunc(c.seats, func(s seat) bool { return subtle.ConstantTimeCompare([]byte(s.invitation), []byte(invitation)) == 1 })
		switch {
		case invited < 0 || invited != own && c.seats[invited].player != "":
			return ErrInvitation
		case own >= 0 && own != invited:
			return fmt.Errorf("%w: the player has another seat", ErrClosed)
		}
		s.invitation = invitation
		c.seats[invited] = s
		return nil
	}
	switch {
	case own >= 0 && c.seats[own].gone:
		return fmt.Errorf("%w: they are out of this cup", ErrNotAllowed)
	case own >= 0:
		return nil
	case c.state != ws.CupGathering || c.players() >= c.Terms.Players:
		return fmt.Errorf("%w: it has started, or is full", ErrClosed)
	}
	c.seats = append(slices.DeleteFunc(c.seats, func(s seat) bool { return s.player == "" || s.banned }), s)
	return nil
}

// leave takes a player out by their own wish. Before the start they can come back.
func (c *cup) leave(player string) error {
	switch i := c.seatOf(player); {
	case i < 0 || c.seats[i].gone:
	case c.state == ws.CupGathering && c.series():
		c.seats[i] = seat{invitation: c.seats[i].invitation}
	case c.state == ws.CupGathering:
		c.seats = slices.Delete(c.seats, i, i+1)
	case c.series(): // a free seat would call off a game that they are losing
		c.Bracket.At(1).Forfeit[2*i/len(c.seats)] = true
	default:
		c.seats[i].gone = true
	}
	return nil
}

// remove takes a player out for good. Their seat in a series gets a new invitation, for a substitute.
func (c *cup) remove(player string) error {
	i := c.seatOf(player)
	switch {
	case i < 0:
		return fmt.Errorf("the player %q is %w in this cup", player, community.ErrNotFound)
	case c.series():
		c.seats[i] = seat{invitation: newSecret()}
		c.callOff(func(game) bool { return true })
		return nil
	}
	if c.seats[i].gone = true; c.state == ws.CupGathering && len(c.seats)-c.players() > maxBarred {
		oldest := slices.IndexFunc(c.seats, func(s seat) bool { return !s.playing() })
		c.seats = slices.Delete(c.seats, oldest, oldest+1)
	}
	return nil
}

// correct sets a pairing's score. A game of it that is under way goes on if the pairing is still open, and counts on top.
func (c *cup) correct(number int, score [2]int) error {
	p := c.Bracket.At(number)
	if c.state == ws.CupGathering || p != nil && !p.Met() {
		return fmt.Errorf("%w: the pairing has not met", ErrClosed)
	}
	if p == nil || !p.Correct(score) {
		return senseless("no pairing %d can stand at %d to %d", number, score[0], score[1])
	}
	return nil
}
