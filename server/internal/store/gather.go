//go:build !js

package store

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"

	"ironstep/net/record"
)

const (
	// A batch takes at most chunkBytes of one record, and no further room once it has batchBytes. Each statement that
	// a room needs counts for statementBytes, since it is a round trip.
	chunkBytes, batchBytes, statementBytes = 256 << 10, 2 << 20, 8 << 10
	// After each batch that has run out of time the next is a quarter of the size, so that one gets through however
	// slow the database is. Each that is taken doubles it again.
	halvingsAtOnce, maxHalvings = 2, 6
)

// shipment is a batch, with what its node needs to know once that has been taken.
type shipment struct {
	Batch
	rooms             []parcel // as in the batch
	bytes, statements int
	// partial means that more was waiting than it holds.
	partial bool
}

// parcel is a lease as it stood when a batch was gathered.
type parcel struct {
	lease    *lease
	records  []*spooled
	copies   []spooled // of records
	parts    map[Part]string
	released bool
	open     bool  // it has a RoomState
	weight   int64 // about how many bytes are waiting
}

// gather makes the next batch. It reads the files without the lock.
func (n *Node) gather() *shipment {
	n.mu.Lock()
	count := n.sockets
	n.mu.Unlock()
	sockets, diskFull := count(), n.probe.check(n.spool) != nil

	n.mu.Lock()
	n.number++
	n.diskFull = diskFull
	budget := batchBytes >> n.halvings
	s := &shipment{Batch: Batch{Node: n.self(), Confirmed: n.confirmed, Blamed: n.blamed, Leave: n.closing}}
	var parcels []parcel
	for _, l := range n.leases {
		if s.Leave = s.Leave && l.released; !l.midway && (len(l.records) > 0 || len(l.unsent) > 0 || l.released) {
			parcels = append(parcels, l.parcel())
		}
	}
	n.mu.Unlock()

	s.Node.Sockets = sockets
	for i := range parcels {
		parcels[i].weigh()
	}
	// The lightest go first, so that one room's upload or backlog holds up no other's turns.
	slices.SortFunc(parcels, func(a, b parcel) int { return cmp.Compare(a.weight, b.weight) })
	for _, p := range parcels {
		if s.bytes+s.statements*statementBytes >= budget {
			s.partial = true
			break
		}
		s.add(p)
	}
	s.Leave = s.Leave && !s.partial
	return s
}

// self needs the lock.
func (n *Node) self() Member {
	m := Member{ID: n.id, URL: n.config.URL, Batch: n.number, Rooms: len(n.leases) + len(n.opening)}
	if n.taking() {
		m.Capacity = n.config.Capacity
	}
	return m
}

// taking reports whether the node takes further rooms. It needs the lock.
func (n *Node) taking() bool { return !n.draining && !n.diskFull && n.cutSince.IsZero() }

// parcel needs the lock.
func (l *lease) parcel() parcel {
	p := parcel{lease: l, records: slices.Clone(l.records), released: l.released, open: l.unread || l.parts[RoomState] != ""}
	for _, r := range l.records {
		p.copies = append(p.copies, *r)
	}
	if len(l.unsent) > 0 {
		p.parts = maps.Clone(l.parts)
		maps.DeleteFunc(p.parts, func(part Part, _ string) bool { return !l.unsent[part] })
	}
	return p
}

func (p *parcel) weigh() {
	for _, data := range p.parts {
		p.weight += int64(len(data))
	}
	for i := range p.copies {
		if info, err := os.Stat(p.copies[i].base() + recordExt); err == nil {
			p.weight += info.Size() - p.copies[i].Sent
		}
	}
}

// add keeps the order of things: a room's records go one after another, its parts with the last of those, and its
// release after all.
func (s *shipment) add(p parcel) {
	change, whole := RoomChange{Code: p.lease.code, Fence: p.lease.fence}, true
	for i := range p.copies {
		r := &p.copies[i]
		if p.open = p.open || r.State == running; r.Loading {
			continue
		}
		var next RecordChange
		if next, whole = r.next(); next.Row != nil || next.Trim || len(next.Data) > 0 {
			change.Records = append(change.Records, next)
			s.bytes += len(next.Data)
		}
		if p.records[i].unreadable = r.unreadable; !whole {
			if s.partial = true; i < len(p.copies)-1 {
				p.parts = nil
			}
			break
		}
	}
	for part, data := range p.parts {
		if change.Parts == nil {
			change.Parts = map[Part][]byte{}
		}
		change.Parts[part] = []byte(data)
		s.bytes += len(data)
	}
	change.Release = p.released && whole
	change.Close = change.Release && !p.open
	if change.Records != nil || change.Parts != nil || change.Release {
		s.statements += change.statements()
		s.Rooms, s.rooms = append(s.Rooms, change), append(s.rooms, p)
	}
}

// statements returns about how many a change needs. Chunks share theirs.
func (c *RoomChange) statements() int {
	const forRow, forRelease = 3, 3
	count := len(c.Parts)
	for _, r := range c.Records {
		if r.Row != nil || r.Trim {
			count += forRow
		}
	}
	if c.Release {
		count += forRelease
	}
	return count
}

// next returns what the database is to have next of a copy of a record, and whether that is all there is.
func (r *spooled) next() (change RecordChange, whole bool) {
	change, whole = RecordChange{ID: r.ID, Start: r.Sent, Trim: r.Trim}, true
	known := r.Match
	file, err := openSpliced(r.lease.code, r.base()+recordExt, r.Size, r.Tail)
	if err == nil {
		if r.Match == 0 {
			r.Match, _ = record.Identify(io.NewSectionReader(file, 0, file.Size())) // it may not be there yet
		}
		waiting := max(file.Size()-r.Sent, 0)
		change.Data, whole = make([]byte, min(waiting, chunkBytes)), waiting <= chunkBytes
		if len(change.Data) > 0 {
			_, err = file.ReadAt(change.Data, r.Sent)
		}
		err = errors.Join(err, file.Close())
	}
	if err != nil { // the record then ends where the database has it
		change.Data, whole = nil, true
		if begun := r.Sent > 0 || !errors.Is(err, fs.ErrNotExist); begun && !r.unreadable {
			r.unreadable = true
			r.fail(fmt.Errorf("reading a record of room %s: %w", r.lease.code, err))
		}
	}
	if r.changes != r.told || r.Match != known {
		if change.Row = (&RecordRow{Match: r.Match, State: r.State, OnTrial: r.OnTrial}); !whole {
			change.Row.State = running
		}
	}
	return change, whole
}

// confirm notes that the database has a change of a room. It needs the lock.
func (p *parcel) confirm(change RoomChange) {
	l := p.lease
	for _, c := range change.Records {
		i := slices.IndexFunc(p.records, func(r *spooled) bool { return r.ID == c.ID })
		r, was := p.records[i], &p.copies[i]
		r.Sent, r.Trim, r.Match = c.Start+int64(len(c.Data)), false, was.Match
		if c.Row == nil || c.Row.State != was.State {
			continue
		}
		if r.told = was.changes; was.State != running {
			l.records = slices.DeleteFunc(l.records, func(other *spooled) bool { return other == r })
			l.tidy()
		}
	}
	for part, data := range p.parts {
		if l.parts[part] == data {
			delete(l.unsent, part)
		}
	}
	if change.Release {
		l.drop()
	}
}

// resend has all of a lease sent again. It needs the lock.
func (l *lease) resend() {
	if l.last != nil && !slices.Contains(l.records, l.last) {
		l.records = slices.Insert(l.records, 0, l.last)
	}
	for _, r := range l.records {
		if !r.Loading {
			r.Sent, r.Trim = 0, true
			r.changes++
		}
	}
	for part := range l.parts {
		l.unsent[part] = true
	}
}
