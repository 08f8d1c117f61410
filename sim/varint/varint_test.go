package varint

import (
	"strings"
	"testing"
)

func TestTheFirstErrorSticks(t *testing.T) {
	for data, want := range map[string]string{
		"\x05\x80":                          "ends early",
		"\x05\xad\x02\x01":                  "301 is over the limit of 300",
		"\x05" + strings.Repeat("\xff", 11): "overflows",
		"\x05\x00\x01":                      "ends early",
	} {
		r := NewReader([]byte(data))
		first, second, third, fourth := r.Uint(), r.UpTo(300), r.Take(2), r.Uint()
		if first != 5 || second != 0 || third != nil || fourth != 0 || len(r.Rest()) > 0 || !strings.Contains(r.Err().Error(), want) {
			t.Errorf("%q reads as %v, %v, %v, %v with %v; want %q", data, first, second, third, fourth, r.Err(), want)
		}
	}
}
