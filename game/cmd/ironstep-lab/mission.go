package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"

	"ironstep/game/internal/lab/trial"
	"ironstep/net/catalog"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

type listedMission struct {
	ID      string `json:"id"`
	Faction string `json:"faction"`
	Seats   int    `json:"seats"` // for players
}

type missionResult struct {
	Ticks      rules.Tick       `json:"ticks"`
	Outcome    trial.Outcome    `json:"outcome"`
	Objectives []objectiveState `json:"objectives"`
	Hash       string           `json:"hash"`
	Medals     []string         `json:"medals"`
	Score      int32            `json:"score"`
	Timeline   []string         `json:"timeline,omitempty"`
}

type objectiveState struct {
	ID    string `json:"id"`
	State string `json:"state"`
}

func setupMission(flags *flag.FlagSet) action {
	difficulty := flags.String("difficulty", "normal", "`D` is easy, normal or hard")
	player := flags.String("player", trial.Solver, "`WHO` plays: idle, solver, or a bot's level; or two of them, as in solver,hard")
	coop := flags.Bool("coop", false, "play with two seats, and not both forces from one")
	seed := flags.Uint64("seed", 1, "the number `N` that seeds the mission and its bots")
	maxTicks := ticksFlag(flags, "max-ticks", trial.Limit, "stop after `N` ticks, at 20 a second")
	out := flags.String("out", "", "write the record to `FILE`")
	verbose := flags.Bool("verbose", false, "list the triggers, objectives, losses and forces as they go")
	return func(ctx context.Context, c *console, words []string) error {
		if len(words) == 0 {
			return listMissions(c)
		}
		m, err := loadMission(words[0], *difficulty, *coop || strings.Contains(*player, ","))
		if err != nil {
			return err
		}
		header, err := trial.Header(m, *player, *seed)
		if err != nil {
			return usagef("--player: %w", err)
		}
		match, err := startRecording(header, *out, words[0])
		if err != nil {
			return err
		}
		var timeline trial.Timeline
		t := trial.Of(match.Host)
		for err == nil && !t.Over() && t.Tick() < *maxTicks && ctx.Err() == nil {
			if err = t.Next(); *verbose {
				timeline.Observe(t.World())
			}
			c.progress("%s of play, %d entities", playTime(t.Tick()), len(t.World().Entities()))
		}
		if err := errors.Join(err, match.finish()); err != nil {
			return err
		}
		if ctx.Err() != nil {
			return fmt.Errorf("interrupted at tick %d", t.Tick())
		}
		if *verbose {
			return reportMission(c, t, timeline.Text(t.World()))
		}
		return reportMission(c, t, "")
	}
}

func loadMission(word, difficulty string, coop bool) (*mission.Mission, error) {
	level, err := mission.ParseDifficulty(difficulty)
	if err != nil {
		return nil, usagef("--difficulty: %w", err)
	}
	file, err := catalog.LoadMission(word)
	if err != nil {
		return nil, err
	}
	return catalog.Compile(file, mission.Terms{Difficulty: level, Solo: !coop})
}

func listMissions(c *console) error {
	var text strings.Builder
	missions := []listedMission{}
	for _, id := range catalog.MissionIDs() {
		m, err := loadMission(id, mission.Normal.String(), true)
		if err != nil {
			return err
		}
		listed := listedMission{id, m.Rules.Factions[m.Seats[0].Faction].ID, m.Humans}
		missions = append(missions, listed)
		fmt.Fprintf(&text, "%-15s %-9s for %d  %s\n", id, listed.Faction, listed.Seats, m.Title.In(""))
	}
	return c.report(map[string][]listedMission{"missions": missions}, text.String())
}

func reportMission(c *console, t *trial.Trial, timeline string) error {
	w := t.World()
	m, story := w.Mission(), w.Story()
	result := missionResult{Ticks: w.Tick(), Outcome: t.Outcome(), Hash: hexHash(w.Hash()), Score: story.Score, Objectives: []objectiveState{}, Medals: []string{}}
	for line := range strings.Lines(timeline) {
		result.Timeline = append(result.Timeline, strings.TrimSpace(line))
	}
	var text strings.Builder
	verdict := map[trial.Outcome]string{trial.Win: "Won", trial.Loss: "Lost", trial.Undecided: "No result in"}[result.Outcome]
	fmt.Fprintf(&text, "%s%s %s on %s after %s (%d ticks), hash %s\n", timeline, verdict, cmp.Or(m.ID, m.Name), m.Difficulty, playTime(w.Tick()), w.Tick(), result.Hash)
	for i, o := range story.Objectives {
		result.Objectives = append(result.Objectives, objectiveState{m.Objectives[i].ID, o.State.String()})
		fmt.Fprintf(&text, "  %-20s %-9s since %s\n", m.Objectives[i].ID, o.State, trial.Clock(o.Since))
	}
	for i, medal := range m.Medals {
		if story.Medals>>i&1 != 0 {
			result.Medals = append(result.Medals, medal.ID)
			fmt.Fprintf(&text, "  medal %s\n", medal.ID)
		}
	}
	if m.Script.Score != nil {
		fmt.Fprintf(&text, "  score %d\n", story.Score)
	}
	return c.report(result, text.String())
}
