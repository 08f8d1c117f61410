package tomlfile

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/BurntSushi/toml"
)

// Outline is where a file's keys and tables stand. It needs no valid TOML, and so serves a draft too.
type Outline struct {
	Text  string // as File's
	lines map[string]int
}

// ReadOutline fails, with a Problems, only for data that is too large or is not text.
func ReadOutline(data []byte, limits Limits) (Outline, error) {
	text, err := decode(data, limits.Bytes)
	if err != nil {
		return Outline{}, err
	}
	number := 0
	for line := range strings.Lines(text) {
		if number++; !utf8.ValidString(line) || strings.ContainsRune(line, 0) {
			return Outline{}, Problems{{Line: number, Cause: "the file is not text in UTF-8; save it in that encoding"}}
		}
	}
	lines, _ := locate(text, limits.Parts) // what stands before a mistake still counts
	return Outline{text, lines}, nil
}

// Has reports whether the file names any of some keys or tables, each given by its dotted path.
func (o Outline) Has(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return o.lines[path] > 0 })
}

// String returns a key's text if that stands on one line, with ? for what is not printable.
func (o Outline) String(table, key string) string {
	text, _ := o.oneLine(table, key)
	return strings.Map(printable, strings.TrimSpace(text))
}

func (o Outline) oneLine(table, key string) (text string, ok bool) {
	number := o.lines[join(table, key)]
	if number == 0 {
		return "", false
	}
	var values map[string]any
	line := strings.SplitN(o.Text, "\n", number+1)[number-1]
	if _, err := toml.Decode(line, &values); err != nil {
		return "", false
	}
	text, ok = values[key].(string)
	return text, ok
}

// WithString returns the text with one key set, and all else as it was. The table "" is the top level.
func (o Outline) WithString(table, key, value string) (string, error) {
	lines, statement := strings.Split(o.Text, "\n"), key+" = "+quote(value)
	number, heading := o.lines[join(table, key)], o.lines[table]
	switch _, replaceable := o.oneLine(table, key); {
	case replaceable:
		lines[number-1] = statement
	case number == 0 && table == "":
		lines = slices.Insert(lines, 0, statement)
	case number == 0 && heading > 0 && strings.HasPrefix(strings.TrimSpace(lines[heading-1]), "["):
		lines = slices.Insert(lines, heading, statement)
	default:
		return "", Problems{newProblem(number, fmt.Sprintf("%s must be text in quotes, on a line of its own", join(table, key)))}
	}
	return strings.Join(lines, "\n"), nil
}
