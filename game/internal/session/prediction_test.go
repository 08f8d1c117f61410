package session

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestPredictionStepsAsideWhileItWouldCostFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		_, m := play(t, s, Entry{})
		predict := m.source.(*live).prediction.predict
		// predicted plays for a time with fresh orders, at a cost for each prediction, and counts them.
		predicted := func(d, cost time.Duration) (n int) {
			m.source.(*live).prediction.predict = func() int {
				steps := predict()
				if steps > 0 {
					n++
					m.mu.Unlock() // or the simulated clock would stop for the room's goroutine
					time.Sleep(cost)
					m.mu.Lock()
				}
				return steps
			}
			for end := time.Now().Add(d); time.Now().Before(end); {
				must(t, m.Send(driveEast(m)))
				draw(m, frameTime, frameTime)
			}
			return n
		}
		if n := predicted(time.Second, predictTime/2); n < 17 {
			t.Errorf("a cheap prediction ran for %d ticks of 20", n)
		}
		if n := predicted(predictRest, 3*predictTime); n != 1 {
			t.Errorf("a dear one ran for %d ticks", n)
		}
		if n := predicted(time.Second, time.Millisecond); n < 15 {
			t.Errorf("after the rest it ran for %d ticks of 20", n)
		}
		if m.SetPrediction(false); predicted(time.Second, 0) != 0 {
			t.Error("it runs while it is off")
		}
		expectLive(t, s, m)
	})
}
