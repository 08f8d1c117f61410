package watch

import (
	"ironstep/game/internal/session"
	"ironstep/sim/rules"
)

// horizonTicks is the step by which the track grows while a match's length is hidden.
const horizonTicks = 10 * 60 * rules.TicksPerSecond

// spoilers keeps a finished match's length, and the marks ahead, from one who has not asked for them.
type spoilers struct {
	revealed bool
	furthest rules.Tick // that has been shown
}

// noteProgress follows playback. Whoever has seen the end knows it all.
func (v *Viewer) noteProgress() {
	s := &v.spoilers
	if v.rewinds && !v.scrub.held {
		s.furthest = max(s.furthest, v.line.At)
		s.revealed = s.revealed || v.ended()
	}
}

// hidesEnd is false for a match that is still running, whose end nobody knows.
func (v *Viewer) hidesEnd() bool { return !v.line.Ongoing && !v.spoilers.revealed }

// trackEnd returns the tick at the right of the track. While the true end is hidden it depends only on what has been seen.
func (v *Viewer) trackEnd() rules.Tick {
	if !v.hidesEnd() {
		return v.line.Last
	}
	return v.line.First + ((max(v.spoilers.furthest, v.line.First)-v.line.First+horizonTicks/10)/horizonTicks+1)*horizonTicks
}

// shownMarks returns those that the track may have.
func (v *Viewer) shownMarks() (marks []session.Mark) {
	if !v.hidesEnd() {
		return v.marks
	}
	for _, mark := range v.marks {
		if mark.Tick <= v.spoilers.furthest {
			mark.Until = min(mark.Until, v.spoilers.furthest)
			marks = append(marks, mark)
		}
	}
	return marks
}
