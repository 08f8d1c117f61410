// Package fairness measures what each start of a map has, by walking distance, and warns where one is
// much worse off than another. The editor and the lab's check share it. It imports only sim/rules and sim/fixed.
package fairness

import (
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// The walks, in cells, within which ground counts as a base's room, and ore as at home or near.
const (
	BaseReach = 16
	HomeReach = 18
	NearReach = 45
)

// NoWay is the distance to what cannot be reached.
const NoWay = -1

// Start is what one start has. Distances are in cells, round all that a ground unit cannot cross.
type Start struct {
	At   fixed.Cell
	Room int // cells to build on within BaseReach
	// FirstOre is the distance to the nearest ore.
	FirstOre int
	// HomeOre and NearOre are what the ore within HomeReach and NearReach is worth. OwnOre is that of all the ore
	// that is nearer to this start than to any other, with an equal part of what is as near to several.
	HomeOre, NearOre, OwnOre rules.Credits
	Units                    rules.Credits // what those that the map gives it cost
	// Enemy is the distance to the nearest other start, which is BySea if no way leads there over land.
	Enemy int
	BySea bool
}

// Report is the measure of a map.
type Report struct {
	Starts   []Start
	Warnings rules.Problems // may be nil
}

// Measure surveys a map, which need not pass its checks.
func Measure(m *rules.Map, r *rules.Rules) Report {
	report, _ := MeasureInSteps(m, r, func() bool { return true })
	return report
}

// MeasureInSteps is Measure for a caller that has other work. It calls pause before each walk over the
// map, and gives up if that returns false.
func MeasureInSteps(m *rules.Map, r *rules.Rules, pause func() bool) (report Report, done bool) {
	land := newGround(m, r, rules.Land)
	starts, walks := make([]Start, len(m.Starts)), make([]walk, len(m.Starts))
	for i, at := range m.Starts {
		if !pause() {
			return report, false
		}
		walks[i] = land.walkFrom(at)
		starts[i] = survey(m, r, walks[i], at)
		if starts[i].Enemy == NoWay && len(starts) > 1 {
			if !pause() {
				return report, false
			}
			starts[i].Enemy = nearestStart(m, newGround(m, r, rules.Amphibious).walkFrom(at), at)
			starts[i].BySea = starts[i].Enemy != NoWay
		}
	}
	shareOre(m, r, walks, starts)
	for _, u := range m.Units {
		if k := r.Kind(u.Kind); k != nil && u.Start < len(starts) {
			starts[u.Start].Units += k.Cost
		}
	}
	sealed, done := sealedGround(land, r, walks, pause)
	return Report{starts, append(warnings(m, starts), sealed...)}, done
}

func survey(m *rules.Map, r *rules.Rules, w walk, at fixed.Cell) Start {
	s := Start{At: at, FirstOre: NoWay, Enemy: nearestStart(m, w, at)}
	for i, t := range m.Terrain {
		far := w.cells(i)
		switch {
		case far == NoWay:
		case t.Buildable() && far <= BaseReach:
			s.Room++
		case t.IsOre():
			s.FirstOre = nearer(s.FirstOre, far)
			if far <= HomeReach {
				s.HomeOre += worth(r, t)
			}
			if far <= NearReach {
				s.NearOre += worth(r, t)
			}
		}
	}
	return s
}

func nearer(a, b int) int {
	if a == NoWay || b == NoWay {
		return max(a, b)
	}
	return min(a, b)
}

func nearestStart(m *rules.Map, w walk, from fixed.Cell) int {
	nearest := NoWay
	for _, other := range m.Starts {
		if other != from {
			nearest = nearer(nearest, w.cells(int(m.Index(other))))
		}
	}
	return nearest
}

func worth(r *rules.Rules, ore rules.Terrain) rules.Credits {
	if ore == rules.RichOre {
		return 2 * rules.Credits(r.Economy.OrePerCell)
	}
	return rules.Credits(r.Economy.OrePerCell)
}

// shareOre sets each start's OwnOre.
func shareOre(m *rules.Map, r *rules.Rules, walks []walk, starts []Start) {
	const contested = 4 // cells of difference that give neither start the ore
	var rivals []int
	for i, t := range m.Terrain {
		if !t.IsOre() {
			continue
		}
		nearest := NoWay
		for _, w := range walks {
			nearest = nearer(nearest, w.cells(i))
		}
		rivals = rivals[:0]
		for start, w := range walks {
			if far := w.cells(i); far != NoWay && far <= nearest+contested {
				rivals = append(rivals, start)
			}
		}
		for _, start := range rivals {
			starts[start].OwnOre += worth(r, t) / rules.Credits(len(rivals))
		}
	}
}
