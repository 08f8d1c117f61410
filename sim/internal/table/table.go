// Package table hashes, copies, compares and encodes slices of records whose
// fields are all 32-bit integers. It reads the records as plain words, so no
// field can be left out. Like every platform that the game builds for, it is
// little-endian. It may import sim/varint.
package table

import (
	"encoding/binary"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/cespare/xxhash/v2"
)

// Rows is a slice of records. See Columns for what a record may hold.
type Rows[T comparable] []T

// Store is a pointer to Rows of some record type.
type Store interface {
	words() []int32
	count() int
	resize(rows int)
	record() reflect.Type
}

func (r *Rows[T]) words() []int32 {
	var record T
	return unsafe.Slice((*int32)(unsafe.Pointer(unsafe.SliceData(*r))), len(*r)*int(unsafe.Sizeof(record))/4)
}

func (r *Rows[T]) count() int           { return len(*r) }
func (r *Rows[T]) resize(rows int)      { *r = slices.Grow((*r)[:0], rows)[:rows] }
func (r *Rows[T]) record() reflect.Type { return reflect.TypeFor[T]() }

// Table names a Store within a snapshot.
type Table struct {
	Tag     uint64 // never reused for other contents
	Name    string
	MaxRows int
	Rows    Store
	// Optional leaves the table out of the hash and the encoding while it is empty, so that adding it changes neither.
	Optional bool
	// Layout, if set, is what Columns gives for Rows, which takes long.
	Layout []Column
}

func (t Table) columns() []Column {
	if t.Layout == nil {
		return Columns(t.Rows)
	}
	return t.Layout
}

func (t Table) absent() bool { return t.Optional && t.Rows.count() == 0 }

// Hash returns a digest of every word of the tables.
func Hash(tables []Table) uint64 {
	var digest xxhash.Digest
	digest.Reset()
	for _, t := range tables {
		if t.absent() {
			continue
		}
		var count [4]byte
		binary.LittleEndian.PutUint32(count[:], uint32(t.Rows.count()))
		words := t.Rows.words()
		_, _ = digest.Write(count[:])
		_, _ = digest.Write(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(words))), 4*len(words)))
	}
	return digest.Sum64()
}

// Copy makes dst equal to src, which lists the same tables of another state.
// It allocates only where dst has never been as large.
func Copy(dst, src []Table) {
	for i, t := range src {
		dst[i].Rows.resize(t.Rows.count())
		copy(dst[i].Rows.words(), t.Rows.words())
	}
}

// Diff describes the first field that differs in each table, a line for each, or returns "".
func Diff(a, b []Table) string {
	var lines []string
	for i, t := range a {
		if line := t.diff(b[i].Rows); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func (t Table) diff(other Store) string {
	columns := t.columns()
	x, y := t.Rows.words(), other.words()
	for at := range min(len(x), len(y)) {
		if x[at] == y[at] {
			continue
		}
		row := at / len(columns)
		name := fmt.Sprintf("%s[%d]", t.Name, row)
		if columns[0].Name == "ID" {
			name = fmt.Sprintf("%s %d", t.Name, x[row*len(columns)])
		}
		return fmt.Sprintf("%s: %s is %d against %d", name, columns[at%len(columns)].Name, x[at], y[at])
	}
	if len(x) != len(y) {
		return fmt.Sprintf("%s: %d rows against %d", t.Name, t.Rows.count(), other.count())
	}
	return ""
}

// cacheLine is how many bytes a processor fetches at once.
const cacheLine = 64

// Touch reads a byte of each cache line of some records, and returns their sum, which means nothing.
func Touch[T any](rows []T) (sum byte) {
	var record T
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), len(rows)*int(unsafe.Sizeof(record)))
	for i := 0; i < len(bytes); i += cacheLine {
		sum += bytes[i]
	}
	return sum
}
