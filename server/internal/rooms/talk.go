//go:build !js

package rooms

import (
	"time"

	"ironstep/net/wire"
	"ironstep/server/internal/lobby"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// maxHeldLines bounds the chat that a broadcast delay holds back. It is over what eight players may say in
// the longest delay, unless the match is paused.
const maxHeldLines = 2000

func (r *room) talk(c *client, message wire.Message) error {
	if !c.chats.Allow() {
		return wire.Refuse(wire.RefusedTooFast, "")
	}
	switch m := message.(type) {
	case *wire.Say:
		return r.say(c, m)
	case *wire.Beacon:
		m.Seat = r.lobby.SeatOf(c.member)
		if m.Seat == wire.NoSeat || !r.match.running() {
			return wire.Refuse(wire.RefusedNotNow, "")
		}
		r.match.host.Beacon(m.Seat, fixed.Cell{X: int32(m.X), Y: int32(m.Y)})
		allied := r.lobby.Allies(c.member)
		r.broadcast(m, func(to *client) bool { return allied(to.member) })
	}
	return nil
}

func (r *room) say(c *client, say *wire.Say) error {
	var tick rules.Tick
	if r.match != nil && r.lobby.Options().DelaySeconds > 0 {
		tick = max(r.match.host.Tick(), 1)
	}
	line, err := r.lobby.Say(c.member, say, tick, time.Now())
	if line == nil {
		return err
	}
	r.broadcast(&line.Chat, func(to *client) bool { return to.reads(line) && !r.withheld(line, to) })
	if line.Tick > 0 && r.match.running() {
		r.held = append(r.held[max(0, len(r.held)+1-maxHeldLines):], line)
	}
	return nil
}

// reads reports whether a line is for a client, who has not blocked its writer.
func (c *client) reads(line *lobby.Line) bool {
	return line.Reaches(c.member) && !c.admission.Blocks(line.Player)
}

// delayed reports whether a client follows the running match under a broadcast delay.
func (r *room) delayed(c *client) bool {
	return r.match.running() && r.lobby.Options().DelaySeconds > 0 && c.watching()
}

// withheld reports that a client has yet to be shown the moment at which a line was said.
func (r *room) withheld(line *lobby.Line, c *client) bool {
	return r.delayed(c) && line.Tick > rules.Tick(r.shownTick.Load())
}

// releaseChat gives the spectators the lines that their feed has reached, and all of them once the match has ended.
func (r *room) releaseChat() {
	for len(r.held) > 0 && (!r.match.running() || r.held[0].Tick <= rules.Tick(r.shownTick.Load())) {
		line := r.held[0]
		r.held = r.held[1:]
		r.broadcast(&line.Chat, func(to *client) bool { return to.reads(line) && to.watching() })
	}
}

// repeatChat sends a member who has come back the latest lines that were for them.
func (r *room) repeatChat(c *client) {
	for _, line := range r.lobby.Lines() {
		if c.reads(&line) && !r.withheld(&line, c) {
			c.tell(&line.Chat)
		}
	}
}

// announceSave tells the players of another's save. It is never refused, since the save has been made, but
// of several in a row one is enough.
func (r *room) announceSave(c *client) {
	if seat := r.lobby.SeatOf(c.member); seat != wire.NoSeat && r.match.running() && c.saves.Allow() {
		r.broadcast(&wire.Saved{Seat: seat}, func(to *client) bool { return to != c && !to.watching() })
	}
}
