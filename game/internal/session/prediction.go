package session

import "time"

// Prediction that takes more than predictTime a tick, on average, rests for predictRest.
const predictTime, predictRest = 4 * time.Millisecond, 3 * time.Second

// prediction runs a follower's Predict for as long as the frames can afford it.
type prediction struct {
	predict   func() (steps int)
	cost      time.Duration // a running mean
	restUntil time.Time
}

func (p *prediction) run() {
	start := time.Now()
	if start.Before(p.restUntil) || p.predict() == 0 {
		return
	}
	if p.cost += (time.Since(start) - p.cost) / 4; p.cost > predictTime {
		p.cost, p.restUntil = 0, time.Now().Add(predictRest)
	}
}
