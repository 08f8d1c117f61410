package main

import (
	"context"
	"flag"
	"fmt"
	"strings"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/sim/rules"
)

type mapResult struct {
	Name        string `json:"name"`
	Author      string `json:"author"`
	Description string `json:"description"`
	Theme       string `json:"theme"`
	Width       int32  `json:"width"`
	Height      int32  `json:"height"`
	Starts      int    `json:"starts"`
	Text        string `json:"text,omitempty"`
}

func describeMap(name string, m *rules.Map) mapResult {
	return mapResult{
		Name: name, Author: m.Author, Description: m.Description,
		Theme: m.Theme.String(), Width: m.Size.X, Height: m.Size.Y, Starts: len(m.Starts),
	}
}

func setupMap(flags *flag.FlagSet) action {
	name := flags.String("map", "", "write the map of this `NAME`, or random, random-STYLE, random-SIDE or random-STYLE-SIDE")
	players := flags.Int("players", 2, "a random map seats `N` players")
	seed := flags.Uint64("seed", 1, "the number `N` that picks a random map")
	return func(_ context.Context, c *console, _ []string) error {
		match := catalog.Match{Rules: catalog.Standard(), Players: *players, Seed: *seed}
		if *name == "" {
			return listMaps(c, match.Rules)
		}
		m, err := match.Map(*name)
		if err != nil {
			return err
		}
		result := describeMap(*name, m)
		result.Text = m.Source
		return c.report(result, m.Source)
	}
}

func listMaps(c *console, r *rules.Rules) error {
	var list []mapResult
	var text strings.Builder
	for _, name := range assets.MapNames() {
		m, err := catalog.Match{Rules: r}.Map(name)
		if err != nil {
			return err
		}
		list = append(list, describeMap(name, m))
		fmt.Fprintf(&text, "%-12s %d players  %3d x %-3d  %s\n", name, len(m.Starts), m.Size.X, m.Size.Y, m.Theme)
	}
	return c.report(map[string][]mapResult{"maps": list}, text.String())
}
