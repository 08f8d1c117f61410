package session

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
)

// ErrFinished says that a record cannot be played on from.
var ErrFinished = errors.New("the match has no play left for that seat")

// Continue goes on with the latest moment of a line of play, as a skirmish, in the seat that it was saved
// from. The record of a skirmish goes on too. Any other humans' seats go to bots, in a new record.
func Continue(data []byte, name string) (*Match, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	if !resumable(rec) {
		return playOn(rec, seatIn(&rec.Header, name))
	}
	return resume(rec)
}

// Branch is Continue for a moment that may be played on from more than once, such as a saved game. The
// match gets an ID of its own.
func Branch(data []byte, name string) (*Match, error) {
	rec, err := record.Open(data)
	if err == nil && resumable(rec) {
		data = rec.Branch(rand.Uint64())
	}
	return Continue(data, name)
}

// resumable reports whether a host in this process can append to a record.
func resumable(rec *record.Record) bool { return solo(rec.Kind) && rec.Exact() }

func solo(kind record.Kind) bool { return kind != record.KindRoom && kind != record.KindUnstated }

func resume(rec *record.Record) (*Match, error) {
	seat := rec.MySeat()
	return hostLocally(seat, rec.Bytes(), func(c host.Config) (*host.Host, error) {
		h, err := host.Resume(rec, c, 0)
		if err == nil && !playable(h.State().World, seat) {
			err = ErrFinished
		}
		return h, err
	})
}

// playable reports whether a seat, or wire.NoSeat for one who watches, has any play left.
func playable(world *sim.World, seat int) bool {
	return !world.Outcome().Over && (seat == wire.NoSeat || !world.Players()[seat].Defeated())
}

// seatIn returns the player's seat in a record. A server's record marks none, and nor did the first
// release's saves: there it is the human's of that name, or else the first human's.
func seatIn(h *record.Header, name string) int {
	if seat := h.MySeat(); seat != wire.NoSeat {
		return seat
	}
	if seat := slices.IndexFunc(h.Players, func(p record.Player) bool { return p.Bot == "" && p.Name == name }); seat >= 0 {
		return seat
	}
	return slices.IndexFunc(h.Players, func(p record.Player) bool { return p.Bot == "" })
}

// TakeControl starts a skirmish from the moment that an onlooker is shown, with the player in a seat and
// bots of a level in all the others. This match is not affected.
func (m *Match) TakeControl(seat int, name, level string) (*Match, error) {
	data, err := m.Recast(seat, name, level)
	if err != nil {
		return nil, err
	}
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	return playOn(rec, seat)
}

// Recast returns a save of the moment that an onlooker is shown, with the player in a seat and bots of a
// level in all the others.
func (m *Match) Recast(seat int, name, level string) ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	k := m.feed().keyframe()
	switch {
	case !m.source.onlooker():
		return nil, errors.New("the player's own match is still being played")
	case k == nil:
		return nil, ErrNotLoaded
	case seat < 0 || seat >= len(k.Seats):
		return nil, fmt.Errorf("the match has no seat %d", seat)
	case m.source.header().Players[seat].Bot == record.Scripted:
		return nil, fmt.Errorf("seat %d is played by the mission", seat)
	case !playable(k.State.World, seat):
		return nil, ErrFinished
	}
	header, cast := *m.source.header(), record.Keyframe{State: k.State}
	header.Kind, header.Options, header.Players = record.KindPractice, wire.Options{}, seated(header.Players, seat)
	for i := range header.Players {
		p, status := &header.Players[i], wire.SeatStatus{Controller: wire.ByBot}
		if p.Bot != record.Scripted {
			p.Bot, p.ID = level, 0
		}
		if i == seat {
			p.Name, p.Bot, status.Controller = name, "", wire.ByNobody
		}
		status.Name = p.Name
		cast.Seats = append(cast.Seats, status)
	}
	return record.Moment(&header, &cast), nil
}

// playOn starts a skirmish with a new record from the end of another, with bots for all other humans.
func playOn(rec *record.Record, seat int) (*Match, error) {
	end, err := rec.Seek(rec.Last)
	if err != nil {
		return nil, err
	}
	if !playable(end.State.World, seat) {
		return nil, ErrFinished
	}
	header := fresh(rec.Header, seat)
	if !solo(header.Kind) {
		header.Kind = record.KindPractice
	}
	for i, p := range header.Players {
		if i != seat && p.Bot == "" {
			header.Players[i].Bot = bot.Normal.String()
		}
	}
	return hostLocally(seat, nil, func(c host.Config) (*host.Host, error) { return host.Continue(header, end.State, c, 0) })
}

// Again returns the Game that a skirmish began as. It reports false for any other kind of match.
func (m *Match) Again() (Game, bool) {
	h := m.Header()
	return Game{Kind: h.Kind, Setup: h.Setup, Players: slices.Clone(h.Players), Seat: h.MySeat()}, h.Kind == record.KindSkirmish
}
