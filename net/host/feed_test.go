package host

import (
	"bytes"
	"testing"

	"ironstep/net/internal/bounds"
	"ironstep/net/wire"
)

func TestPartsJoinUpAgain(t *testing.T) {
	for _, size := range []int{0, 1, bounds.PartBytes, bounds.PartBytes + 1, 3 * bounds.PartBytes} {
		data := bytes.Repeat([]byte("abcdefg"), size)[:size]
		parts := encodeParts(wire.CargoKeyframe, data)
		var joined []byte
		for i, encoded := range parts {
			m, err := wire.Decode(encoded)
			if err != nil || m.(*wire.Part).Last != (i == len(parts)-1) {
				t.Fatalf("part %d of %d bytes: %v", i, size, err)
			}
			joined = append(joined, m.(*wire.Part).Data...)
		}
		if !bytes.Equal(joined, data) {
			t.Errorf("%d bytes come back as %d", size, len(joined))
		}
	}
}
