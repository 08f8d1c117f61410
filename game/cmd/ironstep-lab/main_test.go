package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
)

// asLab, when set, makes the test binary the lab itself, so that tests run the real main.
const asLab = "IRONSTEP_TEST_AS_LAB"

func TestMain(m *testing.M) {
	if os.Getenv(asLab) != "" {
		main()
	}
	os.Exit(m.Run())
}

type labRun struct {
	status   int
	out, log string
}

// lab runs the program in a process of its own.
func lab(t *testing.T, args ...string) labRun {
	t.Helper()
	var out, log bytes.Buffer
	cmd := exec.CommandContext(t.Context(), os.Args[0], args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = append(os.Environ(), asLab+"=1"), &out, &log
	if err := cmd.Run(); cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return labRun{cmd.ProcessState.ExitCode(), out.String(), log.String()}
}

// labJSON runs a command that must succeed quietly, and print one object.
func labJSON[T any](t *testing.T, args ...string) (result T) {
	t.Helper()
	r := lab(t, append(args, "--json")...)
	if err := json.Unmarshal([]byte(r.out), &result); err != nil || r.status != 0 || r.log != "" {
		t.Fatalf("%v: %+v, %v", args, r, err)
	}
	return result
}

func saved(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "my file.toml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const drive = `ticks = 300
[map]
size = [16, 8]
[[player]]
faction = "meridian"
credits = 70
[[spawn]]
tag = "tank"
player = 0
kind = "light_tank"
at = [0, 0]
[[spawn]]
player = -1
kind = "oil_derrick"
at = [12, 5]
hp = 9
[[order]]
tick = 0
tag = "tank"
do = "move"
to = [9, 1]
[[order]]
tick = 1
tag = "tank"
do = "deploy"
`

func TestEveryCommandHasHelpAndVersion(t *testing.T) {
	for _, cmd := range append(commands(), command{}) {
		words := strings.Fields(cmd.name)
		if r := lab(t, append(words, "--help")...); r.status != 0 || !strings.Contains(r.out, "Usage: ironstep-lab "+cmd.name) {
			t.Errorf("%s --help: %+v", cmd.name, r)
		}
		if r := lab(t, append(words, "--version")...); r != (labRun{out: "ironstep-lab dev\n"}) {
			t.Errorf("%s --version: %+v", cmd.name, r)
		}
	}
}

func TestFailuresNameTheirCause(t *testing.T) {
	file, busy := saved(t, drive), saved(t, drive+strings.Repeat("[[order]]\ntick = 3\ntag = 'tank'\ndo = 'move'\nto = [3, 3]\n", 6000))
	for _, c := range []struct {
		args   []string
		status int
		cause  string
	}{
		{nil, 2, "a command is needed"},
		{[]string{"play"}, 2, `no command "play"`},
		{[]string{"scenario"}, 2, "scenario FILE"},
		{[]string{"scenario", file, "--tick", "5"}, 2, "-tick"},
		{[]string{"scenario", file, "--ticks", "-5"}, 2, "from 0 to"},
		{[]string{"scenario", file, "--out", file}, 2, "would overwrite"},
		{[]string{"scenario", file, "--out", filepath.Join(file, "record")}, 1, "record"},
		{[]string{"scenario", file + "x"}, 1, "my file.tomlx"},
		{[]string{"scenario", saved(t, strings.Replace(drive, "[9, 1]", "[9, 8]", 1))}, 1, "line 21: order.to"},
		{[]string{"scenario", busy, "--out", file + ".record"}, 1, "a record holds"},
		{[]string{"check", saved(t, strings.Repeat("#\n", 3<<20))}, 1, "larger than the limit"},
		{[]string{"match", "--players", "hard"}, 2, "2 to 8 players"},
		{[]string{"match", "--players", "hard,silly"}, 2, `"silly"`},
		{[]string{"match", "--players", "hard,easy:elves"}, 2, "meridian, foundry"},
		{[]string{"match", "--players", "hard:foundry:2,easy"}, 2, "everyone is in team 2"},
		{[]string{"match", "--players", "easy,easy,easy", "--map", "crossing"}, 1, "too few for 3"},
		{[]string{"match", "--players", "hard,easy:foundry:2:95"}, 2, "from 0 to 90"},
		{[]string{"match", "--fog", "thick"}, 2, "full, explored, off"},
		{[]string{"match", "--map", "nowhere"}, 1, "no such map"},
	} {
		r := lab(t, append(c.args, "--json")...)
		if r.status != c.status || !strings.Contains(r.log, c.cause) || !json.Valid([]byte(r.out)) {
			t.Errorf("%v: want status %d and %q, got %+v", c.args, c.status, c.cause, r)
		}
	}
	if text, err := os.ReadFile(file); err != nil || string(text) != drive {
		t.Errorf("the scenario was harmed: %v", err)
	}
}

func TestScenarioReportsWhatIsLeft(t *testing.T) {
	file := saved(t, drive)
	got := labJSON[map[string]any](t, "scenario", file)
	want := fmt.Sprintf("300 1 [map[credits:70]] map[hp:9 id:2 idle:true kind:oil_derrick player:-1 tag: x:13 y:6] %d", len("9f2c41d07be3a655"))
	if s := fmt.Sprint(got["ticks"], got["dropped_orders"], got["players"], got["entities"].([]any)[1], len(got["hash"].(string))); s != want {
		t.Errorf("got  %s\nwant %s", s, want)
	}
	plain := labJSON[scenarioResult](t, "--json", "scenario", "--restore-every", "1", file)
	if tank := plain.Entities[0]; plain.Hash != got["hash"] || tank.Tag != "tank" || int(tank.X) != 9 || int(tank.Y) != 1 || !tank.Idle || plain.TickUs.Max < plain.TickUs.Median {
		t.Errorf("restored: %+v", plain)
	}
	if short := labJSON[scenarioResult](t, "scenario", file, "--ticks=5"); short.Ticks != 5 || short.Entities[0].Idle {
		t.Errorf("after five ticks: %+v", short)
	}
	if r := lab(t, "scenario", file); !strings.Contains(r.out, "tick 1: player 0's deploy was dropped: no unit can do that") {
		t.Errorf("as text: %+v", r)
	}
}

func TestScenarioListsPassengersAsInside(t *testing.T) {
	const lift = `[[spawn]]
tag = "lifter"
player = 0
kind = "lifter"
at = [3, 6]
[[order]]
tick = 5
tag = "tank"
do = "enter"
target = "lifter"
`
	got := labJSON[map[string]any](t, "scenario", "--restore-every", "1", saved(t, drive+lift))["entities"].([]any)
	if tank, lifter := got[0].(map[string]any), got[2].(map[string]any); tank["inside"] != lifter["id"] || tank["x"] != lifter["x"] || lifter["inside"] != nil {
		t.Errorf("got %v", got)
	}
}

func TestRecordsEndWhereTheirRunsDid(t *testing.T) {
	out := filepath.Join(t.TempDir(), "record")
	for _, args := range [][]string{
		{"scenario", saved(t, drive)},
		{"match", "--players", "Hard:Meridian, easy:foundry:1, normal", "--map", "random", "--seed", "3", "--max-ticks", "300"},
	} {
		ran, replayed := labJSON[matchResult](t, append(args, "--out", out)...), labJSON[matchResult](t, "verify", out)
		if ran.Ticks != 300 || replayed.Ticks != 300 || replayed.Hash != ran.Hash {
			t.Errorf("%s ended with %+v, and its record with %+v", args[0], ran, replayed)
		}
	}
}

func TestTheSeedDecidesAMatch(t *testing.T) {
	play := func(seed string) matchResult {
		return labJSON[matchResult](t, "match", "--seed", seed, "--max-ticks", "200")
	}
	if first := play("1"); first != play("1") || first == play("2") || first.Outcome != "limit" || first.Winner != nil {
		t.Errorf("got %+v", first)
	}
}

func TestAMatchIsPlayedAndRecordedWithItsOptions(t *testing.T) {
	file := filepath.Join(t.TempDir(), "match.record")
	result := labJSON[matchResult](t, "match", "--players", "easy,easy:foundry:2:40", "--out", file,
		"--fog", " Off", "--forces", "squad", "--max-tier", "1", "--no-superweapons", "--short", "--time-limit", "1")
	rec, err := catalog.Load(file, 1<<20, record.Open)
	if err != nil {
		t.Fatal(err)
	}
	want := sim.Options{Fog: sim.NoFog, Forces: sim.SquadForces, MaxTier: 1, NoSuperweapons: true, ShortGame: true, TimeLimit: 1200}
	if rec.Setup.Options != want || rec.Setup.Seats[1].Handicap != 40 || result.Ticks != 1200 || result.Outcome == "limit" {
		t.Errorf("it ends as %+v, with %+v and the seats %+v", result, rec.Setup.Options, rec.Setup.Seats)
	}
}

func TestOwnRulesAndMapsAreWrittenCheckedAndPlayed(t *testing.T) {
	mod := saved(t, strings.Replace(lab(t, "rules").out, `name = "Standard"`, `name = "Mine"`, 1))
	land := saved(t, strings.ReplaceAll(lab(t, "map", "--map", "random-64").out, "\n", "\r\n"))
	for want, file := range map[string]string{"rules": mod, "map": land, "scenario": saved(t, drive)} {
		if got := labJSON[checkResult](t, "check", file); !got.OK || got.Type != want {
			t.Errorf("%s: %+v", want, got)
		}
	}
	got := labJSON[matchResult](t, "match", "--rules", mod, "--map", land, "--players", "easy,brutal")
	if got.Outcome != "win" || got.Winner == nil || *got.Winner != 1 {
		t.Errorf("brutal against easy: %+v", got)
	}
	if list := labJSON[map[string][]mapResult](t, "map"); len(list["maps"]) != len(assets.MapNames()) {
		t.Errorf("the maps: %+v", list)
	}
}

func TestCheckWarnsOfAHalfWithNoOre(t *testing.T) {
	rows := strings.Split(string(assets.Map("crossing")), "\n")
	for i := len(rows) / 2; i < len(rows); i++ {
		if len(rows[i]) == 84 {
			rows[i] = strings.NewReplacer("o", ".", "*", ".").Replace(rows[i])
		}
	}
	got := labJSON[checkResult](t, "check", saved(t, strings.Join(rows, "\n")))
	if !got.OK || len(got.Warnings) == 0 || got.Warnings[0].Cell == nil || !strings.Contains(got.Warnings[0].Cause, "ore") {
		t.Errorf("got %+v", got)
	}
}

func TestCheckWarnsOfASlipAndPassesTheMap(t *testing.T) {
	const rows = "....oo....\n..1....2..\n..........\n.........^\n"
	got := labJSON[checkResult](t, "check", saved(t, "[map]\nterrain = '''\n"+rows+"'''"))
	if !got.OK || len(got.Warnings) != 1 || got.Warnings[0].Line != 6 || *got.Warnings[0].Cell != [2]int32{9, 3} {
		t.Errorf("got %+v", got)
	}
}

func TestCheckListsEveryMistake(t *testing.T) {
	file := saved(t, strings.NewReplacer("light_tank", "tank", "credits", "credit").Replace(drive))
	r := lab(t, "check", file, "--json")
	var got checkResult
	if err := json.Unmarshal([]byte(r.out), &got); err != nil || r.status != 1 || got.OK || len(got.Errors) != 2 ||
		!strings.Contains(r.log, file+":6: player.credit: unknown key") || !strings.Contains(r.log, file+":10: spawn.kind") {
		t.Errorf("%+v, %v", r, err)
	}
}

// interrupter is a terminal whose user presses Ctrl-C at the first sign of progress.
type interrupter struct {
	bytes.Buffer
	cancel context.CancelFunc
}

func (i *interrupter) Write(p []byte) (int, error) {
	i.cancel()
	return i.Buffer.Write(p)
}

func TestAnInterruptedMatchShowedProgressAndKeepsItsRecord(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	terminal, out := &interrupter{cancel: cancel}, filepath.Join(t.TempDir(), "record")
	status := run(ctx, &console{out: new(bytes.Buffer), log: terminal, terminal: true}, []string{"match", "--out", out})
	if status != 1 || !strings.Contains(terminal.String(), "of play") || !strings.Contains(terminal.String(), "interrupted at tick 1") {
		t.Errorf("status %d, %q", status, terminal)
	}
	if got := labJSON[map[string]any](t, "verify", out); got["truncated"] != false {
		t.Errorf("the record: %v", got)
	}
}
