// Package codec holds the binary primitives that the wire and the record share: varints, flags and
// length-prefixed text, read against stated limits. It imports nothing of ours.
package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"unicode/utf8"
)

// ErrShort means that the data ended in the middle of a value.
var ErrShort = errors.New("data ends early")

// Integer is any integer type that a field may have.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Coder reads or writes a run of values. A format is one function that lists its fields to a Coder,
// so its two directions cannot drift apart. Writing never changes a field.
//
// The first error sticks: later reads give zero values, so a format checks nothing between fields.
type Coder struct {
	buf     []byte // what is left to read, or what has been written
	reading bool
	err     error
}

// Reader returns a Coder that fills fields from data. Byte slices that it yields alias data.
func Reader(data []byte) *Coder { return &Coder{buf: data, reading: true} }

// Writer returns a Coder that appends fields to dst.
func Writer(dst []byte) *Coder { return &Coder{buf: dst} }

// Reading tells the direction.
func (c *Coder) Reading() bool { return c.reading }

// Data returns what a Writer has written, or what a Reader has left.
func (c *Coder) Data() []byte { return c.buf }

// Failf makes a Reader fail, unless it has already. A Writer ignores it: limits bind the receiver.
func (c *Coder) Failf(format string, args ...any) {
	if c.reading && c.err == nil {
		c.err, c.buf = fmt.Errorf(format, args...), nil
	}
}

// Err returns the first error.
func (c *Coder) Err() error { return c.err }

// Finish returns a Reader's first error, or an error if data is left over.
func (c *Coder) Finish() error {
	if len(c.buf) > 0 {
		c.Failf("%d stray bytes at the end", len(c.buf))
	}
	return c.err
}

// Raw codes exactly len(p) bytes.
func (c *Coder) Raw(p []byte) {
	if !c.reading {
		c.buf = append(c.buf, p...)
		return
	}
	clear(p)
	copy(p, c.take(len(p)))
}

func (c *Coder) take(n int) []byte {
	if n > len(c.buf) {
		c.Failf("%w", ErrShort)
		return nil
	}
	p := c.buf[:n:n]
	c.buf = c.buf[n:]
	return p
}

// Fixed32 codes four little-endian bytes, for values such as hashes that a varint would lengthen.
func (c *Coder) Fixed32(v *uint32) {
	var p [4]byte
	binary.LittleEndian.PutUint32(p[:], *v)
	if c.Raw(p[:]); c.reading {
		*v = binary.LittleEndian.Uint32(p[:])
	}
}

// Uint codes a value from 0 to limit as a varint.
func Uint[T Integer](c *Coder, v *T, limit T) {
	if !c.reading {
		c.buf = binary.AppendUvarint(c.buf, uint64(*v))
		return
	}
	*v = 0
	x, n := binary.Uvarint(c.buf)
	switch {
	case n == 0:
		c.Failf("%w", ErrShort)
	case n < 0:
		c.Failf("a number overflows 64 bits")
	case x > uint64(limit):
		c.Failf("%d is over the limit of %d", x, limit)
	default:
		*v, c.buf = T(x), c.buf[n:]
	}
}

// Int codes a value from lo to hi as a varint of its distance from lo.
func Int[T Integer](c *Coder, v *T, lo, hi T) {
	x := uint64(int64(*v) - int64(lo))
	if Uint(c, &x, uint64(int64(hi)-int64(lo))); c.reading {
		*v = T(int64(x) + int64(lo))
	}
}

// Signed codes any 32-bit value as a zigzag varint, which is short near zero.
func Signed[T ~int32](c *Coder, v *T) {
	x := uint32(*v<<1 ^ *v>>31)
	if Uint(c, &x, math.MaxUint32); c.reading {
		*v = T(x>>1) ^ -T(x&1)
	}
}

// Flags codes up to 64 booleans as one varint bit mask, the first in the lowest bit.
func (c *Coder) Flags(flags ...*bool) {
	var mask uint64
	for i, f := range flags {
		if *f {
			mask |= 1 << i
		}
	}
	if Uint(c, &mask, 1<<len(flags)-1); c.reading {
		for i, f := range flags {
			*f = mask&(1<<i) != 0
		}
	}
}

// Bytes codes at most limit bytes after their length. None reads as nil.
func (c *Coder) Bytes(v *[]byte, limit int) {
	n := len(*v)
	switch Uint(c, &n, limit); {
	case !c.reading:
		c.buf = append(c.buf, *v...)
	case n == 0:
		*v = nil
	default:
		*v = c.take(n)
	}
}

// String codes at most limit bytes of valid UTF-8 after their length.
func (c *Coder) String(v *string, limit int) {
	p := []byte(*v)
	if c.Bytes(&p, limit); !c.reading {
		return
	}
	if !utf8.Valid(p) {
		c.Failf("text is not valid UTF-8")
		p = nil
	}
	*v = string(p)
}

// List codes at most limit items after their count. Each item must take at least one byte, which is
// what keeps a short input from claiming a large allocation. None reads as nil.
func List[T any](c *Coder, v *[]T, limit int, item func(*T)) {
	n := len(*v)
	if Uint(c, &n, limit); c.reading {
		*v = nil
		if n > len(c.buf) {
			c.Failf("%w", ErrShort)
		} else if n > 0 {
			*v = make([]T, n)
		}
	}
	for i := 0; i < len(*v) && c.err == nil; i++ {
		item(&(*v)[i])
	}
}
