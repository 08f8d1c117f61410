// Package textedit edits text, mostly of one line, with the system's keyboard, input
// method and clipboard. It imports input and platform, and draws nothing.
package textedit

import (
	"image"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
)

// Keyboard connects a Line to the system. Rectangles are in device pixels.
type Keyboard interface {
	// Type applies key, which may be empty, and whatever the input method has
	// produced. It is called in every pass until Close, and reports whether the
	// input method used the key up.
	Type(line *Line, key input.Event, caret image.Rectangle) bool
	// Close ends the editing.
	Close()
	// Offer lists the fields on screen, because a phone shows its keyboard only
	// during the tap itself.
	Offer(fields []image.Rectangle)
}

// Line is a text being edited. Caret and Anchor are byte offsets; the selection
// lies between them.
type Line struct {
	Text          string
	Caret, Anchor int
	Preedit       string // what the input method is composing at the caret
	Limit         int    // characters
	Digits        bool   // it takes nothing else
	Multiline     bool   // it takes line ends and tabs too
}

// Selection returns the selected text.
func (l *Line) Selection() string { return l.Text[min(l.Caret, l.Anchor):max(l.Caret, l.Anchor)] }

// Insert replaces the selection with as much of text as the limit allows,
// less its control characters.
func (l *Line) Insert(text string) {
	before, after := l.Text[:min(l.Caret, l.Anchor)], l.Text[max(l.Caret, l.Anchor):]
	room := l.Limit - utf8.RuneCountInString(before) - utf8.RuneCountInString(after)
	before += strings.Map(func(r rune) rune {
		if room <= 0 || l.Digits && (r < '0' || r > '9') || unicode.IsControl(r) && (!l.Multiline || r != '\n' && r != '\t') || unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		room--
		return r
	}, text)
	l.Text, l.Caret, l.Anchor = before+after, len(before), len(before)
}

// Press applies a key that types, deletes, selects or moves the caret.
func (l *Line) Press(key input.Event) {
	if key.Kind == input.None {
		return
	}
	selecting, word := key.Mods&input.Shift != 0, key.Mods&(input.Ctrl|input.Alt) != 0
	move := func(to int) {
		if l.Caret = to; !selecting {
			l.Anchor = to
		}
	}
	switch {
	case key.Text != "":
		l.Insert(key.Text)
	case key.Key == ebiten.KeyA && key.Mods == input.Ctrl:
		l.Anchor, l.Caret = 0, len(l.Text)
	case key.Key == ebiten.KeyHome && word:
		move(0)
	case key.Key == ebiten.KeyEnd && word:
		move(len(l.Text))
	case key.Key == ebiten.KeyHome:
		move(l.lineStart(l.Caret))
	case key.Key == ebiten.KeyEnd:
		move(l.lineEnd(l.Caret))
	case l.Multiline && (key.Key == ebiten.KeyEnter || key.Key == ebiten.KeyNumpadEnter):
		l.Insert("\n")
	case l.Multiline && linesDown[key.Key] != 0:
		move(l.below(linesDown[key.Key]))
	case key.Key == ebiten.KeyArrowLeft:
		move(l.previous(word))
	case key.Key == ebiten.KeyArrowRight:
		move(l.next(word))
	case key.Key == ebiten.KeyBackspace:
		l.erase(l.previous(word))
	case key.Key == ebiten.KeyDelete:
		l.erase(l.next(word))
	}
}

const pageLines = 20

var linesDown = map[ebiten.Key]int{ebiten.KeyArrowUp: -1, ebiten.KeyArrowDown: 1, ebiten.KeyPageUp: -pageLines, ebiten.KeyPageDown: pageLines}

func (l *Line) lineStart(at int) int { return strings.LastIndexByte(l.Text[:at], '\n') + 1 }

func (l *Line) lineEnd(at int) int {
	rest, _, _ := strings.Cut(l.Text[at:], "\n")
	return at + len(rest)
}

// below returns the place in the caret's column some lines down, or up.
func (l *Line) below(lines int) int {
	at := l.lineStart(l.Caret)
	column := utf8.RuneCountInString(l.Text[at:l.Caret])
	for ; lines < 0 && at > 0; lines++ {
		at = l.lineStart(at - 1)
	}
	for ; lines > 0 && l.lineEnd(at) < len(l.Text); lines-- {
		at = l.lineEnd(at) + 1
	}
	characters := []rune(l.Text[at:l.lineEnd(at)])
	return at + len(string(characters[:min(column, len(characters))]))
}

// erase removes the selection, or else the text between the caret and to.
func (l *Line) erase(to int) {
	if l.Caret == l.Anchor {
		l.Anchor = to
	}
	l.Insert("")
}

func (l *Line) previous(word bool) int {
	before := l.Text[:l.Caret]
	if word {
		return strings.LastIndexAny(strings.TrimRight(before, " \n"), " \n") + 1
	}
	_, size := utf8.DecodeLastRuneInString(before)
	return l.Caret - size
}

func (l *Line) next(word bool) int {
	after := l.Text[l.Caret:]
	if word {
		return min(l.Caret+strings.IndexAny(after+" ", " \n")+1, len(l.Text))
	}
	_, size := utf8.DecodeRuneInString(after)
	return l.Caret + size
}

// Plain is a Keyboard with no input method and no clipboard: it takes its
// text from key events alone.
type Plain struct{}

// Type implements Keyboard.
func (Plain) Type(line *Line, key input.Event, _ image.Rectangle) bool {
	line.Press(key)
	return false
}

// Close implements Keyboard.
func (Plain) Close() {}

// Offer implements Keyboard.
func (Plain) Offer([]image.Rectangle) {}
