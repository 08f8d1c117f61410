package record

import (
	"fmt"
	"io"
	"slices"

	"ironstep/sim/rules"
)

// maxUnwritten is how much a Writer holds back for a failing disk before it gives the record up.
const maxUnwritten = 4 << 20

// Writer appends chunks to a record. They reach the file at Flush, in one write.
type Writer struct {
	out       io.Writer
	written   int
	unwritten []byte
	keyframes []mark
	lost      error
}

// NewWriter begins a record with an encoded Header. A Keyframe must come next.
func NewWriter(out io.Writer, header []byte) *Writer {
	return &Writer{out: out, unwritten: opening(header)}
}

// Append continues the record. The file must hold exactly its Whole bytes.
func (r *Record) Append(out io.Writer) *Writer {
	return &Writer{out: out, written: r.Whole, keyframes: slices.Clone(r.keyframes)}
}

// Ending returns the chunks that make any record whole that stops at the tick of a keyframe.
func Ending(k *Keyframe) []byte {
	return appendChunk(appendChunk(nil, chunkKeyframe, k.Encode()), chunkEnd, nil)
}

// Moment returns a record of no turns, from which a match can go on.
func Moment(header *Header, k *Keyframe) []byte {
	return append(opening(header.Encode()), Ending(k)...)
}

// Keyframe adds an encoded Keyframe of the last turn's tick.
func (w *Writer) Keyframe(tick rules.Tick, keyframe []byte) {
	if w.lost == nil {
		w.keyframes = append(w.keyframes, mark{tick, w.written + len(w.unwritten)})
	}
	w.add(chunkKeyframe, keyframe)
}

// Chapter adds an encoded wire.Chapter of the last turn's tick.
func (w *Writer) Chapter(chapter []byte) { w.add(chunkChapter, chapter) }

// Turn adds the next tick's encoded wire.Turn.
func (w *Writer) Turn(turn []byte) { w.add(chunkTurn, turn) }

// End marks the record as whole. It may still be continued.
func (w *Writer) End() { w.add(chunkEnd, nil) }

func (w *Writer) add(kind chunkKind, payload []byte) {
	if w.lost == nil {
		w.unwritten = appendChunk(w.unwritten, kind, payload)
	}
}

// Flush writes what has been added. What the file does not take is kept for the next Flush, so a disk
// that was full for a while still ends up with a whole record. Past a limit the Writer stops for good,
// and the record reads as cut short.
func (w *Writer) Flush() error {
	if w.lost != nil {
		return w.lost
	}
	n, err := w.out.Write(w.unwritten)
	w.written += n
	switch {
	case err == nil && cap(w.unwritten) <= 1024: // room for turns is worth keeping; for keyframes, not
		w.unwritten = w.unwritten[:0]
	case err == nil:
		w.unwritten = nil
	case len(w.unwritten)-n > maxUnwritten:
		w.unwritten, w.lost = nil, fmt.Errorf("the record stops here: %w", err)
	default:
		w.unwritten = w.unwritten[n:]
	}
	return err
}
