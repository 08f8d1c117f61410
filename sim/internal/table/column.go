package table

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
)

// Column is one word of a record.
type Column struct {
	Tag  uint64 // the tags of the fields on the way to it, six bits each
	Name string
	Core bool
}

// Columns lists the words of a record in order.
//
// A field is an int32, a uint32, or a struct or array of those. It is tagged
// `core:"N"` if it keeps its meaning in later simulation versions, or
// `temp:"N"` if they start it again from zero, with N from 1 to 63 and never
// reused. Within such a field, a struct with no tags is numbered by position.
// Columns panics on any other field.
func Columns(s Store) []Column { return appendColumns(nil, s.record(), Column{Core: true}) }

func appendColumns(out []Column, t reflect.Type, at Column) []Column {
	switch t.Kind() {
	case reflect.Int32, reflect.Uint32:
		if slices.ContainsFunc(out, func(c Column) bool { return c.Tag == at.Tag }) {
			panic("table: " + at.Name + " repeats a tag")
		}
		return append(out, at)
	case reflect.Array:
		for i := range t.Len() {
			out = appendColumns(out, t.Elem(), at.inner(i+1, fmt.Sprintf("[%d]", i), true))
		}
	case reflect.Struct:
		for i := range t.NumField() {
			field := t.Field(i)
			tag, _ := strconv.Atoi(field.Tag.Get("core") + field.Tag.Get("temp"))
			if at.Tag != 0 && field.Tag == "" && t.Field(0).Tag == "" {
				tag = i + 1
			}
			name := field.Name
			if at.Tag != 0 {
				name = "." + name
			}
			out = appendColumns(out, field.Type, at.inner(tag, name, field.Tag.Get("temp") == ""))
		}
	default:
		panic("table: " + at.Name + " is not made of 32-bit integers")
	}
	return out
}

func (c Column) inner(tag int, name string, core bool) Column {
	if tag < 1 || tag > 63 {
		panic("table: " + c.Name + name + " needs a tag from 1 to 63")
	}
	return Column{c.Tag<<6 | uint64(tag), c.Name + name, c.Core && core}
}
