package battle

import (
	"image/color"
	"math"

	"ironstep/fog"
	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/guide"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/ui"
	"ironstep/render"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// How many of the selected entities show their range, and their waypoints. More would be a tangle.
const maxRanges, maxRoutes = 3, 24

func premultiplied(c ui.Color) color.RGBA {
	return color.RGBAModel.Convert(color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}).(color.RGBA)
}

// marks works out what the renderer draws on the ground: rings, routes, previews and pulses.
type marks struct {
	*state
	cmd     *command.Commander
	rig     *rig.Rig
	pointer *pointer
	outbox  *outbox
	notices *notices
	goals   []guide.Marker

	render.Marks
}

// update fills Marks for this frame.
func (m *marks) update() {
	m.Marks = render.Marks{
		Selected: m.cmd.IDs(), Ghosts: m.Ghosts[:0], Tiles: m.Tiles[:0], Rings: m.Rings[:0], Lines: m.Lines[:0], Pulses: m.Pulses[:0],
	}
	intent := m.pointer.intent()
	if m.pointer.aiming && intent.Verb != sim.Place && intent.Verb != sim.Superweapon {
		m.Hover = m.pointer.aim.Target
	}
	for _, goal := range m.goals {
		if goal.Radius > 0 {
			m.ring(rig.Ground(goal.At), goal.Radius, goal.Goal.Color().Alpha(0.6+0.25*hud.Pulse(m.now/2)), false)
		}
	}
	m.markSelection()
	m.markTool(intent)
	m.markLine()
	for _, p := range m.outbox.pulses {
		m.Pulses = append(m.Pulses, render.Pulse{At: rig.Ground(p.at), Age: float64(p.age) / float64(pulseTime), Color: premultiplied(p.color)})
	}
	for _, a := range m.notices.feed.Shown(m.now) {
		if a.Topic == alert.Beacon {
			_, phase := math.Modf((m.now - a.Since).Seconds())
			m.ring(rig.Ground(a.At), 0.4+2.2*phase, m.seats.Color(a.Seat).Alpha(1.3-phase), true)
		}
	}
}

func (m *marks) ring(at camera.Vec, radius float64, c ui.Color, filled bool) {
	m.Rings = append(m.Rings, render.Ring{Center: at, Radius: radius, Color: premultiplied(c), Filled: filled})
}

func (m *marks) line(from, to camera.Vec, c ui.Color) {
	m.Lines = append(m.Lines, render.Line{From: from, To: to, Color: premultiplied(c)})
}

func (m *marks) markRange(k *rules.Kind, at camera.Vec) {
	for _, w := range k.Weapons {
		m.ring(at, rig.Cells(w.Range), ui.White.Alpha(0.55), false)
		if w.MinRange > 0 {
			m.ring(at, rig.Cells(w.MinRange), ui.Bad.Alpha(0.5), false)
		}
	}
}

func (m *marks) markSelection() {
	n := len(m.cmd.IDs())
	stride := (n + maxRoutes - 1) / maxRoutes
	for i, id := range m.cmd.IDs() {
		e := m.view.Entity(id)
		if n <= maxRanges {
			m.markRange(e.Fitted(), m.placeOf(e))
		}
		if i%stride == 0 {
			m.markRoute(e, 0.55+0.45/float64(n))
		}
	}
}

// markRoute draws an entity's waypoints, or a building's line to its rally point.
func (m *marks) markRoute(e *fog.Entity, opacity float64) {
	from := m.placeOf(e)
	for _, task := range e.Tasks {
		to := rig.Ground(task.To)
		if target := m.view.Entity(task.Target); target != nil {
			to = m.placeOf(target)
		} else if task.To == (fixed.Vec{}) {
			continue
		}
		switch task.Verb {
		case sim.Patrol:
			from = rig.Ground(task.From)
		case sim.Hold, sim.Stop, sim.Deploy, sim.NoVerb:
			continue
		}
		_, c := hud.VerbLook(task.Verb)
		m.line(from, to, c.Mix(ui.White, 0.35).Alpha(opacity))
		from = to
	}
}

// markTool previews a building's site, or the area of a superweapon or an ability.
func (m *marks) markTool(intent command.Intent) {
	tool := m.cmd.Tool
	if tool.Aimed {
		m.ring(rig.Ground(tool.From), rig.Cells(tool.Kind.Super.Radius), ui.Info, true)
	}
	switch intent.Verb {
	case sim.Place:
		site := command.SiteAt(m.view, tool.Kind, m.pointer.aim.At)
		m.Ghosts = append(m.Ghosts, render.Ghost{Kind: tool.Kind, At: site.Cells.Min, Refused: site.Refusal != sim.Accepted})
		for c := range site.Cells.Cells {
			m.Tiles = append(m.Tiles, render.Tile{At: c, Refused: site.Blocked(m.view, c)})
		}
		for _, c := range site.Joins(m.view, tool.Kind) {
			m.Ghosts = append(m.Ghosts, render.Ghost{Kind: tool.Kind, At: c})
		}
		if m.u.In.Touch { // no cursor shows where to look for it
			across := float64(max(tool.Kind.Size.X, tool.Kind.Size.Y))
			m.ring(rig.Ground(site.Cells.Centre()), 0.75*across+0.5+0.2*hud.Pulse(m.now), ui.White, true)
		}
		m.markRange(tool.Kind.With(m.view.Players[m.seat].Upgrades), rig.Ground(site.Cells.Centre()))
	case sim.UseAbility:
		m.markAbility(tool.Ability, intent.At)
	case sim.Superweapon:
		c := ui.Info
		if intent.Refusal != sim.Accepted {
			c = ui.Bad
		}
		m.ring(rig.Ground(intent.At), rig.Cells(tool.Kind.Super.Radius), c, true)
		if tool.Aimed {
			m.line(rig.Ground(tool.From), rig.Ground(intent.At), c)
		}
	}
}

// markAbility shows what an ability would cover, and how far those who have it reach.
func (m *marks) markAbility(a *rules.Ability, at fixed.Vec) {
	m.ring(rig.Ground(at), rig.Cells(max(a.Radius, fixed.Half)), ui.Info, true)
	shown := 0
	for e := range m.cmd.Own() {
		if e.Kind.Ability == a && shown < maxRanges {
			m.ring(m.placeOf(e), rig.Cells(a.Range), ui.Info.Alpha(0.7), false)
			shown++
		}
	}
}

// markLine previews the line of units that is being drawn.
func (m *marks) markLine() {
	g := m.pointer.gestures.Drawing()
	if !m.pointer.linesUp(g) {
		return
	}
	from, to := m.rig.Under(g.From), m.rig.Under(g.To)
	_, c := hud.VerbLook(m.cmd.LineVerb())
	c = c.Mix(ui.White, 0.6)
	m.line(rig.Ground(from), rig.Ground(to), c)
	n := int32(min(m.cmd.Able(m.cmd.LineVerb()), int(from.Dist(to).Floor())+1))
	for i := range n {
		m.ring(rig.Ground(from.Add(to.Sub(from).Mul(fixed.Ratio(i, max(n-1, 1))))), 0.35, c, true)
	}
}
