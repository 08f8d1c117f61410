package record_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"ironstep/net/host"
	"ironstep/net/internal/matchtest"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

func TestAMismatchNamesItsTick(t *testing.T) {
	data := record.Rewrite(standard(t, 150).data, sim.Version, func(turn *wire.Turn) {
		if turn.Tick == 104 {
			turn.Orders = nil
		}
	})
	if _, err := verify(data); err == nil || !strings.Contains(err.Error(), "turn of tick 104 ") {
		t.Errorf("got %v", err)
	}
}

// core prints what a migration must keep.
func core(w *sim.World) string {
	text := fmt.Sprint(w.Tick(), w.Outcome())
	for _, e := range w.Entities() {
		text += fmt.Sprint(e.ID, e.Kind, e.Owner, e.Pos, e.HP, e.Task.Verb)
	}
	return text
}

// siege records tanks that destroy a base, in a simulation whose tanks are slower and hit twenty times as
// hard as this one's do by the same rules. It returns the record, and the core of each tick.
func siege(t *testing.T, simVersion int) (data []byte, truth []string) {
	header := matchtest.Tiny(t, strings.NewReplacer("damage = 10", "damage = 200", "speed = 500", "speed = 120").Replace(matchtest.TinyRules))
	header.Setup.Rules.Source = matchtest.TinyRules
	header.Players[1].Bot, header.Options = "hard", wire.Options{Pauses: 2, DelaySeconds: 30}
	matchtest.Tanks(&header, 0, 10, 2, 3, 1)
	var file bytes.Buffer
	h, err := host.New(header, host.Config{Journal: &file}, 0)
	must(t, err)
	truth = append(truth, core(h.State().World))
	orders := []sim.Order{{Verb: sim.AttackMove, Units: []sim.ID{1, 2, 3}, To: header.Setup.Map.Starts[1].Centre()}}
	for ; !h.Over() && h.Tick() < 2000; orders = nil {
		h.Step(orders...)
		truth = append(truth, core(h.State().World))
	}
	return record.Rewrite(file.Bytes(), simVersion, func(*wire.Turn) {}), truth
}

func TestAnotherVersionIsTrueAtEachKeyframeAndAtItsEnd(t *testing.T) {
	data, truth := siege(t, sim.Version+1)
	rec, err := record.Open(data)
	must(t, err)
	replay, err := rec.Seek(0)
	must(t, err)
	unsnapped, err := rec.Seek(0)
	must(t, err)
	for tick := rules.Tick(1); tick <= rec.Last; tick++ {
		must(t, replay.Next())
		unsnapped.State.Step(replay.Turn.Orders)
		if keyframe := rec.KeyframeBefore(tick) == tick; keyframe || tick%record.KeyframeTicks == 100 {
			if isTrue := core(replay.State.World) == truth[tick]; isTrue != keyframe {
				t.Fatalf("tick %d is true: %v; has a keyframe: %v", tick, isTrue, keyframe)
			}
		}
	}
	if rec.Last <= record.KeyframeTicks || unsnapped.State.World.Outcome().Over {
		t.Fatalf("the %d turns alone lead to %+v, so the keyframes are not put to the test", rec.Last, unsnapped.State.World.Outcome())
	}
	if err := replay.Next(); !errors.Is(err, io.EOF) || rec.Exact() || replay.State.World.Outcome() != (sim.Outcome{Over: true, Winner: 1}) {
		t.Errorf("it ends with %v and %+v; exact: %v", err, replay.State.World.Outcome(), rec.Exact())
	}
	if _, err := host.Resume(rec, host.Config{}, 0); err == nil {
		t.Error("a host appends to the record of another version")
	}
}

func TestExtensionsThatThisBuildDoesNotKnowArePassedOver(t *testing.T) {
	plain := standard(t, 150).data
	want, err := verify(plain)
	must(t, err)
	if got, err := verify(record.Extend(plain)); err != nil || got.Hash != want.Hash {
		t.Errorf("the record gives %v", err)
	}
	if report, err := record.OpenReport(record.Extend(sample(t, "format1.report"))); err != nil || len(report.Hosts) == 0 {
		t.Errorf("the report gives %v", err)
	}
}

func TestARecordOpensThoughItsRulesAndMapFailTheLint(t *testing.T) {
	header := matchtest.Tiny(t, matchtest.TinyRules)
	header.Setup.Rules.Source += "a_key_that_has_gone = 1\n"
	header.Setup.Map.Source = "[map]\nterrain = \"1.~.2\""
	got, err := record.DecodeHeader(header.Encode())
	if err != nil || got.Setup.Rules.Kind("light_tank").HP != 400 || len(got.Setup.Map.Starts) != 2 {
		t.Errorf("got %+v, %v", got, err)
	}
}
