package keys

import (
	"fmt"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Chord is a key with the modifiers that are held when it goes down.
type Chord struct {
	Key              ebiten.Key
	Ctrl, Alt, Shift bool
}

// Parse reads what String writes, such as "Ctrl+Digit1".
func Parse(text string) (Chord, error) {
	var c Chord
	name := text
	name, c.Ctrl = strings.CutPrefix(name, "Ctrl+")
	name, c.Alt = strings.CutPrefix(name, "Alt+")
	name, c.Shift = strings.CutPrefix(name, "Shift+")
	if c.Key.UnmarshalText([]byte(name)) != nil || IsModifier(c.Key) {
		return Chord{}, fmt.Errorf("%q is not a key that can be bound", text)
	}
	return c, nil
}

// IsModifier reports whether k only modifies other keys, and so cannot be bound.
func IsModifier(k ebiten.Key) bool {
	switch k {
	case ebiten.KeyControl, ebiten.KeyControlLeft, ebiten.KeyControlRight,
		ebiten.KeyAlt, ebiten.KeyAltLeft, ebiten.KeyAltRight,
		ebiten.KeyShift, ebiten.KeyShiftLeft, ebiten.KeyShiftRight,
		ebiten.KeyMeta, ebiten.KeyMetaLeft, ebiten.KeyMetaRight:
		return true
	}
	return false
}

// String is the stored form.
func (c Chord) String() string { return c.modifiers() + c.Key.String() }

func (c Chord) modifiers() string {
	var s string
	if c.Ctrl {
		s += "Ctrl+"
	}
	if c.Alt {
		s += "Alt+"
	}
	if c.Shift {
		s += "Shift+"
	}
	return s
}

// caps is what a US keyboard prints on the keys whose names say something else.
var caps = [...]string{
	ebiten.KeyArrowLeft: "←", ebiten.KeyArrowRight: "→", ebiten.KeyArrowUp: "↑", ebiten.KeyArrowDown: "↓",
	ebiten.KeyBackquote: "`", ebiten.KeyQuote: "'", ebiten.KeyPeriod: ".", ebiten.KeyComma: ",",
	ebiten.KeySlash: "/", ebiten.KeyBackslash: `\`, ebiten.KeySemicolon: ";",
	ebiten.KeyBracketLeft: "[", ebiten.KeyBracketRight: "]", ebiten.KeyEqual: "=", ebiten.KeyMinus: "-",
	ebiten.KeyNumpadAdd: "Num +", ebiten.KeyNumpadSubtract: "Num -",
	ebiten.KeyEscape: "Esc", ebiten.KeyPageUp: "PgUp", ebiten.KeyPageDown: "PgDn",
}

// usCap is what a US keyboard prints on k.
func usCap(k ebiten.Key) string {
	if int(k) < len(caps) && caps[k] != "" {
		return caps[k]
	}
	return strings.TrimPrefix(k.String(), "Digit")
}
