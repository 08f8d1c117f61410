package guide

import (
	"math"
	"slices"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen/story"
	"ironstep/render/camera"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
)

// arrowRoom is how far an arrow reaches from the middle of its sign.
const arrowRoom = 26

// Marker is a place that an open objective is about.
type Marker struct {
	Goal   story.Goal
	At     fixed.Vec
	Radius float64 // in cells, of an area; 0 for a unit or a building
}

// Markers returns them all. fraction is where the frame lies between the last two ticks.
func (g *Guide) Markers(fraction float64) (markers []Marker) {
	for _, goal := range story.Goals(g.view) {
		if goal.State != mission.Open || g.Coached {
			continue
		}
		for _, m := range goal.Markers {
			marker := Marker{Goal: goal, At: m.At}
			if e := g.view.Entity(m.Entity); e != nil {
				from, to := rig.Ground(e.Prev.Pos), rig.Ground(e.Pos)
				marker.At = rig.Place(camera.Vec{X: from.X + (to.X-from.X)*fraction, Y: from.Y + (to.Y-from.Y)*fraction})
			} else if m.Entity == 0 {
				marker.Radius = float64(min(m.Cells.Max.X-m.Cells.Min.X, m.Cells.Max.Y-m.Cells.Min.Y)) / 2
				if g.mission.AddOn() {
					_, marker.Goal.Tint = g.team(g.holder(m.Cells))
				}
			}
			markers = append(markers, marker)
		}
	}
	return markers
}

// Pins draws each marker over the battlefield. For a required objective with none in sight, an arrow at the
// edge of the field points to the nearest.
func (g *Guide) Pins(markers []Marker) {
	world, inner := hud.World(g.u), g.field.Inset(arrowRoom)
	taken := []ui.Rect{g.listed.Inset(-arrowRoom)}
	for len(markers) > 0 {
		goal, seen, nearest := markers[0].Goal, false, ui.Point{X: math.Inf(1)}
		for ; len(markers) > 0 && markers[0].Goal.Objective == goal.Objective; markers = markers[1:] {
			at := g.rig.OnScreen(markers[0].At)
			if world.Contains(at) {
				seen = true
				markers[0].Goal.Pin(g.u, at, g.rig.Zoom())
			} else if away := at.Sub(inner.Center()); away.Len() < nearest.Len() {
				nearest = away
			}
		}
		if !seen && !goal.Optional && !inner.Empty() {
			at := arrowPlace(inner, nearest, taken)
			taken = append(taken, ui.Rect{X: at.X, Y: at.Y}.Inset(-arrowRoom-ui.Gap))
			g.pointTo(goal, at, nearest)
		}
	}
}

// arrowPlace returns where a way from the middle of r leaves it, or else the nearest place along that edge that is not taken.
func arrowPlace(r ui.Rect, way ui.Point, taken []ui.Rect) ui.Point {
	toSide, toEnd := r.W/2/math.Abs(way.X), r.H/2/math.Abs(way.Y)
	exit, edge := r.Center().Add(way.Mul(min(toSide, toEnd))), ui.Point{X: 1}
	if toSide < toEnd {
		edge = ui.Point{Y: 1}
	}
	for slide := 0.0; slide < r.W; slide += ui.Gap {
		for _, at := range [...]ui.Point{exit.Add(edge.Mul(slide)), exit.Sub(edge.Mul(slide))} {
			if r.Inset(-1).Contains(at) && !slices.ContainsFunc(taken, func(t ui.Rect) bool { return t.Contains(at) }) {
				return at
			}
		}
	}
	return exit
}

func (g *Guide) pointTo(goal story.Goal, at, way ui.Point) {
	along := way.Mul(1 / way.Len())
	across := ui.Point{X: -along.Y, Y: along.X}
	head := func(from, length, width float64, c ui.Color) {
		base := at.Add(along.Mul(from))
		g.u.Polygon([]ui.Point{base.Add(along.Mul(length)), base.Add(across.Mul(width)), base.Sub(across.Mul(width))}, c)
	}
	head(13.5, 12.5, 9, ui.Night)
	head(15, 8.5, 6, goal.Color())
	goal.Badge(g.u, at, 10)
}
