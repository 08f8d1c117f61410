package textedit

import (
	"testing"
	"unicode/utf8"

	"github.com/hajimehoshi/ebiten/v2"
	"pgregory.net/rapid"

	"ironstep/game/internal/kit/input"
)

func key(k ebiten.Key, mods input.Mods) input.Event {
	return input.Event{Kind: input.KeyDown, Key: k, Mods: mods}
}

func TestEditing(t *testing.T) {
	l := Line{Limit: 20}
	for _, step := range []struct {
		do              func()
		text, selection string
	}{
		{func() { l.Insert("go\u202e left 坦克\r\n") }, "go left 坦克", ""},
		{func() { l.Press(key(ebiten.KeyBackspace, 0)) }, "go left 坦", ""},
		{func() { l.Press(key(ebiten.KeyBackspace, input.Ctrl)) }, "go left ", ""},
		{func() { l.Press(key(ebiten.KeyArrowLeft, input.Ctrl|input.Shift)) }, "go left ", "left "},
		{func() { l.Insert("right") }, "go right", ""},
		{func() { l.Press(key(ebiten.KeyHome, 0)); l.Press(key(ebiten.KeyDelete, input.Ctrl)) }, "right", ""},
		{func() { l.Press(key(ebiten.KeyA, input.Ctrl)) }, "right", "right"},
		{func() { l.Digits = true; l.Insert("4x2") }, "42", ""},
	} {
		if step.do(); l.Text != step.text || l.Selection() != step.selection {
			t.Fatalf("got %q with %q selected, want %q with %q", l.Text, l.Selection(), step.text, step.selection)
		}
	}
}

func TestNoKeysBreakALine(t *testing.T) {
	keys := []ebiten.Key{ebiten.KeyArrowLeft, ebiten.KeyArrowRight, ebiten.KeyHome, ebiten.KeyEnd, ebiten.KeyBackspace, ebiten.KeyDelete, ebiten.KeyA}
	rapid.Check(t, func(t *rapid.T) {
		l := Line{Limit: 12}
		for range 40 {
			if rapid.Bool().Draw(t, "types") {
				l.Insert(rapid.StringN(0, 6, -1).Draw(t, "text"))
			} else {
				l.Press(key(rapid.SampledFrom(keys).Draw(t, "key"), input.Mods(rapid.IntRange(0, 7).Draw(t, "mods"))))
			}
			if !utf8.ValidString(l.Text[:l.Caret]) || !utf8.ValidString(l.Selection()) || utf8.RuneCountInString(l.Text) > l.Limit {
				t.Fatalf("%+v", l)
			}
		}
	})
}
