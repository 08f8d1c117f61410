package lockstep

import (
	"errors"
	"fmt"
	"time"

	"ironstep/net/internal/bounds"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// connection is how the follower stands with the host.
type connection struct {
	connected bool // it has sent a Join
	synced    bool // and has had the Sync
	reloading bool // which announced a keyframe that has not come yet
	// loaded means that the follower's world and queue are from the host of epoch.
	loaded   bool
	epoch    uint32
	syncTick rules.Tick
	cargo    []byte // the Parts so far
}

// Connect joins the match over a new connection.
func (f *Follower) Connect() {
	f.Disconnect()
	f.conn.connected = true
	join := wire.Join{Loaded: f.conn.loaded, Epoch: f.conn.epoch, Tick: f.newest()}
	if f.header != nil {
		join.Match = f.header.ID
	}
	f.config.Send(&join)
}

// Disconnect says that the connection is gone. The follower plays the turns it has, and keeps orders.
func (f *Follower) Disconnect() {
	f.conn.connected, f.conn.synced, f.conn.cargo = false, false, nil
	f.repair.interrupt()
	f.past.fetching, f.past.asked = false, false
}

// Live reports that the follower has joined, and has been sent the match up to the moment of joining.
func (f *Follower) Live() bool {
	return f.conn.synced && f.conn.loaded && f.newest() >= f.conn.syncTick
}

func (f *Follower) newest() rules.Tick { return f.tick + rules.Tick(len(f.queue)) }

// Receive takes a message from the host, and ignores any that is not a match's. One that makes no sense
// stops the follower: see Err.
func (f *Follower) Receive(message wire.Message, now time.Duration) {
	if f.err != nil || !f.conn.connected {
		return
	}
	f.clock.advance(now)
	if m, ok := message.(*wire.Sync); ok {
		f.sync(m)
	}
	if !f.conn.synced {
		return
	}
	var err error
	switch m := message.(type) {
	case *wire.Part:
		err = f.part(m)
	case *wire.Turn:
		err = f.turn(m)
	case *wire.Chapter:
		if f.past.whole {
			err = f.past.chronicle.Add(m, len(f.header.Players))
		}
	case *wire.Status:
		if f.header == nil || len(m.Seats) != len(f.header.Players) || m.PausedBy >= len(m.Seats) {
			err = errors.New("its seats are not the match's")
			break
		}
		f.status = *m
	}
	if f.header != nil && f.seat >= len(f.header.Players) {
		f.seat, err = wire.NoSeat, errors.New("it gives a seat that the match does not have")
	}
	if err != nil {
		f.err = fmt.Errorf("cannot follow the host: %w", err)
	}
}

func (f *Follower) sync(m *wire.Sync) {
	if m.Seat != f.seat {
		f.seat, f.book = m.Seat, orderBook{}
	}
	f.conn.synced, f.conn.epoch, f.conn.syncTick = true, m.Epoch, m.Tick
	f.past.first, f.past.whole, f.past.asked = m.First, false, false // chapters may have been missed
	if m.Reload {
		f.conn.loaded, f.conn.reloading, f.status.Over = false, true, false
		f.past.excerpts = nil // a restarted host may have taken some of them back
	}
	f.book.align(m.Seq)
	for i, p := range f.book.after(m.Seq) {
		f.config.Send(&wire.Order{Seq: m.Seq + 1 + uint32(i), Order: p.order})
	}
}

func (f *Follower) part(m *wire.Part) error {
	if len(f.conn.cargo)+len(m.Data) > bounds.Cargo {
		return fmt.Errorf("it sends more than %d MiB at once", bounds.Cargo>>20)
	}
	if f.conn.cargo = append(f.conn.cargo, m.Data...); !m.Last {
		return nil
	}
	data := f.conn.cargo
	f.conn.cargo = nil
	if m.Cargo == wire.CargoHeader {
		if f.state != nil {
			return errors.New("it has begun another match")
		}
		header, err := record.DecodeHeader(data)
		if err == nil {
			f.header = &header
		}
		return err
	}
	if f.header == nil {
		return errors.New("a keyframe came before the header")
	}
	if m.Cargo == wire.CargoExcerpt || m.Cargo == wire.CargoChronicle {
		return f.past.take(f.header, m.Cargo, data)
	}
	k, err := record.DecodeKeyframe(f.header, data)
	if err != nil {
		return err
	}
	if m.Cargo == wire.CargoRepair {
		return f.takeRepair(k.State)
	}
	if f.diverged() {
		f.closeCase(nil)
	}
	f.load(k.State)
	return nil
}

func (f *Follower) turn(m *wire.Turn) error {
	if !f.conn.loaded || m.Tick != f.newest()+1 {
		return fmt.Errorf("the turn of tick %d follows tick %d", m.Tick, f.newest())
	}
	f.queue = append(f.queue, m)
	if f.status.Over && m.Tick > f.conn.syncTick { // the rest of a delayed broadcast, to be played in its time
		f.clock.newest++
		return nil
	}
	if h := f.config.Heartbeat; h != nil {
		f.clock.buffer = float64(bufferFor(h.jitter()))
	}
	if f.clock.arrived(); m.Tick <= f.conn.syncTick {
		f.clock.skip() // it was missed, and is history
	} else if f.seat != wire.NoSeat && f.header.Options.Pacing != wire.PaceFree {
		f.config.Send(&wire.Progress{Tick: m.Tick})
	}
	return nil
}
