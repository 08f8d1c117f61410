package session

import (
	"bytes"
	"io"
	"slices"
)

const blockSize = 256 << 10

// tape holds a skirmish's record in blocks, all full but the last. It grows without moving: wasm never
// gives memory back, and one slice would leave a hole the size of the record each time it grew.
type tape [][]byte

func (t *tape) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(*t) == 0 || len((*t)[len(*t)-1]) == blockSize {
			*t = append(*t, make([]byte, 0, blockSize))
		}
		last := &(*t)[len(*t)-1]
		n := min(len(rest), blockSize-len(*last))
		*last, rest = append(*last, rest[:n]...), rest[n:]
	}
	return len(p), nil
}

func (t *tape) ReadAt(p []byte, offset int64) (n int, err error) {
	for _, block := range (*t)[min(int(offset/blockSize), len(*t)):] {
		read, _ := bytes.NewReader(block).ReadAt(p[n:], (offset+int64(n))%blockSize)
		if n += read; n == len(p) {
			return n, nil
		}
	}
	return n, io.EOF
}

// parts returns what has been written so far. Later writes leave it as it is.
func (t *tape) parts() [][]byte { return slices.Clone(*t) }
