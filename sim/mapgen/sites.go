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
	ore    rules.Terrain // Ground at a derrick
	cells  int           // of ore
}

const (
	baseRadius = 13
	// baseCrescent is how far from a start its ore lies, which leaves room for a refinery.
	baseCrescent = fixed.One * 17 / 2
	candidates   = 120
)

// chooseSites picks the starts, then for each an expansion, rich ore that it
// must fight for, a derrick, and on a roomy map more of those.
func (c *canvas) chooseSites() bool {
	c.sites = []site{{at: c.chooseStart(), radius: baseRadius, ore: rules.Ore, cells: 52}}
	c.Starts = c.images(c.sites[0].at)
	expansion := site{radius: 7, ore: rules.Ore, cells: 44}
	rich := site{radius: 5, ore: rules.RichOre, cells: 18}
	derrick := site{radius: 3}
	nearHome := func(first, second int32) bool { return first <= 32 && second >= first+8 }
	contested := func(first, second int32) bool { return second <= first+10 }
	anywhere := func(_, _ int32) bool { return true }
	if !c.addSite(expansion, nearHome) || !c.addSite(rich, contested) || !c.addSite(derrick, anywhere) {
		return false
	}
	const cellsPerSite = 900
	extras := [...]site{expansion, derrick, expansion, rich}
	for i := range min(len(c.Terrain)/len(c.group)/cellsPerSite-3, 12) {
		c.addSite(extras[i%len(extras)], anywhere)
	}
	return true
}

// chooseStart returns a cell near the edge that is far from its own images.
func (c *canvas) chooseStart() fixed.Cell {
	side := c.Size.X
	inset := baseRadius + c.between(1, 1+side/24)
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
		p := fixed.Cell{X: c.between(s.radius, c.Size.X-1-s.radius), Y: c.between(s.radius, c.Size.Y-1-s.radius)}
		distances := make([]int32, len(c.Starts))
		for i, start := range c.Starts {
			distances[i] = distance(p, start)
		}
		slices.Sort(distances)
		if room := c.roomAt(p, s.radius); room > most && suits(distances[0], distances[1]) {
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
func (c *canvas) roomAt(p fixed.Cell, radius int32) int32 {
	room := 4 + 2*(min(p.X, p.Y, c.Size.X-1-p.X, c.Size.Y-1-p.Y)-radius)
	for _, g := range c.group {
		image := c.image(g, p)
		if g != 0 {
			room = min(room, distance(p, image)-2*radius)
		}
		for _, other := range c.sites {
			room = min(room, distance(image, other.at)-radius-other.radius)
		}
	}
	return room
}

// layOre grows each site's field: a crescent behind a base, and a patch elsewhere.
func (c *canvas) layOre() {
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
			if c.Bounds().Has(p) && c.At(p) == rules.Ground {
				offRing := (p.Centre().Dist(s.at.Centre()) - baseCrescent).Abs()
				cells = append(cells, scored{p, p.Centre().Dist(heart) + offRing.Mul(stretch) + fixed.Ratio(2*grain[c.Index(p)], levels)})
			}
		}
		slices.SortFunc(cells, func(a, b scored) int {
			return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(c.Index(a.at), c.Index(b.at)))
		})
		for _, cell := range cells[:s.cells] {
			c.paint(cell.at, s.ore)
		}
	}
}

func (c *canvas) standDerricks(kind string) {
	for _, s := range c.sites {
		if s.ore != rules.Ground || kind == "" {
			continue
		}
		for _, g := range c.group {
			a, b := c.image(g, s.at), c.image(g, s.at.Add(fixed.Cell{X: 1, Y: 1}))
			c.Neutrals = append(c.Neutrals, rules.Neutral{Kind: kind, At: fixed.Cell{X: min(a.X, b.X), Y: min(a.Y, b.Y)}})
		}
	}
}
