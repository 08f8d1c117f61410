//go:build ignore

// Rematch plays today's brutal bot against that of an earlier release, under that release's rules.
// It builds only once `make rematch` has copied the earlier bot out of git's history.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	earlier "ironstep/bin/_rematch/game/bot"
	"ironstep/game/bot"
	"ironstep/game/internal/lab/tournament"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func main() {
	maps := flag.String("maps", "cold-lake,random,dry-gulch,random,pinewood,random,salt-pan,random", "a `LIST` of maps")
	matches := flag.Int("matches", 200, "play `N` matches")
	seed := flag.Uint64("seed", 900_001, "the first match's seed")
	jobs := flag.Int("jobs", runtime.NumCPU(), "play `N` matches at a time")
	flag.Parse()

	text, err := os.ReadFile("bin/_rematch/assets/rules/standard.toml")
	if err != nil {
		log.Fatal(err)
	}
	plan := tournament.Plan{Maps: strings.Split(*maps, ","), Matches: *matches, Seed: *seed, MaxTicks: 30 * 60 * rules.TicksPerSecond}
	if plan.Rules, err = rules.Parse(text); err != nil {
		log.Fatal(err)
	}
	plan.Pairings = []tournament.Pairing{{
		{Name: "brutal", New: func(seat sim.Seat, seed uint64) tournament.Player { return bot.New(bot.Brutal, seat, seed) }},
		{Name: "earlier brutal", New: func(seat sim.Seat, seed uint64) tournament.Player { return earlier.New(earlier.Brutal, seat, seed) }},
	}}
	report, err := plan.Run(context.Background(), *jobs, func(int, int) {})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(report)
}
