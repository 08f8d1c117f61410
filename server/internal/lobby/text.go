package lobby

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"

	"ironstep/net/wire"
)

// maxMarks is how many combining marks may follow a letter. More only pile up over other lines.
const maxMarks = 2

// clean makes typed text safe to show: one line of at most limit runes, with no control, direction or
// invisible characters, and single spaces. Everything else stays as it was typed.
func clean(typed string, limit int) string {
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
	shapes := confusables.Skeleton(norm.NFKD.String(confusables.Skeleton(name)))
	return caseless.Replace(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return r
	}, confusables.Skeleton(strings.ToLower(shapes))))
}

// looks are the skeletons of a name as it is and in lower case, which can have another shape.
type looks [2]string

func looksOf(name string) looks { return looks{skeleton(name), skeleton(strings.ToLower(name))} }

// wantedName is a typed name, cleaned.
func wantedName(typed string) string {
	if name := clean(typed, wire.MaxNameRunes); skeleton(name) != "" {
		return name
	}
	return "Player"
}

func numbered(name string, n int) string {
	suffix := " " + strconv.Itoa(n)
	return clean(name, wire.MaxNameRunes-len(suffix)) + suffix
}

// numbers reports whether a name is the wanted one with a number.
func numbers(name, wanted string) bool {
	n, err := strconv.Atoi(name[strings.LastIndex(name, " ")+1:])
	return err == nil && name == numbered(wanted, n)
}

// rename gives m the name that it asks for, cleaned, and numbered if another member's looks like it.
func (l *Lobby) rename(m *Member, typed string) {
	wanted := wantedName(typed)
	taken := map[string]bool{}
	for _, other := range l.members {
		if other != m {
			taken[other.looks[0]], taken[other.looks[1]] = true, true
		}
	}
	m.Name, m.looks = wanted, looksOf(wanted)
	// A member's id is a number that few others have, so a crowd of namesakes costs no long search.
	for n := 2; taken[m.looks[0]] || taken[m.looks[1]]; n = max(n+1, int(m.ID)) {
		m.Name = numbered(wanted, n)
		m.looks = looksOf(m.Name)
	}
}
