package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"

	"ironstep/game/bot"
	"ironstep/game/internal/lab/fairness"
	"ironstep/net/catalog"
	"ironstep/render/models"
	"ironstep/sim/mission"
	"ironstep/sim/outline"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

type checkResult struct {
	OK       bool           `json:"ok"`
	Type     string         `json:"type"` // map, rules, mission or scenario
	Errors   rules.Problems `json:"errors"`
	Warnings rules.Problems `json:"warnings"` // which leave OK true
}

func setupCheck(flags *flag.FlagSet) action {
	loadRules := rulesFlag(flags)
	return func(_ context.Context, c *console, files []string) error {
		r, err := loadRules()
		if err != nil {
			return err
		}
		result := checkResult{Errors: rules.Problems{}, Warnings: rules.Problems{}}
		summary, err := catalog.Load(files[0], scenario.MaxFileBytes, func(data []byte) (string, error) {
			result.Type = fileType(data)
			return result.lint(data, r)
		})
		if err == nil {
			result.OK = true
			var text strings.Builder
			for _, p := range result.Warnings {
				fmt.Fprintf(&text, "%s:%d: warning: %s\n", files[0], p.Line, p.Cause)
			}
			return c.report(result, fmt.Sprintf("%s%s: ok: %s", &text, files[0], summary))
		}
		if !errors.As(err, &result.Errors) {
			return err
		}
		for _, p := range result.Errors {
			c.logf("%s:%d: %s\n", files[0], p.Line, p.Cause)
		}
		if c.json {
			if err := c.report(result, ""); err != nil {
				return err
			}
		}
		return fmt.Errorf("%s is no valid %s file", files[0], result.Type)
	}
}

// rulesFlag declares --rules, and returns what loads them.
func rulesFlag(flags *flag.FlagSet) func() (*rules.Rules, error) {
	path := flags.String("rules", "", "a rules `FILE` to use instead of the standard rules")
	return func() (*rules.Rules, error) { return catalog.LoadRules(*path) }
}

// fileType goes by a file's headings, and so works on one that does not parse.
func fileType(data []byte) string {
	o, _ := outline.Read(data, scenario.MaxFileBytes) // what is no text is reported as a map's fault
	switch {
	case catalog.KindOf(o) == catalog.ModFile:
		return "rules"
	case catalog.KindOf(o) == catalog.MissionFile:
		return "mission"
	case o.Has("ticks", "player", "spawn", "order"):
		return "scenario"
	default:
		return "map"
	}
}

// lint notes the warnings of a sound file, and returns a few words on what it holds.
func (result *checkResult) lint(data []byte, r *rules.Rules) (string, error) {
	switch result.Type {
	case "rules":
		r, err := catalog.ParseRules(data)
		if err != nil {
			return "", err
		}
		result.Warnings = append(result.Warnings, models.Warnings(r)...)
		return fmt.Sprintf("the rules %s, with %d factions, %d kinds and %d weapons", r.Name, len(r.Factions), len(r.Kinds), len(r.Weapons)), nil
	case "mission":
		return result.lintMission(data)
	case "scenario":
		s, err := scenario.Parse(data, r)
		if err != nil {
			return "", err
		}
		return fmt.Sprintf("a scenario of %d ticks, with %d players and %d entities", s.Ticks, len(s.Setup.Seats), len(s.Setup.Spawns)), nil
	default:
		m, err := catalog.Match{Rules: r}.ParseMap(data)
		if err != nil {
			return "", err
		}
		result.Warnings = append(append(result.Warnings, m.Warnings()...), fairness.Measure(m, r).Warnings...)
		return fmt.Sprintf("the map %s, %d by %d cells, with %d starts", m.Name, m.Size.X, m.Size.Y, len(m.Starts)), nil
	}
}

func (result *checkResult) lintMission(data []byte) (string, error) {
	file, err := mission.Parse(data)
	if err != nil {
		return "", err
	}
	warnings, err := catalog.CheckMission(file)
	if err != nil {
		return "", err
	}
	result.Warnings = append(result.Warnings, warnings...)
	for _, seat := range file.Sections[mission.Seats] {
		levels := seat.Value("bot")
		for _, level := range levels.Words {
			if _, err := bot.Parse(level); err != nil {
				return "", rules.Problems{{Line: levels.Line, Cause: fmt.Sprintf("seat.%s.bot: %v", seat.ID, err)}}
			}
		}
	}
	count := func(s mission.Section) int { return len(file.Sections[s]) }
	return fmt.Sprintf("a mission with %d seats, %d objectives and %d triggers", count(mission.Seats), count(mission.Objectives), count(mission.Triggers)), nil
}
