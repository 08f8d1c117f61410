package session

import "ironstep/sim/rules"

// Seek shows a tick of the Timeline, as soon as Update has fetched and reached it. Until then the View
// stays as it is.
func (m *Match) Seek(tick rules.Tick) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.seek(tick)
}

func (m *Match) seek(tick rules.Tick) {
	if !m.source.onlooker() {
		return
	}
	if m.playback == nil {
		m.playback = &playback{past: m.source}
	}
	m.playback.seek(tick)
}

// GoLive leaves the past for the match as it stands, at the normal pace. In a replay it goes to the end.
func (m *Match) GoLive() {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, ok := m.source.present(); !ok {
		m.seek(m.source.timeline().Last)
	} else if m.playback != nil {
		m.goLive()
	}
}

func (m *Match) goLive() { m.playback, m.pace = nil, pace{speed: 1} }

// endPlayback goes live once a playback has caught up, or the viewer has been given a seat.
func (m *Match) endPlayback() {
	present, ok := m.source.present()
	if !ok || m.playback == nil || m.playback.err != nil {
		return
	}
	if caughtUp := m.playback.target >= present.edge() && !m.pace.lingers(); caughtUp || !m.source.onlooker() {
		m.goLive()
	}
}

// SetPaused halts or resumes a skirmish, or an onlooker's own playback. For a player on a server it is a
// request, and Status tells the result: a player has a limited number of pauses, and can end another's
// only after ten seconds.
func (m *Match) SetPaused(paused bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.source.requestPause(paused) {
		m.setPace(pace{speed: m.pace.speed, paused: paused})
	}
}

// SetHeld halts a skirmish while a dialog covers it. Unlike a pause, that is not saved with the match.
func (m *Match) SetHeld(held bool) { m.pace.held = held }

// Pace returns what SetSpeed and SetPaused have set of the viewer's own pace.
func (m *Match) Pace() (speed float64, paused bool) { return m.pace.speed, m.pace.paused }

// SetSpeed sets the pace of a skirmish or of an onlooker's own playback, from 0.25 to 16 times the
// normal one. Playback that catches up with a live match goes live.
func (m *Match) SetSpeed(speed float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.setPace(pace{speed: min(max(speed, minSpeed), maxSpeed), paused: m.pace.paused})
}

func (m *Match) setPace(wanted pace) {
	if present, _ := m.source.present(); m.playback == nil && !present.paced() {
		if !m.source.onlooker() || !wanted.lingers() {
			return
		}
		m.seek(m.view.Tick) // the match goes on, so to linger is to fall into its past
	}
	m.pace.speed, m.pace.paused = wanted.speed, wanted.paused
}

// SetPrediction says whether the player's units are drawn answering an order before the server has
// confirmed it. They are by default.
func (m *Match) SetPrediction(on bool) { m.predict = on }
