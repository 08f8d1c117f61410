package page

import (
	"cmp"
	"errors"
	"strings"
	"sync"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
	"ironstep/render/models"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// maxStudies bounds the cache, which every edit of a file adds to.
const maxStudies = 64

// IconMod stands for a mod.
const IconMod ui.Icon = "l 4 7 20 7; l 4 17 20 17; f 7 4 11 4 11 10 7 10; f 13 14 17 14 17 20 13 20"

// Study is a player's file, and what has been found in it.
type Study struct {
	catalog.File
	Map              *rules.Map       // of a map or a mission that can be read
	Rules            *rules.Rules     // of a mod that can be read, or that a mission brings
	Mission          *mission.Mission // of one that can be played
	Differences      *Differences     // of those from the standard rules
	Errors, Warnings rules.Problems
}

type studies struct {
	made map[catalog.File]*Study
	busy bool // one has been made in this pass
}

var standardRules = sync.OnceValue(catalog.Standard)

// Study reads a file, unless that has been done. It is slow.
func (s *Shell) Study(file catalog.File) *Study {
	c := &s.studies
	if c.made[file] == nil {
		if c.made == nil || len(c.made) == maxStudies {
			c.made = map[catalog.File]*Study{}
		}
		c.made[file], c.busy = NewStudy(file), true
	}
	return c.made[file]
}

// Glance is Study for a file among many. It reads one in a pass, and returns nil for those that must wait.
func (s *Shell) Glance(file catalog.File) *Study {
	if s.studies.busy {
		return s.studies.made[file]
	}
	return s.Study(file)
}

// NewStudy reads a file. It is slow, and may run outside the game loop.
func NewStudy(file catalog.File) *Study {
	s := &Study{File: file}
	var err error
	switch file.Kind {
	case catalog.ModFile:
		if s.Rules, err = catalog.ParseRules([]byte(file.Text)); err == nil {
			s.Differences, s.Warnings = NewDifferences(s.Rules), models.Warnings(s.Rules)
		}
	case catalog.MissionFile:
		err = s.readMission()
	default:
		s.Map, _ = rules.ParseStoredMap([]byte(file.Text)) // for its picture; Check tells what is wrong
		err = file.Check()
	}
	if err != nil && !errors.As(err, &s.Errors) {
		s.Errors = rules.Problems{{Line: 1, Cause: err.Error()}}
	}
	return s
}

func (s *Study) readMission() error {
	doc, err := mission.Parse([]byte(s.Text))
	if err != nil {
		return err
	}
	if s.Map = doc.Map; s.Map == nil {
		return s.Check() // which refuses an add-on
	}
	r, err := catalog.MissionRules(doc)
	if err != nil {
		return err
	}
	if s.Warnings, err = doc.Check(r); err != nil {
		return err
	}
	if doc.Rules() != "" {
		s.Rules, s.Differences = r, NewDifferences(r)
	}
	s.Mission, err = doc.Compile(r, mission.Terms{Difficulty: mission.Normal})
	return err
}

// FileName returns the name to show for a file.
func (s *Shell) FileName(file catalog.File) string {
	return cmp.Or(file.Name, s.Env.T("mine.untitled"))
}

// Title returns a file's name, in the player's language if it has one.
func (s *Shell) Title(study *Study) string {
	own, language := "", string(s.Env.Lang.Language)
	if study.Mission != nil && study.Name == "" {
		own = study.Mission.Title.In(language)
	} else if study.Kind == catalog.ModFile && study.Rules != nil {
		own, _ = study.Rules.Texts.In(language)
	}
	return cmp.Or(own, s.FileName(study.File))
}

// Facts says in a few words what a file holds.
func (s *Shell) Facts(study *Study) string {
	env := s.Env
	switch m := study.Map; {
	case study.Errors != nil:
		return env.T("mine.draft")
	case study.Kind == catalog.ModFile:
		return study.Differences.Summary(env)
	case study.Kind == catalog.MapFile:
		return env.T("table.map_players", len(m.Starts)) + " · " + env.T("table.map_size", m.Size.X, m.Size.Y)
	case study.Mission.Humans > 1:
		return env.T("mine.for_two") + " · " + env.T("table.map_size", m.Size.X, m.Size.Y)
	default:
		return env.T("mine.for_one") + " · " + env.T("table.map_size", m.Size.X, m.Size.Y)
	}
}

// Credit returns a file's description and its author.
func (s *Shell) Credit(study *Study) string {
	var about, author string
	if m := study.Mission; m != nil {
		about, author = m.Summary.In(string(s.Env.Lang.Language)), m.Author
	} else if r := study.Rules; r != nil {
		_, about = r.Texts.In(string(s.Env.Lang.Language))
		author = r.Author
	} else if m := study.Map; m != nil {
		about, author = m.Description, m.Author
	}
	if author == "" {
		return about
	}
	return strings.TrimSpace(about + " " + s.Env.T("table.map_author", author))
}

// Thumbnail pictures a file in a small square. study may be nil.
func (s *Shell) Thumbnail(r ui.Rect, study *Study) {
	u := s.Env.UI
	u.Sunken(r)
	switch {
	case study == nil:
	case study.Map != nil:
		s.Pictures.Map(u, r, study.Map)
	case study.Errors != nil:
		u.Icon(ui.IconWarning, r.Inset(r.W/4), ui.Faint)
	case study.Differences != nil && study.Differences.first != nil:
		s.Pictures.Portrait(u, r.Inset(2), study.Rules, study.Differences.first, 0)
	default:
		u.Icon(IconMod, r.Inset(r.W/4), ui.Dim)
	}
}

// Keep adds a file to the player's own, and tells them how that went. then may be nil, and is given an item
// with no Key if the file could not be kept.
func (s *Shell) Keep(file catalog.File, then func(mine.Item)) {
	env := s.Env
	env.Files.Keep(file, func(item mine.Item, err error) {
		if err != nil {
			item = mine.Item{File: file}
			env.UI.Notify(env.T("mine.not_kept", handout.Explain(env, err)), ui.Bad)
		} else {
			env.UI.Notify(env.T("mine.kept", s.FileName(file)), ui.Good)
		}
		if then != nil {
			then(item)
		}
	})
}

// KeepButton offers to keep a file, or shows that it is kept.
func (s *Shell) KeepButton(id string, r ui.Rect, file catalog.File) {
	button := ui.Button{Label: s.Env.T("mine.keep"), Icon: ui.IconPlus}
	if _, kept := s.Env.Files.Holding(file.Text); kept {
		button = ui.Button{Label: s.Env.T("mine.is_kept"), Icon: ui.IconCheck, Disabled: true}
	}
	if s.Env.UI.Button(id, r, button) {
		s.Keep(file, nil)
	}
}
