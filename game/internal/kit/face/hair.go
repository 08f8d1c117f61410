package face

// hatted reports whether a hat hides the top of the hair.
func (s *sitting) hatted() bool { return s.words[hat] != "" }

// underHat confines what body draws to below the brim, if there is one.
func (s *sitting) underHat(body func()) {
	if s.hatted() {
		s.inside(whole("0 27, 20 27, 50 60, 50 100, 0 100"), body)
	} else {
		body()
	}
}

func (s *sitting) hairBehind() {
	dark := s.hair.mix(dusk, 0.25)
	s.underHat(func() {
		switch s.words[hair] {
		case "bob":
			s.solid(dark, whole("0 13, 18 13 25 24 25.5 42, 26.5 56 26 64 21 68, 0 68"))
		case "long":
			s.solid(dark, whole("0 13, 18 13 25 24 25.5 42, 26 58 31 70 28 88, 0 88"))
		case "bun":
			s.solid(s.hair, oval(-3, 11.5, 9.5, 8))
			s.line(trace("-9 10, -4 4.5 3 8"), 0.7, dark)
		case "curls":
			s.solid(dark, curls("-22 46, -24 37, -22 27, -16 18, -7 13, 3 12, 12 15, 20 22, 24 32, 23 44", 6.5)...)
		}
	})
}

func curls(centres string, radius float64) (shapes []path) {
	for _, p := range trace(centres) {
		shapes = append(shapes, disc(p.x, p.y, radius))
	}
	return shapes
}

// hairdo is the hair in front of the head: its outline, and the lines that show how it lies.
type hairdo struct {
	outline path
	strands []string
}

func (s *sitting) hairdo() hairdo {
	switch s.words[hair] {
	case "parted":
		return hairdo{
			trace("-19 45, -23 34 -23 20 -13 15, -6 9 12 10 18 17, 24 22 22 36 19 45, 17.5 38 17 32 14.5 28, 6 31 -4 29 -10 24.5, -15 28 -17 36 -19 45"),
			[]string{"-10 24, -11 20 -12 16.5", "-7 21, 3 26 14 23.5", "-6 16.5, 5 15 15 20"},
		}
	case "swept":
		return hairdo{
			whole("0 9.5, 12 9 20 14 21 25, 22 33 20.5 40 19 45, 17.5 38 16.5 32 15 25.5, 9 23 4 25 0 27"),
			[]string{"-11 22, -14 17 -10 13", "-3 23, -5 16 -1 11.5", "5 22, 5 16 9 12.5", "13 22, 15 19 15 16"},
		}
	case "spiky":
		return hairdo{
			trace("-19 45, -22 33, -25 24, -20 23, -21 14, -14 16, -11 7.5, -5 12.5, 2 5.5, 6 12, 15 8.5, 15.5 16, 23.5 16, 21 23, 24.5 27, 21.5 33, 19 45, 16.5 31, 13 33.5, 10 27, 4 33, 1 26.5, -6 32.5, -8 26.5, -14 32, -16.5 31"),
			[]string{"-9 22, -9 18 -10.5 14", "1 21, 1 16 2 12", "10 22, 11 18 13 15"},
		}
	case "bob":
		return hairdo{
			trace("-18 64, -27 58 -25 34 -22 25, -17 8 17 8 22 25, 25 34 27 58 18 64, 18.5 54 18.5 44 16 34.5, 8 35.5 0 35 -5 34, -6.5 29, -8.5 34, -16 34.5, -18.5 44 -18.5 54 -18 64"),
			[]string{"-15 30, -14 21 -7 16", "4 31, 5 22 2 16", "13 31, 13 23 9 17", "21.5 38, 23 48 21.5 57"},
		}
	case "long":
		return hairdo{
			trace("-20 78, -28 62 -25 38 -22 25, -17 8 17 8 22 25, 25 38 29 62 21 78, 17 66 20 48 16.5 38, 8 36 -2 30 -6 23, -10 30 -15 34 -17 40, -20 52 -16 66 -20 78"),
			[]string{"-6 23, -6 18 -4 14", "-1 21, 8 30 18 32", "3 16, 14 18 19 27", "22 42, 24 56 22 68", "-11 22, -20 30 -21.5 48"},
		}
	case "bun", "braid":
		return hairdo{
			trace("-19 46, -24 32 -21 13 0 12.5, 21 13 24 32 19 46, 17 36 10 33 3 24, -4 31 -16 33 -19 46"),
			[]string{"3 24, 3 18 1 14", "-2 21, -12 23 -18 33", "7 21, 15 25 18.5 33", "-4 16, -12 17 -16 23"},
		}
	}
	return hairdo{outline: whole("0 13.5, 13 13.5 20.5 21 20.5 34, 19.2 45, 17.3 41, 16.8 33 15.5 28 13 26, 7 24.6 0 25")}
}

func (s *sitting) hairInFront() {
	s.underHat(func() {
		switch s.words[hair] {
		case "bald":
			s.wash(trace("4 20, 10 20.5 13.5 26").brush(2.4, 0.2), white, 0.35)
			return
		case "curls":
			s.solid(s.hair, append(curls("-18 32, -14 24, -6 21, 2 22, 10 22, 16 26, 19 33", 5), oval(0, 19, 15, 6))...)
			for _, p := range trace("-13 23, -5 17, 3 22, 9 16.5, 16 26") {
				s.line(trace("-2 1, -1 -2.5 2.4 -0.6").move(p.x, p.y), 0.8, s.hair.mix(white, 0.25))
			}
			return
		}
		do := s.hairdo()
		s.inside(s.head, func() { s.wash(do.outline.move(-0.8, 2.4), dusk, 0.2) })
		s.solid(s.hair, do.outline)
		s.wash(trace("2 16.5, 11 16.5 16 23").brush(3, 0.1), white, 0.2)
		for _, strand := range do.strands {
			s.line(trace(strand), 0.75, s.hair.mix(ink, 0.45))
		}
	})
	if s.words[hair] == "braid" {
		for _, p := range trace("-23 88, -22.5 82, -22.5 75.5, -21.5 69, -21 62.5, -20.5 56") {
			s.solid(s.hair, oval(p.x, p.y, 3.9, 4.4))
		}
	}
}

func (s *sitting) beard() {
	const cheeks = "0 57, 6 56 9 58 12 57, 16 55 17.5 50 17.8 44, 19.6 44,"
	switch s.words[beard] {
	case "stubble":
		s.inside(s.head, func() { s.wash(whole(cheeks+"26 60, 20 80, 0 80"), s.hair.mix(ink, 0.4), 0.27) })
	case "goatee":
		s.solid(s.hair, whole("0 66.5, 3 66.5 5 66 5.8 64.5, 7 70 4 76 0 78").move(turn, 0))
	case "beard":
		s.solid(s.hair, whole(cheeks+"22.5 56 21 68 14 75, 9 80 4 81.5 0 81.5"))
		s.fill(oval(turn, 62.6, 6.6, 3.6), s.skin)
		for _, strand := range []string{"-11 66, -10 71 -7 75", "1 70, 1.5 74 1 78", "12 66, 11 71 8.5 75"} {
			s.line(trace(strand), 0.7, s.hair.mix(ink, 0.4))
		}
	}
}

func (s *sitting) moustache() {
	switch s.words[beard] {
	case "moustache", "beard":
		s.solid(s.hair, whole("0 57.2, 4 55.4 8 57 10.5 62, 7 62 3 61 0 59.6").move(turn, 0))
	case "goatee":
		s.fill(trace("-7 61, 0 55.4 7 61").move(turn, 0).brush(2, 0.3), s.hair.mix(ink, 0.2))
	}
}
