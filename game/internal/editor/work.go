package editor

import (
	"errors"
	"math/rand/v2"
	"strings"
	"time"

	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/editor/checks"
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/editor/trial"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
	"ironstep/render"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// work is the open map, and all that goes when another is opened.
type work struct {
	doc       *document.Document
	selection *document.Selection // or nil
	typing    document.Step       // the step that the next letter of a text replaces
	typingIn  string              // the field of that text

	keeping
	editedAt time.Duration
	checker  checks.Checker

	trial         *trial.Trial // or nil
	trialRevision int

	scene  scene
	rig    *rig.Rig
	relief render.Relief // as it was last drawn
	framed bool          // the camera has been placed
	beacon beacon
}

// start makes a draft the open map. item is the file that it is to be kept in, or has no Key.
func (s *Screen) start(draft *rules.Draft, item mine.Item) {
	if s.work != nil {
		s.endStroke()
		s.save()
		s.checker.Stop()
	}
	doc := document.New(draft, s.rules)
	s.work = &work{doc: doc, rig: rig.New(&draft.Map, draft.Bounds().Centre(), workingZoom, true), relief: render.NewRelief(&rules.Map{})}
	s.keeping = keeping{file: s.env.Files.Open(item), revision: doc.Revision(), text: doc.Text(), kept: item.Key != ""}
	s.resuming, s.match.Start = false, 0
	s.shell.Dismiss()
}

// blank describes a map with nothing on it.
type blank struct {
	size  fixed.Cell
	theme rules.Theme
}

func usualBlank() blank { return blank{size: fixed.Cell{X: 88, Y: 88}} }

func (s *Screen) startBlank(b blank) {
	draft := rules.NewDraft(b.size)
	draft.Name, draft.Author, draft.Theme = s.env.T("editor.untitled"), strings.TrimSpace(s.env.Settings.Name), b.theme
	s.start(draft, mine.Item{})
	s.doc.SetSymmetry(document.HalfTurn)
}

// Edit opens a map file. With no text it asks what to start from.
func (s *Screen) Edit(item mine.Item) {
	switch {
	case item.Text == "":
		s.startBlank(usualBlank())
		s.askToOpen()
	case item.Key != s.file.Key() || item.Text != s.text:
		s.open(item)
	}
}

// open reads what it can of a file. One that the editor would write otherwise, and so lose a comment or a
// mistake of, stays as it is: the edits go to a copy.
func (s *Screen) open(item mine.Item) {
	draft, mended, err := rules.ParseDraft([]byte(item.Text))
	if err != nil {
		s.shell.Tell(s.env.T("files.failed"), handout.Explain(s.env, err))
		return
	}
	if draft.Text() != item.Text {
		item = mine.Item{}
	}
	s.start(draft, item)
	s.remember()
	if mended != nil {
		lines := []string{s.env.T("editor.mended")}
		for _, p := range mended {
			lines = append(lines, s.env.T("editor.line", p.Line, p.Cause))
		}
		s.shell.Tell(s.env.T("editor.mended_title"), strings.Join(lines, "\n"))
	}
}

// Import opens a map file's bytes, as a map that is not kept yet.
func (s *Screen) Import(data []byte) { s.open(mine.Item{File: catalog.File{Text: string(data)}}) }

// playable returns the map as a match needs it. If it has errors, it leads the player to the first.
func (s *Screen) playable() (*rules.Map, bool) {
	m, err := catalog.Match{Rules: s.rules}.ParseMap([]byte(s.doc.Text()))
	if err == nil {
		return m, true
	}
	problems := s.doc.Draft().Lint(s.rules)
	if problems == nil && !errors.As(err, &problems) {
		problems = rules.Problems{{Cause: err.Error()}}
	}
	s.showPanel("checks")
	s.leadTo(problems[0])
	s.u.Notify(s.env.T("editor.mend_first", s.explain(problems[0])), ui.Bad)
	return nil, false
}

func (s *Screen) play() {
	if m, ok := s.playable(); ok {
		match := s.match
		match.Map, match.Start = m, min(match.Start, len(m.Starts)-1)
		s.config.Play(match)
	}
}

func (s *Screen) startTrial() {
	if m, ok := s.playable(); ok {
		s.trial = trial.New(trial.Plan{Rules: s.rules, Map: m, Level: s.trials.level, Matches: s.trials.matches, Seed: rand.Uint64()})
		s.trialRevision = s.doc.Revision()
	}
}

func (s *Screen) playTrial(frame time.Duration) {
	if s.trial == nil || s.trial.Done() {
		return
	}
	if err := s.trial.Work(slice(frame)); err != nil {
		s.u.Notify(err.Error(), ui.Bad)
	} else if s.trial.Done() {
		s.u.Notify(s.env.T("editor.trial.done"), ui.Good)
	}
}

// edit makes a change that is no stroke, as one step.
func (s *Screen) edit(change func()) {
	s.endStroke()
	s.selection, s.typing = nil, 0
	change()
	s.doc.Commit()
}
