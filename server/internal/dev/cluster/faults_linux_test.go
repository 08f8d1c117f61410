package main

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
	"ironstep/sim/rules"
)

var (
	full       = flag.Bool("full", false, "let faults last 30 s, and hold the players' return to 10 s")
	matchCount = flag.Int("matches", 4, "how many matches to play")
)

// A fault happens to matches that are under way. undisturbed means that no player may notice it.
type fault struct {
	name        string
	undisturbed bool
	happen      func(t *testing.T, s *site, c *crowd, lasting func())
}

func (s *site) busiest(t *testing.T) int {
	var matches []float64
	for _, n := range s.nodes {
		matches = append(matches, n.metric(t, "ironstep_matches"))
	}
	return slices.Index(matches, slices.Max(matches))
}

// awaitRelief returns once a node has no rooms in the directory, and all matches play without it.
func (s *site) awaitRelief(t *testing.T, n *node, c *crowd) {
	await(t, "the node's rooms to move", func() bool {
		return s.number(t, `SELECT COUNT(*) FROM rooms JOIN nodes ON node = id WHERE url = $1`, n.url()) == 0
	})
	c.awaitPlay(t, s)
}

func faults() []fault {
	return []fault{
		{"a node is killed and loses its folder", false, func(t *testing.T, s *site, c *crowd, _ func()) {
			n := s.nodes[s.busiest(t)]
			n.end(syscall.SIGKILL)
			assert.OK(t, os.RemoveAll(n.data))
			s.awaitRelief(t, n, c)
			assert.OK(t, n.start())
		}},
		{"a node is frozen", false, func(t *testing.T, s *site, c *crowd, lasting func()) {
			n := s.nodes[s.busiest(t)]
			assert.OK(t, n.process.Process.Signal(syscall.SIGSTOP))
			s.awaitRelief(t, n, c)
			lasting()
			assert.OK(t, n.process.Process.Signal(syscall.SIGCONT))
			await(t, "it to find its rooms lost", func() bool {
				return n.metric(t, "ironstep_lost_rooms_total") > 0 && n.metric(t, "ironstep_rooms") == 0
			})
		}},
		{"a node is cut from the database", false, func(t *testing.T, s *site, c *crowd, lasting func()) {
			i := s.busiest(t)
			s.gates[i].shut.Lock()
			defer s.gates[i].shut.Unlock()
			s.awaitRelief(t, s.nodes[i], c)
			lasting()
		}},
		{"the database crashes and restarts", true, func(t *testing.T, s *site, _ *crowd, lasting func()) {
			s.postgres.Stop()
			for _, n := range s.nodes {
				await(t, "the outage to outlast a lease", func() bool { return n.metric(t, "ironstep_record_lag_seconds") > 5 })
			}
			lasting()
			assert.OK(t, s.postgres.Start())
		}},
		{"each node is restarted in turn", false, func(t *testing.T, s *site, c *crowd, _ func()) {
			for _, n := range s.nodes {
				if n.end(syscall.SIGTERM); !n.process.ProcessState.Success() {
					t.Errorf("the node has ended with %v", n.process.ProcessState)
				}
				assert.OK(t, n.start())
				c.awaitPlay(t, s)
			}
		}},
		{"a node is added", true, func(t *testing.T, s *site, _ *crowd, _ func()) {
			assert.OK(t, s.addNode(s.databaseURL()))
			assert.OK(t, s.balance())
			for _, n := range s.nodes {
				await(t, "all to know of it", func() bool { return int(n.metric(t, "ironstep_nodes")) == len(s.nodes) })
			}
		}},
	}
}

func TestMatchesOutliveFaults(t *testing.T) {
	s, matches, duration := newSite(t, *full), *matchCount, time.Duration(0)
	if *full {
		duration = 30 * time.Second
	}
	for range nodeCount {
		s.addGated(t)
	}
	assert.OK(t, s.balance())
	for _, f := range faults() {
		passed := t.Run(f.name, func(t *testing.T) {
			c := s.play(t, s.url(), matches)
			ids, began := s.running(t), time.Now()
			f.happen(t, s, c, func() { time.Sleep(duration - time.Since(began)) })
			for _, n := range s.nodes {
				assert.OK(t, awaitReady(n.url(), n.log, func() bool { return false }))
			}
			c.awaitPlay(t, s)
			moved := s.number(t, `SELECT COUNT(*) FROM records JOIN rooms ON room = code WHERE state = 'running' AND fence > 1`)
			if mixed := s.number(t, `SELECT COUNT(*) FROM (SELECT fence, LAG(fence) OVER (PARTITION BY record_id ORDER BY start) AS before FROM chunks) AS pairs
				WHERE fence < before`); mixed > 0 {
				t.Errorf("%v chunks of an earlier host follow a later one's", mixed)
			}
			r := c.finish(t)
			t.Logf("%v matches moved; %+v", moved, r)
			s.audit(t, ids, r)
			switch {
			case !f.undisturbed && (moved == 0 || r.Reconnects == 0):
				t.Error("the fault has touched no match")
			case !*full: // on a machine that is busy with other tests, any lease can lapse
			case f.undisturbed && (moved > 0 || r.Reconnects > 0):
				t.Error("players have been disturbed")
			case r.LongestGap > 10_000:
				t.Error("a player was not back within 10 s")
			}
		})
		if !passed && !*full {
			return
		}
	}
}

func TestQuickMatchSpansTheNodes(t *testing.T) {
	s, matches := newSite(t, *full), *matchCount
	for range nodeCount {
		assert.OK(t, s.addNode(s.databaseURL()))
	}
	assert.OK(t, s.balance())
	c := s.play(t, s.url(), matches, "--queue", fmt.Sprint(2*matches))
	ids := s.running(t)
	r := c.finish(t)
	t.Logf("%+v", r)
	s.audit(t, ids, r)
	if wins := s.number(t, `SELECT SUM(wins) FROM ratings`); r.Matched != 2*matches || int(wins) != matches {
		t.Errorf("the ladder has %v wins", wins)
	}
}

func (s *site) running(t *testing.T) (ids []string) {
	assert.OK(t, s.db.Read(t.Context(), func(tx *database.Tx) (err error) {
		ids, err = database.Column[string](tx, `SELECT match_id FROM records WHERE state = 'running'`)
		return err
	}))
	return ids
}

// audit holds the players' report against the records of their matches, which it fetches through nginx and replays.
func (s *site) audit(t *testing.T, ids []string, r report) {
	orders := 0
	for _, text := range ids {
		id, err := record.ParseID(text)
		assert.OK(t, err)
		await(t, "a result", func() bool {
			m, err := ws.FetchMatch(s.url(), id)
			return err == nil && !m.Pending
		})
		data, err := ws.MatchLink{Server: s.url(), ID: id}.Record()
		assert.OK(t, err)
		rec, err := record.Open(data)
		assert.OK(t, err)
		end, err := rec.Verify(func(rules.Tick) error { return nil })
		if assert.OK(t, err); !end.World.Outcome().Over || rec.Truncated {
			t.Errorf("the match %s has no end", text)
		}
		const surrender = 1
		orders += int(end.Applied[0]+end.Applied[1]) - surrender
	}
	if len(ids) != r.Matches || r.Desyncs > 0 || r.StaleTurns > 0 || r.OrdersSent == 0 || r.OrdersApplied != r.OrdersSent || orders != r.OrdersSent {
		t.Errorf("%d records have %d orders, after %+v", len(ids), orders, r)
	}
}
