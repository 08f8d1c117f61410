package keys

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
)

func TestLabelsAreThoseOfThePlayersKeyboard(t *testing.T) {
	type press struct {
		key  ebiten.Key
		text string
	}
	const us, german, french = "Y Z Q W M ; Ctrl+1", "Z Y Q W M Ö Ctrl+1", "Y W A Z , M Ctrl+1"
	for name, c := range map[string]struct {
		locale  string
		presses []press
		want    string
	}{
		"nothing known":                {"en-GB", nil, us},
		"a German locale":              {"de_AT.UTF-8", nil, german},
		"a French locale":              {"fr", nil, french},
		"Canada":                       {"fr-CA", nil, us},
		"French Switzerland":           {"fr-CH", nil, german},
		"one German key":               {"en", []press{{ebiten.KeyH, "h"}, {ebiten.KeyMinus, "ß"}}, german},
		"one French key":               {"en", []press{{ebiten.KeyQ, "a"}, {ebiten.KeyDigit1, "&"}}, french},
		"a German with a US keyboard":  {"de", []press{{ebiten.KeyZ, "z"}}, us},
		"a switch, on a key seen":      {"en", []press{{ebiten.KeyZ, "z"}, {ebiten.KeyQ, "q"}, {ebiten.KeyQ, "a"}}, french},
		"a switch, on another key":     {"en", []press{{ebiten.KeyZ, "z"}, {ebiten.KeyY, "z"}}, german},
		"a layout that is not listed":  {"en", []press{{ebiten.KeySemicolon, "ñ"}}, "Y Z Q W M Ñ Ctrl+1"},
		"another script, or no letter": {"ru", []press{{ebiten.KeyZ, "я"}, {ebiten.KeyY, "Dead"}, {ebiten.KeyQ, ""}}, us},
	} {
		b := Defaults()
		b.Layout = NewLayout(c.locale, nil)
		for _, p := range c.presses {
			b.Layout.Learn(p.key, p.text)
		}
		for _, run := range []string{"now", "in the next run"} {
			var labels []string
			for _, a := range []Action{Rally, Sell, BuildTab, BuildTab + 1, Move, Ping, SetGroup} {
				labels = append(labels, b.Label(a))
			}
			if got := strings.Join(labels, " "); got != c.want {
				t.Errorf("%s, %s: the labels are %s, want %s", name, run, got, c.want)
			}
			b.Layout = NewLayout(c.locale, b.Layout.Seen())
		}
	}
}

func TestEveryModelHasEveryKey(t *testing.T) {
	for _, m := range models() {
		if n := utf8.RuneCountInString(m.legends); n != len(movable) {
			t.Errorf("%v has %d legends for %d keys", m.locales, n, len(movable))
		}
	}
}
