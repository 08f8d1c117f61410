//go:build !js

package rooms

import (
	"fmt"
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/lobby"
	"ironstep/sim/rules"
)

// join admits a client, and attaches it to the match if there is one.
func (r *room) join(c *client, hello *wire.Hello, mayGuess bool) error {
	newcomer := r.lobby.Find(hello.Token) == nil
	switch {
	case !newcomer:
	case !mayGuess:
		return wire.Refuse(wire.RefusedTooMany, "")
	case hello.Intent == wire.IntentCreate:
		r.hub.config.Addresses.Missed(c.addr, time.Now())
		return wire.Refuse(wire.RefusedCodeTaken, "")
	}
	m, err := r.lobby.Join(hello)
	if err != nil {
		return err
	}
	if newcomer && hello.Intent == wire.IntentPlay {
		for _, seat := range r.lobby.BotSeats() {
			_ = r.takeOver(m, seat) // the first that is still in play; the rest then refuse
		}
	}
	if old := r.clients[m.ID]; old != nil {
		old.refuse(wire.Refuse(wire.RefusedReplaced, ""))
		r.drop(old)
	}
	if r.lobby.SeatOf(m) == wire.NoSeat && r.lobby.View().Spectators > r.hub.config.MaxSpectators {
		r.lobby.Leave(m)
		return wire.Refuse(wire.RefusedFull, "")
	}

	c.room, c.member, r.clients[m.ID] = r, m, c
	c.tell(&wire.Welcome{You: m.ID})
	if r.changed(); r.stale {
		c.tell(r.lobby.View())
	}
	r.attach(c)
	return nil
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
	if r.match != nil {
		r.match.host.Detach(c, r.hub.clock(time.Now()))
	}
	c.dismiss()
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
	case *wire.Upload:
		err = r.upload(c, m)
	case *wire.Leave:
		r.leave(c)
	case *wire.Sit, *wire.SetSide, *wire.SetHolder, *wire.SetMap, *wire.SetOptions, *wire.SetReady, *wire.SetName,
		*wire.Kick, *wire.Start, *wire.Rematch:
		err = r.request(c, m)
	case *wire.Hello, *wire.Welcome, *wire.Refusal, *wire.Room, *wire.Chat:
		c.refuse(wire.Refuse(wire.RefusedProtocol, fmt.Sprintf("a member may not send a %T", m)))
		r.part(c)
	default:
		r.play(c, m)
	}
	if err != nil {
		c.refuse(err)
	}
	if c.watching() {
		c.flush()
	}
	return r.has(c)
}

func (r *room) request(c *client, message wire.Message) (err error) {
	if !c.requests.Allow() {
		return wire.Refuse(wire.RefusedTooFast, "")
	}
	if sit, ok := message.(*wire.Sit); ok && r.match != nil {
		if err = r.takeOver(c.member, sit.Seat); err == nil {
			r.publish()
			r.attach(c)
		}
		return err
	}
	switch m := message.(type) {
	case *wire.Start:
		return r.start(c.member)
	case *wire.Rematch:
		err = r.rematch(c.member)
	case *wire.Kick:
		err = r.kick(c.member, m.Member)
	default:
		err = r.lobby.Apply(c.member, m)
	}
	switch {
	case err != nil:
	case r.lobby.SeatOf(c.member) != wire.NoSeat || r.lobby.MaySetUp(c.member) == nil:
		r.publish()
	default:
		r.changed() // a crowd of spectators cannot make the room shout
	}
	return err
}

func (r *room) leave(c *client) {
	r.drop(c)
	if seat := r.lobby.SeatOf(c.member); seat != wire.NoSeat && r.match.running() {
		r.match.host.Vacate(seat)
	}
	r.lobby.Leave(c.member)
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
	r.save()
	return nil
}

func (r *room) talk(c *client, message wire.Message) error {
	if !c.chats.Allow() {
		return wire.Refuse(wire.RefusedTooFast, "")
	}
	switch m := message.(type) {
	case *wire.Say:
		if chat, hears := r.lobby.Say(c.member, m); chat != nil {
			r.broadcast(chat, hears)
		}
	case *wire.Beacon:
		m.Seat = r.lobby.SeatOf(c.member)
		if m.Seat == wire.NoSeat || !r.match.running() {
			return wire.Refuse(wire.RefusedNotNow, "")
		}
		r.broadcast(m, r.lobby.Allies(c.member))
	}
	return nil
}

// upload gathers a file. After a refusal the rest of its parts do not follow on, and are let go by.
func (r *room) upload(c *client, part *wire.Upload) error {
	if part.Offset == 0 {
		c.upload = nil
		if err := r.lobby.MaySetUp(c.member); err != nil {
			return err
		}
		if part.Kind != wire.FileRecord && part.Size > rules.MaxFileBytes {
			return wire.Refuse(wire.RefusedFile, fmt.Sprintf("it is over the limit of %d KiB", rules.MaxFileBytes>>10))
		}
	}
	if part.Offset != len(c.upload) {
		return nil
	}
	if c.upload = append(c.upload, part.Data...); len(c.upload) < part.Size {
		return nil
	}
	file := c.upload
	c.upload = nil
	err := r.heavily(func() error { return r.lobby.Use(c.member, part.Kind, part.Name, file) })
	if err == nil {
		r.publish()
	}
	return err
}
