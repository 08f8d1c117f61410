package battle

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
)

// showCursor shows what a click will do. The system still draws the pointer itself, which so never lags.
func (p *pointer) showCursor() {
	u, intent := p.u, p.intent()
	if u.In.Touch || u.Busy() {
		return
	}
	beside := u.In.Pos.Add(ui.Point{X: 22, Y: 22})
	icon, color := hud.VerbLook(intent.Verb)
	var note string
	switch {
	case p.gestures.Steering():
		u.Cursor = ebiten.CursorShapeMove
		return
	case !p.aiming:
		return
	case p.cmd.Pinging:
		u.Cursor, icon, color = ebiten.CursorShapeCrosshair, hud.IconPing, ui.Info
	case intent.Refusal != sim.Accepted:
		u.Cursor, color = ebiten.CursorShapeNotAllowed, ui.Faint
		if intent.Verb == sim.Place {
			note, color = p.Refusal(p.view, intent.Verb, nil, intent.Refusal), ui.Bad
		}
	case intent.Verb == sim.NoVerb:
		if p.aim.Target != 0 {
			u.Cursor = ebiten.CursorShapePointer
		}
		return
	case intent.Verb == sim.Sell:
		hp := sim.Unerased(intent.Target.HP, intent.Target.Faded)
		u.Cursor, note = ebiten.CursorShapeCrosshair, "+"+hud.Amount(sim.SaleValue(p.view.Rules, intent.Target.Kind, hp))
	case intent.Verb == sim.Attack || p.cmd.Tool.Verb != sim.NoVerb:
		u.Cursor = ebiten.CursorShapeCrosshair
	}
	sign(u, beside, icon, color)
	u.Text(ui.Rect{X: beside.X + 16, Y: beside.Y - 10, W: 240, H: 20}, note, ui.Style{Size: 13, Bold: true, Shadow: true})
}
