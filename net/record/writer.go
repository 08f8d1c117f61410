package record

import (
	"fmt"
	"io"
)

// maxUnwritten is how much a Writer holds back for a failing disk before it gives the record up.
const maxUnwritten = 4 << 20

// Writer appends chunks to a record. They reach the file at Flush, in one write.
type Writer struct {
	out       io.Writer
	unwritten []byte
	lost      error
}

// NewWriter begins a record with an encoded Header. A Keyframe must come next.
func NewWriter(out io.Writer, header []byte) *Writer {
	return &Writer{out: out, unwritten: appendOpening(nil, header)}
}

// Appender continues a record. The file must hold exactly its Whole bytes.
func Appender(out io.Writer) *Writer { return &Writer{out: out} }

// Keyframe adds an encoded Keyframe of the last turn's tick.
func (w *Writer) Keyframe(keyframe []byte) { w.add(chunkKeyframe, keyframe) }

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
