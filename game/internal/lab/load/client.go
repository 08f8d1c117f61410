package load

import (
	"cmp"
	"context"
	"crypto/ed25519"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	redialTime = 500 * time.Millisecond
	wakeTime   = 100 * time.Millisecond
	firstDials = 10 // before a client that has never been in gives up
)

// table is what the clients of one match share.
type table struct {
	code          string
	open, running chan struct{} // closed when the room is there, and when its match is
	blind         bool          // its clients do not simulate
	delay         time.Duration // before the first of them enters
	opening       sync.Once
	hosts         hosts
	unsettled     atomic.Int32 // the players whose last orders are still to come back
}

// client is one connection's owner: number 0 makes the room, 1 is its opponent, and the rest watch.
type client struct {
	*run
	table  *table
	number int
	token  wire.Token
	// key is nil unless it uses quick match, which gives it a table, and its seat for a number.
	key    ed25519.PrivateKey
	waited time.Duration

	conn      *ws.Conn
	id        wire.MemberID
	heartbeat lockstep.Heartbeat
	follower  *lockstep.Follower // nil for a spectator that has stopped stepping
	welcomed  bool               // on this connection
	following bool               // the match has been joined on this connection
	synced    bool               // and at a blind table, the host has answered
	script    script
	origin    time.Time
	since     time.Duration // the start of joinTime
	history   rules.Tick    // the turns up to here were missed, and are not timed
	offsets   []time.Duration
	done      bool
	continuity

	turns, desyncs, reconnects, sent, applied, bytes int
	joinTime                                         time.Duration
	joined                                           time.Time
	late                                             []time.Duration
}

func (c *client) player() bool { return c.number < 2 }

func (c *client) now() time.Duration { return time.Since(c.origin) }

func (c *client) send(m wire.Message) { c.conn.Send(wire.Encode(m)) }

// attend waits for the client's turn to enter, and keeps it connected to the end of the run.
func (c *client) attend(ctx context.Context) error {
	if c.key == nil {
		c.awaitTurn(ctx)
	} else if err := c.seek(ctx); err != nil || c.table == nil {
		return err
	}
	c.origin = time.Now()
	for dials := 1; ctx.Err() == nil; dials++ {
		if err := c.converse(ctx); err != nil || c.done {
			return err
		}
		if c.id != 0 && c.following {
			c.reconnects++
		} else if c.id == 0 && dials == firstDials {
			return fmt.Errorf("%s: %w", c.Server, c.conn.Err())
		}
		_ = sleep(ctx, redialTime)
	}
	return nil
}

func (c *client) awaitTurn(ctx context.Context) {
	if _ = sleep(ctx, c.table.delay); c.number > 0 {
		select {
		case <-[]chan struct{}{c.table.open, c.table.running}[min(c.number-1, 1)]:
		case <-ctx.Done():
		}
	}
	if c.number != 1 { // whose place the room's maker holds
		select {
		case c.entering <- struct{}{}:
		case <-ctx.Done():
		}
	}
}

// converse serves one connection. Its loss is no error.
func (c *client) converse(ctx context.Context) error {
	c.conn, c.welcomed, c.following, c.synced = ws.Dial(c.Server, c.table.code), false, false, false
	defer func() {
		c.settleLateness()
		if !c.done && ctx.Err() == nil {
			c.conn.Close()
			return
		}
		c.send(&wire.Leave{})
		c.conn.Close()
		for range c.conn.Received() { // until the last messages have gone out
		}
	}()
	c.send(c.hello(nil))
	if c.follower != nil {
		c.follower.Disconnect()
	}
	c.heartbeat.Restart()
	idle := time.NewTimer(wakeTime)
	defer idle.Stop()
	for !c.done && !c.heartbeat.Dead() && ctx.Err() == nil {
		select {
		case <-idle.C:
		case data, ok := <-c.conn.Received():
			if !ok {
				return nil
			}
			if err := c.take(data); err != nil {
				return fmt.Errorf("room %s: %w", c.table.code, err)
			}
		}
		if len(c.conn.Received()) == 0 {
			c.work()
			idle.Reset(wakeTime)
		}
	}
	return nil
}

// hello returns a connection's first message, or for a client with a key also the answer to a challenge.
func (c *client) hello(challenge *wire.Challenge) *wire.Hello {
	hello := &wire.Hello{Version: wire.Version, SimVersion: cmp.Or(c.SimVersion, sim.Version)}
	switch server, _ := url.Parse(c.Server); { // it has been dialled
	case c.key == nil:
		hello.Intent = []wire.Intent{wire.IntentCreate, wire.IntentPlay, wire.IntentWatch}[min(c.number, 2)]
		if c.id != 0 && hello.Intent == wire.IntentCreate {
			hello.Intent = wire.IntentPlay // a room that is lost is not to be made again
		}
		hello.Public, hello.Name, hello.Token = true, fmt.Sprint("Load ", c.number), c.token
	case challenge != nil:
		hello.Token, hello.Proof = c.token, challenge.Prove(c.key, server.Hostname())
	}
	return hello
}

// explain returns the error for a refusal that ends the run, or nil.
func explain(refusal *wire.Refusal) error {
	if refusal.Reason == wire.RefusedTooMany {
		return fmt.Errorf("%w (start the server with --max-per-address 0)", refusal)
	}
	if refusal.Reason == wire.RefusedReplaced { // by its own earlier dial, which a stalled server has read late
		return nil
	}
	if refusal.Fatal || refusal.Reason == wire.RefusedFile {
		return refusal
	}
	return nil
}

func (c *client) take(data []byte) error {
	now := c.now()
	if c.joinTime > 0 && !c.timeUp() {
		c.bytes += len(data)
	}
	message, err := wire.Decode(data)
	if err != nil {
		return err
	}
	c.heartbeat.Heard(message, now)
	switch m := message.(type) {
	case *wire.Refusal:
		return explain(m)
	case *wire.Challenge:
		c.send(c.hello(m))
	case *wire.Welcome:
		if c.id == 0 && c.number == 0 {
			c.furnish()
		}
		c.id, c.welcomed = m.You, true
	case *wire.Room:
		c.inRoom(m)
	case *wire.Sync:
		c.history, c.epoch = m.Tick, m.Epoch
		c.table.hosts.meet(m.Epoch)
		if c.script.rewind(m.Tick); c.table.blind {
			c.syncBlind(m)
		}
	case *wire.Turn:
		if m.Tick > c.history {
			c.noteTurn(now)
		}
		if m.Tick > c.history && !c.timeUp() {
			c.turns++
			c.offsets = append(c.offsets, now-time.Duration(m.Tick)*wire.TickTime)
		}
		c.script.count(m, c.number)
	}
	if c.follower == nil {
		return nil
	}
	c.follower.Receive(message, now)
	return c.follower.Err()
}

// settleLateness measures a connection's turns against the earliest of them.
func (c *client) settleLateness() {
	if len(c.offsets) > 0 {
		grid := slices.Min(c.offsets)
		for _, offset := range c.offsets {
			c.late = append(c.late, offset-grid)
		}
	}
	c.offsets = nil
}

func (c *client) timeUp() bool {
	select {
	case <-c.over:
		return true
	default:
		return false
	}
}

// work does what is due once the messages have been read.
func (c *client) work() {
	if ping := c.heartbeat.Ping(c.now()); ping != nil && c.welcomed { // until then it only counts the silence
		c.send(ping)
	}
	if c.table.blind {
		c.workBlind()
		return
	}
	c.done = !c.player() && c.timeUp()
	f := c.follower
	if f == nil {
		return
	}
	for f.Play(c.now()) {
	}
	c.desyncs = max(c.desyncs, f.Desyncs())
	if !f.Live() {
		return
	}
	if c.joinTime == 0 {
		c.noteLive()
	}
	if c.player() {
		c.play()
	} else if c.number >= 2+steppers {
		c.follower = nil
	}
}

// noteLive counts a client in, which has played up to the live turn for the first time.
func (c *client) noteLive() {
	c.joinTime, c.joined = c.now()-c.since, time.Now()
	c.live.Add(1)
	if c.number == 0 {
		close(c.table.running)
	}
	if c.number != 1 && c.key == nil {
		<-c.entering
	}
}
