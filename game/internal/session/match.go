// Package session is the client's side of a match, with no graphics in it. A Match gives the screens
// views and takes orders, whether its host is in this process (Skirmish) or on a server (Enter). A Room
// keeps a server's connection alive, and holds its lobby and its chat. No screen ever gets a world.
// It may import sim, fog, net and game/bot.
//
// Call everything from one goroutine, the one that draws. Nothing blocks.
package session

import (
	"sync"
	"time"

	"ironstep/fog"
	"ironstep/net/lockstep"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const (
	// shownTicks is the longest backlog whose ticks are each shown. A longer one is caught up unseen.
	shownTicks = rules.TicksPerSecond
	// A catch-up gives the thread back after sliceTime, since wasm does not preempt. It first plays
	// sliceTicks however long they take, so that a slow display still keeps the match's pace.
	sliceTime  = 20 * time.Millisecond
	sliceTicks = 12
	// unattendedTime without an Update means that the window is hidden.
	unattendedTime = time.Second

	// Prediction that takes more than predictTime a tick, on average, rests for predictRest.
	predictTime = 4 * time.Millisecond
	predictRest = 3 * time.Second
)

// Match is one match, as one player or spectator has it.
type Match struct {
	// mu guards the follower, which a Room's goroutine feeds.
	mu        *sync.Mutex
	origin    time.Time
	follower  *lockstep.Follower
	updatedAt time.Duration

	room  *Room  // or nil
	local *local // or nil

	view      fog.View
	shown     int // the follower's revision in view, or 0
	shownFrom fog.Viewpoint
	chosen    fog.Viewpoint // for one who may choose
	choosing  bool
	fraction  float64

	noPrediction bool
	predictCost  time.Duration
	predictAfter time.Duration
}

func (m *Match) now() time.Duration { return time.Since(m.origin) }

// Update plays the turns that are due. Call it once a frame. It calls each, which may be nil, with the
// view of every tick that it plays, so that no event is missed at a low frame rate. Ticks that pass in
// a hidden window or a long catch-up are not shown.
func (m *Match) Update(each func(*fog.View)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.now()
	if m.local != nil {
		m.local.elapse(now - m.updatedAt)
	}
	m.updatedAt = now
	m.playSlice(now, func() {
		due := m.follower.Due(now)
		if due == 0 {
			m.predict()
		}
		if due < shownTicks && m.look() && each != nil {
			m.mu.Unlock()
			defer m.mu.Lock()
			each(&m.view)
		}
	})
	stale := m.shown != m.follower.Revision() || m.shownFrom != m.viewpoint()
	if stale && !m.catchingUp(now) && m.look() {
		m.view.Events = m.view.Events[:0] // they have been seen, or are old
	}
	if m.fraction = m.follower.Fraction(now); m.local != nil {
		m.fraction = m.local.fraction()
	}
}

// playSlice plays the turns that are due at now, or as many as one slice allows.
func (m *Match) playSlice(now time.Duration, played func()) {
	for n := 0; n < sliceTicks || m.now()-now < sliceTime; n++ {
		if m.local != nil {
			m.local.seal()
		}
		if !m.follower.Play(now) {
			return
		}
		played()
	}
}

// playUnattended keeps the match up to date while no frames are drawn.
func (m *Match) playUnattended(now time.Duration) {
	if now-m.updatedAt > unattendedTime {
		m.playSlice(now, func() {})
	}
}

func (m *Match) catchingUp(now time.Duration) bool {
	return m.follower.Due(now) >= shownTicks || m.shown == 0 && !m.follower.Live()
}

func (m *Match) predict() {
	start := m.now()
	if m.noPrediction || start < m.predictAfter || m.follower.Predict() == 0 {
		return
	}
	end := m.now()
	if m.predictCost += (end - start - m.predictCost) / 4; m.predictCost > predictTime {
		m.predictCost, m.predictAfter = 0, end+predictRest
	}
}

func (m *Match) look() bool {
	from := m.viewpoint()
	if !m.follower.Look(&m.view, from) {
		return false
	}
	m.shown, m.shownFrom = m.follower.Revision(), from
	return true
}

func (m *Match) viewpoint() fog.Viewpoint {
	seat := m.follower.Seat()
	switch {
	case m.choosing && (seat == wire.NoSeat || m.follower.Defeated() || m.follower.Over()):
		return m.chosen
	case seat == wire.NoSeat:
		return fog.Everything
	}
	return sim.Seat(seat)
}

// SetViewpoint chooses whose fog the next Update shows: a seat's or fog.Everything. It has no effect
// for as long as the player's own seat is in play.
func (m *Match) SetViewpoint(from fog.Viewpoint) {
	if from == fog.Everything || from >= 0 && int(from) < len(m.view.Players) {
		m.chosen, m.choosing = from, true
	}
}

// View is the latest tick, or nil until the match has loaded. Update refills it in place.
func (m *Match) View() *fog.View {
	if m.shown == 0 {
		return nil
	}
	return &m.view
}

// Fraction is where this frame lies between the View's Prev poses, at 0, and its poses, at 1.
func (m *Match) Fraction() float64 { return m.fraction }

// Send gives an order for the player's seat, whatever o.Seat says, and keeps nothing of it. An order
// given during a pause or a lost connection waits, and is carried out exactly once. The errors are
// lockstep.ErrNoSeat and lockstep.ErrBacklog.
func (m *Match) Send(o sim.Order) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.follower.Order(o)
}

// SetPrediction says whether the player's units are drawn answering an order before the server has
// confirmed it. They are by default.
func (m *Match) SetPrediction(on bool) { m.noPrediction = !on }

// SetPaused halts or resumes the match. On a server it is a request, and Status tells the result: a
// player has a limited number of pauses, and can end another's only after ten seconds.
func (m *Match) SetPaused(paused bool) {
	if m.local != nil {
		m.local.paused = paused
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.follower.Pause(paused)
}

// SetSpeed sets a skirmish's pace, from 0.25 to 16 times the normal one. A server's match has one pace.
func (m *Match) SetSpeed(speed float64) {
	if m.local != nil {
		m.local.speed = min(max(speed, minSpeed), maxSpeed)
	}
}

// Room is the room that the match is played in, or nil in a skirmish.
func (m *Match) Room() *Room { return m.room }

// Header describes the match, and is nil until View is not. Its ID lasts across reloads. Do not change it.
func (m *Match) Header() *record.Header {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.follower.Header()
}

// HashAt returns this client's own hash at one of the last few minutes' ticks. Turns carry its low 32 bits.
func (m *Match) HashAt(tick rules.Tick) (hash uint64, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.follower.HashAt(tick)
}
