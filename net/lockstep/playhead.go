package lockstep

import (
	"time"

	"ironstep/net/wire"
)

// The buffer, and how playback steers towards it. Distances are in ticks.
const (
	minBuffer, maxBuffer = 1, 10
	jitterMargin         = 20 * time.Millisecond

	// slackWeight is each arrival's share in the running mean of the slack.
	slackWeight = 0.15
	// rateGain is the change of speed for each tick that the slack is off.
	rateGain         = 0.04
	minRate, maxRate = 0.9, 1.5
	// skipBeyond is the surplus that is skipped rather than played fast.
	skipBeyond = 40
)

// playhead is the follower's clock. It counts ticks, and the turn of tick T is due when it reaches T.
// It runs a little fast or slow, so that turns arrive on average one buffer before they are due.
type playhead struct {
	at     float64
	now    time.Duration // when at was right
	newest float64       // the last turn that has arrived
	slack  float64       // how early turns arrive
	buffer float64
}

// bufferFor returns the ticks of buffer that ride out a jitter.
func bufferFor(jitter time.Duration) int {
	return min(max(int((jitter+jitterMargin+wire.TickTime-1)/wire.TickTime), minBuffer), maxBuffer)
}

func (p *playhead) rate() float64 {
	return min(max(1+(p.slack-p.buffer)*rateGain, minRate), maxRate)
}

// advance runs the clock up to now. It stops where the next turn would be needed.
func (p *playhead) advance(now time.Duration) {
	now = max(now, p.now)
	p.at = min(p.at+p.rate()*float64(now-p.now)/float64(wire.TickTime), p.newest+1)
	p.now = now
}

// arrived takes in the next turn.
func (p *playhead) arrived() {
	p.newest++
	early := p.newest - p.at
	if early > p.buffer+skipBeyond {
		p.skip()
		return
	}
	p.slack += (early - p.slack) * slackWeight
}

// skip goes straight to one buffer behind the newest turn, unless the clock is past that.
func (p *playhead) skip() { p.at, p.slack = max(p.at, p.newest-p.buffer), p.buffer }

// reset starts again from a keyframe's tick.
func (p *playhead) reset(tick float64) { p.at, p.newest, p.slack = tick, tick, p.buffer }
