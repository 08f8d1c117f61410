package tomlfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Table is one table of a File. Its methods report what is wrong to the File,
// and then return a harmless value, so that reading goes on.
type Table struct {
	Key string // under which it stands in its parent

	file   *File
	path   string // with the indexes of arrays
	label  string // how messages name it
	line   int
	values map[string]any // nil for a table that the file lacks
	asked  []string
	failed []string
}

func (f *File) newTable(key, path, label string, parentLine int, values map[string]any) *Table {
	t := &Table{Key: key, file: f, path: path, label: label, line: cmp.Or(f.lines[path], parentLine), values: values}
	f.tables = append(f.tables, t)
	return t
}

// Line returns the line of key, or of the table if it has no such key.
func (t *Table) Line(key string) int { return cmp.Or(t.file.lines[join(t.path, key)], t.line) }

// Fail reports a mistake in the value of key, or with "" in the table as a whole.
// Only a key's first mistake is reported, since any others follow from it.
func (t *Table) Fail(key, format string, args ...any) {
	if !slices.Contains(t.failed, key) {
		t.failed = append(t.failed, key)
		t.FailAt(t.Line(key), key, format, args...)
	}
}

// Failed reports whether a mistake has been found in the table.
func (t *Table) Failed() bool { return len(t.failed) > 0 }

// FailAt is Fail for a value that spans lines.
func (t *Table) FailAt(line int, key, format string, args ...any) {
	if t.values != nil {
		t.file.failAt(line, strings.TrimSuffix(join(t.label, key), ".")+": "+fmt.Sprintf(format, args...))
	}
}

// FailAtCell is FailAt for a mistake in one cell of a map.
func (t *Table) FailAtCell(line int, x, y int32, key, format string, args ...any) {
	before := len(t.file.problems)
	if t.FailAt(line, key, format, args...); len(t.file.problems) > before {
		t.file.problems[before].Cell = &[2]int32{x, y}
	}
}

// Has reports whether the table has key, which from now on counts as known.
func (t *Table) Has(key string) bool {
	if !slices.Contains(t.asked, key) {
		t.asked = append(t.asked, key)
	}
	_, ok := t.values[key]
	return ok
}

// Forbid reports each of the keys that the table has, with the reason.
func (t *Table) Forbid(reason string, keys ...string) {
	for _, key := range keys {
		if t.Has(key) {
			t.Fail(key, "%s", reason)
		}
	}
}

// Abandon stops the reports of unknown keys, for a table whose keys depend on a value that is wrong.
func (t *Table) Abandon() { t.values = nil }

// Sub returns the table under key, which is required.
func (t *Table) Sub(key string) *Table {
	values, _ := get[map[string]any](t, key, "a table")
	return t.file.newTable(key, join(t.path, key), join(t.label, key), t.Line(key), values)
}

// Named returns the tables [key.NAME], at most limit of them, in the order of the file.
func (t *Table) Named(key string, limit int) []*Table {
	if !t.Has(key) {
		return nil
	}
	group := t.Sub(key)
	defer group.Abandon()
	if len(group.values) > limit {
		t.Fail(key, "there are %d, and the limit is %d", len(group.values), limit)
		return nil
	}
	var tables []*Table
	for _, name := range group.keys() {
		tables = append(tables, group.Sub(name))
	}
	slices.SortFunc(tables, func(a, b *Table) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.Key, b.Key)) })
	return tables
}

// List returns the tables [[key]], at most limit of them.
func (t *Table) List(key string, limit int) []*Table {
	if !t.Has(key) {
		return nil
	}
	list, ok := t.values[key].([]map[string]any)
	if !ok {
		list = items[map[string]any](t, key, fmt.Sprintf("a list of tables, each headed [[%s]]", join(t.label, key)))
	}
	if len(list) > limit {
		t.Fail(key, "there are %d, and the limit is %d", len(list), limit)
		return nil
	}
	tables := make([]*Table, len(list))
	for i, values := range list {
		tables[i] = t.file.newTable(key, join(join(t.path, key), strconv.Itoa(i)), join(t.label, key), t.Line(key), values)
	}
	return tables
}

func (t *Table) keys() []string { return slices.Sorted(maps.Keys(t.values)) }

func (t *Table) reportUnknown() {
	for _, key := range t.keys() {
		if len(t.file.problems) < maxProblems && !slices.Contains(t.asked, key) {
			t.Fail(key, "unknown key%s", Hint(key, t.asked))
		}
	}
}
