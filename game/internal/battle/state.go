package battle

import (
	"strconv"
	"time"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/guide"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/story"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// state is how the match stands in this frame. Every part reads it, and only Screen brings it up to
// date. It exists only once the match has loaded, so its view is never nil.
type state struct {
	hud.Words
	u     *ui.UI
	match *session.Match
	view  *fog.View // the match refills it in place
	now   time.Duration

	status  session.Status
	players []session.Player
	seats   hud.Seats
	// seat is the one that the player commands now, or command.Nobody.
	seat sim.Seat
	// rewinds means that the match can be watched at will: the player has no part in it any more.
	rewinds bool
}

func newState(env *screen.Env, match *session.Match, now time.Duration) *state {
	s := &state{Words: hud.Words{Env: env}, u: env.UI, match: match, view: match.View(), now: now}
	s.read()
	return s
}

// read follows the match's Update.
func (s *state) read() {
	s.status, s.players = s.match.Status(), s.match.Players()
	_, s.rewinds = s.match.Timeline()
	s.seat = command.Nobody
	if s.seated() && !s.over() && !s.rewinds && !s.view.Players[s.status.Seat].Defeated {
		s.seat = sim.Seat(s.status.Seat)
	}
	s.seats.Names, s.seats.Colors, s.seats.Neutral = s.seats.Names[:0], s.seats.Colors[:0], s.T("hud.neutral")
	for i, p := range s.players {
		s.seats.Names, s.seats.Colors = append(s.seats.Names, s.nameOf(i)), append(s.seats.Colors, p.Colour)
	}
}

// nameOf returns what a seat's player is called. Bots of one level are numbered.
func (s *state) nameOf(seat int) string {
	p := s.players[seat]
	if s.scripted() {
		if side := s.match.Header().Setup.Mission.Seats[seat]; side.Role != mission.Human || p.Level != "" {
			return story.Say(s.Env, side.Name)
		}
	}
	if p.Name != "" || p.Level == "" {
		return p.Name
	}
	number, alike := 0, 0
	for i, other := range s.players {
		if other.Name == "" && other.Level == p.Level {
			if alike++; i == seat {
				number = alike
			}
		}
	}
	name := s.BotName(p.Level)
	if alike > 1 {
		name += " " + strconv.Itoa(number)
	}
	return name
}

// seated reports whether the player has a seat, be it one that is out of the match.
func (s *state) seated() bool { return s.status.Seat != wire.NoSeat }

// playing reports whether the player can give orders.
func (s *state) playing() bool { return s.seat != command.Nobody }

// online reports whether the match is on a server.
func (s *state) online() bool { return s.match.Kind() == session.Live }

// scripted reports whether the match is a mission, and not an ordinary one that triggers add to.
func (s *state) scripted() bool { return s.match.Header().Setup.Scripted() }

// mayEnd reports that only bots play on in a room's match, and that the server would let this client end it.
func (s *state) mayEnd() bool {
	if !s.online() {
		return false
	}
	room, you := s.match.Room().State()
	return room.OnlyBots && (s.seated() || room.Owner == you)
}

func (s *state) over() bool { return s.view.Outcome.Over || s.status.Over }

func (s *state) won() bool {
	return s.seated() && s.view.Outcome.Winner == s.view.Players[s.status.Seat].Team
}

func (s *state) held(mods input.Mods) bool { return s.u.In.Mods&mods != 0 }

// opening returns where the camera starts: at the base, but for a mission that has just begun and names its own place.
func (s *state) opening() fixed.Vec {
	if s.scripted() && s.view.Tick <= guide.OpeningTicks {
		return s.view.Players[max(s.view.Seat, 0)].Start.Centre()
	}
	return s.base()
}

// base returns the place of the viewpoint's headquarters, or else of whatever it has left.
func (s *state) base() fixed.Vec {
	seat := max(s.view.Seat, 0)
	at, best := s.view.Players[seat].Start.Centre(), -1
	for i := range s.view.Entities {
		e, worth := &s.view.Entities[i], 0
		if e.Kind.Makes[rules.StructureQueue] {
			worth = 2
		} else if sim.ExtendsBase(e.Kind) {
			worth = 1
		}
		if e.Owner == seat && worth > best {
			at, best = e.Pos, worth
		}
	}
	return at
}

// placeOf returns the ground under an entity as it is drawn in this frame.
func (s *state) placeOf(e *fog.Entity) camera.Vec {
	from, to, t := rig.Ground(e.Prev.Pos), rig.Ground(e.Pos), s.match.Fraction()
	return camera.Vec{X: from.X + (to.X-from.X)*t, Y: from.Y + (to.Y-from.Y)*t}
}
