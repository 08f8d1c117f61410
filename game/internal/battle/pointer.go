package battle

import (
	"math"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/render"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

// fingerReach is how far from a tap, in UI units, a unit can be and still be meant by it.
const fingerReach = 20

// target is what the mouse or a finger is aiming at.
type target struct {
	aim    command.Aim
	aiming bool         // the mouse is over the battlefield, or a finger has aimed a tool that needs confirming
	tool   command.Tool // for which a finger has aimed
	// carrying is set while a finger drags a building's outline, which is then at offset from it.
	carrying bool
	offset   fixed.Vec
}

// pointer turns what the mouse and fingers do over the battlefield into selections, orders and
// moves of the camera.
type pointer struct {
	*state
	cmd      *command.Commander
	rig      *rig.Rig
	hud      *hud.HUD
	renderer *render.Renderer
	controls *controls
	outbox   *outbox

	gestures gesture.Reader
	target
	clear ui.Rect // the part of the battlefield that the HUD left free in the last pass
}

// update reads the pointer over the battlefield, and moves the camera, for one pass.
func (p *pointer) update() {
	in := p.u.In
	if in.Event.Kind == input.LeftFullscreen {
		p.cancel() // most likely by Escape, which was meant for the tool
	}
	p.gestures.RightPans = p.cmd.LineVerb() == sim.NoVerb
	g, motion := p.gestures.Read(in, p.u.Covers)
	if in.Touch {
		p.followFinger(&motion)
	}
	before := p.rig.Camera
	p.rig.Push(motion)
	p.rig.Steer(p.Env, p.gestures.Steering())
	if p.rig.Camera != before {
		p.gestures.Reanchor(func(pt ui.Point) ui.Point { return p.rig.Carry(before, pt) })
	}

	switch g.Kind {
	case gesture.Click:
		p.click(g)
	case gesture.RightClick:
		p.rightClick(g.From)
	case gesture.Tap:
		p.tap(g)
	case gesture.Box, gesture.Line:
		p.drag(g)
	}
	if !in.Touch && in.Event.Kind == input.None {
		p.target = target{aiming: in.Inside && !p.u.Covers(in.Pos) && !p.gestures.Steering()}
		if p.aiming {
			p.aim = p.aimAt(in.Pos)
		}
	}
}

// aimAt returns what lies at a point of the window.
func (p *pointer) aimAt(pt ui.Point) command.Aim {
	aim := command.Aim{At: p.rig.Under(pt), Target: p.renderer.Pick(p.rig.Pixels(pt))}
	if aim.Target != 0 || !p.u.In.Touch {
		return aim
	}
	nearest := float64(fingerReach)
	for _, id := range p.inBox(pt.Sub(ui.Point{X: fingerReach, Y: fingerReach}), pt.Add(ui.Point{X: fingerReach, Y: fingerReach})) {
		// What is already selected gets no such help, or it could not be sent a short way.
		if e := p.view.Entity(id); e != nil && !p.cmd.Has(id) && p.rig.OnScreen(e.Pos).Sub(pt).Len() < nearest {
			aim.Target, nearest = id, p.rig.OnScreen(e.Pos).Sub(pt).Len()
		}
	}
	return aim
}

func between(a, b ui.Point) ui.Rect {
	return ui.Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), W: math.Abs(a.X - b.X), H: math.Abs(a.Y - b.Y)}
}

// inBox returns the entities between two corners. A box that only grazes a unit takes it too.
func (p *pointer) inBox(a, b ui.Point) []sim.ID {
	return p.renderer.PickBox(nil, p.rig.PixelRect(between(a, b).Inset(-0.2*p.rig.Zoom())))
}

func (p *pointer) click(g gesture.Gesture) {
	aim := p.aimAt(g.From)
	switch {
	case p.cmd.Pinging || p.held(input.Alt):
		p.ping(aim.At)
	case p.cmd.Tool.Verb != sim.NoVerb:
		p.cmd.Use(p.cmd.Tool, aim, p.hud.Queued())
	default:
		p.pick(aim.Target, g.Double || p.held(input.Ctrl))
	}
}

// pick selects an entity, or with wholeKind all of its kind that are in view.
func (p *pointer) pick(id sim.ID, wholeKind bool) {
	if wholeKind && (p.cmd.Has(id) || !p.u.In.Touch) && id != 0 {
		p.cmd.SameKind(id, p.controls.inView(), p.held(input.Shift))
	} else {
		p.cmd.Click(id, p.held(input.Shift))
	}
	p.controls.selected()
}

// smartTool is what a right-click does: whatever suits or, with Ctrl, fire at the ground.
func (p *pointer) smartTool() command.Tool {
	if p.held(input.Ctrl) && p.cmd.Can(sim.ForceFire) {
		return command.Tool{Verb: sim.ForceFire}
	}
	return command.Tool{}
}

func (p *pointer) rightClick(pt ui.Point) {
	if !p.cmd.PutDown() {
		p.cmd.Use(p.smartTool(), p.aimAt(pt), p.hud.Queued())
	}
}

// pointAt is a click on the minimap that gives an order.
func (p *pointer) pointAt(at fixed.Vec) {
	switch {
	case p.cmd.Pinging || p.held(input.Alt):
		p.ping(at)
	case p.needsConfirming():
		p.target = target{aim: command.Aim{At: at}, aiming: true, tool: p.cmd.Tool}
		p.rig.Jump(at)
	default:
		p.cmd.Use(p.cmd.Tool, command.Aim{At: at}, p.hud.Queued())
	}
}

// linesUp reports whether a drag lays a line of units. A left drag does with a tool for moving in hand.
func (p *pointer) linesUp(g gesture.Gesture) bool {
	return p.cmd.LineVerb() != sim.NoVerb && (g.Kind == gesture.Line || g.Kind == gesture.Box && p.cmd.Tool.Verb != sim.NoVerb)
}

func (p *pointer) drag(g gesture.Gesture) {
	const slip = 24 // UI units; a shorter drag is a click that slid
	short := g.To.Sub(g.From).Len() < slip
	switch {
	case p.linesUp(g) && !short:
		p.cmd.LineUp(p.rig.Under(g.From), p.rig.Under(g.To), p.hud.Queued())
	case g.Kind == gesture.Line:
		p.rightClick(g.From)
	case p.u.In.Touch && p.cmd.Tool.Verb != sim.NoVerb:
		p.tap(gesture.Gesture{From: g.To})
	case p.cmd.Tool.Verb != sim.NoVerb || p.cmd.Pinging:
		p.click(gesture.Gesture{From: g.To})
	default:
		inside := p.inBox(g.From, g.To)
		if short && len(inside) == 0 {
			inside = append(inside, p.aimAt(g.From).Target)
		}
		p.cmd.Box(inside, p.held(input.Shift))
		p.controls.selected()
	}
}

// intent returns what a click, or the confirming of a finger's aim, would do now.
func (p *pointer) intent() command.Intent {
	tool := p.cmd.Tool
	if tool.Verb == sim.NoVerb {
		tool = p.smartTool()
	}
	if !p.aiming || p.cmd.Pinging || !p.cmd.Usable(tool) || p.gestures.Drawing().Kind != gesture.None {
		return command.Intent{}
	}
	return p.cmd.Intent(tool, p.aim)
}

func (p *pointer) ping(at fixed.Vec) {
	p.cmd.Pinging = false
	p.outbox.ping(at)
}

// cancel drops the tool in hand and the drag under way, and reports whether there was either.
func (p *pointer) cancel() bool {
	busy := p.cmd.PutDown() || p.gestures.Drawing().Kind != gesture.None
	p.gestures.Cancel()
	return busy
}
