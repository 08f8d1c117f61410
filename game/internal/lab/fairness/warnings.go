package fairness

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"ironstep/sim/rules"
)

// Figure is one of the things by which starts are compared.
type Figure struct {
	Code string // of its warning
	Of   func(Start) int

	lessIsBetter bool
	slack        int    // a difference that never matters
	cause        string // given the start's number and figure, and then the best start's
}

// leastPercent is how much of the best start's figure another must have.
const leastPercent = 75

// Figures lists them in the order of their warnings.
func Figures() []Figure {
	within := func(reach int) string {
		return "start %d has ore worth %d within a walk of " + strconv.Itoa(reach) + " cells, and start %d has %d"
	}
	return []Figure{
		{Code: "room", Of: func(s Start) int { return s.Room }, slack: 20, cause: "start %d has %d cells to build on, and start %d has %d"},
		{Code: "first_ore", Of: func(s Start) int { return s.FirstOre }, lessIsBetter: true, slack: 3, cause: "start %d is %d cells from its nearest ore, and start %d only %d"},
		{Code: "home_ore", Of: func(s Start) int { return int(s.HomeOre) }, cause: within(HomeReach)},
		{Code: "near_ore", Of: func(s Start) int { return int(s.NearOre) }, cause: within(NearReach)},
		{Code: "own_ore", Of: func(s Start) int { return int(s.OwnOre) }, cause: "start %d has ore worth %d on its side of the map, and start %d has %d"},
		{Code: "enemy", Of: func(s Start) int { return s.Enemy }, slack: 6, cause: "start %d is only %d cells from another, and start %d is %d"},
		{Code: "units", Of: func(s Start) int { return int(s.Units) }, cause: "start %d has units worth %d, and start %d has %d"},
	}
}

// best returns the index of the start that is best off by f.
func (f Figure) best(starts []Start) (best int) {
	for i, s := range starts {
		if mine, top := f.Of(s), f.Of(starts[best]); mine != NoWay && mine != top && (top == NoWay || mine < top == f.lessIsBetter) {
			best = i
		}
	}
	return best
}

// Lags reports whether the i-th start is so much worse off than the best that it is unfair.
func (f Figure) Lags(starts []Start, i int) bool {
	mine, top := f.Of(starts[i]), f.Of(starts[f.best(starts)])
	less, more := int64(min(mine, top)), int64(max(mine, top))
	return mine != NoWay && more-less > int64(f.slack) && less*100 < more*leastPercent
}

// warnings gives each start's shortfalls. One that can walk to no ore is told only that of its ore.
func warnings(m *rules.Map, starts []Start) (found rules.Problems) {
	for i, s := range starts {
		warn := func(code, cause string) {
			found = append(found, rules.Problem{
				Line: m.RowLine(s.At.Y), Cause: cause, Cell: &[2]int32{s.At.X, s.At.Y}, Code: code, Subject: strconv.Itoa(i + 1),
			})
		}
		if s.FirstOre == NoWay {
			warn("no_ore", fmt.Sprintf("start %d can walk to no ore", i+1))
		}
		for _, f := range Figures() {
			if best := f.best(starts); f.Lags(starts, i) && (s.FirstOre != NoWay || !strings.HasSuffix(f.Code, "_ore")) {
				warn(f.Code, fmt.Sprintf(f.cause, i+1, f.Of(s), best+1, f.Of(starts[best])))
			}
		}
	}
	return found
}

// sealedGround warns of the first few patches of low ground to which no start has a way, over land or water. Strokes of forest
// or rock leave such gaps, which are hard to see. walks are those of the starts.
func sealedGround(land ground, r *rules.Rules, walks []walk, pause func() bool) (found rules.Problems, done bool) {
	const mostTold = 4
	m, sailed := land.m, false
	reached := func(i int) bool { return slices.ContainsFunc(walks, func(w walk) bool { return w[i] != NoWay }) }
	for c := range m.Bounds().Cells {
		i := int(m.Index(c))
		if len(walks) == 0 || len(found) == mostTold || !land.open[i] || m.Level(c) != rules.Low || reached(i) {
			continue
		}
		if !pause() {
			return nil, false
		}
		if !sailed {
			sailed, walks = true, append(walks, newGround(m, r, rules.Amphibious).walkFrom(m.Starts[0]))
		}
		if !reached(i) {
			walks = append(walks, land.walkFrom(c))
			found = append(found, rules.Problem{
				Line: m.RowLine(c.Y), Cause: fmt.Sprintf("no start has a way to the ground at [%d, %d]", c.X, c.Y), Cell: &[2]int32{c.X, c.Y}, Code: "sealed",
			})
		}
	}
	return found, true
}
