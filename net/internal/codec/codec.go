// Package codec holds the binary primitives that the wire and the record share: varints, flags,
// length-prefixed text and extensions, read against stated limits. It may import sim/varint.
package codec

import (
	"encoding/binary"
	"fmt"
	"math"
	"unicode/utf8"

	"ironstep/sim/varint"
)

// Integer is any integer type that a field may have.
type Integer interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

// Coder reads or writes a run of values. A format is one function that lists its fields to a Coder,
// so its two directions cannot drift apart. Writing never changes a field.
//
// The first error sticks: later reads give zero values, so a format checks nothing between fields.
type Coder struct {
	in      varint.Reader
	out     []byte
	reading bool
	// NoExtensions makes a Writer leave out all Extensions.
	NoExtensions bool
}

// Reader returns a Coder that fills fields from data. Byte slices that it yields alias data.
func Reader(data []byte) *Coder { return &Coder{in: varint.NewReader(data), reading: true} }

// Writer returns a Coder that appends fields to dst.
func Writer(dst []byte) *Coder { return &Coder{out: dst} }

// Reading tells the direction.
func (c *Coder) Reading() bool { return c.reading }

// Data returns what a Writer has written, or what a Reader has left.
func (c *Coder) Data() []byte {
	if c.reading {
		return c.in.Rest()
	}
	return c.out
}

// Failf makes a Reader fail, unless it has already. A Writer ignores it: limits bind the receiver.
func (c *Coder) Failf(format string, args ...any) {
	if c.reading {
		c.in.Fail(fmt.Errorf(format, args...))
	}
}

// Err returns the first error.
func (c *Coder) Err() error { return c.in.Err() }

// Finish passes over the extensions that a Reader has left, and returns its first error.
func (c *Coder) Finish() error {
	c.Extensions()
	return c.Err()
}

// Raw codes exactly len(p) bytes.
func (c *Coder) Raw(p []byte) {
	if !c.reading {
		c.out = append(c.out, p...)
		return
	}
	clear(p)
	copy(p, c.in.Take(len(p)))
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
	if c.reading {
		*v = T(c.in.UpTo(uint64(limit)))
	} else {
		c.out = binary.AppendUvarint(c.out, uint64(*v))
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

// Flags codes up to 64 booleans as one varint bit mask, the first in the lowest bit. A flag that
// is added at the end reads as false from earlier data.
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
		c.out = append(c.out, *v...)
	case n == 0:
		*v = nil
	default:
		*v = c.in.Take(n)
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
		if n > len(c.in.Rest()) {
			c.in.Fail(varint.ErrShort)
		} else if n > 0 {
			*v = make([]T, n)
		}
	}
	for i := 0; i < len(*v) && c.Err() == nil; i++ {
		item(&(*v)[i])
	}
}
