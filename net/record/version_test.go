package record_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"

	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// dropOrders returns a record as a simulation would see it that ignored a turn's orders.
func dropOrders(data []byte, tick rules.Tick, simVersion int) []byte {
	return record.Rewrite(data, simVersion, func(turn *wire.Turn) {
		if turn.Tick == tick {
			turn.Orders = nil
		}
	})
}

func TestAMismatchNamesItsTick(t *testing.T) {
	if _, err := verify(dropOrders(standard(t, 150).data, 104, sim.Version)); err == nil || !strings.Contains(err.Error(), "turn of tick 104 ") {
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

func TestAnotherVersionIsTrueAtEachKeyframeAndAtItsEnd(t *testing.T) {
	unfinished, err := record.Open(standard(t, 450).data)
	must(t, err)
	file := bytes.NewBuffer(unfinished.Bytes())
	h, err := host.Resume(unfinished, host.Config{Journal: file}, 0)
	must(t, err)
	for h.Step(sim.Order{Seat: 1, Verb: sim.Surrender}); !h.Over(); {
		h.Step()
	}
	truth, err := record.Open(file.Bytes())
	must(t, err)

	// To this build the other version's first orders, and its surrender, mean nothing.
	rec, err := record.Open(dropOrders(dropOrders(file.Bytes(), 451, sim.Version), 4, sim.Version+1))
	must(t, err)
	replay, err := rec.Seek(0)
	must(t, err)
	for tick := rules.Tick(1); tick <= rec.Last; tick++ {
		must(t, replay.Next())
		if keyframe := rec.KeyframeBefore(tick) == tick; keyframe || tick == 100 {
			was, err := truth.Seek(tick)
			if must(t, err); (core(replay.State.World) == core(was.State.World)) != keyframe {
				t.Fatalf("tick %d should be true only at a keyframe", tick)
			}
		}
	}
	if err := replay.Next(); !errors.Is(err, io.EOF) || rec.Exact() || replay.State.World.Outcome().Winner != 1 {
		t.Errorf("it ends with %v and %+v; exact: %v", err, replay.State.World.Outcome(), rec.Exact())
	}
	if _, err := host.Resume(rec, host.Config{}, 0); err == nil {
		t.Error("a host appends to the record of another version")
	}
}
