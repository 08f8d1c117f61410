package lobby

import (
	"strconv"
	"strings"
	"unicode"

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

// Each rune of lookalikes passes for the Latin letter at the same place in lookedFor.
const (
	lookalikes = "аеорсухіјѕкмнтвԁһӏαβεζηικμνορτυχı01i|"
	lookedFor  = "aeopcyxljskmhtbdhlabezhlkmnoptyxlolll"
)

// skeleton is equal for names that a reader could take for each other.
func skeleton(name string) string {
	from, to := []rune(lookalikes), []rune(lookedFor)
	return strings.Map(func(r rune) rune {
		if r == ' ' || unicode.Is(unicode.Mn, r) {
			return -1
		}
		r = unicode.ToLower(r)
		for i := range from {
			if from[i] == r {
				return to[i]
			}
		}
		return r
	}, norm.NFKD.String(name))
}

// rename gives m the name that it asks for, cleaned, and numbered if another member's looks like it.
func (l *Lobby) rename(m *Member, typed string) {
	wanted := clean(typed, wire.MaxNameRunes)
	if skeleton(wanted) == "" {
		wanted = "Player"
	}
	taken := map[string]bool{}
	for _, other := range l.members {
		if other != m {
			taken[other.skeleton] = true
		}
	}
	m.Name, m.skeleton = wanted, skeleton(wanted)
	// A member's id is a number that few others have, so a crowd of namesakes costs no long search.
	for n := 2; taken[m.skeleton]; n = max(n+1, int(m.ID)) {
		suffix := " " + strconv.Itoa(n)
		m.Name = clean(wanted, wire.MaxNameRunes-len(suffix)) + suffix
		m.skeleton = skeleton(m.Name)
	}
}
