package scenario_test

import (
	"os"
	"regexp"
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
	if len(examples) != 3 {
		t.Fatalf("the guide has %d examples; want a map, a kind and a scenario", len(examples))
	}
	r, err := rules.Parse(append(assets.Rules(), examples[1][1]...))
	if err != nil {
		t.Fatal(err)
	}
	m, err := rules.ParseMap(examples[0][1])
	if err == nil {
		err = m.Check(r)
	}
	if err != nil {
		t.Error(err)
	}
	if run := play(t, string(examples[2][1]), 0); run.Dropped > 0 || run.Living("tanks")[0].Pos.Cell().X < 7 {
		t.Error("the scenario's tanks did not cross")
	}
}
