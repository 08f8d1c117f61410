package tomlfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// get returns the value of a required key, which must be a T.
func get[T any](t *Table, key, what string) (T, bool) {
	value, ok := t.values[key].(T)
	switch _, quoted := t.values[key].(string); {
	case !t.Has(key):
		t.Fail(key, "is missing; it must be %s", what)
	case !ok && quoted:
		t.Fail(key, "is text in quotes; it must be %s", what)
	case !ok:
		t.Fail(key, "must be %s", what)
	}
	return value, ok
}

// items returns the value of a required key, which must be an array of T, or else nil.
func items[T any](t *Table, key, what string) []T {
	list, ok := get[[]any](t, key, what)
	if !ok {
		return nil
	}
	values := make([]T, len(list))
	for i, item := range list {
		if values[i], ok = item.(T); !ok {
			t.Fail(key, "must be %s", what)
			return nil
		}
	}
	return values
}

// Int64 returns a required whole number from lo to hi. After a mistake it returns lo.
func (t *Table) Int64(key string, lo, hi int64) int64 {
	what := fmt.Sprintf("a whole number from %d to %d", lo, hi)
	n, ok := get[int64](t, key, what)
	if ok && (n < lo || n > hi) {
		t.Fail(key, "is %d; it must be %s", n, what)
	} else if ok {
		return n
	}
	return lo
}

// Int is Int64 for the simulation's numbers.
func (t *Table) Int(key string, lo, hi int32) int32 { return int32(t.Int64(key, int64(lo), int64(hi))) }

// IntOr is Int for an optional key.
func (t *Table) IntOr(key string, absent, lo, hi int32) int32 {
	if !t.Has(key) {
		return absent
	}
	return t.Int(key, lo, hi)
}

// Pair returns a required [x, y], each from lo to hi. After a mistake both are lo.
func (t *Table) Pair(key string, lo, hi int32) (x, y int32) {
	what := fmt.Sprintf("two whole numbers from %d to %d, in brackets", lo, hi)
	list := items[int64](t, key, what)
	if len(list) == 2 && slices.Min(list) >= int64(lo) && slices.Max(list) <= int64(hi) {
		return int32(list[0]), int32(list[1])
	}
	if list != nil {
		t.Fail(key, "must be %s", what)
	}
	return lo, lo
}

// Bool returns an optional true or false.
func (t *Table) Bool(key string) bool {
	if !t.Has(key) {
		return false
	}
	on, _ := get[bool](t, key, "true or false")
	return on
}

// String returns a required string.
func (t *Table) String(key string) (string, bool) { return get[string](t, key, "text in quotes") }

// Strings returns an optional list of at most limit strings.
func (t *Table) Strings(key string, limit int) []string {
	if !t.Has(key) {
		return nil
	}
	list := items[string](t, key, "a list of names in quotes")
	if len(list) > limit {
		t.Fail(key, "has %d entries, and the limit is %d", len(list), limit)
		return nil
	}
	return list
}

// MaxName is the most characters in a name or an id.
const MaxName = 40

// Name returns an optional short line of text that is fit to show to players.
func (t *Table) Name(key, absent string) string {
	if !t.Has(key) {
		return absent
	}
	name, ok := t.String(key)
	name = strings.TrimSpace(name)
	if ok && (name == "" || utf8.RuneCountInString(name) > MaxName || strings.Map(printable, name) != name) {
		t.Fail(key, "must be 1 to %d printable characters", MaxName)
	}
	return name
}

// Prose returns optional text that is fit to show to players, with each run of spaces and line ends as one space.
func (t *Table) Prose(key string, limit int) string {
	if !t.Has(key) {
		return ""
	}
	text, _ := t.String(key)
	text = strings.Join(strings.Fields(text), " ")
	if utf8.RuneCountInString(text) > limit || strings.Map(printable, text) != text {
		t.Fail(key, "must be at most %d printable characters", limit)
	}
	return text
}

// Fit returns text as Name and Prose would take it: printable, at most limit characters, and with no space at either end.
func Fit(text string, limit int) string {
	runes := []rune(strings.Map(printable, strings.TrimSpace(text)))
	return strings.TrimSpace(string(runes[:min(len(runes), limit)]))
}

func printable(r rune) rune {
	const nonJoiner, joiner = '\u200c', '\u200d' // emoji and some scripts need them
	if !unicode.IsGraphic(r) && r != nonJoiner && r != joiner {
		return '?'
	}
	return r
}

// Choice returns the index in names of a required string, or -1 after a mistake.
func (t *Table) Choice(key string, names []string) int {
	name, ok := t.String(key)
	if !ok {
		return -1
	}
	return t.Find(key, name, names)
}

// Find returns the index in names of name, which stands under key, or reports it and returns -1.
func (t *Table) Find(key, name string, names []string) int {
	i := slices.Index(names, strings.ToLower(strings.TrimSpace(name)))
	switch {
	case i >= 0 || len(t.file.problems) >= maxProblems:
	case len(names) > 0 && len(names) <= 10:
		t.Fail(key, "%.50q is not one of %s", name, strings.Join(names, ", "))
	default:
		t.Fail(key, "%.50q is not defined%s", name, Hint(name, names))
	}
	return i
}

// Hint returns words that suggest the name of which word may be a slip, or "".
func Hint(word string, names []string) string {
	best, least := "", 1+min(2, len(word)/2)
	for _, name := range names {
		if len(word) > MaxName || len(name) > MaxName {
			continue
		}
		if d := edits(strings.ToLower(word), name); d < least {
			best, least = name, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// edits returns the Levenshtein distance between a and b.
func edits(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
