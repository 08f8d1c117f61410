package guide

import (
	"slices"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/story"
	"ironstep/sim/mission"
)

// won reports whether the human seats, of which the first is seat 0, have won.
func (g *Guide) won() bool { return g.view.Outcome.Winner == g.view.Players[0].Team }

// Verdict returns how a mission that is over has ended, and its colour.
func (g *Guide) Verdict() (string, ui.Color) {
	if g.won() {
		return g.T("mission.complete"), ui.Accent
	}
	return g.T("mission.failed"), ui.Bad
}

// Caption names the mission, its difficulty and its length.
func (g *Guide) Caption() string {
	return story.Say(g.Env, g.mission.Title) + " · " + g.T("difficulty."+g.mission.Difficulty.String()) + " · " + screen.Clock(g.view.Tick)
}

// DebriefHeight returns the most that Debrief can use.
func DebriefHeight(u *ui.UI) float64 {
	if u.Portrait() {
		return 440
	}
	return 290
}

// Debrief fills r with the last words of a match that is over, how its objectives ended, and the medals that it earned.
func (g *Guide) Debrief(r ui.Rect) {
	const twoColumnsFrom = 560
	words := func(f *ui.Form) {
		g.dialogue.listen()
		for _, line := range g.dialogue.queue { // which the end has cut off
			if line.Serial > 0 && g.view.Tick-line.Tick < newsTicks {
				story.Spoken(g.Env, line.Text, line.N).List(g.Env, f)
			}
		}
		closing := g.mission.Defeat
		if g.won() {
			closing = g.mission.Debriefing
		}
		if why := g.view.Mission.Verdict; why != nil && !slices.Contains(closing, why) {
			closing = append([]*mission.Text{why}, closing...)
		}
		for _, text := range closing {
			story.Spoken(g.Env, text, g.view.Mission.Score).List(g.Env, f)
		}
	}
	record := func(f *ui.Form) {
		if state := &g.view.Mission; state.Scored {
			g.u.Text(f.Space(34), g.T("mission.final_score", state.Score), ui.Style{Size: 22, Bold: true, Color: ui.Accent})
			f.Note(g.best())
		}
		if g.won() && len(g.mission.Medals) > 0 {
			story.Medals(g.Env, f, g.mission, campaign.Earned(g.mission, g.view))
		}
		f.Heading(g.T("mission.objectives"))
		story.ListGoals(g.Env, f, g.view)
	}
	if r.W < twoColumnsFrom {
		g.u.Form("debriefing", r, func(f *ui.Form) { words(f); record(f) })
		return
	}
	g.u.Form("debriefing", r.Column(0, 2, 20), words)
	g.u.Form("debriefing.record", r.Column(1, 2, 20), record)
}

// best says how the score stands against the player's best, if they have one.
func (g *Guide) best() string {
	switch best := g.Progress.Best[campaign.ScoreKey(g.mission.ID, g.mission.Difficulty)]; best {
	case 0:
		return ""
	case int(g.view.Mission.Score):
		return g.T("mission.new_best")
	default:
		return g.T("challenges.best", best)
	}
}
