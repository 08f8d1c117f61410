//go:build !js

package store

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"ironstep/net/record"
	"ironstep/server/internal/database"
	"ironstep/sim"
)

const (
	// A node takes at most maxTaken rooms at a time, and downloads maxDownloads at once.
	maxTaken, maxDownloads = 256, 4
	// Rooms that have been vacant for shareTime go to whoever is there, and no longer in fair shares.
	shareTime = time.Second
	// maxStrikes is how often in a row a match is resumed by a node that is then lost before it has played on.
	// That catches one that kills its nodes where they lose their folders, and so cannot Blame it.
	maxStrikes = 5
)

// Adopt implements Directory.
func (n *Node) Adopt(arrive func(Room)) error {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.arrive = arrive
	signal(n.wake)
	return nil
}

// noteVacancies acts on a receipt that has come by the node's own connection. It needs the lock.
func (n *Node) noteVacancies(receipt *Receipt) {
	if n.vacant == 0 {
		n.vacantSince = time.Now()
	}
	n.vacant = receipt.Vacant
	n.adoptAll(receipt.Fences) // a claim or a takeover may have been made, and its answer lost
	signal(n.tend)
}

// watchOthers evicts the nodes that have stopped renewing, and takes this one's share of the vacant rooms.
func (n *Node) watchOthers() {
	for {
		select {
		case <-n.tend:
		case <-n.ctx.Done():
			return
		}
		for _, m := range n.overdue() {
			n.evict(m)
		}
		n.takeOver()
	}
}

func (n *Node) overdue() (all []Member) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, m := range n.members {
		if !n.draining && !n.failing && m.since == 0 && n.direct.Sub(m.renewed) >= evictTime {
			all = append(all, m.Member)
		}
	}
	return all
}

// evict does nothing if the node has renewed after all.
func (n *Node) evict(m Member) {
	ctx, cancel := context.WithTimeout(n.ctx, batchTime)
	defer cancel()
	var evicted bool
	err := n.config.Leases.WriteLocking(ctx, func(tx *database.Tx) (err error) {
		evicted, err = tx.Changed(`DELETE FROM nodes WHERE id = $1 AND batch = $2`, m.ID, m.Batch)
		return err
	})
	if err == nil && evicted { // after a failure it is still overdue
		n.config.Log.Warn("a node has stopped renewing its leases; its rooms are taken over", "url", m.URL, "rooms", m.Rooms)
		signal(n.wake)
	}
}

// heirs are the nodes among which the vacant rooms are shared out.
type heirs struct {
	self   Member
	others []Member // that take rooms too; none once the rooms have been vacant for shareTime
}

// heirs reports false if there is nothing for this node to take.
func (n *Node) heirs() (h heirs, due bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	h.self = n.self()
	for _, m := range n.members {
		if m.taking() && time.Since(n.vacantSince) < shareTime {
			h.others = append(h.others, m.Member)
		}
	}
	return h, n.vacant > 0 && n.arrive != nil && h.self.Capacity > 0
}

// share returns how many vacant rooms would bring the node level with the others. The rooms are counted in the
// transaction that takes them, since any receipt may be older than the last takeover.
func (h heirs) share(tx *database.Tx) (int, error) {
	type holding struct {
		node  string
		rooms int
	}
	rows, err := database.Rows(tx, func(r *holding) []any { return []any{&r.node, &r.rooms} },
		`SELECT COALESCE(node, ''), COUNT(*) FROM rooms WHERE node IS NOT NULL OR version <= $1 GROUP BY node`, sim.Version)
	held := map[string]int{}
	for _, r := range rows {
		held[r.node] = r.rooms
	}
	rooms, capacity := held[""]+held[h.self.ID], h.self.Capacity
	for _, m := range h.others {
		rooms, capacity = rooms+held[m.ID], capacity+m.Capacity
	}
	level := (rooms*h.self.Capacity + capacity - 1) / capacity
	return min(max(level-held[h.self.ID], 0), maxTaken), err
}

func (n *Node) takeOver() {
	h, due := n.heirs()
	if !due {
		return
	}
	id := h.self.ID
	ctx, cancel := context.WithTimeout(n.ctx, batchTime)
	defer cancel()
	var taken map[string]int64
	err := n.config.Leases.WriteLocking(ctx, func(tx *database.Tx) error {
		// The row's lock has the nodes take their shares one after another.
		if err := tx.Exec(`UPDATE cluster_state SET takeovers = takeovers + 1`); err != nil {
			return err
		}
		share, err := h.share(tx)
		if err != nil {
			return err
		}
		taken, err = fences(tx, `UPDATE rooms SET node = $1, fence = fence + 1, version = $2
			WHERE code IN (SELECT code FROM rooms WHERE node IS NULL AND version <= $2 LIMIT $3) AND node IS NULL
			RETURNING code, fence`, id, sim.Version, share)
		return err
	})
	n.mu.Lock()
	defer n.mu.Unlock()
	if err == nil && id == n.id { // after a failure the rooms are still vacant, or in the next receipt
		n.vacant = max(n.vacant-len(taken), 0)
		n.adoptAll(taken)
	}
}

// adoptAll begins to bring in those of some rooms that the node does not have yet. It needs the lock.
func (n *Node) adoptAll(fences map[string]int64) {
	for code, fence := range fences {
		if n.leases[code] == nil && !n.opening[code] && n.arrive != nil && !n.draining {
			n.opening[code] = true
			l, id := n.newLease(code, fence), n.id
			n.workers.Go(func() { n.adopt(l, id) })
		}
	}
}

func (n *Node) adopt(l *lease, id string) {
	n.downloads <- struct{}{}
	err := l.download()
	<-n.downloads
	if err != nil && !errors.Is(err, ErrUnavailable) {
		n.config.Report(fmt.Errorf("taking over room %s: %w", l.code, err))
		n.sleep(retryTime)
	}

	n.mu.Lock()
	kept, empty := id == n.id && !errors.Is(err, ErrUnavailable), l.parts[RoomState] == "" && len(l.records) == 0
	if kept {
		n.leases[l.code] = l
	} else { // if it is still this node's, the next receipt says so
		l.dropped = true
	}
	if err != nil { // another node may have the space
		l.records, l.unread = nil, true
	}
	n.mu.Unlock()
	if kept && !empty && err == nil {
		n.adopted.Add(1)
		n.arrive(l)
	} else {
		l.Release()
	}
	n.mu.Lock()
	defer n.mu.Unlock()
	delete(n.opening, l.code)
}

// download fills a lease that nobody else has yet: with the parts, the running record and the last finished one.
func (l *lease) download() error {
	n := l.node
	type part struct {
		name Part
		data []byte
	}
	var parts []part
	var rows []recordRow
	err := n.config.DB.Read(n.ctx, func(tx *database.Tx) (err error) {
		parts, err = database.Rows(tx, func(p *part) []any { return []any{&p.name, &p.data} }, `SELECT part, data FROM room_parts WHERE room = $1`, l.code)
		if err != nil {
			return err
		}
		rows, err = recordRows(tx, `room = $1 AND state <> 'withheld' ORDER BY state = 'running' DESC, number DESC LIMIT 1`, l.code)
		return err
	})
	if err != nil {
		return unavailable(err)
	}
	for _, p := range parts {
		l.parts[p.name] = string(p.data)
	}
	if len(rows) == 0 {
		return nil
	}
	r := &spooled{ID: rows[0].id, State: rows[0].state, fatal: rows[0].strikes >= maxStrikes}
	r.Match, _ = record.ParseID(rows[0].match) // 0 has it read again
	if l.keep(r); r.State == running {
		l.records, r.Loading, r.OnTrial = []*spooled{r}, true, true
	} else {
		l.last = r
	}
	file, err := os.OpenFile(r.base()+recordExt, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, ownerOnlyFile)
	if err != nil {
		return err
	}
	r.Sent, err = io.Copy(file, io.NewSectionReader(&chunkReader{ctx: n.ctx, db: n.config.DB, id: r.ID}, 0, record.MaxBytes))
	if err = errors.Join(err, file.Close()); err != nil || !r.OnTrial {
		return err
	}
	return unavailable(n.config.DB.WriteLocking(n.ctx, func(tx *database.Tx) error {
		return tx.Exec(`UPDATE records SET strikes = strikes + 1 WHERE id = $1
			AND EXISTS (SELECT 1 FROM rooms WHERE code = records.room AND fence = $2)`, r.ID, l.fence)
	}))
}
