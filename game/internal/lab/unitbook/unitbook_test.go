package unitbook_test

import (
	"flag"
	"os"
	"testing"

	"ironstep/game/internal/lab/unitbook"
	"ironstep/net/catalog"
)

var update = flag.Bool("update", false, "write docs/units.md anew")

func TestTheDocsHaveTheCurrentTables(t *testing.T) {
	const path = "../../../../docs/units.md"
	want, err := unitbook.Markdown(t.Context(), catalog.Standard())
	if err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile(path, []byte(want), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("docs/units.md is out of date (%v); run: make golden", err)
	}
}
