package main

import (
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/store"
	"ironstep/sim"
	"ironstep/sim/rules"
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
		assert.OK(b, err)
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

// newPair returns a site whose second node opens no room, and so passes every socket to the first.
func newPair(b *testing.B) *site {
	s := newSite(b, true)
	for _, s.flags = range [][]string{nil, {"--max-rooms", "1"}} {
		assert.OK(b, s.addNode(s.databaseURL()))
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

// cost is what the database has spent.
type cost struct{ cpu, wal, table float64 }

// spend returns what something costs the database.
func (s *site) spend(b *testing.B, something func()) cost {
	total := func() cost {
		return cost{
			cpuSeconds(b, s.postgres.PID()), s.number(b, `SELECT pg_current_wal_lsn() - '0/0'`), s.number(b, `SELECT pg_total_relation_size('chunks')`),
		}
	}
	from := total()
	something()
	to := total()
	return cost{to.cpu - from.cpu, to.wal - from.wal, to.table - from.table}
}

// BenchmarkDatabase has one node's store record 250 matches. So that they need no simulation, each writes the
// bytes of a real duel, at that record's mean rate. The figures are for a second of one match.
func BenchmarkDatabase(b *testing.B) {
	const matches, seconds, writesPerSecond, opening = 250, 20, 4, 32 << 10
	s, file := newSite(b, true), filepath.Join(b.TempDir(), "duel.ironstep")
	if out, err := exec.Command(s.lab, "match", "--players", "hard,hard", "--max-ticks", "24000", "--out", file).CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, out)
	}
	data, err := os.ReadFile(file)
	assert.OK(b, err)
	duel, err := record.Open(data)
	assert.OK(b, err)
	step := len(data) * rules.TicksPerSecond / int(duel.Last) / writesPerSecond
	node, err := store.Join(store.NodeConfig{
		DB: s.db, Leases: s.db, Dir: b.TempDir(), Capacity: matches, Log: slog.Default(), Report: func(err error) { b.Error(err) },
	})
	assert.OK(b, err)
	await(b, "the node to join", node.Connected)
	catchUp := func() {
		began := time.Now()
		await(b, "the batches", func() bool { return node.Status().Lag < time.Since(began) })
	}
	write := func(j *store.Journal, data []byte) {
		_, err := j.Write(data)
		assert.OK(b, err)
	}
	for b.Loop() {
		idle := s.spend(b, func() { time.Sleep(seconds * time.Second) })
		rooms, journals := make([]store.Room, matches), make([]*store.Journal, matches)
		for i := range rooms {
			rooms[i], err = node.Claim(b.Context(), wire.NewRoomCode())
			assert.OK(b, err)
			journals[i] = rooms[i].Begin()
			write(journals[i], data[:opening])
			rooms[i].SavePart(store.RoomState, "playing")
		}
		catchUp()
		chunks := s.number(b, `SELECT COUNT(*) FROM chunks`)
		playing := s.spend(b, func() {
			for began, n := time.Now(), 0; n < seconds*writesPerSecond; n++ {
				time.Sleep(time.Until(began.Add(time.Duration(n) * time.Second / writesPerSecond)))
				for i, j := range journals {
					write(j, data[(i*len(data)/matches+n*step)%(len(data)-step):][:step])
				}
			}
			catchUp()
		})
		chunks = s.number(b, `SELECT COUNT(*) FROM chunks`) - chunks
		ending := s.spend(b, func() {
			for i, j := range journals {
				j.Finish(func() {})
				rooms[i].Release()
			}
			catchUp()
			assert.OK(b, node.Counted(b.Context(), duel.ID))
		})
		const all = matches * seconds
		b.ReportMetric(float64(step*writesPerSecond), "record-B")
		b.ReportMetric(chunks/all, "rows")
		b.ReportMetric(playing.cpu*1e6/all, "cpu-µs")
		b.ReportMetric(playing.wal/all, "wal-B")
		b.ReportMetric(playing.table/all, "table-B")
		b.ReportMetric(idle.cpu*1e3/seconds, "cpu-ms/idle-node")
		b.ReportMetric(ending.cpu*1e3/matches, "cpu-ms/ending")
	}
	assert.OK(b, node.Close())
}

// BenchmarkRelay gives what a node spends in a second on a socket that it passes on.
func BenchmarkRelay(b *testing.B) {
	const spectators, window = 100, 10 * time.Second
	s := newPair(b)
	spent := func() float64 {
		before := s.nodes[1].metric(b, "process_cpu_seconds_total")
		time.Sleep(window)
		return (s.nodes[1].metric(b, "process_cpu_seconds_total") - before) / window.Seconds()
	}
	for b.Loop() {
		idle := spent()
		c := s.play(b, s.nodes[1].url(), 1, "--spectators", fmt.Sprint(spectators))
		await(b, "the spectators", func() bool { return s.nodes[1].metric(b, "ironstep_passed_connections") == 2+spectators })
		b.ReportMetric((spent()-idle)*1e6/(2+spectators), "cpu-µs/socket")
		c.finish(b)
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
