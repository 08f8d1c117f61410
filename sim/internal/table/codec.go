package table

import (
	"encoding/binary"
	"fmt"
	"slices"

	"ironstep/sim/varint"
)

// Append encodes the tables as varints. Each table is its tag, its row count,
// its columns and a 0. A column is its tag and then, for each row, the
// difference from the row before. A column of zeros is left out.
func Append(dst []byte, tables []Table) []byte {
	for _, t := range tables {
		if t.absent() {
			continue
		}
		dst = binary.AppendUvarint(dst, t.Tag)
		dst = binary.AppendUvarint(dst, uint64(t.Rows.count()))
		words, columns := t.Rows.words(), t.columns()
		for i, column := range columns {
			at := i
			for at < len(words) && words[at] == 0 {
				at += len(columns)
			}
			if at >= len(words) {
				continue
			}
			dst = binary.AppendUvarint(dst, column.Tag)
			var last int32
			for at = i; at < len(words); at += len(columns) {
				dst = binary.AppendVarint(dst, int64(words[at]-last))
				last = words[at]
			}
		}
		dst = append(dst, 0)
	}
	return dst
}

// Decode fills empty tables from the rest of r, which Append wrote. With coreOnly it reads another
// version's data: it skips temp fields, tables that have no others, and whatever it does not know.
func Decode(r *varint.Reader, tables []Table, coreOnly bool) error {
	for last := uint64(0); len(r.Rest()) > 0; {
		tag, rows := r.Uint(), r.Uint()
		i := slices.IndexFunc(tables, func(t Table) bool { return t.Tag == tag })
		switch {
		case r.Err() != nil:
		case tag <= last || i < 0 && !coreOnly:
			return fmt.Errorf("table %d is unknown or out of order", tag)
		case i < 0 || coreOnly && !slices.ContainsFunc(tables[i].columns(), func(c Column) bool { return c.Core }):
			readColumns(r, rows, nil, nil, coreOnly)
		case rows > uint64(tables[i].MaxRows):
			return fmt.Errorf("%s has %d rows, and the limit is %d", tables[i].Name, rows, tables[i].MaxRows)
		default:
			store := tables[i].Rows
			store.resize(int(rows))
			readColumns(r, rows, tables[i].columns(), store.words(), coreOnly)
		}
		last = tag
	}
	return r.Err()
}

func readColumns(r *varint.Reader, rows uint64, columns []Column, words []int32, coreOnly bool) {
	for tag := r.Uint(); tag != 0; tag = r.Uint() {
		i := slices.IndexFunc(columns, func(c Column) bool { return c.Tag == tag })
		if i < 0 && !coreOnly {
			r.Fail(fmt.Errorf("field %d is unknown", tag))
			return
		}
		keep := i >= 0 && (columns[i].Core || !coreOnly)
		var value int32
		for row := uint64(0); row < rows && r.Err() == nil; row++ {
			zigzag := r.Uint()
			value += int32(zigzag>>1) ^ -int32(zigzag&1)
			if keep {
				words[int(row)*len(columns)+i] = value
			}
		}
	}
}
