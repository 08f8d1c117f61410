package session

import (
	"errors"
	"fmt"
	"slices"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// The reasons for which a match cannot be saved just now.
var (
	// ErrMustPause guards the fog: a save can be watched, and a pause is there for all to see.
	ErrMustPause = errors.New("a match on a server can be saved only while it is paused")
	ErrNotLoaded = errors.New("the match is still loading")
)

// Recording is a match's whole record so far, whatever is shown.
type Recording struct {
	Parts   [][]byte // the file in pieces, which must not be changed
	Last    rules.Tick
	Outcome sim.Outcome // of a Local match
}

// Bytes returns a copy of the file.
func (r Recording) Bytes() []byte { return slices.Concat(r.Parts...) }

// Recording reports false for a Live match, whose record the server keeps.
func (m *Match) Recording() (Recording, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.source.recording()
}

// Save returns a record that ends at the moment shown, for Continue or for a new room. That of a
// skirmish holds its whole past, and any other only the moment.
func (m *Match) Save() ([]byte, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.playback != nil {
		return m.moment()
	}
	if whole, ok := m.source.recording(); ok {
		return whole.Bytes(), nil
	}
	if !m.source.onlooker() && !m.source.status(m.pace).Paused {
		return nil, ErrMustPause
	}
	return m.moment()
}

// moment returns a record of the tick shown, with no past.
func (m *Match) moment() ([]byte, error) {
	k := m.feed().keyframe()
	if k == nil {
		return nil, ErrNotLoaded
	}
	// The header is to tell who has each seat now, which a takeover may have changed.
	header := *m.source.header()
	seat := m.source.status(m.pace).Seat
	if seat == wire.NoSeat {
		seat = header.MySeat()
	}
	header.Players = seated(header.Players, seat)
	if header.Kind != record.KindRoom {
		header.Kind = record.KindPractice // since whoever picks a moment has seen through the fog
	}
	for i, s := range k.Seats {
		header.Players[i].Name = s.Name
		if s.Controller != wire.ByBot {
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
