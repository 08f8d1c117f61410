package journal

import (
	"iter"
	"sort"

	"ironstep/sim/rules"
	"ironstep/sim/varint"
)

// Entry is a Keyframe, Turn or Chapter chunk.
type Entry struct {
	Kind Kind
	Tick rules.Tick
	Data []byte
}

// Entries yields the entries of a sound record from the chunk at an offset on, each after its own offset.
// A keyframe must be the first.
func Entries(data []byte, at int) iter.Seq2[int, Entry] {
	return func(yield func(int, Entry) bool) {
		var tick rules.Tick
		for {
			kind, payload, next, err := Read(data, at)
			switch kind {
			case Keyframe:
				label := varint.NewReader(payload)
				tick = rules.Tick(label.Uint())
			case Turn:
				tick++
			}
			if err != nil || kind != Header && kind != End && !yield(at, Entry{kind, tick, payload}) {
				return
			}
			at = next
		}
	}
}

// Mark is where a keyframe's chunk starts.
type Mark struct {
	Tick   rules.Tick
	Offset int
}

// Marks are a record's keyframes, by rising tick.
type Marks []Mark

// Before returns the index of the last mark at or before a tick, or else of the first.
func (m Marks) Before(tick rules.Tick) int {
	return max(sort.Search(len(m), func(i int) bool { return m[i].Tick > tick })-1, 0)
}
