package journal

import (
	"bytes"
	"errors"
	"testing"
)

// fullDisk takes only as many bytes as it has room for.
type fullDisk struct {
	data         []byte
	room, writes int
}

func (d *fullDisk) Write(p []byte) (int, error) {
	d.writes++
	n := min(len(p), d.room-len(d.data))
	if d.data = append(d.data, p[:n]...); n < len(p) {
		return n, errors.New("no space left")
	}
	return n, nil
}

func TestAWriterHoldsOnlySoMuchForAFullDisk(t *testing.T) {
	var disk fullDisk
	w := NewWriter(&disk, nil)
	for range 10 {
		if w.Add(Entry{Kind: Keyframe, Data: make([]byte, 1<<20)}); w.Flush() == nil {
			t.Fatal("the failure is not reported")
		}
	}
	if disk.writes > 5 {
		t.Errorf("it still held the record after %d MiB", disk.writes)
	}
}

func TestAnExcerptBeginsWithAWholeKeyframeWhereverTheDiskFills(t *testing.T) {
	keyframe := Entry{Kind: Keyframe, Data: make([]byte, 20)}
	chunk := Append(nil, Keyframe, keyframe.Data)
	end := len(Opening(nil)) + len(chunk)
	for room := range end + 1 {
		disk := fullDisk{room: room}
		w := NewWriter(&disk, nil)
		w.Add(keyframe)
		var want []byte
		if w.Flush() == nil {
			want = chunk
		}
		if got, err := w.Excerpt(bytes.NewReader(disk.data), 0, 0); err != nil || !bytes.Equal(got, want) {
			t.Errorf("with room for %d bytes of %d, the excerpt has %d (%v)", room, end, len(got), err)
		}
	}
}

type counter int

func (c *counter) Write(p []byte) (int, error) {
	*c += counter(len(p))
	return len(p), nil
}

func TestNoMoreIsWrittenThanOpens(t *testing.T) {
	var size counter
	w, keyframe := NewWriter(&size, nil), Entry{Kind: Keyframe, Data: make([]byte, 1<<20)}
	var err error
	for range MaxBytes>>20 + 1 {
		w.Add(keyframe)
		err = w.Flush()
	}
	if size > MaxBytes || size < MaxBytes-2<<20 || err == nil {
		t.Errorf("%d bytes were written, with %v", size, err)
	}
}
