package session

import (
	"time"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/sim/rules"
)

// fetchAhead is how many ticks, at the normal speed, before an excerpt's end the next one is asked for.
const fetchAhead = 2 * rules.TicksPerSecond

// playback is the feed of a match's past.
type playback struct {
	past    past
	excerpt *record.Record // the part of the past that replay is in
	replay  *record.Replay // nil until the first excerpt has come
	at      rules.Tick     // replay's tick
	target  rules.Tick     // the tick to show
	sought  bool           // target was jumped to, and is not simply the tick after the one shown
	err     error          // why it has stopped
}

func (p *playback) seeking() bool { return p.replay == nil || p.at != p.target }

// seek heads for a tick, and starts afresh after an error.
func (p *playback) seek(tick rules.Tick) {
	if p.err != nil {
		*p = playback{past: p.past}
	}
	p.target, p.sought = p.past.timeline().clamp(tick), true
}

func (p *playback) step(f frame) progress {
	if p.err != nil {
		return idle
	}
	line := p.past.timeline()
	p.target = line.clamp(p.target) // a restarted server may have taken ticks back
	if !p.seeking() {
		if p.at == line.Last || !f.pace.take() {
			p.prefetch(f, line.Last)
			return idle
		}
		p.target, p.sought = p.at+1, false
	}
	moved, err := p.approach(f.now)
	p.err = err
	switch {
	case !moved || err != nil:
		f.pace.forgive()
		return idle
	case p.sought:
		f.pace.forgive()
		return skipped
	case p.seeking():
		return skipped
	}
	return played
}

// prefetch asks for the next excerpt before it is needed. A failure is met again when it is.
func (p *playback) prefetch(f frame, last rules.Tick) {
	if end := p.excerpt.Last; !f.pace.paused && end < last && float64(end-p.at) < fetchAhead*f.pace.speed {
		_, _ = p.past.excerpt(end+1, f.now)
	}
}

// approach takes one step towards the target: it plays a turn, or loads a keyframe if that is nearer. It
// reports false if it has to wait.
func (p *playback) approach(now time.Duration) (moved bool, err error) {
	if p.canPlayOn() {
		p.at++
		return true, p.replay.Next()
	}
	excerpt, err := p.past.excerpt(p.target, now)
	if excerpt == nil {
		return false, err
	}
	from := excerpt.KeyframeBefore(p.target)
	if !p.sought {
		from = excerpt.KeyframeBefore(p.target - 1) // so that the target is played, with its events
	}
	replay, err := excerpt.Seek(from)
	if err != nil {
		return false, err
	}
	p.excerpt, p.replay, p.at = excerpt, replay, from
	return true, nil
}

// canPlayOn reports that the target lies ahead in this excerpt, and that no keyframe is a shorter way to it.
func (p *playback) canPlayOn() bool {
	if p.replay == nil || p.target <= p.at || p.target > p.excerpt.Last {
		return false
	}
	return p.target == p.at+1 || p.excerpt.KeyframeBefore(p.target) <= p.at
}

func (p *playback) position() position { return position{replay: p.replay, tick: p.at} }

func (p *playback) look(view *fog.View, from fog.Viewpoint) bool {
	if p.seeking() {
		return false
	}
	p.replay.State.Look(view, from)
	return true
}

func (p *playback) behind(time.Duration, bool) bool { return p.seeking() }

func (p *playback) fraction(f frame) float64 {
	if p.seeking() {
		return 1
	}
	return f.pace.fraction()
}

func (p *playback) keyframe() *record.Keyframe {
	if p.seeking() {
		return nil
	}
	return &record.Keyframe{State: p.replay.State, Seats: p.replay.Seats}
}

func (p *playback) hashAt(tick rules.Tick) (uint64, bool) {
	if p.replay == nil || p.at != tick {
		return 0, false
	}
	return p.replay.State.Hash, true
}
