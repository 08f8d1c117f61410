//go:build !js

package textedit

import (
	"image"
	"log/slog"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/exp/textinput"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
)

// native types with the desktop's input method, which delivers all text: key
// events here carry none.
type native struct {
	Plain
	composer textinput.Composer
	line     *Line
	caret    image.Rectangle
	tick     int64 // when the composer last ran
	composed bool  // and whether that tick's keys belonged to a composition
	paste    platform.Task[string]
}

// System returns the system's keyboard.
func System() Keyboard {
	k := &native{}
	k.composer.OnNewSession = func() *textinput.SessionOptions { return &textinput.SessionOptions{CaretBounds: k.caret} }
	k.composer.OnComposition = func(c *textinput.Composition) { k.line.Preedit = c.Text() }
	k.composer.OnCommit = func(c *textinput.Commit) { k.line.Insert(c.Text()) }
	return k
}

func (k *native) Type(line *Line, key input.Event, caret image.Rectangle) bool {
	k.line, k.caret = line, caret
	if tick := ebiten.Tick(); tick != k.tick {
		k.tick, k.composed = tick, line.Preedit != ""
		if _, err := k.composer.Update(); err != nil {
			slog.Warn("input method failed", "err", err)
		}
		k.composed = k.composed || line.Preedit != ""
	}
	if text, ok := k.paste.Poll(); ok {
		line.Insert(text)
	}
	if k.composed {
		return true
	}
	shortcut := key.Kind == input.KeyDown && key.Mods == input.Ctrl
	switch selection := line.Selection(); {
	case shortcut && key.Key == ebiten.KeyV:
		k.paste = platform.Start(platform.Paste)
	case shortcut && (key.Key == ebiten.KeyC || key.Key == ebiten.KeyX) && selection != "":
		platform.Start(func() error { return platform.Copy(selection) })
		if key.Key == ebiten.KeyX {
			line.Insert("")
		}
	default:
		line.Press(key)
	}
	return false
}

func (k *native) Close() {
	k.composer.Cancel()
	k.paste = nil
}
