package mission

import (
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Document is a mission file as plain data, which may be changed freely. It has the shape that Schemas describe, but
// may lack values or name what does not exist: Check finds that. Comments are not kept.
type Document struct {
	Head     Form       // the [mission] table
	Map      *rules.Map // nil in an add-on
	Sections [Sections][]Form
}

// Section is a group of named tables, such as [seat.ID].
type Section uint8

// The sections, in the order in which they are written.
const (
	Seats Section = iota
	Areas
	Forces
	Objectives
	Timers
	Counters
	Choices
	Triggers
	Medals
	Characters
	Texts
	Sections
)

// Form is one table of a file.
type Form struct {
	ID     string // of a section's table; empty for one that stands in a Value
	Values []Value
	Line   int // in the file that it was read from, or 0
}

// Value is what stands under one key. The key's Type says which one of the lists holds it.
type Value struct {
	Key    string
	Words  []string
	Places []Place
	Forms  []Form
	Line   int
}

// Place is the name of an area or a tag, or with none a cell.
type Place struct {
	Name string
	Cell fixed.Cell
}

// Value returns what stands under a key, which is empty if the form lacks it.
func (f *Form) Value(key string) Value {
	if i := f.index(key); i >= 0 {
		return f.Values[i]
	}
	return Value{Key: key, Line: f.Line}
}

// Has reports whether the form has a key, if only with an empty list.
func (f *Form) Has(key string) bool { return f.index(key) >= 0 }

func (f *Form) index(key string) int {
	return slices.IndexFunc(f.Values, func(v Value) bool { return v.Key == key })
}

// Word returns the first word under a key, or "".
func (f *Form) Word(key string) string {
	if words := f.Value(key).Words; len(words) > 0 {
		return words[0]
	}
	return ""
}

// Flag reports whether a key is true.
func (f *Form) Flag(key string) bool { return f.Word(key) == "true" }

func (v Value) length() int { return len(v.Words) + len(v.Places) + len(v.Forms) }

// Rules returns the text of the rules file or patch that the mission is played by, or "" for the standard rules.
func (d *Document) Rules() string { return d.Head.Word("rules") }
