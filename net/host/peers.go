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

// follower is what the host knows of an attached Peer.
type follower struct {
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

func (f *follower) sendAll(messages [][]byte) {
	for _, m := range messages {
		f.peer.Send(m)
	}
}

// Attach admits a peer to a human's seat, or with wire.NoSeat as a spectator. It is sent nothing until
// it Joins. A peer that is attached already moves to the seat; one that had the seat is detached.
func (h *Host) Attach(peer Peer, seat int) error {
	if seat != wire.NoSeat && (seat < 0 || seat >= len(h.seats) || h.seats[seat].Controller == wire.ByBot) {
		return fmt.Errorf("seat %d is not a human's", seat)
	}
	f := h.followers[peer]
	if f == nil {
		f = &follower{peer: peer, seat: wire.NoSeat}
	} else if f.seat == seat {
		return nil
	}
	followed := h.feedOf(f)
	h.Detach(peer, h.now)
	if seat != wire.NoSeat {
		if old := h.seats[seat].follower; old != nil {
			h.Detach(old.peer, h.now)
		}
		h.seats[seat].follower = f
	}
	f.seat, h.followers[peer] = seat, f
	if f.joined && h.shutOut(f) { // a player who gives up the seat starts afresh
		f.joined, f.early = false, &wire.Join{Match: h.header.ID}
	}
	if f.joined {
		reload := h.feedOf(f) != followed
		if h.sendSync(f, reload); reload {
			h.sendKeyframe(f)
		}
		h.welcome(f)
	} else if f.early != nil {
		h.admit(f, f.early)
	}
	return nil
}

// Detach forgets a peer. A seat waits for its player for a while, and then gets a stand-in.
func (h *Host) Detach(peer Peer, now time.Duration) {
	f := h.followers[peer]
	if f == nil {
		return
	}
	delete(h.followers, peer)
	if f.seat == wire.NoSeat {
		h.spectators = slices.DeleteFunc(h.spectators, func(w *follower) bool { return w == f })
		return
	}
	s := &h.seats[f.seat]
	if s.follower = nil; s.Controller == wire.ByHuman {
		s.Controller, s.droppedAt, s.Awaited = wire.ByNobody, now, false
		h.announce()
	}
}

// Receive takes a message from a peer. An error means that the peer has broken the protocol or a limit,
// and should be dropped; the match is not affected. Pings are read, but are the caller's to answer.
func (h *Host) Receive(peer Peer, message wire.Message, now time.Duration) error {
	f := h.followers[peer]
	if f == nil {
		return nil // still in flight when the peer was detached
	}
	switch m := message.(type) {
	case *wire.Join:
		err := f.request(now)
		if err == nil {
			h.admit(f, m)
		}
		return err
	case *wire.Ping:
		f.rtt95 = time.Duration(m.RTT95Millis) * time.Millisecond
		return nil
	}
	if !f.joined {
		return nil // meant for the room's last match
	}
	switch m := message.(type) {
	case *wire.Order:
		return h.order(f, m)
	case *wire.Progress:
		f.progress = max(f.progress, min(m.Tick, h.Tick()))
	case *wire.Pause:
		h.pause(f, m.On, now)
	case *wire.Repair:
		if err := f.request(now); err != nil {
			return err
		}
		h.desyncs++
		h.config.Log.Warn("a client's hash differs", "tick", m.Tick, "seat", f.seat)
		h.sendRepair(f)
	case *wire.Fetch:
		if !f.fetches.spend(now, fetchBurst, fetchInterval) {
			return errors.New("too many requests for history")
		}
		h.sendHistory(f, m)
	default:
		return fmt.Errorf("a client may not send a %T", m)
	}
	return nil
}

func (f *follower) request(now time.Duration) error {
	if !f.requests.spend(now, requestBurst, requestInterval) {
		return errors.New("too many requests for keyframes")
	}
	return nil
}

// admit answers a Join, as soon as the peer's feed is open.
func (h *Host) admit(f *follower, m *wire.Join) {
	if h.shutOut(f) {
		f.early = m
		h.addSpectator(f) // for the Status that keeps a hidden tab awake
		return
	}
	source := h.feedOf(f)
	reload := !m.Loaded || m.Match != h.header.ID || m.Epoch != h.config.Epoch ||
		m.Tick < source.oldest || m.Tick > source.tick
	h.sendSync(f, reload)
	if reload {
		if m.Match == 0 || m.Match != h.header.ID {
			h.sendHeader(f)
		}
		h.sendKeyframe(f)
	} else {
		source.sendSince(f, m.Tick)
	}
	h.welcome(f)
}

func (h *Host) sendSync(f *follower, reload bool) {
	sync := wire.Sync{Epoch: h.config.Epoch, First: h.first, Tick: h.feedOf(f).tick, Seat: f.seat, Reload: reload}
	if f.seat != wire.NoSeat {
		sync.Seq = h.seats[f.seat].accepted
	}
	f.peer.Send(wire.Encode(&sync))
}

// welcome puts a peer that has all the turns so far among those that get the next.
func (h *Host) welcome(f *follower) {
	f.joined, f.early, f.progress, f.wantsRepair = true, nil, h.Tick(), false
	if f.seat != wire.NoSeat {
		s := &h.seats[f.seat]
		stoodIn := s.Controller == wire.ByStandIn
		s.Controller, s.bot, s.Awaited = wire.ByHuman, nil, false
		if stoodIn && h.header.Arranged.Forfeits && !h.Over() {
			h.checkpoint() // as when the stand-in came
		}
		h.hold.gatherUntil = min(h.hold.gatherUntil, h.now+otherReturns)
		h.announce()
		return
	}
	h.addSpectator(f)
	f.peer.Send(wire.Encode(h.statusFor(h.feedOf(f))))
}

func (h *Host) addSpectator(f *follower) {
	if !slices.Contains(h.spectators, f) {
		h.spectators = append(h.spectators, f)
	}
}
