package battle

import (
	"ironstep/fog"
	"ironstep/game/internal/battle/alert"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/session"
	"ironstep/game/internal/sound"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// notices is what the player is told: alerts about the match, and a remark on their own last act.
type notices struct {
	*state
	feed   alert.Feed
	remark hud.Remark
}

// observe reads one tick's events.
func (n *notices) observe(v *fog.View) {
	n.feed.Observe(v, n.seat, n.now, n.sound)
	for _, e := range v.Events {
		if e.Type != sim.Refused || e.Seat != n.seat {
			continue
		}
		var kind *rules.Kind
		if e.Kind != rules.NoKind {
			kind = &v.Rules.Kinds[e.Kind]
		}
		n.refuse(n.Refusal(v, e.Verb, kind, e.Reason))
	}
}

// followRoom turns the team's pings, and the comings and goings since the players were as before, into alerts.
func (n *notices) followRoom(before []session.Player) {
	room := n.match.Room()
	if room == nil {
		return
	}
	for _, b := range room.Beacons() {
		n.showBeacon(b)
	}
	for _, s := range room.Saves() {
		if s.Seat >= 0 && s.Seat < len(n.players) {
			n.raise(alert.Alert{Topic: alert.Saved, Seat: sim.Seat(s.Seat)})
		}
	}
	for i, was := range before {
		topic := [...]alert.Topic{wire.ByHuman: alert.Returned, wire.ByNobody: alert.Dropped, wire.ByStandIn: alert.StandIn, wire.ByBot: alert.StandIn}
		if n.match.Header().Arranged.Forfeits {
			topic[wire.ByStandIn] = alert.Away
		}
		if now := n.players[i].Controller; now != was.Controller && !was.Assumed && i != n.status.Seat && !n.over() && !n.view.Players[i].Defeated {
			n.raise(alert.Alert{Topic: topic[now], Seat: sim.Seat(i)})
		}
	}
}

func (n *notices) showBeacon(b wire.Beacon) {
	if b.Seat >= 0 && b.Seat < len(n.players) {
		at := fixed.Cell{X: int32(b.X), Y: int32(b.Y)}.Centre()
		n.raise(alert.Alert{Topic: alert.Beacon, Seat: sim.Seat(b.Seat), At: at, Placed: true})
	}
}

// raise shows an alert that does not come from the world.
func (n *notices) raise(a alert.Alert) {
	a.Since = n.now
	n.feed.Raise(a)
	n.sound(a)
}

func (n *notices) sound(a alert.Alert) {
	if a.Topic == alert.Researched || a.Topic == alert.StrikeWarned {
		return // their events have sounds of their own
	}
	n.Sound.Play([...]sound.Cue{alert.News: sound.Message, alert.Good: sound.Ready, alert.Warning: sound.Warning, alert.Danger: sound.Alarm}[a.Topic.Tone()])
}

// refuse tells the player why something cannot be done.
func (n *notices) refuse(text string) {
	n.remark.Refuse(text, n.now)
	n.Sound.Play(sound.Refuse)
}

// tell confirms something that has no other effect to be seen.
func (n *notices) tell(text string) { n.remark.Tell(text, n.now) }
