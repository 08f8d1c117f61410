package sim

import (
	"ironstep/sim/internal/script"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Mission returns the mission or the add-on of the match, or nil.
func (w *World) Mission() *mission.Mission { return w.mission }

// Story is how a mission stands as a whole.
type Story struct {
	Objectives []Objective // parallel to the mission's
	Lines      []Line      // the latest, the oldest first
	Checkpoint rules.Tick  // the last that has been reached, or 0
	Score      int32
	Verdict    *mission.Text // why it has ended, or nil
	Medals     uint32        // a bit for each of the mission's that a win has earned
}

// Story may be called only in a match that has a Mission.
func (w *World) Story() Story {
	p := &w.plot[0]
	s := Story{Objectives: w.objectives, Lines: w.lines, Checkpoint: p.checkpoint, Score: p.score, Medals: p.medals}
	if p.verdict > 0 {
		s.Verdict = &w.mission.Texts[p.verdict-1]
	}
	return s
}

// Counter returns the value of one of the mission's Counters.
func (w *World) Counter(i int) int32 { return w.numbers[i].value }

// Timer returns what is left of one of the mission's Timers, and whether it runs.
func (w *World) Timer(i int) (left rules.Tick, running bool) {
	left = w.timers[i].endsAt - w.Tick()
	return max(left, 0), left > 0
}

// Reveals returns what a mission keeps in each team's sight.
func (w *World) Reveals() []Reveal { return w.reveals }

// Asleep reports whether a mission keeps a seat's bot from playing.
func (w *World) Asleep(seat Seat) bool { return w.mission != nil && w.parts[seat].asleep.on() }

// Marked yields the entities that one of the mission's objectives points to. For a passenger that is its carrier.
// Of those that are to be captured or destroyed, it leaves out any that have been.
func (w *World) Marked(objective int) func(yield func(*Entity) bool) {
	rule := &w.script().Objectives[objective]
	settled := func(e *Entity) bool {
		c := rule.Done
		return c != nil && (c.Test == script.Captured && w.seatsOf(c.Party).has(e.Owner) || c.Test == script.Dead && e.fallen.on())
	}
	return func(yield func(*Entity) bool) {
		if rule.Marks == (script.Set{}) {
			return
		}
		for i := range w.actors {
			if a := &w.actors[i]; a.tags.Meets(rule.Marks) {
				if e := w.Entity(a.id); e != nil && !settled(e) && !yield(e) {
					return
				}
			}
		}
		var last ID
		for i := range w.passengers {
			p := &w.passengers[i]
			if a := w.actor(p.ID); p.Inside != last && a != nil && a.tags.Meets(rule.Marks) {
				if last = p.Inside; !yield(w.find(last)) {
					return
				}
			}
		}
	}
}
