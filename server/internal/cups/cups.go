//go:build !js

// Package cups runs knockouts and organisers' series, which are knockouts of two teams. All that it knows is in
// SQL, and each step is a transaction that any server may run. docs/cups.md is its manual. It may import net
// and the server's other packages but routes.
package cups

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"ironstep/net/record"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/database"
	"ironstep/server/internal/results"
)

// listLength is how many cups of each state a list has.
const listLength = 20

// Why an order is turned down, beside the community's errors.
var (
	ErrNotAllowed = errors.New("this player may not do that")
	ErrClosed     = errors.New("the cup does not take that now")
	ErrInvitation = errors.New("this invitation has been used, or replaced")
	ErrLimit      = errors.New("too many cups")
)

// Cups is safe for concurrent use.
type Cups struct {
	db     *database.DB
	people *community.Community
	log    *slog.Logger
	wake   chan struct{}
}

// New has the community pass on the cups' results, and so comes before its Start. Start opens the rooms.
func New(db *database.DB, people *community.Community, log *slog.Logger) *Cups {
	c := &Cups{db: db, people: people, log: log, wake: make(chan struct{}, 1)}
	people.Listen(ws.CupTag(""), community.Listener{Enter: enter, Entered: func(*results.Result) { c.nudge() }})
	return c
}

func (c *Cups) nudge() {
	select {
	case c.wake <- struct{}{}:
	default:
	}
}

// enter takes a game's result, in the transaction that counts it.
func enter(tx *database.Tx, r *results.Result) error {
	id, _ := ws.CupOfTag(r.Tag)
	cup, err := load(tx, id)
	if errors.Is(err, community.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	cup.take(r)
	return cup.commit(tx, time.Now())
}

// Cup returns a cup as anyone sees it, listed or not: its id is its key.
func (c *Cups) Cup(ctx context.Context, id string) (shown ws.Cup, err error) {
	err = c.db.Read(ctx, func(tx *database.Tx) error {
		cup, err := load(tx, id)
		if err == nil {
			shown = cup.show("")
		}
		return err
	})
	return shown, err
}

// Listed returns the public cups: those that are running, those to come, and those that have finished.
func (c *Cups) Listed(ctx context.Context) (list ws.CupList, err error) {
	err = c.db.Read(ctx, func(tx *database.Tx) error {
		list.Cups, err = listOf(tx, `listed = $3 AND NOT EXISTS (SELECT 1 FROM bans WHERE bans.player = organiser)`, true)
		return err
	})
	return list, err
}

// listOf returns the latest cups of each state that meet a condition, in which $3 is the argument.
func listOf[Argument bool | string](tx *database.Tx, condition string, argument Argument) ([]ws.Cup, error) {
	list := []ws.Cup{}
	for _, state := range []ws.CupState{ws.CupRunning, ws.CupGathering, ws.CupFinished} {
		ids, err := database.Column[string](tx, `SELECT id FROM cups WHERE state = $1 AND (`+condition+`) ORDER BY changed DESC, id LIMIT $2`,
			string(state), listLength, argument)
		if err != nil {
			return nil, err
		}
		for _, id := range ids {
			cup, err := load(tx, id)
			if err != nil {
				return nil, err
			}
			shown := cup.show("")
			shown.Rounds = nil
			list = append(list, shown)
		}
	}
	return list, nil
}

// Remove takes a cup off every page, for the operator. A running server closes its rooms, and then forgets it.
func (c *Cups) Remove(ctx context.Context, id string) (title string, err error) {
	err = c.db.Write(ctx, func(tx *database.Tx) error {
		cup, err := load(tx, id)
		if err != nil {
			return err
		}
		title, cup.state = cup.Terms.Title, removed
		return cup.commit(tx, time.Now())
	})
	return title, err
}

func noCup(id string) error { return fmt.Errorf("the cup %.40q is %w", id, community.ErrNotFound) }

// parseID returns an id as it is stored.
func parseID(typed string) (string, error) {
	id, err := record.ParseID(typed)
	if err != nil {
		return "", noCup(typed)
	}
	return record.FormatID(id), nil
}
