package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxNumber bounds every number in a file: sizes in cells, and angles in degrees.
const maxNumber = 720

// line is one statement: a verb, perhaps a name, numbers, then options. Reading an option consumes it, and
// the first fault is kept for done to report.
type line struct {
	verb, name string
	numbers    []float32
	options    []option
	err        error
}

type option struct{ key, value string }

func splitLine(words []string) *line {
	l := &line{verb: words[0]}
	for i, word := range words[1:] {
		switch key, value, hasValue := strings.Cut(word, "="); {
		case !hasValue && strings.ContainsAny(word[:1], "+-.0123456789"):
			l.numbers = append(l.numbers, l.number(word))
		case !hasValue && i == 0:
			l.name = word
		default:
			l.options = append(l.options, option{key, value})
		}
	}
	return l
}

func (l *line) fail(format string, args ...any) {
	if l.err == nil {
		l.err = fmt.Errorf(format, args...)
	}
}

func (l *line) number(word string) float32 {
	n, err := strconv.ParseFloat(word, 32)
	if err != nil || !(n >= -maxNumber && n <= maxNumber) {
		l.fail("%q is not a number from %d to %d", word, -maxNumber, maxNumber)
		return 0
	}
	return float32(n)
}

// take consumes the next n numbers.
func (l *line) take(n int) []float32 {
	if len(l.numbers) < n {
		l.fail("%s needs %d more numbers", l.verb, n-len(l.numbers))
		l.numbers = make([]float32, n)
	}
	taken := l.numbers[:n]
	l.numbers = l.numbers[n:]
	return taken
}

func (l *line) point() Vec {
	n := l.take(3)
	return Vec{n[0], n[1], n[2]}
}

// pairs consumes the remaining numbers as at least that many points in a plane.
func (l *line) pairs(least int) []Vec {
	var points []Vec
	for len(l.numbers) > 0 || len(points) < least {
		n := l.take(2)
		points = append(points, Vec{X: n[0], Y: n[1]})
	}
	if len(points) > maxSides {
		l.fail("more than %d points", maxSides)
		return points[:maxSides]
	}
	return points
}

func (l *line) text(key string) (string, bool) {
	i := slices.IndexFunc(l.options, func(o option) bool { return o.key == key })
	if i < 0 {
		return "", false
	}
	value := l.options[i].value
	l.options = slices.Delete(l.options, i, i+1)
	return value, true
}

func (l *line) flag(key string) bool {
	_, ok := l.text(key)
	return ok
}

// list reads an option of up to four numbers. The last one given fills the rest; with none, fallback does.
func (l *line) list(key string, fallback float32) [4]float32 {
	values := [4]float32{fallback, fallback, fallback, fallback}
	if text, ok := l.text(key); ok {
		words := strings.Split(text, ",")
		if len(words) > len(values) {
			l.fail("%s has too many numbers", key)
		}
		for i := range values {
			values[i] = l.number(words[min(i, len(words)-1)])
		}
	}
	return values
}

func (l *line) value(key string, fallback float32) float32 { return l.list(key, fallback)[0] }

func (l *line) vec(key string, fallback float32) Vec {
	v := l.list(key, fallback)
	return Vec{v[0], v[1], v[2]}
}

// count checks that an option's number is a whole one from least to maxSides.
func (l *line) count(key string, value float32, least int) int {
	n := int(value)
	if float32(n) != value || n < least || n > maxSides {
		l.fail("%s must be a whole number from %d to %d", key, least, maxSides)
		return least
	}
	return n
}

// done reports the first fault, or anything on the line that was not read.
func (l *line) done() error {
	switch {
	case l.err != nil:
		return l.err
	case len(l.numbers) > 0:
		return errors.New("too many numbers")
	case len(l.options) > 0:
		return fmt.Errorf("%s has no option %q", l.verb, l.options[0].key)
	}
	return nil
}
