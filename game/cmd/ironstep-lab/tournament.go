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
	maps := flags.String("maps", "", "a `LIST` of maps' names, files and random (default: the maps for two, and random)")
	matches := flags.Int("matches", 100, "play `N` matches in each pairing")
	seed := flags.Uint64("seed", 1, "the number `N` that seeds each pairing's first match")
	maxTicks := ticksFlag(flags, "max-ticks", 30*60*rules.TicksPerSecond, "a match is unfinished after `N` ticks")
	jobs := flags.Int("jobs", 0, "play `N` matches at a time (default: one for each core)")
	loadRules := rulesFlag(flags)
	return func(ctx context.Context, c *console, _ []string) (err error) {
		plan := tournament.Plan{Matches: *matches, Seed: *seed, MaxTicks: *maxTicks}
		if plan.Pairings, err = tournament.ParsePairings(*pairings); err != nil {
			return usagef("--pairings: %w", err)
		}
		if plan.Rules, err = loadRules(); err != nil {
			return err
		}
		if plan.Maps = duelMaps(); *maps != "" {
			plan.Maps = nil
			for name := range strings.SplitSeq(*maps, ",") {
				plan.Maps = append(plan.Maps, strings.TrimSpace(name))
			}
		}
		if *jobs < 1 {
			*jobs = runtime.NumCPU()
		}
		report, err := plan.Run(ctx, *jobs, func(done, total int) { c.progress("%d of %d matches", done, total) })
		if err != nil {
			return err
		}
		return c.report(report, report.String())
	}
}

// duelMaps returns the built-in maps with two starts, each followed by a random one.
func duelMaps() (names []string) {
	for _, name := range assets.MapNames() {
		if m, err := rules.ParseMap(assets.Map(name)); err == nil && len(m.Starts) == 2 {
			names = append(names, name, catalog.Random)
		}
	}
	return names
}
