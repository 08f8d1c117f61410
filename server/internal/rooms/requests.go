//go:build !js

package rooms

import (
	"fmt"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/lobby"
)

// After an answer to a spectator that has taken over freeAnswer, a room gives none for answerRest times as
// long. So however many ask, the players have most of its time.
const (
	freeAnswer    = time.Millisecond
	answerRest    = 4
	maxAnswerRest = 250 * time.Millisecond
)

// join admits a client, and attaches it to the match if there is one.
func (r *room) join(c *client, hello *wire.Hello, mayGuess bool) error {
	visitor := c.visitor(hello)
	known := r.lobby.Find(visitor)
	newcomer := known == nil
	switch {
	case !newcomer && r.elsewhere(known, hello.Window):
		return wire.Refuse(wire.RefusedElsewhere, "")
	case !newcomer:
	case !mayGuess:
		return wire.Refuse(wire.RefusedTooMany, "")
	case hello.Intent == wire.IntentCreate && !r.lobby.Owns(visitor):
		r.hub.config.Addresses.Missed(c.addr, time.Now())
		return wire.Refuse(wire.RefusedCodeTaken, "")
	case r.ownerBlocks(visitor.Player):
		return wire.Refuse(wire.RefusedLocked, "")
	}
	m, err := r.lobby.Join(visitor, time.Now())
	if err != nil {
		return err
	}
	if newcomer && hello.Intent == wire.IntentPlay {
		for _, seat := range r.lobby.BotSeats() {
			_ = r.takeOver(m, c.addr, seat) // the first that is still in play; the rest then refuse
		}
	}
	if old := r.clients[m.ID]; old != nil {
		old.refuse(wire.Refuse(wire.RefusedReplaced, ""))
		r.drop(old)
	}
	if r.lobby.SeatOf(m) == wire.NoSeat && !r.lobby.RunBy(m) && r.lobby.View().Spectators > r.hub.config.MaxSpectators {
		r.lobby.Leave(m)
		return wire.Refuse(wire.RefusedFull, "")
	}

	c.room, c.member, c.window, r.clients[m.ID] = r, m, hello.Window.ID, c
	c.bind(r.files)
	c.tell(&wire.Welcome{You: m.ID, StoodIn: !newcomer && r.stoodIn(m)})
	if r.changed(); r.stale || r.delayed(c) {
		c.tell(r.viewFor(c))
	}
	if c.window != 0 { // a client that knows windows also knows the lines' numbers
		r.repeatChat(c)
	}
	r.attach(c)
	r.startIfGathered()
	return nil
}

// elsewhere reports that a member is connected from another window than one that has not asked to move them.
func (r *room) elsewhere(m *lobby.Member, window wire.Window) bool {
	old := r.clients[m.ID]
	return old != nil && old.window != window.ID && old.window != 0 && window.ID != 0 && !window.Move
}

func (r *room) stoodIn(m *lobby.Member) bool {
	seat := r.lobby.SeatOf(m)
	return seat != wire.NoSeat && r.match.running() && r.match.host.Status().Seats[seat].Controller == wire.ByStandIn
}

func (r *room) has(c *client) bool { return r.clients[c.member.ID] == c }

// part notes that a client's connection has ended.
func (r *room) part(c *client) {
	if r.has(c) {
		r.drop(c)
		r.lobby.Disconnect(c.member, time.Now())
		r.changed()
	}
}

// drop lets go of a connection. What becomes of its member is the caller's to say.
func (r *room) drop(c *client) {
	delete(r.clients, c.member.ID)
	r.forgetUploads(c)
	if r.match != nil {
		r.match.host.Detach(c, r.hub.clock(time.Now()))
	}
	c.dismiss()
}

// deliver hands the room a client's message, and reports whether the client is still in it. A request that
// is costly to answer waits until the last answer has been read, and a spectator's also for its turn.
func (r *room) deliver(c *client, message wire.Message) (present bool) {
	receive := func() { present = r.receive(c, message) }
	switch message.(type) {
	case *wire.Join, *wire.Repair, *wire.Fetch:
	default:
		return r.do(receive) && present
	}
	c.awaitDrain()
	queued := false
	open := r.do(func() {
		if queued = c.watching(); !queued {
			receive()
		}
	})
	if queued {
		_, _ = r.answers.Do(c.ctx, c.addr, 0, func() { // if the client goes first, it is not present
			var took time.Duration
			open = r.do(func() { took = timed(receive) })
			if took > freeAnswer {
				time.Sleep(min(answerRest*took, maxAnswerRest))
			}
		})
	}
	return open && present
}

func timed(f func()) time.Duration {
	start := time.Now()
	f()
	return time.Since(start)
}

// receive acts on a client's message, and reports whether the client is still in the room.
func (r *room) receive(c *client, message wire.Message) bool {
	if !r.has(c) {
		return false
	}
	var err error
	switch m := message.(type) {
	case *wire.Ping:
		c.member.PingMillis = m.RTTMillis
		c.tell(&wire.Pong{ID: m.ID})
		r.play(c, m)
	case *wire.Say, *wire.Beacon:
		err = r.talk(c, m)
	case *wire.Saved:
		r.announceSave(c)
	case *wire.Upload:
		err = r.gather(c, m)
	case *wire.Leave:
		r.drop(c)
		r.lobby.Disconnect(c.member, time.Now())
		r.inOrder(request{by: c, message: m})
	case *wire.Sit, *wire.SetSide, *wire.SetHolder, *wire.SetMap, *wire.SetMission, *wire.SetOptions, *wire.SetReady, lobby.Rename,
		*wire.Kick, *wire.HandOver, *wire.SetLock, *wire.Start, *wire.Rematch:
		if c.requests.Allow() {
			r.inOrder(request{by: c, message: m})
		} else {
			err = wire.Refuse(wire.RefusedTooFast, "")
		}
	case *wire.Hello, *wire.Welcome, *wire.Refusal, *wire.Room, *wire.Chat, *wire.Challenge:
		c.refuse(wire.Refuse(wire.RefusedProtocol, fmt.Sprintf("a member may not send a %T", m)))
		r.part(c)
	default:
		r.inOrder(request{by: c, message: m}) // a Join may come on the heels of a Start
	}
	if err != nil {
		c.refuse(err)
	}
	if c.watching() {
		c.flush()
	}
	return r.has(c)
}

// carryOut acts on a request whose turn has come.
func (r *room) carryOut(q request) (err error) {
	c := q.by
	switch m := q.message.(type) {
	case *wire.Upload:
		return r.parse(c, q.file)
	case *wire.Start:
		if !r.hub.config.Store.Connected() {
			return wire.Refuse(wire.RefusedUnavailable, "")
		}
		return r.start(c)
	case *wire.Leave:
		r.leave(c.member)
		return nil
	case *wire.Sit:
		if r.match != nil {
			return r.sitInMatch(c, m.Seat)
		}
		r.freeSeats()
		err = r.lobby.Apply(c.member, m)
	case *wire.Rematch:
		err = r.rematch(c.member)
	case *wire.Kick:
		err = r.kick(c.member, m.Member)
	case *wire.HandOver:
		err = r.lobby.HandOver(c.member, m.Member)
	case *wire.SetLock:
		err = r.lobby.Lock(c.member, m.Locked)
	case *wire.SetSide, *wire.SetHolder, *wire.SetMap, *wire.SetMission, *wire.SetOptions, *wire.SetReady:
		err = r.lobby.Apply(c.member, m)
		defer r.startIfGathered()
	case lobby.Rename:
		if err = r.lobby.Apply(c.member, m); err == nil {
			r.hub.noteName(c, m.Choices)
		}
	default:
		r.play(c, m)
		return nil
	}
	switch {
	case err != nil:
	case r.lobby.SeatOf(c.member) != wire.NoSeat || r.lobby.RunBy(c.member):
		r.publish()
	default:
		r.changed() // a crowd of spectators cannot make the room shout
	}
	return err
}

func (r *room) freeSeats() {
	if r.lobby.FreeSeats(time.Now()) {
		r.changed()
	}
}

func (r *room) leave(m *lobby.Member) {
	if seat := r.lobby.SeatOf(m); seat != wire.NoSeat && r.match.running() {
		r.match.host.Vacate(seat)
	}
	r.lobby.Leave(m)
	r.changed()
}

func (r *room) kick(by *lobby.Member, id wire.MemberID) error {
	if err := r.lobby.Kick(by, id); err != nil {
		return err
	}
	if c := r.clients[id]; c != nil {
		c.refuse(wire.Refuse(wire.RefusedKicked, ""))
		r.drop(c)
	}
	r.seatBots()
	r.save()
	return nil
}
