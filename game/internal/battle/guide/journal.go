package guide

import (
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen/story"
)

// The journal's tabs.
const (
	goalsTab = iota
	dialogueTab
)

// journal is the dialog with every objective, the medals, and all that has been said.
type journal struct {
	*scene
	open bool
	tab  int
}

func (j *journal) show(tab int) { j.open, j.tab = true, tab }

func (j *journal) place() {
	u, m := j.u, j.mission
	j.open = !u.Dialog("journal", story.Say(j.Env, m.Title), 560, 520, func(r ui.Rect) {
		u.Tabs("journal.tab", r.CutTop(38), []ui.Tab{{ID: "objectives", Label: j.T("mission.objectives")}, {ID: "dialogue", Label: j.T("mission.dialogue")}}, &j.tab)
		if r.CutTop(ui.Gap); j.tab == dialogueTab {
			j.transcript(r)
			return
		}
		u.Form("journal.objectives", r, func(f *ui.Form) {
			f.Note(story.Say(j.Env, m.Summary))
			story.ListGoals(j.Env, f, j.view)
			if len(m.Medals) > 0 {
				story.Medals(j.Env, f, m, j.Progress.Missions[m.ID])
			}
		})
	})
}

// transcript lists the briefing and the dialogue, and opens at its end.
func (j *journal) transcript(r ui.Rect) {
	const barWidth = 10
	var speeches []story.Speech
	for _, text := range j.mission.Briefing {
		speeches = append(speeches, story.Spoken(j.Env, text, 0))
	}
	for _, line := range j.view.Mission.Dialogue {
		speeches = append(speeches, story.Spoken(j.Env, line.Text, line.N))
	}
	heights, total := make([]float64, len(speeches)), 0.0
	for i, s := range speeches {
		heights[i] = s.Height(j.u, r.W-barWidth, story.Small()) + ui.Gap
		total += heights[i]
	}
	j.u.Log("journal.dialogue", r, total, func(list ui.Rect) {
		list.W = r.W - barWidth
		for i, s := range speeches {
			if at := list.CutTop(heights[i]); !at.Intersect(r).Empty() {
				s.Draw(j.Env, at, story.Small())
			}
		}
	})
}
