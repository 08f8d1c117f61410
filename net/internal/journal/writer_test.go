package journal

import (
	"errors"
	"testing"
)

type fullDisk struct{ writes int }

func (d *fullDisk) Write([]byte) (int, error) {
	d.writes++
	return 0, errors.New("no space left")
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
