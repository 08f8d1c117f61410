package session

import (
	"time"

	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// Live is the Kind of a match that a server hosts.
const Live Kind = "live"

const (
	// liveMargin is how near a running match's last tick playback comes before it goes live. The last few
	// ticks are skipped, since each would take a round trip to fetch.
	liveMargin = rules.TicksPerSecond / 2
	// unattendedTime without a frame means that the window is hidden.
	unattendedTime = time.Second
)

// live is the source of a match in a room.
type live struct {
	following
	room       *Room
	prediction prediction
	attendedAt time.Duration // the last frame
}

func newLive(room *Room) *live {
	follower := lockstep.New(lockstep.Config{Send: room.send, Heartbeat: &room.heartbeat, Report: room.saveReport})
	return &live{following: following{follower}, room: room, prediction: prediction{predict: follower.Predict}, attendedAt: room.now()}
}

// Room returns the room of a match whose Kind is Live, and nil for any other.
func (m *Match) Room() *Room {
	if s, ok := m.source.(*live); ok {
		return s.room
	}
	return nil
}

func (*live) kind() Kind                   { return Live }
func (*live) recording() (Recording, bool) { return Recording{}, false }
func (s *live) present() (present, bool)   { return s, true }
func (*live) paced() bool                  { return false }
func (s *live) fraction(f frame) float64   { return s.follower.Fraction(f.now) }

func (s *live) status(own pace) Status {
	status := s.following.status(own)
	status.Connection, status.Paused = s.room.connection(), status.PausedBy != wire.NoSeat
	return status
}

func (s *live) requestPause(paused bool) bool {
	if s.onlooker() {
		return false
	}
	s.follower.Pause(paused)
	return true
}

func (s *live) announceSave() bool {
	if s.onlooker() || s.follower.Status().PausedBy != wire.NoSeat {
		return true
	}
	if s.room.connection().Network != Online {
		return false
	}
	s.room.send(&wire.Saved{})
	return true
}

func (s *live) timeline() Timeline {
	line := s.following.timeline()
	if header := s.header(); header != nil && line.Ongoing && s.follower.Seat() == wire.NoSeat {
		line.Delay = time.Duration(header.Options.DelaySeconds) * time.Second
	}
	return line
}

func (s *live) edge() rules.Tick {
	if s.follower.Over() {
		return s.follower.Tick()
	}
	return s.follower.Tick() - liveMargin
}

func (s *live) step(f frame) progress {
	s.attendedAt = f.now
	if !s.follower.Play(f.now) {
		return idle
	}
	due := s.follower.Due(f.now)
	if due == 0 && f.predict {
		s.prediction.run()
	}
	if due >= shownTicks {
		return skipped
	}
	return played
}

func (s *live) keepUp(f frame) {
	s.attendedAt = f.now
	s.playUnseen(f)
}

// playUnattended keeps the match up to date while no frames are drawn.
func (s *live) playUnattended(now time.Duration) {
	if now-s.attendedAt > unattendedTime {
		s.playUnseen(frame{began: time.Now(), now: now})
	}
}

func (s *live) playUnseen(f frame) {
	for steps := 0; f.hasTime(steps); steps++ {
		if !s.follower.Play(f.now) {
			return
		}
	}
}
