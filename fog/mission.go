package fog

import (
	"slices"

	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// maxMarkers is how many entities one objective points to at most.
const maxMarkers = 16

// Mission is what a mission tells its players. It is empty in any other match, and for the players' enemies.
type Mission struct {
	Objectives []Objective // all but the hidden and the withdrawn, in the order of the file
	Timers     []Timer     // those that run, and have a text
	Counters   []Counter   // those that have a text
	Dialogue   []Line      // the latest lines, the oldest first
	Choice     Choice      // of the viewpoint's own seat
	Checkpoint rules.Tick  // the last that has been reached, or 0
	Scored     bool
	Score      int32

	// These are set once it is over.
	Verdict *mission.Text    // why, or nil
	Medals  []*mission.Medal // that a win has earned

	markers []Marker
}

// Objective is something that the players are asked to do.
type Objective struct {
	ID       string
	Text     *mission.Text
	Optional bool
	State    mission.State
	Since    rules.Tick // when it came into that state
	// Have and Want are its progress. Want is 0 if it counts nothing.
	Have, Want int32
	Timed      bool
	Left       rules.Tick
	Markers    []Marker // while it is open
}

// Marker is a place that an objective is about: an area, a building wherever it is, or a unit that is in sight.
type Marker struct {
	At     fixed.Vec
	Cells  fixed.Rect
	Entity sim.ID // 0 for an area. The View need not know of a building.
}

// Timer is a countdown.
type Timer struct {
	ID   string
	Text *mission.Text
	Left rules.Tick
}

// Counter is a number that the players are shown.
type Counter struct {
	mission.Counter
	Value int32
}

// Line is something that has been said.
type Line struct {
	Serial int32 // counts from 1
	Tick   rules.Tick
	Text   *mission.Text
	N      int32 // for Text.With
}

// Choice is a question that waits for a sim.Choose.
type Choice struct {
	ID      string
	Prompt  *mission.Text // nil if there is none
	Options []Option
	Timed   bool
	Left    rules.Tick // until the first option is taken unasked
}

// Option is one answer to a Choice.
type Option struct {
	Text   *mission.Text
	Number int32 // the Count of the order that takes it
}

// Objective returns the one with an id, or nil if the players know of none.
func (m *Mission) Objective(id string) *Objective {
	if i := slices.IndexFunc(m.Objectives, func(o Objective) bool { return o.ID == id }); i >= 0 {
		return &m.Objectives[i]
	}
	return nil
}

func (l *looker) mission() {
	w, out := l.world, &l.view.Mission
	*out = Mission{
		Objectives: out.Objectives[:0], Timers: out.Timers[:0], Counters: out.Counters[:0], Dialogue: out.Dialogue[:0],
		Choice: Choice{Options: out.Choice.Options[:0]}, Medals: out.Medals[:0], markers: out.markers[:0],
	}
	m := w.Mission()
	if m == nil || !m.AddOn() && !l.friendly(0) {
		return
	}
	story := w.Story()
	out.Checkpoint, out.Scored, out.Score, out.Verdict = story.Checkpoint, m.Script.Score != nil, story.Score, story.Verdict
	for i, o := range story.Objectives {
		if o.State != mission.Hidden && o.State != mission.Withdrawn {
			out.Objectives = append(out.Objectives, l.objective(i, o))
		}
	}
	for i, t := range m.Timers {
		if left, running := w.Timer(i); running && t.Text != nil {
			out.Timers = append(out.Timers, Timer{t.ID, t.Text, left})
		}
	}
	for i, c := range m.Counters {
		if c.Text != nil {
			out.Counters = append(out.Counters, Counter{c, w.Counter(i)})
		}
	}
	for _, line := range story.Lines {
		out.Dialogue = append(out.Dialogue, Line{line.Serial, line.Tick, &m.Texts[line.Text], line.N})
	}
	for i := range m.Medals {
		if story.Medals>>i&1 != 0 {
			out.Medals = append(out.Medals, &m.Medals[i])
		}
	}
	if l.view.Seat != Everything {
		l.choice(w.Offer(l.view.Seat))
	}
}

func (l *looker) objective(i int, state sim.Objective) Objective {
	w, v := l.world, l.view
	o := &w.Mission().Objectives[i]
	out := Objective{ID: o.ID, Text: o.Text, Optional: o.Optional, State: state.State, Since: state.Since, Have: state.Have, Want: state.Want}
	if state.State != mission.Open {
		return out
	}
	if o.Timer >= 0 {
		out.Left, out.Timed = w.Timer(int(o.Timer))
	} else if state.Until > v.Tick {
		out.Left, out.Timed = state.Until-v.Tick, true
	}
	markers := v.Mission.markers
	first := len(markers)
	for _, cells := range o.Areas {
		markers = append(markers, Marker{At: cells.Centre(), Cells: cells})
	}
	for e := range w.Marked(i) {
		if k := w.KindOf(e); k.Class == rules.Building || l.inSight(e.ID) {
			markers = append(markers, Marker{e.Pos, v.Map.Footprint(k, e.Pos), e.ID})
		}
		if len(markers)-first >= maxMarkers {
			break
		}
	}
	v.Mission.markers, out.Markers = markers, tail(markers, first)
	return out
}

func (l *looker) choice(offer sim.Offer) {
	if offer.Choice == nil {
		return
	}
	out := &l.view.Mission.Choice
	out.ID, out.Prompt, out.Timed, out.Left = offer.Choice.ID, offer.Choice.Prompt, offer.Until > 0, max(offer.Until-l.view.Tick, 0)
	for i, text := range offer.Choice.Options {
		if offer.Options>>i&1 != 0 {
			out.Options = append(out.Options, Option{text, int32(i)})
		}
	}
}
