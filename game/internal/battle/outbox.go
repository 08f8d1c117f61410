package battle

import (
	"slices"
	"time"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const (
	pulseTime = 450 * time.Millisecond
	flashTime = 250 * time.Millisecond
)

// pulse marks, for a moment, where an order was aimed.
type pulse struct {
	at    fixed.Vec
	color ui.Color
	// age grows only as frames are drawn, so that even a slow display shows the pulse once.
	age time.Duration
}

// outbox sends the player's orders and pings, and acknowledges each in the frame in which it is given.
type outbox struct {
	*state
	notices *notices

	sent     []sim.Order // in this pass
	unplayed []sim.Order // scratch
	pulses   []pulse
	flash    hud.Flash
}

// beginPass lets the pass's time go by for the acknowledgements.
func (o *outbox) beginPass() {
	o.sent = o.sent[:0]
	o.flash.Strength = max(0, o.flash.Strength-o.u.In.Dt/flashTime.Seconds())
	for i := range o.pulses {
		o.pulses[i].age += time.Duration(o.u.In.Dt * float64(time.Second))
	}
	o.pulses = slices.DeleteFunc(o.pulses, func(p pulse) bool { return p.age > pulseTime })
}

// waiting returns the orders that a pause or a lost connection holds up. The slice lasts until the next call.
func (o *outbox) waiting() []sim.Order {
	if !o.status.Paused && o.status.Network != session.Reconnecting {
		return nil
	}
	o.unplayed = o.match.AppendUnplayed(o.unplayed[:0])
	return o.unplayed
}

// Refuse implements command.Outbox.
func (o *outbox) Refuse(verb sim.Verb, kind *rules.Kind, why sim.Refusal) {
	o.notices.refuse(o.Refusal(o.view, verb, kind, why))
}

// Send implements command.Outbox.
func (o *outbox) Send(order sim.Order) {
	if o.match.Send(order) != nil {
		o.notices.refuse(o.T("cannot.backlog"))
		return
	}
	o.sent = append(o.sent, order)
	o.answer(order)
	_, color := hud.VerbLook(order.Verb)
	add := func(at fixed.Vec) { o.pulses = append(o.pulses, pulse{at: at, color: color}) }
	onUnits := func() {
		const most = 24
		for _, id := range order.Units[:min(len(order.Units), most)] {
			add(o.view.Entity(id).Pos)
		}
	}
	switch order.Verb {
	case sim.Stop, sim.Hold, sim.Scatter, sim.Deploy, sim.SetStance, sim.Sell, sim.Repair, sim.GiveUnits, sim.GiveCredits:
		onUnits()
	case sim.UseAbility, sim.Unload:
		if onUnits(); order.To != (fixed.Vec{}) {
			add(order.To)
		}
	case sim.Research, sim.CancelResearch:
		o.flash = hud.Flash{Upgrade: &o.view.Rules.Upgrades[order.Upgrade], Strength: 1}
	case sim.Produce, sim.Pause, sim.Resume, sim.Cancel, sim.Repeat:
		o.flash = hud.Flash{Kind: &o.view.Rules.Kinds[order.Kind], Strength: 1}
	case sim.Place:
		add(o.view.Rules.Kinds[order.Kind].FootprintAt(order.To.Cell()).Centre())
	default:
		add(order.To)
		if order.Line {
			add(order.From)
		}
	}
}

// Signal sends an order that only a mission's triggers hear, and that has nothing to show on the battlefield.
func (o *outbox) Signal(order sim.Order) (sent bool) {
	if sent = o.match.Send(order) == nil; !sent {
		o.notices.refuse(o.T("cannot.backlog"))
	}
	return sent
}

// answer has the first of an order's units acknowledge it aloud.
func (o *outbox) answer(order sim.Order) {
	if len(order.Units) == 0 || order.Verb == sim.Produce {
		return
	}
	cue := sound.Move
	if order.Verb == sim.Attack || order.Verb == sim.AttackMove || order.Verb == sim.ForceFire {
		cue = sound.Attack
	}
	o.Sound.Acknowledge(cue, o.view.Entity(order.Units[0]).Kind)
}

// ping marks a place for the player's team.
func (o *outbox) ping(at fixed.Vec) {
	if !o.playing() {
		return
	}
	cell := o.view.Map.Bounds().Nearest(at.Cell())
	beacon := wire.Beacon{Seat: int(o.seat), X: int(cell.X), Y: int(cell.Y)}
	if room := o.match.Room(); room == nil {
		o.match.Beacon(cell)
		o.notices.showBeacon(beacon)
	} else if !room.Do(&beacon) {
		o.notices.refuse(o.T("cannot.offline"))
	}
}
