// Package rendertest lets a package's tests read the pixels that they draw.
// The tests of both render and game need it, so it cannot be internal to either.
// It imports Ebitengine and nothing of ours.
//
//	func TestMain(m *testing.M) { rendertest.Main(m) }
//
//	func TestSomething(t *testing.T) {
//		picture := rendertest.Capture(t, 320, 200, func(dst *ebiten.Image) { ... })
//	}
//
// Natively the tests draw on an Xvfb display of their own. Built for js/wasm
// they draw on the page that loads them.
package rendertest

import (
	"fmt"
	"image"
	"os"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"
)

// Main runs the tests inside Ebitengine's loop, and exits. Without a display
// to draw on it runs them all the same, and those that need pixels skip.
func Main(m *testing.M) {
	if displayMissing() != nil {
		os.Exit(m.Run())
	}
	closeDisplay, err := openDisplay()
	game := &testGame{m: m, status: 1}
	if err == nil {
		ebiten.SetWindowSize(64, 64)
		ebiten.SetRunnableOnUnfocused(true)
		err = ebiten.RunGame(game)
		closeDisplay()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "rendertest:", err)
	}
	os.Exit(game.status)
}

type testGame struct {
	m      *testing.M
	status int
}

func (g *testGame) Update() error {
	g.status = g.m.Run()
	return ebiten.Termination
}

func (*testGame) Draw(*ebiten.Image) {}

func (*testGame) Layout(width, height int) (int, int) { return width, height }

// Capture returns what draw puts on a new, clear image. When nothing can be
// drawn it skips the test, or with CI=true fails it.
func Capture(t testing.TB, width, height int, draw func(dst *ebiten.Image)) *image.RGBA {
	t.Helper()
	if err := displayMissing(); err != nil {
		if os.Getenv("CI") == "true" {
			t.Fatal(err)
		}
		t.Skip(err)
	}
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	dst := ebiten.NewImageWithOptions(picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	defer dst.Deallocate()
	draw(dst)
	dst.ReadPixels(picture.Pix)
	return picture
}
