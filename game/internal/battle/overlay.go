package battle

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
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
func (s *Screen) overlay() {
	u := s.u
	if u.In.Event.Kind != input.None {
		return // a later pass is the one shown
	}
	if s.cmd.Tool.Verb == sim.Place {
		for from, to := range command.Border(s.view) {
			u.Line(s.rig.OnScreen(from.Corner()), s.rig.OnScreen(to.Corner()), 2, ui.White.Alpha(0.45))
		}
	}
	before, now := s.drawn.Projection(), s.rig.Camera.Projection()
	throng := len(s.cmd.IDs()) > maxBarred
	for i := range s.view.Entities {
		e := &s.view.Entities[i]
		selected := (!throng || e.HP < e.Kind.HP) && s.cmd.Has(e.ID)
		hurt := e.HP < e.Kind.HP && (s.view.Tick-e.HitAt < hurtTicks || e.Repairing || s.cmd.Mine(e) && e.HP < e.Kind.HP/2)
		bar := selected || hurt && !e.Remembered || s.pointer.aiming && s.pointer.aim.Target == e.ID || s.Settings.HealthBars && !e.Kind.IsWall()
		if !bar && e.Rank == 0 && !e.Unpowered {
			continue
		}
		if r, ok := s.barOf(e, &before, &now); ok {
			s.adorn(e, r, bar, selected)
		}
	}

	g := s.gestures.Drawing()
	if g.Kind != gesture.Box || s.cmd.Tool.Verb != sim.NoVerb {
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
func (s *Screen) barOf(e *fog.Entity, before, now *camera.Projection) (ui.Rect, bool) {
	bounds, ok := s.renderer.Bounds(e.ID)
	was, _ := s.renderer.Place(e.ID)
	if !ok {
		return ui.Rect{}, false
	}
	grown, foot := s.rig.Camera.Zoom/s.drawn.Zoom, now.ToScreen(s.placeOf(e), 0)
	top := (foot.Y - (before.ToScreen(was, 0).Y-float64(bounds.Min.Y))*grown) / s.u.Scale
	width := min(max(float64(bounds.Dx())*grown*0.75/s.u.Scale, 16), 84)
	return ui.Rect{X: foot.X/s.u.Scale - width/2, Y: top - 6, W: width, H: 4}, true
}

func (s *Screen) adorn(e *fog.Entity, r ui.Rect, bar, selected bool) {
	u := s.u
	if bar {
		health := float64(e.HP) / float64(e.Kind.HP)
		u.Fill(r.Inset(-1), ui.Black.Alpha(0.7))
		hud.Meter(u, r, health, hud.HealthColor(health))
		if selected && s.cmd.Mine(e) && (e.Kind.Capacity > 0 || e.Kind.Ammo > 0) {
			hud.Meter(u, ui.Rect{X: r.X, Y: r.Bottom() + 1, W: r.W, H: 3}, rig.Cells(e.Load), ui.Accent)
		}
	}
	for rank := range e.Rank {
		u.Icon(hud.IconRank, ui.Rect{X: r.Right() + 2, Y: r.Y - 3 + 4*float64(rank), W: 10, H: 10}, ui.Accent)
	}
	if selected && len(s.cmd.IDs()) <= maxNumbered {
		if group, ok := s.cmd.Groups.Of(e.ID); ok && !u.Covers(ui.Point{X: r.X - 6, Y: r.Y + 2}) {
			u.Text(ui.Rect{X: r.X - 14, Y: r.Y - 4, W: 11, H: 12}, hud.GroupLabel(group), ui.Style{Size: 11, Bold: true, Align: ui.Right, Shadow: true})
		}
	}
	above := ui.Point{X: r.Center().X, Y: r.Y - 14}
	if e.Unpowered && !e.Remembered {
		s.sign(above, hud.IconPower, ui.Bad.Mix(ui.White, 0.4*hud.Pulse(s.now())))
	} else if e.Repairing && !e.Remembered {
		icon, color := hud.VerbLook(sim.Repair)
		s.sign(above, icon, color)
	}
}

// sign draws an icon on a dark disc.
func (s *Screen) sign(at ui.Point, icon ui.Icon, color ui.Color) {
	s.u.Disc(at, 12, ui.Night.Alpha(0.8))
	s.u.Icon(icon, ui.Rect{X: at.X - 8, Y: at.Y - 8, W: 16, H: 16}, color)
}

// cursor shows what a click will do. The system still draws the pointer itself, which so never lags.
func (s *Screen) cursor() {
	u, intent := s.u, s.intent()
	if u.In.Touch || u.Busy() {
		return
	}
	beside := u.In.Pos.Add(ui.Point{X: 22, Y: 22})
	icon, color := hud.VerbLook(intent.Verb)
	var note string
	switch {
	case s.gestures.Steering():
		u.Cursor = ebiten.CursorShapeMove
		return
	case !s.pointer.aiming:
		return
	case s.hud.Pinging:
		u.Cursor, icon, color = ebiten.CursorShapeCrosshair, hud.IconPing, ui.Info
	case intent.Refusal != sim.Accepted:
		u.Cursor, color = ebiten.CursorShapeNotAllowed, ui.Faint
		if intent.Verb == sim.Place {
			note, color = s.Refusal(s.view, intent.Verb, nil, intent.Refusal), ui.Bad
		}
	case intent.Verb == sim.NoVerb:
		if s.pointer.aim.Target != 0 {
			u.Cursor = ebiten.CursorShapePointer
		}
		return
	case intent.Verb == sim.Sell:
		u.Cursor, note = ebiten.CursorShapeCrosshair, "+"+hud.Amount(sim.SaleValue(s.view.Rules, intent.Target.Kind, intent.Target.HP))
	case intent.Verb == sim.Attack || s.cmd.Tool.Verb != sim.NoVerb:
		u.Cursor = ebiten.CursorShapeCrosshair
	}
	s.sign(beside, icon, color)
	u.Text(ui.Rect{X: beside.X + 16, Y: beside.Y - 10, W: 240, H: 20}, note, ui.Style{Size: 13, Bold: true, Shadow: true})
}
