package battle

import (
	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/render"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	// hurtTicks is how long after a hit an entity that is not selected shows its health.
	hurtTicks = 6 * rules.TicksPerSecond
	// maxNumbered is the largest selection whose members show their control group.
	maxNumbered = 40
	// maxBarred is the largest selection whose unhurt members show their health.
	maxBarred = 150
)

// overlay draws what floats over the battlefield and under the HUD: the limit of building, the
// entities' bars, and the box that is being drawn.
type overlay struct {
	*state
	cmd      *command.Commander
	rig      *rig.Rig
	renderer *render.Renderer
	pointer  *pointer

	drawn   camera.Camera // of the last frame, of which the renderer knows the outlines
	figures []sim.ID
}

func (o *overlay) place() {
	u := o.u
	if u.In.Event.Kind != input.None {
		return // a later pass is the one shown
	}
	if o.cmd.Tool.Verb == sim.Place {
		for from, to := range command.Border(o.view) {
			u.Line(o.rig.OnScreen(from.Corner()), o.rig.OnScreen(to.Corner()), 2, ui.White.Alpha(0.45))
		}
	}
	before, now := o.drawn.Projection(), o.rig.Camera.Projection()
	throng := len(o.cmd.IDs()) > maxBarred
	o.figures = o.renderer.AppendFigures(o.figures[:0]) // a symbol shows its own health
	for _, id := range o.figures {
		e := o.view.Entity(id)
		if e == nil {
			continue
		}
		selected := (!throng || e.HP < e.Kind.HP) && o.cmd.Has(e.ID)
		hurt := e.HP < e.Kind.HP && (o.view.Tick-e.HitAt < hurtTicks || e.Repairing || o.cmd.Mine(e) && e.HP < e.Kind.HP/2)
		bar := selected || hurt && !e.Remembered || o.pointer.aiming && o.pointer.aim.Target == e.ID || o.Settings.HealthBars && !e.Kind.IsWall()
		if !bar && e.Rank == 0 && !e.Unpowered {
			continue
		}
		if r, ok := o.barOf(e, &before, &now); ok {
			o.adorn(e, r, bar, selected)
		}
	}

	g := o.pointer.gestures.Drawing()
	if g.Kind != gesture.Box || o.cmd.Tool.Verb != sim.NoVerb {
		return
	}
	box := between(g.From, g.To)
	u.Fill(box, ui.Good.Alpha(0.1))
	u.Outline(box, 0, 1, ui.Good.Mix(ui.White, 0.4))
	if u.In.Touch {
		u.Circle(g.To, 34, 3, ui.Good) // wider than the finger, to tell that the hold has taken
	}
}

// barOf returns the place of the bar over an entity. The renderer knows the entity's outline as
// of the last frame, so that is carried to where the entity is now, lest the bar trail behind.
func (o *overlay) barOf(e *fog.Entity, before, now *camera.Projection) (ui.Rect, bool) {
	bounds, ok := o.renderer.Bounds(e.ID)
	was, _ := o.renderer.Place(e.ID)
	if !ok {
		return ui.Rect{}, false
	}
	grown, foot := o.rig.Camera.Zoom/o.drawn.Zoom, now.ToScreen(o.placeOf(e), 0)
	top := (foot.Y - (before.ToScreen(was, 0).Y-float64(bounds.Min.Y))*grown) / o.u.Scale
	width := min(max(float64(bounds.Dx())*grown*0.75/o.u.Scale, 16), 84)
	return ui.Rect{X: foot.X/o.u.Scale - width/2, Y: top - 6, W: width, H: 4}, true
}

func (o *overlay) adorn(e *fog.Entity, r ui.Rect, bar, selected bool) {
	u := o.u
	if bar {
		health := float64(e.HP) / float64(e.Kind.HP)
		u.Fill(r.Inset(-1), ui.Black.Alpha(0.7))
		hud.Meter(u, r, health, hud.HealthColor(health))
		if selected && o.cmd.Mine(e) && (e.Kind.Capacity > 0 || e.Kind.Ammo > 0) {
			hud.Meter(u, ui.Rect{X: r.X, Y: r.Bottom() + 1, W: r.W, H: 3}, rig.Cells(e.Load), ui.Accent)
		}
	}
	for rank := range e.Rank {
		u.Icon(hud.IconRank, ui.Rect{X: r.Right() + 2, Y: r.Y - 3 + 4*float64(rank), W: 10, H: 10}, ui.Accent)
	}
	if selected && len(o.cmd.IDs()) <= maxNumbered {
		if group, ok := o.cmd.Groups.Of(e.ID); ok && !u.Covers(ui.Point{X: r.X - 6, Y: r.Y + 2}) {
			u.Text(ui.Rect{X: r.X - 14, Y: r.Y - 4, W: 11, H: 12}, hud.GroupLabel(group), ui.Style{Size: 11, Bold: true, Align: ui.Right, Shadow: true})
		}
	}
	above := ui.Point{X: r.Center().X, Y: r.Y - 14}
	if e.Unpowered && !e.Remembered {
		sign(u, above, hud.IconPower, ui.Bad.Mix(ui.White, 0.4*hud.Pulse(o.now)))
	} else if e.Repairing && !e.Remembered {
		icon, color := hud.VerbLook(sim.Repair)
		sign(u, above, icon, color)
	}
}

// sign draws an icon on a dark disc.
func sign(u *ui.UI, at ui.Point, icon ui.Icon, color ui.Color) {
	u.Disc(at, 12, ui.Night.Alpha(0.8))
	u.Icon(icon, ui.Rect{X: at.X - 8, Y: at.Y - 8, W: 16, H: 16}, color)
}
