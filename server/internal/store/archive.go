//go:build !js

package store

import (
	"context"
	"io"
	"io/fs"
	"slices"
	"time"

	"ironstep/net/record"
	"ironstep/server/internal/database"
)

const (
	// uncountedEvery is how soon a result is counted whose own node has not done so.
	uncountedEvery = 2 * time.Second
	// pageRows bounds one query over all records.
	pageRows = 500
)

type recordRow struct {
	id, bytes, ended, strikes int64
	room, match               string
	state                     recordState
}

func recordRows(tx *database.Tx, condition string, args ...any) ([]recordRow, error) {
	return database.Rows(tx, func(r *recordRow) []any {
		return []any{&r.id, &r.bytes, &r.ended, &r.strikes, &r.room, &r.match, &r.state}
	}, `SELECT id, bytes, ended, strikes, room, match_id, state FROM records WHERE `+condition, args...)
}

// Last implements Archive. Like Match it reads only the database, so nothing is served or counted that a node has
// played without its lease.
func (n *Node) Last(ctx context.Context, code string) (*Record, error) {
	return n.open(ctx, `room = $1 AND match_id <> ''`, code)
}

// Match implements Archive.
func (n *Node) Match(ctx context.Context, id uint64) (*Record, error) {
	return n.open(ctx, `match_id = $1`, record.FormatID(id))
}

func (n *Node) open(ctx context.Context, condition, key string) (*Record, error) {
	var rows []recordRow
	err := n.query(ctx, func(tx *database.Tx) (err error) {
		rows, err = recordRows(tx, condition+` AND state = 'finished' ORDER BY number DESC LIMIT 1`, key)
		return err
	})
	if err != nil {
		return nil, err
	} else if len(rows) == 0 {
		return nil, fs.ErrNotExist
	}
	r := &Record{Code: rows[0].room, SectionReader: io.NewSectionReader(&chunkReader{ctx: ctx, db: n.config.DB, id: rows[0].id}, 0, rows[0].bytes)}
	r.ID, err = record.ParseID(rows[0].match)
	return r, err
}

// Kept implements Archive. Without the database it says that none is.
func (n *Node) Kept(ctx context.Context, ids ...uint64) map[uint64]bool {
	kept, args := map[uint64]bool{}, make([]any, len(ids))
	for i, id := range ids {
		args[i] = record.FormatID(id)
	}
	if len(ids) > 0 {
		_ = n.query(ctx, func(tx *database.Tx) error { // as above
			found, err := matchIDs(tx, `SELECT match_id FROM records WHERE state = 'finished' AND match_id IN `+database.Tuples(1, len(ids)), args...)
			for _, id := range found {
				kept[id] = true
			}
			return err
		})
	}
	return kept
}

// chunkReader reads a record a window at a time. One goroutine uses it at a time.
type chunkReader struct {
	ctx    context.Context
	db     Database
	id     int64
	start  int64
	window []byte
}

func (r *chunkReader) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		at := offset + int64(n)
		if at < r.start || at >= r.start+int64(len(r.window)) {
			err := r.db.Read(r.ctx, func(tx *database.Tx) error {
				merged, _, err := readWindow(tx, r.id, at)
				r.start, r.window = merged.start, merged.data
				return err
			})
			if err != nil {
				return n, unavailable(err)
			}
			if at >= r.start+int64(len(r.window)) {
				return n, io.EOF
			}
		}
		n += copy(p[n:], r.window[at-r.start:])
	}
	return n, nil
}

// readWindow returns a record's chunks from the one that has an offset, for about chunkBytes or up to a gap, as one.
func readWindow(tx *database.Tx, id, offset int64) (merged chunk, count int, err error) {
	chunks, err := database.Rows(tx, func(c *chunk) []any { return []any{&c.start, &c.fence, &c.data} },
		`SELECT start, fence, data FROM chunks WHERE record_id = $1 AND start < $3
			AND start >= (SELECT MAX(start) FROM chunks WHERE record_id = $1 AND start <= $2) ORDER BY start`, id, offset, offset+chunkBytes)
	for i, c := range chunks {
		if i == 0 {
			merged = chunk{record: id, start: c.start}
		} else if c.start != merged.start+int64(len(merged.data)) {
			break
		}
		merged.fence, merged.data, count = c.fence, append(merged.data, c.data...), i+1
	}
	return merged, count, err
}

// Found returns none: what another node has left uncounted comes by Ended.
func (*Node) Found(context.Context) []uint64 { return nil }

// Ending implements Archive.
func (n *Node) Ending() <-chan struct{} { return n.ending }

// Ended implements Archive.
func (n *Node) Ended() (ids []uint64) {
	n.mu.Lock()
	defer n.mu.Unlock()
	ids, n.ended = n.ended, nil
	return ids
}

// announce needs the lock.
func (n *Node) announce(ids []uint64) {
	for _, id := range ids {
		if !n.uncounted[id] {
			n.uncounted[id], n.ended = true, append(n.ended, id)
			signal(n.ending)
		}
	}
}

// senior reports whether the chores that one node does for all fall to this one. No harm comes if two think so.
func (n *Node) senior() bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return !slices.ContainsFunc(n.peers(), func(p Peer) bool { return p.Capacity > 0 && p.ID < n.id })
}

func (n *Node) findUncounted() {
	for n.sleep(uncountedEvery) {
		if !n.senior() {
			continue
		}
		var ids []uint64
		_ = n.query(n.ctx, func(tx *database.Tx) (err error) { // it is tried again
			ids, err = matchIDs(tx, `SELECT match_id FROM records WHERE state = 'finished' AND counted = FALSE ORDER BY ended, number LIMIT $1`, pageRows)
			return err
		})
		n.mu.Lock()
		n.announce(ids)
		n.mu.Unlock()
	}
}

// Counted also merges the record's many small chunks into a few.
func (n *Node) Counted(ctx context.Context, match uint64) error {
	var rows []recordRow
	err := n.query(ctx, func(tx *database.Tx) (err error) {
		rows, err = recordRows(tx, `match_id = $1 AND state = 'finished' AND counted = FALSE`, record.FormatID(match))
		return err
	})
	for _, row := range rows {
		for offset := int64(0); err == nil && offset >= 0; {
			next := offset
			err = n.config.DB.WriteLocking(ctx, func(tx *database.Tx) (err error) {
				next, err = merge(tx, row, offset)
				return err
			})
			offset = next
		}
	}
	if err == nil {
		n.mu.Lock()
		defer n.mu.Unlock()
		delete(n.uncounted, match)
	}
	return err
}

// merge makes one chunk of a window, and returns the offset of the next. After the last it marks the record as
// counted, and returns -1.
func merge(tx *database.Tx, row recordRow, offset int64) (next int64, err error) {
	if due, err := tx.Changed(`UPDATE records SET strikes = 0 WHERE id = $1 AND counted = FALSE`, row.id); !due { // for the lock
		return -1, err
	}
	merged, count, err := readWindow(tx, row.id, offset)
	next = merged.start + int64(len(merged.data))
	if err == nil && count > 1 {
		if err = tx.Exec(`DELETE FROM chunks WHERE record_id = $1 AND start >= $2 AND start < $3`, row.id, merged.start, next); err == nil {
			err = insertChunks(tx, []chunk{merged})
		}
	}
	if err != nil || next > offset && next < row.bytes {
		return next, err
	}
	return -1, tx.Exec(`UPDATE records SET counted = TRUE WHERE id = $1`, row.id)
}

// Expire implements Archive, for all nodes. Only records that have been counted go, so leaving is never called.
func (n *Node) Expire(ctx context.Context, before time.Time, maxBytes int64, _ func(uint64) error) (removed int, err error) {
	if !n.senior() || !n.Connected() {
		return 0, nil
	}
	var excess int64
	if maxBytes > 0 {
		err = n.config.DB.Read(ctx, func(tx *database.Tx) error {
			return tx.Row(`SELECT CAST(COALESCE(SUM(bytes), 0) AS BIGINT) FROM records WHERE state = 'finished'`).Scan(&excess)
		})
		excess -= maxBytes
	}
	for err == nil {
		var oldest []recordRow
		err = n.config.DB.Read(ctx, func(tx *database.Tx) (err error) {
			oldest, err = recordRows(tx, `state = 'finished' AND counted = TRUE ORDER BY ended, number LIMIT $1`, pageRows)
			return err
		})
		for _, row := range oldest {
			if excess <= 0 && !time.UnixMilli(row.ended).Before(before) {
				return removed, nil
			}
			if err := n.config.DB.WriteLocking(ctx, func(tx *database.Tx) error { return removeRecord(tx, row.id) }); err != nil {
				return removed, err
			}
			excess, removed = excess-row.bytes, removed+1
		}
		if len(oldest) < pageRows {
			break
		}
	}
	return removed, err
}

func removeRecord(tx *database.Tx, id int64) error {
	if err := tx.Exec(`DELETE FROM records WHERE id = $1`, id); err != nil {
		return err
	}
	return tx.Exec(`DELETE FROM chunks WHERE record_id = $1`, id)
}

// RemoveShared is RemoveRecord for the database of a cluster.
func RemoveShared(ctx context.Context, db Database, match uint64) error {
	return db.WriteLocking(ctx, func(tx *database.Tx) error {
		rows, err := recordRows(tx, `match_id = $1 AND state = 'finished'`, record.FormatID(match))
		for _, row := range rows {
			if err == nil {
				err = removeRecord(tx, row.id)
			}
		}
		return err
	})
}
