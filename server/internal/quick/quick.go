//go:build !js

// Package quick is quick match: the queue, the ready check, and the opening of a room. All that servers have to
// share is in the table of tickets. Each server that has seekers makes passes over it, one transaction each and
// one at a time; none leads, and none has to know of the others. docs/quickmatch.md is its manual. It may import
// net, game/bot and the server's pairing, community, database, lobby, rooms and metrics.
package quick

import (
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/metrics"
)

const (
	// Passes follow each other after passRest if a seeker has spoken, and after passEvery if none has.
	passRest, passEvery = 50 * time.Millisecond, 500 * time.Millisecond
	// tellEvery has every second idle pass speak, since a balancer may give up on two seconds of silence.
	tellEvery = 3 * passEvery / 2
)

// Rooms is where matches are played; see rooms.Hub.
type Rooms interface {
	Arrange(code string, a lobby.Arrangement) error
	Vacancies() int
	Online() int
}

// Config is a queue's surroundings.
type Config struct {
	DB      *database.DB
	Rooms   Rooms
	Metrics *metrics.Metrics
	Log     *slog.Logger
}

// Queue is one server's part in quick match. It is safe for concurrent use.
type Queue struct {
	config Config
	wake   chan struct{}

	mu      sync.Mutex
	seekers []*seeker // in order of arrival

	// The rest belongs to the passes.
	opened  map[string]bool // whether each room could be opened, until its tickets say so
	failing bool
}

// New returns a queue that pairs nobody until it is started.
func New(config Config) *Queue {
	return &Queue{config: config, wake: make(chan struct{}, 1), opened: map[string]bool{}}
}

// Start makes passes until the function that it returns is called. The tickets stay, for those who come back.
func (q *Queue) Start() (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var worker sync.WaitGroup
	worker.Go(func() { q.run(ctx) })
	return func() {
		cancel()
		worker.Wait()
	}
}

func (q *Queue) run(ctx context.Context) {
	var again <-chan time.Time
	for {
		select {
		case <-q.wake:
		case <-again:
		case <-ctx.Done():
			return
		}
		again = nil
		if requests := q.requests(); len(requests) > 0 || len(q.opened) > 0 {
			q.pass(ctx, requests)
			time.Sleep(passRest)
			again = time.After(passEvery - passRest)
		}
	}
}

func (q *Queue) update(s *seeker, w wish) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if s.wish.Mode == "" {
		q.seekers = append(q.seekers, s)
	}
	s.wish = w
	q.hurry()
}

func (q *Queue) hurry() {
	select {
	case q.wake <- struct{}{}:
	default:
	}
}

// requests returns the seekers' wishes. One that has gone is in it for the last time: if that pass fails, its
// ticket goes stale by itself.
func (q *Queue) requests() (all []request) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, s := range q.seekers {
		all = append(all, request{s, s.wish})
	}
	q.seekers = slices.DeleteFunc(q.seekers, func(s *seeker) bool { return s.wish.gone })
	q.config.Metrics.Seeking.Set(float64(len(q.seekers)))
	return all
}

func (q *Queue) pass(ctx context.Context, requests []request) {
	var p *pass
	vacancies := q.config.Rooms.Vacancies()
	err := q.config.DB.Write(ctx, func(tx *database.Tx) (err error) {
		p, err = runPass(tx, requests, q.opened, vacancies)
		return err
	})
	if ctx.Err() != nil {
		return
	}
	if q.note(err); err != nil {
		for _, r := range requests {
			stalled := r.told
			stalled.Stage = wire.StageStalled
			r.tell(stalled, time.Now())
		}
		return
	}
	q.answer(p, requests, vacancies == 0)
	clear(q.opened)
	for _, group := range p.agreed {
		err := q.config.Rooms.Arrange(group[0].room, arrangement(group, time.Now()))
		if q.opened[group[0].room] = err == nil; err != nil {
			q.config.Log.Warn("cannot open a room for a quick match", "error", err)
		}
	}
	if len(p.agreed) > 0 || p.arrivals == maxArrivals {
		q.hurry()
	}
}

// answer tells each seeker what a pass has made of its ticket.
func (q *Queue) answer(p *pass, requests []request, full bool) {
	v, now := p.view(q.config.Rooms.Online(), full), time.Now()
	for _, r := range requests {
		switch t := p.held(r.seeker); {
		case p.refusals[r.seeker] != nil:
			r.Refuse(p.refusals[r.seeker])
		case t == nil:
		case t.stage == out:
			r.Refuse(wire.Refuse(wire.RefusedNotAccepted, ""))
		default:
			if t.stage == placed && r.told.Stage != wire.StageFound {
				q.config.Metrics.QueueWait.Observe(p.now.since(t.since).Seconds())
			}
			r.attached = true
			r.tell(v.describe(t), now)
		}
	}
}

// note logs where an outage begins and ends.
func (q *Queue) note(err error) {
	if err != nil {
		q.config.Metrics.DatabaseErrors.Inc()
	}
	if err != nil && !q.failing {
		q.config.Log.Error("cannot write the database; quick match waits", "error", err)
	} else if err == nil && q.failing {
		q.config.Log.Info("quick match goes on")
	}
	q.failing = err != nil
}

// Crowd returns how many are online, and how many wait in each mode.
func (q *Queue) Crowd(ctx context.Context) (ws.Crowd, error) {
	type count struct {
		mode    wire.Mode
		waiting int
	}
	var counts []count
	err := q.config.DB.Read(ctx, func(tx *database.Tx) (err error) {
		counts, err = database.Rows(tx, func(c *count) []any { return []any{&c.mode, &c.waiting} },
			`SELECT mode, COUNT(*) FROM tickets WHERE holder <> 0 AND stage NOT IN ($1, $2) AND seen > $3 GROUP BY mode`,
			string(out), string(placed), time.Now().Add(-presentTime).UnixMilli())
		return err
	})
	crowd := ws.Crowd{Waiting: map[wire.Mode]int{}}
	for _, mode := range wire.Modes() {
		crowd.Waiting[mode] = 0
	}
	for _, c := range counts {
		crowd.Waiting[c.mode] = c.waiting
		crowd.Online += c.waiting
	}
	crowd.Online = max(crowd.Online, q.config.Rooms.Online())
	return crowd, err
}
