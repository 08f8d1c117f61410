package record

import (
	"io"
	"iter"
	"sort"

	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// mark is where a keyframe's chunk starts.
type mark struct {
	tick   rules.Tick
	offset int
}

// markBefore returns the index of the last mark at or before a tick, or else of the first.
func markBefore(marks []mark, tick rules.Tick) int {
	return max(sort.Search(len(marks), func(i int) bool { return marks[i].tick > tick })-1, 0)
}

// Entry is one thing that a record holds after its header, in its encoding.
type Entry struct {
	Kind EntryKind
	Tick rules.Tick
	Data []byte
}

// EntryKind is what an Entry holds.
type EntryKind = chunkKind

// The kinds of entry.
const (
	KeyframeEntry = chunkKeyframe
	TurnEntry     = chunkTurn    // a wire.Turn
	ChapterEntry  = chunkChapter // a wire.Chapter
)

// Entries yields the record from its last keyframe at or before a tick, or else from its first.
func (r *Record) Entries(from rules.Tick) iter.Seq[Entry] {
	return func(yield func(Entry) bool) {
		start := r.keyframes[markBefore(r.keyframes, from)]
		walk(r.data[start.offset:], start.tick, func(e Entry, _ int) bool { return yield(e) })
	}
}

// walk visits the entries of a run of chunks that starts with the keyframe of a tick, each with the
// offset after it. It stops at the first chunk that is not whole.
func walk(data []byte, tick rules.Tick, visit func(e Entry, end int) bool) {
	for at := 0; ; {
		kind, payload, next, err := readChunk(data, at)
		if kind == chunkTurn {
			tick++
		}
		if err != nil || kind != chunkEnd && !visit(Entry{kind, tick, payload}, next) {
			return
		}
		at = next
	}
}

// Excerpt reads back, from the file that w has written, the chunks from the keyframe at or before a tick
// up to the next keyframe, and none of a tick past the horizon.
func (w *Writer) Excerpt(file io.ReaderAt, tick, horizon rules.Tick) ([]byte, error) {
	if len(w.keyframes) == 0 {
		return nil, nil
	}
	i, end := markBefore(w.keyframes, tick), w.written
	if i+1 < len(w.keyframes) {
		end = min(end, w.keyframes[i+1].offset)
	}
	start := w.keyframes[i]
	if end <= start.offset || end-start.offset > wire.MaxCargo {
		return nil, nil
	}
	data := make([]byte, end-start.offset)
	if n, err := file.ReadAt(data, int64(start.offset)); n < len(data) {
		return nil, err
	}
	allowed := 0
	walk(data, start.tick, func(e Entry, end int) bool {
		if e.Tick <= horizon {
			allowed = end
		}
		return e.Tick <= horizon
	})
	return data[:allowed], nil
}

// OpenExcerpt opens what Excerpt has read, as a short record of the match. It keeps data.
func OpenExcerpt(header *Header, data []byte) (*Record, error) { return open(*header, data, 0) }
