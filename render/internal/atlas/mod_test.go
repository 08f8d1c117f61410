package atlas

import (
	"image"
	"image/color"
	"testing"

	"ironstep/render/internal/model"
	"ironstep/render/internal/portrait"
)

// largest notes the largest picture that is written.
type largest struct{ side int }

func (l *largest) Write(area image.Rectangle, _ []byte) { l.side = max(l.side, area.Dy()) }

// FuzzMod holds that whatever passes as a mod's models can be drawn, in pictures of bounded size.
func FuzzMod(f *testing.F) {
	f.Add("version 1\nmodel a afloat\nuse wheel 0 0 0 scale=.3 stride:pitch=40\npart t .2 0 aims\nmuzzle 1 0 0")
	f.Add("version 1\nmodel a scale=-1\nbox team 0 0 0 .2 .2 0 fill:move=5 fill:scale=-1\npart e 9 9\nrod gun 0 0 0 0 0 0 0 if=dig")
	f.Add("version 1\nmaterial m colour=ffffff glow=700 gloss=-9 grain=1e-30\nmodel a facings=1\nplate m 0 1 0 0 1 0 2 0 bevel=.5 rough=.1")
	f.Fuzz(func(t *testing.T, text string) {
		written, faults := model.ReadMod(text)
		if written == nil {
			if len(faults) == 0 || faults[0].Line < 1 {
				t.Fatalf("the faults are %v", faults)
			}
			return
		}
		mod := model.OpenMod(text, written.Borrowed)
		if mod == nil {
			t.Fatalf("it does not open with what it has borrowed:\n%s", written.Borrowed)
		}
		var studio portrait.Studio
		texture := new(largest)
		a := New(mod.Library, texture, image.Pt(4096, 4096))
		a.Begin(0.8, 30, Unlimited)
		for _, m := range mod.Models[:min(len(mod.Models), 2)] {
			studio.Icon(m, 0, color.RGBA{}, 24)
			studio.Turned(m, 0.3, color.RGBA{}, 24)
			for _, part := range m.Parts {
				for _, frame := range []int{0, part.Frames() / 4, part.Frames() / 2, part.Frames() - 1} {
					a.fillReserve(key{part, frame, 0}, a.wanted(key{part, frame, 0}))
					a.Picture(part, frame, 0)
				}
			}
		}
		if texture.side > 3*maxReach {
			t.Fatalf("a picture is %d pixels high", texture.side)
		}
	})
}
