package record_test

import (
	"fmt"
	"os"
	"testing"

	"ironstep/fog"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// The samples stand for users' files, and are never to be made anew. They bring their own rules, and are
// of simulation version 0, which no build has: so what they must show does not depend on how this one plays.

func sample(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	must(t, err)
	return data
}

func TestTheSampleRecordOpens(t *testing.T) {
	rec, err := record.Open(sample(t, "format1.ironstep"))
	must(t, err)
	if rec.Last != 413 || rec.Truncated || rec.Exact() || rec.Setup.Map.Name != "Yard" || rec.Setup.Seats[1].Team != 2 ||
		rec.Players[1] != (record.Player{Name: "Player 1", Colour: 1, Bot: "hard"}) || rec.Options != (wire.Options{Pauses: 2, DelaySeconds: 30}) {
		t.Errorf("it opens to tick %d, with %+v", rec.Last, rec.Header)
	}
	if last := rec.Chronicle[len(rec.Chronicle)-1]; last.Seats[0].Destroyed != 2000 || last.Marks[0].Kind != wire.MarkDefeat {
		t.Errorf("its last chapter is %+v", last)
	}
	start, err := rec.Seek(1)
	if must(t, err); fmt.Sprint(start.Turn.Orders[0].Units) != "[1 2 3]" || start.Turn.Orders[0].Verb != sim.AttackMove || start.Seats[1].Controller != wire.ByBot {
		t.Errorf("its first turn is %+v, with the seats %+v", start.Turn, start.Seats)
	}

	end, err := rec.Verify(func(rules.Tick) error { return nil })
	must(t, err)
	var view fog.View
	end.Look(&view, 0)
	if tank := view.Entity(2); view.Outcome != (sim.Outcome{Over: true, Winner: 1}) || tank.Kind.ID != "light_tank" || tank.Pos.X != 1373927 || tank.HP != 400 {
		t.Errorf("it ends with %+v, and %+v", view.Outcome, tank)
	}
}

func TestTheSampleReportOpens(t *testing.T) {
	r, err := record.OpenReport(sample(t, "format1.report"))
	must(t, err)
	var got []string
	for _, snapshot := range [][]byte{r.Found, r.Ours, r.Hosts} {
		world, err := sim.Restore(r.Setup.Rules, r.Setup.Map, snapshot)
		must(t, err)
		got = append(got, fmt.Sprint(world.Tick(), world.Entity(2).HP))
	}
	if fmt.Sprint(got) != "[200 399 203 399 203 400]" {
		t.Errorf("its worlds' ticks and a tank's health are %q", got)
	}
}
