//go:build !js

package rooms

import (
	"errors"
	"time"

	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/server/internal/lobby"
	"ironstep/server/internal/store"
)

// resume brings back a match that an earlier server left running. One that cannot go on is put among
// the finished, where its record can still be watched.
func (h *Hub) resume(code string) {
	r := h.newRoom(code)
	journal, err := h.config.Store.Reopen(code)
	if err != nil {
		r.log.Warn("match not resumed", "error", err)
		return
	}
	r.do(func() {
		if err := r.restore(journal); err != nil {
			r.log.Error("match not resumed", "error", err)
			r.close(r.archive)
			return
		}
		r.log.Info("match resumed", "tick", r.match.host.Tick())
		h.config.Metrics.Resumed.Inc()
		r.publish()
		h.mu.Lock()
		defer h.mu.Unlock()
		h.add(r)
	})
}

func (r *room) restore(journal *store.Journal) error {
	config := r.begin(journal)
	data, saved, err := journal.Load()
	if err != nil {
		return err
	}
	rec, err := record.Open(data)
	if rec == nil {
		return err
	}
	if errors.Is(err, record.ErrDamaged) {
		r.log.Warn("going on from before the damage", "tick", rec.Last, "error", err)
	}
	if r.lobby, err = lobby.Restore(r.hub.builtins, saved, &rec.Header, time.Now()); err != nil {
		return err
	}
	if !rec.Exact() {
		// A record holds one simulation version, so after an upgrade the match goes on in a new one.
		end, err := rec.Seek(rec.Last)
		if err != nil {
			return err
		}
		r.shelve((*store.Journal).Supersede)
		return r.launch(r.lobby.Header(rec.Setup), end.State)
	}
	if err := journal.Cut(int64(rec.Whole)); err != nil {
		return err
	}
	r.match.host, err = host.Resume(rec, config, r.hub.clock(time.Now()))
	return err
}
