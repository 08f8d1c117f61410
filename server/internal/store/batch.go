//go:build !js

package store

import (
	"context"
	"fmt"
	"math/bits"
	"slices"
	"time"

	"ironstep/net/record"
	"ironstep/server/internal/database"
	"ironstep/sim"
)

// Batch is all that a node has to tell the database at one time, and the renewal of its leases. It is plain data,
// so that another node can deliver it, and delivering it twice or late does no harm.
type Batch struct {
	Node Member
	// Confirmed is the number of the node's last batch that is known to have been taken, or 0.
	Confirmed int64
	Rooms     []RoomChange
	Blamed    []Blame
	Leave     bool
}

// Member is a node, as the others know it.
type Member struct {
	ID, URL                  string
	Batch                    int64 // the number of its last
	Rooms, Capacity, Sockets int
}

// RoomChange counts only if the batch's node holds the room under its Fence.
type RoomChange struct {
	Code    string
	Fence   int64
	Records []RecordChange
	Parts   map[Part][]byte
	// Release leaves the room to any node. With Close there is nothing left to resume.
	Release, Close bool
}

// RecordChange adds Data to a record at Start, having first dropped whatever is there if Trim is set.
type RecordChange struct {
	ID, Start int64
	Data      []byte
	Trim      bool
	Row       *RecordRow // nil if that has not changed
}

// RecordRow is what is known of a record.
type RecordRow struct {
	Match   uint64
	State   recordState
	OnTrial bool
}

// Blame names a record that a node was resuming when it died, and the fence that it had.
type Blame struct{ Record, Fence int64 }

// Receipt is the database's answer to a Batch.
type Receipt struct {
	// Evicted means that the node has no leases any more. Rewound means that the database has lost batches which
	// it had confirmed. With either, nothing of the batch has been taken.
	Evicted, Rewound bool
	Fences           map[string]int64 // of the rooms that the node holds
	Members          []Member         // all of them
	Vacant           int              // rooms that the node could take over
	Finished         []uint64         // the matches that are now to be counted, in order
}

// Deliver gives the database another node's batch.
func (n *Node) Deliver(ctx context.Context, b *Batch) (*Receipt, error) {
	return deliver(ctx, n.config.DB, b)
}

// deliver is one transaction, which begins by locking the node's row. A room leaves a node only in a batch of its
// own or with that row, so no fence can change until the end.
func deliver(ctx context.Context, db Database, b *Batch) (receipt *Receipt, err error) {
	err = db.WriteLocking(ctx, func(tx *database.Tx) error {
		receipt = &Receipt{}
		if err := b.renew(tx, receipt); err != nil || receipt.Evicted {
			return err
		}
		var err error
		if receipt.Fences, err = fences(tx, `SELECT code, fence FROM rooms WHERE node = $1`, b.Node.ID); err != nil {
			return err
		}
		if !receipt.Rewound {
			if err := b.apply(tx, receipt); err != nil {
				return err
			}
		}
		receipt.Members, err = database.Rows(tx, func(m *Member) []any {
			return []any{&m.ID, &m.URL, &m.Batch, &m.Rooms, &m.Capacity, &m.Sockets}
		}, `SELECT id, url, batch, rooms, capacity, sockets FROM nodes`)
		if err != nil {
			return err
		}
		return tx.Row(`SELECT COUNT(*) FROM rooms WHERE node IS NULL AND version <= $1`, sim.Version).Scan(&receipt.Vacant)
	})
	return receipt, err
}

func (b *Batch) renew(tx *database.Tx, receipt *Receipt) error {
	m := b.Node
	if b.Confirmed == 0 {
		err := tx.Exec(`INSERT INTO nodes (id, url, batch, rooms, capacity, sockets) VALUES ($1, $2, 0, 0, 0, 0) ON CONFLICT DO NOTHING`, m.ID, m.URL)
		if err != nil {
			return err
		}
	}
	renewed, err := tx.Changed(`UPDATE nodes SET batch = $2, url = $3, rooms = $4, capacity = $5, sockets = $6
		WHERE id = $1 AND batch < $2 AND batch >= $7`, m.ID, m.Batch, m.URL, m.Rooms, m.Capacity, m.Sockets, b.Confirmed)
	if renewed || err != nil {
		return err
	}
	// The number stays, so that the node is told again if this receipt is lost.
	receipt.Rewound, err = tx.Changed(`UPDATE nodes SET url = $2 WHERE id = $1 AND batch < $3`, m.ID, m.URL, b.Confirmed)
	receipt.Evicted = !receipt.Rewound
	return err
}

func fences(tx *database.Tx, query string, args ...any) (map[string]int64, error) {
	rows, err := database.Rows(tx, func(r *RoomChange) []any { return []any{&r.Code, &r.Fence} }, query, args...)
	byCode := make(map[string]int64, len(rows))
	for _, r := range rows {
		byCode[r.Code] = r.Fence
	}
	return byCode, err
}

func (b *Batch) apply(tx *database.Tx, receipt *Receipt) error {
	var chunks []chunk
	for _, room := range b.Rooms {
		if fence, held := receipt.Fences[room.Code]; !held || fence != room.Fence {
			continue
		}
		for _, change := range room.Records {
			open, err := change.apply(tx, room.Code, receipt)
			if err != nil {
				return err
			}
			if open && len(change.Data) > 0 {
				chunks = append(chunks, chunk{change.ID, change.Start, room.Fence, change.Data})
			}
		}
		if err := room.apply(tx, receipt); err != nil {
			return err
		}
	}
	for _, blame := range b.Blamed {
		if err := tx.Exec(`UPDATE records SET strikes = $3 WHERE id = $1
			AND EXISTS (SELECT 1 FROM rooms WHERE code = records.room AND fence = $2)`, blame.Record, blame.Fence, maxStrikes); err != nil {
			return err
		}
	}
	if err := insertChunks(tx, chunks); err != nil || !b.Leave {
		return err
	}
	return tx.Exec(`DELETE FROM nodes WHERE id = $1`, b.Node.ID)
}

// apply does all but add the Data. It reports false if the record had been finished by an earlier batch.
func (c *RecordChange) apply(tx *database.Tx, code string, receipt *Receipt) (open bool, err error) {
	if c.Row != nil {
		if open, err = c.Row.store(tx, c.ID, code, c.Start+int64(len(c.Data)), time.Now()); !open {
			return false, err
		}
		if c.Row.State == finished {
			if err := endWithheld(tx, code, receipt); err != nil {
				return false, err
			}
			if c.Row.Match != 0 {
				receipt.Finished = append(receipt.Finished, c.Row.Match)
			}
		}
	}
	if !c.Trim {
		return true, nil
	}
	if err := tx.Exec(`DELETE FROM chunks WHERE record_id = $1 AND start >= $2`, c.ID, c.Start); err != nil {
		return false, err
	}
	return true, tx.Exec(`UPDATE chunks SET data = substr(data, 1, CAST($2 - start AS INTEGER))
		WHERE record_id = $1 AND start + length(data) > $2`, c.ID, c.Start)
}

// store reports false if the record has been finished already.
func (r *RecordRow) store(tx *database.Tx, id int64, code string, size int64, now time.Time) (bool, error) {
	match := ""
	if r.Match != 0 {
		match = record.FormatID(r.Match)
	}
	return tx.Changed(`INSERT INTO records (id, room, number, match_id, state, bytes, ended, counted, strikes)
		VALUES ($1, $2, (SELECT COALESCE(MAX(number), 0) + 1 FROM records WHERE room = $2), $3, $4, $5, $6, $7, 0)
		ON CONFLICT (id) DO UPDATE SET match_id = $3, state = $4, bytes = $5, ended = $6, counted = $7,
			strikes = CASE WHEN $8 THEN records.strikes ELSE 0 END
		WHERE records.state <> 'finished'`, id, code, match, string(r.State), size, now.UnixMilli(), match == "", r.OnTrial)
}

// endWithheld gives out the earlier records of a match that is over.
func endWithheld(tx *database.Tx, code string, receipt *Receipt) error {
	ids, err := matchIDs(tx, `SELECT match_id FROM records WHERE room = $1 AND state = 'withheld' ORDER BY number`, code)
	if err != nil {
		return err
	}
	receipt.Finished = append(receipt.Finished, ids...)
	return tx.Exec(`UPDATE records SET state = 'finished' WHERE room = $1 AND state = 'withheld'`, code)
}

func matchIDs(tx *database.Tx, query string, args ...any) (ids []uint64, err error) {
	texts, err := database.Column[string](tx, query, args...)
	for _, text := range texts {
		if id, err := record.ParseID(text); err == nil {
			ids = append(ids, id)
		}
	}
	return ids, err
}

func (c *RoomChange) apply(tx *database.Tx, receipt *Receipt) (err error) {
	if c.Release {
		delete(receipt.Fences, c.Code)
	}
	if c.Close {
		if err := endWithheld(tx, c.Code, receipt); err != nil {
			return err
		}
		return tx.Exec(`DELETE FROM rooms WHERE code = $1`, c.Code)
	}
	for part, data := range c.Parts {
		if err := storePart(tx, c.Code, part, data); err != nil {
			return err
		}
	}
	if c.Release {
		return tx.Exec(`UPDATE rooms SET node = NULL WHERE code = $1`, c.Code)
	}
	return nil
}

func storePart(tx *database.Tx, code string, part Part, data []byte) error {
	if len(data) == 0 {
		return tx.Exec(`DELETE FROM room_parts WHERE room = $1 AND part = $2`, code, string(part))
	}
	return tx.Exec(`INSERT INTO room_parts (room, part, data) VALUES ($1, $2, $3)
		ON CONFLICT (room, part) DO UPDATE SET data = excluded.data`, code, string(part), data)
}

type chunk struct {
	record, start, fence int64
	data                 []byte
}

// insertChunks replaces any chunk with the same start, which a batch with no receipt may have left: that was the
// same bytes, or fewer. Rows go in by powers of two, so that there are few statements to prepare.
func insertChunks(tx *database.Tx, chunks []chunk) error {
	const columns, mostRows = 4, 128
	for len(chunks) > 0 {
		rows := min(1<<(bits.Len(uint(len(chunks)))-1), mostRows)
		args := slices.Grow([]any(nil), rows*columns)
		for _, c := range chunks[:rows] {
			args = append(args, c.record, c.start, c.fence, c.data)
		}
		if err := tx.Exec(`INSERT INTO chunks (record_id, start, fence, data) VALUES `+database.Tuples(rows, columns)+
			` ON CONFLICT (record_id, start) DO UPDATE SET fence = excluded.fence, data = excluded.data`, args...); err != nil {
			return fmt.Errorf("storing records: %w", err)
		}
		chunks = chunks[rows:]
	}
	return nil
}
