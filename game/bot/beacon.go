package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// How long a bot heeds a beacon: in all, and once its army is there.
const callTicks, stayTicks = 150 * second, 40 * second

// call is a place where an ally wants the bot's army.
type call struct {
	at    fixed.Vec
	heard bool // since the last thought
	until rules.Tick
}

// Beacon tells the bot that an ally has marked a cell. It sends its army there, unless its own base needs it.
func (b *Bot) Beacon(at fixed.Cell) { b.call = call{at: at.Centre(), heard: true} }

// called reports whether an ally is waiting for the army.
func (s *situation) called() bool { return s.v.Tick < s.call.until }

// heed starts on a new beacon. A mission's partner needs none to go to its post, nor a bot with no base to keep with its ally's army.
func (s *situation) heed() {
	switch c := &s.call; {
	case c.heard:
		if c.heard = false; s.v.Map.Bounds().Has(c.at.Cell()) {
			c.at, c.until = nearestOn(&s.land.walk, c.at), s.v.Tick+callTicks
		}
		if !s.land.reachable(c.at) {
			c.until = 0
		}
	case c.until <= s.v.Tick+s.skill.reaction:
		if at, ok := s.unasked(); ok {
			c.at, c.until = at, s.v.Tick+2*s.skill.reaction
		}
	}
}

// unasked returns where the army is wanted though nobody has called, if anywhere.
func (s *situation) unasked() (at fixed.Vec, found bool) {
	if s.partnering() {
		at, found = s.post()
	}
	if !found && s.footloose() {
		return s.leadersArmy()
	}
	return at, found
}

// leadersArmy returns where most of the fighters of the allies in earlier seats are. Two bots thus never wait for each other.
func (s *situation) leadersArmy() (best fixed.Vec, found bool) {
	var most rules.Credits
	for _, e := range s.friends {
		if e.Owner < s.seat && arsenal.IsFighter(e.Kind) && !e.Pos.Within(best, skirmish/2) && s.land.reachable(e.Pos) && s.maySweep() {
			if near := alliesNear(s, e.Pos).Cost; near > most {
				best, most = e.Pos, near
			}
		}
	}
	return best, most > 0
}

// answer turns the army to a call, and brings it home when the call is over and there is nothing to attack.
func (a *army) answer(s *situation) {
	strike := s.squads[striking]
	switch {
	case s.called() && len(strike) > 0:
		if a.strike.core.Within(s.call.at, skirmish*2/3) {
			s.call.until = min(s.call.until, s.v.Tick+stayTicks)
		}
	case s.called():
		if !a.threat.ours && len(s.squads[inReserve]) > 0 {
			a.strike.begin(s, s.squads[inReserve])
			a.lent = true
		}
	case a.lent && a.strike.fighting == 0 && countNear(s.targets, a.strike.core, skirmish, anything) == 0:
		a.recall(s)
	}
}
