package ui

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// atlasSize bounds the texture at 16 MB: some 2,000 Chinese glyphs at 4K.
const atlasSize = 2040 // with Ebitengine's padding, within 2,048

// solid is a texel inside the atlas's block of white, which shapes are drawn with.
func solid() image.Point { return image.Pt(2, 2) }

// mask is a glyph or an icon in the atlas.
type mask struct {
	src    image.Rectangle
	offset image.Point // of its top left corner from its origin
}

type iconKey struct {
	icon   Icon
	pixels int
}

// letterKey is packed, as a glyphKey is.
type letterKey uint64

// letterAt names a glyph at a size in quarters of a device pixel, and at a position of the pen within a pixel.
func letterAt(r rune, face face, quarters uint16, phase uint8) letterKey {
	return letterKey(r)<<32 | letterKey(quarters)<<16 | letterKey(face)<<8 | letterKey(phase)
}

type patch struct {
	at  image.Rectangle
	pix []byte
}

// atlas packs masks on shelves, each rasterised at the size it is shown. When
// it is full it starts afresh at the next pass.
type atlas struct {
	texture *ebiten.Image // made by the first upload
	icons   map[iconKey]mask
	letters map[letterKey]mask
	pending []patch
	pen     image.Point
	shelf   int // the height of the shelf being filled
	stale   bool
}

func (a *atlas) recycle() {
	if !a.stale {
		return
	}
	*a = atlas{texture: a.texture, icons: map[iconKey]mask{}, letters: map[letterKey]mask{}}
	block := image.NewAlpha(image.Rect(0, 0, 4, 4))
	for i := range block.Pix {
		block.Pix[i] = 0xff
	}
	a.place(block)
}

// maskOf returns the mask for key in one of the atlas's maps, calling draw the first time. The bounds of
// draw's image are relative to the mask's origin.
func maskOf[K comparable](a *atlas, masks map[K]mask, key K, draw func() *image.Alpha) mask {
	m, ok := masks[key]
	if !ok {
		m = a.place(draw())
		masks[key] = m
	}
	return m
}

func (a *atlas) place(img *image.Alpha) mask {
	size := img.Rect.Size()
	if img.Rect.Empty() {
		return mask{}
	}
	if a.pen.X+size.X > atlasSize {
		a.pen, a.shelf = image.Pt(0, a.pen.Y+a.shelf), 0
	}
	if a.pen.Y+size.Y > atlasSize || size.X > atlasSize {
		a.stale = true
		return mask{}
	}
	at := image.Rectangle{Min: a.pen, Max: a.pen.Add(size)}
	a.pen.X, a.shelf = a.pen.X+size.X+1, max(a.shelf, size.Y+1)
	pix := make([]byte, 0, 4*len(img.Pix))
	for _, v := range img.Pix {
		pix = append(pix, v, v, v, v)
	}
	a.pending = append(a.pending, patch{at, pix})
	return mask{at, img.Rect.Min}
}

func (a *atlas) upload() *ebiten.Image {
	if a.texture == nil {
		a.texture = ebiten.NewImage(atlasSize, atlasSize)
	}
	for _, p := range a.pending {
		a.texture.SubImage(p.at).(*ebiten.Image).WritePixels(p.pix)
	}
	a.pending = nil
	return a.texture
}
