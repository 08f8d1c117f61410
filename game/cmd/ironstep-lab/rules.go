package main

import (
	"context"
	"flag"

	"ironstep/game/internal/lab/unitbook"
)

func setupRules(flags *flag.FlagSet) action {
	loadRules := rulesFlag(flags)
	units := flags.Bool("units", false, "write tables of the units and weapons, in Markdown")
	return func(ctx context.Context, c *console, _ []string) error {
		r, err := loadRules()
		if err != nil {
			return err
		}
		text := r.Source
		if *units {
			if text, err = unitbook.Markdown(ctx, r); err != nil {
				return err
			}
		}
		return c.report(map[string]string{"text": text}, text)
	}
}
