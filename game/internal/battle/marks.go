package battle

import (
	"image/color"
	"math"
	"slices"
	"time"

	"ironstep/fog"
	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/command"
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

// mark works out what the renderer draws on the ground in this frame.
func (s *Screen) mark() {
	m := &s.marks
	*m = render.Marks{
		Selected: s.cmd.IDs(), Ghosts: m.Ghosts[:0], Tiles: m.Tiles[:0], Rings: m.Rings[:0], Lines: m.Lines[:0], Pulses: m.Pulses[:0],
	}
	intent := s.intent()
	if s.pointer.aiming && intent.Verb != sim.Place && intent.Verb != sim.Superweapon {
		m.Hover = s.pointer.aim.Target
	}
	s.markSelection()
	s.markTool(intent)
	s.markLine()
	for _, p := range s.pulses {
		m.Pulses = append(m.Pulses, render.Pulse{At: rig.Ground(p.at), Age: float64(p.age) / float64(pulseTime), Color: premultiplied(p.color)})
	}
	for _, a := range s.feed.Shown(s.now()) {
		if a.Topic == alert.Beacon {
			_, phase := math.Modf((s.now() - a.Since).Seconds())
			s.ring(rig.Ground(a.At), 0.4+2.2*phase, s.inkOf(a.Seat).Alpha(1.3-phase), true)
		}
	}
}

// agePulses lets a frame's time pass for the pulses.
func (s *Screen) agePulses() {
	for i := range s.pulses {
		s.pulses[i].age += time.Duration(s.u.In.Dt * float64(time.Second))
	}
	s.pulses = slices.DeleteFunc(s.pulses, func(p pulse) bool { return p.age > pulseTime })
}

// placeOf returns the ground under an entity as it is drawn in this frame.
func (s *Screen) placeOf(e *fog.Entity) camera.Vec {
	from, to, t := rig.Ground(e.Prev.Pos), rig.Ground(e.Pos), s.match.Fraction()
	return camera.Vec{X: from.X + (to.X-from.X)*t, Y: from.Y + (to.Y-from.Y)*t}
}

func (s *Screen) ring(at camera.Vec, radius float64, c ui.Color, filled bool) {
	s.marks.Rings = append(s.marks.Rings, render.Ring{Center: at, Radius: radius, Color: premultiplied(c), Filled: filled})
}

func (s *Screen) line(from, to camera.Vec, c ui.Color) {
	s.marks.Lines = append(s.marks.Lines, render.Line{From: from, To: to, Color: premultiplied(c)})
}

func (s *Screen) markRange(k *rules.Kind, at camera.Vec) {
	for _, w := range k.Weapons {
		s.ring(at, rig.Cells(w.Range), ui.White.Alpha(0.55), false)
		if w.MinRange > 0 {
			s.ring(at, rig.Cells(w.MinRange), ui.Bad.Alpha(0.5), false)
		}
	}
}

func (s *Screen) markSelection() {
	n := len(s.cmd.IDs())
	stride := (n + maxRoutes - 1) / maxRoutes
	for i, id := range s.cmd.IDs() {
		e := s.view.Entity(id)
		if n <= maxRanges {
			s.markRange(e.Kind, s.placeOf(e))
		}
		if i%stride == 0 {
			s.markRoute(e, 0.55+0.45/float64(n))
		}
	}
}

// markRoute draws an entity's waypoints, or a building's line to its rally point.
func (s *Screen) markRoute(e *fog.Entity, opacity float64) {
	from := s.placeOf(e)
	for _, task := range e.Tasks {
		to := rig.Ground(task.To)
		if target := s.view.Entity(task.Target); target != nil {
			to = s.placeOf(target)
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
		s.line(from, to, c.Mix(ui.White, 0.35).Alpha(opacity))
		from = to
	}
}

// markTool previews a building's site, or a superweapon's area.
func (s *Screen) markTool(intent command.Intent) {
	tool := s.cmd.Tool
	if tool.Aimed {
		s.ring(rig.Ground(tool.From), rig.Cells(tool.Kind.Super.Radius), ui.Info, true)
	}
	switch intent.Verb {
	case sim.Place:
		site := command.SiteAt(s.view, tool.Kind, s.pointer.aim.At)
		s.marks.Ghosts = append(s.marks.Ghosts, render.Ghost{Kind: tool.Kind, At: site.Cells.Min, Refused: site.Refusal != sim.Accepted})
		for c := range site.Cells.Cells {
			s.marks.Tiles = append(s.marks.Tiles, render.Tile{At: c, Refused: site.Blocked(s.view, c)})
		}
		for _, c := range site.Joins(s.view, tool.Kind) {
			s.marks.Ghosts = append(s.marks.Ghosts, render.Ghost{Kind: tool.Kind, At: c})
		}
		if s.u.In.Touch { // no cursor shows where to look for it
			across := float64(max(tool.Kind.Size.X, tool.Kind.Size.Y))
			s.ring(rig.Ground(site.Cells.Centre()), 0.75*across+0.5+0.2*hud.Pulse(s.now()), ui.White, true)
		}
		s.markRange(tool.Kind, rig.Ground(site.Cells.Centre()))
	case sim.Superweapon:
		c := ui.Info
		if intent.Refusal != sim.Accepted {
			c = ui.Bad
		}
		s.ring(rig.Ground(intent.At), rig.Cells(tool.Kind.Super.Radius), c, true)
		if tool.Aimed {
			s.line(rig.Ground(tool.From), rig.Ground(intent.At), c)
		}
	}
}

// markLine previews the line of units that is being drawn.
func (s *Screen) markLine() {
	g := s.gestures.Drawing()
	if !s.linesUp(g) {
		return
	}
	from, to := s.rig.Under(g.From), s.rig.Under(g.To)
	_, c := hud.VerbLook(s.cmd.LineVerb())
	c = c.Mix(ui.White, 0.6)
	s.line(rig.Ground(from), rig.Ground(to), c)
	n := int32(min(s.cmd.Able(s.cmd.LineVerb()), int(from.Dist(to).Floor())+1))
	for i := range n {
		s.ring(rig.Ground(from.Add(to.Sub(from).Mul(fixed.Ratio(i, max(n-1, 1))))), 0.35, c, true)
	}
}
