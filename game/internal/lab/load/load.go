// Package load measures a server: it plays matches on it over real sockets, with two scripted players
// and some spectators each. It may import net, sim and fog.
package load

import (
	"context"
	"crypto/ed25519"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"ironstep/fog"
	"ironstep/net/wire"
)

const (
	// stallTime is how long a run waits for the next client to get in, or to finish.
	stallTime = 30 * time.Second
	// joinGrace is how long an interrupted run may still take, if not all its clients were in.
	joinGrace = 15 * time.Second
	// joiners is how many clients enter at once. More would measure this process and not the server.
	joiners = 2
	// A match's first steppers spectators check every hash. The rest stop stepping once they are live.
	steppers = 2
)

// Plan describes a run.
type Plan struct {
	Server     string // the base URL
	Matches    int
	Spectators int // of each match
	Duration   time.Duration
	// Record, if set, is a saved match of two players, from whose end every match goes on.
	Record []byte
	// Room, if set, is the code of a running match. The spectators watch that, and nobody plays.
	Room string
	// Queue is how many further players find their opponents by quick match, all at once.
	Queue int
	// Blind is how many of the Matches are not simulated here, so that their hashes go unchecked.
	Blind int
	// PerSecond, if set, is how many of the Matches start in each second.
	PerSecond float64
	// SimVersion, if set, is that of a server of another release. All of the Matches must then be Blind.
	SimVersion int
}

// Report is what a run measured.
type Report struct {
	Matches       int `json:"matches"`
	Turns         int `json:"turns"`
	Desyncs       int `json:"desyncs"`
	Reconnects    int `json:"reconnects"`
	OrdersSent    int `json:"orders_sent"`
	OrdersApplied int `json:"orders_applied"`
	// LongestGap is the longest that any client went between two live turns, as through a failover.
	LongestGap float64 `json:"longest_gap_ms"`
	// StaleTurns came from a host after some client of the match had met its successor.
	StaleTurns int `json:"stale_turns"`
	// A turn's lateness is measured from the 50 ms grid through its connection's earliest turn.
	TurnLateP99      float64 `json:"turn_late_p99_ms"` // for the players
	SpectatorLateP99 float64 `json:"spectator_late_p99_ms"`
	// JoinP95 is from a spectator's dialling until it has played up to the live turn; with no spectators,
	// from the start of a match until its players have.
	JoinP95 float64 `json:"join_p95_ms"`
	// BytesPerClientSecond is the payload that a client gets once it has joined.
	BytesPerClientSecond float64 `json:"bytes_per_client_second"`
	// Matched is how many of the Queue's players got a match. Their wait is from dialling until it had a room.
	Matched      int     `json:"matched"`
	QueueWaitP95 float64 `json:"queue_wait_p95_ms"`
	// StartWaitP95 is from then until they were in a running match.
	StartWaitP95 float64 `json:"start_wait_p95_ms"`
}

// run is what all the clients of a run share.
type run struct {
	Plan
	entering   chan struct{} // holds one for each of the joiners
	over       chan struct{} // closed when the time is up
	live, gone atomic.Int64
	queue      queue
	views      []fog.View // of the Record, by seat, if any table is blind
}

func newRun(plan Plan) (r *run, err error) {
	r = &run{Plan: plan, entering: make(chan struct{}, joiners), over: make(chan struct{})}
	r.queue.tables, r.queue.full = map[string]*table{}, make(chan struct{})
	if plan.Record != nil && plan.Blind > 0 {
		r.views, err = openingViews(plan.Record)
	}
	return r, err
}

// clients returns all of the run's, not yet connected.
func (r *run) clients() (clients []*client) {
	for match := range r.Matches {
		t := &table{code: wire.NewRoomCode(), open: make(chan struct{}), running: make(chan struct{}), blind: match < r.Blind}
		if r.PerSecond > 0 {
			t.delay = time.Duration(float64(match) / r.PerSecond * float64(time.Second))
		}
		t.unsettled.Store(2)
		first := 0
		if r.Room != "" {
			t.code, first = r.Room, 2
			close(t.running)
		}
		for i := first; i < 2+r.Spectators; i++ {
			clients = append(clients, &client{run: r, table: t, number: i, token: wire.NewToken()})
		}
	}
	for range r.Queue {
		_, key, _ := ed25519.GenerateKey(nil) // which never fails with the system's own source
		clients = append(clients, &client{run: r, key: key, token: wire.NewToken()})
	}
	return clients
}

// Run carries out a plan. The Duration counts from when every client is in. From then on the end of
// interrupt only cuts it short; before, it fails a run that is not over within joinGrace. Run tells progress what it is doing, from the calling
// goroutine.
func Run(interrupt context.Context, plan Plan, progress func(string)) (Report, error) {
	r, err := newRun(plan)
	if err != nil {
		return Report{}, err
	}
	ctx, fail := context.WithCancelCause(context.WithoutCancel(interrupt))
	begin := context.AfterFunc(interrupt, func() {
		_ = sleep(ctx, joinGrace) // or until the run is over
		fail(context.Cause(interrupt))
	})
	clients := r.clients()
	var running sync.WaitGroup
	for _, c := range clients {
		running.Go(func() {
			if err := c.attend(ctx); err != nil {
				fail(err)
			}
			r.gone.Add(1)
		})
	}

	err = awaitAll(ctx, &r.live, len(clients)-plan.Queue%2, "joined", progress)
	begin()
	for end := time.Now().Add(plan.Duration); err == nil && interrupt.Err() == nil && time.Now().Before(end); {
		progress(fmt.Sprintf("%.0f s left", time.Until(end).Seconds()))
		err = sleep(ctx, min(time.Until(end), time.Second))
	}
	end := time.Now()
	if close(r.over); err == nil {
		err = awaitAll(ctx, &r.gone, len(clients), "finished", progress)
	}
	fail(err)
	running.Wait()
	if err != nil {
		return Report{}, err
	}
	return summarise(plan, clients, end), nil
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return context.Cause(ctx)
}

func awaitAll(ctx context.Context, count *atomic.Int64, all int, verb string, progress func(string)) error {
	for last, since := -1, time.Now(); last < all; {
		if err := sleep(ctx, wire.TickTime); err != nil {
			return err
		}
		if n := int(count.Load()); n > last {
			last, since = n, time.Now()
		}
		text := fmt.Sprintf("%d of %d clients have %s", last, all, verb)
		if progress(text); time.Since(since) > stallTime {
			return errors.New("the server has stalled: only " + text)
		}
	}
	return nil
}

func summarise(plan Plan, clients []*client, end time.Time) Report {
	var report Report
	var late [2][]time.Duration // players', spectators'
	var joins, waits, starts []time.Duration
	var bytes int
	var connected time.Duration
	for _, c := range clients {
		if c.table == nil { // the odd one of the queue
			continue
		} else if c.key != nil {
			waits, starts = append(waits, c.waited), append(starts, c.joined.Sub(c.origin))
		}
		report.Desyncs += c.desyncs
		report.Reconnects += c.reconnects
		report.StaleTurns += c.staleTurns
		report.LongestGap = max(report.LongestGap, float64(c.longestGap.Milliseconds()))
		report.OrdersSent += c.sent
		report.OrdersApplied += c.applied
		if c.number == 0 {
			report.Turns += c.turns
		}
		role := min(c.number/2, 1)
		late[role] = append(late[role], c.late...)
		if !c.player() || plan.Spectators == 0 {
			joins = append(joins, c.joinTime)
		}
		bytes += c.bytes
		connected += end.Sub(c.joined)
	}
	report.TurnLateP99, report.SpectatorLateP99 = percentileMillis(late[0], 99), percentileMillis(late[1], 99)
	report.Matches, report.Matched, report.QueueWaitP95 = plan.Matches+len(waits)/2, len(waits), percentileMillis(waits, 95)
	report.JoinP95, report.StartWaitP95 = percentileMillis(joins, 95), percentileMillis(starts, 95)
	report.BytesPerClientSecond = float64(int(float64(bytes) / connected.Seconds()))
	return report
}

func percentileMillis(times []time.Duration, percent int) float64 {
	if len(times) == 0 {
		return 0
	}
	slices.Sort(times)
	return float64(times[(len(times)*percent+99)/100-1].Microseconds()) / 1000
}
