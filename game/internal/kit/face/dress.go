package face

// shoulders draws the neck and the coat.
func (s *sitting) shoulders() {
	u, broad := s.uniform, 1.0
	if s.woman() {
		broad = 0.86
	}
	cut := func(p path) path { return p.scale(broad, 1) }
	s.solid(u.cloth, cut(whole("0 72, 12 73, 18 78 30 79 37 83, 44 87 45 96 46 105, 0 105")))
	neck := cut(whole("0 60, 10.5 60, 10.5 78, 6 86 0 88"))
	s.solid(s.skin, neck)
	s.inside(neck, func() { s.wash(s.head.move(-1.5, 5), dusk, 0.28) })
	bothSides(func(side float64) {
		piece := func(text string) path { return cut(trace(text)).scale(side, 1) }
		switch s.words[coat] {
		case "meridian": // a standing collar, and shoulder boards
			s.solid(u.trim, piece("20 78.6, 36 82.6, 35 87, 18.6 83"))
			s.line(piece("27 81.4, 26.6 83 26 84.4"), 1, white)
			s.solid(u.trim, piece("12 72, 14.5 80, 9 85 0.6 86.5, 0.6 80.4, 8 78.5 12 72"))
			s.fill(piece("6 81.4, 8 79.6, 9 81.6, 7 83.2"), white)
			s.wire(piece("0.3 87, 0.3 100"), 0.6, ink)
		case "foundry": // riveted plates, and a scarf
			s.solid(steel.mix(ink, 0.3), piece("24 79, 36 78 45 84 47 95, 28 95"))
			for _, p := range piece("29 83.5, 35.5 84, 40.5 88") {
				s.fill(disc(p.x, p.y, 0.9), brass)
			}
			s.solid(u.trim, piece("12 72, 16 79, 10 88 -3 91, -5 82, 6 80 12 72"))
			s.line(piece("12 78, 8 83 1 85.5"), 0.7, u.trim.mix(ink, 0.5))
		case "suit":
			s.solid(0xf1f1f4, piece("11 73, 13 80, 6 100, 0 100, 0 82"))
			s.solid(u.cloth.mix(white, 0.08), piece("12 73.5, 21 84, 16 86, 18.5 90, 8 102, 4 100"))
		default:
			s.solid(u.trim, piece("11.5 73, 20 81, 12 90, 0 86.5, 8 82 11.5 73"))
		}
	})
	if s.words[coat] == "suit" {
		s.solid(u.trim, whole("0 81.5, 2.6 83, 1.5 86.5, 3 100, 0 100"))
	}
}

func (s *sitting) hat() {
	if !s.hatted() {
		return
	}
	u := s.uniform
	s.inside(s.head, func() { s.wash(oval(0, 29, 26, 9), dusk, 0.25) })
	switch s.words[hat] {
	case "cap":
		s.solid(u.cloth, whole("0 5, 12 5 25 9 27 15, 26 20 22 22 20 27, 0 27"))
		s.solid(u.trim, whole("0 20.5, 12 20.5 20.6 23, 20.2 30, 0 29"))
		s.solid(0x2a2a33, whole("0 27, 12 27 20.4 29.5, 18 35 8 36.5 0 36.5").move(turn/2, 0))
		s.wash(trace("4 31, 11 31 15 30.5").brush(1.4, 0.2), white, 0.3)
		s.solid(brass, whole("0 11, 3.6 15.5, 0 21").move(turn, 0))
	case "beret":
		s.solid(u.trim, trace("-20 30, -31 30 -30 16 -16 12, -4 7 14 6 20 15, 22.5 20 21 25 20 28"))
		s.solid(0x2a2a33, trace("-20 28.5, 0 23 20.3 26, 20.2 29.6, 0 26.5 -19.8 32"))
		s.solid(brass, whole("0 14, 2.8 17.5, 0 22").move(11, 0))
	case "helmet":
		s.solid(u.cloth, whole("0 8.5, 16 8.5 24 19 24.5 34, 25.5 52, 19.5 54, 17.5 34, 10 31.5 0 31.5"))
		s.fill(whole("0 8.5, 3.4 8.7, 3.4 31.5, 0 31.5").move(turn, 0), u.trim)
		s.wire(trace("-24 31, 0 24.5 24 31"), 0.7, ink)
	case "hardhat":
		const yellow = 0xf2b11c
		s.solid(yellow, whole("0 9, 14 9 21 18 21.5 30, 0 30"))
		s.solid(yellow, whole("0 7.5, 4 7.7, 4.6 28, 0 28").move(turn, 0))
		s.solid(yellow, whole("0 27, 14 27 25 29.5, 25.5 33, 12 32 0 33.5"))
		s.solid(0xfff6d0, disc(turn, 20, 3.8))
	case "beanie":
		wool := u.trim.mix(ink, 0.35)
		s.solid(wool, whole("0 8, 14 8 21 17 21 29, 0 29"))
		s.solid(wool, whole("0 23, 12 23 21.8 26, 21.8 35, 12 32 0 32"))
		for x := -18.0; x < 20; x += 4 {
			s.line(trace("0 25, 0 28 0 31").move(x, x*x/160), 0.7, wool.mix(ink, 0.45))
		}
	}
}

func (s *sitting) eyewear() {
	switch s.words[eyewear] {
	case "glasses", "shades":
		s.wire(trace("-2.6 44, 0 42.4 2.6 44").move(turn, 0), 0.9, ink)
		bothSides(func(side float64) {
			lens := oval(side*8.6+turn, 45, 6, 5.2)
			if s.words[eyewear] == "shades" {
				lens = trace("2.2 41.6, 9 40.6 15.6 41.6, 16 52 3 52 2.2 41.6").scale(side, 1).move(turn, 0)
				s.fill(lens, 0x232a38)
			}
			s.inside(lens, func() { s.wash(trace("3 39, 6.5 39, 0.5 52, -3 52").move(side*8.6+turn, 0), 0xd8f0ff, 0.25) })
			s.wire(lens, 0.95, ink)
			s.wire(path{{side*14.6 + turn, 43.6}, {side * 19.5, 42.4}}, 0.9, ink)
		})
	case "eyepatch":
		s.wire(trace("-19.5 46, -4 38 17 30"), 1.2, ink)
		s.solid(0x2a2a33, trace("-13 42.4, -2 39.6, 0 52 -13 53 -13 42.4"))
	}
}

// gear is what is worn over the hair and the hat.
func (s *sitting) gear() {
	if s.words[eyewear] == "goggles" {
		s.solid(0x4a3626, whole("0 23, 12 23 21.4 26, 21.6 30.5, 12 27.5 0 27.5"))
		bothSides(func(side float64) {
			s.solid(brass, oval(side*7.6+turn, 25, 6.4, 5.4))
			s.solid(0x58b8c8, oval(side*7.6+turn, 25, 4, 3.2))
		})
	}
	if s.words[mark] == "earring" {
		s.wire(disc(20.4, 56, 2.4), 1, brass)
	}
	if s.words[radio] != "" {
		s.wire(trace("-22 42, -25 6 25 6 22 42"), 2.2, 0x23262e)
		s.wire(trace("-22 51, -20 64 -8 64.5"), 1.2, ink)
		s.solid(0x39404c, oval(-7.5, 64.5, 2.4, 1.6))
		bothSides(func(side float64) {
			s.solid(0x39404c, oval(side*21.6, 46.5, 3.8, 7))
			s.fill(oval(side*22.6, 46.5, 1, 3), s.uniform.trim)
		})
	}
}
