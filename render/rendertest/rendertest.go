// Package rendertest lets a package's tests read the pixels that they draw.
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

// NeedPixels skips the test when nothing can be drawn. With CI=true it fails
// the test instead.
func NeedPixels(t testing.TB) {
	t.Helper()
	err := displayMissing()
	if err == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		t.Fatal(err)
	}
	t.Skip(err)
}

// Capture returns what draw puts on a new, clear image. It calls NeedPixels.
func Capture(t testing.TB, width, height int, draw func(dst *ebiten.Image)) *image.RGBA {
	t.Helper()
	NeedPixels(t)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	dst := ebiten.NewImageWithOptions(picture.Rect, &ebiten.NewImageOptions{Unmanaged: true})
	defer dst.Deallocate()
	draw(dst)
	dst.ReadPixels(picture.Pix)
	return picture
}

// Differ counts the pixels inside area at which some channel of two pictures
// is more than tolerance apart.
func Differ(a, b *image.RGBA, area image.Rectangle, tolerance uint8) int {
	apart := func(p, q uint8) bool { return max(p, q)-min(p, q) > tolerance }
	area = area.Intersect(a.Rect).Intersect(b.Rect)
	count := 0
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			p, q := a.RGBAAt(x, y), b.RGBAAt(x, y)
			if apart(p.R, q.R) || apart(p.G, q.G) || apart(p.B, q.B) || apart(p.A, q.A) {
				count++
			}
		}
	}
	return count
}
