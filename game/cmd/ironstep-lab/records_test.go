package main

import (
	"os"
	"strings"
	"testing"

	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// shortRecord returns the path of a record of 250 ticks, and the record.
func shortRecord(t *testing.T) (string, *record.Record) {
	t.Helper()
	path := saved(t, "")
	labJSON[matchResult](t, "match", "--max-ticks", "250", "--out", path)
	data, err := os.ReadFile(path)
	noError(t, err)
	rec, err := record.Open(data)
	noError(t, err)
	return path, rec
}

func TestVerifyTellsCutFromWrong(t *testing.T) {
	path, rec := shortRecord(t)
	data := string(rec.Bytes())
	if got := labJSON[verifyResult](t, "verify", path); got.Ticks != 250 || !got.Exact || got.Truncated {
		t.Errorf("a whole record gives %+v", got)
	}
	if got := labJSON[verifyResult](t, "verify", saved(t, data[:len(data)-100])); got.Ticks != 250 || !got.Truncated {
		t.Errorf("a cut record gives %+v", got)
	}

	end, err := rec.Seek(rec.Last)
	noError(t, err)
	end.State.World.Entity(2).HP--
	for want, file := range map[string]string{
		"tick 250 does not have the hash": data + string(record.Ending(&end.Keyframe)),
		"damaged at byte":                 data[:len(data)-100] + "oops" + data[len(data)-96:],
		"not an Ironstep record":          drive,
	} {
		if r := lab(t, "verify", saved(t, file)); r.status != 1 || !strings.Contains(r.log, want) {
			t.Errorf("got %+v, want %q", r, want)
		}
	}
}

func TestDiffNamesTheEntityAndField(t *testing.T) {
	path, rec := shortRecord(t)
	snapshot := func(tick rules.Tick, change func(*sim.Entity)) []byte {
		at, err := rec.Seek(tick)
		noError(t, err)
		change(at.State.World.Entity(2))
		return at.State.World.AppendSnapshot(nil)
	}
	report := record.Report{Header: rec.Header, Found: snapshot(100, func(e *sim.Entity) { e.HP-- })}
	if r := lab(t, "diff", saved(t, string(report.Encode()))); r.status != 1 || !strings.Contains(r.log, "--record") {
		t.Errorf("a report with no repair gives %+v", r)
	}
	report.Ours, report.Hosts = snapshot(105, func(e *sim.Entity) { e.Facing ^= 1 }), snapshot(105, func(*sim.Entity) {})
	file := saved(t, string(report.Encode()))
	if got := labJSON[diffResult](t, "diff", file); got.Mismatch != 100 || got.Compared != 105 || !strings.Contains(got.Difference, "entity 2: Facing") {
		t.Errorf("at the repair: %+v", got)
	}
	if got := labJSON[diffResult](t, "diff", file, "--record", path); got.Compared != 100 || !strings.Contains(got.Difference, "entity 2: HP") {
		t.Errorf("at the mismatch: %+v", got)
	}
}

func TestFilesOfAnEarlierVersionOpenAndSaySo(t *testing.T) {
	const sample = "../../../net/record/testdata/format1"
	if got := labJSON[verifyResult](t, "verify", sample+".ironstep"); got.Exact || got.Truncated || got.Ticks == 0 {
		t.Errorf("the record gives %+v", got)
	}
	if got := labJSON[diffResult](t, "diff", sample+".report"); got.Mismatch != 200 || got.Compared != 203 || !strings.Contains(got.Difference, "entity 2: HP") {
		t.Errorf("the report gives %+v", got)
	}
	if r := lab(t, "diff", sample+".report", "--record", sample+".ironstep"); r.status != 1 || !strings.Contains(r.log, "simulation version 0") {
		t.Errorf("a comparison with an approximate replay gives %+v", r)
	}
}
