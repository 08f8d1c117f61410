package record

import (
	"bytes"
	"errors"
	"fmt"

	"ironstep/net/internal/journal"
)

// MaxBytes is the largest file that opens.
const MaxBytes = journal.MaxBytes

// The reasons that a file does not open. Errors wrap them.
var (
	ErrNotRecord = errors.New("not an Ironstep record")
	ErrNewer     = errors.New("the record needs a newer Ironstep")
	ErrDamaged   = errors.New("the record is damaged")
)

// readChunk reads the chunk at an offset, and returns the offset of the next.
func readChunk(data []byte, at int) (kind journal.Kind, payload []byte, next int, err error) {
	kind, payload, next, err = journal.Read(data, at)
	if err != nil && !errors.Is(err, journal.ErrCut) {
		err = damagedAt(at, err)
	}
	return kind, payload, next, err
}

func damagedAt(offset int, cause error) error {
	return fmt.Errorf("%w at byte %d: %w", ErrDamaged, offset, cause)
}

// readOpening returns a file's header, and the offset after it.
func readOpening(data []byte) (Header, int, error) {
	payload, next, err := readHeaderChunk(data)
	if err != nil {
		return Header{}, 0, err
	}
	header, err := DecodeHeader(payload)
	if err != nil {
		return Header{}, 0, damagedAt(journal.Start, err)
	}
	return header, next, nil
}

// readHeaderChunk is readOpening without decoding the header.
func readHeaderChunk(data []byte) (payload []byte, next int, err error) {
	const magic, format, at = journal.Magic, journal.Format, journal.Start
	switch {
	case len(data) > 0 && len(data) <= len(magic) && bytes.HasPrefix([]byte(magic), data):
		return nil, 0, journal.ErrCut
	case !bytes.HasPrefix(data, []byte(magic)):
		return nil, 0, ErrNotRecord
	case data[len(magic)] > format:
		return nil, 0, fmt.Errorf("%w: its format is %d, and this build reads up to %d", ErrNewer, data[len(magic)], format)
	case data[len(magic)] == 0:
		return nil, 0, damagedAt(len(magic), errors.New("there is no format 0"))
	case len(data) > MaxBytes:
		return nil, 0, fmt.Errorf("the record is over the limit of %d MiB", MaxBytes>>20)
	}
	kind, payload, next, err := readChunk(data, at)
	if err == nil && kind != journal.Header {
		err = damagedAt(at, errors.New("it has no header"))
	}
	return payload, next, err
}
