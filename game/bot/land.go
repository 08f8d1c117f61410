package bot

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// Distances in cells from the heart of an ore field.
const (
	dockRange  = 11 * fixed.One // a dock this near serves it
	enemyRange = 16 * fixed.One // an enemy building this near claims it
)

// field is an ore field as the bot knows it.
type field struct {
	survey.Field
	pos      fixed.Vec
	ore      rules.Credits // unexplored cells count as full
	docks    int32         // the bot's own, not counting a building that only doubles as one
	rich     bool          // most of its cells are
	balkedAt fixed.Num     // if not 0, how near the base was when it found no way to spread nearer
	claimed  bool          // by an ally or an enemy
}

// land is the bot's picture of the map.
type land struct {
	chart     *survey.Chart // with the bridges as last seen
	walk      survey.Walk   // from home
	fromEnemy survey.Walk
	stale     bool // the chart has changed since the walks were measured
	fields    []field
	enemy     fixed.Vec    // where the nearest enemy is, or is guessed to be
	road      []fixed.Cell // from home to there; empty if there is no way
	narrow    bool         // that road leads through a defile, where few can fight abreast
	cutOff    bool         // by water or cliffs
	ruin      prize        // the fallen bridge that cuts it off, if its id is not 0
	gate      fixed.Vec    // just outside the base, on that road
	rally     fixed.Vec    // where the reserve waits: at the gate, or by a mine that lies further out

	crossing     crossing
	measuredFrom fixed.Vec
	studiedAt    rules.Tick
	buildings    int32 // in the base, at that time
}

// study brings the picture up to date, every few seconds and whenever the base changes.
func (l *land) study(s *situation) {
	first := l.studiedAt == 0
	if !first && s.v.Tick < l.studiedAt+3*second && l.buildings == int32(len(s.base)) {
		return
	}
	l.studiedAt, l.buildings = max(s.v.Tick, 1), int32(len(s.base))
	moved := first || !s.home.Within(l.measuredFrom, 8*fixed.One)
	if l.stale = l.noteBridges(s) || l.stale; l.stale || moved {
		l.measuredFrom = s.home
		l.walk.Measure(l.chart, s.home.Cell())
	}
	if moved || len(s.shipyards) > 0 && !s.sea.sails(s.shipyards[0].Pos) && s.sea.site != s.shipyards[0].Footprint() {
		s.sea.survey(s)
	}
	for i := range l.fields {
		if s.maySweep() {
			l.fields[i].assess(s)
		}
	}
	l.enemy = l.guessEnemy(s)
	if s.skill.adapts && (l.stale || l.fromEnemy.To(l.enemy.Cell()) > skirmish.Floor()) {
		l.fromEnemy.Measure(l.chart, l.enemy.Cell())
	}
	l.stale = false
	l.road = l.walk.Back(l.road[:0], l.enemy.Cell())
	slices.Reverse(l.road)
	l.narrow = s.skill.counters && l.chart.Defile(l.road)
	l.cutOff = len(l.road) == 0 && (s.v.Map.At(l.enemy.Cell()).Passable() ||
		slices.ContainsFunc(s.v.Map.Starts, func(c fixed.Cell) bool { return !l.reachable(c.Centre()) }))
	if l.ruin = (prize{}); l.cutOff {
		l.ruin = l.crossing.firstRuin(s)
	}
	l.gate = l.findGate(s)
	l.rally = l.findRally(s)
}

func (l *land) findFields(v *fog.View) {
	cells := make([]fixed.Cell, len(v.Ore))
	for i, ore := range v.Ore {
		cells[i] = ore.Cell
	}
	for _, f := range survey.Fields(v.Map, cells) {
		rich := 0
		for _, i := range f.Cells {
			if v.Ore[i].Rich {
				rich++
			}
		}
		l.fields = append(l.fields, field{Field: f, pos: f.Heart.Centre(), rich: 2*rich > len(f.Cells)})
	}
}

func (f *field) assess(s *situation) {
	f.ore = 0
	for _, i := range f.Cells {
		ore := &s.v.Ore[i]
		amount := rules.Credits(ore.Amount)
		if amount == 0 && s.v.State(ore.Cell) == fog.Unexplored {
			amount = rules.Credits(s.v.Rules.Economy.OrePerCell)
		}
		if ore.Rich {
			amount *= 2
		}
		f.ore += amount
	}
	f.docks = countNear(s.base, f.pos, dockRange, func(e *fog.Entity) bool { return e.Kind == s.kit.Dock })
	f.claimed = countNear(s.targets, f.pos, enemyRange, func(e *fog.Entity) bool { return e.Kind.Income == 0 }) > 0 ||
		countNear(s.alliedBase, f.pos, dockRange, isDock) > 0
}

// guessEnemy returns the nearest known enemy base, or else the nearest start
// that is still unexplored, or else the middle of the map.
func (l *land) guessEnemy(s *situation) fixed.Vec {
	if e := nearest(s.targets, s.home, marksBase); e != nil {
		return e.Pos
	}
	best, least := s.v.Map.Bounds().Centre(), int32(survey.Unreachable)+1
	for _, start := range s.v.Map.Starts {
		if d := l.walk.To(start); d < least && s.v.State(start) == fog.Unexplored {
			best, least = start.Centre(), d
		}
	}
	return best
}

// findGate returns the first point of the road that is clear of the base and of ore.
func (l *land) findGate(s *situation) fixed.Vec {
	const nearest, farthest = 7, 16
	if len(l.road) <= 2*nearest {
		return s.home.Toward(l.enemy, 5*fixed.One)
	}
	last := min(farthest, len(l.road)/2)
	for _, c := range l.road[nearest:last] {
		if !s.v.Map.At(c).IsOre() && countNear(s.base, c.Centre(), 4*fixed.One, func(e *fog.Entity) bool { return !isArmed(e) }) == 0 {
			return c.Centre()
		}
	}
	return l.road[last].Centre()
}

// findRally returns the gate, or a point beside the working mine that the enemy would get to first, if that is sooner and
// not far from home. It keeps clear of towers that have crept up.
func (l *land) findRally(s *situation) fixed.Vec {
	const margin, farthest = 4, 45 // cells
	const smallArmy = 3000
	if !s.skill.adapts {
		return l.gate
	}
	if tower := s.encroacher(); tower != nil {
		return nearestOn(&l.walk, s.onMap(tower.Pos.Add(s.home.Sub(tower.Pos).Resized(skirmish+2*fixed.One))))
	}
	// A small army does better to stand with the harvesters and their tower.
	if dock := nearest(s.base, s.home, func(e *fog.Entity) bool { return e.Kind == s.kit.Dock }); dock != nil && s.standing() < smallArmy {
		return nearestOn(&l.walk, dock.Pos.Toward(s.home, 3*fixed.One))
	}
	best, least := l.gate, l.fromEnemy.To(l.gate.Cell())-margin
	for i := range l.fields {
		f := &l.fields[i]
		if d := l.fromEnemy.To(f.Heart); f.docks > 0 && f.ore >= spentField && d < least && l.walk.To(f.Heart) <= farthest {
			best, least = nearestOn(&l.walk, f.pos.Toward(l.gate, skirmish/2)), d
		}
	}
	return best
}

// richNear reports whether a dock at p would serve rich ore that is not spent.
func (l *land) richNear(p fixed.Vec) bool {
	return slices.ContainsFunc(l.fields, func(f field) bool { return f.rich && f.ore >= spentField && f.pos.Within(p, dockRange) })
}

// abroad reports whether p is on ground from which no way leads home.
func (s *situation) abroad(p fixed.Vec) bool {
	return s.land.chart.Open(p.Cell()) && !s.land.reachable(p)
}

// overseas reports whether no way on land leads to the enemy, and no bridge can be mended to make one.
func (l *land) overseas() bool { return l.cutOff && l.ruin.id == 0 }

// sees reports whether p is in the team's sight.
func (s *situation) sees(p fixed.Vec) bool { return s.v.State(p.Cell()) == fog.Visible }

// reachable reports whether ground units can walk from home to p.
func (l *land) reachable(p fixed.Vec) bool { return l.walk.Reaches(p.Cell()) }
