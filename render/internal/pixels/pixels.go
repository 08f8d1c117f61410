// Package pixels compares pictures, for tests. It imports nothing of ours.
package pixels

import "image"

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
