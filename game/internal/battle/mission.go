package battle

import (
	"ironstep/game/internal/battle/guide"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/tutorial"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/campaign"
	"ironstep/sim"
)

// This file joins a mission's guide, and the tutorial's coach, to the rest of the screen.

func (s *Screen) assembleMission() {
	m := s.match.Header().Setup.Mission
	if m == nil {
		return
	}
	s.guide = guide.New(s.env, m, s.view, s.rig, &s.seats, s.outbox.Signal, s.options.Brief)
	s.menu.guide, s.result.guide = s.guide, s.guide
	if m.ID == campaign.Tutorial {
		s.coach = tutorial.NewCoach(s.env, m, s.rig, s.outbox.Signal)
	}
}

// markGoals lets a cue move the camera, and marks the objectives on the battlefield.
func (s *Screen) markGoals() {
	if s.guide == nil {
		return
	}
	s.guide.Begin(guide.Pass{
		Playing: s.playing(), Coached: s.coach != nil && s.playing(), Aiming: s.cmd.Tool.Verb != sim.NoVerb || s.cmd.Pinging,
		Covered: s.covered() || s.viewer.Busy(),
	})
	s.marks.goals = s.guide.Markers(s.match.Fraction())
	s.guide.Pins(s.marks.goals)
}

// goalDots returns the objectives' markers for the minimap.
func (s *Screen) goalDots() (dots []hud.Dot) {
	for _, marker := range s.marks.goals {
		dots = append(dots, hud.Dot{At: marker.At, Color: marker.Goal.Color()})
	}
	return dots
}

// placeMission takes room from the layout for the coach and the guide.
func (s *Screen) placeMission(layout *hud.Layout) {
	if s.coach != nil && s.playing() {
		scene := tutorial.Scene{View: s.view, Cmd: s.cmd, Sent: s.outbox.sent, Pose: s.rig.Pose(), Tab: s.hud.Queue()}
		if s.coach.Update(scene, layout) {
			s.options.Leave()
		}
	}
	if s.guide != nil && !s.over() && (!s.chat.open || !hud.Phone(s.u)) {
		s.guide.Place(layout)
	}
}

// debriefs reports whether the result is a mission's debriefing.
func (r *result) debriefs() bool { return r.scripted() && r.view.Outcome.Over }

// retries returns a debriefing's ways to play the mission again, the quickest last.
func (r *result) retries() []choice {
	choices := []choice{{"rematch", ui.Button{Label: r.T("mission.restart")}, r.options.Rematch}}
	if checkpoint := r.view.Mission.Checkpoint; checkpoint > 0 && r.options.Retry != nil && r.seated() && !r.won() {
		choices = append(choices, choice{"retry", ui.Button{Label: r.T("mission.retry")}, func() { r.options.Retry(checkpoint) }})
	}
	return choices
}
