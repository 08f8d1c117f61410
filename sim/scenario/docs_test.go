package scenario_test

import (
	"os"
	"regexp"
	"slices"
	"testing"

	"ironstep/assets"
	"ironstep/sim/rules"
)

func TestTheModdingGuidesExamplesWork(t *testing.T) {
	guide, err := os.ReadFile("../../docs/modding.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```toml(.*?)```").FindAllSubmatch(guide, -1)
	if len(examples) != 7 {
		t.Fatalf("the guide has %d examples; want two maps, two patches, a kind, an upgrade and a scenario", len(examples))
	}
	r, err := rules.Parse(slices.Concat(assets.Rules(), examples[4][1], examples[5][1]))
	if err != nil {
		t.Fatal(err)
	}
	for _, example := range examples[:2] {
		m, err := rules.ParseMap(example[1])
		if err == nil {
			err = m.Check(r)
		}
		if err != nil {
			t.Error(err)
		}
	}
	if run := play(t, string(examples[6][1]), 0); run.Dropped > 0 || run.Living("tanks")[0].Pos.Cell().X < 7 {
		t.Error("the scenario's tanks did not cross")
	}
}
