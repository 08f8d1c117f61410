// Package netsim drives the real host and followers over a simulated network, in simulated time. All
// chance comes from one seed, so a seed reproduces a failure. It may import the rest of net.
package netsim

import (
	"bytes"
	"container/heap"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// Config describes a simulated match.
type Config struct {
	Seed   uint64
	Header record.Header
	// Tamper, if set, may change each message on its way, in either direction. It plants bugs.
	Tamper func(wire.Message)
}

// Sim is a host with its disk, its clients, and the network between them.
type Sim struct {
	config Config
	rand   *rand.Rand
	now    time.Duration
	queue  eventQueue
	err    error

	Host    *host.Host // nil while it is down
	Clients []*Client
	disk    disk
	lossy   bool // a crash has lost some of the record
}

// New starts the host. Nothing happens until Run.
func New(config Config) (*Sim, error) {
	s := &Sim{config: config, rand: rand.New(rand.NewPCG(config.Seed, 0))}
	h, err := host.New(config.Header, s.hostConfig(), 0)
	if err != nil {
		return nil, err
	}
	s.serve(h)
	return s, nil
}

func (s *Sim) hostConfig() host.Config {
	return host.Config{
		Epoch: s.rand.Uint32(), Journal: &s.disk, History: &s.disk,
		NewBot: func(string, sim.Seat, uint64) (host.Bot, error) { return scriptedBot{s.rand}, nil },
	}
}

func (s *Sim) serve(h *host.Host) {
	s.Host = h
	var advance func()
	advance = func() {
		if s.Host == h {
			s.After(h.Advance(s.now)-s.now, advance)
		}
	}
	advance()
}

// Now is the simulated time.
func (s *Sim) Now() time.Duration { return s.now }

// After has something happen later.
func (s *Sim) After(d time.Duration, do func()) {
	s.queue.count++
	heap.Push(&s.queue, event{at: s.now + d, order: s.queue.count, do: do})
}

// Run lets time pass, and returns the first thing that has gone wrong.
func (s *Sim) Run(d time.Duration) error {
	end := s.now + d
	for s.err == nil && len(s.queue.events) > 0 && s.queue.events[0].at <= end {
		e := heap.Pop(&s.queue).(event)
		s.now = e.at
		e.do()
	}
	s.now = end
	return s.err
}

// RunUntil lets time pass until a condition holds, and fails if that takes longer than limit.
func (s *Sim) RunUntil(limit time.Duration, what string, holds func() bool) error {
	for end := s.now + limit; s.err == nil && !holds(); {
		if s.now >= end {
			s.fail(fmt.Errorf("waited %v in vain until %s", limit, what))
		}
		_ = s.Run(10 * time.Millisecond) // kept in s.err
	}
	return s.err
}

func (s *Sim) fail(err error) {
	if s.err == nil {
		s.err = fmt.Errorf("at %v: %w", s.now, err)
	}
}

// between draws a time.
func (s *Sim) between(lo, hi time.Duration) time.Duration {
	return lo + time.Duration(s.rand.Int64N(int64(hi-lo)+1))
}

// Crash kills the host, and resumes it from its record after a while. The last bytes of the record may
// be lost, as in a power cut.
func (s *Sim) Crash(down time.Duration, lostBytes int) {
	if s.Host == nil {
		return
	}
	s.lossy = s.lossy || lostBytes > 0 || s.disk.behind
	s.Host = nil
	s.disk.data = s.disk.data[:max(len(s.disk.data)-lostBytes, s.disk.synced)]
	for _, c := range s.Clients {
		c.Cut(0, lostBytes == 0)
	}
	s.After(down, func() {
		rec, err := record.Open(s.disk.data)
		if err != nil {
			s.fail(err)
			return
		}
		s.disk = disk{data: s.disk.data[:rec.Whole]}
		h, err := host.Resume(rec, s.hostConfig(), s.now)
		if err != nil {
			s.fail(err)
			return
		}
		s.serve(h)
	})
}

// FillDisk makes writes to the record fail for a while.
func (s *Sim) FillDisk(d time.Duration) {
	if !s.disk.full && !s.disk.behind {
		s.disk.full = true
		s.After(d, func() { s.disk.full = false })
	}
}

// Record returns what is on the host's disk.
func (s *Sim) Record() []byte { return s.disk.data }

type disk struct {
	data   []byte
	synced int // a host's first write survives any crash
	full   bool
	behind bool // the last write failed
}

func (d *disk) Write(p []byte) (int, error) {
	if d.full {
		n := 0
		if !d.behind {
			n = len(p) / 2 // a torn chunk
		}
		d.data, d.behind = append(d.data, p[:n]...), true
		return n, errors.New("no space left on device")
	}
	if d.data, d.behind = append(d.data, p...), false; d.synced == 0 {
		d.synced = len(d.data)
	}
	return len(p), nil
}

func (d *disk) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(d.data).ReadAt(p, offset)
}

type event struct {
	at    time.Duration
	order int
	do    func()
}

// eventQueue is a heap of events, the earliest first, and of those the one that was planned first.
type eventQueue struct {
	events []event
	count  int
}

func (a *eventQueue) Len() int      { return len(a.events) }
func (a *eventQueue) Swap(i, j int) { a.events[i], a.events[j] = a.events[j], a.events[i] }
func (a *eventQueue) Push(e any)    { a.events = append(a.events, e.(event)) }

func (a *eventQueue) Less(i, j int) bool {
	x, y := &a.events[i], &a.events[j]
	return x.at < y.at || x.at == y.at && x.order < y.order
}

func (a *eventQueue) Pop() any {
	last := a.events[len(a.events)-1]
	a.events = a.events[:len(a.events)-1]
	return last
}
