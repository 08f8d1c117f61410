package wire

import (
	"crypto/rand"
	"fmt"
	"strings"
	"unicode"
)

// codeAlphabet leaves out 0, 1, I and O, which are misread. Its length divides 256.
const codeAlphabet = "23456789ABCDEFGHJKLMNPQRSTUVWXYZ"

const minCode, newCode, maxCode = 3, 6, 16

// NewRoomCode returns one of a billion room codes, at random.
func NewRoomCode() string {
	var code [newCode]byte
	rand.Read(code[:])
	for i, b := range code {
		code[i] = codeAlphabet[int(b)%len(codeAlphabet)]
	}
	return string(code[:])
}

// ParseRoomCode takes a code as a person typed it, in any letter case or width and with stray spaces
// or dashes, and returns it as routes have it: 3 to 16 capitals and digits.
func ParseRoomCode(typed string) (string, error) {
	code := strings.Map(func(r rune) rune {
		if r >= '！' && r <= '～' { // the full-width forms that a Chinese input method types
			r -= '！' - '!'
		}
		if r == '-' || unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) {
			return -1
		}
		return unicode.ToUpper(r)
	}, typed)
	foreign := func(r rune) bool { return (r < 'A' || r > 'Z') && (r < '0' || r > '9') }
	if len(code) < minCode || len(code) > maxCode || strings.ContainsFunc(code, foreign) {
		return "", fmt.Errorf("%.40q is not a room code, which has %d to %d letters and digits", typed, minCode, maxCode)
	}
	return code, nil
}
