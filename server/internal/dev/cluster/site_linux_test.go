package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"ironstep/net/ws"
	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/dev/postgres"
)

const root = "../../../.."

func await(t testing.TB, what string, done func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !done(); time.Sleep(250 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// site is a rig under test, with the programs of this tree.
type site struct {
	*rig
	lab   string
	db    *database.DB
	gates []*gate // between each node and the database, if it was added by addGated
}

func newSite(t testing.TB, durable bool) *site {
	if testing.Short() {
		t.Skip("end-to-end tests are not short")
	}
	bin, err := filepath.Abs(filepath.Join(root, "bin", "cluster"))
	assert.OK(t, err)
	build := exec.Command("go", "build", "-buildvcs=false", "-o", bin+"/", "./server/cmd/ironstep-server", "./game/cmd/ironstep-lab")
	build.Dir = root
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	s := &site{lab: filepath.Join(bin, "ironstep-lab")}
	s.rig, err = newRig(setUp{root: root, program: filepath.Join(bin, "ironstep-server"), durable: durable})
	if (errors.Is(err, errNoNginx) || errors.Is(err, postgres.ErrMissing)) && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	assert.OK(t, err)
	s.db, err = database.OpenPostgres(s.databaseURL())
	assert.OK(t, err)
	for _, folder := range []string{"server", "net", "game/internal/lab"} { // so that no cached result outlasts a change there
		assert.OK(t, filepath.WalkDir(filepath.Join(root, folder), func(_ string, _ fs.DirEntry, err error) error { return err }))
	}
	t.Cleanup(func() {
		logs, _ := filepath.Glob(filepath.Join(s.dir, "*.log")) // the pattern is valid
		for _, log := range logs {
			if said, _ := os.ReadFile(log); t.Failed() {
				t.Logf("%s:\n%s", filepath.Base(log), regexp.MustCompile(`(?m)^.* room=.*\n`).ReplaceAllFunc(said, unlessRoutine))
			}
		}
		assert.OK(t, s.db.Close())
		s.remove()
	})
	return s
}

func unlessRoutine(line []byte) []byte {
	if bytes.Contains(line, []byte("level=INFO")) {
		return nil
	}
	return line
}

func (s *site) addGated(t testing.TB) {
	g := newGate(t, s.postgres.Address)
	s.gates = append(s.gates, g)
	assert.OK(t, s.addNode(strings.Replace(s.databaseURL(), s.postgres.Address, g.Addr().String(), 1)))
}

// number returns the answer to a query, once the database gives one.
func (s *site) number(t testing.TB, query string, args ...any) (n float64) {
	t.Helper()
	await(t, query, func() bool {
		return s.db.Read(t.Context(), func(tx *database.Tx) error { return tx.Row(query, args...).Scan(&n) }) == nil
	})
	return n
}

func (n *node) metric(t testing.TB, name string) float64 {
	t.Helper()
	page, err := ws.Fetch("http://" + n.metrics + "/metrics")
	assert.OK(t, err)
	line := regexp.MustCompile(`(?m)^` + name + ` (\S+)$`).FindSubmatch(page)
	if line == nil {
		t.Fatalf("there is no metric %s", name)
	}
	value, err := strconv.ParseFloat(string(line[1]), 64)
	assert.OK(t, err)
	return value
}

// gate passes connections on. While it is shut they neither carry anything nor end, as when a cable is pulled.
type gate struct {
	net.Listener
	shut sync.RWMutex
}

func newGate(t testing.TB, to string) *gate {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	assert.OK(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	g := &gate{Listener: listener}
	go func() {
		for near, err := listener.Accept(); err == nil; near, err = listener.Accept() {
			if far, err := net.Dial("tcp", to); err != nil {
				_ = near.Close()
			} else {
				go g.pass(near, far)
				go g.pass(far, near)
			}
		}
	}()
	return g
}

func (g *gate) pass(from, to net.Conn) {
	defer func() { _ = to.Close() }()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		g.shut.RLock()
		_, failure := to.Write(buffer[:n])
		if g.shut.RUnlock(); err != nil || failure != nil {
			return
		}
	}
}

// report is the part of the lab's that these tests read.
type report struct {
	Matches, Desyncs, Reconnects, Matched int
	OrdersSent                            int     `json:"orders_sent"`
	OrdersApplied                         int     `json:"orders_applied"`
	StaleTurns                            int     `json:"stale_turns"`
	LongestGap                            float64 `json:"longest_gap_ms"`
	QueueWait                             float64 `json:"queue_wait_p95_ms"`
}

// crowd is a run of `ironstep-lab load`.
type crowd struct {
	process *exec.Cmd
	output  bytes.Buffer
	ended   chan struct{}
	matches int
}

// play returns once some matches are all under way.
func (s *site) play(t testing.TB, server string, matches int, flags ...string) *crowd {
	c := &crowd{matches: matches, ended: make(chan struct{})}
	if len(flags) == 0 || flags[0] != "--queue" {
		flags = append(flags, "--matches", fmt.Sprint(matches))
	}
	c.process = exec.Command(s.lab, append([]string{"load", "--json", "--server", server, "--seconds", "900"}, flags...)...)
	c.process.Stdout, c.process.SysProcAttr = &c.output, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	assert.OK(t, c.process.Start())
	go func() {
		defer close(c.ended)
		_ = c.process.Wait() // its output has any error
	}()
	t.Cleanup(func() {
		_ = c.process.Process.Kill()
		<-c.ended
	})
	c.awaitPlay(t, s)
	return c
}

// awaitPlay returns once every match has added to its record in the database, in each of a few batches.
func (c *crowd) awaitPlay(t testing.TB, s *site) {
	t.Helper()
	const batches = 3
	chunks := func() (byRecord map[int64]int) {
		type row struct {
			id     int64
			chunks int
		}
		var rows []row
		await(t, "the database", func() bool {
			return nil == s.db.Read(t.Context(), func(tx *database.Tx) (err error) {
				rows, err = database.Rows(tx, func(r *row) []any { return []any{&r.id, &r.chunks} },
					`SELECT id, COUNT(*) FROM records JOIN chunks ON record_id = id WHERE state = 'running' GROUP BY id`)
				return err
			})
		})
		byRecord = map[int64]int{}
		for _, r := range rows {
			byRecord[r.id] = r.chunks
		}
		return byRecord
	}
	before := chunks()
	await(t, "every match to play", func() bool {
		select {
		case <-c.ended:
			t.Fatalf("the players have given up: %s", &c.output)
		default:
		}
		playing := 0
		for id, count := range chunks() {
			if count > before[id]+batches {
				playing++
			}
		}
		return playing == c.matches
	})
}

// finish has the matches ended.
func (c *crowd) finish(t testing.TB) (r report) {
	t.Helper()
	assert.OK(t, c.process.Process.Signal(os.Interrupt))
	<-c.ended
	if !c.process.ProcessState.Success() {
		t.Fatalf("the players have failed: %s", &c.output)
	}
	assert.OK(t, json.Unmarshal(c.output.Bytes(), &r))
	return r
}
