package tomlfile

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Node is a key with its value, in a tree that keeps the order of its file and can be changed and written out.
type Node struct {
	Key  string
	Line int     // where it was set; 0 for what is inherited
	Keys []*Node // of a table

	value any // nil for a table
}

// Tree returns the file's top level as a tree of its own.
func (f *File) Tree() *Node { return f.grow("", "", 1, f.values) }

func (f *File) grow(key, path string, parentLine int, value any) *Node {
	n := &Node{Key: key, Line: cmp.Or(f.lines[path], parentLine)}
	table, ok := value.(map[string]any)
	if !ok {
		n.value = value
		return n
	}
	for _, key := range slices.Sorted(maps.Keys(table)) {
		n.Keys = append(n.Keys, f.grow(key, join(path, key), n.Line, table[key]))
	}
	slices.SortStableFunc(n.Keys, func(a, b *Node) int { return cmp.Compare(a.Line, b.Line) })
	return n
}

// Text returns a key that holds a string.
func Text(key, value string) *Node { return &Node{Key: key, value: value} }

// IsTable reports whether the node holds keys, and not a value.
func (n *Node) IsTable() bool { return n.value == nil }

// Find returns one of a table's keys, or nil. n may be nil.
func (n *Node) Find(key string) *Node {
	if i := slices.IndexFunc(n.All(), func(k *Node) bool { return k.Key == key }); i >= 0 {
		return n.Keys[i]
	}
	return nil
}

// All returns a table's keys. n may be nil.
func (n *Node) All() []*Node {
	if n == nil {
		return nil
	}
	return n.Keys
}

// Drop removes keys, each given by its dotted path, and reports whether any was there. n may be nil.
func (n *Node) Drop(paths ...string) (found bool) {
	for _, path := range paths {
		key, rest, deeper := strings.Cut(path, ".")
		switch k := n.Find(key); {
		case k == nil:
		case deeper:
			found = k.Drop(rest) || found
		default:
			n.Keys, found = slices.DeleteFunc(n.Keys, func(other *Node) bool { return other == k }), true
		}
	}
	return found
}

// Inherited returns a copy in which nothing has a Line.
func (n *Node) Inherited() *Node {
	c := &Node{Key: n.Key, value: n.value}
	for _, k := range n.Keys {
		c.Keys = append(c.Keys, k.Inherited())
	}
	return c
}

// Merge lays another node over n. Tables merge key by key, and anything else is replaced.
func (n *Node) Merge(over *Node) {
	if !n.IsTable() || !over.IsTable() {
		*n = *over
		return
	}
	n.Line = over.Line
	known := make(map[string]*Node, len(n.Keys))
	for _, k := range n.Keys {
		known[k.Key] = k
	}
	for _, k := range over.Keys {
		if old := known[k.Key]; old != nil {
			old.Merge(k)
		} else {
			n.Keys = append(n.Keys, k)
		}
	}
}

// Words returns a value as plain words fit to show: one, or one for each item of a list. n may be nil.
func (n *Node) Words() (words []string) {
	if n == nil {
		return nil
	}
	for _, item := range listOf(n.value) {
		word, plain := item.(string)
		if !plain {
			word = literal(item)
		}
		words = append(words, newProblem(1, word).Cause)
	}
	return words
}

// listOf returns the items of a list, and anything else as the only item.
func listOf(value any) (list []any) {
	switch value := value.(type) {
	case nil:
	case []any:
		return value
	case []map[string]any:
		for _, table := range value {
			list = append(list, table)
		}
	default:
		list = append(list, value)
	}
	return list
}

// DropItems takes the strings that go out of a list.
func (n *Node) DropItems(goes func(string) bool) {
	n.value = slices.DeleteFunc(slices.Clone(listOf(n.value)), func(item any) bool {
		word, ok := item.(string)
		return ok && goes(word)
	})
}

// Inline returns the node's value as TOML, on one line.
func (n *Node) Inline() string {
	if !n.IsTable() {
		return literal(n.value)
	}
	pairs := make([]string, len(n.Keys))
	for i, k := range n.Keys {
		pairs[i] = keyText(k.Key) + " = " + k.Inline()
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

func literal(value any) string {
	switch value := value.(type) {
	case string:
		return quote(value)
	case int64, bool:
		return fmt.Sprint(value)
	case map[string]any:
		return new(File).grow("", "", 0, value).Inline()
	case []any, []map[string]any:
		var items []string
		for _, item := range listOf(value) {
			items = append(items, literal(item))
		}
		return "[" + strings.Join(items, ", ") + "]"
	}
	return "nan" // a fraction or a date, which no key takes
}

func keyText(key string) string {
	if key == "" || strings.Trim(key, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-") != "" {
		return quote(key)
	}
	return key
}

func quote(text string) string { return `"` + escape(text) + `"` }

func escape(text string) string {
	var b strings.Builder
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			b.WriteString(`\` + string(r))
		case r < ' ' && r != '\t' || r == '\x7f':
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	return b.String()
}
