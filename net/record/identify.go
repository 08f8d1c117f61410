package record

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"ironstep/net/internal/journal"
)

// FormatID returns a match's id as links and logs have it: 16 hexadecimal digits.
func FormatID(id uint64) string { return fmt.Sprintf("%016x", id) }

// ParseID undoes FormatID, in either letter case and with stray spaces.
func ParseID(typed string) (uint64, error) {
	id, err := strconv.ParseUint(strings.TrimSpace(typed), 16, 64)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not a match's id, which has 16 hexadecimal digits", typed)
	}
	return id, nil
}

// Identify returns the match's id from a record that is whole at least up to the end of its first keyframe.
// It reads little further, and parses neither the rules nor the map.
func Identify(file io.Reader) (id uint64, err error) {
	const firstRead = 16 << 10 // enough for most
	var data []byte
	for size := int64(firstRead); ; size *= 2 {
		more, err := io.ReadAll(io.LimitReader(file, size))
		if err != nil {
			return 0, err
		}
		data = append(data, more...)
		if id, err = identify(data); !errors.Is(err, journal.ErrCut) || len(more) == 0 {
			return id, err
		}
	}
}

func identify(data []byte) (uint64, error) {
	header, at, err := readHeaderChunk(data)
	if err == nil {
		_, _, _, err = readChunk(data, at)
	}
	var s stored
	if err == nil {
		err = unpack(header, s.code)
	}
	return s.ID, err
}
