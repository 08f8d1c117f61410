package battle

import (
	"time"

	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const pulseTime = 450 * time.Millisecond

// pulse marks, for a moment, where an order was aimed.
type pulse struct {
	at    fixed.Vec
	color ui.Color
	// age grows only as frames are drawn, so that even a slow display shows the pulse once.
	age time.Duration
}

// outbox sends the commander's orders, and acknowledges each in the frame in which it is given.
type outbox struct{ s *Screen }

func (o outbox) Send(order sim.Order) {
	s := o.s
	if s.match.Send(order) != nil {
		s.refuse(s.T("cannot.backlog"))
		return
	}
	if s.coach != nil {
		s.coach.Heard(order)
	}
	s.answer(order)
	_, color := hud.VerbLook(order.Verb)
	add := func(at fixed.Vec) { s.pulses = append(s.pulses, pulse{at: at, color: color}) }
	switch order.Verb {
	case sim.Stop, sim.Hold, sim.Scatter, sim.Deploy, sim.SetStance, sim.Sell, sim.Repair:
		const most = 24
		for _, id := range order.Units[:min(len(order.Units), most)] {
			add(s.view.Entity(id).Pos)
		}
	case sim.Produce, sim.Pause, sim.Resume, sim.Cancel, sim.Repeat:
		s.hud.Flash(&s.view.Rules.Kinds[order.Kind])
	case sim.Place:
		add(s.view.Rules.Kinds[order.Kind].FootprintAt(order.To.Cell()).Centre())
	default:
		add(order.To)
		if order.Line {
			add(order.From)
		}
	}
}

func (o outbox) Refuse(verb sim.Verb, kind *rules.Kind, why sim.Refusal) {
	o.s.refuse(o.s.Refusal(o.s.view, verb, kind, why))
}

// answer has the first of an order's units acknowledge it aloud.
func (s *Screen) answer(order sim.Order) {
	if len(order.Units) == 0 || order.Verb == sim.Produce {
		return
	}
	cue := sound.Move
	if order.Verb == sim.Attack || order.Verb == sim.AttackMove || order.Verb == sim.ForceFire {
		cue = sound.Attack
	}
	s.Sound.Acknowledge(cue, s.view.Entity(order.Units[0]).Kind)
}

func (s *Screen) refuse(text string) {
	s.hud.Refuse(text)
	s.Sound.Play(sound.Refuse)
}

// ping marks a place for the player's team.
func (s *Screen) ping(at fixed.Vec) {
	s.hud.Pinging = false
	if s.cmd.Seat() == command.Nobody {
		return
	}
	cell := s.view.Map.Bounds().Nearest(at.Cell())
	beacon := wire.Beacon{Seat: int(s.cmd.Seat()), X: int(cell.X), Y: int(cell.Y)}
	if room := s.match.Room(); room == nil {
		s.showBeacon(beacon)
	} else if !room.Do(&beacon) {
		s.refuse(s.T("cannot.offline"))
	}
}

func (s *Screen) showBeacon(b wire.Beacon) {
	if b.Seat >= 0 && b.Seat < len(s.players) {
		at := fixed.Cell{X: int32(b.X), Y: int32(b.Y)}.Centre()
		s.raise(alert.Alert{Topic: alert.Beacon, Seat: sim.Seat(b.Seat), At: at, Placed: true})
	}
}

// raise shows an alert that does not come from the world.
func (s *Screen) raise(a alert.Alert) {
	a.Since = s.now()
	s.feed.Raise(a)
	s.alerted(a)
}
