//go:build !js

package quick

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"ironstep/game/bot"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
	"ironstep/server/internal/community"
	"ironstep/server/internal/rooms"
)

// factions returns the ids of the standard rules'.
var factions = sync.OnceValue(func() (ids []string) {
	for _, faction := range catalog.Standard().Factions {
		ids = append(ids, faction.ID)
	}
	return ids
})

// wish is what a connection has asked for so far. A pass makes its ticket agree with it.
type wish struct {
	wire.Seek
	level      bot.Level
	accepted   int64 // an offer
	gone, left bool  // the connection has ended; on purpose
}

// seeker is a connection of this server that has sent a Seek.
type seeker struct {
	*rooms.Caller
	id, search int64
	player     string
	wish       wish // guarded by the Queue's lock

	// The rest belongs to the passes.
	attached bool // it has held its player's ticket
	told     wire.Ticket
	toldAt   time.Time
}

// Serve takes a socket's requests until it ends.
func (q *Queue) Serve(caller *rooms.Caller) error {
	s := &seeker{Caller: caller, id: newID(), search: int64(caller.Hello.Window.ID), player: ws.FormatPlayer(caller.Key.Player())}
	var w wish
	for !w.gone {
		message, err := caller.Next()
		if err == nil {
			err = q.take(&w, message)
		}
		if w.gone = w.left || err != nil; w.Mode != "" {
			q.update(s, w)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// take changes a wish by a message.
func (q *Queue) take(w *wish, message wire.Message) error {
	switch m := message.(type) {
	case *wire.Seek:
		if err := q.takeSeek(w, m); err != nil {
			return wire.Refuse(wire.RefusedProtocol, err.Error())
		}
	case *wire.Accept:
		w.accepted = int64(m.Offer)
	case *wire.Leave:
		w.left = true
	default:
		return wire.Refuse(wire.RefusedProtocol, fmt.Sprintf("the queue takes no %T", m))
	}
	return nil
}

func (q *Queue) takeSeek(w *wish, m *wire.Seek) (err error) {
	switch {
	case m.Faction != "" && !slices.Contains(factions(), m.Faction):
		return fmt.Errorf("there is no faction %.40q", m.Faction)
	case w.Mode != "":
		w.Faction, w.Vetoes = m.Faction, m.Vetoes
		return nil
	case m.Mode.Players() == 0:
		return fmt.Errorf("there is no mode %.40q", m.Mode)
	case m.Party != "" && m.Mode == wire.Mode1v1:
		return errors.New("a duel has no place for a party")
	case m.Party != "":
		m.Party, err = wire.ParseRoomCode(m.Party)
	}
	if err == nil && m.Mode == wire.ModeCoop {
		w.level, err = bot.ParseLevel(m.Level)
	}
	if err == nil {
		w.Seek = *m
	}
	return err
}

// refusalFor returns why community.Enlist has turned a player away, or nil if its error is the database's.
func refusalFor(err error) *wire.Refusal {
	switch {
	case errors.Is(err, community.ErrBanned):
		return wire.Refuse(wire.RefusedBanned, "")
	case errors.Is(err, community.ErrUnproven):
		return wire.Refuse(wire.RefusedUnproven, "")
	}
	return nil
}

// tell sends a ticket if the player's own part of it has changed, and otherwise once in tellEvery: that wakes a
// hidden tab for its heartbeat.
func (s *seeker) tell(t wire.Ticket, now time.Time) {
	own := t
	own.Online, own.Waiting = 0, 0
	if own != s.told || now.Sub(s.toldAt) >= tellEvery {
		s.told, s.toldAt = own, now
		s.Tell(&t)
	}
}
