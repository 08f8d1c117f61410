package record

import (
	"bytes"
	"compress/flate"
	"fmt"
	"io"
	"sync"

	"ironstep/net/internal/codec"
)

// maxUnpacked is the most bytes that a header, a keyframe or a report may inflate to.
const maxUnpacked = 32 << 20

// compressors is shared, because one compressor is larger than all the rest of a match.
var compressors = sync.Pool{New: func() any {
	w, _ := flate.NewWriter(nil, flate.BestSpeed) // fails only for a bad level
	return w
}}

// pack appends the fields that code lists, deflated.
func pack(dst []byte, code func(*codec.Coder)) []byte {
	c := codec.Writer(nil)
	code(c)
	out := bytes.NewBuffer(dst)
	w := compressors.Get().(*flate.Writer)
	defer compressors.Put(w)
	w.Reset(out)
	_, _ = w.Write(c.Data()) // a Buffer takes all
	_ = w.Close()
	return out.Bytes()
}

// unpack undoes pack.
func unpack(packed []byte, code func(*codec.Coder)) error {
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxUnpacked+1))
	if err != nil {
		return err
	}
	if len(data) > maxUnpacked {
		return fmt.Errorf("it inflates to over %d MiB", maxUnpacked>>20)
	}
	c := codec.Reader(data)
	code(c)
	return c.Finish()
}
