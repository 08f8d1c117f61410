package codec

import (
	"math"
	"slices"
)

// Extension is a group of fields that a format gained after its first release. It is left out unless it
// is Set, so its zero value must mean what the format meant without it.
type Extension struct {
	Tag  uint64 // from 1, and never reused within its format
	Set  bool   // there is something to write
	Code func(*Coder)
}

// Extensions codes all that follows a format's first fields, and so comes last. Each extension is its
// tag, its length and its fields, by rising tag. A Reader passes over those that it does not know, and
// leaves the fields of those that are absent as they are. An extension may end in extensions of its own.
func (c *Coder) Extensions(known ...Extension) {
	if !c.reading {
		c.writeExtensions(known)
		return
	}
	for last := uint64(0); len(c.Data()) > 0; {
		var fields []byte
		next := Reader(c.Data())
		tag := next.in.Uint()
		if next.Bytes(&fields, math.MaxInt32); next.Err() != nil || tag <= last {
			c.Failf("%d stray bytes at the end", len(c.Data()))
			return
		}
		c.in, last = next.in, tag
		if i := slices.IndexFunc(known, func(e Extension) bool { return e.Tag == tag }); i >= 0 {
			inner := Reader(fields)
			if known[i].Code(inner); inner.Finish() != nil {
				c.Failf("extension %d: %w", tag, inner.Err())
			}
		}
	}
}

func (c *Coder) writeExtensions(known []Extension) {
	var last uint64
	for _, e := range known {
		if e.Tag <= last {
			panic("codec: extensions must be listed by rising tag, from 1")
		}
		if last = e.Tag; e.Set && !c.NoExtensions {
			inner := Writer(nil)
			e.Code(inner)
			Uint(c, &e.Tag, math.MaxUint64)
			c.Bytes(&inner.out, math.MaxInt32)
		}
	}
}
