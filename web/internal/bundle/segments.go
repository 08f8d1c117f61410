package main

import (
	"encoding/binary"
	"errors"
	"slices"
)

// Go's linker cuts the program's data into 100,000 segments, to leave out short runs of zeros. Their headers
// compress far worse than zeros do, and each is a copy for the browser to make.
const (
	wasmHeader  = 8    // bytes
	dataSection = 11   // its id
	longestGap  = 1024 // the zeros that a joined segment may gain at one place
)

// What encloses the address of a segment: active, i32.const; end.
const segmentOpens, segmentCloses = "\x00\x41", "\x0b"

var errNotWasm = errors.New("the wasm is not laid out as Go's linker does it")

type segment struct {
	address int
	data    []byte
}

func (s segment) end() int { return s.address + len(s.data) }

// joinSegments returns a module that starts with the same memory, from a few large data segments.
func joinSegments(module []byte) ([]byte, error) {
	r := wasmReader{rest: module}
	joined := slices.Clone(r.take(wasmHeader))
	for len(r.rest) > 0 {
		id := r.number()
		section := r.take(r.number())
		if id == dataSection {
			segments, err := readSegments(section)
			if err != nil {
				return nil, err
			}
			section = writeSegments(join(segments))
		}
		joined = appendSized(append(joined, byte(id)), section)
	}
	return joined, r.err
}

// readSegments returns them by rising address. None overlaps another.
func readSegments(section []byte) (segments []segment, err error) {
	r := wasmReader{rest: section}
	for count := r.number(); len(segments) < count && r.err == nil; {
		r.expect(segmentOpens)
		address := r.number() // signed, but never negative
		r.expect(segmentCloses)
		segments = append(segments, segment{address, r.take(r.number())})
	}
	slices.SortFunc(segments, func(a, b segment) int { return a.address - b.address })
	for i := 1; i < len(segments); i++ {
		if segments[i].address < segments[i-1].end() {
			r.fail()
		}
	}
	return segments, r.err
}

func join(segments []segment) (joined []segment) {
	for _, s := range segments {
		if n := len(joined); n > 0 {
			last := &joined[n-1]
			if gap := s.address - last.end(); gap <= longestGap {
				last.data = append(append(last.data, make([]byte, gap)...), s.data...)
				continue
			}
		}
		joined = append(joined, segment{s.address, slices.Clone(s.data)})
	}
	return joined
}

func writeSegments(segments []segment) []byte {
	section := binary.AppendUvarint(nil, uint64(len(segments)))
	for _, s := range segments {
		section = binary.AppendUvarint(append(section, segmentOpens...), uint64(s.address))
		if last := &section[len(section)-1]; *last&0x40 != 0 { // it would be read as the sign
			*last |= 0x80
			section = append(section, 0)
		}
		section = appendSized(append(section, segmentCloses...), s.data)
	}
	return section
}

func appendSized(to, data []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(data))), data...)
}

// wasmReader keeps its first error, and is empty from then on.
type wasmReader struct {
	rest []byte
	err  error
}

func (r *wasmReader) fail() { r.rest, r.err = nil, errNotWasm }

func (r *wasmReader) take(n int) (taken []byte) {
	if n > len(r.rest) {
		r.fail()
		return nil
	}
	taken, r.rest = r.rest[:n], r.rest[n:]
	return taken
}

func (r *wasmReader) expect(text string) {
	if string(r.take(len(text))) != text {
		r.fail()
	}
}

func (r *wasmReader) number() int {
	n, size := binary.Uvarint(r.rest)
	if size <= 0 || n >= 1<<31 {
		r.fail()
		return 0
	}
	r.take(size)
	return int(n)
}
