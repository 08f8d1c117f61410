//go:build !js

package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Server is a running ironstep-server, with the web client of this tree.
type Server struct {
	URL  string // the base URL, on loopback
	Data string // the data folder

	t       testing.TB
	program func() (string, error)
	flags   []string
	process *process
}

// StartServer starts a server on a free port, with an empty data folder.
func StartServer(t testing.TB, flags ...string) *Server {
	t.Helper()
	Need(t, "go", "golang-go")
	return startServer(t, serverProgram, flags)
}

// StartNamedServer is StartServer with a larger web client, which keeps its functions' names for a Profile.
func StartNamedServer(t testing.TB) *Server {
	t.Helper()
	return startServer(t, namedServerProgram, nil)
}

func startServer(t testing.TB, program func() (string, error), flags []string) *Server {
	t.Helper()
	s := &Server{t: t, URL: "http://127.0.0.1:0", Data: t.TempDir(), program: program, flags: flags}
	s.Restart()
	return s
}

// Restart starts a server that has ended again, at the same URL and on the same data.
func (s *Server) Restart() {
	s.t.Helper()
	path, err := s.program()
	must(s.t, err)
	args := append([]string{"--listen", s.address(), "--data", s.Data}, s.flags...)
	s.process = start(s.t, nil, path, args...)
	line, err := s.process.line()
	if s.URL = regexp.MustCompile(`http://[0-9.:]+`).FindString(line); s.URL == "" {
		s.t.Fatalf("the server printed %q and no URL: %v", line, err)
	}
}

func (s *Server) address() string { return strings.TrimPrefix(s.URL, "http://") }

// Kill ends the server as kill -9 does.
func (s *Server) Kill() { _ = s.process.end(os.Kill) }

// Terminate sends SIGTERM, and fails the test unless the server exits with success.
func (s *Server) Terminate() {
	s.t.Helper()
	must(s.t, s.process.end(syscall.SIGTERM))
}

// Isolate gives the server the first core to itself, and moves the test to the others until it ends.
func (s *Server) Isolate() {
	s.t.Helper()
	taskset, last := Need(s.t, "taskset", "util-linux"), runtime.NumCPU()-1
	pin := func(pid, from, to int) {
		Run(s.t, ".", taskset, "--all-tasks", "--cpu-list", "--pid", fmt.Sprintf("%d-%d", from, to), fmt.Sprint(pid))
	}
	pin(s.process.cmd.Process.Pid, 0, 0)
	pin(os.Getpid(), min(1, last), last)
	s.t.Cleanup(func() { pin(os.Getpid(), 0, last) })
}

// Log returns what the server has logged since it last started.
func (s *Server) Log() string { return s.process.log.String() }

// Record returns what the host has recorded so far of a room's running match, or else of its last.
func (s *Server) Record(code string) *record.Record {
	s.t.Helper()
	data, err := os.ReadFile(filepath.Join(s.Data, "running", code+".ironstep"))
	if err != nil {
		data, err = os.ReadFile(filepath.Join(s.Data, "finished", code+".ironstep"))
	}
	must(s.t, err)
	rec, err := record.Open(data)
	must(s.t, err)
	return rec
}

// World returns the host's world at a tick, replayed from its record against the recorded hashes.
func (s *Server) World(code string, tick rules.Tick) *sim.World {
	s.t.Helper()
	replay, err := s.Record(code).Seek(tick)
	must(s.t, err)
	return replay.State.World
}

// Agree waits until every client has played a tick that the host has yet to seal, and fails the test
// unless each has the host's hash there. It returns the tick.
func (s *Server) Agree(code string, clients ...*Client) rules.Tick {
	s.t.Helper()
	tick := s.Record(code).Last + 1
	for _, c := range clients {
		c.AwaitStatus(fmt.Sprint("tick ", tick), func(status Status) bool { return status.Tick >= int(tick) })
		got, want := c.HashAt(int(tick)), fmt.Sprintf("%016x", s.World(code, tick).Hash())
		if len(got) < 8 || !strings.HasSuffix(want, got) {
			s.t.Fatalf("at tick %d %s has the hash %q, and the host %s", tick, c.name, got, want)
		}
	}
	return tick
}
