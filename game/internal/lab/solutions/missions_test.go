//go:build !js

package solutions_test

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/game/internal/lab/solutions"
	"ironstep/game/internal/lab/trial"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

func TestEveryMissionIsSound(t *testing.T) {
	eachMission(t, func(t *testing.T, s subject) {
		file := s.document(t)
		warnings, err := catalog.CheckMission(file)
		if must(t, err); len(warnings) > 0 {
			t.Error(warnings)
		}
		if _, solved := solutions.For(s.id); !solved || file.Head.Word("id") != s.id {
			t.Errorf("it needs the id of its file, and a solver in game/internal/lab/solutions/%s.go", s.id)
		}
		for _, seat := range file.Sections[mission.Seats] {
			for _, level := range seat.Value("bot").Words {
				_, err := bot.Parse(level)
				must(t, err)
			}
		}
		named := namesIn(file)
		for _, text := range s.compile(t, mission.Terms{}).Texts {
			if !text.Has("en") || !text.Has("zh") || strings.Contains(text.In("en"), "{n}") != strings.Contains(text.In("zh"), "{n}") {
				t.Errorf("the text %s lacks a language, or its {n} in one", text.Key)
			}
			if !named[text.Key] {
				t.Errorf("the text %s is never shown", text.Key)
			}
		}
	})
}

// namesIn returns the ids of a file's tables, but for its texts, and every word that they hold.
func namesIn(file *mission.Document) map[string]bool {
	names := map[string]bool{}
	eachForm(append(slices.Concat(file.Sections[:mission.Texts]...), file.Head), func(f *mission.Form) {
		names[f.ID] = true
		for _, v := range f.Values {
			for _, word := range v.Words {
				names[word] = true
			}
		}
	})
	return names
}

func eachForm(forms []mission.Form, visit func(*mission.Form)) {
	for i := range forms {
		visit(&forms[i])
		for _, v := range forms[i].Values {
			eachForm(v.Forms, visit)
		}
	}
}

func TestTheGuideShowsTheExamplesSolver(t *testing.T) {
	source, err := os.ReadFile(exampleID + ".go")
	if must(t, err); !strings.HasSuffix(string(source), guide(t, "go")) {
		t.Errorf("docs/missions.md and %s.go differ", exampleID)
	}
}

func TestTheSolverWinsAndAnIdlePlayerLoses(t *testing.T) {
	eachMission(t, func(t *testing.T, s subject) {
		solution, _ := solutions.For(s.id)
		for _, terms := range s.terms {
			m := s.compile(t, terms)
			for seed := range *seeds {
				if g := play(t, m, trial.Solver, seed+1, trial.Limit, nil); g.Outcome() == trial.Win {
					t.Log(g)
				} else {
					t.Errorf("%v\n%s", g, g.ending())
				}
			}
			if g := play(t, m, trial.Idle, 1, trial.Limit, nil); g.Outcome() == trial.Loss || solution.Lesson && g.Outcome() != trial.Win {
				t.Log(g)
			} else {
				t.Errorf("%v\n%s", g, g.ending())
			}
		}
	})
}

// The solver plays only its own force here, and never tells the bot what to do. CI has the mission in which the bot must
// capture, and the one in which it is given units that must be driven home.
func TestTheSolverWinsWithABotForAPartner(t *testing.T) {
	eachMission(t, func(t *testing.T, s subject) {
		m := s.compile(t, mission.Terms{Difficulty: mission.Easy})
		if m.Humans < 2 || s.id == exampleID || *chosen == "" && s.id != "cold-start" && s.id != "three-bridges" {
			return
		}
		for seed := range *seeds {
			if g := play(t, m, trial.Solver+","+bot.Hard.String(), seed+1, trial.Limit, nil); g.Outcome() == trial.Win {
				t.Log(g)
			} else {
				t.Errorf("%v\n%s", g, g.ending())
			}
		}
	})
}

// Lessons and missions that go on for a score do not count, nor does the example while there is any other.
func TestANormalBotDoesNotWinEveryMission(t *testing.T) {
	if *chosen != "" && *chosen != "all" {
		t.Skip("it is about all the missions")
	}
	all, played := subjects(t), 0
	for _, s := range append(all[1:], all[0]) {
		m := s.compile(t, mission.Terms{Difficulty: mission.Normal, Solo: true})
		if solution, _ := solutions.For(s.id); solution.Lesson || m.Script.Score != nil || s.id == exampleID && played > 0 {
			continue
		}
		if played++; play(t, m, bot.Normal.String(), 1, trial.Limit, nil).Outcome() != trial.Win {
			t.Logf("it does not win %s", s.id)
			return
		}
	}
	t.Errorf("it wins all %d", played)
}

func TestEveryoneFollowsAMissionFromAnySnapshot(t *testing.T) {
	eachMission(t, func(t *testing.T, s subject) {
		limit := rules.Tick(30 * rules.TicksPerSecond)
		if *chosen != "" || s.id == exampleID {
			limit = trial.Limit
		}
		var journal bytes.Buffer
		m := s.compile(t, mission.Terms{Difficulty: mission.Normal})
		g := play(t, m, trial.Solver, 1, limit, &journal)
		rec, err := record.Open(journal.Bytes())
		must(t, err)
		// The periods share no factor with each other or with a round, so a snapshot falls on every part of one.
		for i, viewpoint := range []fog.Viewpoint{fog.Everything, 0, 1}[:1+m.Humans] {
			heard := follow(t, rec, viewpoint, []rules.Tick{97, 53, 71}[i])
			if lines := g.World().Story().Lines; len(lines) > 0 && heard != lines[len(lines)-1].Serial {
				t.Errorf("viewpoint %d has heard %d lines, and %d were said", viewpoint, heard, lines[len(lines)-1].Serial)
			}
		}
	})
}

// follow replays a record, which checks every hash, through a viewpoint's eyes. Once in each period it goes on from
// a snapshot. It returns how many lines it has heard.
func follow(t *testing.T, rec *record.Record, viewpoint fog.Viewpoint, period rules.Tick) (heard int32) {
	t.Helper()
	replay, err := rec.Seek(0)
	must(t, err)
	var view fog.View
	for tick := rules.Tick(0); tick < rec.Last; tick++ {
		if tick%period == 0 {
			replay.State.World, err = rec.Setup.Restore(replay.State.World.AppendSnapshot(nil))
			must(t, err)
		}
		must(t, replay.Next())
		replay.State.Look(&view, viewpoint)
		for _, e := range view.Events {
			if e.Type == sim.Said {
				heard++
			}
		}
	}
	return heard
}
