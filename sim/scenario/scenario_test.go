package scenario_test

import (
	"errors"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
	"ironstep/sim/scenario"
)

func standard(t testing.TB) *rules.Rules {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// sample returns a file of format 1, which every later build must read.
func sample(t testing.TB) string {
	t.Helper()
	text, err := os.ReadFile("testdata/format1.toml")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func play(t *testing.T, text string, restoreEvery rules.Tick) *scenario.Run {
	t.Helper()
	run, err := scenario.Play(text, standard(t), restoreEvery)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func TestAFileGivesItsSetup(t *testing.T) {
	s, err := scenario.Parse([]byte(sample(t)), standard(t))
	if err != nil {
		t.Fatal(err)
	}
	r := s.Setup.Rules
	if want := []sim.SeatSetup{{Faction: 0, Team: 1, Credits: 30}, {Faction: 1, Team: 2}}; !slices.Equal(s.Setup.Seats, want) {
		t.Errorf("seats %+v", s.Setup.Seats)
	}
	want := []sim.Spawn{
		{Kind: r.Kind("light_tank").Index, At: fixed.Cell{X: 1, Y: 2}},
		{Kind: r.Kind("wall").Index, Owner: 1, At: fixed.Cell{X: 4, Y: 2}, HP: 1},
		{Kind: r.Kind("wall").Index, Owner: 1, At: fixed.Cell{X: 4, Y: 3}, HP: 1},
		{Kind: r.Kind("oil_derrick").Index, Owner: sim.Neutral, At: fixed.Cell{X: 9, Y: 2}},
	}
	if !slices.Equal(s.Setup.Spawns[5:], want) || s.Setup.Seed != 7 || !s.Setup.Sandbox {
		t.Errorf("setup %+v", s.Setup.Spawns)
	}
	if !slices.Equal(s.IDs("walls"), []sim.ID{7, 8}) || s.Tag(6) != "tanks" || s.Tag(9)+s.Tag(10)+s.Tag(0) != "" {
		t.Error("the tags name the wrong entities")
	}
	if m, err := rules.ParseMap([]byte(s.Setup.Map.Source)); err != nil || !slices.Equal(m.Terrain, s.Setup.Map.Terrain) {
		t.Errorf("the map's Source gives another map, or the error %v", err)
	}
}

func TestATargetIsTheLowestLivingID(t *testing.T) {
	if run := play(t, sample(t), 0); len(run.Living("walls")) != 0 || run.Dropped != 0 || run.World.Tick() != 200 {
		t.Errorf("%d walls stand, and %d orders were dropped", len(run.Living("walls")), run.Dropped)
	}
	if run := play(t, strings.Replace(sample(t), "ticks = 200", "ticks = 60", 1), 0); run.World.Entity(7) != nil || run.World.Entity(8) == nil {
		t.Error("the first order did not take the first wall alone")
	}
}

func TestRestoringAndResavingChangeNothing(t *testing.T) {
	text := sample(t)
	want := play(t, text, 0).World.Hash()
	if play(t, text, 7).World.Hash() != want || play(t, "\ufeff"+strings.ReplaceAll(text, "\n", " \t\r\n"), 0).World.Hash() != want {
		t.Error("another hash")
	}
	run, err := play(t, text, 0).Start(1)
	if before := run.World; err != nil || run.Step() != nil || run.World == before {
		t.Error("a restoring run kept its world")
	}
}

func TestEveryVerbCanBeWritten(t *testing.T) {
	const head = `ticks = 1
map.size = [9, 9]
player = [{ faction = "meridian" }, { faction = "foundry" }]
spawn = [{ tag = "a", player = 1, kind = "rifleman", at = [1, 1] }, { tag = "b", player = 0, kind = "wall", at = [5, 6] }]
[[order]]
tick = 0
`
	r := standard(t)
	to, from, tank := fixed.Cell{X: 2, Y: 3}.Centre(), fixed.Cell{X: 4, Y: 0}.Centre(), r.Kind("light_tank").Index
	for _, c := range []struct {
		verbs  []sim.Verb
		fields string
		want   sim.Order
	}{
		{[]sim.Verb{sim.Move, sim.AttackMove}, "to = [2, 3]\nfrom = [4, 0]", sim.Order{To: to, From: from, Line: true}},
		{[]sim.Verb{sim.ForceFire, sim.Patrol, sim.Guard, sim.Harvest}, "to = [2, 3]\nqueued = true", sim.Order{To: to, Queued: true}},
		{[]sim.Verb{sim.Attack, sim.Capture, sim.Guard, sim.Harvest}, `target = "b"`, sim.Order{Target: 2, To: fixed.Cell{X: 5, Y: 6}.Centre()}},
		{[]sim.Verb{sim.Stop, sim.Hold, sim.Scatter, sim.Deploy, sim.Sell, sim.Repair, sim.Surrender}, "", sim.Order{}},
		{[]sim.Verb{sim.SetStance}, `stance = "hold_fire"`, sim.Order{Stance: sim.HoldFire}},
		{[]sim.Verb{sim.Rally}, "to = [2, 3]", sim.Order{To: to}},
		{[]sim.Verb{sim.Produce, sim.Cancel}, "kind = 'light_tank'\ncount = 5", sim.Order{Kind: tank, Count: 5}},
		{[]sim.Verb{sim.Produce, sim.Repeat}, "kind = 'Light_Tank '", sim.Order{Kind: tank, Count: 1}},
		{[]sim.Verb{sim.Pause, sim.Resume}, "kind = 'light_tank'", sim.Order{Kind: tank}},
		{[]sim.Verb{sim.Place}, "kind = 'light_tank'\nto = [2, 3]", sim.Order{Kind: tank, To: to}},
		{[]sim.Verb{sim.Superweapon}, "to = [2, 3]\nfrom = [4, 0]", sim.Order{To: to, From: from}},
	} {
		for _, verb := range c.verbs {
			s, err := scenario.Parse(fmt.Appendf(nil, "%stag = 'a'\ndo = %q\n%s", head, verb, c.fields), r)
			if err != nil {
				t.Fatalf("%s: %v", verb, err)
			}
			run, err := s.Start(0)
			if err != nil {
				t.Fatal(err)
			}
			c.want.Seat, c.want.Verb, c.want.Units = 1, verb, []sim.ID{1}
			if got := s.Orders(run.World); !reflect.DeepEqual(got, []sim.Order{c.want}) {
				t.Errorf("%s: got %+v, want %+v", verb, got, c.want)
			}
		}
	}
}

func TestATagOfTwoPlayersOrdersBoth(t *testing.T) {
	run := play(t, `ticks = 1
map.size = [9, 9]
player = [{ faction = "meridian" }, { faction = "foundry" }]
spawn = [{ tag = "a", player = 1, kind = "wall", at = [1, 1] }, { tag = "a", player = 0, kind = "wall", at = [5, 6] }]
order = [{ tick = 0, tag = "a", do = "sell" }, { tick = 0, tag = "a", do = "stop" }]`, 0)
	if len(run.World.Entities()) != 0 || run.Dropped != 2 {
		t.Errorf("%d entities, %d dropped orders", len(run.World.Entities()), run.Dropped)
	}
}

func TestEachMistakeHasItsLineAndCause(t *testing.T) {
	r, sound := standard(t), sample(t)
	for _, c := range []struct{ old, edit, cause string }{
		{"ticks = 200", "ticks = -1", "from 0 to"},
		{"seed = 7", "sead = 7", `did you mean "seed"`},
		{"==.....oo.", "==....oo.", "this row has 15 cells"},
		{`"foundry"`, `"smithy"`, "not one of meridian, foundry"},
		{"team = 1", "team = 9", "from 1 to 8"},
		{`"light_tank"`, `"light_tnk"`, `did you mean "light_tank"`},
		{"player = 1", "player = 2", "from -1 to 1"},
		{"hp = 1", "hp = 0", "from 1 to"},
		{"at = [0, 0]", "at = [5, 0]", "on water, cliff or forest at [6, 0]"},
		{"at = [0, 0]", "at = [3, 0]", "inside the wall at [4, 2]"},
		{"at = [9, 2]", "at = [9, 3]", "outside the map"},
		{"at = [9, 2]", "at = [3, 2]", "inside the wall"},
		{"grid = [2, 3]", "grid = [256, 256]", "limit of 32000"},
		{`do = "move"`, `do = "moove"`, `did you mean "move"`},
		{`target = "walls"`, `target = "wals"`, `no spawn has the tag "wals"`},
		{"to = [11, 1]", "to = [11, 4]", "outside the map, which is 16 by 4"},
		{"queued = true", "count = 2", "move does not take this"},
		{"[[order]]", "[[order]]\ntick = 0\ndo = 'surrender'\n[[order]]", "needs a player or a tag"},
		{"[[order]]", "[[order]]\ntick = 0\ntag = 'tanks'\ndo = 'move'\n[[order]]", "to: is missing"},
		{"[[order]]", "[[order]]\ntick = 0\ntag = 'tanks'\ndo = 'guard'\n[[order]]", "needs a to or a target"},
	} {
		before, _, _ := strings.Cut(sound, c.old)
		_, err := scenario.Parse([]byte(strings.Replace(sound, c.old, c.edit, 1)), r)
		problems, _ := errors.AsType[rules.Problems](err)
		if line := 1 + strings.Count(before, "\n"); len(problems) != 1 || problems[0].Line != line || !strings.Contains(problems[0].Cause, c.cause) {
			t.Errorf("with %q: want only %q on line %d, got %#v", c.edit, c.cause, line, problems)
		}
	}
}

func TestCrowdsThatWouldStallATickAreRefused(t *testing.T) {
	const head = "ticks = 1\nmap.size = [256, 256]\n[[player]]\nfaction = 'foundry'\n"
	const spawn = "[[spawn]]\ntag = 'a'\nplayer = 0\nkind = 'rifleman'\nat = [0, 0]\n"
	for want, text := range map[string]string{
		"on 16 other units": strings.Repeat(spawn, 17),
		"name more than":    spawn + "grid = [200, 100]\n" + strings.Repeat("[[order]]\ntick = 0\ntag = 'a'\ndo = 'stop'\n", 13),
	} {
		if _, err := scenario.Parse([]byte(head+text), standard(t)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// Whatever the lint accepts must start, run and restore.
func FuzzParse(f *testing.F) {
	r := standard(f)
	f.Add([]byte(sample(f)))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := scenario.Parse(data, r)
		if err != nil {
			if problems, _ := errors.AsType[rules.Problems](err); len(problems) == 0 {
				t.Fatalf("%v is no list of problems", err)
			}
			return
		}
		run, err := s.Start(20)
		for err == nil && !run.Done() && run.World.Tick() < 70 {
			err = run.Step()
		}
		if err != nil {
			t.Fatal(err)
		}
	})
}
