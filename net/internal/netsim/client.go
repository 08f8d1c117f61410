package netsim

import (
	"fmt"
	"time"

	"ironstep/fog"
	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const redialTime = 300 * time.Millisecond

// Path is the network between a client and the host.
type Path struct {
	RoundTrip time.Duration
	// Jitter is the most by which a message's delay differs from half the round trip, either way.
	Jitter time.Duration
}

// Client is a player's or a spectator's machine. It does around its Follower what a real client does.
type Client struct {
	sim  *Sim
	Seat int
	Path Path
	// Frame is the time from one frame to the next.
	Frame time.Duration
	// Predict runs the follower's prediction.
	Predict bool
	// OnFrame and OnReceive, if set, are called when a frame has played its turns, and when the follower
	// has taken a message.
	OnFrame   func()
	OnReceive func(wire.Message)

	Follower *lockstep.Follower
	View     fog.View // as of the last Look
	Reports  []*record.Report
	BytesIn  int
	// Corruptions counts the turns that were falsified for this Follower.
	Corruptions int

	heartbeat    *lockstep.Heartbeat
	conn         *conn // as far as the client knows; or nil
	offlineUntil time.Duration
	stalledUntil time.Duration
	hiddenUntil  time.Duration
	corruption   *sim.Order
	ledger       ledger
	shown        int // the follower's revision in View
}

// Join adds a client for a seat, or with wire.NoSeat a spectator.
func (s *Sim) Join(seat int, path Path) *Client {
	c := &Client{sim: s, Seat: seat, Path: path, Frame: wire.TickTime}
	s.Clients = append(s.Clients, c)
	c.start()
	c.dial()
	s.After(s.between(0, wire.TickTime), c.frame)
	return c
}

func (c *Client) String() string { return fmt.Sprintf("the client of seat %d", c.Seat) }

func (c *Client) start() {
	c.heartbeat, c.Corruptions, c.corruption, c.shown = new(lockstep.Heartbeat), 0, nil, 0
	c.Follower = lockstep.New(lockstep.Config{
		Send:      func(m wire.Message) { c.conn.toHost(m) },
		Heartbeat: c.heartbeat,
		Report:    func(r *record.Report) { c.Reports = append(c.Reports, r) },
	})
}

func (c *Client) dial() {
	s := c.sim
	if s.Host == nil || s.now < c.offlineUntil {
		s.After(redialTime, c.dial)
		return
	}
	c.conn = &conn{client: c, host: s.Host}
	_ = s.Host.TakeOver(c.Seat, "newcomer") // as the server does, in case a crash has lost a takeover
	if err := s.Host.Attach(c.conn, c.Seat); err != nil {
		s.fail(err)
	}
	c.heartbeat.Restart()
	c.Follower.Connect()
}

func (c *Client) hangUp() {
	if c.conn == nil {
		return
	}
	if !c.conn.dead {
		c.conn.kill(c.Path.RoundTrip / 2)
	}
	c.conn = nil
	c.Follower.Disconnect()
	c.sim.After(redialTime, c.dial)
}

func (c *Client) receive(m wire.Message) {
	if turn, ok := m.(*wire.Turn); ok && c.corruption != nil {
		turn.Orders = append(turn.Orders, wire.Stamped{Order: *c.corruption})
		c.corruption = nil
		c.Corruptions++
	}
	c.heartbeat.Heard(m, c.sim.now)
	c.Follower.Receive(m, c.sim.now)
	if c.OnReceive != nil {
		c.OnReceive(m)
	}
	if c.sim.now < c.hiddenUntil {
		c.wake()
	}
}

func (c *Client) frame() {
	s := c.sim
	if s.now < c.hiddenUntil {
		s.After(min(c.hiddenUntil-s.now, time.Second), c.frame) // a hidden tab's timers are slowed
		c.wake()
		return
	}
	s.After(c.Frame, c.frame)
	if c.wake() && c.Predict {
		c.Follower.Predict()
	}
	if c.OnFrame != nil {
		c.OnFrame()
	}
}

// wake plays what is due and keeps the heartbeat, and reports whether it played a turn.
func (c *Client) wake() (played bool) {
	now := c.sim.now
	for c.Follower.Play(now) {
		played = true
	}
	if c.conn != nil {
		if ping := c.heartbeat.Ping(now); ping != nil {
			c.conn.toHost(ping)
		}
		if c.heartbeat.Dead() {
			c.hangUp()
		}
	}
	return played
}

// Look brings View up to date from the client's own viewpoint, and reports whether it could.
func (c *Client) Look() bool {
	from := sim.Seat(c.Seat)
	if c.Seat == wire.NoSeat {
		from = fog.Everything
	}
	if c.shown != c.Follower.Revision() && c.Follower.Look(&c.View, from) {
		c.shown = c.Follower.Revision()
	}
	return c.shown > 0 && c.shown == c.Follower.Revision()
}

// Cut takes the client off the network for a time. Unless the cut is clean, both ends must find out
// from the silence.
func (c *Client) Cut(d time.Duration, clean bool) {
	c.offlineUntil = max(c.offlineUntil, c.sim.now+d)
	if clean {
		c.hangUp()
	} else if c.conn != nil {
		c.conn.kill(hostIdleTime)
	}
}

// Stall holds up all messages for a time, and loses none.
func (c *Client) Stall(d time.Duration) { c.stalledUntil = max(c.stalledUntil, c.sim.now+d) }

// Hide stops the client's frames for a time.
func (c *Client) Hide(d time.Duration) { c.hiddenUntil = max(c.hiddenUntil, c.sim.now+d) }

// Reload makes the client forget everything but its seat, as a page reload does.
func (c *Client) Reload() {
	c.audit()
	c.ledger.reloaded(c.Follower.Unconfirmed())
	c.hangUp()
	c.start()
}

// Corrupt makes the client's world go wrong: it alone carries out an order, in the next turn.
func (c *Client) Corrupt(o sim.Order) { c.corruption = &o }

// Rewind fetches the chronicle and a random tick of the past, and checks that tick's hash.
func (c *Client) Rewind() {
	f, s := c.Follower, c.sim
	tick := rules.Tick(s.rand.IntN(int(f.Tick()) + 1))
	var try func()
	try = func() {
		f.Chronicle()
		rec, err := f.Excerpt(tick, s.now)
		if rec != nil {
			if _, err := rec.Seek(tick); err != nil {
				s.fail(fmt.Errorf("%v rewinds: %w", c, err))
			}
		} else if err == nil && f == c.Follower { // a full disk or a crash may have lost it
			s.After(c.Frame, try)
		}
	}
	try()
}

// audit fails a follower that has given up, or has seen more mismatches than it was given cause for.
func (c *Client) audit() {
	if err := c.Follower.Err(); err != nil {
		c.sim.fail(fmt.Errorf("%v: %w", c, err))
	}
	if n := c.Follower.Desyncs(); n > c.Corruptions {
		c.sim.fail(fmt.Errorf("%v has a false desync: %d, from %d corruptions", c, n, c.Corruptions))
	}
}
