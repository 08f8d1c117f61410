package session

import (
	"errors"
	"fmt"
	"slices"

	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
)

// ErrFinished says that a record cannot be played on from.
var ErrFinished = errors.New("the match has no play left for that seat")

// Continue goes on with a saved match as a skirmish, in the seat that it was saved from. The record of a
// skirmish goes on too. Any other humans' seats go to bots, in a new record.
func Continue(data []byte, name string) (*Match, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	seat := seatIn(&rec.Header, name)
	kind := rec.Kind
	if kind == record.KindRoom || kind == record.KindUnstated {
		kind = record.KindPractice
	} else if rec.Exact() {
		return hostLocally(seat, rec.Bytes(), func(c host.Config) (*host.Host, error) { return host.Resume(rec, c, 0) })
	}
	return branch(rec, kind, seat, func(i int, p *record.Player) {
		if i != seat && p.Bot == "" {
			p.Bot = bot.Normal.String()
		}
	})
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
	m.mu.Lock()
	data, err := m.moment()
	if !m.source.onlooker() {
		err = errors.New("the player's own match is still being played")
	}
	m.mu.Unlock()
	if err != nil {
		return nil, err
	}
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	if seat < 0 || seat >= len(rec.Players) {
		return nil, fmt.Errorf("the match has no seat %d", seat)
	}
	return branch(rec, record.KindPractice, seat, func(i int, p *record.Player) {
		if p.Bot = level; i == seat {
			p.Name, p.Bot = name, ""
		}
	})
}

// branch starts a skirmish with a new record from the end of another, with its players recast.
func branch(rec *record.Record, kind record.Kind, seat int, recast func(seat int, p *record.Player)) (*Match, error) {
	end, err := rec.Seek(rec.Last)
	if err != nil {
		return nil, err
	}
	if world := end.State.World; world.Outcome().Over || seat != wire.NoSeat && world.Players()[seat].Defeated() {
		return nil, ErrFinished
	}
	header := fresh(rec.Header, seat)
	header.Kind = kind
	for i := range header.Players {
		recast(i, &header.Players[i])
	}
	return hostLocally(seat, nil, func(c host.Config) (*host.Host, error) { return host.Continue(header, end.State, c, 0) })
}
