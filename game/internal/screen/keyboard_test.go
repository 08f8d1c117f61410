package screen

import (
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
)

func TestWhatIsLearntOfAKeyboardLasts(t *testing.T) {
	sample, err := os.ReadFile("testdata/keyboard-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	storage := platform.Memory{keyboardKey: sample}
	run := func(sell string) *Env {
		t.Helper()
		env := NewEnv(ui.New(textedit.Plain{}), storage, "")
		if got := env.Keys.Label(keys.Sell); got != sell {
			t.Errorf("Sell is on %s, want %s", got, sell)
		}
		return env
	}
	run("Y").LearnKeyboard([]input.Legend{{Key: ebiten.KeyW, Text: "z"}})
	run("W")
}
