package sim

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim/internal/table"
	"ironstep/sim/rules"
)

func TestASnapshotTakesEachLaterUpgradeBeforeItIsValidated(t *testing.T) {
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	m, err := rules.ParseMap([]byte("[map]\nsize = [8, 8]"))
	if err != nil {
		t.Fatal(err)
	}
	old, err := New(Setup{Rules: r, Map: m, Sandbox: true, Seats: []SeatSetup{{Team: 1}}})
	if err != nil {
		t.Fatal(err)
	}
	old.players[0].Team = 0 // which no version after it allows
	snapshot := old.AppendSnapshot(nil)

	for version := range Version + 2 {
		var taken, want []int
		var steps [Version]upgrade
		for from := range steps {
			steps[from] = func(w *World) { taken, w.players[0].Team = append(taken, from), 1 }
			if from >= version {
				want = append(want, from)
			}
		}
		snapshot[1] = byte(version)
		if err := newWorld(r, m).decode(snapshot, steps); !slices.Equal(taken, want) || (err == nil) != (version < Version) {
			t.Errorf("version %d takes the steps %v, not %v, and gives %v", version, taken, want, err)
		}
	}
}

func TestAnErasingFromVersion1GoesOn(t *testing.T) {
	w := new(World)
	w.entities = []Entity{{faded: 5, HitAt: 90}, {HitAt: 90}}
	if upgrades()[1](w); w.entities[0].fadedAt != 90 || w.entities[1].fadedAt != 0 {
		t.Errorf("the ray last hit at %d and %d", w.entities[0].fadedAt, w.entities[1].fadedAt)
	}
}

// TestReleasedCoreFieldsKeepTheirTags holds the state to the table and column of each core field that a
// release has stored. A field that is only renamed is renamed in the list too.
func TestReleasedCoreFieldsKeepTheirTags(t *testing.T) {
	var now []string
	for _, listed := range new(state).tables() {
		for _, column := range table.Columns(listed.Rows) {
			if column.Core {
				now = append(now, fmt.Sprintln(listed.Tag, column.Tag, column.Name))
			}
		}
	}
	released, err := os.ReadFile("testdata/core-fields.txt")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(released)) {
		if !slices.Contains(now, line) {
			t.Errorf("gone, or under another tag: %s", line)
		}
	}
	t.Logf("the core fields now:\n%s", strings.Join(now, ""))
}
