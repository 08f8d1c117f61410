package tomlfile

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

var limits = Limits{Bytes: 1 << 20, Parts: 1000}

func TestKeysAreFoundOnTheirLines(t *testing.T) {
	f, err := Open([]byte(`# a = [ " comment
text = """
[[unit]]
fake = \"""
""""
list = [
  1, # ]
  "]",
]
[[unit]]
a = 1
[[ unit ]] # second
"a" = 2
inline = { x = 1 }
[unit.part]
deep.key = 3`), limits)
	if err != nil {
		t.Fatal(err)
	}
	units := f.List("unit", 2)
	for i, line := range [][2]int{
		{f.Line("text"), 2}, {f.Line("list"), 6}, {units[0].Line("a"), 11}, {units[1].Line("a"), 13},
		{units[1].Line("absent"), 12}, {units[1].Sub("inline").Line("x"), 14}, {units[1].Sub("part").Sub("deep").Line("key"), 16},
	} {
		if line[0] != line[1] {
			t.Errorf("case %d: line %d, want %d", i, line[0], line[1])
		}
	}
}

func TestFilesThatWouldCostTooMuchAreRefusedUnparsed(t *testing.T) {
	const n = 100_000
	for _, c := range []struct{ text, want string }{
		{strings.Repeat("#", 1<<20+1), "larger than the limit of 1024 KiB"},
		{"a = " + strings.Repeat("[", n), "nested"},
		{"a = " + strings.Repeat("{b=", n), "nested"},
		{"a = " + strings.Repeat("[\n", n), "nested"},
		{`a = ["""x"""", ` + strings.Repeat("[", n), "nested"},
		{strings.Repeat("a.", n) + "a = 1", "nested"},
		{"[" + strings.Repeat(`"a".`, n) + "a]", "nested"},
		{strings.Repeat("[[a]]\nb.c.d.e=1\n", limits.Parts/5), "more than 1000 keys"},
		{"a = {" + strings.Repeat("b.c.d.e=1,", limits.Parts/4), "more than 1000 keys"},
		{"a = [" + strings.Repeat("{},", n), "more than 1000 keys"},
		{"[" + strings.Repeat("a", n) + "]", "key is longer"},
		{`"` + strings.Repeat("a", n) + `" = {}`, "key is longer"},
	} {
		if _, err := Open([]byte(c.text), limits); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func TestReportsAreBoundedAndPrintable(t *testing.T) {
	var text strings.Builder
	for i := range 10 * maxProblems {
		fmt.Fprintf(&text, "\"\\u001b[2J%d\" = 1\n", i)
	}
	f, err := Open([]byte(text.String()), limits)
	if err != nil {
		t.Fatal(err)
	}
	problems, _ := errors.AsType[Problems](f.Finish())
	if len(problems) != maxProblems || strings.Contains(problems[0].Cause, "\x1b") {
		t.Errorf("%d problems, the first %+v", len(problems), problems[0])
	}
}
