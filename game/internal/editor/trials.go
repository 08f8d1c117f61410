package editor

import (
	"slices"
	"strconv"

	"ironstep/game/bot"
	"ironstep/game/internal/editor/trial"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/screen"
	"ironstep/sim/mission"
)

// trialSettings is how the next bot matches are to be played.
type trialSettings struct {
	level   bot.Level
	matches int
}

var trialLengths = []int{4, 8, 16, 32}

func firstTrialSettings() trialSettings { return trialSettings{bot.Hard, trialLengths[1]} }

func (s *Screen) levelOptions() (options []ui.Option) {
	for level := range bot.Levels {
		options = append(options, ui.Option{ID: level.String(), Label: s.env.T("level." + level.String())})
	}
	return options
}

// placeTrial is the panel of the bots' matches, and of the player's own.
func (s *Screen) placeTrial(f *ui.Form) {
	env, u, t := s.env, s.u, s.trial
	if s.isMission() {
		var options []ui.Option
		for d := range mission.Difficulties {
			options = append(options, ui.Option{ID: d.String(), Label: env.T("mission_editor.word." + d.String())})
		}
		f.Heading(env.T("editor.trial.own"))
		choose(f, "difficulty", env.T("editor.mission.difficulty"), options, &s.difficulty)
		f.Note(env.T("editor.mission.trial"))
		return
	}
	f.Heading(env.T("editor.trial.bots"))
	if t != nil && !t.Done() {
		if u.Button("editor.trial.stop", f.Space(u.RowHeight()), ui.Button{Icon: ui.IconClose, Label: env.T("editor.trial.stop")}) {
			t.Stop()
		}
	} else if u.Button("editor.trial.run", f.Space(u.RowHeight()), ui.Button{Icon: ui.IconBot, Label: env.T("editor.trial.run")}) {
		s.startTrial()
	}
	if t != nil {
		s.placeResults(f, t)
	} else {
		f.Note(env.T("editor.trial.note"))
	}
	choose(f, "bots", env.T("editor.trial.level"), s.levelOptions(), &s.trials.level)
	chooseNumber(f, "matches", env.T("editor.trial.matches"), trialLengths, &s.trials.matches)

	f.Heading(env.T("editor.trial.own"))
	choose(f, "against", env.T("editor.trial.against"), s.levelOptions(), &s.match.Level)
	if starts := s.startOptions(); len(starts) > 0 {
		s.match.Start = min(s.match.Start, len(starts)-1)
		f.Choice("start", env.T("editor.trial.start"), starts, &s.match.Start, false)
	}
	if len(s.doc.Draft().Starts) > 2 {
		f.Toggle("full", env.T("editor.trial.full"), &s.match.Full)
	}
}

func (s *Screen) placeResults(f *ui.Form, t *trial.Trial) {
	const rowHeight, badgeWidth, countWidth = 20, 26, 28
	env, u, played := s.env, s.u, len(t.Lengths)
	if !t.Done() {
		f.Note(env.T("editor.trial.progress", played+1, t.Matches, screen.Clock(t.Tick())))
	}
	for start, wins := range t.Wins {
		row := f.Space(rowHeight)
		s.placeBadge(row.CutLeft(badgeWidth).Center(), start+1, page.TeamColor(start))
		u.Text(row.CutRight(countWidth), strconv.Itoa(wins), ui.Style{Bold: true, Align: ui.Right, Tabular: true})
		bar := row.Pad(4, 4)
		u.Fill(bar, ui.Well)
		bar.W *= float64(wins) / float64(max(t.Matches, 1))
		u.Fill(bar, page.TeamColor(start))
	}
	if played > 0 {
		f.Note(env.T("editor.trial.summary", played, t.Undecided, screen.Clock(slices.Sorted(slices.Values(t.Lengths))[played/2])))
	}
	if s.trialRevision != s.doc.Revision() {
		f.Note(env.T("editor.trial.stale"))
	}
}
