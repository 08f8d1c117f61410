//go:build !js

package golden

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

// facts is what a file holds, as values that encode to JSON. Its truth is those of the build that made
// the file, a line for each.
type facts []any

// truthPath returns where the truth of a file under testdata is kept.
func truthPath(file string) string {
	inside, _ := filepath.Rel("testdata", file) // both are relative
	return filepath.Join("testdata", "truth", inside+".jsonl")
}

// writeTruth notes what this build reads in a file that it has made.
func writeTruth(t *testing.T, file string, found facts) {
	t.Helper()
	var lines bytes.Buffer
	for _, fact := range found {
		must(t, json.NewEncoder(&lines).Encode(fact))
	}
	must(t, os.MkdirAll(filepath.Dir(truthPath(file)), 0o755))
	must(t, os.WriteFile(truthPath(file), lines.Bytes(), 0o600))
}

// wantTruth fails unless what was found in a file has all that its truth has. With -update, a new sample
// gets its truth.
func wantTruth(t *testing.T, file string, found facts) {
	t.Helper()
	if _, err := os.Stat(truthPath(file)); *update && errors.Is(err, fs.ErrNotExist) {
		writeTruth(t, file, found)
	}
	lines := slices.Collect(bytes.Lines(read(t, truthPath(file))))
	if len(lines) != len(found) {
		t.Fatalf("%d things are read, and %s has %d", len(found), truthPath(file), len(lines))
	}
	for i, line := range lines {
		now, err := json.Marshal(found[i])
		must(t, err)
		if lost := missing(decodeJSON(t, line), decodeJSON(t, now)); lost != "" {
			t.Fatalf("%s:%d: %s", truthPath(file), i+1, lost)
		}
	}
}

func decodeJSON(t *testing.T, text []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.UseNumber()
	must(t, decoder.Decode(&value))
	return value
}

// missing describes a part of the JSON value want that got lacks, or returns "". Fields that a later
// build has added do not count.
func missing(want, got any) string {
	switch want := want.(type) {
	case map[string]any:
		got, _ := got.(map[string]any)
		for key := range want {
			if lost := missing(want[key], got[key]); lost != "" {
				return "." + key + lost
			}
		}
	case []any:
		got, _ := got.([]any)
		if len(got) != len(want) {
			return fmt.Sprintf(" has %d items, not %d", len(got), len(want))
		}
		for i := range want {
			if lost := missing(want[i], got[i]); lost != "" {
				return fmt.Sprintf("[%d]%s", i, lost)
			}
		}
	default:
		if want != got {
			return fmt.Sprintf(" is %v, not %v", got, want)
		}
	}
	return ""
}

func TestOnlyAddedFieldsMayDifferFromTheTruth(t *testing.T) {
	truth := decodeJSON(t, []byte(`{"a":[1,{"b":false}]}`))
	for now, want := range map[string]string{
		`{"a":[1,{"b":false,"c":2}],"d":3}`: "",
		`{"a":[1,{"b":true}]}`:              ".a[1].b is true, not false",
		`{"a":[1,{}]}`:                      ".a[1].b is <nil>, not false",
		`{"a":[1]}`:                         ".a has 1 items, not 2",
	} {
		if got := missing(truth, decodeJSON(t, []byte(now))); got != want {
			t.Errorf("%s: got %q, want %q", now, got, want)
		}
	}
}

func read(t *testing.T, file string) []byte {
	t.Helper()
	data, err := os.ReadFile(file)
	must(t, err)
	return data
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
