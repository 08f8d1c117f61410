package session

import (
	"time"

	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

const (
	minSpeed, maxSpeed = 0.25, 16
	// liveMargin is how near a running match's last tick playback comes before it goes live. The last few
	// ticks are skipped, since each would take a round trip to fetch.
	liveMargin = rules.TicksPerSecond / 2
)

// pace is the clock of what is played at the viewer's own speed: a skirmish, or the past.
type pace struct {
	speed  float64
	paused bool
	owed   float64 // ticks
}

// elapse lets time pass. Time that the machine cannot keep up with, or that no frame saw, is let go.
func (p *pace) elapse(d time.Duration) {
	if !p.paused {
		p.owed = min(p.owed+p.speed*float64(d)/float64(wire.TickTime), sliceTicks*max(p.speed, 1))
	}
}

// take reports whether a tick is due, and counts it as played.
func (p *pace) take() bool {
	due := p.owed >= 1 && !p.paused
	if due {
		p.owed--
	}
	return due
}

func (p *pace) fraction() float64 { return min(p.owed, 1) }

// deck plays a match's past, from a file or from the excerpts that a follower fetches.
type deck struct {
	record  *record.Record // the part that replay is in
	replay  *record.Replay // nil until the first has come
	at      rules.Tick     // replay's tick
	target  rules.Tick     // the tick to show
	playing bool           // target is the tick after the one shown, and was not sought
	err     error
}

func (d *deck) seeking() bool { return d.replay == nil || d.at != d.target }

// source returns a record from which a tick can be played, or nil while it is being fetched.
func (m *Match) source(tick rules.Tick, now time.Duration) (*record.Record, error) {
	if m.file != nil {
		return m.file, nil
	}
	rec, err := m.follower.Excerpt(tick, now)
	if rec == nil && err == nil && m.local != nil {
		m.local.deliver()
		return m.follower.Excerpt(tick, now)
	}
	return rec, err
}

// playDeck finishes a seek, and then plays and shows the ticks that are due.
func (m *Match) playDeck(now time.Duration, show func()) {
	d := m.deck
	for n := 0; m.deck == d && m.inSlice(now, n) && d.err == nil; n++ { // show may have moved the deck
		first, last := m.span()
		d.target = min(max(d.target, first), last)
		if !m.onlooker() || m.atEdge(last) {
			m.goLive()
			return
		}
		if !d.seeking() {
			if d.at == last || !m.pace.take() {
				break
			}
			d.target, d.playing = d.at+1, true
		}
		var moved bool
		if moved, d.err = m.approach(d.target, now); !moved || d.seeking() && !d.playing {
			m.pace.owed = min(m.pace.owed, 1) // waiting is not made up for
		}
		if !moved {
			break
		}
		if d.playing && !d.seeking() && d.err == nil {
			show()
		}
	}
	if _, last := m.span(); m.deck == d && !d.seeking() && !m.pace.paused && d.record.Last < last &&
		float64(d.record.Last-d.at) < 2*rules.TicksPerSecond*m.pace.speed {
		_, _ = m.source(d.record.Last+1, now) // fetched ahead; a failure is met again when it is needed
	}
}

// atEdge reports that playback has caught up with the live match.
func (m *Match) atEdge(last rules.Tick) bool {
	if m.room != nil && !m.follower.Over() {
		last -= liveMargin
	}
	return m.file == nil && m.deck.target >= last && !m.pace.paused && m.pace.speed >= 1
}

// approach takes one step towards a tick: it plays a turn, or loads a keyframe if that is nearer. It
// reports false if it has to wait.
func (m *Match) approach(tick rules.Tick, now time.Duration) (moved bool, err error) {
	d := m.deck
	if d.replay != nil && d.at < tick && tick <= d.record.Last && (tick == d.at+1 || d.record.KeyframeBefore(tick) <= d.at) {
		d.at++
		return true, d.replay.Next()
	}
	rec, err := m.source(tick, now)
	if rec == nil {
		return false, err
	}
	from := rec.KeyframeBefore(tick)
	if d.playing {
		from = rec.KeyframeBefore(tick - 1) // so that the tick is played, with its events
	}
	replay, err := rec.Seek(from)
	if err != nil {
		return false, err
	}
	d.record, d.replay, d.at = rec, replay, from
	return true, nil
}

// span returns the ticks that can be shown.
func (m *Match) span() (first, last rules.Tick) {
	if m.file != nil {
		return m.file.First, m.file.Last
	}
	return m.follower.First(), m.follower.Tick()
}

// Seek shows a tick of the Timeline, as soon as Update has fetched and reached it. Until then the View
// stays as it is.
func (m *Match) Seek(tick rules.Tick) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.seek(tick)
}

func (m *Match) seek(tick rules.Tick) {
	if !m.onlooker() {
		return
	}
	if m.deck == nil {
		m.deck = new(deck)
	} else if m.deck.err != nil {
		*m.deck = deck{}
	}
	first, last := m.span()
	m.deck.target, m.deck.playing = min(max(tick, first), last), false
}

// GoLive leaves the past for the match as it stands, at the normal pace. In a replay it goes to the end.
func (m *Match) GoLive() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.file != nil {
		m.seek(m.file.Last)
	} else if m.deck != nil {
		m.goLive()
	}
}

func (m *Match) goLive() { m.deck, m.pace = nil, pace{speed: 1} }

// SetPaused halts or resumes a skirmish, or an onlooker's own playback. For a player on a server it is a
// request, and Status tells the result: a player has a limited number of pauses, and can end another's
// only after ten seconds.
func (m *Match) SetPaused(paused bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.room != nil && !m.onlooker() {
		m.follower.Pause(paused)
		return
	}
	m.setPace(m.pace.speed, paused)
}

// SetSpeed sets the pace of a skirmish or of an onlooker's own playback, from 0.25 to 16 times the
// normal one. Playback that catches up with a live match goes live.
func (m *Match) SetSpeed(speed float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.setPace(min(max(speed, minSpeed), maxSpeed), m.pace.paused)
}

func (m *Match) setPace(speed float64, paused bool) {
	if m.room != nil && m.deck == nil { // a server's match goes on, so to linger is to fall into its past
		if !m.onlooker() || speed >= 1 && !paused {
			return
		}
		m.seek(m.view.Tick)
	}
	m.pace.speed, m.pace.paused = speed, paused
}
