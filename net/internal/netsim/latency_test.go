package netsim

import (
	"slices"
	"testing"
	"time"

	"ironstep/fog"
	"ironstep/net/internal/matchtest"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

const frameTime = time.Second / 60

var (
	near = Path{RoundTrip: 20 * time.Millisecond}
	far  = Path{RoundTrip: 200 * time.Millisecond, Jitter: 40 * time.Millisecond}
)

// tank is the id of the first player's tank in a duel.
const tank sim.ID = 1

// duel starts a match of two players, and runs it until both have been live for a second.
func duel(t *testing.T, options wire.Options, path Path) (s *Sim, a, b *Client) {
	t.Helper()
	header := matchtest.Header(t, "", "")
	header.Options = options
	matchtest.Tanks(&header, 0, 12, 2, 1, 1)
	s, err := New(Config{Seed: 1, Header: header})
	if err != nil {
		t.Fatal(err)
	}
	a, b = s.Join(0, path), s.Join(1, near)
	finishLoading(t, s)
	run(t, s, time.Second)
	return s, a, b
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func run(t *testing.T, s *Sim, d time.Duration) { t.Helper(); must(t, s.Run(d)) }
func finishLoading(t *testing.T, s *Sim)        { t.Helper(); must(t, s.Settle()) }
func finish(t *testing.T, s *Sim)               { t.Helper(); must(t, s.Finish()) }

func move(x, y int32) sim.Order {
	return sim.Order{Verb: sim.Move, Units: []sim.ID{tank}, To: fixed.Cell{X: x, Y: y}.Centre()}
}

// drawn is where a frame shows the tank.
func drawn(c *Client) fog.Pose {
	c.Look()
	e, share := c.View.Entity(tank), fixed.Num(c.Follower.Fraction(c.sim.now)*float64(fixed.One))
	return fog.Pose{
		Pos:    e.Prev.Pos.Add(e.Pos.Sub(e.Prev.Pos).Mul(share)),
		Facing: (e.Prev.Facing + fixed.Angle(fixed.Num(e.Prev.Facing.To(e.Facing)).Mul(share))).Wrap(),
	}
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// click orders the resting tank to and fro, and returns the median times until a frame shows it stir
// and until a frame has played the order, and the share of frames that waited for a turn.
func click(t *testing.T, predict bool) (stirs, confirmed time.Duration, waiting float64) {
	s, c, _ := duel(t, wire.Options{}, far)
	c.Frame, c.Predict = frameTime, predict
	run(t, s, 5*time.Second)

	var stirTimes, confirmTimes []time.Duration
	var clickedAt time.Duration
	var rest fog.Pose
	frames, starved, clicks := 0, 0, 0
	c.OnFrame = func() {
		if frames++; c.Follower.Fraction(s.now) == 1 { // all that is due has been played, so the next turn has not come
			starved++
		}
		if len(stirTimes) < clicks && drawn(c) != rest {
			stirTimes = append(stirTimes, s.now-clickedAt)
		}
		if len(confirmTimes) < clicks && c.Follower.Unconfirmed() == 0 {
			confirmTimes = append(confirmTimes, s.now-clickedAt)
		}
	}
	for clicks < 41 {
		rest, clickedAt = drawn(c), s.now
		must(t, c.Follower.Order(move(12+int32(1-clicks%2)*4, 2)))
		clicks++
		run(t, s, s.between(4*time.Second, 5*time.Second))
	}
	return median(stirTimes), median(confirmTimes), float64(starved) / float64(frames)
}

func TestAFarPlayerFeelsNoDelay(t *testing.T) {
	stirs, confirmed, waiting := click(t, true)
	unaided, _, _ := click(t, false)
	t.Logf("the unit stirs after %v (%v with no prediction), the order is confirmed after %v, %.2f%% of frames wait",
		stirs, unaided, confirmed, 100*waiting)
	if stirs > 50*time.Millisecond || unaided < far.RoundTrip {
		t.Error("prediction does not hide the round trip")
	}
	if confirmed > far.RoundTrip+150*time.Millisecond {
		t.Error("the buffer is too long")
	}
	if waiting >= 0.01 {
		t.Error("the buffer is too short")
	}
}

func TestAPredictedUnitNeverJumpsAndEndsWhereItIs(t *testing.T) {
	s, c, _ := duel(t, wire.Options{}, far)
	c.Frame, c.Predict = frameTime, true
	last := drawn(c).Pos
	speed := c.View.Entity(tank).Kind.Speed
	var furthest, longest fixed.Num
	c.OnFrame = func() {
		now := drawn(c).Pos
		longest, furthest, last = max(longest, now.Dist(last)), max(furthest, now.X), now
	}
	for range 100 { // a hasty player, who also stops predicting now and then, as a slow machine does
		must(t, c.Follower.Order(move(11+s.rand.Int32N(8), s.rand.Int32N(5))))
		c.Predict = s.rand.IntN(8) > 0
		run(t, s, s.between(0, time.Second))
	}
	c.Predict = true
	must(t, c.Follower.Order(move(11, 2)))
	run(t, s, 6*time.Second)
	furthest = 0
	must(t, c.Follower.Order(move(14, 2)))
	run(t, s, 6*time.Second)

	truth := s.Host.State().World.Entity(tank).Pos
	if last != truth || furthest > truth.X+fixed.One/16 {
		t.Errorf("the tank is drawn at %v after going as far as %v, and is at %v", last, furthest, truth)
	}
	if perFrame := speed / 3; longest > 2*perFrame {
		t.Errorf("a frame moved the tank by %v; at its speed that is %v", longest, perFrame)
	}
	if c.Follower.Predict() != 0 {
		t.Error("prediction goes on with no fresh order")
	}
	finish(t, s)
}

func TestPredictionChangesOnlyTheOrderedUnitsPose(t *testing.T) {
	s, c, _ := duel(t, wire.Options{}, far)
	c.Predict = true
	must(t, c.Follower.Order(move(20, 2)))
	run(t, s, 200*time.Millisecond)
	c.Look()
	must(t, s.Host.Close())
	var truth fog.View
	stateAt(t, s, c.Follower.Tick()).Look(&truth, 0)
	if len(truth.Entities) != len(c.View.Entities) {
		t.Fatalf("%d entities are shown of %d", len(c.View.Entities), len(truth.Entities))
	}
	for i, e := range c.View.Entities {
		if was := truth.Entities[i]; (e.Pose != was.Pose) != (e.ID == tank) || e.HP != was.HP || e.Idle != was.Idle {
			t.Errorf("entity %d is drawn as %+v, and is %+v", e.ID, e, was)
		}
	}
}

func TestTheBufferFollowsTheJitterGently(t *testing.T) {
	s, c, _ := duel(t, wire.Options{}, near)
	c.Frame = frameTime
	playhead := func() float64 { return float64(c.Follower.Tick()) + c.Follower.Fraction(s.now) }
	last, fastest := -1.0, 0.0
	c.OnFrame = func() {
		if last >= 0 {
			fastest = max(fastest, (playhead()-last)*float64(wire.TickTime)/float64(frameTime))
		}
		last = playhead()
	}
	for _, step := range []struct {
		jitter      time.Duration
		least, most int
	}{{0, 1, 1}, {150 * time.Millisecond, 3, 6}, {900 * time.Millisecond, 10, 10}, {0, 1, 1}} {
		c.Path = Path{RoundTrip: 20*time.Millisecond + 2*step.jitter, Jitter: step.jitter}
		run(t, s, 40*time.Second)
		if b := c.Follower.Buffer(); b < step.least || b > step.most {
			t.Errorf("a jitter of %v gives a buffer of %d", step.jitter, b)
		}
	}
	if behind := s.Host.Tick() - c.Follower.Tick(); behind > 2 || fastest > 1.51 {
		t.Errorf("the follower ends %d ticks behind, and ran at up to %.2f times the pace", behind, fastest)
	}
}

func TestABusyDuelIsLightOnTheWire(t *testing.T) {
	header := matchtest.Header(t, "", "")
	matchtest.Tanks(&header, 0, 10, 0, 6, 5)
	matchtest.Tanks(&header, 1, 16, 21, 6, 5)
	s, err := New(Config{Seed: 1, Header: header})
	must(t, err)
	s.Join(0, near)
	s.Join(1, far)
	finishLoading(t, s)
	for i, c := range s.Clients { // nobody is to die, so that the orders stay large
		truce := sim.Order{Verb: sim.SetStance, Stance: sim.HoldFire}
		for id := range sim.ID(30) {
			truce.Units = append(truce.Units, sim.ID(i)*30+id+1)
		}
		must(t, c.Follower.Order(truce))
	}
	loading := s.Clients[0].BytesIn
	const seconds, perSecond = 30, 5 // 300 actions a minute each, with about 20 units in an order
	for range seconds * perSecond {
		s.Clients[0].Act()
		s.Clients[1].Act()
		run(t, s, time.Second/perSecond)
	}
	rate := (s.Clients[0].BytesIn - loading) / seconds
	if t.Logf("%d bytes to load, then %d a second", loading, rate); rate >= 500 {
		t.Error("that is too many")
	}
}
