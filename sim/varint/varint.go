// Package varint reads the unsigned LEB128 numbers of which snapshots, fog memories, records and
// messages are made. It imports nothing of ours.
package varint

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// ErrShort means that the data ended in the middle of a value.
var ErrShort = errors.New("data ends early")

// Reader takes values off the front of its data. The first error sticks: the data is then empty and
// later reads give zero, so a decoder need check nothing between fields.
type Reader struct {
	data []byte
	err  error
}

// NewReader returns a Reader of data, which the slices that it yields alias.
func NewReader(data []byte) Reader { return Reader{data: data} }

// Rest returns what has not been read.
func (r *Reader) Rest() []byte { return r.data }

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Fail ends the reading with an error, unless it has one already.
func (r *Reader) Fail(err error) {
	if r.err == nil {
		r.data, r.err = nil, err
	}
}

// Uint reads a number.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.data)
	switch {
	case size == 0:
		r.Fail(ErrShort)
	case size < 0:
		r.Fail(errors.New("a number overflows 64 bits"))
	default:
		r.data = r.data[size:]
	}
	return n
}

// UpTo reads a number from 0 to limit.
func (r *Reader) UpTo(limit uint64) uint64 {
	n := r.Uint()
	if n > limit {
		r.Fail(fmt.Errorf("%d is over the limit of %d", n, limit))
		return 0
	}
	return n
}

// Take reads n bytes as they are, or fails and returns nil.
func (r *Reader) Take(n int) []byte {
	if n > len(r.data) {
		r.Fail(ErrShort)
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}
