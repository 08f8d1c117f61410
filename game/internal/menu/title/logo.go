package title

import "ironstep/game/internal/kit/ui"

// logoAspect is the wordmark's width over its height.
const logoAspect = 5.59

// drawLogo draws the wordmark at the top left of r, as wide as r, and returns its height.
func drawLogo(u *ui.UI, r ui.Rect) float64 {
	letters := [...]struct {
		advance float64 // on the icons' grid
		shape   ui.Icon
	}{
		{7, "f 5 2 10 2 6 22 1 22"},
		{18.4, "f 5 2 10 2 6 22 1 22; f 11.2 2 17.5 2 20.3 5.5 19.2 11 16.1 13.6 17.4 22 12.2 22 11.1 14.6 8.7 14.6 9.5 10.4 13.5 10.4 14.7 9.4 15.2 7.2 14.4 6.2 10.4 6.2"},
		{18, "f 8.5 2 12.4 2 11.6 6.2 10 6.2 8.8 7.2 6.8 16.8 7.6 17.8 9.2 17.8 8.4 22 4.5 22 1.7 18.5 4.3 5.5; f 17.5 2 13.6 2 12.8 6.2 14.4 6.2 15.2 7.2 13.2 16.8 12 17.8 10.4 17.8 9.6 22 13.5 22 17.7 18.5 20.3 5.5"},
		{18, "f 5 2 9.8 2 14 13 16.2 2 21 2 17 22 12.2 22 8 11 5.8 22 1 22"},
		{17.4, "f 8.5 2 20.4 2 19.6 6.2 10 6.2 8.8 7.2 8.4 8.9 9.2 9.9 15.9 9.9 18.7 13.4 17.7 18.5 13.5 22 1.6 22 2.4 17.8 12 17.8 13.2 16.8 13.6 15.1 12.8 14.1 6.1 14.1 3.3 10.6 4.3 5.5"},
		{17.8, "f 5 2 21 2 20.2 6.2 4.2 6.2; f 9.4 7.4 14.4 7.4 11.5 22 6.5 22"},
		{16.5, "f 5 2 10 2 6 22 1 22; f 11.2 2 19.5 2 18.7 6.2 10.4 6.2; f 9.6 9.9 16.4 9.9 15.6 14.1 8.8 14.1; f 8 17.8 16.3 17.8 15.5 22 7.2 22"},
		{18, "f 5 2 10 2 6 22 1 22; f 11.2 2 17.5 2 20.3 5.5 19.1 11.7 14.9 15.2 8.6 15.2 9.4 11 13.4 11 14.6 10 15.2 7.2 14.4 6.2 10.4 6.2"},
	}
	side := r.W / logoAspect
	box := ui.Rect{X: r.X, Y: r.Y, W: side, H: side}
	for i, letter := range letters {
		ink := ui.Ink
		if i >= len("IRON") {
			ink = ui.Accent
		}
		u.Icon(letter.shape, ui.Rect{X: box.X + side/40, Y: box.Y + side/18, W: side, H: side}, ui.Black.Alpha(0.55))
		u.Icon(letter.shape, box, ink)
		box.X += letter.advance * side / 24
	}
	return side
}
