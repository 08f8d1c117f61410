//go:build !js

// Package community is what a server knows beyond one room: who owns which name, who is banned, every
// finished match, and the ratings. It owns those tables, and keeps nothing in memory that several servers would
// have to share. docs/community.md is its manual. It may import net and the server's database, store, results,
// names, glicko and metrics.
package community

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"ironstep/server/internal/database"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/store"
)

const (
	// retryTime is how soon what the database has refused is offered again.
	retryTime = time.Second
	tidyEvery = 10 * time.Minute
)

// ErrNotFound is matched by the error for a player or a match that is not known.
var ErrNotFound = errors.New("not found")

// Config is a community's surroundings. One that is never started, as for a command, needs only DB.
type Config struct {
	DB      *database.DB
	Records store.Archive
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// Community is safe for concurrent use.
type Community struct {
	config    Config
	listeners map[string]Listener // by the start of a tag
	reading   chan struct{}       // a lock: one record is read for a page at a time
	failing   atomic.Bool         // and that has been logged

	mu   sync.Mutex
	uses map[Key]string // the names that Use has yet to store
	used chan struct{}
}

// New returns a community that answers questions. Start has it take results and names too.
func New(config Config) *Community {
	return &Community{
		config: config, listeners: map[string]Listener{}, reading: make(chan struct{}, 1),
		uses: map[Key]string{}, used: make(chan struct{}, 1),
	}
}

// Start works in the background until the function that it returns is called. Whatever results are left
// then, the next start finds in their records.
func (c *Community) Start() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var workers sync.WaitGroup
	for _, work := range []func(context.Context){c.enterFound, c.enterEnded, c.storeUses, c.tidy} {
		workers.Go(func() { work(ctx) })
	}
	return func() {
		cancel()
		workers.Wait()
	}
}

// note takes the outcome of a write that nobody waits for. It logs where an outage begins and ends.
func (c *Community) note(ctx context.Context, err error) {
	switch {
	case ctx.Err() != nil:
	case err != nil:
		if c.config.Metrics.DatabaseErrors.Inc(); !c.failing.Swap(true) {
			c.config.Log.Error("cannot write the database; play goes on, and results wait", "error", err)
		}
	case c.failing.Swap(false):
		c.config.Log.Info("the database is being written again")
	}
}

// sleep reports false if ctx has ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}

// tidy forgets spent challenges, and frees the names that have lapsed.
func (c *Community) tidy(ctx context.Context) {
	for sleep(ctx, tidyEvery) {
		now := time.Now()
		c.note(ctx, c.config.DB.Write(ctx, func(tx *database.Tx) error {
			if err := tx.Exec(`DELETE FROM spent_challenges WHERE issued < $1`, now.Add(-2*challengeTime).Unix()); err != nil {
				return err
			}
			return tx.Exec(`DELETE FROM players WHERE seen < $1
				AND NOT EXISTS (SELECT 1 FROM ratings WHERE ratings.player = players.id) AND NOT EXISTS (`+CupsOf("players.id")+`)`, now.Add(-lapseTime).Unix())
		}))
	}
}

// execAll runs statements that take the same arguments.
func execAll(tx *database.Tx, statements []string, args ...any) error {
	for _, statement := range statements {
		if err := tx.Exec(statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// read returns what a function finds in one view of the database.
func read[Answer any](ctx context.Context, c *Community, f func(*database.Tx) (Answer, error)) (answer Answer, err error) {
	err = c.config.DB.Read(ctx, func(tx *database.Tx) (err error) {
		answer, err = f(tx)
		return err
	})
	return answer, err
}
