package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
)

// cpuSeconds is the processor time of a process, with its children that are running or have been waited for.
func cpuSeconds(b *testing.B, pid int) (seconds float64) {
	const ticksPerSecond, firstTime, times = 100, 11, 4
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	if err != nil {
		return 0 // it has just ended
	}
	_, fields, _ := strings.Cut(string(stat), ") ")
	for _, field := range strings.Fields(fields)[firstTime : firstTime+times] {
		ticks, err := strconv.Atoi(field)
		must(b, err)
		seconds += float64(ticks) / ticksPerSecond
	}
	all, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is valid
	for _, path := range all {
		stat, _ := os.ReadFile(path) // as above
		if child, rest, _ := strings.Cut(string(stat), " "); strings.Contains(rest, ") ") {
			_, rest, _ = strings.Cut(rest, ") ")
			if id, _ := strconv.Atoi(child); strings.Fields(rest)[1] == strconv.Itoa(pid) {
				seconds += cpuSeconds(b, id)
			}
		}
	}
	return seconds
}

// costs are totals, or rates.
type costs struct{ databaseCPU, wal, stored, holderCPU, passerCPU, turns float64 }

func (s *site) costs(b *testing.B) costs {
	return costs{
		databaseCPU: cpuSeconds(b, s.postgres.PID()),
		wal:         s.number(b, `SELECT pg_current_wal_lsn() - '0/0'`),
		stored:      s.number(b, `SELECT pg_total_relation_size('chunks')`),
		holderCPU:   s.nodes[0].metric(b, "process_cpu_seconds_total"),
		passerCPU:   s.nodes[1].metric(b, "process_cpu_seconds_total"),
		turns:       s.nodes[0].metric(b, "ironstep_turns_total"),
	}
}

// rates returns the costs of a second, and the longest lag of the records meanwhile.
func (s *site) rates(b *testing.B, window time.Duration) (_ costs, lag float64) {
	from, began := s.costs(b), time.Now()
	for time.Since(began) < window {
		time.Sleep(430 * time.Millisecond) // out of step with the batches
		lag = max(lag, s.nodes[0].metric(b, "ironstep_record_lag_seconds"))
	}
	to, t := s.costs(b), time.Since(began).Seconds()
	return costs{
		(to.databaseCPU - from.databaseCPU) / t, (to.wal - from.wal) / t, (to.stored - from.stored) / t,
		(to.holderCPU - from.holderCPU) / t, (to.passerCPU - from.passerCPU) / t, (to.turns - from.turns) / t,
	}, lag
}

// newPair returns a site whose second node opens no room, and so passes every socket to the first.
func newPair(b *testing.B) *site {
	s := newSite(b, true)
	for _, s.flags = range [][]string{nil, {"--max-rooms", "1"}} {
		must(b, s.addNode(s.databaseURL()))
	}
	enter(b, s.nodes[1].url(), "FILLER", wire.IntentCreate)
	return s
}

// enter keeps a socket in a room until the benchmark ends, and returns how to time a round trip on it.
func enter(b *testing.B, server, code string, intent wire.Intent) (roundTrip func() time.Duration) {
	conn, pongs := ws.Dial(server, code), make(chan struct{}, 1)
	b.Cleanup(conn.Close)
	conn.Send(wire.Encode(&wire.Hello{Version: wire.Version, SimVersion: sim.Version, Intent: intent, Token: wire.NewToken()}))
	go func() {
		defer close(pongs)
		for data := range conn.Received() {
			switch message, _ := wire.Decode(data); message.(type) { // it is our own server's
			case *wire.Pong:
				pongs <- struct{}{}
			case *wire.Room:
				conn.Send(wire.Encode(&wire.Progress{})) // a sign of life
			}
		}
	}()
	roundTrip = func() time.Duration {
		began := time.Now()
		conn.Send(wire.Encode(&wire.Ping{}))
		if _, open := <-pongs; !open {
			b.Fatal(conn.Err())
		}
		return time.Since(began)
	}
	roundTrip()
	return roundTrip
}

// BenchmarkCosts plays mid-game duels on one node, through another. Each figure is what a match, or a socket that
// is passed on, adds in a second to the cost of the two idle nodes.
func BenchmarkCosts(b *testing.B) {
	const matches, window = 100, 20 * time.Second
	s, midGame := newPair(b), filepath.Join(b.TempDir(), "duel.ironstep")
	if out, err := exec.Command(s.lab, "match", "--players", "hard,hard", "--seed", "1", "--max-ticks", "9600", "--out", midGame).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	for b.Loop() {
		idle, _ := s.rates(b, window)
		c := s.play(b, s.nodes[1].url(), matches, "--from", midGame)
		busy, lag := s.rates(b, window)
		before := cpuSeconds(b, s.postgres.PID())
		c.finish(b)
		await(b, "the results", func() bool { return s.number(b, `SELECT COUNT(*) FROM records WHERE NOT counted`) == 0 })
		b.ReportMetric((cpuSeconds(b, s.postgres.PID())-before)*1e3/matches, "db-cpu-ms/result")
		b.ReportMetric(idle.databaseCPU*1e3/2, "db-cpu-ms/idle-node")
		b.ReportMetric((busy.databaseCPU-idle.databaseCPU)*1e6/matches, "db-cpu-µs/match")
		b.ReportMetric((busy.wal-idle.wal)/matches, "wal-B/match")
		b.ReportMetric(busy.stored/matches, "table-B/match")
		b.ReportMetric((busy.holderCPU-idle.holderCPU)*1e3/matches, "node-cpu-ms/match")
		b.ReportMetric((busy.passerCPU-idle.passerCPU)*1e3/(2*matches), "node-cpu-ms/passed")
		b.ReportMetric(busy.turns/matches, "turns/match")
		b.ReportMetric(lag, "longest-lag-s")
	}
}

// BenchmarkPassing times round trips to one room in turn: directly, and through another node.
func BenchmarkPassing(b *testing.B) {
	const trips, pace = 1000, 11 * time.Millisecond // within a socket's rate
	s := newPair(b)
	sockets := []func() time.Duration{enter(b, s.nodes[0].url(), "ROOM", wire.IntentCreate), enter(b, s.nodes[1].url(), "ROOM", wire.IntentPlay)}
	for b.Loop() {
		var times [2][]time.Duration
		for i := range 2 * trips {
			time.Sleep(pace / 2)
			times[i%2] = append(times[i%2], sockets[i%2]())
		}
		for i, name := range []string{"direct", "passed"} {
			slices.Sort(times[i])
			b.ReportMetric(float64(times[i][trips/2].Microseconds()), name+"-median-µs")
			b.ReportMetric(float64(times[i][trips*99/100].Microseconds()), name+"-p99-µs")
		}
	}
}
