package paint

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// Kept is a buffer that lasts from frame to frame, and whose pixels can follow the ground as the camera pans.
type Kept struct {
	Image *ebiten.Image // nil until it has been fitted
	spare *ebiten.Image
}

// Fit gives it a size. If that is a new one, it is blank.
func (k *Kept) Fit(size image.Point) { k.Image = Refit(k.Image, size) }

// Scroll moves its pixels, and leaves those that are Uncovered undefined.
func (k *Kept) Scroll(s *Stage, shift image.Point) {
	if shift == (image.Point{}) {
		return
	}
	k.Image, k.spare = Refit(k.spare, k.Image.Bounds().Size()), k.Image
	moved := ebiten.DrawImageOptions{Blend: ebiten.BlendCopy}
	moved.GeoM.Translate(float64(shift.X), float64(shift.Y))
	k.Image.DrawImage(k.spare, &moved)
	s.Calls++
}

// Free releases its memory. It can be fitted again.
func (k *Kept) Free() {
	Free(k.Image, k.spare)
	*k = Kept{}
}

// Uncovered returns the parts of whole that it no longer covers once it has moved by shift. Some are empty.
func Uncovered(whole image.Rectangle, shift image.Point) [4]image.Rectangle {
	kept := whole.Add(shift).Intersect(whole)
	if kept.Empty() {
		return [4]image.Rectangle{whole}
	}
	return [...]image.Rectangle{
		image.Rect(whole.Min.X, whole.Min.Y, whole.Max.X, kept.Min.Y), image.Rect(whole.Min.X, kept.Max.Y, whole.Max.X, whole.Max.Y),
		image.Rect(whole.Min.X, kept.Min.Y, kept.Min.X, kept.Max.Y), image.Rect(kept.Max.X, kept.Min.Y, whole.Max.X, kept.Max.Y),
	}
}
