// Package session is the client's side of a match, with no graphics in it. A Match gives the screens
// views and takes orders, whether its host is in this process (Skirmish), on a server (Enter) or long
// gone (Replay). A Room keeps a server's connection alive, and holds its lobby and its chat. No screen
// ever gets a world.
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
)

// Match is one match, as one player or spectator has it.
type Match struct {
	// mu guards the follower, which a Room's goroutine feeds.
	mu        *sync.Mutex
	origin    time.Time
	follower  *lockstep.Follower
	updatedAt time.Duration

	// One of these three is where the match comes from. A file's follower is never connected.
	room  *Room
	local *local
	file  *record.Record
	deck  *deck // nil while the match is shown live
	pace  pace  // of a skirmish or the deck

	view     fog.View
	shown    sight
	chosen   fog.Viewpoint // for one who may choose
	choosing bool
	fraction float64
	table    table

	prediction prediction
}

func newMatch(mu *sync.Mutex, origin time.Time, follower *lockstep.Follower) *Match {
	return &Match{
		mu: mu, origin: origin, updatedAt: time.Since(origin), follower: follower,
		pace: pace{speed: 1}, prediction: prediction{predict: follower.Predict},
	}
}

func (m *Match) now() time.Duration { return time.Since(m.origin) }

// Update plays the turns that are due. Call it once a frame. It calls each, which may be nil, with the
// view of every tick that it plays, so that no event is missed at a low frame rate. Ticks that pass in
// a hidden window, a long catch-up or a seek are not shown.
func (m *Match) Update(each func(*fog.View)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	now := m.now()
	m.pace.elapse(now - m.updatedAt)
	m.updatedAt = now
	show := func() {
		if m.look() && each != nil {
			m.mu.Unlock()
			defer m.mu.Lock()
			each(&m.view)
		}
	}
	if m.deck != nil {
		m.playSlice(now, func() {})
		m.playDeck(now, show)
	} else {
		m.playSlice(now, func() {
			due := m.follower.Due(now)
			if due == 0 {
				m.prediction.run()
			}
			if due < shownTicks {
				show()
			}
		})
	}
	if m.shown != m.wanted() && !m.catchingUp(now) && m.look() {
		m.view.Events = m.view.Events[:0] // they have been seen, or are old
	}
	switch {
	case m.deck != nil && m.deck.seeking():
		m.fraction = 1
	case m.deck != nil || m.local != nil:
		m.fraction = m.pace.fraction()
	default:
		m.fraction = m.follower.Fraction(now)
	}
}

// inSlice reports whether a frame that began at now, and has played n ticks, may play another.
func (m *Match) inSlice(now time.Duration, n int) bool {
	return n < sliceTicks || m.now()-now < sliceTime
}

// playSlice plays the live turns that are due at now, or as many as one slice allows.
func (m *Match) playSlice(now time.Duration, played func()) {
	for n := 0; m.inSlice(now, n); n++ {
		if m.local != nil && m.deck == nil && !m.local.host.Over() && m.pace.take() {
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
	if m.deck != nil {
		return m.deck.seeking()
	}
	return m.follower.Due(now) >= shownTicks || m.shown == sight{} && !m.follower.Live()
}

// sight names what a view shows. The zero sight is nothing.
type sight struct {
	revision int // the follower's, or else
	replay   *record.Replay
	tick     rules.Tick
	from     fog.Viewpoint
}

// wanted is what the view should show.
func (m *Match) wanted() sight {
	s := sight{revision: m.follower.Revision(), from: m.viewpoint()}
	if m.deck != nil {
		s.revision, s.replay, s.tick = 0, m.deck.replay, m.deck.at
	}
	return s
}

func (m *Match) look() bool {
	ok := m.lookInto(&m.view, m.viewpoint())
	if ok {
		m.shown = m.wanted()
	}
	return ok
}

func (m *Match) lookInto(view *fog.View, from fog.Viewpoint) bool {
	if m.deck == nil {
		return m.follower.Look(view, from)
	}
	if m.deck.seeking() {
		return false
	}
	m.deck.replay.State.Look(view, from)
	return true
}

// onlooker reports whether the client may see everything, and the past.
func (m *Match) onlooker() bool { return m.file != nil || m.follower.Onlooker() }

func (m *Match) viewpoint() fog.Viewpoint {
	seat := m.follower.Seat()
	switch {
	case m.choosing && m.onlooker():
		return m.chosen
	case seat == wire.NoSeat:
		return fog.Everything
	}
	return sim.Seat(seat)
}

// SetViewpoint chooses whose fog the next Update shows: a seat's or fog.Everything. It has no effect
// for as long as the player's own team is in play.
func (m *Match) SetViewpoint(from fog.Viewpoint) {
	if from == fog.Everything || from >= 0 && int(from) < len(m.view.Players) {
		m.chosen, m.choosing = from, true
	}
}

// View is the latest tick, or nil until the match has loaded. Update refills it in place.
func (m *Match) View() *fog.View {
	if m.shown == (sight{}) {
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

// Room is the room that the match is played in, or nil in a skirmish.
func (m *Match) Room() *Room { return m.room }

// Header describes the match, and is nil until View is not. Its ID lasts across reloads. Do not change it.
func (m *Match) Header() *record.Header {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.header()
}

func (m *Match) header() *record.Header {
	if m.file != nil {
		return &m.file.Header
	}
	return m.follower.Header()
}

// HashAt returns this client's own hash at the tick shown, or at one of the last few minutes' live ticks.
// Turns carry its low 32 bits.
func (m *Match) HashAt(tick rules.Tick) (hash uint64, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if d := m.deck; d != nil && d.replay != nil && d.at == tick {
		return d.replay.State.Hash, true
	}
	return m.follower.HashAt(tick)
}
