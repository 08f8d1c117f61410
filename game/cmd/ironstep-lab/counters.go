package main

import (
	"context"
	"flag"
	"slices"
	"strings"

	"ironstep/game/internal/counters"
	"ironstep/sim/rules"
)

func setupCounters(flags *flag.FlagSet) action {
	budget := flags.Int("budget", int(counters.Open().Budget), "give each side `N` credits")
	list := flags.String("kinds", "", "a `LIST` of the ids of armed units (default: all)")
	loadRules := rulesFlag(flags)
	return func(ctx context.Context, c *console, _ []string) error {
		if *budget < 1 || *budget > counters.MaxBudget {
			return usagef("--budget: a side has 1 to %d credits, not %d", counters.MaxBudget, *budget)
		}
		r, err := loadRules()
		if err != nil {
			return err
		}
		kinds := counters.Fighters(r)
		if *list != "" {
			if kinds, err = pickKinds(kinds, *list); err != nil {
				return err
			}
		}
		table, err := counters.Measure(ctx, r, kinds, rules.Credits(*budget), func(done, total int) { c.progress("%d of %d duels", done, total) })
		if err != nil {
			return err
		}
		return c.report(table, table.String())
	}
}

// pickKinds returns the fighters that a list names, each once.
func pickKinds(fighters []*rules.Kind, list string) (picked []*rules.Kind, err error) {
	var ids []string
	for _, k := range fighters {
		ids = append(ids, k.ID)
	}
	for id := range strings.SplitSeq(strings.ToLower(list), ",") {
		i := slices.Index(ids, strings.TrimSpace(id))
		if i < 0 {
			return nil, usagef("--kinds: %.40q is none of the armed units, which are %s", id, strings.Join(ids, ", "))
		}
		if !slices.Contains(picked, fighters[i]) {
			picked = append(picked, fighters[i])
		}
	}
	return picked, nil
}
