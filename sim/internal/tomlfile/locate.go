package tomlfile

import (
	"fmt"
	"strconv"
	"strings"
)

// Limits that keep the TOML library's time and stack in proportion to the file.
const (
	maxDepth     = 8   // of brackets, and of the parts of a dotted key
	maxWordBytes = 200 // of a key
)

// locate returns the line on which each key and table is first named, by its
// path, and stops at deep nesting and too many parts. The library keeps such positions to itself,
// and has only one for all the tables of an array. Syntax is left to the library.
func locate(text string, maxParts int) (map[string]int, error) {
	l := locator{lines: map[string]int{}, counts: map[string]int{}}
	line, start, startLine := 1, 0, 1
	depth, dots, word, inner := 0, 0, 0, 0
	for i := 0; i < len(text); i++ {
		c := text[i]
		if depth > 0 && l.inValue && (c == '=' || c == '.' || c == ',') {
			inner++ // a key or an item within brackets, which has no line of its own
		}
		switch c {
		case '#':
			comment, _, _ := strings.Cut(text[i:], "\n")
			i += len(comment) - 1
		case '"', '\'':
			end := stringEnd(text, i)
			line += strings.Count(text[i:end], "\n")
			word += end - i
			i = end - 1
		case '.':
			dots++
		case '[', '{':
			l.open(c, depth, line)
			depth++
		case '=', ',', ']', '}', '\n':
			if word > maxWordBytes && (c == '=' || c == ']' && !l.inValue) {
				return l.lines, Problems{{Line: line, Cause: fmt.Sprintf("a key is longer than %d bytes", maxWordBytes)}}
			}
			dots, word = 0, 0
			if c == ']' || c == '}' {
				depth = max(depth-1, 0)
			}
			if c == '\n' {
				line++
			}
			if depth == 0 {
				l.note(text[start:i+1], startLine)
				start = i + 1
			}
			if depth == 0 && c == '\n' {
				startLine, l.inValue = line, false
			}
		default:
			word++
		}
		if len(l.lines)-l.items+inner > maxParts {
			return l.lines, Problems{{Line: line, Cause: fmt.Sprintf("the file has more than %d keys, tables and items", maxParts)}}
		}
		if depth > maxDepth || dots >= maxDepth {
			return l.lines, Problems{{Line: line, Cause: fmt.Sprintf("keys or brackets are nested more than %d deep", maxDepth)}}
		}
	}
	return l.lines, nil
}

type locator struct {
	lines   map[string]int
	counts  map[string]int // of the tables so far in each array
	table   string         // the path of the last header
	inValue bool           // the statement's key has been seen

	key    string // the path of the statement's key
	inList bool   // its value is a list
	listed int    // tables in that list so far
	items  int    // such tables in the whole file
}

// open notes a bracket that opens at a depth. Each table of a list in brackets gets a line of its own.
func (l *locator) open(bracket byte, depth, line int) {
	switch {
	case !l.inValue:
	case depth == 0:
		l.inList, l.listed = bracket == '[', 0
	case depth == 1 && l.inList && bracket == '{':
		l.mark(l.key, strconv.Itoa(l.listed), line)
		l.listed, l.items = l.listed+1, l.items+1
	}
}

func (l *locator) isHeader(piece string) bool {
	return !l.inValue && strings.HasPrefix(strings.TrimSpace(piece), "[")
}

// note records the start of a statement: a header, or a key up to its equals sign.
func (l *locator) note(piece string, line int) {
	header, piece := l.isHeader(piece), strings.TrimSpace(piece)
	if l.inValue || !header && !strings.HasSuffix(piece, "=") {
		return
	}
	l.inValue = true
	path := l.table
	if header {
		path = ""
	}
	parts := strings.SplitN(strings.Trim(piece, "[]="), ".", maxDepth)
	for i, part := range parts {
		path = l.mark(path, strings.Trim(part, " \t\"'"), line)
		if i == len(parts)-1 && strings.HasPrefix(piece, "[[") {
			l.counts[path]++
		}
		if n := l.counts[path]; n > 0 {
			path = l.mark(path, strconv.Itoa(n-1), line)
		}
	}
	if l.key = path; header {
		l.table = path
	}
}

func (l *locator) mark(parent, key string, line int) string {
	path := join(parent, key)
	if l.lines[path] == 0 {
		l.lines[path] = line
	}
	return path
}

func join(parent, key string) string {
	if parent == "" {
		return key
	}
	return parent + "." + key
}

// stringEnd returns the index after the string that opens at text[start].
func stringEnd(text string, start int) int {
	quote := text[start : start+1]
	fence := quote
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text[start:], triple) {
		fence = triple
	}
	for i := start + len(fence); i < len(text); i++ {
		switch {
		case text[i] == '\\' && quote == `"`:
			i++
		case text[i] == '\n' && fence == quote:
			return i
		case strings.HasPrefix(text[i:], fence):
			i += len(fence)
			for fence != quote && strings.HasPrefix(text[i:], quote) {
				i++ // quotes just inside the closing three belong to the string
			}
			return i
		}
	}
	return len(text)
}
