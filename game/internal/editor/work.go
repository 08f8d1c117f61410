package editor

import (
	"math/rand/v2"
	"strings"
	"time"

	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/editor/checks"
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/editor/forms"
	"ironstep/game/internal/editor/trial"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
	"ironstep/render"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// work is the open map, and all that goes when another is opened.
type work struct {
	doc       *document.Document
	selection *document.Selection // or nil
	typing    document.Step       // the step that the next letter of a text replaces
	typingIn  string              // the field of that text, while it has the keyboard

	forms     *forms.Panel // of a mission
	force     int          // that gets what is placed
	rulesText string       // that the document's rules were last made from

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

// start makes a document the open one. item is the file that it is to be kept in, or has no Key.
func (s *Screen) start(doc *document.Document, item mine.Item) {
	if s.work != nil {
		s.endStroke()
		s.save()
		s.checker.Stop()
	}
	draft := doc.Draft()
	s.work = &work{doc: doc, rig: rig.New(&draft.Map, draft.Bounds().Centre(), workingZoom, true), relief: render.NewRelief(&rules.Map{})}
	s.keeping = keeping{file: s.env.Files.Open(item), revision: doc.Revision(), text: doc.Text(), kept: item.Key != ""}
	s.forms = forms.New(s.env, formsHost{s})
	s.resuming, s.match.Start, s.hand.holdsThing = false, 0, false
	s.followRules()
	s.revision = doc.Revision()
	if s.takeTool(s.hand.painter); s.isMission() {
		s.showPanel("mission")
	} else if s.showsPanel("mission") {
		s.showPanel("terrain")
	}
	s.shell.Dismiss()
}

// blank describes a map with nothing on it.
type blank struct {
	size    fixed.Cell
	theme   rules.Theme
	mission bool
}

func usualBlank() blank { return blank{size: fixed.Cell{X: 88, Y: 88}} }

func (s *Screen) startBlank(b blank) {
	draft := rules.NewDraft(b.size)
	draft.Name, draft.Author, draft.Theme = s.env.T("editor.untitled"), strings.TrimSpace(s.env.Settings.Name), b.theme
	doc := document.New(draft, s.rules)
	if doc.SetSymmetry(document.HalfTurn); b.mission {
		draft.Name = s.env.T("editor.mission.untitled")
		doc = s.missionOn(draft)
	}
	s.start(doc, mine.Item{})
}

// Edit opens a map's file or a mission's. With no text it asks what to start from.
func (s *Screen) Edit(item mine.Item) {
	switch {
	case item.Text == "":
		s.startBlank(usualBlank())
		s.askToOpen(item.Kind)
	case item.Key != s.file.Key() || item.Text != s.text:
		s.open(item)
	}
}

// open reads what it can of a file. One that the editor would write otherwise, and so lose a comment or a
// mistake of, stays as it is: the edits go to a copy.
func (s *Screen) open(item mine.Item) {
	doc, mended, err := s.read(item.Text)
	if err != nil {
		s.shell.Tell(s.env.T("files.failed"), handout.Explain(s.env, err))
		return
	}
	if doc.Text() != item.Text {
		item = mine.Item{}
	}
	s.start(doc, item)
	s.remember()
	if mended != nil {
		lines := []string{s.env.T("editor.mended")}
		for _, p := range mended {
			lines = append(lines, s.env.T("editor.line", p.Line, p.Cause))
		}
		s.shell.Tell(s.env.T("editor.mended_title"), strings.Join(lines, "\n"))
	}
}

func (s *Screen) read(text string) (doc *document.Document, mended rules.Problems, err error) {
	if file, _ := catalog.Identify([]byte(text)); file.Kind == catalog.MissionFile {
		m, draft, mended, err := mission.ParseDraft([]byte(text))
		if err != nil {
			return nil, nil, err
		}
		return document.NewMission(m, draft, s.rules), mended, nil
	}
	draft, mended, err := rules.ParseDraft([]byte(text))
	if err != nil {
		return nil, nil, err
	}
	return document.New(draft, s.rules), mended, nil
}

// Import opens a file's bytes, as one that is not kept yet.
func (s *Screen) Import(data []byte) { s.open(mine.Item{File: catalog.File{Text: string(data)}}) }

// playable returns the map or the mission as a match needs it. If it has errors, it leads the player to the first.
func (s *Screen) playable() (match Match, ok bool) {
	match, err := s.parse()
	if err == nil {
		return match, true
	}
	problems := s.doc.Draft().Lint(s.doc.Rules)
	if s.isMission() {
		problems = checks.OfMission(s.doc).Errors
	}
	if len(problems) == 0 {
		problems = rules.Problems{{Cause: handout.Explain(s.env, err)}}
	}
	s.showPanel("checks")
	s.leadTo(problems[0])
	s.u.Notify(s.env.T("editor.mend_first", s.explain(problems[0])), ui.Bad)
	return match, false
}

// parse reads the document's text as the game will.
func (s *Screen) parse() (match Match, err error) {
	text := []byte(s.doc.Text())
	if !s.isMission() {
		match = s.match
		match.Map, err = catalog.Match{Rules: s.rules}.ParseMap(text)
		return match, err
	}
	doc, err := catalog.ParseMission(text)
	if err == nil {
		match.Mission, err = catalog.Compile(doc, mission.Terms{Difficulty: s.difficulty, Solo: true})
	}
	return match, err
}

func (s *Screen) play() {
	match, ok := s.playable()
	if ok && match.Mission == nil {
		match.Start = min(match.Start, len(match.Map.Starts)-1)
	}
	if ok {
		s.config.Play(match)
	}
}

func (s *Screen) startTrial() {
	if match, ok := s.playable(); ok {
		s.trial = trial.New(trial.Plan{Rules: s.rules, Map: match.Map, Level: s.trials.level, Matches: s.trials.matches, Seed: rand.Uint64()})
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
func (s *Screen) edit(change func()) { s.typeInto("", change) }

// typeInto is edit for a letter that is typed into a field: its step takes the place of the last letter's.
func (s *Screen) typeInto(field string, change func()) {
	s.endStroke()
	s.returnTool()
	if field != "" && field == s.typingIn {
		s.doc.Retract(s.typing)
	}
	s.selection = nil
	change()
	s.typing, s.typingIn = s.doc.Commit(), field
}
