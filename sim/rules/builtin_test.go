package rules_test

import (
	"testing"

	"ironstep/assets"
	"ironstep/sim/rules"
)

func TestBuiltInFilesPassTheLint(t *testing.T) {
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	for _, name := range assets.MapNames() {
		m, err := rules.ParseMap(assets.Map(name))
		if err == nil {
			err = m.Check(r)
		}
		if err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
