package ui

import (
	"image"
	"math"
	"strconv"
	"strings"
)

// Icon is a drawing on a 24 by 24 grid: shapes separated by semicolons, each a
// letter and its numbers. Any package may declare its own as constants.
//
//	l x y x y ...     a line, 2 wide with round ends
//	p x y x y ...     the same, closed
//	f x y x y ...     a filled polygon
//	c x y r           a circle
//	d x y r           a disc
//	a x y r from to   an arc, in degrees clockwise from the top
type Icon string

const (
	IconBook     Icon = "p 3 5 12 7 21 5 21 18 12 20 3 18; l 12 7 12 20"
	IconBack     Icon = "l 15 5 8 12 15 19"
	IconNext     Icon = "l 9 5 16 12 9 19"
	IconDown     Icon = "l 6 9 12 15 18 9"
	IconClose    Icon = "l 6 6 18 18; l 18 6 6 18"
	IconCheck    Icon = "l 5 13 10 18 19 7"
	IconMinus    Icon = "l 5 12 19 12"
	IconPlus     Icon = "l 12 5 12 19; l 5 12 19 12"
	IconPlay     Icon = "f 7 4 20 12 7 20"
	IconGear     Icon = "c 12 12 6.3; d 12 12 2; f 10 2 14 2 14.5 6 9.5 6; f 10 22 14 22 14.5 18 9.5 18; f 19.7 5.3 21.7 8.7 18.4 11.2 16 6.8; f 4.3 5.3 2.3 8.7 5.6 11.2 8 6.8; f 19.7 18.7 21.7 15.3 18.4 12.8 16 17.2; f 4.3 18.7 2.3 15.3 5.6 12.8 8 17.2"
	IconEye      Icon = "a 12 18 12 -58 58; a 12 6 12 122 238; d 12 12 3"
	IconGlobe    Icon = "c 12 12 9; l 3 12 21 12; a 20 12 12 222 318; a 4 12 12 42 138"
	IconPerson   Icon = "c 12 8 4; a 12 23 8 -75 75"
	IconPeople   Icon = "c 9 8 3.5; a 9 22 7 -72 72; a 15 8 3.5 20 160; a 15 22 7 22 72"
	IconBot      Icon = "p 4 8 20 8 20 20 4 20; l 12 8 12 4; d 12 3.5 1.8; d 9 14 1.7; d 15 14 1.7"
	IconCrown    Icon = "f 2 6 8 11 12 4 16 11 22 6 19 19 5 19"
	IconCopy     Icon = "p 9 9 20 9 20 20 9 20; l 5 15 4 15 4 4 15 4 15 5"
	IconLock     Icon = "f 5 10 19 10 19 21 5 21; a 12 7.5 4 -90 90; l 8 7.5 8 11; l 16 7.5 16 11"
	IconDice     Icon = "p 4 4 20 4 20 20 4 20; d 8.5 8.5 1.5; d 12 12 1.5; d 15.5 15.5 1.5"
	IconFile     Icon = "p 6 3 14 3 19 8 19 21 6 21; l 13 3 13 9 19 9"
	IconFolder   Icon = "p 3 5 9 5 11 8 21 8 21 19 3 19"
	IconPencil   Icon = "p 4 20 5 15 16 4 20 8 9 19"
	IconSend     Icon = "f 3 4 22 12 3 20 5 13 13 12 5 11"
	IconChat     Icon = "p 4 5 20 5 20 16 11 16 7 20 7 16 4 16"
	IconSound    Icon = "f 3 9 7 9 12 4 12 20 7 15 3 15; a 12 12 4.5 45 135; a 12 12 9 45 135"
	IconMute     Icon = "f 3 9 7 9 12 4 12 20 7 15 3 15; l 16 9 22 15; l 22 9 16 15"
	IconExpand   Icon = "l 4 9 4 4 9 4; l 15 4 20 4 20 9; l 20 15 20 20 15 20; l 9 20 4 20 4 15"
	IconKeyboard Icon = "p 2 6 22 6 22 18 2 18; d 7 10 1.2; d 12 10 1.2; d 17 10 1.2; l 8 14 16 14"
	IconWarning  Icon = "p 12 3 22 20 2 20; l 12 10 12 13; d 12 16.7 1.2"
	IconFlag     Icon = "l 5 21 5 3; f 5 3 20 3 16.5 8.5 20 14 5 14"
	IconTarget   Icon = "c 12 12 7; d 12 12 2; l 12 2 12 6; l 12 18 12 22; l 2 12 6 12; l 18 12 22 12"
	IconExit     Icon = "l 10 4 4 4 4 20 10 20; l 10 12 21 12; l 17 8 21 12 17 16"
)

// Icon draws an icon in the largest square that fits the middle of r.
func (c *canvas) Icon(icon Icon, r Rect, col Color) {
	size := math.Round(min(r.W, r.H) * c.Scale)
	if size < 1 {
		return
	}
	m := maskOf(c.atlas, c.atlas.icons, iconKey{icon, int(size)}, func() *image.Alpha { return icon.rasterize(int(size)) })
	at := r.Center().Mul(c.Scale)
	c.stamp(m, image.Pt(int(math.Round(at.X-size/2)), int(math.Round(at.Y-size/2))), col)
}

// shape is the set of points within reach of a path, or inside it if filled.
type shape struct {
	points []Point
	reach  float64
	filled bool
}

func parseShape(text string) shape {
	words := strings.Fields(text)
	v := make([]float64, len(words)-1)
	for i, word := range words[1:] {
		var err error
		if v[i], err = strconv.ParseFloat(word, 64); err != nil {
			panic("ui: bad icon shape: " + text)
		}
	}
	first := Point{X: v[0], Y: v[1]}
	switch words[0] {
	case "c":
		return shape{points: appendArc(nil, first, v[2], 0, 1, 32), reach: 1}
	case "a":
		return shape{points: appendArc(nil, first, v[2], v[3]/360, v[4]/360, 20), reach: 1}
	case "d":
		return shape{points: []Point{first, first}, reach: v[2]}
	}
	s := shape{reach: 1}
	for i := 0; i < len(v); i += 2 {
		s.points = append(s.points, Point{X: v[i], Y: v[i+1]})
	}
	if words[0] != "l" {
		s.points = append(s.points, first)
	}
	if words[0] == "f" {
		s.reach, s.filled = 0, true
	}
	return s
}

// distance is negative inside the shape.
func (s shape) distance(p Point) float64 {
	nearest, inside := math.Inf(1), false
	for i, b := range s.points[1:] {
		a := s.points[i]
		ab, ap := b.Sub(a), p.Sub(a)
		t, length := ap.X*ab.X+ap.Y*ab.Y, ab.X*ab.X+ab.Y*ab.Y
		switch {
		case t <= 0:
			t = 0
		case t >= length:
			t = 1
		default:
			t /= length
		}
		if d := ap.Sub(ab.Mul(t)); d.X*d.X+d.Y*d.Y < nearest {
			nearest = d.X*d.X + d.Y*d.Y
		}
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+ab.X*ap.Y/ab.Y {
			inside = !inside
		}
	}
	if nearest = math.Sqrt(nearest); inside && s.filled {
		return -nearest
	}
	return nearest - s.reach
}

func (icon Icon) rasterize(size int) *image.Alpha {
	img, unit := image.NewAlpha(image.Rect(0, 0, size, size)), float64(size)/24
	for text := range strings.SplitSeq(string(icon), ";") {
		s := parseShape(text)
		for i, old := range img.Pix {
			p := Point{X: float64(i%size) + 0.5, Y: float64(i/size) + 0.5}.Mul(1 / unit)
			img.Pix[i] = max(old, uint8(255*clamp(0.5-s.distance(p)*unit, 0, 1)))
		}
	}
	return img
}
