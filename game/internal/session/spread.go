package session

import (
	"time"

	"ironstep/net/wire"
)

const (
	// spreadFrom is the entities in a view from which a tick's work is shared between two frames, and prediction
	// would cost more than a frame has.
	spreadFrom = 1000
	// longestLag is the most ticks to a frame at which there are frames to share it.
	longestLag = 0.55
	// lagWeight is each frame's share in the running mean of their lengths.
	lagWeight = 0.1
)

// spread keeps a large match's frames even. One frame steps the world, and the next makes the View of it. The
// picture so runs one frame behind the feed.
type spread struct {
	frameTicks float64  // the mean length of a frame
	lag        float64  // ticks by which the picture is behind; 0 while it is not worth it
	waiting    position // the tick that has been played and not yet shown, or the zero position
}

// measure takes in a frame's length, at a speed of play.
func (s *spread) measure(d time.Duration, speed float64, entities int) {
	s.frameTicks += (min(speed*float64(d)/float64(wire.TickTime), 1) - s.frameTicks) * lagWeight
	if s.lag = 0; entities >= spreadFrom && s.frameTicks <= longestLag {
		s.lag = s.frameTicks
	}
}

func (s *spread) waits() bool { return s.waiting != position{} }

// fraction converts a feed's fraction to the View's.
func (s *spread) fraction(ofFeed float64) float64 {
	if s.waits() {
		ofFeed++
	}
	return min(max(ofFeed-s.lag, 0), 1)
}
