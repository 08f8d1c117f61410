package mapgen

import (
	"cmp"
	"slices"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// site is a place that matters to play. The land is shaped round the sites.
type site struct {
	at     fixed.Cell
	radius int32         // of the open ground round it
	ore    rules.Terrain // Ground for none
	cells  int           // of ore

	derrick bool
	high    bool // it lies on a plateau
	adjoins bool // it shares the base's island
}

const (
	baseRadius = 13
	// baseCrescent is how far from a start its ore lies, which leaves room for a refinery.
	baseCrescent = fixed.One * 17 / 2
	candidates   = 120
)

func expansion() site { return site{radius: 7, ore: rules.Ore, cells: 44} }

func anywhere(_, _ int32) bool { return true }

// settle picks the starts, so many cells further from the map's edge than a base needs.
func (c *canvas) settle(margin int32) {
	c.sites = []site{{at: c.chooseStart(margin), radius: baseRadius, ore: rules.Ore, cells: 52}}
	c.Starts, c.margin = c.images(c.sites[0].at), margin
}

// addExpansion gives each start more ore that is plainly its own.
func (c *canvas) addExpansion() bool {
	return c.addSite(expansion(), func(first, second int32) bool { return first <= 32 && second >= first+8 })
}

// adjoinExpansion puts each start's expansion right beside its base.
func (c *canvas) adjoinExpansion() bool {
	s, home, most := expansion(), c.sites[0], int32(-1)
	s.adjoins = true
	for range candidates / 10 {
		p := home.at.Centre().Add(fixed.Angle(c.rand.Below(int32(fixed.Turn))).Vec(fixed.Int(home.radius + s.radius - 1))).Cell()
		if room := c.roomAt(p, s); room > most && c.inset(p) >= s.radius+c.margin {
			s.at, most = p, room
		}
	}
	c.sites = append(c.sites, s)
	return most >= 0
}

// addOtherSites gives each start rich ore that it must fight for, a derrick, and on a roomy map more sites.
func (c *canvas) addOtherSites() bool {
	rich := site{radius: 5, ore: rules.RichOre, cells: 18}
	derrick := site{radius: 3, derrick: true}
	contested := func(first, second int32) bool { return second <= first+10+4*c.style.recipe().moat }
	if !c.addSite(rich, contested) || !c.addSite(derrick, anywhere) {
		return false
	}
	extras := [...]site{expansion(), derrick, expansion(), rich}
	for i := range min(len(c.Terrain)/len(c.group)/c.style.recipe().cellsPerSite-3, 12) {
		c.addSite(extras[i%len(extras)], anywhere)
	}
	return true
}

// chooseStart returns a cell near the edge that is far from its own images.
func (c *canvas) chooseStart(margin int32) fixed.Cell {
	side := c.Size.X
	inset := baseRadius + margin + c.between(1, 1+side/24)
	switch len(c.group) {
	case 2:
		along := c.between(inset, side/3)
		if c.rand.Below(2) == 0 {
			along = side - 1 - along
		}
		return fixed.Cell{X: inset, Y: along}
	case 4:
		return fixed.Cell{X: inset, Y: c.between(inset, side/4)}
	default:
		return fixed.Cell{X: inset, Y: side*3/10 + c.between(-2, 2)}
	}
}

// addSite puts s at the roomiest of some random places that suit it. suits gets
// the distances to the nearest start and to the next.
func (c *canvas) addSite(s site, suits func(first, second int32) bool) bool {
	most := int32(-1)
	for range candidates {
		inset := s.radius + c.margin
		p := fixed.Cell{X: c.between(inset, c.Size.X-1-inset), Y: c.between(inset, c.Size.Y-1-inset)}
		distances := make([]int32, len(c.Starts))
		for i, start := range c.Starts {
			distances[i] = distance(p, start)
		}
		slices.Sort(distances)
		if room := c.roomAt(p, s); room > most && suits(distances[0], distances[1]) {
			s.at, most = p, room
		}
	}
	if most >= 0 {
		c.sites = append(c.sites, s)
	}
	return most >= 0
}

// roomAt returns the least gap between a new site and any other, its own images
// included. The map's edge counts for a little, so that sites do not all hug it.
func (c *canvas) roomAt(p fixed.Cell, s site) int32 {
	moat := c.style.recipe().moat
	radius, room := s.radius+moat, 4+2*(c.inset(p)-s.radius-c.margin)
	for _, g := range c.group {
		image := c.image(g, p)
		if g != 0 {
			room = min(room, distance(p, image)-2*radius)
		}
		for _, other := range c.sites {
			if g != 0 || !s.adjoins {
				room = min(room, distance(image, other.at)-radius-other.radius-moat)
			}
		}
	}
	return room
}

// layOre grows each site's field: a crescent behind a base, and a patch elsewhere.
// It reports whether each found room.
func (c *canvas) layOre() bool {
	grain := c.noise(5)
	for i, s := range c.sites {
		heart, stretch := s.at.Centre(), fixed.Num(0)
		if i == 0 {
			behind := heart.Sub(c.middle()).Angle() + fixed.Degrees(c.between(-70, 70))
			heart, stretch = heart.Add(behind.Vec(baseCrescent)), 3*fixed.One
		}
		type scored struct {
			at    fixed.Cell
			score fixed.Num
		}
		var cells []scored
		for p := range square(s.at, s.radius).Cells {
			if c.Bounds().Has(p) && c.At(p) == rules.Ground && c.Level(p) == c.Level(s.at) {
				offRing := (p.Centre().Dist(s.at.Centre()) - baseCrescent).Abs()
				cells = append(cells, scored{p, p.Centre().Dist(heart) + offRing.Mul(stretch) + fixed.Ratio(2*grain[c.Index(p)], levels)})
			}
		}
		slices.SortFunc(cells, func(a, b scored) int {
			return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(c.Index(a.at), c.Index(b.at)))
		})
		if len(cells) < s.cells {
			return false
		}
		for _, cell := range cells[:s.cells] {
			c.paint(cell.at, s.ore)
		}
	}
	return true
}

// plotAt returns the cells under a neutral building.
func plotAt(at fixed.Cell) fixed.Rect { return spanning(at, at.Add(fixed.Cell{X: 1, Y: 1})) }

// plots returns the top-left cells of a neutral building and its images.
func (c *canvas) plots(at fixed.Cell) (cells []fixed.Cell) {
	for _, g := range c.group {
		if p := c.imageOf(g, plotAt(at)).Min; !slices.Contains(cells, p) {
			cells = append(cells, p)
		}
	}
	return cells
}

func (c *canvas) stand(kind string, at fixed.Cell) {
	for _, p := range c.plots(at) {
		c.Neutrals = append(c.Neutrals, rules.Neutral{Kind: kind, At: p})
	}
}
