package codec

import (
	"strings"
	"testing"
)

// note is a format in its third release. The first had only the id, and the second also the title.
type note struct {
	id, stars int
	title     string
}

func (n *note) code(c *Coder, release int) {
	Uint(c, &n.id, 100)
	c.Extensions([]Extension{
		{Tag: 1, Set: n.title != "", Code: func(c *Coder) { c.String(&n.title, 10) }},
		{Tag: 2, Set: n.stars != 0, Code: func(c *Coder) { Uint(c, &n.stars, 5) }},
	}[:release-1]...)
}

func TestEveryReleaseReadsEveryOther(t *testing.T) {
	kept := [...]note{1: {id: 7}, 2: {id: 7, title: "a"}, 3: {id: 7, title: "a", stars: 4}}
	for writer := 1; writer <= 3; writer++ {
		for reader := 1; reader <= 3; reader++ {
			w := Writer(nil)
			kept[3].code(w, writer)
			var got note
			r := Reader(w.Data())
			if got.code(r, reader); r.Finish() != nil || got != kept[min(writer, reader)] {
				t.Errorf("release %d reads release %d as %+v, %v", reader, writer, got, r.Err())
			}
		}
	}
}

func TestOnlyExtensionsThatAreSetTakeBytes(t *testing.T) {
	for n, want := range map[note]string{{id: 7}: "\x07", {id: 7, stars: 4}: "\x07\x02\x01\x04"} {
		w := Writer(nil)
		if n.code(w, 3); string(w.Data()) != want {
			t.Errorf("%+v is written as %x", n, w.Data())
		}
	}
}

func TestBadExtensionsAreNamed(t *testing.T) {
	for data, want := range map[string]string{
		"\x07\x02\x01\x09":             "extension 2: 9 is over the limit of 5",
		"\x07\x02\x00":                 "extension 2: data ends early",
		"\x07\x02\x02\x04\x01":         "extension 2: 1 stray bytes",
		"\x07\x02\x05\x04":             "3 stray bytes",
		"\x07\x00\x00":                 "2 stray bytes",
		"\x07\x02\x01\x04\x02\x01\x04": "3 stray bytes",
	} {
		r := Reader([]byte(data))
		if new(note).code(r, 3); r.Finish() == nil || !strings.Contains(r.Err().Error(), want) {
			t.Errorf("%x: got %v, want %q", data, r.Err(), want)
		}
	}
}
