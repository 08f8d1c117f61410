package mission_test

import (
	"errors"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/sim"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

var sound = `format = 1
[mission]
name = "Sound"
[seat.me]
human = true
faction = "meridian"
[seat.foe]
faction = "foundry"
[area.yard]
at = [8, 2]
size = [4, 4]
[force.tanks]
seat = "me"
has = { kind = "troop_carrier", count = [3, 2, 1], at = [2, 2], carries = { kind = "rifleman" } }
[force.raid]
seat = "foe"
reserve = true
do = "hunt"
has = [{ kind = "rifleman", count = "1 + wave * 2", at = "yard" }, { kind = "radar", at = [12, 8] }]
[counter.wave]
[choice.go]
option = { text = "go", do = { pay = 5 } }
[objective.go]
done = { arrived = "tanks", in = "yard" }
[trigger.raid]
when = { counter = "wave", at_most = 3 }
every = "0:01"
do = [{ add = "wave" }, { reinforce = "raid" }, { say = "go" }, { offer = "go" }, { reveal = "yard" }]
[text]
go = { en = "Go \"now\"", zh = "出发" }
[map]
terrain = """
` + strings.Repeat("..............##\n", 16) + `"""`

func standard(t testing.TB) *rules.Rules {
	t.Helper()
	r, err := rules.Parse(assets.Rules())
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func check(r *rules.Rules, text string) (warnings rules.Problems, err error) {
	d, err := mission.Parse([]byte(text))
	if err != nil {
		return nil, err
	}
	return d.Check(r)
}

func TestCheckNamesTheLineAndTheCause(t *testing.T) {
	r := standard(t)
	for _, saved := range []string{sound, "\ufeff" + strings.ReplaceAll(sound, "\n", "\r\n"), strings.ReplaceAll(sound, `"yard"`, `" Yard "`)} {
		if warnings, err := check(r, saved); err != nil || len(warnings) > 0 {
			t.Fatal(err, warnings)
		}
	}
	for _, c := range []struct {
		from, to string
		line     int
		cause    string
		warning  bool
	}{
		{`"troop_carrier"`, `"troop_carier"`, 14, "troop_carrier", false},
		{"[3, 2, 1]", "[3, 2]", 14, "one value, or three", false},
		{"at = [2, 2]", "at = [15, 2]", 14, "cannot be at [15, 2]", false},
		{"at = [12, 8]", "at = [13, 8]", 19, "does not fit", false},
		{"size = [4, 4]", "size = [40, 4]", 11, "outside the map", false},
		{"wave * 2", "waves * 2", 19, `no counter "waves"`, false},
		{`"0:01"`, `"0:1"`, 27, "two digits", false},
		{"{ reinforce =", "{ reinforse =", 28, "reinforce", false},
		{"reserve =", "reserved =", 17, "reserve", false},
		{`do = "hunt"`, `do = "move"`, 18, "needs a to or a target", false},
		{`at_most = 3`, `at_least = 3`, 25, "can never fire", true},
		{`{ counter = "wave", at_most = 3 }`, `{ dead = "tanks", at_least = 7 }`, 25, "can never fire", true},
		{`{ counter = "wave", at_most = 3 }`, `[{ time = 9 }, { not = { time = 5 } }]`, 25, "can never fire", true},
		{`{ reinforce = "raid" }, `, "", 15, "never arrives", true},
		{"[objective.go]", "[objective.go]\nhidden = true", 23, "cannot be won", true},
	} {
		found, err := check(r, strings.Replace(sound, c.from, c.to, 1))
		if errors.As(err, &found) == c.warning {
			t.Errorf("with %s the error is %v", c.to, err)
		}
		named := false
		for _, p := range found {
			named = named || p.Line == c.line && strings.Contains(p.Cause, c.cause)
		}
		if !named {
			t.Errorf("with %s it finds %v; want %q on line %d", c.to, found, c.cause, c.line)
		}
	}
}

// begin starts the mission of a file that a match could carry, which has not been checked.
func begin(r *rules.Rules, d *mission.Document) (sim.Setup, *sim.World) {
	m, err := d.Compile(r, mission.Terms{Difficulty: mission.Hard})
	if err != nil || m.AddOn() {
		return sim.Setup{}, nil
	}
	setup := sim.MissionSetup(m, 1)
	w, _ := sim.New(setup) // a building may have no room
	return setup, w
}

func FuzzMission(f *testing.F) {
	r := standard(f)
	f.Add([]byte(sound))
	for _, id := range assets.MissionIDs() {
		f.Add(assets.Mission(id))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		_, unsound := check(r, string(data))
		d, err := mission.ParseStored(data)
		if err != nil {
			return
		}
		setup, w := begin(r, d)
		if w == nil {
			if unsound == nil && d.Map != nil {
				t.Fatal("a mission that is sound does not start")
			}
			return
		}
		if again, err := mission.ParseStored([]byte(d.Text())); err != nil || again.Text() != d.Text() {
			t.Fatalf("it does not read back as it was written: %v", err)
		}
		for range 3 * rules.TicksPerSecond {
			w.Step(nil)
		}
		if _, err := setup.Restore(w.AppendSnapshot(nil)); err != nil {
			t.Fatal(err)
		}
	})
}

func playedSnapshot(t testing.TB) (sim.Setup, []byte) {
	t.Helper()
	d, err := mission.Parse([]byte(sound))
	if err != nil {
		t.Fatal(err)
	}
	setup, w := begin(standard(t), d)
	for range 30 {
		w.Step(nil)
	}
	return setup, w.AppendSnapshot(nil)
}

// stepIfItOpens must not panic.
func stepIfItOpens(setup *sim.Setup, snapshot []byte) (opens bool) {
	w, err := setup.Restore(snapshot)
	for i := 0; err == nil && i < rules.TicksPerSecond; i++ {
		w.Step([]sim.Order{{Verb: sim.Choose}})
		w.Story()
		w.Offer(0)
	}
	return err == nil
}

func FuzzMissionSnapshot(f *testing.F) {
	setup, snapshot := playedSnapshot(f)
	f.Add(snapshot)
	f.Fuzz(func(_ *testing.T, data []byte) { stepIfItOpens(&setup, data) })
}

func TestADamagedSnapshotIsRefusedOrSafe(t *testing.T) {
	const missionBytes = 260 // the mission's tables are the last
	setup, snapshot := playedSnapshot(t)
	refused := 0
	for i := len(snapshot) - missionBytes; i < len(snapshot); i++ {
		for _, bits := range []byte{1, 2, 0x40} {
			if snapshot[i] ^= bits; !stepIfItOpens(&setup, snapshot) {
				refused++
			}
			snapshot[i] ^= bits
		}
	}
	if refused == 0 || !stepIfItOpens(&setup, snapshot) {
		t.Errorf("%d are refused, or the whole one is", refused)
	}
}
