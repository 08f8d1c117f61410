package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
)

// Append encodes the tables as varints. Each table is its tag, its row count,
// its columns and a 0. A column is its tag and then, for each row, the
// difference from the row before. A column of zeros is left out.
func Append(dst []byte, tables []Table) []byte {
	for _, t := range tables {
		dst = binary.AppendUvarint(dst, t.Tag)
		dst = binary.AppendUvarint(dst, uint64(t.Rows.count()))
		words, columns := t.Rows.words(), Columns(t.Rows)
		for i, column := range columns {
			start := len(dst)
			dst = binary.AppendUvarint(dst, column.Tag)
			var last, seen int32
			for at := i; at < len(words); at += len(columns) {
				dst = binary.AppendVarint(dst, int64(words[at]-last))
				last = words[at]
				seen |= last
			}
			if seen == 0 {
				dst = dst[:start]
			}
		}
		dst = append(dst, 0)
	}
	return dst
}

var errCut = errors.New("it is cut short")

// Decode fills empty tables from what Append wrote. With coreOnly it reads
// another version's data: it skips temp fields, and whatever it does not know.
func Decode(data []byte, tables []Table, coreOnly bool) error {
	r := reader{data: data}
	for last := uint64(0); len(r.data) > 0 && r.err == nil; {
		tag, rows := r.uvarint(), r.uvarint()
		i := slices.IndexFunc(tables, func(t Table) bool { return t.Tag == tag })
		switch {
		case r.err != nil:
		case tag <= last || i < 0 && !coreOnly:
			return fmt.Errorf("table %d is unknown or out of order", tag)
		case i < 0:
			r.columns(rows, nil, nil, coreOnly)
		case rows > uint64(tables[i].MaxRows):
			return fmt.Errorf("%s has %d rows, and the limit is %d", tables[i].Name, rows, tables[i].MaxRows)
		default:
			store := tables[i].Rows
			store.resize(int(rows))
			r.columns(rows, Columns(store), store.words(), coreOnly)
		}
		last = tag
	}
	return r.err
}

type reader struct {
	data []byte
	err  error
}

func (r *reader) uvarint() uint64 {
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.data, r.err = nil, errCut
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) columns(rows uint64, columns []Column, words []int32, coreOnly bool) {
	for tag := r.uvarint(); tag != 0; tag = r.uvarint() {
		i := slices.IndexFunc(columns, func(c Column) bool { return c.Tag == tag })
		if i < 0 && !coreOnly {
			r.err = fmt.Errorf("field %d is unknown", tag)
			return
		}
		keep := i >= 0 && (columns[i].Core || !coreOnly)
		var value int32
		for row := uint64(0); row < rows && r.err == nil; row++ {
			zigzag := r.uvarint()
			value += int32(zigzag>>1) ^ -int32(zigzag&1)
			if keep {
				words[int(row)*len(columns)+i] = value
			}
		}
	}
}
