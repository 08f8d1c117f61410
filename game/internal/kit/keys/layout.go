package keys

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
)

// movable lists the keys whose legends differ between layouts, by what a US keyboard prints on them.
// Digits are left out: every layout prints them, even one that needs Shift to type them.
const movable = "`-=QWERTYUIOP[]ASDFGHJKL;'\\ZXCVBNM,./"

// model is a common layout: the legends of the movable keys, in their order.
type model struct {
	locales []string // in which it is usual: languages, or languages with a region
	legends string
}

// models lists the US layout first. Of those that fit equally well, the earlier is taken.
func models() []model {
	return []model{
		{[]string{"fr-ca"}, movable},
		{[]string{"de"}, "^ß´QWERTZUIOPÜ+ASDFGHJKLÖÄ#YXCVBNM,.-"},
		{[]string{"fr"}, "²)=AZERTYUIOP^$QSDFGHJKLMÙ*WXCVBN,;:!"},
		{[]string{"de-ch", "fr-ch"}, "§'^QWERTZUIOPÜ¨ASDFGHJKLÖÄ$YXCVBNM,.-"},
	}
}

// legend returns what the model prints on a key, which is named by its US legend.
func (m model) legend(us string) string {
	if i := place(us); i >= 0 {
		return string([]rune(m.legends)[i])
	}
	return us
}

// place returns a key's index in movable, or -1.
func place(us string) int {
	if len(us) != 1 {
		return -1
	}
	return strings.Index(movable, us)
}

// Layout is what is printed on the player's keys. Most browsers tell of a key only when it is pressed,
// so the others are taken from the common layout that fits best. The zero Layout is the US one.
type Layout struct {
	seen map[string]string // by the key's US legend
	// usual is the model for the player's locale, and best the one that most agrees with seen.
	usual, best int
}

// NewLayout returns the layout that is usual in a locale such as "de-AT", corrected by what Seen has returned.
func NewLayout(locale string, seen map[string]string) Layout {
	l := Layout{seen: map[string]string{}}
	locale, _, _ = strings.Cut(strings.ReplaceAll(strings.ToLower(locale), "_", "-"), ".")
	language, _, _ := strings.Cut(locale, "-")
	for _, name := range []string{language, locale} {
		if i := slices.IndexFunc(models(), func(m model) bool { return slices.Contains(m.locales, name) }); i >= 0 {
			l.usual = i
		}
	}
	for us, text := range seen {
		if legend, ok := legendOf(text); ok && place(us) >= 0 {
			l.seen[us] = legend
		}
	}
	l.choose()
	return l
}

// legendOf returns what is printed on a key that types text. Keyboards for other scripts bear the
// US legends too, and those are the ones shown.
func legendOf(text string) (string, bool) {
	r, size := utf8.DecodeRuneInString(text)
	foreign := unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) || unicode.IsMark(r)
	return strings.ToUpper(text), size == len(text) && r != utf8.RuneError && unicode.IsPrint(r) && r != ' ' && !foreign
}

// Learn takes note that a key types text with no modifier, and reports whether that is news.
func (l *Layout) Learn(key ebiten.Key, text string) bool {
	us := usCap(key)
	legend, ok := legendOf(text)
	if !ok || place(us) < 0 || l.seen[us] == legend {
		return false
	}
	for other, printed := range l.seen {
		if other == us || printed == legend { // the player has switched to another layout
			l.seen = nil
		}
	}
	if l.seen == nil {
		l.seen = map[string]string{}
	}
	l.seen[us] = legend
	l.choose()
	return true
}

func (l *Layout) choose() {
	agreement := func(m model) (n int) {
		for us, legend := range l.seen {
			if m.legend(us) == legend {
				n++
			}
		}
		return n
	}
	all := models()
	l.best = l.usual
	for i, m := range all {
		if agreement(m) > agreement(all[l.best]) {
			l.best = i
		}
	}
}

// Seen returns what has been learnt, for storage. The caller must not change it.
func (l *Layout) Seen() map[string]string { return l.seen }

// Label is a chord as it is shown to the player, such as "Ctrl+1".
func (l *Layout) Label(c Chord) string {
	us := usCap(c.Key)
	return c.modifiers() + cmp.Or(l.seen[us], models()[l.best].legend(us))
}
