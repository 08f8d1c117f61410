package ui

import (
	"math"

	"github.com/skip2/go-qrcode"
)

// IconQRCode is for the button that shows one.
const IconQRCode Icon = "p 4 4 10 4 10 10 4 10; p 14 4 20 4 20 10 14 10; p 4 14 10 14 10 20 4 20; f 13 13 17 13 17 17 13 17; f 17 17 21 17 21 21 17 21"

// QRCode draws a text as a QR code, and keeps the code for the next pass. The zero value is ready.
type QRCode struct {
	text    string
	modules [][]bool // true is dark; with the quiet zone
}

// Draw fills the middle of r. A text too long for a QR code, over 2 KB, draws nothing.
func (q *QRCode) Draw(u *UI, r Rect, text string) {
	if text != q.text {
		*q = QRCode{text: text}
		if code, err := qrcode.New(text, qrcode.Medium); err == nil {
			q.modules = code.Bitmap()
		}
	}
	if q.modules == nil {
		return
	}
	// A module is a whole number of pixels, so that all are alike to a camera.
	count := float64(len(q.modules))
	module := math.Floor(min(r.W, r.H)*u.Scale/count) / u.Scale
	r = r.Centered(module*count, module*count)
	r.X, r.Y = math.Round(r.X*u.Scale)/u.Scale, math.Round(r.Y*u.Scale)/u.Scale
	u.Fill(r, White)
	for y, row := range q.modules {
		for x, dark := range row {
			if dark {
				u.Fill(Rect{r.X + float64(x)*module, r.Y + float64(y)*module, module, module}, Black)
			}
		}
	}
}
