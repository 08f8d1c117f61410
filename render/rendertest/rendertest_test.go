package rendertest_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/pixels"
	"ironstep/render/rendertest"
)

func TestMain(m *testing.M) { rendertest.Main(m) }

func TestCaptureReadsWhatWasDrawn(t *testing.T) {
	blank := rendertest.Capture(t, 8, 8, func(*ebiten.Image) {})
	marked := rendertest.Capture(t, 8, 8, func(dst *ebiten.Image) {
		dst.SubImage(image.Rect(0, 0, 3, 2)).(*ebiten.Image).Fill(color.White)
	})
	if got := pixels.Differ(blank, marked, blank.Rect, 0); got != 6 {
		t.Errorf("%d pixels differ, want 6", got)
	}
	if got := pixels.Differ(blank, marked, image.Rect(3, 0, 8, 8), 0); got != 0 {
		t.Errorf("%d pixels differ beside the mark", got)
	}
}
