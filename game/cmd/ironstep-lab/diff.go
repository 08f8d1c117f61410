package main

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

type diffResult struct {
	Mismatch   rules.Tick `json:"mismatch_tick"`
	Compared   rules.Tick `json:"compared_tick"`
	Difference string     `json:"difference"` // the client's value against the host's; empty if there is none
}

func setupDiff(flags *flag.FlagSet) action {
	recordPath := flags.String("record", "", "compare at the very tick of the mismatch, with the match's record in `FILE`")
	return func(_ context.Context, c *console, files []string) error {
		report, err := catalog.Load(files[0], record.MaxBytes, record.OpenReport)
		if err != nil {
			return err
		}
		restore := func(snapshot []byte) (*sim.World, error) {
			return report.Setup.Restore(snapshot)
		}
		found, err := restore(report.Found)
		if err != nil {
			return fmt.Errorf("the client's world is beyond comparing: %w", err)
		}
		ours, hosts := found, (*sim.World)(nil)
		switch {
		case *recordPath != "":
			hosts, err = recordedWorld(*recordPath, report.ID, found.Tick())
		case report.Hosts == nil:
			err = errors.New("this desync had no repair to compare with: name the match's record with --record")
		default:
			if ours, err = restore(report.Ours); err == nil {
				hosts, err = restore(report.Hosts)
			}
		}
		if err != nil {
			return err
		}
		result := diffResult{Mismatch: found.Tick(), Compared: hosts.Tick(), Difference: sim.Diff(ours, hosts)}
		verdict := "the worlds are the same."
		if result.Difference != "" {
			verdict = "the client's world first differs from the host's in\n  " + result.Difference
		}
		if report.SimVersion != sim.Version {
			verdict += fmt.Sprintf("\nThe report is of simulation version %d, and this is version %d: routes, steering and targets were not compared.",
				report.SimVersion, sim.Version)
		}
		return c.report(result, fmt.Sprintf("The hashes differed at tick %d. At tick %d %s", result.Mismatch, result.Compared, verdict))
	}
}

func recordedWorld(path string, match uint64, tick rules.Tick) (*sim.World, error) {
	rec, err := catalog.Load(path, record.MaxBytes, record.Open)
	if err != nil {
		return nil, err
	}
	if rec.ID != match {
		return nil, fmt.Errorf("%s is the record of another match", path)
	}
	if !rec.Exact() {
		return nil, fmt.Errorf("%s is of simulation version %d, which this build cannot replay to the tick", path, rec.SimVersion)
	}
	at, err := rec.Seek(tick)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return at.State.World, nil
}
