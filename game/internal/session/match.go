// Package session is the client's side of a match, with no graphics in it. A Match gives the screens
// views and takes orders, over one of three sources: a host in this process (Skirmish), a host on a
// server (Enter), or a record (OpenReplay). An onlooker can leave any of them for a playback of its
// past. A Room keeps a server's connection alive, and holds its lobby and its chat. No screen ever gets
// a world. It may import sim, fog, net and game/bot.
//
// Call everything from one goroutine, the one that draws. Nothing blocks.
package session

import (
	"sync"
	"time"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Match is one match, as one player or spectator has it.
type Match struct {
	// mu guards the source, which a Room's goroutine may feed.
	mu        *sync.Mutex
	origin    time.Time // of the match's clock
	updatedAt time.Duration

	source   source
	playback *playback // nil while the present is shown
	pace     pace
	spread   spread
	predict  bool

	view      fog.View
	shown     sight
	chosen    fog.Viewpoint // for one who may choose
	choosing  bool
	fraction  float64
	standings standings
}

// sight names what a view shows. The zero sight is nothing.
type sight struct {
	position
	from fog.Viewpoint
}

func newMatch(from source, mu *sync.Mutex, origin time.Time) *Match {
	return &Match{source: from, mu: mu, origin: origin, updatedAt: time.Since(origin), pace: pace{speed: 1}, predict: true}
}

// Kind tells where the match comes from.
func (m *Match) Kind() Kind { return m.source.kind() }

func (m *Match) feed() feed {
	if m.playback != nil {
		return m.playback
	}
	present, _ := m.source.present() // a source without one is never out of playback
	return present
}

// Update plays the turns that are due. Call it once a frame. It calls each, which may be nil, with the
// view of every tick that it plays, so that no event is missed at a low frame rate. Ticks that pass in
// a hidden window, a long catch-up or a seek are not shown. each may call the Match.
func (m *Match) Update(each func(*fog.View)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	f := m.beginFrame()
	if present, ok := m.source.present(); ok && m.playback != nil {
		present.keepUp(f)
	}
	if m.spread.waits() && m.spread.waiting == m.feed().position() {
		m.show(each)
	}
	m.spread.waiting = position{}
	m.play(f, each)
	if !m.spread.waits() {
		m.refresh(f.now)
	}
	m.fraction = m.spread.fraction(m.feed().fraction(f))
}

func (m *Match) play(f frame, each func(*fog.View)) {
	for steps := 0; f.hasTime(steps); steps++ {
		m.endPlayback()
		switch progress := m.feed().step(f); {
		case progress == idle:
			return
		case progress == skipped:
		case m.spread.lag > 0 && !m.source.status(m.pace).Over:
			m.spread.waiting = m.feed().position()
			return
		default:
			m.show(each)
		}
	}
}

func (m *Match) beginFrame() frame {
	began := time.Now()
	now := began.Sub(m.origin)
	m.pace.elapse(now - m.updatedAt)
	m.spread.measure(now-m.updatedAt, m.pace.speed, len(m.view.Entities))
	m.updatedAt = now
	return frame{began: began, now: now, pace: &m.pace, predict: m.predict && len(m.view.Entities) < spreadFrom}
}

// show passes the tick just played to each, without the lock.
func (m *Match) show(each func(*fog.View)) {
	if m.look() && each != nil {
		m.mu.Unlock()
		defer m.mu.Lock()
		each(&m.view)
	}
}

// refresh brings the View up to date after a seek, a catch-up or a change of viewpoint.
func (m *Match) refresh(now time.Duration) {
	if m.shown == m.wanted() || m.feed().behind(now, m.blank()) {
		return
	}
	if m.look() {
		m.view.Events = m.view.Events[:0] // they have been seen, or are old
	}
}

func (m *Match) blank() bool { return m.shown == sight{} }

// wanted is what the View should show.
func (m *Match) wanted() sight { return sight{m.feed().position(), m.viewpoint()} }

func (m *Match) look() bool {
	ok := m.feed().look(&m.view, m.viewpoint())
	if ok {
		m.shown = m.wanted()
	}
	return ok
}

func (m *Match) viewpoint() fog.Viewpoint {
	seat := m.source.status(m.pace).Seat
	switch {
	case m.choosing && m.source.onlooker():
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
	if m.blank() {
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
	return m.source.order(o)
}

// AppendUnplayed appends to dst the orders that have been sent, and whose effect the View does not
// show yet. The caller must not change their Units.
func (m *Match) AppendUnplayed(dst []sim.Order) []sim.Order {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.source.appendUnplayed(dst)
}

// Header describes the match, and is nil until View is not. Its ID lasts across reloads. Do not change it.
func (m *Match) Header() *record.Header {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.source.header()
}

// HashAt returns this client's own hash at the tick shown, or at one of the last few minutes' live ticks.
// Turns carry its low 32 bits.
func (m *Match) HashAt(tick rules.Tick) (hash uint64, ok bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if hash, ok := m.feed().hashAt(tick); ok {
		return hash, true
	}
	if present, ok := m.source.present(); ok {
		return present.hashAt(tick)
	}
	return 0, false
}
