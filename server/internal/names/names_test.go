package names

import (
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func TestASCIIHasTheSameSkeletonByEitherWay(t *testing.T) {
	agree := func(t interface{ Errorf(string, ...any) }, name string) {
		if got, want := skeleton(name), anySkeleton(name); got != want {
			t.Errorf("%q has the skeleton %q, not %q", name, got, want)
		}
	}
	for a := range rune(unicode.MaxASCII + 1) {
		for b := range rune(unicode.MaxASCII + 1) {
			agree(t, string([]rune{a, b}))
		}
	}
	rapid.Check(t, func(t *rapid.T) { agree(t, rapid.StringMatching(`[ -~]{0,24}`).Draw(t, "name")) })
}
