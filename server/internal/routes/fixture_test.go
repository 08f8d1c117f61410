//go:build !js

package routes_test

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"

	"ironstep/fog"
	"ironstep/net/host"
	"ironstep/server/internal/community"
	"ironstep/server/internal/cups"
	"ironstep/server/internal/database"
	"ironstep/server/internal/dev/assert"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/metrics"
	"ironstep/server/internal/quick"
	"ironstep/server/internal/rooms"
	"ironstep/server/internal/routes"
	"ironstep/server/internal/store"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// These tests run the real server, HTTP and WebSocket included, over pipes in simulated time. A pipe has
// no buffer, so a client that does not read blocks its writer at once; and a turn that waits for
// anything arrives late by the simulated clock, however fast or slow the machine is.

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const base = "http://game.test"

// options are a test's changes to a roomy server.
type options struct {
	perAddress int
	publicURL  string
	sharing    routes.Sharing
	adjust     func(*rooms.Config)
}

type server struct {
	t       *testing.T
	options options
	data    string
	log     syncBuffer
	metrics *metrics.Metrics
	hub     *rooms.Hub
	db      *database.DB
	pipes   pipes
	stop    func()
	node    *node // nil for a single server
}

// simulate runs a test against a fresh server.
func simulate(t *testing.T, o options, test func(t *testing.T, s *server)) {
	data := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		s := &server{t: t, options: o, data: data}
		s.start()
		t.Cleanup(func() {
			s.stop()
			time.Sleep(time.Minute) // for the timers of closed connections
			if t.Failed() {
				t.Log(s.log.String())
			}
		})
		test(t, s)
	})
}

func (s *server) start() {
	files, db := s.openStore()
	s.metrics = metrics.New()
	config := rooms.Config{
		MaxRooms: 100, MaxConnections: 1000, MaxSpectators: 1000, MaxRecordBytes: 64 << 20,
		HandshakeTime: 10 * time.Second, IdleTime: 90 * time.Second, AbandonTime: time.Minute,
		NewBot: newIdler, Store: files, Addresses: limits.NewAddresses(s.options.perAddress),
		Metrics: s.metrics, Log: slog.New(slog.NewTextHandler(&s.log, nil)),
	}
	if s.options.adjust != nil {
		s.options.adjust(&config)
	}
	if s.node != nil {
		config.Cluster = s.node.Cluster
	}
	people := community.New(community.Config{DB: db, Records: files, Metrics: s.metrics, Log: config.Log})
	config.Community = people
	tournaments := cups.New(db, people, config.Log)
	stopPeople := people.Start()
	hub, err := rooms.NewHub(config)
	assert.OK(s.t, err)
	stopCups := tournaments.Start(hub)
	front := routes.Routes{Hub: hub, Store: files, DB: db, Community: people, Cups: tournaments, Addresses: config.Addresses, Metrics: s.metrics}
	front.PublicURL, s.hub, s.db = s.options.publicURL, hub, db
	front.Sharing = s.options.sharing
	if s.node != nil {
		front.Cluster = s.node.Cluster
	}
	front.Quick = quick.New(quick.Config{DB: db, Rooms: hub, Metrics: config.Metrics, Log: config.Log})
	stopQuick := front.Quick.Start()
	web := &http.Server{Handler: front.Handler(), ReadTimeout: config.HandshakeTime}
	s.pipes = pipes{make(chan net.Conn), make(chan struct{})}
	go func(p pipes) { _ = web.Serve(p) }(s.pipes)
	s.stop = sync.OnceFunc(func() {
		assert.OK(s.t, web.Close())
		stopQuick()
		stopCups()
		hub.Close()
		stopPeople()
		assert.OK(s.t, files.Close())
		assert.OK(s.t, db.Close())
	})
}

type storage interface {
	store.Directory
	store.Archive
	io.Closer
}

func (s *server) openStore() (storage, *database.DB) {
	report := func(err error) { _, _ = fmt.Fprintln(&s.log, err) }
	if s.node != nil {
		return s.node.join(s, report)
	}
	files, err := store.Open(s.data, report)
	assert.OK(s.t, err)
	return files, database.OpenFolder(s.data)
}

// idler is a bot that does nothing, except that a brutal one panics at its hundredth tick.
type idler struct{ faulty bool }

func newIdler(level string, _ sim.Seat, _ uint64) (host.Bot, error) {
	return idler{level == "brutal"}, nil
}

func (b idler) Due(tick rules.Tick) bool { return b.faulty && tick == 100 }

func (idler) Think(*fog.View) []sim.Order { panic("a planted fault") }

// from returns an HTTP client whose address is 192.0.2.n.
func (s *server) from(n byte) *http.Client {
	return &http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(context.Context, string, string) (net.Conn, error) {
			near, far := net.Pipe()
			select {
			case s.pipes.accepted <- addressed{far, &net.TCPAddr{IP: net.IPv4(192, 0, 2, n), Port: 1}}:
				return near, nil
			case <-s.pipes.closed:
				return nil, net.ErrClosed
			}
		},
	}}
}

func (s *server) get(path string) (status int, body []byte) {
	s.t.Helper()
	response, err := s.from(1).Get(base + path)
	assert.OK(s.t, err)
	body, err = io.ReadAll(response.Body)
	assert.OK(s.t, err)
	assert.OK(s.t, response.Body.Close())
	return response.StatusCode, body
}

func (s *server) scrape() string {
	scrape := httptest.NewRecorder()
	s.metrics.ServeHTTP(scrape, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	return scrape.Body.String()
}

// metric returns the value of a series as Prometheus would scrape it, or 0.
func (s *server) metric(series string) int {
	line := regexp.MustCompile(`(?m)^ironstep_` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(s.scrape())
	if line == nil {
		return 0
	}
	n, _ := strconv.ParseFloat(line[1], 64)
	return int(n)
}

type pipes struct {
	accepted chan net.Conn
	closed   chan struct{}
}

func (p pipes) Accept() (net.Conn, error) {
	select {
	case conn := <-p.accepted:
		return conn, nil
	case <-p.closed:
		return nil, net.ErrClosed
	}
}

func (p pipes) Close() error { close(p.closed); return nil }

func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

type addressed struct {
	net.Conn
	remote net.Addr
}

func (c addressed) RemoteAddr() net.Addr { return c.remote }

type syncBuffer struct {
	mu   sync.Mutex
	text strings.Builder
}

func (b *syncBuffer) Write(p []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(p)
}

func (b *syncBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

// wait lets simulated time pass, and returns when everything has gone quiet.
func wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}
