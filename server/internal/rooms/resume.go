//go:build !js

package rooms

import (
	"errors"
	"io"
	"time"

	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/server/internal/limits"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/store"
)

const (
	// resumeSlice is for how long a match that is being resumed keeps the worker, give or take a turn.
	resumeSlice = 20 * time.Millisecond
	// idleCost puts a room with no running match behind those whose players are waiting to play on.
	idleCost = 250 * time.Millisecond
	// trialTurns is how many turns a resumed match must seal before a crash is no longer blamed on it. One
	// that killed the last server would do so again at the first.
	trialTurns = 100
)

var errPanicked = errors.New("the room has panicked")

// restoration is a room on its way back from the store.
type restoration struct {
	*room
	notes    lobby.Notes
	fileErr  error          // of the room's file
	journal  *store.Journal // or nil if no match was under way
	lastTook time.Duration
}

// restore brings back a room that the last server left open, and reports whether it is open. A match that
// cannot go on is put among the finished, where its record can still be watched.
func (r *room) restore() bool {
	defer close(r.ready)
	s := restoration{room: r, journal: r.files.Reopen()}
	s.readRoom()
	err := s.fileErr
	if s.journal != nil {
		err = s.runningMatch()
	} else if err == nil && (r.lobby.State() == wire.RoomLobby || s.finishedMatch() != nil) {
		err = s.lobbyFiles()
	}

	switch {
	case err == nil && r.match == nil && r.lobby.Arranged() && (s.notes.MatchID != 0 || r.files.Used()):
		r.do(func() { r.close("") }) // it has had its one match
	case err == nil:
		r.lobby.RestoreMod(s.stored[store.OwnMod])
		r.used = time.Now()
		return r.do(r.publish)
	case errors.Is(err, r.hub.ctx.Err()):
		if s.journal != nil {
			r.noteStoreError("close the record", s.journal.Suspend())
		}
		r.do(r.stop)
	case s.journal != nil:
		r.log.Error("match not resumed", "error", err)
		s.journal.Finish(func() {})
		r.do(func() { r.close("") })
	default:
		r.log.Error("room not restored", "error", err)
		r.do(func() { r.close("") })
	}
	return false
}

func (s *restoration) readRoom() {
	config := s.hub.config
	for _, part := range store.Parts() {
		var err error
		s.stored[part], err = s.files.LoadPart(part)
		s.noteStoreError("read a room's file", err)
	}
	s.lobby, s.notes, s.fileErr = lobby.Restore(s.hub.builtins, s.stored[store.RoomState], time.Now())
	s.creator, s.claim = s.notes.Creator, s.hub.memory.Claim(s.notes.Creator)
	s.counted = s.creator.IsValid() && config.Addresses.Take(s.creator, limits.Rooms, time.Now())
}

// step has the hub's worker do a piece of the work.
func (s *restoration) step(work func() error) (failure error) {
	run := func() {
		defer func() {
			if fault := recover(); fault != nil {
				s.notePanic(fault)
				failure = errPanicked
			}
		}()
		failure = work()
	}
	cost := s.lastTook
	if s.journal == nil {
		cost += idleCost
	}
	took, err := s.hub.slow.Do(s.hub.ctx, s.creator, cost, func() {
		if s.journal != nil {
			s.journal.Try(run)
		} else {
			run()
		}
	})
	s.lastTook = took
	return errors.Join(err, failure)
}

func (s *restoration) lobbyFiles() error {
	return s.step(func() error {
		files := lobby.Files{Map: s.stored[store.OwnMap], Rules: s.stored[store.OwnRules], Mission: s.stored[store.OwnMission], Save: s.stored[store.OwnSave]}
		if err := s.lobby.RestoreFiles(files); err != nil {
			s.log.Warn("a lobby has lost an upload", "error", err)
		}
		return nil
	})
}

// playToEnd plays a record's last turns, in slices. It calls load for the record.
func (s *restoration) playToEnd(config host.Config, load func() (*record.Record, error)) (resumption *host.Resumption, err error) {
	err = s.step(func() error {
		rec, err := load()
		if err == nil {
			resumption, err = host.BeginResume(rec, config)
		}
		return err
	})
	for err == nil && !resumption.Done() {
		err = s.step(func() (err error) {
			for start := time.Now(); err == nil && !resumption.Done() && time.Since(start) < resumeSlice; {
				err = resumption.Next()
			}
			return err
		})
	}
	return resumption, err
}

// finishedMatch brings back the result of the room's last match.
func (s *restoration) finishedMatch() error {
	m, config := s.newMatch(s.recorder(nil))
	resumption, err := s.playToEnd(config, func() (*record.Record, error) {
		file, err := s.lastRecord(s.notes.MatchID)
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(file)
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, err
		}
		return record.Open(data)
	})
	if err != nil {
		return err
	}
	return s.step(func() (err error) {
		if m.host, err = resumption.Host(s.hub.clock(time.Now())); err != nil {
			return err
		}
		if !m.host.Over() {
			return errors.New("the record has no result")
		}
		s.lobby.RestoreMatch(s.notes, resumption.Header(), resumption.Keyframe().Seats, time.Now())
		s.lobby.Finish()
		s.adopt(m)
		return nil
	})
}

func (s *restoration) runningMatch() error {
	if err := s.journal.BeginTrial(); err != nil {
		return err
	}
	m, config := s.newMatch(s.recorder(s.journal))
	var exact bool
	resumption, err := s.playToEnd(config, func() (*record.Record, error) {
		data, err := s.journal.Load()
		if err != nil {
			return nil, err
		}
		rec, err := record.Open(data)
		if rec == nil {
			return nil, err
		}
		if err != nil {
			s.log.Warn("going on from before the damage", "tick", rec.Last, "error", err)
		}
		exact = rec.Exact()
		return rec, s.journal.Cut(int64(rec.Whole))
	})
	if err != nil {
		return err
	}
	err = s.step(func() (err error) {
		if s.lobby.RestoreMatch(s.notes, resumption.Header(), resumption.Keyframe().Seats, time.Now()) {
			s.log.Warn("the room's file is lost or out of date; seats go by their players' names", "error", s.fileErr)
			s.notes.PausedBy = wire.NoSeat
		}
		if exact {
			m.host, err = resumption.Host(s.hub.clock(time.Now()))
		}
		return err
	})
	if err != nil {
		return err
	}
	s.do(func() { s.goOn(m, resumption) })
	return nil
}

// goOn gives the room a match that has been played to the end of its record.
func (s *restoration) goOn(m *match, resumption *host.Resumption) {
	if m.host != nil {
		m.trialTurns = trialTurns
		s.hub.config.Metrics.Matches.Inc()
		s.adopt(m)
	} else { // a record holds one simulation version, so after an upgrade the match goes on in a new one
		s.journal.Supersede(func() {})
		s.relaunch(resumption.Header(), resumption.Keyframe().State)
	}
	s.match.host.AfterOutage(s.notes.PausedBy)
	s.match.absences.afterOutage(s.notes.Gone)
	s.notePause()
	s.hub.config.Metrics.Resumed.Inc()
	s.log.Info("match resumed", "tick", s.match.host.Tick())
}

func (s *restoration) adopt(m *match) {
	s.match = m
	s.matchID.Store(m.host.Header().ID)
	s.seatBots()
}
