//go:build !js

package rooms

import (
	"errors"
	"net/netip"
	"slices"
	"time"

	"ironstep/net/seating"
	"ironstep/net/wire"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/results"
	"ironstep/server/internal/store"
)

// Why a hub does not open an arranged room.
var (
	ErrCodeTaken = errors.New("another room, or a record, has this code")
	ErrFull      = errors.New("the server has all the rooms that it may")
)

// Arrange opens a room under a code from wire.NewRoomCode. It starts its match once all its players are there,
// and outlasts a restart. Its one result, which may be a no-show, reaches the community under its Tag.
//
// If a room with that code and Tag is open, Arrange does nothing. So whoever has stored the two can call it
// again after a crash, which may have come before the room's file was written. In a cluster the room
// opens on any node, and store.ErrUnavailable and store.ErrElsewhere are reasons to call again.
func (h *Hub) Arrange(code string, a lobby.Arrangement) error {
	code, err := wire.ParseRoomCode(code)
	if err != nil {
		return err
	}
	return h.ask(Query{Verb: Arrange, Code: code, Arrangement: &a}).err()
}

func (h *Hub) arrange(code string, a lobby.Arrangement) error {
	l, err := lobby.Arrange(h.builtins, a, newMatchID(), time.Now())
	if err != nil {
		return err
	}
	r, err := h.findOrOpen(h.ctx, code, func(r *room) {
		r.claim, r.lobby = h.memory.Claim(netip.Addr{}), l
		r.log.Info("room arranged", "tag", l.View().Arranged.Tag)
	})
	switch {
	case errors.Is(err, store.ErrUsed):
		return ErrCodeTaken
	case err != nil:
		return err
	case r.ifArranged(a.Tag, r.publish):
		return nil
	case !r.files.Held():
		return store.ErrElsewhere
	}
	return ErrCodeTaken
}

// CallOff closes the room that was arranged with a code and a tag, and reports whether it was open. If its
// match is running, that ends with no result; if it has not started, nothing is reported.
func (h *Hub) CallOff(code, tag string) bool {
	return h.ask(Query{Verb: CallOff, Code: code, Tag: tag}).Done
}

// ifArranged runs f with the room's lock if the room is open and has a tag, and reports whether it did.
func (r *room) ifArranged(tag string, f func()) (ran bool) {
	<-r.ready
	r.do(func() {
		if ran = r.lobby.Arranged() && r.lobby.View().Arranged.Tag == tag; ran {
			f()
		}
	})
	return ran
}

// startIfGathered starts an arranged match, in the name of one of its players, once all are there.
func (r *room) startIfGathered() {
	if r.jobs.busy || !r.lobby.Gathered() {
		return
	}
	for _, c := range r.clients {
		if r.lobby.SeatOf(c.member) != wire.NoSeat {
			_ = r.start(c) // the chores try again
			return
		}
	}
}

// keepAppointment starts an arranged match that is due, or reports that it has been missed. The room stays
// until the report has been taken, so that no crash loses it.
func (r *room) keepAppointment(now time.Time) {
	if r.jobs.busy || r.reporting {
		return
	}
	absent, missed := r.lobby.Missed(now)
	if !missed {
		r.startIfGathered()
		return
	}
	r.save()
	for _, c := range r.clients {
		c.refuse(wire.Refuse(wire.RefusedNoShow, ""))
		r.part(c)
	}
	result := r.noShow(absent, now)
	r.reporting = true
	r.hub.running.Go(func() {
		err := r.hub.config.Community.Enter(r.hub.ctx, result)
		r.do(func() {
			if r.reporting = false; err == nil {
				r.log.Info("match missed", "tag", result.Tag, "absent", len(absent))
				r.close(wire.RefusedNoShow)
			}
		})
	})
}

func (r *room) noShow(absent []wire.MemberID, now time.Time) *results.Result {
	view := r.lobby.View()
	result := &results.Result{
		ID: r.lobby.ArrangedID(), Started: now.Unix(), Ending: results.NoShow, Tag: view.Arranged.Tag, Queue: view.Arranged.Queue, Map: view.Map.Name,
	}
	for _, s := range view.Seats {
		seat := results.Seat{Player: s.Player, Name: s.Name, Bot: s.Level, Faction: s.Faction, Team: s.Team, Colour: s.Colour}
		if slices.Contains(absent, s.Member) {
			seat.Presence = results.Absent
		}
		if seating.Playing(s) {
			result.Seats = append(result.Seats, seat)
		}
	}
	return result
}
