package host

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// A peer may send a burst of Joins and Repairs, and then one in each interval.
const (
	requestBurst    = 5
	requestInterval = 3 * time.Second
)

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
	// progress and rtt95 are as the peer last reported them.
	progress rules.Tick
	rtt95    time.Duration
	// paidUntil is when the peer's requests will all have been made up for.
	paidUntil time.Duration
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
	h.Detach(peer, h.now)
	if seat != wire.NoSeat {
		if old := h.seats[seat].link; old != nil {
			h.Detach(old.peer, h.now)
		}
		h.seats[seat].link = l
	}
	l.seat, h.links[peer] = seat, l
	if l.joined {
		h.sendSync(l, false)
		h.welcome(l)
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
		return h.join(l, m, now)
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
	default:
		return fmt.Errorf("a client may not send a %T", m)
	}
	return nil
}

func (l *link) request(now time.Duration) error {
	l.paidUntil = max(l.paidUntil, now) + requestInterval
	if l.paidUntil > now+requestBurst*requestInterval {
		return errors.New("too many requests for keyframes")
	}
	return nil
}

func (h *Host) join(l *link, m *wire.Join, now time.Duration) error {
	if err := l.request(now); err != nil {
		return err
	}
	reload := !m.Loaded || m.Match != h.header.ID || m.Epoch != h.config.Epoch ||
		m.Tick < h.archive.oldest || m.Tick > h.Tick()
	h.sendSync(l, reload)
	if reload {
		if m.Match == 0 || m.Match != h.header.ID {
			l.sendAll(h.archive.header)
		}
		h.sendKeyframe(l)
	} else {
		h.sendSince(l, m.Tick)
	}
	h.welcome(l)
	return nil
}

func (h *Host) sendSync(l *link, reload bool) {
	sync := wire.Sync{Epoch: h.config.Epoch, Tick: h.Tick(), Seat: l.seat, Reload: reload}
	if l.seat != wire.NoSeat {
		sync.Seq = h.seats[l.seat].accepted
	}
	l.peer.Send(wire.Encode(&sync))
}

// welcome puts a peer that has all the turns so far among those that get the next.
func (h *Host) welcome(l *link) {
	l.joined, l.progress = true, h.Tick()
	if l.seat != wire.NoSeat {
		s := &h.seats[l.seat]
		s.Controller, s.bot, s.Awaited = wire.ByHuman, nil, false
		h.announce()
		return
	}
	if !slices.Contains(h.watchers, l) {
		h.watchers = append(h.watchers, l)
	}
	l.peer.Send(wire.Encode(h.Status()))
}

// broadcast serves the players first, so that they never wait for the spectators.
func (h *Host) broadcast(message []byte) {
	for i := range h.seats {
		if l := h.seats[i].link; l != nil && l.joined {
			l.peer.Send(message)
		}
	}
	for _, l := range h.watchers {
		l.peer.Send(message)
	}
	h.hold.spokeAt = h.now
}
