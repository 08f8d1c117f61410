package session

import (
	"sync"
	"time"

	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Replay is the Kind of a match that is played from its record.
const Replay Kind = "replay"

// OpenReplay opens a record, to be watched from its start. It keeps data. Its errors are record.Open's.
func OpenReplay(data []byte) (*Match, error) {
	rec, err := record.Open(data)
	if err != nil {
		return nil, err
	}
	start, err := rec.Seek(rec.First)
	if err != nil {
		return nil, err
	}
	m := newMatch(&replay{file: rec, seat: wire.NoSeat}, new(sync.Mutex), time.Now())
	m.playback = &playback{past: m.source, excerpt: rec, replay: start, at: rec.First, target: rec.First}
	m.look()
	return m, nil
}

// ShowResult takes a Replay to its end, as the player of a seat would have seen it.
func (m *Match) ShowResult(seat int) {
	if s, ok := m.source.(*replay); ok && seat >= 0 && seat < len(s.file.Players) {
		s.seat = seat
	}
	m.GoLive()
}

// replay is the source of a match that is all past.
type replay struct {
	file *record.Record
	seat int // whose result it shows, or wire.NoSeat
}

func (replay) kind() Kind                    { return Replay }
func (s replay) header() *record.Header      { return &s.file.Header }
func (replay) seats() []wire.SeatStatus      { return nil }
func (replay) onlooker() bool                { return true }
func (replay) order(sim.Order) error         { return lockstep.ErrNoSeat }
func (replay) requestPause(bool) bool        { return false }
func (replay) announceSave() bool            { return true }
func (replay) present() (present, bool)      { return nil, false }
func (s replay) chronicle() record.Chronicle { return s.file.Chronicle }

func (replay) appendUnplayed(dst []sim.Order) []sim.Order { return dst }

func (s replay) excerpt(rules.Tick, time.Duration) (*record.Record, error) { return s.file, nil }

func (s replay) status(own pace) Status {
	return Status{Seat: s.seat, Paused: own.halted(), PausedBy: wire.NoSeat}
}

func (s replay) timeline() Timeline {
	return Timeline{First: s.file.First, Last: s.file.Last, Approximate: !s.file.Exact(), Truncated: s.file.Truncated}
}

func (s replay) recording() (Recording, bool) {
	return Recording{Parts: [][]byte{s.file.Bytes()}, Ending: noEnding}, true
}
