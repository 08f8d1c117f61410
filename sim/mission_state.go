package sim

import (
	"errors"
	"math/bits"

	"ironstep/sim/fixed"
	"ironstep/sim/internal/script"
	"ironstep/sim/internal/table"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Limits on a mission's state. The oldest line or reveal gives way to a new one.
const (
	maxLines   = 200
	maxReveals = 32
	maxRows    = 512 // of a table that has one for each of a mission's triggers, objectives and so on
)

// missionState is what a mission remembers. In any other match its tables are empty.
type missionState struct {
	plot       table.Rows[plot] // one row
	parts      table.Rows[part]
	triggers   table.Rows[trigger]
	objectives table.Rows[Objective]
	numbers    table.Rows[number] // the mission's counters
	timers     table.Rows[timer]
	tags       table.Rows[tagCount]
	actors     table.Rows[actor]  // by rising ID
	reveals    table.Rows[Reveal] // the oldest first
	lines      table.Rows[Line]   // the oldest first
}

// plot is the state that belongs to a mission as a whole.
type plot struct {
	step       int32      `core:"1"` // at which the round goes on, from 1; 0 between rounds
	signals    uint32     `core:"2"`
	checkpoint rules.Tick `core:"3"`
	verdict    int32      `core:"4"` // a text, from 1
	medals     uint32     `core:"5"`
	score      int32      `core:"6"`
	begun      flag       `core:"7"` // the players have had something to play with
}

// part is what a mission remembers of a seat.
type part struct {
	asleep flag         `core:"1"`
	locks  script.Locks `core:"2"`
	offer  offer        `core:"3"`
	answer answer       `core:"4"`
}

// thread is how far a list of actions has got.
type thread struct {
	next     int32      `core:"1"` // from 1; 0 while it is not running
	resumeAt rules.Tick `core:"2"`
}

func (t *thread) running() bool { return t.next > 0 }

type trigger struct {
	thread  `core:"1"`
	fired   int32      `core:"2"` // times
	firedAt rules.Tick `core:"3"`
	freeAt  rules.Tick `core:"4"`
}

// Objective is how one of a mission's objectives stands.
type Objective struct {
	State mission.State `core:"1"`
	Since rules.Tick    `core:"2"`
	// Have and Want are its progress, if it counts something.
	Have int32 `core:"3"`
	Want int32 `core:"4"`
	// Until is when it is done, if it only asks for time to pass.
	Until rules.Tick `core:"5"`
}

type number struct {
	value int32 `core:"1"`
}

type timer struct {
	endsAt rules.Tick `core:"1"` // 0 while it is stopped
}

// Reveal is a part of the map that a mission keeps in a team's sight.
type Reveal struct {
	Team  Team       `core:"1"`
	Cells fixed.Rect `core:"2"`

	until rules.Tick `core:"3"` // or 0
}

// Line is something that has been said in a mission.
type Line struct {
	Serial int32      `core:"1"` // counts from 1
	Tick   rules.Tick `core:"2"`
	Text   int32      `core:"3"` // an index into the mission's Texts
	N      int32      `core:"4"` // the number that the text may name
}

// beginMission fills the tables as they are before the first tick.
func (w *World) beginMission() {
	s := w.script()
	w.plot = append(w.plot, plot{})
	w.parts = make([]part, len(w.players))
	for seat, r := range s.Roles {
		w.parts[seat] = part{asleep: flagOf(r.Asleep), locks: r.Locks}
	}
	w.triggers, w.timers, w.tags = make([]trigger, len(s.Triggers)), make([]timer, s.Timers), make([]tagCount, len(s.Tags))
	for _, start := range s.Counters {
		w.numbers = append(w.numbers, number{start})
	}
	for _, o := range w.mission.Objectives {
		state := mission.Open
		if o.Hidden {
			state = mission.Hidden
		}
		w.objectives = append(w.objectives, Objective{State: state})
	}
}

func (w *World) script() *script.Script { return &w.mission.Script }

// scripted reports whether the match is a mission, and not an ordinary one that triggers add to.
func (w *World) scripted() bool { return w.mission != nil && !w.mission.AddOn() }

func (w *World) validateMission() error {
	if w.mission == nil {
		if len(w.plot)+len(w.parts)+len(w.triggers)+len(w.objectives)+len(w.numbers)+len(w.timers)+len(w.tags)+len(w.actors)+len(w.reveals)+len(w.lines) > 0 {
			return errors.New("it is of a mission, and the match has none")
		}
		return nil
	}
	s := w.script()
	if len(w.plot) != 1 || len(w.parts) != len(w.players) || w.scripted() && len(w.players) != len(s.Roles) || len(w.triggers) != len(s.Triggers) ||
		len(w.objectives) != len(s.Objectives) || len(w.numbers) != len(s.Counters) || len(w.timers) != s.Timers || len(w.tags) != len(s.Tags) {
		return errors.New("it is not of the match's mission")
	}
	return errors.Join(
		each("plot", w.plot, w.validPlot),
		each("part", w.parts, w.validPart),
		each("trigger", w.triggers, w.validTrigger),
		each("objective", w.objectives, validObjective),
		each("tag", w.tags, validTagCount),
		each("actor", w.actors, w.validActor),
		each("reveal", w.reveals, w.validReveal),
		each("line", w.lines, w.validLine),
	)
}

// inRange reports whether n is from 0 to most.
func inRange(n int32, most int) bool { return n >= 0 && int(n) <= most }

func (w *World) validPlot(_ int, p *plot) bool {
	return inRange(p.step, w.steps()+1) && inRange(p.verdict, len(w.mission.Texts)) && bits.Len32(p.medals) <= len(w.mission.Medals) &&
		p.checkpoint >= 0 && p.checkpoint <= w.Tick()
}

func (w *World) validPart(_ int, r *part) bool {
	return w.validOffer(&r.offer) && w.validAnswer(&r.answer)
}

func (w *World) validTrigger(i int, t *trigger) bool {
	return inRange(t.next, len(w.script().Triggers[i].Do)+1) && inRange(t.fired, maxCounter)
}

func validObjective(_ int, o *Objective) bool { return o.State >= 0 && o.State < script.States }

func (w *World) validReveal(_ int, r *Reveal) bool {
	return r.Team >= 1 && r.Team <= MaxSeats && r.Cells == w.clip(r.Cells)
}

func (w *World) validLine(i int, l *Line) bool {
	return inRange(l.Text, len(w.mission.Texts)-1) && inRange(l.Serial, maxCounter) && (i == 0 || l.Serial > w.lines[i-1].Serial)
}

// clip returns the cells of the map that are nearest to some. An add-on's may lie off it.
func (w *World) clip(r fixed.Rect) fixed.Rect {
	bounds, one := w.terrain.Bounds(), fixed.Cell{X: 1, Y: 1}
	first := bounds.Nearest(r.Min)
	rest := fixed.Rect{Min: first, Max: bounds.Max}
	return fixed.Rect{Min: first, Max: rest.Nearest(r.Max.Add(fixed.Cell{X: -1, Y: -1})).Add(one)}
}
