package story

import (
	"math"
	"strconv"

	"ironstep/fog"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim/mission"
)

// Goal is an objective as the player is shown it.
type Goal struct {
	*fog.Objective
	// Number counts the open ones from 1, and ties each to its markers. It is 0 for the others.
	Number int
	// Tint, if set, is its colour while it is open.
	Tint ui.Color
}

// Goals returns a view's objectives, the required ones first. They last until the view is refilled.
func Goals(v *fog.View) (goals []Goal) {
	open := 0
	for _, optional := range []bool{false, true} {
		for i := range v.Mission.Objectives {
			goal := Goal{Objective: &v.Mission.Objectives[i]}
			if goal.Optional != optional {
				continue
			}
			if goal.State == mission.Open {
				open++
				goal.Number = open
			}
			goals = append(goals, goal)
		}
	}
	return goals
}

// Color tells how a goal stands and, while it is open, whether it is required.
func (g Goal) Color() ui.Color {
	switch {
	case g.State == mission.Done:
		return ui.Good
	case g.State == mission.Failed:
		return ui.Bad
	case g.Tint != 0:
		return g.Tint
	case g.Optional:
		return ui.Info
	}
	return ui.Accent
}

// Words returns what the goal asks.
func (g Goal) Words(env *screen.Env) string {
	if g.Optional {
		return env.T("mission.optional", Say(env, g.Text))
	}
	return Say(env, g.Text)
}

// Badge draws the goal's sign round a point: a diamond with its number, or a tick or a cross.
func (g Goal) Badge(u *ui.UI, at ui.Point, radius float64) {
	square := ui.Rect{X: at.X, Y: at.Y}.Inset(-radius * 0.8)
	switch g.State {
	case mission.Done:
		u.Icon(ui.IconCheck, square, g.Color())
	case mission.Failed:
		u.Icon(ui.IconClose, square, g.Color())
	default:
		Diamond(u, at, radius, g.Color())
		u.Numeral(at, strconv.Itoa(g.Number), ui.Style{Size: radius * 1.15, Bold: true, Color: ui.Night})
	}
}

// Diamond draws the shape that stands for an objective, with a dark edge.
func Diamond(u *ui.UI, at ui.Point, radius float64, color ui.Color) {
	fill := func(radius float64, c ui.Color) {
		u.Polygon([]ui.Point{{X: at.X, Y: at.Y - radius}, {X: at.X + radius, Y: at.Y}, {X: at.X, Y: at.Y + radius}, {X: at.X - radius, Y: at.Y}}, c)
	}
	fill(radius+1.8, ui.Night)
	fill(radius, color)
}

// ListGoals adds a view's objectives to a form.
func ListGoals(env *screen.Env, f *ui.Form, v *fog.View) {
	const side = 22
	for _, g := range Goals(v) {
		g.Badge(env.UI, beside(env.UI, f, side, g.Words(env), ui.Style{Size: 13}).Center(), side/2-1)
	}
}

// Pin draws the goal's sign bobbing over a place on the ground, which is seen at so many units a cell.
func (g Goal) Pin(u *ui.UI, at ui.Point, zoom float64) {
	const radius = 13
	tip := at.Sub(ui.Point{Y: zoom + 3*math.Sin(3*u.In.Now.Seconds())})
	u.Line(tip, tip.Sub(ui.Point{Y: radius}), 5, ui.Night)
	u.Line(tip.Sub(ui.Point{Y: 1}), tip.Sub(ui.Point{Y: radius}), 2, g.Color())
	g.Badge(u, tip.Sub(ui.Point{Y: 2 * radius}), radius)
}
