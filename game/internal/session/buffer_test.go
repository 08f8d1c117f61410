package session

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestARecordBufferReadsLikeOneSlice(t *testing.T) {
	source := rand.NewChaCha8([32]byte{})
	random := rand.New(source)
	var whole []byte
	var recorded recordBuffer
	for _, size := range []int{0, 7, blockSize - 7, 0, 1, 2*blockSize + 5, 1000} {
		before, was := recorded.parts(), len(whole)
		chunk := make([]byte, size)
		_, _ = source.Read(chunk)
		_, _ = recorded.Write(chunk)
		whole = append(whole, chunk...)
		if !bytes.Equal(slices.Concat(before...), whole[:was]) || !bytes.Equal(slices.Concat(recorded.parts()...), whole) {
			t.Fatalf("the parts are wrong after %d more bytes", size)
		}
		for range 20 {
			got, offset := make([]byte, 1+random.IntN(2*blockSize)), random.IntN(len(whole)+10)
			n, err := recorded.ReadAt(got, int64(offset))
			want := whole[min(offset, len(whole)):min(offset+len(got), len(whole))]
			if !bytes.Equal(got[:n], want) || errors.Is(err, io.EOF) != (n < len(got)) {
				t.Fatalf("reading %d at %d of %d gave %d, %v", len(got), offset, len(whole), n, err)
			}
		}
	}
}
