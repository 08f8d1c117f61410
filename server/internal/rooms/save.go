//go:build !js

package rooms

import (
	"errors"
	"io/fs"

	"ironstep/net/wire"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/store"
)

// recorder is a host's way to its record.
type recorder struct {
	room    *room
	journal *store.Journal // nil once the record is among the finished
}

func (r *room) recorder(journal *store.Journal) recorder { return recorder{r, journal} }

// Write drops what comes after the end, as that can only repeat the last keyframe.
func (rec *recorder) Write(p []byte) (int, error) {
	if rec.journal == nil {
		return len(p), nil
	}
	n, err := rec.journal.Write(p)
	if err != nil {
		rec.room.hub.config.Metrics.StoreErrors.Inc() // the host logs it
	}
	return n, err
}

func (rec *recorder) ReadAt(p []byte, offset int64) (int, error) {
	if rec.journal != nil {
		return rec.journal.ReadAt(p, offset)
	}
	finished, err := rec.room.lastRecord(rec.room.matchID.Load())
	if err != nil {
		return 0, err
	}
	defer func() { _ = finished.Close() }() // it was only read
	return finished.ReadAt(p, offset)
}

// lastRecord opens the room's last finished record, if it is that of a match.
func (r *room) lastRecord(id uint64) (*store.Record, error) {
	finished, err := r.files.Last()
	if err == nil && finished.ID != id {
		return nil, errors.Join(fs.ErrNotExist, finished.Close())
	}
	return finished, err
}

func (r *room) noteStoreError(what string, err error) {
	if err != nil {
		r.hub.config.Metrics.StoreErrors.Inc()
		r.log.Error("cannot "+what, "error", err)
	}
}

// save gives the store the room's files that have changed.
func (r *room) save() {
	r.unsaved = false
	notes := lobby.Notes{Creator: r.creator, PausedBy: wire.NoSeat}
	if r.match != nil {
		notes.MatchID, notes.PausedBy, notes.Gone = r.matchID.Load(), r.match.pausedBy, r.match.absences.gone
	}
	files := r.lobby.Files()
	r.savePart(store.OwnMap, files.Map)
	r.savePart(store.OwnRules, files.Rules)
	r.savePart(store.OwnMod, files.Mod)
	r.savePart(store.OwnMission, files.Mission)
	r.savePart(store.OwnSave, files.Save)
	r.savePart(store.RoomState, r.lobby.Save(notes))
}

func (r *room) savePart(part store.Part, data string) {
	if r.stored[part] != data {
		r.files.SavePart(part, data)
	}
	r.stored[part] = data
}

// finish ends the record, and puts it among the finished.
func (r *room) finish() { r.putAway(r.match.journal.Finish, r.closeRecord) }

func (r *room) closeRecord() { r.noteStoreError("end the record", r.match.host.Close()) }

// putAway gives the running match's record to a method of its journal.
func (r *room) putAway(put func(end func()), end func()) {
	put(end)
	r.match.journal = nil
	r.hub.config.Metrics.Matches.Dec()
}
