package main

import (
	"context"
	"flag"
	"fmt"

	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

type verifyResult struct {
	Ticks     rules.Tick `json:"ticks"`
	Hash      string     `json:"hash"`
	Exact     bool       `json:"exact"`
	Truncated bool       `json:"truncated"`
	Match     string     `json:"match"`
}

func setupVerify(*flag.FlagSet) action {
	return func(ctx context.Context, c *console, files []string) error {
		rec, err := catalog.Load(files[0], record.MaxBytes, record.Open)
		if err != nil {
			return err
		}
		end, err := rec.Verify(func(tick rules.Tick) error {
			c.progress("%s of %s", playTime(tick), playTime(rec.Last))
			return ctx.Err()
		})
		if err != nil {
			return fmt.Errorf("%s: %w", files[0], err)
		}
		result := verifyResult{Ticks: rec.Last, Hash: hexHash(end.Hash), Exact: rec.Exact(), Truncated: rec.Truncated, Match: record.FormatID(rec.ID)}
		text := fmt.Sprintf("%s: %s of play (%d ticks), hash %s\n", files[0], playTime(rec.Last), rec.Last, result.Hash)
		if rec.Exact() {
			text += "Every tick and every keyframe has the hash that was recorded.\n"
		} else {
			text += fmt.Sprintf("It was made by simulation version %d, and this is version %d: its hashes cannot be checked,\n"+
				"and between its keyframes it plays only approximately.\n", rec.SimVersion, sim.Version)
		}
		if rec.Truncated {
			text += "It is cut short, and was played up to its last whole chunk.\n"
		}
		return c.report(result, text)
	}
}
