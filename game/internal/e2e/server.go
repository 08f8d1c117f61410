package e2e

import (
	"os"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

// Server is a running ironstep-server, with the web client of this tree.
type Server struct {
	URL  string // the base URL, on loopback
	Data string // the data folder

	t       testing.TB
	flags   []string
	process *process
}

// StartServer starts a server on a free port, with an empty data folder.
func StartServer(t testing.TB, flags ...string) *Server {
	t.Helper()
	Need(t, "go", "golang-go")
	s := &Server{t: t, URL: "http://127.0.0.1:0", Data: t.TempDir(), flags: flags}
	s.Restart()
	return s
}

// Restart starts a server that has ended again, at the same URL and on the same data.
func (s *Server) Restart() {
	s.t.Helper()
	path, err := serverProgram()
	must(s.t, err)
	args := append([]string{"--listen", strings.TrimPrefix(s.URL, "http://"), "--data", s.Data}, s.flags...)
	s.process = start(s.t, nil, path, args...)
	line, err := s.process.line()
	if s.URL = regexp.MustCompile(`http://[0-9.:]+`).FindString(line); s.URL == "" {
		s.t.Fatalf("the server printed %q and no URL: %v", line, err)
	}
}

// Kill ends the server as kill -9 does.
func (s *Server) Kill() { _ = s.process.end(os.Kill) }

// Terminate sends SIGTERM, and fails the test unless the server exits with success.
func (s *Server) Terminate() {
	s.t.Helper()
	must(s.t, s.process.end(syscall.SIGTERM))
}

// Log returns what the server has logged since it last started.
func (s *Server) Log() string { return s.process.log.String() }
