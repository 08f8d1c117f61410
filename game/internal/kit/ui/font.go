package ui

import (
	"fmt"
	"image"
	"math"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"ironstep/assets"
)

type face uint8

const (
	regular face = iota
	bold
	faceCount
)

const (
	// em is the size at which outlines and metrics are read, before scaling.
	em = fixed.Int26_6(1024 << 6)
	// capHeight is Inter's, in ems.
	capHeight = 0.727
	// maxKernPairs bounds the cache that chat could otherwise grow for ever.
	maxKernPairs = 1 << 14
)

type glyph struct {
	font    *sfnt.Font
	index   sfnt.GlyphIndex // 0 is the box that stands for a missing glyph
	advance float64         // in ems
}

// The caches' keys are packed into integers, which maps look up several times faster than structs.
type (
	glyphKey uint32 // a rune and a face
	kernKey  uint64 // two glyphs and a face
)

// fonts finds and rasterises glyphs. Latin, Greek, Cyrillic and Chinese need no
// shaping, and doing without a shaper keeps the download small.
type fonts struct {
	latin   [faceCount]*sfnt.Font
	chinese *sfnt.Font // until SetChinese, only the language's own name
	wanted  bool
	glyphs  map[glyphKey]glyph
	kerning map[kernKey]float64
	buffer  sfnt.Buffer
	raster  vector.Rasterizer
}

func newFonts() *fonts {
	parse := func(name string) *sfnt.Font {
		f, err := sfnt.Parse(assets.Font(name))
		if err != nil {
			panic(fmt.Sprintf("ui: embedded font %s: %v", name, err))
		}
		return f
	}
	return &fonts{
		latin:   [faceCount]*sfnt.Font{parse("Inter-Medium.otf"), parse("Inter-Bold.otf")},
		chinese: parse("NotoSansSC-Name.otf"),
		glyphs:  map[glyphKey]glyph{},
		kerning: map[kernKey]float64{},
	}
}

// WantsChinese reports whether some text has needed the Chinese font.
func (u *UI) WantsChinese() bool { return u.fonts.wanted }

// SetChinese installs the Chinese font.
func (u *UI) SetChinese(otf []byte) error {
	f, err := sfnt.Parse(otf)
	if err != nil {
		return fmt.Errorf("reading the Chinese font: %w", err)
	}
	u.fonts.chinese, u.atlas.stale = f, true
	clear(u.fonts.glyphs)
	return nil
}

// HasGlyph reports whether the installed fonts can draw r.
func (u *UI) HasGlyph(r rune) bool { return u.fonts.glyph(regular, r).index != 0 }

// wide reports whether r belongs to Chinese text, where lines break anywhere.
func wide(r rune) bool { return r >= 0x2e80 && r <= 0x9fff || r >= 0xff00 && r <= 0xffef }

func (f *fonts) glyph(face face, r rune) glyph {
	key := glyphKey(r)<<8 | glyphKey(face)
	if g, ok := f.glyphs[key]; ok {
		return g
	}
	if unicode.IsControl(r) {
		r = ' '
	}
	g := glyph{font: f.latin[face]}
	// A font that cannot be read for r gives index 0 and no advance.
	if g.index, _ = g.font.GlyphIndex(&f.buffer, r); g.index == 0 {
		g.font = f.chinese
		g.index, _ = g.font.GlyphIndex(&f.buffer, r)
		f.wanted = f.wanted || g.index == 0 && wide(r)
	}
	advance, _ := g.font.GlyphAdvance(&f.buffer, g.index, em, font.HintingNone)
	g.advance = float64(advance) / float64(em)
	f.glyphs[key] = g
	return g
}

func (f *fonts) kern(face face, a, b glyph) float64 {
	if a.font != f.latin[face] || b.font != a.font {
		return 0
	}
	key := kernKey(a.index)<<24 | kernKey(b.index)<<8 | kernKey(face)
	k, ok := f.kerning[key]
	if !ok {
		if len(f.kerning) == maxKernPairs {
			clear(f.kerning)
		}
		v, _ := a.font.Kern(&f.buffer, a.index, b.index, em, font.HintingNone) // most pairs have none
		k = float64(v) / float64(em)
		f.kerning[key] = k
	}
	return k
}

// rasterize draws g at size pixels to the em, shifted right by part of a pixel.
func (f *fonts) rasterize(g glyph, face face, size, shift float64) *image.Alpha {
	segments, err := g.font.LoadGlyph(&f.buffer, g.index, em, nil)
	if err != nil || len(segments) == 0 {
		return &image.Alpha{}
	}
	k, ky, thicken := size/float64(em), size/float64(em), 0.0
	if g.font != f.chinese {
		ky *= math.Round(size*capHeight) / (size * capHeight) // capitals fill whole pixels
	} else if face == bold {
		thicken = size / 32 // there is one Chinese weight
	}
	box := segments.Bounds()
	bounds := image.Rect(int(math.Floor(float64(box.Min.X)*k+shift)), int(math.Floor(float64(box.Min.Y)*ky)),
		int(math.Ceil(float64(box.Max.X)*k+shift+thicken)), int(math.Ceil(float64(box.Max.Y)*ky)))
	f.raster.Reset(bounds.Dx(), bounds.Dy())
	trace := func(dx float64) {
		at := func(p fixed.Point26_6) (x, y float32) {
			return float32(float64(p.X)*k + dx - float64(bounds.Min.X)), float32(float64(p.Y)*ky - float64(bounds.Min.Y))
		}
		for _, s := range segments {
			x0, y0 := at(s.Args[0])
			x1, y1 := at(s.Args[1])
			x2, y2 := at(s.Args[2])
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				f.raster.MoveTo(x0, y0)
			case sfnt.SegmentOpLineTo:
				f.raster.LineTo(x0, y0)
			case sfnt.SegmentOpQuadTo:
				f.raster.QuadTo(x0, y0, x1, y1)
			case sfnt.SegmentOpCubeTo:
				f.raster.CubeTo(x0, y0, x1, y1, x2, y2)
			}
		}
	}
	trace(shift)
	if thicken > 0 {
		trace(shift + thicken)
	}
	img := image.NewAlpha(bounds)
	f.raster.Draw(img, bounds, image.Opaque, image.Point{})
	for i, v := range img.Pix { // light text on a dark ground looks thin without this gamma
		img.Pix[i] = v + uint8(int(v)*(255-int(v))/700)
	}
	return img
}
