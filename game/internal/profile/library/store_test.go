package library

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func skirmish(t *testing.T) *session.Match {
	t.Helper()
	r := catalog.Standard()
	board, err := catalog.Match{Rules: r, Players: 2}.Map("crossing")
	must(t, err)
	m, err := session.Skirmish(session.Game{
		Kind:    record.KindSkirmish,
		Setup:   sim.Setup{Rules: r, Map: board, Seats: []sim.SeatSetup{{Team: 1}, {Team: 2, Start: 1}}},
		Players: []record.Player{{Name: "Ada"}, {Colour: 1, Bot: "easy"}},
	})
	must(t, err)
	return m
}

// play runs frames for a time, and returns the failures that the keeper told of.
func play(m *session.Match, k *Keeper, d time.Duration) (failures []error) {
	for range d / (250 * time.Millisecond) {
		time.Sleep(250 * time.Millisecond)
		m.Update(nil)
		if err := k.Update(); err != nil {
			failures = append(failures, err)
		}
		synctest.Wait()
	}
	return failures
}

func list(t *testing.T, l *Store) []Item {
	t.Helper()
	items, err := l.List()
	must(t, err)
	return items
}

// TestShelf runs in a browser too, on IndexedDB: see TestInChromium.
func TestShelf(t *testing.T) {
	dir := ""
	if runtime.GOOS != "js" {
		dir = t.TempDir()
	}
	l, data := OpenStore(dir), recordOf(skirmish(t))
	if items := list(t, l); items != nil {
		t.Fatalf("a new library has %+v", items)
	}
	if _, err := l.Put(Imported, "notes.txt", []byte("milk, eggs")); !errors.Is(err, record.ErrNotRecord) {
		t.Errorf("another kind of file gives %v", err)
	}
	for range 2 {
		_, err := l.Put(Save, "../开局", data)
		must(t, err)
	}
	items := list(t, OpenStore(dir))
	if len(items) != 1 || items[0].Name != "../开局" || items[0].Map != "Crossing" || items[0].Players[1].Bot != "easy" || items[0].Bytes != len(data) {
		t.Fatalf("the library has %+v", items)
	}
	got, err := l.Read(items[0].Key)
	if must(t, err); !bytes.Equal(got, data) {
		t.Error("the record has changed")
	}
	must(t, l.Delete(items[0].Key))
	if _, err := l.Read(items[0].Key); err == nil || list(t, l) != nil {
		t.Error("the record is still there")
	}
}

func TestASkirmishIsAutosavedAndThenFiled(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		l, m := OpenStore(dir), skirmish(t)
		k := l.Keep(m)
		play(m, k, 15*time.Second) // and then the tab is closed with no warning
		items := list(t, l)
		if len(items) != 1 || items[0].Kind != Autosave || items[0].Ticks < 240 {
			t.Fatalf("the library has %+v", items)
		}

		data, err := l.Read(items[0].Key)
		must(t, err)
		m, err = session.Continue(data, "")
		must(t, err)
		k = l.Keep(m)
		play(m, k, time.Minute)
		must(t, <-k.Close())
		if items = list(t, l); len(items) != 2 || items[0].Ticks != m.View().Tick || items[1].Ticks != m.View().Tick {
			t.Fatalf("after leaving at tick %d the library has %+v", m.View().Tick, items)
		}

		k = l.Keep(m)
		must(t, m.Send(sim.Order{Verb: sim.Surrender}))
		play(m, k, 2*time.Second)
		if items = list(t, l); len(items) != 1 || items[0].Kind != Replay || items[0].Winner != 2 {
			t.Fatalf("after the end the library has %+v", items)
		}
		data, err = l.Read(items[0].Key)
		must(t, err)
		m, err = session.OpenReplay(data)
		must(t, err)
		if k = l.Keep(m); play(m, k, 5*time.Second) != nil || m.View().Tick != 100 || !list(t, l)[0].Saved.Equal(items[0].Saved) {
			t.Error("the replay does not play from its start, or was filed again")
		}
	})
}

func TestPlayingOnFromASaveLeavesTheFinishedReplayAlone(t *testing.T) {
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		l, saved := OpenStore(dir), recordOf(skirmish(t))
		for _, length := range []time.Duration{2 * time.Second, time.Second} {
			m, err := session.Continue(saved, "")
			must(t, err)
			k := l.Keep(m)
			play(m, k, length)
			must(t, m.Send(sim.Order{Verb: sim.Surrender}))
			play(m, k, time.Second)
		}
		if items := list(t, l); len(items) != 2 || !items[0].Over || !items[1].Over {
			t.Errorf("the library has %+v", items)
		}
	})
}

func TestAFailedSaveSaysSoOnceAndLeavesTheEarlierWhole(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("needs /dev/full")
	}
	dir := t.TempDir()
	synctest.Test(t, func(t *testing.T) {
		l, m := OpenStore(dir), skirmish(t)
		k := l.Keep(m)
		play(m, k, 3*time.Second)
		earlier, err := l.Read("autosave")
		must(t, err)

		var failures []error
		for _, name := range []string{"autosave.ironstep.new", "autosave.json.new"} {
			must(t, os.Symlink("/dev/full", filepath.Join(dir, "records", name)))
			failures = append(failures, play(m, k, 10*time.Second)...)
		}
		if len(failures) != 1 || !strings.Contains(failures[0].Error(), "no space left") {
			t.Errorf("the player is told %v", failures)
		}
		if now, _ := l.Read("autosave"); !bytes.Equal(now, earlier) || list(t, l)[0].Bytes != len(earlier) {
			t.Error("the earlier save has changed")
		}
		if must(t, <-k.Close()); list(t, l)[0].Ticks != m.View().Tick {
			t.Error("saving does not recover")
		}
	})
}

func TestOnlyOldReplaysAreCleared(t *testing.T) {
	l, header := OpenStore(t.TempDir()), *skirmish(t).Header()
	for i := range keptReplays + 3 {
		header.ID = uint64(i)
		item := describe(Replay, &header, 1, sim.Outcome{})
		if i == 0 {
			item = describe(Imported, &header, 1, sim.Outcome{})
		}
		item.Saved = time.Unix(int64(i), 0)
		_, err := l.put(item, nil)
		must(t, err)
	}
	if items := list(t, l); len(items) != keptReplays+1 || items[keptReplays-1].Match != 3 || items[keptReplays].Kind != Imported {
		t.Errorf("%d items are left", len(items))
	}
}

func TestACardKeepsItsFormat(t *testing.T) {
	l := OpenStore(t.TempDir())
	must(t, l.shelf.write(file{"a.ironstep", nil}, file{"b.ironstep", nil}, file{"b.json", content{[]byte("{")}}, file{"a.json", content{[]byte(
		`{"version":1,"kind":"save","name":"Before the push","saved":"2026-01-02T03:04:05Z","match":"18446744073709551615","map":"Crossing",
		"players":[{"name":"Ada","colour":3,"team":1,"bot":""}],"ticks":1200,"over":true,"winner":1,"bytes":5}`)}}))
	if items := list(t, l); len(items) != 1 || items[0].Match != 1<<64-1 || items[0].Players[0].Colour != 3 || items[0].Ticks != 1200 {
		t.Errorf("the library has %+v", items)
	}
}

func recordOf(m *session.Match) []byte {
	whole, _ := m.Recording()
	return whole.Bytes()
}
