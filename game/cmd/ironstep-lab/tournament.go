package main

import (
	"context"
	"flag"
	"runtime"
	"strings"

	"ironstep/assets"
	"ironstep/game/internal/lab/tournament"
	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

func setupTournament(flags *flag.FlagSet) action {
	pairings := flags.String("pairings", "ladder", "a `LIST` of ladder, rungs, styles, balance, tricks, or two players as in hard/normal")
	readPlan := planFlags(flags, 100, "play `N` matches in each pairing")
	return func(ctx context.Context, c *console, _ []string) error {
		list, err := tournament.ParsePairings(*pairings)
		if err != nil {
			return usagef("--pairings: %w", err)
		}
		plan, jobs, err := readPlan()
		if err != nil {
			return err
		}
		plan.Pairings = list
		report, err := plan.Run(ctx, jobs, c.countMatches)
		if err != nil {
			return err
		}
		return c.report(report, report.String())
	}
}

// planFlags declares the flags of a command that plays many matches. The function that it
// returns gives a plan without pairings, and how many matches to play at a time.
func planFlags(flags *flag.FlagSet, usualMatches int, matchesUsage string) func() (tournament.Plan, int, error) {
	maps := flags.String("maps", "", "a `LIST` of maps' names, files and random (default: the maps for two, and random)")
	matches := flags.Int("matches", usualMatches, matchesUsage)
	seed := flags.Uint64("seed", 1, "the number `N` that seeds each pairing's first match")
	maxTicks := ticksFlag(flags, "max-ticks", 30*60*rules.TicksPerSecond, "a match is unfinished after `N` ticks")
	jobs := flags.Int("jobs", 0, "play `N` matches at a time (default: one for each core)")
	loadRules := rulesFlag(flags)
	return func() (plan tournament.Plan, workers int, err error) {
		plan = tournament.Plan{Maps: duelMaps(), Matches: *matches, Seed: *seed, MaxTicks: *maxTicks}
		if *maps != "" {
			plan.Maps = nil
			for name := range strings.SplitSeq(*maps, ",") {
				plan.Maps = append(plan.Maps, strings.TrimSpace(name))
			}
		}
		if workers = *jobs; workers < 1 {
			workers = runtime.NumCPU()
		}
		plan.Rules, err = loadRules()
		return plan, workers, err
	}
}

func (c *console) countMatches(done, total int) { c.progress("%d of %d matches", done, total) }

// duelMaps returns the built-in maps with two starts, each followed by a random one.
func duelMaps() (names []string) {
	for _, name := range assets.MapNames() {
		if m, err := rules.ParseMap(assets.Map(name)); err == nil && len(m.Starts) == 2 {
			names = append(names, name, catalog.Random)
		}
	}
	return names
}
