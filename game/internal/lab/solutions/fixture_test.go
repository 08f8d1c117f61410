//go:build !js

package solutions_test

import (
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/game/internal/lab/trial"
	"ironstep/net/catalog"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

var (
	chosen = flag.String("missions", "", "test these missions in full: ids with commas between, or all")
	seeds  = flag.Uint64("seeds", 1, "how many seeds each mission is played with")
)

const (
	exampleID = "toll"
	// sampleStep is how many built-in missions there are for each that CI plays through.
	sampleStep = 6
)

// subject is a mission under test.
type subject struct {
	id   string
	text string
	// terms are those under which it is played through. There are none if it is not in the sample.
	terms []mission.Terms
}

func guide(t testing.TB, language string) string {
	t.Helper()
	page, err := os.ReadFile("../../../../docs/missions.md")
	must(t, err)
	return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(string(page))[1]
}

// subjects returns the guide's example and the built-in missions, or those that are chosen.
func subjects(t testing.TB) (all []subject) {
	t.Helper()
	full := []mission.Terms{{Difficulty: mission.Normal, Solo: true}, {Difficulty: mission.Easy, Solo: true}, {Difficulty: mission.Hard, Solo: true}, {Difficulty: mission.Normal}}
	all = append(all, subject{exampleID, guide(t, "toml"), full})
	for i, id := range catalog.MissionIDs() {
		s := subject{id: id, text: string(assets.Mission(id))}
		if *chosen != "" {
			s.terms = full
		} else if i%sampleStep == 0 {
			s.terms = full[i/sampleStep%len(full):][:1]
		}
		all = append(all, s)
	}
	if *chosen != "" && *chosen != "all" {
		ids := strings.Split(*chosen, ",")
		if all = slices.DeleteFunc(all, func(s subject) bool { return !slices.Contains(ids, s.id) }); len(all) != len(ids) {
			t.Fatalf("-missions %s: the missions are %v", *chosen, catalog.MissionIDs())
		}
	}
	return all
}

func eachMission(t *testing.T, test func(t *testing.T, s subject)) {
	for _, s := range subjects(t) {
		t.Run(s.id, func(t *testing.T) { test(t, s) })
	}
}

func (s subject) document(t testing.TB) *mission.Document {
	t.Helper()
	file, err := mission.Parse([]byte(s.text))
	must(t, err)
	return file
}

func (s subject) compile(t testing.TB, terms mission.Terms) *mission.Mission {
	t.Helper()
	m, err := catalog.Compile(s.document(t), terms)
	must(t, err)
	return m
}

// game is a mission that has been played.
type game struct {
	*trial.Trial
	timeline trial.Timeline
	label    string
}

func play(t testing.TB, m *mission.Mission, player string, seed uint64, limit rules.Tick, journal io.Writer) *game {
	t.Helper()
	header, err := trial.Header(m, player, seed)
	must(t, err)
	g := &game{label: fmt.Sprintf("--player %s --difficulty %s --seed %d --coop=%t", player, m.Difficulty, seed, !m.Solo)}
	g.Trial, err = trial.Start(header, journal)
	must(t, err)
	for !g.Over() && g.Tick() < limit {
		must(t, g.Next())
		g.timeline.Observe(g.World())
	}
	must(t, g.Close())
	return g
}

func (g *game) String() string {
	return fmt.Sprintf("%s: %s at %s", g.label, g.Outcome(), trial.Clock(g.Tick()))
}

// ending returns the last lines of the timeline.
func (g *game) ending() string {
	const most = 30
	lines := strings.Split(g.timeline.Text(g.World()), "\n")
	return strings.Join(lines[max(len(lines)-most, 0):], "\n")
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
