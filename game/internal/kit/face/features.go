package face

// expression is how a mood sets the upper face, in steps of the grid.
type expression struct {
	innerBrow, outerBrow float64 // lowered by this
	cocked               float64 // the right brow is raised by this
	open                 float64 // the height of the eyes, as a factor
}

func (s *sitting) expression() expression {
	return map[string]expression{
		"calm": {open: 0.95}, "smile": {innerBrow: -0.9, outerBrow: -0.2, open: 0.9}, "smirk": {innerBrow: 0.7, cocked: 2, open: 0.78},
		"stern": {innerBrow: 2.2, outerBrow: -0.6, open: 0.74}, "worried": {innerBrow: -2.2, outerBrow: 1.2, open: 1.1},
		"shout": {innerBrow: 2.4, outerBrow: -1.8, open: 1},
	}[s.words[mood]]
}

// eye draws one eye and its brow.
func (s *sitting) eye(side float64) {
	const x, y = 8.3, 45
	e, lash, brow := s.expression(), 1.2, 2.5
	if s.woman() {
		e.open, lash, brow = e.open*1.12, 1.7, 1.5
	}
	e.open *= map[string]float64{"young": 1.1, "": 1, "old": 0.88}[s.words[age]]
	place := func(p path) path { return p.scale(side, e.open).move(side*x+turn, y) }
	const upper = "-4 0.7, -3 -3.2 2.6 -3.6 4.4 0.1"
	eyeball := place(trace(upper + ", 2.8 2.5 -2 2.7 -4 0.7"))
	s.fill(eyeball, 0xfbf7f2)
	s.inside(eyeball, func() {
		iris := map[string]paint{"pale": 0x4a86b8, "fair": 0x4f7d62}[s.words[skin]]
		if iris == 0 {
			iris = 0x5e3a22
		}
		centre := side*x + turn + 0.2
		s.fill(disc(centre, y-0.3, 2.35), iris)
		s.fill(disc(centre, y-0.3, 1.2), ink)
		s.wash(place(trace(upper)).brush(2.6, 1), dusk, 0.25)
		s.fill(disc(centre+0.9, y-0.9, 0.6), white)
	})
	s.line(place(trace(upper)), lash, ink)
	s.line(place(trace("4.2 0.4, 2.8 2.6 -1 2.7 -3 1.6")), 0.45, s.crease())
	if s.woman() {
		s.line(place(trace("3 -1.2, 4.6 -0.2 6 -1.6")), 1, ink)
	}
	raised := e.cocked * max(side, 0)
	inner, outer := 39.2+e.innerBrow-raised/2, 39.6+e.outerBrow-raised/2
	arch := path{{3.2, inner}, {10, (inner+outer)/2 - 2.6 - raised}, {14.4, outer}}
	var along path
	for i := range curveSteps + 1 {
		along = append(along, bezier(arch, float64(i)/curveSteps))
	}
	s.fill(along.scale(side, 1).move(turn, 0).brush(brow, 0.5), s.hair.mix(ink, 0.35))
}

func (s *sitting) nose() {
	width := map[string]float64{"oval": 1, "square": 1.15, "round": 1.3, "narrow": 0.85}[s.words[jaw]]
	if s.woman() {
		width *= 0.8
	}
	place := func(text string) path { return trace(text).scale(width, 1).move(turn+0.5, 0) }
	s.wash(place("-1.4 44, -1.4 49 -4.4 52 -3.8 54.4, -1 57 1.5 56.6 3 55, -1.5 55 -0.2 51 -1.4 44"), dusk, 0.22)
	s.line(place("-3.6 53.8, -3 55.4 -1.6 54.8 0 55.8, 1.6 55.6 3 55.2 3.5 53.8"), 0.9, s.crease())
	s.wash(place("1 47, 1.8 50 1.4 53").brush(1.1, 0.2), white, 0.3)
}

func (s *sitting) mouth() {
	const throat = 0x4a1620
	place := func(text string) path { return trace(text).move(turn, 61.6) }
	lips := s.skin.mix(0xb8323c, 0.25)
	if s.woman() {
		lips = s.skin.mix(0xa8202e, 0.55)
	}
	if outline, open := map[string]string{
		"smile": "-6.8 -1.6, 0 0.2 6.8 -1.6, 4.5 4.6 -4.5 4.6 -6.8 -1.6",
		"shout": "-5.4 0, -3 -2.4 3 -2.4 5.4 0, 7 7.4 -7 7.4 -5.4 0",
	}[s.words[mood]]; open {
		shape := place(outline)
		s.wire(shape, 1.6, lips)
		s.fill(shape, throat)
		s.inside(shape, func() {
			s.fill(place("-8 -3, 8 -3, 8 -0.4, 0 2.6 -8 -0.4"), 0xfbf7f2)
			s.fill(oval(turn, 67.4, 3.6, 2.2), 0xc0505a)
		})
		s.wire(shape, 0.5, throat)
		return
	}
	line := place(map[string]string{
		"calm": "-5.8 -0.3, 0 1.2 5.8 -0.3", "smirk": "-5 0.4, 2 1.6 6.6 -1.8", "stern": "-5.8 0.9, 0 -0.6 5.8 0.9", "worried": "-4.4 1.2, 0 -1 4.4 0.9",
	}[s.words[mood]])
	if s.woman() {
		s.fill(line.move(0, 0.4).brush(4, 0.05), lips)
	} else {
		s.fill(line.scale(0.8, 1).move(0.3, 1.1).brush(2, 0.1), lips)
	}
	s.line(line, 1, lips.mix(ink, 0.65))
	s.wash(place("-2.6 4.2, 0 5.2 2.6 4.2").brush(1.2, 0.2), dusk, 0.2)
}
