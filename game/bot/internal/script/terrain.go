package script

import (
	"slices"

	"ironstep/fog"
	"ironstep/game/bot/internal/survey"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	legLength     = 18             // cells between the points at which a wave closes up
	rallyDistance = 9              // cells from home
	baseRadius    = 20 * fixed.One // what lies this near to a start belongs to its base
)

// terrain is what the player knows of the map.
type terrain struct {
	chart               *survey.Chart
	fields              []survey.Field // the nearest to home first
	home, enemy, rally  fixed.Vec
	fromHome, fromEnemy survey.Walk
	roads               [right + 1][]fixed.Cell // from home to the enemy, by route; empty if there is no way
}

func (t *terrain) survey(v *fog.View, home fixed.Vec) {
	t.chart, t.home, t.rally = survey.NewChart(v.Map, rules.Land), home, home
	t.fromHome.Measure(t.chart, t.home.Cell())
	cells := make([]fixed.Cell, len(v.Ore))
	for i := range cells {
		cells[i] = v.Ore[i].Cell
	}
	t.fields = survey.Fields(v.Map, cells)
	slices.SortStableFunc(t.fields, func(a, b survey.Field) int { return int(t.fromHome.To(a.Heart) - t.fromHome.To(b.Heart)) })
}

// findEnemy keeps the roads leading to a known base, or else to the nearest start that is unexplored.
func (p *Player) findEnemy() {
	t := &p.terrain
	known := t.enemy != fixed.Vec{}
	if known && (p.v.State(t.enemy.Cell()) == fog.Unexplored || anyNear(p.targets, t.enemy, baseRadius, anything)) {
		return
	}
	if e := nearest(p.targets, t.home, extendsBase); e != nil {
		t.chartRoads(p.v.Map, e.Pos)
		return
	}
	starts := slices.DeleteFunc(slices.Clone(p.v.Map.Starts), func(c fixed.Cell) bool {
		return c.Centre().Within(t.home, fightRadius) || known && p.v.State(c) != fog.Unexplored
	})
	if len(starts) > 0 {
		t.chartRoads(p.v.Map, slices.MinFunc(starts, func(a, b fixed.Cell) int { return int(t.fromHome.To(a) - t.fromHome.To(b)) }).Centre())
	}
}

// chartRoads finds the shortest road to an enemy, and one round each side of it.
func (t *terrain) chartRoads(m *rules.Map, enemy fixed.Vec) {
	t.enemy, t.rally = enemy, t.home.Toward(enemy, rallyDistance/2*fixed.One)
	t.fromEnemy.Measure(t.chart, enemy.Cell())
	for route, side := range [...]int64{middle: 0, left: -1, right: 1} {
		via := t.home.Cell()
		if side != 0 {
			via = t.flank(m, side)
		}
		road := t.fromHome.Back(nil, via)
		slices.Reverse(road)
		if t.roads[route] = t.fromEnemy.Back(road, via); t.overseas() {
			t.roads[route] = nil
		}
	}
	if road := t.roads[middle]; len(road) > 2*rallyDistance {
		t.rally = road[rallyDistance].Centre()
	}
}

// flank returns the cell, halfway to the enemy, that lies furthest to one side for the detour that it takes.
func (t *terrain) flank(m *rules.Map, side int64) fixed.Cell {
	direct, ahead := t.fromHome.To(t.enemy.Cell()), t.enemy.Sub(t.home).Resized(fixed.One)
	best, most := t.home.Cell(), int32(-survey.Unreachable)
	for c := range m.Bounds().Cells {
		behind, before := t.fromHome.To(c), t.fromEnemy.To(c)
		if max(behind-before, before-behind) > 2 || behind+before > direct*3/2 {
			continue
		}
		aside := fixed.Num(side * ahead.Cross(c.Centre().Sub(t.home)) / int64(fixed.One)).Floor()
		if gain := 3*aside - 2*(behind+before-direct); gain > most {
			best, most = c, gain
		}
	}
	return best
}

// overseas reports whether no way on land leads to the enemy.
func (t *terrain) overseas() bool { return !t.fromHome.Reaches(t.enemy.Cell()) }

// legs returns points along a route, up to the edge of the enemy's base. They are all of them
// for a wave that closes up on the way, and else only the one on the flank.
func (t *terrain) legs(route int32, closesUp bool) (points []fixed.Vec) {
	road := t.roads[route]
	if !closesUp && route != middle && len(road) > 0 {
		return []fixed.Vec{road[len(road)/2].Centre()}
	}
	for i := len(road) - int(baseRadius.Floor()); closesUp && i > legLength; i -= legLength {
		points = append(points, road[i].Centre())
	}
	slices.Reverse(points)
	return points
}

// enemyFields returns the middles of the few ore fields that are nearest to the enemy.
func (t *terrain) enemyFields() (points []fixed.Vec) {
	const few = 3
	for _, f := range t.fields {
		if t.fromEnemy.To(f.Heart) < t.fromHome.To(f.Heart) {
			points = append(points, f.Heart.Centre())
		}
	}
	slices.SortStableFunc(points, func(a, b fixed.Vec) int { return int(t.fromEnemy.To(a.Cell()) - t.fromEnemy.To(b.Cell())) })
	return points[:min(len(points), few)]
}

// behindEnemy returns a point on the far side of the enemy's base, where the power plants tend to be.
func (t *terrain) behindEnemy() fixed.Vec {
	const depth = 7
	for cells := int32(depth); cells > 0; cells-- {
		if at := t.enemy.Add(t.enemy.Sub(t.home).Resized(fixed.Int(cells))); t.fromEnemy.Reaches(at.Cell()) {
			return at
		}
	}
	return t.enemy
}
