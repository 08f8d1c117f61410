package session

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"ironstep/game/bot"
	"ironstep/net/host"
	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// The reasons for which a match cannot be saved or taken over just now.
var (
	// ErrMustPause guards the fog: a save can be watched, and a pause is there for all to see.
	ErrMustPause = errors.New("a match on a server can be saved only while it is paused")
	ErrNotLoaded = errors.New("the match is still loading")
	ErrFinished  = errors.New("the match has no play left for that seat")
)

// Replay opens a record, to be watched from its start. It keeps data. Its errors are record.Open's.
func Replay(data []byte) (*Match, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	start, err := rec.Seek(rec.First)
	if err != nil {
		return nil, err
	}
	m := newMatch(new(sync.Mutex), time.Now(), lockstep.New(lockstep.Config{}))
	m.file, m.deck = rec, &deck{record: rec, replay: start, at: rec.First, target: rec.First}
	m.look()
	return m, nil
}

// IsReplay reports whether the match is played from a record.
func (m *Match) IsReplay() bool { return m.file != nil }

// Continue goes on with a saved match as a skirmish, in the seat of the human of that name, or else of
// the first. The record of a skirmish goes on too. Any other humans' seats go to bots, in a new record.
func Continue(data []byte, name string) (*Match, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	human := func(p record.Player) bool { return p.Bot == "" }
	seat := slices.IndexFunc(rec.Players, human)
	if rec.Exact() && rec.Options == (wire.Options{}) && !slices.ContainsFunc(rec.Players[seat+1:], human) {
		return hostLocally(seat, rec.Bytes(), func(c host.Config) (*host.Host, error) { return host.Resume(rec, c, 0) })
	}
	seat = max(seat, slices.IndexFunc(rec.Players, func(p record.Player) bool { return human(p) && p.Name == name }))
	return branch(rec, seat, func(i int, p *record.Player) {
		if i != seat && human(*p) {
			p.Bot = bot.Normal.String()
		}
	})
}

// TakeControl starts a skirmish from the moment that an onlooker is shown, with the player in a seat and
// bots of a level in all the others. This match is not affected.
func (m *Match) TakeControl(seat int, name, level string) (*Match, error) {
	m.mu.Lock()
	data, err := m.moment()
	if !m.onlooker() {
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
	return branch(rec, seat, func(i int, p *record.Player) {
		if p.Bot = level; i == seat {
			p.Name, p.Bot = name, ""
		}
	})
}

// branch starts a skirmish with a new record from the end of another, with its players recast.
func branch(rec *record.Record, seat int, recast func(seat int, p *record.Player)) (*Match, error) {
	end, err := rec.Seek(rec.Last)
	if err != nil {
		return nil, err
	}
	if world := end.State.World; world.Outcome().Over || seat != wire.NoSeat && world.Players()[seat].Defeated() {
		return nil, ErrFinished
	}
	header := fresh(rec.Header)
	for i := range header.Players {
		recast(i, &header.Players[i])
	}
	return hostLocally(seat, nil, func(c host.Config) (*host.Host, error) { return host.Continue(header, end.State, c, 0) })
}

// Record returns the whole record of a skirmish so far, or a replay's file, which must not be changed. A
// server keeps its matches' records itself, and then there is none here.
func (m *Match) Record() []byte {
	switch {
	case m.file != nil:
		return m.file.Bytes()
	case m.local == nil:
		return nil
	}
	return slices.Concat(m.RecordParts()...)
}

// RecordParts returns a skirmish's Record in pieces, without copying it. They must not be changed.
func (m *Match) RecordParts() [][]byte {
	if m.local.host.Over() {
		return m.local.record.parts()
	}
	return append(m.local.record.parts(), record.Ending(m.local.host.Keyframe()))
}

// Recorded tells where a skirmish's Record ends, whatever is shown.
func (m *Match) Recorded() (last rules.Tick, outcome sim.Outcome) {
	world := m.local.host.State().World
	return world.Tick(), world.Outcome()
}

// Save returns a record that ends at the moment shown, for Continue or for a new room. That of a
// skirmish holds its whole past, and any other only the moment.
func (m *Match) Save() ([]byte, error) {
	if m.local != nil && m.deck == nil {
		return m.Record(), nil
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.onlooker() && m.follower.Status().PausedBy == wire.NoSeat {
		return nil, ErrMustPause
	}
	return m.moment()
}

func (m *Match) moment() ([]byte, error) {
	k := m.follower.Keyframe()
	if m.deck != nil {
		if k = nil; !m.deck.seeking() {
			k = &record.Keyframe{State: m.deck.replay.State, Seats: m.deck.replay.Seats}
		}
	}
	if k == nil {
		return nil, ErrNotLoaded
	}
	// The header is to tell who has each seat now, which a takeover may have changed.
	header := *m.header()
	header.Players = slices.Clone(header.Players)
	for i, s := range k.Seats {
		if header.Players[i].Name = s.Name; s.Controller != wire.ByBot {
			header.Players[i].Bot = ""
		}
	}
	return record.Moment(&header, k), nil
}

// lastMoment leaves out a record's past, which a new room has no use for.
func lastMoment(data []byte) ([]byte, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	end, err := rec.Seek(rec.Last)
	if err != nil {
		return nil, err
	}
	moment := record.Moment(&rec.Header, &end.Keyframe)
	if len(moment) > wire.MaxUpload {
		return nil, fmt.Errorf("the saved match is over a server's limit of %d MiB", wire.MaxUpload>>20)
	}
	return moment, nil
}
