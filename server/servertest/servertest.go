//go:build !js

// Package servertest runs the real server for a client's tests, over pipes, so that it can share a
// synctest bubble with them. It serves no page.
package servertest

import (
	"errors"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/server/internal/community"
	"ironstep/server/internal/cups"
	"ironstep/server/internal/database"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/quick"
	"ironstep/server/internal/rooms"
	"ironstep/server/internal/routes"
	"ironstep/server/internal/store"
)

// Server has roomy limits, and fails its test if it logs an error.
type Server struct {
	t    testing.TB
	data string

	mu       sync.Mutex
	listener *pipes
	stop     func()
}

// Start returns a running server, which stops with the test.
func Start(t testing.TB) *Server {
	s := &Server{t: t, data: t.TempDir()}
	s.start()
	t.Cleanup(func() { s.stop() })
	return s
}

// Restart stops the server, and starts another on its folder.
func (s *Server) Restart() {
	s.stop()
	s.start()
}

// Dial opens a connection that speaks HTTP. It is safe for concurrent use.
func (s *Server) Dial() (net.Conn, error) {
	s.mu.Lock()
	listener := s.listener
	s.mu.Unlock()
	near, far := net.Pipe()
	select {
	case listener.accepted <- local{far}:
		return near, nil
	case <-listener.closed:
		return nil, net.ErrClosed
	}
}

func (s *Server) start() {
	const many = 100
	files, err := store.Open(s.data, func(err error) { s.t.Error(err) })
	if err != nil {
		s.t.Fatal(err)
	}
	config := rooms.Config{
		MaxRooms: many, MaxConnections: many, MaxSpectators: many, MaxRecordBytes: 64 << 20,
		HandshakeTime: 10 * time.Second, IdleTime: 90 * time.Second, AbandonTime: 5 * time.Minute,
		NewBot: host.Bots(bot.Parse, bot.Profile.New), Store: files, Addresses: limits.NewAddresses(0), Metrics: metrics.New(),
		Log: slog.New(slog.NewTextHandler(failures{s.t}, &slog.HandlerOptions{Level: slog.LevelError})),
	}
	db := database.OpenFolder(s.data)
	people := community.New(community.Config{DB: db, Records: files, Metrics: config.Metrics, Log: config.Log})
	config.Community = people
	tournaments := cups.New(db, people, config.Log)
	stopPeople := people.Start()
	hub, err := rooms.NewHub(config)
	if err != nil {
		s.t.Fatal(err)
	}
	stopCups := tournaments.Start(hub)
	front := routes.Routes{Hub: hub, Store: files, DB: db, Community: people, Cups: tournaments, Addresses: config.Addresses, Metrics: config.Metrics}
	front.Quick = quick.New(quick.Config{DB: db, Rooms: hub, Metrics: config.Metrics, Log: config.Log})
	stopQuick := front.Quick.Start()
	web, listener := &http.Server{Handler: front.Handler(), ReadTimeout: config.HandshakeTime}, &pipes{make(chan net.Conn), make(chan struct{})}
	go func() { _ = web.Serve(listener) }() // until it is closed
	s.mu.Lock()
	defer s.mu.Unlock()
	s.listener, s.stop = listener, func() {
		_ = web.Close()
		stopQuick()
		stopCups()
		hub.Close()
		stopPeople()
		if err := errors.Join(db.Close(), files.Close()); err != nil {
			s.t.Error(err)
		}
	}
}

// failures fails a test with each line of a log.
type failures struct{ testing.TB }

func (f failures) Write(line []byte) (int, error) {
	f.Errorf("the server: %s", strings.TrimSpace(string(line)))
	return len(line), nil
}

// pipes is a net.Listener.
type pipes struct {
	accepted chan net.Conn
	closed   chan struct{}
}

func (p *pipes) Accept() (net.Conn, error) {
	select {
	case c := <-p.accepted:
		return c, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p *pipes) Close() error {
	close(p.closed)
	return nil
}

func (*pipes) Addr() net.Addr { return &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)} }

// local is a pipe that comes from this machine.
type local struct{ net.Conn }

func (local) RemoteAddr() net.Addr { return (*pipes)(nil).Addr() }
