// Package names makes players' text safe to show, and tells which names look alike. It may import net/wire.
package names

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"

	"ironstep/net/wire"
)

// maxMarks is how many combining marks may follow a letter. More only pile up over other lines.
const maxMarks = 2

// Clean makes typed text safe to show: one line of at most limit runes, with no control, direction or
// invisible characters, and single spaces. Everything else stays as it was typed.
func Clean(typed string, limit int) string {
	var text []rune
	marks := 0
	for _, r := range norm.NFC.String(typed) {
		switch {
		case unicode.IsSpace(r):
			if len(text) == 0 || text[len(text)-1] == ' ' {
				continue
			}
			r = ' '
		case invisible(r):
			continue
		}
		if marks++; !unicode.Is(unicode.M, r) {
			marks = 0
		}
		if marks <= maxMarks && len(text) < limit {
			text = append(text, r)
		}
	}
	return strings.TrimRight(string(text), " ")
}

func invisible(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsControl(r)
	}
	const brailleBlank = '\u2800'
	return r == brailleBlank || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Variation_Selector,
		unicode.Other_Default_Ignorable_Code_Point, unicode.Noncharacter_Code_Point)
}

// caseless joins the letters that Unicode's table of confusables keeps apart, mostly for their height.
var caseless = strings.NewReplacer(
	"i", "l", "ꮖ", "l", "ᴀ", "a", "ʙ", "b", "ß", "b", "ƅ", "b", "ᴅ", "d", "ᴇ", "e", "ꞓ", "e", "ɢ", "g", "ʜ", "h", "ᴊ", "j",
	"ĸ", "k", "ʟ", "l", "ʍ", "rn", "ɴ", "n", "ᴘ", "p", "ʀ", "r", "ᴛ", "t", "χ", "x", " ", "",
)

// skeleton is equal for names that a reader could take for each other.
func skeleton(name string) string {
	var shapes strings.Builder
	for _, r := range name {
		if r > unicode.MaxASCII {
			return anySkeleton(name)
		}
		shapes.WriteString(asciiSkeletons()[r])
	}
	return shapes.String()
}

// asciiSkeletons spares most names the work of anySkeleton: these characters keep their shapes beside each other.
var asciiSkeletons = sync.OnceValue(func() *[unicode.MaxASCII + 1]string {
	var all [unicode.MaxASCII + 1]string
	for r := range all {
		all[r] = anySkeleton(string(rune(r)))
	}
	return &all
})

func anySkeleton(name string) string {
	shapes := confusables.Skeleton(norm.NFKD.String(confusables.Skeleton(name)))
	return caseless.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, confusables.Skeleton(strings.ToLower(shapes))))
}

// Looks are the skeletons of a name as it is and in lower case, which can have another shape.
type Looks [2]string

// LooksOf returns the Looks of a name. Two names that share one could be taken for each other.
func LooksOf(name string) Looks { return Looks{skeleton(name), skeleton(strings.ToLower(name))} }

// Wanted is a typed name, cleaned.
func Wanted(typed string) string {
	if name := Clean(typed, wire.MaxNameRunes); skeleton(name) != "" {
		return name
	}
	return "Player"
}

// Numbered returns a name with a number after it, within the length of a name.
func Numbered(name string, n int) string {
	suffix := " " + strconv.Itoa(n)
	return Clean(name, wire.MaxNameRunes-len(suffix)) + suffix
}

// Numbers reports whether a name is the wanted one with a number.
func Numbers(name, wanted string) bool {
	n, err := strconv.Atoi(name[strings.LastIndex(name, " ")+1:])
	return err == nil && name == Numbered(wanted, n)
}

// Alike reports whether a reader could take one name for the other.
func Alike(a, b string) bool {
	these, those := LooksOf(a), LooksOf(b)
	return slices.Contains(those[:], these[0]) || slices.Contains(those[:], these[1])
}
