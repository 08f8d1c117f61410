//go:build !js

// Package golden holds recorded matches, which pin the simulation's behaviour at every tick, on
// every platform. A record carries its own rules, map and orders, so only a change to the simulation
// can fail it. Such a change must raise sim.Version; then run
//
//	go test ./game/internal/dev/golden -update
//
// and keep the earlier version's records: they are the samples that later builds must still play.
//
// It also holds a sample of each format that a release stored, in a folder named after the release, and
// under testdata/truth what that release read in each. Neither is ever rewritten.
package golden

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const minTicks = 4000

var update = flag.Bool("update", false, "record this simulation version's golden matches anew")

// matches are the lab's commands that record them, by name.
var matches = map[string]string{
	"duel":    "match --players brutal:meridian,hard:foundry --map crossing --seed 4 --max-ticks 9000",
	"isles":   "match --players brutal:meridian,brutal:foundry --map two-sisters --seed 1 --max-ticks 13000",
	"teams":   "match --players hard:foundry:1,brutal:meridian:2:20,normal:meridian:1,hard:foundry:2 --fog explored --forces squad --map random --seed 2 --max-ticks 5000",
	"mission": "mission testdata/mission.toml --player idle --coop",
	"war":     "scenario testdata/war.toml",
}

func path(name string) string { return fmt.Sprintf("testdata/v%d-%s.record", sim.Version, name) }

// result is what `match` and `verify` both print.
type result struct {
	Ticks int
	Hash  string
}

func TestEveryTickHasItsRecordedHash(t *testing.T) {
	if *update {
		lab := buildLab(t, platform{goos: runtime.GOOS, goarch: runtime.GOARCH})
		for name, args := range matches {
			lab(append(strings.Fields(args), "--out", path(name)))
			writeTruth(t, path(name), recordFacts(t, open(t, path(name))))
		}
	}
	for name := range matches {
		rec, end := replay(t, path(name))
		var kills int32
		for _, p := range end.World.Players() {
			kills += p.Stats.Kills
		}
		if !rec.Exact() || rec.Last < minTicks || kills == 0 {
			t.Errorf("%s pins too little: %d ticks and %d kills, of version %d", name, rec.Last, kills, rec.SimVersion)
		}
	}
}

func TestTheScriptedWarPinsEveryMechanism(t *testing.T) {
	rec := open(t, path("war"))
	at, err := rec.Seek(rec.First)
	must(t, err)
	events, verbs, fired := map[sim.EventType]bool{}, map[sim.Verb]bool{}, map[rules.Locomotor]bool{}
	for w := at.State.World; w.Tick() < rec.Last; w = at.State.World {
		must(t, at.Next())
		for _, o := range at.Turn.Orders {
			verbs[o.Verb] = true
		}
		for _, e := range at.State.World.Events() {
			events[e.Type] = true
			switch e.Type {
			case sim.Refused:
				t.Errorf("at tick %d, %v is refused: %v", w.Tick(), e.Verb, e.Reason)
			case sim.Fired:
				fired[rec.Setup.Rules.Kinds[e.Kind].Locomotor] = true
			}
		}
	}
	wantAll(t, "event", events, sim.WarpIn, sim.Shielded, sim.Researched, sim.AbilityUsed, sim.Disabled, sim.StrikeLanded, sim.Gifted,
		sim.BridgeFell, sim.BridgeRebuilt, sim.Entered, sim.Exited, sim.Cleared)
	wantAll(t, "order", verbs, sim.Research, sim.CancelResearch, sim.UseAbility, sim.GiveCredits, sim.GiveUnits, sim.Enter, sim.Unload, sim.Fetch, sim.Mend)
	wantAll(t, "shot by a unit with the locomotor", fired, rules.Land, rules.Sea, rules.Air)
}

func wantAll[T comparable](t *testing.T, what string, seen map[T]bool, wanted ...T) {
	t.Helper()
	for _, want := range wanted {
		if !seen[want] {
			t.Errorf("there is no %s %v: adjust testdata/war.toml", what, want)
		}
	}
}

func replay(t *testing.T, file string) (*record.Record, *record.State) {
	t.Helper()
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatalf("%v\nA new sim.Version needs its records: go test ./game/internal/dev/golden -update", err)
	}
	rec, err := record.Open(data)
	if err != nil {
		t.Fatalf("%s: %v", file, err)
	}
	end, err := rec.Verify(func(rules.Tick) error { return nil })
	if err != nil {
		t.Fatalf("%s: %v\nIf the simulation was meant to change, raise sim.Version and run: go test ./game/internal/dev/golden -update", file, err)
	}
	return rec, end
}

// TestEveryPlatformAgrees has the lab of each platform verify the records, which checks every tick, and
// play a fresh match, which checks the bots and the map generator.
func TestEveryPlatformAgrees(t *testing.T) {
	if runtime.GOOS != "linux" || runtime.GOARCH != "amd64" {
		t.Skip("the other platforms are run from linux/amd64")
	}
	commands := [][]string{strings.Fields("match --players brutal,hard --map random --seed 3 --max-ticks 4000")}
	for name := range matches {
		commands = append(commands, []string{"verify", path(name)})
	}
	native := buildLab(t, platform{goos: runtime.GOOS, goarch: runtime.GOARCH})
	var want []result
	for _, args := range commands {
		want = append(want, native(args))
	}
	for _, p := range []platform{
		{"linux", "386", "", ""},
		{"linux", "arm64", "qemu-aarch64", "qemu-user"},
		{"js", "wasm", "node", "nodejs"},
	} {
		t.Run(p.goarch, func(t *testing.T) {
			lab := buildLab(t, p)
			for i, args := range commands {
				if got := lab(args); got != want[i] {
					t.Errorf("%v gives %+v, and on amd64 %+v", args, got, want[i])
				}
			}
		})
	}
}

type platform struct{ goos, goarch, runner, debianPackage string }

// buildLab returns a function that runs a platform's ironstep-lab.
func buildLab(t *testing.T, p platform) func(args []string) result {
	t.Helper()
	var command []string
	if p.runner != "" {
		command = append(command, e2e.Need(t, p.runner, p.debianPackage))
	}
	if p.goos == "js" {
		goroot := strings.TrimSpace(string(output(t, exec.Command("go", "env", "GOROOT"))))
		command = append(command, "--stack-size=8192", filepath.Join(goroot, "lib/wasm/wasm_exec_node.js"))
	}
	lab := filepath.Join(t.TempDir(), "ironstep-lab.exe")
	build := exec.Command("go", "build", "-buildvcs=false", "-o", lab, "ironstep/game/cmd/ironstep-lab")
	build.Env = append(os.Environ(), "GOOS="+p.goos, "GOARCH="+p.goarch, "CGO_ENABLED=0")
	output(t, build)
	return func(args []string) (got result) {
		line := slices.Concat(command, []string{lab, "--json"}, args)
		run := exec.Command(line[0], line[1:]...)
		run.Env = []string{} // wasm has room for only a small one
		if err := json.Unmarshal(output(t, run), &got); err != nil {
			t.Fatal(err)
		}
		return got
	}
}

func output(t *testing.T, cmd *exec.Cmd) []byte {
	t.Helper()
	var complaints strings.Builder
	cmd.Stderr = &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", cmd, err, &complaints)
	}
	return out
}
