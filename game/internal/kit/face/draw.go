package face

import (
	"image"
	"math"
)

// turn is how far to the right of the head's middle the features lie, so that the sitter looks a little aside.
const turn = 1.4

// sitting is the drawing of one face.
type sitting struct {
	canvas
	words      [traits]string
	skin, hair paint
	uniform    uniform
	head       path
}

// uniform is the colours that go with a coat.
type uniform struct{ cloth, trim, wall paint }

// Draw returns the portrait as an opaque square of so many pixels.
func (f Face) Draw(side int) *image.RGBA {
	s := &sitting{canvas: canvas{picture: image.NewRGBA(image.Rect(0, 0, side, side)), unit: float64(side) / viewSide}, words: f.words}
	s.skin = map[string]paint{"pale": 0xf8dcc6, "fair": 0xf0c29c, "tan": 0xdfa274, "olive": 0xc99663, "brown": 0xa66c44, "dark": 0x7a4b31}[s.words[skin]]
	s.hair = map[string]paint{"black": 0x302c3a, "chestnut": 0x6b4029, "ginger": 0xc55a22, "blond": 0xe2b85c, "grey": 0x9a9ea8, "white": 0xe8e9ee}[s.words[hairColour]]
	s.uniform = map[string]uniform{
		"civilian": {0x77704a, 0xd9c9a0, 0x4c7a5a}, "meridian": {0xe4eaf2, 0x2f6fe0, 0x2f68a8},
		"foundry": {0x57504d, 0xd8392b, 0xa8502c}, "suit": {0x2d3140, brass, 0x6b5a80},
	}[s.words[coat]]
	s.head = s.headShape()

	s.wall()
	s.hairBehind()
	s.shoulders()
	s.skull()
	s.complexion()
	s.beard()
	s.mouth()
	s.moustache()
	s.nose()
	bothSides(s.eye)
	s.hairInFront()
	s.eyewear()
	s.hat()
	s.gear()
	return s.picture
}

func (s *sitting) woman() bool { return s.words[sex] == "woman" }

// crease is the colour of a line in the skin.
func (s *sitting) crease() paint { return s.skin.mix(0x4a1818, 0.5) }

// wall is the background, which is brightest behind the head.
func (s *sitting) wall() {
	s.blend(s.cover(whole("0 -5, 55 -5, 55 105, 0 105")), func(x, y int) (paint, float64) {
		far := math.Hypot(float64(x)/s.unit-62, float64(y)/s.unit-34) / 75
		return s.uniform.wall.mix(0x0b1018, min(0.88, far)), 1
	})
	for _, x := range []float64{-62, -34, 28} {
		s.wash(trace("30 0, 39 0, 9 100, 0 100").move(x, 0), white, 0.04)
	}
}

func (s *sitting) headShape() path {
	shape := whole("0 16, 12 16 19 23 19 36," + map[string]string{
		"oval":   "19 42 19.2 48 18 54, 16 64 8 72 0 72",
		"square": "19.5 44 19.8 52 18.8 59, 17.5 65 12 71 8 72.5, 4 73.3 0 73.3",
		"round":  "20.5 44 21.8 52 20 59, 17.5 68 9 72.5 0 72.5",
		"narrow": "19 42 18.3 48 16.6 54, 14 64 6 74 0 74",
	}[s.words[jaw]])
	if s.woman() {
		for i, p := range shape { // a finer jaw
			below := max(0, p.y-46)
			shape[i] = point{p.x * (1 - below*0.004), p.y - below*0.05}
		}
	}
	return shape
}

func (s *sitting) skull() {
	bothSides(func(side float64) {
		s.solid(s.skin, trace("18 43, 21 38.5 24 42 22.8 47, 22 52 20 54.5 17 54").scale(side, 1))
		s.line(trace("20 44, 22 42.5 21.5 47 20 50").scale(side, 1), 0.7, s.crease())
	})
	s.solid(s.skin, s.head)
}

// complexion is what age, weather and war have left on the skin.
func (s *sitting) complexion() {
	faint := s.skin.mix(s.crease(), 0.55)
	s.inside(s.head, func() {
		bothSides(func(side float64) {
			onSide := func(p path) path { return p.scale(side, 1).move(turn, 0) }
			s.wash(onSide(oval(8.5, 43.2, 5.8, 3.4)), dusk, 0.1)
			switch {
			case s.words[age] == "old":
				s.line(onSide(trace("5.5 54, 9 57 9.5 63")), 0.8, faint)
				s.line(onSide(trace("5.5 48.6, 9 50.4 12.5 48.2")), 0.6, faint)
				s.line(onSide(trace("14 45.5, 15 46 16.2 47.4")), 0.6, faint)
			case s.woman() || s.words[age] == "young":
				s.wash(onSide(oval(11.5, 53.5, 4.4, 2.6)), 0xe0483c, 0.15)
			default:
				s.line(onSide(trace("14.5 52, 13 55 12.6 59")), 0.6, s.skin.mix(faint, 0.6))
			}
			if s.words[mark] == "freckles" {
				for _, p := range trace("6 51, 8.5 52.6, 10.5 50.6, 12.8 52.2, 10.8 54.2, 3.4 49.6") {
					s.fill(onSide(disc(p.x, p.y, 0.45)), faint)
				}
			}
		})
		if s.words[age] == "old" {
			s.line(trace("-9 32.5, 1 30.5 12 32.5"), 0.6, faint)
			s.line(trace("-6 29, 1 27.6 9 29"), 0.6, faint)
		}
		if s.words[mark] == "scar" {
			tissue := s.skin.mix(0xa82c34, 0.5)
			s.line(trace("13.5 34, 10.5 46 12 59"), 1.5, tissue)
			s.line(trace("9.5 52, 11.5 52 13.5 51.4"), 0.7, tissue)
			s.line(trace("9.8 55.4, 11.5 55.4 13.6 54.8"), 0.7, tissue)
		}
	})
}
