package session

import (
	"cmp"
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
	// ErrUnannounced guards the fog. A save can be watched, so the other players must know of it: by a
	// pause, or else by a word from the server.
	ErrUnannounced = errors.New("the other players cannot be told of a save without a connection")
	ErrNotLoaded   = errors.New("the match is still loading")
	// ErrRated guards the fog where even an announced save would be unfair.
	ErrRated = errors.New("a rated match cannot be saved by its players")
)

// Recording is a match's whole record so far, whatever is shown.
type Recording struct {
	// Parts is the file as far as it is written, in pieces that must not be changed. It only ever grows,
	// and opens as it is, though as cut short.
	Parts [][]byte
	// Ending returns the bytes that close the file at this tick. It is slow, and lasts until the next Update.
	Ending func() []byte

	// The rest is set for a Local match.
	Last    rules.Tick
	Outcome sim.Outcome
	InPlay  bool // the player has a seat that can be played on
	Waiting int  // orders that no turn has carried yet, which only the Ending holds
	Extras  Extras
	// Checkpoint is the last that a mission has reached, or 0.
	Checkpoint rules.Tick
}

// Extras is what a skirmish has that its record does not. It is stored as JSON.
type Extras struct {
	Speed  float64 `json:"speed,omitempty"`
	Paused bool    `json:"paused,omitempty"`
}

func noEnding() []byte { return nil }

// Bytes returns a copy of the file, closed.
func (r Recording) Bytes() []byte { return append(slices.Concat(r.Parts...), r.Ending()...) }

// Recording reports false for a Live match, whose record the server keeps.
func (m *Match) Recording() (Recording, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	r, ok := m.source.recording()
	r.Extras.Speed, r.Extras.Paused = m.Pace()
	return r, ok
}

// Restore gives a skirmish that has just been continued the Extras that it was saved with.
func (m *Match) Restore(extras Extras) {
	m.SetSpeed(cmp.Or(extras.Speed, 1))
	m.SetPaused(extras.Paused)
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
	if m.rated() {
		return nil, ErrRated
	}
	if !m.source.announceSave() {
		return nil, ErrUnannounced
	}
	return m.moment()
}

// MaySave reports whether Save is allowed at all.
func (m *Match) MaySave() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return !m.rated()
}

// rated reports that this client plays a rated match, and does not only look on.
func (m *Match) rated() bool {
	header := m.source.header()
	return header != nil && header.Arranged.Queue != wire.Unrated && !m.source.onlooker()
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

// LastMoment leaves out a record's past, which a new room has no use for.
func LastMoment(data []byte) ([]byte, error) {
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
