package input

import (
	"iter"
	"time"
)

const (
	// maxEvents bounds the queue while no frames run. Overflow counts as a Blur.
	maxEvents = 4096
	// maxPasses bounds one frame's work. Further events wait for the next frame.
	maxPasses = 64
	// maxDt keeps held keys and animations from leaping after a stall.
	maxDt = 0.25
)

// Queue holds events until a frame replays them. The zero value is ready.
type Queue struct {
	State     State
	events    []Event
	lastFrame time.Duration
}

// Push appends an event.
func (q *Queue) Push(e Event) {
	if len(q.events) == maxEvents {
		q.events = append(q.events[:0], Event{Kind: Blur, Time: e.Time})
	}
	q.events = append(q.events, e)
}

// Passes replays the queue into State for the frame at time now, dividing
// positions by zoom, the window pixels in a UI unit. The last pass has no press
// or release, so that what it draws shows the effect of all the others.
func (q *Queue) Passes(now time.Duration, zoom float64) iter.Seq[*State] {
	return func(yield func(*State) bool) {
		dt := min((now - q.lastFrame).Seconds(), maxDt)
		q.lastFrame = now
		for pass := 1; ; pass++ {
			last := q.next(now, zoom, pass == maxPasses)
			q.State.Dt, dt = dt, 0
			if !yield(&q.State) || last {
				return
			}
		}
	}
}

// next moves State on by one press or release, or by the movement before the
// next one. It reports whether the frame is complete.
func (q *Queue) next(now time.Duration, zoom float64, full bool) bool {
	s := &q.State
	s.forget()
	n := 0
	for n < len(q.events) && q.events[n].Kind.continuous() {
		n++
	}
	last := n == len(q.events) || full
	if !last {
		n = max(n, 1)
	}
	for _, e := range q.events[:n] {
		e.Pos = e.Pos.Mul(1 / zoom)
		s.Now = max(s.Now, e.Time)
		s.apply(e)
	}
	q.events = q.events[:copy(q.events, q.events[n:])]
	if len(q.events) == 0 && last {
		s.Now = max(s.Now, now)
	}
	for i := range s.Fingers {
		if f := &s.Fingers[i]; !f.Moved && !f.Lifted {
			f.Rested = s.Now - f.Since
		}
	}
	return last
}
