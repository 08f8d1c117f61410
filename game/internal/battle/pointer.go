package battle

import (
	"math"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/sound"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// fingerReach is how far from a tap, in UI units, a unit can be and still be meant by it.
const fingerReach = 20

// pointer is what the mouse or a finger is aiming at.
type pointer struct {
	aim    command.Aim
	aiming bool         // the mouse is over the battlefield, or a finger has aimed a tool that needs confirming
	tool   command.Tool // for which a finger has aimed
	// carrying is set while a finger drags a building's outline, which is then at offset from it.
	carrying bool
	offset   fixed.Vec
}

// point reads the pointer over the battlefield, and moves the camera, for one pass.
func (s *Screen) point() {
	in := s.u.In
	s.gestures.RightPans = s.cmd.LineVerb() == sim.NoVerb
	g, motion := s.gestures.Read(in, s.u.Covers)
	if in.Touch {
		s.followFinger(&motion)
	}
	before := s.rig.Camera
	s.rig.Push(motion)
	s.rig.Steer(s.Env, s.gestures.Steering())
	if s.rig.Camera != before {
		s.gestures.Reanchor(func(p ui.Point) ui.Point { return s.rig.OnScreen(rig.Place(before.ToGround(s.rig.Pixels(p)))) })
	}

	switch g.Kind {
	case gesture.Click:
		s.click(g)
	case gesture.RightClick:
		s.rightClick(g.From)
	case gesture.Tap:
		s.tap(g)
	case gesture.Box, gesture.Line:
		s.drag(g)
	}
	if !in.Touch && in.Event.Kind == input.None {
		s.pointer = pointer{aiming: in.Inside && !s.u.Covers(in.Pos) && !s.gestures.Steering()}
		if s.pointer.aiming {
			s.pointer.aim = s.aimAt(in.Pos)
		}
	}
}

// aimAt returns what lies at a point of the window.
func (s *Screen) aimAt(p ui.Point) command.Aim {
	aim := command.Aim{At: s.rig.Under(p), Target: s.renderer.Pick(s.rig.Pixels(p))}
	if aim.Target != 0 || !s.u.In.Touch {
		return aim
	}
	nearest := float64(fingerReach)
	for _, id := range s.inBox(p.Sub(ui.Point{X: fingerReach, Y: fingerReach}), p.Add(ui.Point{X: fingerReach, Y: fingerReach})) {
		// What is already selected gets no such help, or it could not be sent a short way.
		if e := s.view.Entity(id); e != nil && !s.cmd.Has(id) && s.rig.OnScreen(e.Pos).Sub(p).Len() < nearest {
			aim.Target, nearest = id, s.rig.OnScreen(e.Pos).Sub(p).Len()
		}
	}
	return aim
}

func between(a, b ui.Point) ui.Rect {
	return ui.Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), W: math.Abs(a.X - b.X), H: math.Abs(a.Y - b.Y)}
}

// inBox returns the entities between two corners. A box that only grazes a unit takes it too.
func (s *Screen) inBox(a, b ui.Point) []sim.ID {
	return s.renderer.PickBox(nil, s.rig.PixelRect(between(a, b).Inset(-0.2*s.rig.Zoom())))
}

func (s *Screen) inView() []sim.ID { return s.renderer.PickBox(nil, s.rig.Camera.Viewport) }

func (s *Screen) held(mods input.Mods) bool { return s.u.In.Mods&mods != 0 }

func (s *Screen) click(g gesture.Gesture) {
	aim := s.aimAt(g.From)
	switch {
	case s.hud.Pinging || s.held(input.Alt):
		s.ping(aim.At)
	case s.cmd.Tool.Verb != sim.NoVerb:
		s.cmd.Use(s.cmd.Tool, aim, s.hud.Queued())
	default:
		s.pick(aim.Target, g.Double || s.held(input.Ctrl))
	}
}

// pick selects an entity, or with wholeKind all of its kind that are in view.
func (s *Screen) pick(id sim.ID, wholeKind bool) {
	if wholeKind && (s.cmd.Has(id) || !s.u.In.Touch) && id != 0 {
		s.cmd.SameKind(id, s.inView(), s.held(input.Shift))
	} else {
		s.cmd.Click(id, s.held(input.Shift))
	}
	s.selected()
}

// selected follows every change of the selection that the player makes.
func (s *Screen) selected() {
	for e := range s.cmd.Own() {
		s.Sound.Acknowledge(sound.Select, e.Kind)
		break
	}
	s.hud.Drawer = s.hud.Drawer && len(s.cmd.IDs()) == 0
	if !s.cmd.Usable(s.cmd.Tool) {
		s.hud.PutDown()
	}
	if ids := s.cmd.IDs(); len(ids) == 1 && s.cmd.Can(sim.Rally) {
		for q, makes := range s.view.Entity(ids[0]).Kind.Makes {
			if makes {
				s.hud.Tab = rules.Queue(q)
			}
		}
	}
}

// smartTool is what a right-click does: whatever suits or, with Ctrl, fire at the ground.
func (s *Screen) smartTool() command.Tool {
	if s.held(input.Ctrl) && s.cmd.Can(sim.ForceFire) {
		return command.Tool{Verb: sim.ForceFire}
	}
	return command.Tool{}
}

func (s *Screen) rightClick(p ui.Point) {
	if !s.hud.PutDown() {
		s.cmd.Use(s.smartTool(), s.aimAt(p), s.hud.Queued())
	}
}

// pointAt is a click on the minimap that gives an order.
func (s *Screen) pointAt(at fixed.Vec) {
	switch {
	case s.hud.Pinging || s.held(input.Alt):
		s.ping(at)
	case s.needsConfirming():
		s.pointer = pointer{aim: command.Aim{At: at}, aiming: true, tool: s.cmd.Tool}
		s.rig.Jump(at)
	default:
		s.cmd.Use(s.cmd.Tool, command.Aim{At: at}, s.hud.Queued())
	}
}

// linesUp reports whether a drag lays a line of units. A left drag does with a tool for moving in hand.
func (s *Screen) linesUp(g gesture.Gesture) bool {
	return s.cmd.LineVerb() != sim.NoVerb && (g.Kind == gesture.Line || g.Kind == gesture.Box && s.cmd.Tool.Verb != sim.NoVerb)
}

func (s *Screen) drag(g gesture.Gesture) {
	const slip = 24 // UI units; a shorter drag is a click that slid
	short := g.To.Sub(g.From).Len() < slip
	switch {
	case s.linesUp(g) && !short:
		s.cmd.LineUp(s.rig.Under(g.From), s.rig.Under(g.To), s.hud.Queued())
	case g.Kind == gesture.Line:
		s.rightClick(g.From)
	case s.u.In.Touch && s.cmd.Tool.Verb != sim.NoVerb:
		s.tap(gesture.Gesture{From: g.To})
	case s.cmd.Tool.Verb != sim.NoVerb || s.hud.Pinging:
		s.click(gesture.Gesture{From: g.To})
	default:
		inside := s.inBox(g.From, g.To)
		if short && len(inside) == 0 {
			inside = append(inside, s.aimAt(g.From).Target)
		}
		s.cmd.Box(inside, s.held(input.Shift))
		s.selected()
	}
}

// tap selects what is the player's, and otherwise gives the order that suits.
func (s *Screen) tap(g gesture.Gesture) {
	aim := s.aimAt(g.From)
	target := s.view.Entity(aim.Target)
	switch verb := s.cmd.Intent(command.Tool{}, aim).Verb; {
	case s.hud.Pinging:
		s.ping(aim.At)
	case s.needsConfirming():
		s.pointer.aim, s.pointer.aiming = aim, true
	case s.cmd.Tool.Verb != sim.NoVerb:
		s.cmd.Use(s.cmd.Tool, aim, s.hud.Queued())
	case target != nil && s.cmd.Mine(target), verb == sim.NoVerb, verb == sim.Rally, s.hud.Drawer:
		s.hud.Drawer = false
		s.pick(aim.Target, g.Double)
	default:
		s.cmd.Use(command.Tool{}, aim, s.hud.Queued())
	}
}

// needsConfirming reports whether the tool in hand is too costly to leave to one touch of a finger.
func (s *Screen) needsConfirming() bool {
	verb := s.cmd.Tool.Verb
	return s.u.In.Touch && (verb == sim.Place || verb == sim.Sell || verb == sim.Superweapon)
}

// followFinger keeps a finger's aim up to date. It takes for itself a drag that carries a building's outline.
func (s *Screen) followFinger(motion *gesture.Motion) {
	p, tool, fingers := &s.pointer, s.cmd.Tool, s.u.In.Fingers
	if p.tool != tool || !s.needsConfirming() {
		*p = pointer{tool: tool}
		if tool.Verb == sim.Place {
			s.suggestSite(tool.Kind)
		}
	}
	if tool.Verb != sim.Place || len(fingers) != 1 {
		p.carrying = false
		return
	}
	under := s.rig.Under(fingers[0].Pos)
	if fingers[0].Landed && !s.u.Covers(fingers[0].Pos) {
		p.carrying = command.SiteAt(s.view, tool.Kind, p.aim.At).Cells.Grow(1).Has(under.Cell())
		p.offset = p.aim.At.Sub(under)
	}
	if p.carrying && fingers[0].Moved {
		p.aim.At, motion.Drag = under.Add(p.offset), ui.Point{}
		s.gestures.Cancel()
	}
}

// suggestSite aims at a free site in view, or else goes home to find one.
func (s *Screen) suggestSite(k *rules.Kind) {
	at := command.FreeSite(s.view, k, rig.Place(s.rig.Camera.Center))
	if command.SiteAt(s.view, k, at).Refusal != sim.Accepted {
		at = command.FreeSite(s.view, k, s.base())
	}
	if p := s.rig.OnScreen(at); !hud.World(s.u).Inset(70).Contains(p) || s.u.Covers(p) {
		s.rig.Bring(at, s.clear.Center())
	}
	s.pointer.aim, s.pointer.aiming = command.Aim{At: at}, true
}

// intent returns what a click, or the confirming of a finger's aim, would do now.
func (s *Screen) intent() command.Intent {
	tool := s.cmd.Tool
	if tool.Verb == sim.NoVerb {
		tool = s.smartTool()
	}
	if !s.pointer.aiming || s.hud.Pinging || !s.cmd.Usable(tool) || s.gestures.Drawing().Kind != gesture.None {
		return command.Intent{}
	}
	return s.cmd.Intent(tool, s.pointer.aim)
}

// pending returns what waits for a finger to confirm it.
func (s *Screen) pending() command.Intent {
	if !s.needsConfirming() {
		return command.Intent{}
	}
	return s.intent()
}

func (s *Screen) confirm() { s.cmd.Use(s.cmd.Tool, s.pointer.aim, false) }
