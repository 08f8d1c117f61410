package session

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"ironstep/net/wire"
)

const (
	// The wait before connecting again doubles from minBackoff to maxBackoff. Up to half of it is left
	// out at random, so that the clients of a restarted server do not all come at once.
	minBackoff, maxBackoff = 250 * time.Millisecond, 4 * time.Second
	// steadyTime is how long a connection must have lasted for the backoff to start afresh.
	steadyTime = 5 * time.Second
	// firstTries is how often a newcomer tries a server that does not answer. One who has a place in
	// the room never gives up.
	firstTries = 3
	// wakeInterval is the longest sleep of a connection that hears nothing.
	wakeInterval = 100 * time.Millisecond
)

var errSilent = errors.New("the server does not answer")

// conn is a ws.Conn.
type conn interface {
	Send(message []byte)
	Received() <-chan []byte
	Err() error
	Close()
}

func (r *Room) run() { redial(r.closed, func(tries int) bool { return r.lost(r.converse(), tries) }) }

// redial has connect make one connection after another, until it reports false or closed is closed. It is
// driven by messages and timers, never by frames: a hidden tab has none.
func redial(closed <-chan struct{}, connect func(tries int) (again bool)) {
	backoff := minBackoff
	for tries := 1; ; tries++ {
		began := time.Now()
		if !connect(tries) {
			return
		}
		if time.Since(began) >= steadyTime {
			backoff = minBackoff
		}
		select {
		case <-closed:
			return
		case <-time.After(backoff - rand.N(backoff/2)):
		}
		backoff = min(2*backoff, maxBackoff)
	}
}

// lost takes note of a connection's end, and reports whether to make another.
func (r *Room) lost(cause error, tries int) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.hangUp()
	if !r.returning && tries >= firstTries {
		r.fail(cmp.Or(cause, errSilent))
	}
	return r.network != Closed
}

func (r *Room) hangUp() {
	if r.conn != nil {
		r.conn.Close()
		r.conn = nil
	}
	if r.leaveMatch(); r.network == Online {
		r.network = Reconnecting
	}
}

// converse makes one connection and serves it to its end, and returns the cause if there is one.
func (r *Room) converse() error {
	c := r.open()
	if c == nil {
		return nil
	}
	return attend(c, r.closed, r.serve)
}

// attend gives serve each message of a connection, and nil once in wakeInterval, for as long as it reports true.
func attend(c conn, closed <-chan struct{}, serve func(data []byte, more bool) bool) error {
	wake := time.NewTicker(wakeInterval)
	defer wake.Stop()
	for {
		var data []byte
		select {
		case <-closed:
			return nil
		case <-wake.C:
		case message, ok := <-c.Received():
			if !ok {
				return c.Err()
			}
			data = message
		}
		if !serve(data, len(c.Received()) > 0) {
			return nil
		}
	}
}

func (r *Room) open() conn {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.network == Closed {
		return nil
	}
	r.conn = r.dial(r.entry.Server, r.entry.Code)
	r.heartbeat.Restart()
	r.send(r.hello())
	return r.conn
}

// serve takes a message, unless data is nil, and then does what is due, unless more are waiting. It
// reports whether the connection goes on.
func (r *Room) serve(data []byte, more bool) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	now := r.now()
	if data != nil && r.conn != nil {
		message, err := wire.Decode(data)
		if err != nil {
			r.fail(fmt.Errorf("cannot understand the server: %w", err))
			return false
		}
		r.take(message, now)
	}
	if more {
		return r.conn != nil
	}
	if r.match != nil {
		r.source.playUnattended(now)
		if err := r.source.follower.Err(); err != nil {
			r.fail(err)
		}
	}
	// Until the Welcome a ping only counts the silence: sent, it would time the handshake as well.
	if ping := r.heartbeat.Ping(now); ping != nil && r.network == Online {
		r.send(ping)
	}
	return r.conn != nil && !r.heartbeat.Dead()
}
