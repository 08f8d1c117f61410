// Package tomlfile reads the TOML files that people write: rules, maps and
// scenarios. It bounds their size and nesting, checks each value as it is
// asked for, and reports every mistake with its line. It imports nothing of ours.
package tomlfile

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxProblems   = 50
	maxCauseBytes = 300
)

// Problem is one mistake in a file.
type Problem struct {
	Line  int       `json:"line"` // from 1
	Cause string    `json:"cause"`
	Cell  *[2]int32 `json:"cell,omitempty"` // the column and row of a map that it is about, or nil
	// Code names a fault in what is drawn on a map, for a client that words it in another language, and is
	// otherwise empty. Subject is the start's number or the kind's id that such a fault is about, if any.
	Code    string `json:"-"`
	Subject string `json:"-"`
}

// Problems lists a file's mistakes in the order of their lines. It is never empty.
type Problems []Problem

// Error gives the first mistake, and the number of the others.
func (p Problems) Error() string {
	first := fmt.Sprintf("line %d: %s", p[0].Line, p[0].Cause)
	if len(p) == 1 {
		return first
	}
	return fmt.Sprintf("%s (and %d more)", first, len(p)-1)
}

// newProblem keeps what it quotes of the file short, and free of control characters.
func newProblem(line int, cause string) Problem {
	if len(cause) > maxCauseBytes {
		cause = cause[:maxCauseBytes] + "..."
	}
	return Problem{Line: max(line, 1), Cause: strings.Map(printable, cause)}
}

// File is an open file. Its Table is the top level.
type File struct {
	*Table
	// Text is the file in UTF-8, without a byte order mark, carriage returns or trailing spaces.
	Text string

	lines    map[string]int // by path
	tables   []*Table
	problems Problems
}

// Limits bounds a kind of file. Both are checked before it is parsed, so that a bad file costs
// little more to refuse than the largest good one does to read.
type Limits struct {
	Bytes int
	Parts int // keys, tables and items of lists
}

// decode returns a file's Text.
func decode(data []byte, maxBytes int) (string, error) {
	tooLarge := Problems{{Line: 1, Cause: fmt.Sprintf("the file is larger than the limit of %d KiB", maxBytes>>10)}}
	if len(data) > maxBytes {
		return "", tooLarge
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", Problems{newProblem(1, err.Error())}
	}
	if len(text) > maxBytes { // a match carries this text, which must open again
		return "", tooLarge
	}
	return tidy(string(text)), nil
}

// Open parses data, which is UTF-8 or, with a byte order mark, UTF-16. Its error is a Problems.
func Open(data []byte, limits Limits) (*File, error) {
	text, err := decode(data, limits.Bytes)
	if err != nil {
		return nil, err
	}
	f := &File{Text: text}
	if f.lines, err = locate(f.Text, limits.Parts); err != nil {
		return nil, err
	}
	var values map[string]any
	if _, err := toml.Decode(f.Text, &values); err != nil {
		if syntax, ok := errors.AsType[toml.ParseError](err); ok {
			return nil, Problems{newProblem(syntax.Position.Line, syntax.Message)}
		}
		return nil, Problems{newProblem(1, err.Error())}
	}
	f.Table = f.newTable("", "", "", 1, values)
	return f, nil
}

func tidy(text string) string {
	lines := strings.Split(strings.TrimLeft(text, "\ufeff"), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\r")
	}
	return strings.Join(lines, "\n")
}

// Format checks the file's optional `format` number against the newest that the caller reads.
func (f *File) Format(newest int32) error {
	if n := f.IntOr("format", 1, 1, 1<<30); n > newest {
		return Problems{{Line: f.Line("format"), Cause: fmt.Sprintf("format %d needs a newer Ironstep; this one reads format %d", n, newest)}}
	}
	return nil
}

// Sound reports whether no mistake has been found so far. Checks that relate
// values to each other wait for that, so that one mistake makes one report.
func (f *File) Sound() bool { return len(f.problems) == 0 }

// RefuseUnknownKeys reports the keys that nobody has asked for.
func (f *File) RefuseUnknownKeys() {
	for _, t := range f.tables {
		t.reportUnknown()
	}
}

// Finish refuses the unknown keys, and returns Err.
func (f *File) Finish() error {
	f.RefuseUnknownKeys()
	return f.Err()
}

// Err returns all mistakes so far as a Problems, or nil.
func (f *File) Err() error {
	if f.Sound() {
		return nil
	}
	return InOrder(f.problems)
}

// InOrder sorts problems by their lines, and drops those that are repeated.
func InOrder(problems Problems) Problems {
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Cause, b.Cause))
	})
	return slices.CompactFunc(problems, func(a, b Problem) bool { return a.Line == b.Line && a.Cause == b.Cause })
}

func (f *File) failAt(line int, cause string) {
	if len(f.problems) < maxProblems {
		f.problems = append(f.problems, newProblem(line, cause))
	}
}
