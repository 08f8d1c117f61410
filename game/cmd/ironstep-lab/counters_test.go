package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/game/internal/counters"
)

func TestCounters(t *testing.T) {
	table := labJSON[counters.Table](t, "counters", "--kinds", "Light_Tank, flak_truck,light_tank")
	if !slices.Equal(table.Kinds, []string{"light_tank", "flak_truck"}) || table.Budget != 12_000 || table.Margins[0][1] < counters.Clear {
		t.Errorf("table = %+v", table)
	}

	mod := filepath.Join(t.TempDir(), "mod.toml")
	const pike = "\n[kind.pike]\nclass = \"vehicle\"\nqueue = \"vehicles\"\ncost = 600\nhp = 4000\narmour = \"heavy\"\n" +
		"sight = 8\nradius = 40\nspeed = 300\nturn = 400\nweapons = [\"light_cannon\"]\nauto_target = 650\n"
	if err := os.WriteFile(mod, []byte(string(assets.Rules())+pike), 0o600); err != nil {
		t.Fatal(err)
	}
	r := lab(t, "counters", "--rules", mod, "--kinds", "light_tank,pike", "--budget", "3000")
	if r.status != 0 || !strings.Contains(r.out, "In a choke") || !strings.Contains(r.out, "1 light_tank    .  -9") {
		t.Errorf("%+v", r)
	}

	for want, args := range map[string][]string{"harvester": {"--kinds", "harvester"}, "not 0": {"--budget", "0"}} {
		if r := lab(t, append([]string{"counters"}, args...)...); r.status != 2 || !strings.Contains(r.log, want) {
			t.Errorf("%v: %+v", args, r)
		}
	}
}
