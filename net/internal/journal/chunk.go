// Package journal frames a record's chunks, appends them to a file, and reads them back. What they hold
// is for net/record to say. It may import sim/rules, sim/varint and net/internal/bounds.
package journal

import (
	"encoding/binary"
	"errors"
	"hash/crc32"

	"ironstep/sim/varint"
)

const (
	// Magic opens every file. Its first byte is not text, and its line end shows a mangling transfer.
	Magic = "\x89IRONSTEP\r\n"
	// Format is the version of the file format: the byte after the Magic.
	Format = 1
	// Start is the offset of a file's first chunk.
	Start = len(Magic) + 1
	// MaxBytes is the largest file that opens.
	MaxBytes = 512 << 20
)

// ErrCut means that the data ends inside a chunk. That is an error only where a record has not begun.
var ErrCut = errors.New("the record is cut short before its first keyframe")

// Kind is what a chunk holds.
type Kind byte

// The kinds. Their numbers are stored.
const (
	Header   Kind = 1
	Keyframe Kind = 2 // its payload starts with its tick, as a varint
	Turn     Kind = 3
	End      Kind = 4
	Report   Kind = 5
	Chapter  Kind = 6
)

// Opening returns what every file starts with: the Magic, the Format and the header.
func Opening(header []byte) []byte { return Append(append([]byte(Magic), Format), Header, header) }

// Append frames a payload: its kind, its length, a check byte over those two, the payload, and a CRC-32
// of all of it. The check byte tells a damaged length from a file that was cut.
func Append(dst []byte, kind Kind, payload []byte) []byte {
	start := len(dst)
	dst = binary.AppendUvarint(append(dst, byte(kind)), uint64(len(payload)))
	dst = append(dst, byte(crc32.ChecksumIEEE(dst[start:])))
	dst = append(dst, payload...)
	return binary.LittleEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

// Read reads the chunk at an offset, and returns the offset of the next. Any error but ErrCut is damage.
func Read(data []byte, at int) (kind Kind, payload []byte, next int, err error) {
	rest := data[at:]
	if len(rest) == 0 {
		return 0, nil, 0, ErrCut
	}
	r := varint.NewReader(rest[1:])
	size := r.Uint()
	head := len(rest) - len(r.Rest())
	switch {
	case errors.Is(r.Err(), varint.ErrShort) || r.Err() == nil && head == len(rest):
		return 0, nil, 0, ErrCut
	case r.Err() != nil || size > MaxBytes || rest[head] != byte(crc32.ChecksumIEEE(rest[:head])):
		return 0, nil, 0, errors.New("a chunk's length fails its check")
	}
	end := head + 1 + int(size)
	if end+4 > len(rest) {
		return 0, nil, 0, ErrCut
	}
	if binary.LittleEndian.Uint32(rest[end:]) != crc32.ChecksumIEEE(rest[:end]) {
		return 0, nil, 0, errors.New("a chunk fails its checksum")
	}
	return Kind(rest[0]), rest[head+1 : end], at + end + 4, nil
}
