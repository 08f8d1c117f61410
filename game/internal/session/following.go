package session

import (
	"time"

	"ironstep/fog"
	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// shownTicks is the longest backlog whose ticks are each shown. A longer one is caught up unseen.
const shownTicks = rules.TicksPerSecond

// following is what all sources that have a host answer alike, from their follower.
type following struct{ follower *lockstep.Follower }

func (s following) header() *record.Header     { return s.follower.Header() }
func (s following) seats() []wire.SeatStatus   { return s.follower.Status().Seats }
func (s following) onlooker() bool             { return s.follower.Onlooker() }
func (s following) order(o sim.Order) error    { return s.follower.Order(o) }
func (s following) position() position         { return position{revision: s.follower.Revision()} }
func (s following) keyframe() *record.Keyframe { return s.follower.Keyframe() }

func (s following) appendUnplayed(dst []sim.Order) []sim.Order {
	return s.follower.AppendUnconfirmed(dst)
}

func (s following) hashAt(tick rules.Tick) (uint64, bool) { return s.follower.HashAt(tick) }

func (s following) look(view *fog.View, from fog.Viewpoint) bool { return s.follower.Look(view, from) }

func (s following) behind(now time.Duration, blank bool) bool {
	return s.follower.Due(now) >= shownTicks || blank && !s.follower.Live()
}

func (s following) status(own pace) Status {
	f := s.follower
	return Status{Seat: f.Seat(), Tick: f.Tick(), Paused: own.halted(), PausedBy: f.Status().PausedBy, Over: f.Over(), Desyncs: f.Desyncs()}
}

func (s following) timeline() Timeline {
	return Timeline{First: s.follower.First(), Last: s.follower.Tick(), Ongoing: !s.follower.Over()}
}

func (s following) excerpt(tick rules.Tick, now time.Duration) (*record.Record, error) {
	return s.follower.Excerpt(tick, now)
}

// chronicle leaves out the chapters that the follower has been sent but has not reached.
func (s following) chronicle() record.Chronicle {
	return s.follower.Chronicle().Before(s.follower.Tick())
}
