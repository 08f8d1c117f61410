package record

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
)

// magic opens every file. Its first byte is not text, and its line end shows a mangling transfer.
const magic = "\x89IRONSTEP\r\n"

// format is the version of this file format: the byte after the magic.
const format = 1

// MaxBytes is the largest file that opens.
const MaxBytes = 512 << 20

// The reasons that a file does not open. Errors wrap them.
var (
	ErrNotRecord = errors.New("not an Ironstep record")
	ErrNewer     = errors.New("the record needs a newer Ironstep")
	ErrDamaged   = errors.New("the record is damaged")
)

// errCut means that the data ends inside a chunk.
var errCut = errors.New("the record is cut short before its first keyframe")

type chunkKind byte

const (
	chunkHeader chunkKind = iota + 1
	chunkKeyframe
	chunkTurn
	chunkEnd
	chunkReport
	chunkChapter
)

// appendChunk frames a payload: its kind, its length, a check byte over those two, the payload, and a
// CRC-32 of all of it. The check byte tells a damaged length from a file that was cut.
func appendChunk(dst []byte, kind chunkKind, payload []byte) []byte {
	start := len(dst)
	dst = binary.AppendUvarint(append(dst, byte(kind)), uint64(len(payload)))
	dst = append(dst, byte(crc32.ChecksumIEEE(dst[start:])))
	dst = append(dst, payload...)
	return binary.LittleEndian.AppendUint32(dst, crc32.ChecksumIEEE(dst[start:]))
}

// readChunk reads the chunk at an offset, and returns the offset of the next.
func readChunk(data []byte, at int) (kind chunkKind, payload []byte, next int, err error) {
	rest := data[at:]
	if len(rest) == 0 {
		return 0, nil, 0, errCut
	}
	size, n := binary.Uvarint(rest[1:])
	head := 1 + n
	switch {
	case n == 0 || head == len(rest):
		return 0, nil, 0, errCut
	case n < 0 || size > MaxBytes || rest[head] != byte(crc32.ChecksumIEEE(rest[:head])):
		return 0, nil, 0, damagedAt(at, errors.New("a chunk's length fails its check"))
	}
	end := head + 1 + int(size)
	if end+4 > len(rest) {
		return 0, nil, 0, errCut
	}
	if binary.LittleEndian.Uint32(rest[end:]) != crc32.ChecksumIEEE(rest[:end]) {
		return 0, nil, 0, damagedAt(at, errors.New("a chunk fails its checksum"))
	}
	return chunkKind(rest[0]), rest[head+1 : end], at + end + 4, nil
}

func damagedAt(offset int, cause error) error {
	return fmt.Errorf("%w at byte %d: %w", ErrDamaged, offset, cause)
}

// opening returns what every file starts with: the magic, the format and the header.
func opening(header []byte) []byte {
	return appendChunk(append([]byte(magic), format), chunkHeader, header)
}

// readOpening returns a file's header, and the offset after it.
func readOpening(data []byte) (Header, int, error) {
	switch {
	case len(data) > 0 && len(data) <= len(magic) && bytes.HasPrefix([]byte(magic), data):
		return Header{}, 0, errCut
	case !bytes.HasPrefix(data, []byte(magic)):
		return Header{}, 0, ErrNotRecord
	case data[len(magic)] > format:
		return Header{}, 0, fmt.Errorf("%w: its format is %d, and this build reads up to %d", ErrNewer, data[len(magic)], format)
	case len(data) > MaxBytes:
		return Header{}, 0, fmt.Errorf("the record is over the limit of %d MiB", MaxBytes>>20)
	}
	const at = len(magic) + 1
	kind, payload, next, err := readChunk(data, at)
	if err != nil {
		return Header{}, 0, err
	}
	if kind != chunkHeader {
		return Header{}, 0, damagedAt(at, errors.New("it has no header"))
	}
	header, err := DecodeHeader(payload)
	if err != nil {
		return Header{}, 0, damagedAt(at, err)
	}
	return header, next, nil
}
