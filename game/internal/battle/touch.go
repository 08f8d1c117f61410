package battle

import (
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// tap selects what is the player's, and otherwise gives the order that suits.
func (p *pointer) tap(g gesture.Gesture) {
	aim := p.aimAt(g.From)
	target := p.view.Entity(aim.Target)
	switch verb := p.cmd.Intent(command.Tool{}, aim).Verb; {
	case p.cmd.Pinging:
		p.ping(aim.At)
	case p.needsConfirming():
		p.aim, p.aiming = aim, true
	case p.cmd.Tool.Verb != sim.NoVerb:
		p.cmd.Use(p.cmd.Tool, aim, p.hud.Queued())
	case target != nil && p.cmd.Mine(target), verb == sim.NoVerb, verb == sim.Rally, p.hud.DrawerOpen():
		p.hud.CloseDrawer()
		p.pick(aim.Target, g.Double)
	default:
		p.cmd.Use(command.Tool{}, aim, p.hud.Queued())
	}
}

// needsConfirming reports whether the tool in hand is too costly to leave to one touch of a finger.
func (p *pointer) needsConfirming() bool {
	verb := p.cmd.Tool.Verb
	return p.u.In.Touch && (verb == sim.Place || verb == sim.Sell || verb == sim.Superweapon)
}

// followFinger keeps a finger's aim up to date. It takes for itself a drag that carries a building's outline.
func (p *pointer) followFinger(motion *gesture.Motion) {
	a, tool, fingers := &p.target, p.cmd.Tool, p.u.In.Fingers
	if a.tool != tool || !p.needsConfirming() {
		*a = target{tool: tool}
		if tool.Verb == sim.Place {
			p.suggestSite(tool.Kind)
		}
	}
	if tool.Verb != sim.Place || len(fingers) != 1 {
		a.carrying = false
		return
	}
	under := p.rig.Under(fingers[0].Pos)
	if fingers[0].Landed && !p.u.Covers(fingers[0].Pos) {
		a.carrying = command.SiteAt(p.view, tool.Kind, a.aim.At).Cells.Grow(1).Has(under.Cell())
		a.offset = a.aim.At.Sub(under)
	}
	if a.carrying && fingers[0].Moved {
		a.aim.At, motion.Drag = under.Add(a.offset), ui.Point{}
		p.gestures.Cancel()
	}
}

// suggestSite aims at a free site in view, or else goes home to find one.
func (p *pointer) suggestSite(k *rules.Kind) {
	at := command.FreeSite(p.view, k, rig.Place(p.rig.Camera.Center))
	if command.SiteAt(p.view, k, at).Refusal != sim.Accepted {
		at = command.FreeSite(p.view, k, p.base())
	}
	if pt := p.rig.OnScreen(at); !hud.World(p.u).Inset(70).Contains(pt) || p.u.Covers(pt) {
		p.rig.Bring(at, p.clear.Center())
	}
	p.aim, p.aiming = command.Aim{At: at}, true
}

// pending returns what waits for a finger to confirm it.
func (p *pointer) pending() command.Intent {
	if !p.needsConfirming() {
		return command.Intent{}
	}
	return p.intent()
}

func (p *pointer) confirm() { p.cmd.Use(p.cmd.Tool, p.aim, false) }
