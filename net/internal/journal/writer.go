package journal

import (
	"errors"
	"fmt"
	"io"

	"ironstep/net/internal/bounds"
	"ironstep/sim/rules"
)

// maxUnwritten is how much a Writer holds back for a failing disk before it gives the record up.
const maxUnwritten = 4 << 20

// Writer appends chunks to a record. They reach the file at Flush, in one write.
type Writer struct {
	out       io.Writer
	written   int
	unwritten []byte
	keyframes Marks
	lost      error
}

// NewWriter begins a record with an encoded header. A keyframe must come next.
func NewWriter(out io.Writer, header []byte) *Writer {
	return &Writer{out: out, unwritten: Opening(header)}
}

// Reopen goes on with a sound record, whose bytes the file holds and no more.
func Reopen(out io.Writer, record []byte) *Writer {
	w := &Writer{out: out, written: len(record)}
	for at, e := range Entries(record, Start) {
		if e.Kind == Keyframe {
			w.keyframes = append(w.keyframes, Mark{e.Tick, at})
		}
	}
	return w
}

// Add appends an entry, or with the Kind End marks the record as whole. It may still be continued.
// A record that would grow too large to open stops for good instead.
func (w *Writer) Add(e Entry) {
	if w.lost != nil {
		return
	}
	before := len(w.unwritten)
	if w.unwritten = Append(w.unwritten, e.Kind, e.Data); w.written+len(w.unwritten) > MaxBytes {
		w.unwritten, w.lost = nil, fmt.Errorf("the record stops here: it may have only %d MiB", MaxBytes>>20)
	} else if e.Kind == Keyframe {
		w.keyframes = append(w.keyframes, Mark{e.Tick, w.written + before})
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

// Span returns the first and the last tick of an Excerpt.
func (w *Writer) Span(tick, horizon rules.Tick) (from, to rules.Tick) {
	if len(w.keyframes) == 0 {
		return 0, 0
	}
	i := w.keyframes.Before(tick)
	if i+1 < len(w.keyframes) {
		horizon = min(horizon, w.keyframes[i+1].Tick)
	}
	return w.keyframes[i].Tick, horizon
}

// Excerpt reads back, from the file that w has written, the chunks from the keyframe at or before a tick
// up to the next keyframe, and none of a tick past the horizon.
func (w *Writer) Excerpt(file io.ReaderAt, tick, horizon rules.Tick) ([]byte, error) {
	if len(w.keyframes) == 0 {
		return nil, nil
	}
	i, end := w.keyframes.Before(tick), w.written
	if i+1 < len(w.keyframes) {
		end = min(end, w.keyframes[i+1].Offset)
	}
	start := w.keyframes[i].Offset
	if end <= start || end-start > bounds.Cargo {
		return nil, nil
	}
	data := make([]byte, end-start)
	if n, err := file.ReadAt(data, int64(start)); n < len(data) {
		return nil, err
	}
	if _, _, _, err := Read(data, 0); errors.Is(err, ErrCut) { // a full disk has taken only part of the keyframe
		return nil, nil
	}
	for at, e := range Entries(data, 0) {
		if e.Tick > horizon {
			return data[:at], nil
		}
	}
	return data, nil
}
