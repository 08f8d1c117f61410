package load

import (
	"math/rand/v2"
	"slices"
	"time"

	"ironstep/fog"
	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	orderEvery = 500 * time.Millisecond // 120 actions a minute
	groupSize  = 20
	// battlefield is how many cells from the map's middle the armies are sent. They fight there, and
	// leave the bases standing.
	battlefield = 10
)

// script is a player's progress through a run.
type script struct {
	next                 time.Duration
	view                 fog.View
	counted              rules.Tick
	carried              []rules.Tick // of each of the seat's orders in the turns up to counted
	settled, surrendered bool
}

// furnish gives the room that the client has just made its saved match, if there is one.
func (c *client) furnish() {
	if c.Record == nil || c.key != nil {
		return
	}
	for _, part := range wire.UploadParts(wire.FileRecord, "load", c.Record) {
		c.send(part)
	}
	c.send(&wire.SetHolder{Seat: 0, Holder: wire.SeatOpen})
	c.send(&wire.SetHolder{Seat: 1, Holder: wire.SeatOpen})
	c.send(&wire.Sit{Seat: 0})
}

// inRoom takes the room's next step toward a running match.
func (c *client) inRoom(room *wire.Room) {
	if c.key != nil {
		c.number = room.SeatOf(c.id)
	}
	switch {
	case room.State != wire.RoomLobby && c.table.blind:
		c.followBlind(room)
	case room.State != wire.RoomLobby && !c.following:
		if c.follower == nil {
			c.follower = lockstep.New(lockstep.Config{Send: c.send})
		}
		if c.following = true; c.player() && c.joinTime == 0 {
			c.since = c.now()
		}
		c.follower.Connect()
	case room.State != wire.RoomLobby || !c.player() || c.key != nil || c.Record != nil && room.OwnRecord == "":
	case c.number == 0 && room.SeatOf(c.id) == 0:
		c.table.opening.Do(func() { close(c.table.open) })
		if room.Seats[1].Ready {
			c.send(&wire.Start{})
		}
	case c.number == 1 && room.SeatOf(c.id) != 1:
		c.send(&wire.Sit{Seat: 1})
	case c.number == 1 && !room.Seats[1].Ready:
		c.send(&wire.SetReady{Ready: true})
	}
}

func (s *script) count(turn *wire.Turn, seat int) {
	if turn.Tick <= s.counted {
		return
	}
	s.counted = turn.Tick
	for _, o := range turn.Orders {
		if o.Numbered && int(o.Seat) == seat {
			s.carried = append(s.carried, turn.Tick)
		}
	}
}

// rewind forgets the turns after a tick, which a host that has taken over does not have.
func (s *script) rewind(tick rules.Tick) {
	s.counted, s.carried = min(s.counted, tick), slices.DeleteFunc(s.carried, func(at rules.Tick) bool { return at > tick })
}

// play gives orders until the time is up. Then it waits for the last of them, and one player surrenders
// so that the server is left with no running match.
func (c *client) play() {
	s, f := &c.script, c.follower
	switch {
	case !c.timeUp():
		if c.now() >= s.next && f.Look(&s.view, sim.Seat(f.Seat())) {
			s.next = c.now() + orderEvery/2 + rand.N(orderEvery)
			if f.Order(sortie(&s.view)) == nil {
				c.sent++
			}
		}
	case !s.settled:
		if s.settled = f.Unconfirmed() == 0 || f.Over(); s.settled {
			// The turns show an order that came twice. The follower also knows of turns that a keyframe skipped.
			c.applied = max(len(s.carried), c.sent-f.Unconfirmed())
			c.table.unsettled.Add(-1)
		}
	case !s.surrendered && c.table.unsettled.Load() == 0:
		s.surrendered = true
		if c.number == 1 {
			_ = f.Order(sim.Order{Verb: sim.Surrender}) // refused only if the match is over already
		}
	default:
		c.done = f.Over()
	}
}

// sortie sends some of the player's fighting units toward the middle of the map.
func sortie(v *fog.View) sim.Order {
	near := func(side int32) int32 { return min(max(side/2+rand.Int32N(2*battlefield)-battlefield, 0), side-1) }
	order := sim.Order{Verb: sim.AttackMove, To: fixed.Cell{X: near(v.Map.Size.X), Y: near(v.Map.Size.Y)}.Centre()}
	for _, e := range v.Entities {
		fighter := e.Owner == v.Seat && e.Kind.Class != rules.Building && len(e.Kind.Weapons) > 0
		if fighter && len(order.Units) < groupSize && (order.Units == nil || rand.N(2) == 0) {
			order.Units = append(order.Units, e.ID)
		}
	}
	return order
}
