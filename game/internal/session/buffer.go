package session

import (
	"bytes"
	"io"
	"slices"
)

const blockSize = 256 << 10

// recordBuffer holds a skirmish's record in blocks, all full but the last. It grows without moving: wasm never
// gives memory back, and one slice would leave a hole the size of the record each time it grew.
type recordBuffer [][]byte

func (b *recordBuffer) Write(p []byte) (int, error) {
	for rest := p; len(rest) > 0; {
		if len(*b) == 0 || len((*b)[len(*b)-1]) == blockSize {
			*b = append(*b, make([]byte, 0, blockSize))
		}
		last := &(*b)[len(*b)-1]
		n := min(len(rest), blockSize-len(*last))
		*last, rest = append(*last, rest[:n]...), rest[n:]
	}
	return len(p), nil
}

func (b *recordBuffer) ReadAt(p []byte, offset int64) (n int, err error) {
	for _, block := range (*b)[min(int(offset/blockSize), len(*b)):] {
		read, _ := bytes.NewReader(block).ReadAt(p[n:], (offset+int64(n))%blockSize)
		if n += read; n == len(p) {
			return n, nil
		}
	}
	return n, io.EOF
}

// parts returns what has been written so far. Later writes leave it as it is.
func (b *recordBuffer) parts() [][]byte { return slices.Clone(*b) }
