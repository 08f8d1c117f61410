package host

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// A peer may send a burst of Joins and Repairs, and then one in each interval; and likewise Fetches.
const (
	requestBurst, requestInterval = 5, 3 * time.Second
	fetchBurst, fetchInterval     = 20, 100 * time.Millisecond
)

// allowance is the time at which a peer's requests so far will all have been made up for.
type allowance time.Duration

func (a *allowance) spend(now, burst, interval time.Duration) bool {
	*a = max(*a, allowance(now)) + allowance(interval)
	return time.Duration(*a) <= now+burst*interval
}

// Peer is one client's connection. It must be comparable, as a pointer is.
type Peer interface {
	// Send queues an encoded message, which is shared and must not be changed. It must neither block
	// nor call the Host.
	Send(message []byte)
}

// link is an attached Peer.
type link struct {
	peer   Peer
	seat   int // or wire.NoSeat
	joined bool
	early  *wire.Join // one that waits for its feed to open, or nil
	// progress and rtt95 are as the peer last reported them.
	progress          rules.Tick
	rtt95             time.Duration
	requests, fetches allowance
	wantsRepair       bool
}

func (l *link) sendAll(messages [][]byte) {
	for _, m := range messages {
		l.peer.Send(m)
	}
}

// Attach admits a peer to a human's seat, or with wire.NoSeat as a spectator. It is sent nothing until
// it Joins. A peer that is attached already moves to the seat; one that had the seat is detached.
func (h *Host) Attach(peer Peer, seat int) error {
	if seat != wire.NoSeat && (seat < 0 || seat >= len(h.seats) || h.seats[seat].Controller == wire.ByBot) {
		return fmt.Errorf("seat %d is not a human's", seat)
	}
	l := h.links[peer]
	if l == nil {
		l = &link{peer: peer, seat: wire.NoSeat}
	} else if l.seat == seat {
		return nil
	}
	followed := h.feedOf(l)
	h.Detach(peer, h.now)
	if seat != wire.NoSeat {
		if old := h.seats[seat].link; old != nil {
			h.Detach(old.peer, h.now)
		}
		h.seats[seat].link = l
	}
	l.seat, h.links[peer] = seat, l
	if l.joined && h.shutOut(l) { // a player who gives up the seat starts afresh
		l.joined, l.early = false, &wire.Join{Match: h.header.ID}
	}
	if l.joined {
		reload := h.feedOf(l) != followed
		if h.sendSync(l, reload); reload {
			h.sendKeyframe(l)
		}
		h.welcome(l)
	} else if l.early != nil {
		h.admit(l, l.early)
	}
	return nil
}

// Detach forgets a peer. A seat waits for its player for a while, and then gets a stand-in.
func (h *Host) Detach(peer Peer, now time.Duration) {
	l := h.links[peer]
	if l == nil {
		return
	}
	delete(h.links, peer)
	if l.seat == wire.NoSeat {
		h.watchers = slices.DeleteFunc(h.watchers, func(w *link) bool { return w == l })
		return
	}
	s := &h.seats[l.seat]
	if s.link = nil; s.Controller == wire.ByHuman {
		s.Controller, s.droppedAt, s.Awaited = wire.ByNobody, now, false
		h.announce()
	}
}

// Receive takes a message from a peer. An error means that the peer has broken the protocol or a limit,
// and should be dropped; the match is not affected. Pings are read, but are the caller's to answer.
func (h *Host) Receive(peer Peer, message wire.Message, now time.Duration) error {
	l := h.links[peer]
	if l == nil {
		return nil // still in flight when the peer was detached
	}
	switch m := message.(type) {
	case *wire.Join:
		err := l.request(now)
		if err == nil {
			h.admit(l, m)
		}
		return err
	case *wire.Ping:
		l.rtt95 = time.Duration(m.RTT95Millis) * time.Millisecond
		return nil
	}
	if !l.joined {
		return nil // meant for the room's last match
	}
	switch m := message.(type) {
	case *wire.Order:
		return h.order(l, m)
	case *wire.Progress:
		l.progress = max(l.progress, min(m.Tick, h.Tick()))
	case *wire.Pause:
		h.pause(l, m.On, now)
	case *wire.Repair:
		if err := l.request(now); err != nil {
			return err
		}
		h.desyncs++
		h.config.Log.Warn("a client's hash differs", "tick", m.Tick, "seat", l.seat)
		h.sendRepair(l)
	case *wire.Fetch:
		if !l.fetches.spend(now, fetchBurst, fetchInterval) {
			return errors.New("too many requests for history")
		}
		h.sendHistory(l, m)
	default:
		return fmt.Errorf("a client may not send a %T", m)
	}
	return nil
}

func (l *link) request(now time.Duration) error {
	if !l.requests.spend(now, requestBurst, requestInterval) {
		return errors.New("too many requests for keyframes")
	}
	return nil
}

// admit answers a Join, as soon as the peer's feed is open.
func (h *Host) admit(l *link, m *wire.Join) {
	if h.shutOut(l) {
		l.early = m
		h.addWatcher(l) // for the Status that keeps a hidden tab awake
		return
	}
	f := h.feedOf(l)
	reload := !m.Loaded || m.Match != h.header.ID || m.Epoch != h.config.Epoch ||
		m.Tick < f.oldest || m.Tick > f.tick
	h.sendSync(l, reload)
	if reload {
		if m.Match == 0 || m.Match != h.header.ID {
			h.sendHeader(l)
		}
		h.sendKeyframe(l)
	} else {
		f.sendSince(l, m.Tick)
	}
	h.welcome(l)
}

func (h *Host) sendSync(l *link, reload bool) {
	sync := wire.Sync{Epoch: h.config.Epoch, First: h.first, Tick: h.feedOf(l).tick, Seat: l.seat, Reload: reload}
	if l.seat != wire.NoSeat {
		sync.Seq = h.seats[l.seat].accepted
	}
	l.peer.Send(wire.Encode(&sync))
}

// welcome puts a peer that has all the turns so far among those that get the next.
func (h *Host) welcome(l *link) {
	l.joined, l.early, l.progress, l.wantsRepair = true, nil, h.Tick(), false
	if l.seat != wire.NoSeat {
		s := &h.seats[l.seat]
		s.Controller, s.bot, s.Awaited = wire.ByHuman, nil, false
		h.announce()
		return
	}
	h.addWatcher(l)
	l.peer.Send(wire.Encode(h.Status()))
}

func (h *Host) addWatcher(l *link) {
	if !slices.Contains(h.watchers, l) {
		h.watchers = append(h.watchers, l)
	}
}
