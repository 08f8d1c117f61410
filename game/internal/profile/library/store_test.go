package library

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/sim"
	"ironstep/sim/rules"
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
	crossing, err := catalog.Match{Rules: r, Players: 2}.Map("crossing")
	must(t, err)
	m, err := session.Skirmish(session.Game{
		Kind:    record.KindSkirmish,
		Setup:   sim.Setup{Rules: r, Map: crossing, Seats: []sim.SeatSetup{{Team: 1}, {Team: 2, Start: 1}}},
		Players: []record.Player{{Name: "Ada"}, {Colour: 1, Bot: "easy"}},
	})
	must(t, err)
	return m
}

func list(t *testing.T, s *Store) []Item {
	t.Helper()
	items, err := s.List()
	must(t, err)
	return items
}

func put(t *testing.T, s *Store, kind Kind, data []byte) Item {
	t.Helper()
	item, err := Describe(kind, data)
	must(t, err)
	item.Name = "../开局"
	must(t, s.Put(item, data))
	return item
}

// testShelf returns the platform's own. The tests named TestShelf run in a browser too: see TestInChromium.
func testShelf(t *testing.T) Shelf {
	if runtime.GOOS == "js" {
		return OpenShelf("")
	}
	return OpenShelf(t.TempDir())
}

func TestShelfKeepsARecordUntilItIsDeleted(t *testing.T) {
	s, data := NewStore(testShelf(t)), recordOf(skirmish(t))
	if items := list(t, s); items != nil {
		t.Fatalf("a new library has %+v", items)
	}
	if _, err := Describe(Imported, []byte("milk, eggs")); !errors.Is(err, record.ErrNotRecord) {
		t.Errorf("another kind of file gives %v", err)
	}
	put(t, s, Save, data)
	put(t, s, Save, data)
	items := list(t, NewStore(s.shelf))
	if len(items) != 1 || items[0].Name != "../开局" || items[0].Map != "Crossing" || items[0].Players[1].Bot != "easy" || items[0].Bytes != len(data) {
		t.Fatalf("the library has %+v", items)
	}
	_, got, err := s.Read(items[0].Key)
	if must(t, err); !bytes.Equal(got, data) {
		t.Error("the record has changed")
	}
	must(t, s.Delete(items[0].Key))
	if _, _, err := s.Read(items[0].Key); err == nil || list(t, s) != nil {
		t.Error("the record is still there")
	}
}

func TestShelfAddsToAFileAndReplacesItsEnd(t *testing.T) {
	shelf, dice := testShelf(t), rand.NewChaCha8([32]byte{})
	random := func(most int) []byte {
		data := make([]byte, rand.New(dice).IntN(most))
		_, _ = dice.Read(data)
		return data
	}
	must(t, shelf.Write(File{Name: "growing2", Data: Content{[]byte("a neighbour")}}))
	var body Content
	for range 8 {
		kept := body.size()
		body = append(body, random(50_000))
		whole := append(slices.Clone(body), random(100_000)) // an ending, which the next write drops
		must(t, shelf.Write(File{"growing", whole, kept}))
		if got, err := shelf.Read("growing"); err != nil || !bytes.Equal(got, slices.Concat(whole...)) {
			t.Fatalf("%d bytes come back as %d: %v", whole.size(), len(got), err)
		}
	}
	must(t, shelf.Remove("growing"))
	if names, err := shelf.Names(); err != nil || !slices.Equal(names, []string{"growing2"}) {
		t.Errorf("%q are left: %v", names, err)
	}
	must(t, shelf.Remove("growing2"))
}

// labRecord returns a match between two bots, with no ID, as the lab makes them.
func labRecord(t *testing.T, seed uint64) []byte {
	header := record.Header{Setup: skirmish(t).Header().Setup, Players: []record.Player{{Bot: "easy"}, {Bot: "easy"}}}
	header.Setup.Seed = seed
	var file bytes.Buffer
	h, err := host.New(header, host.Config{Journal: &file}, 0)
	must(t, err)
	h.Step()
	must(t, h.Close())
	return file.Bytes()
}

func TestImportsOfOneLengthAreBothKeptAndASaveStaysASave(t *testing.T) {
	s := NewStore(testShelf(t))
	first, second, saved := put(t, s, Imported, labRecord(t, 1)), put(t, s, Imported, labRecord(t, 2)), put(t, s, Imported, recordOf(skirmish(t)))
	if len(list(t, s)) != 3 || first.Kind != Imported || second.Kind != Imported || saved.Kind != Save {
		t.Errorf("the library has %+v", list(t, s))
	}
}

func TestOnlyTheOldestReplaysAndTheShortestAutosavesAreCleared(t *testing.T) {
	s, header := NewStore(&MemoryShelf{}), skirmish(t).Header()
	for _, kind := range []Kind{Imported, Save, Replay, Autosave} {
		for i := range keptReplays + 3 {
			item := describe(fmt.Sprint(kind, i), kind, header, rules.Tick(1000-i), sim.Outcome{})
			item.Saved = time.Unix(int64(i), 0)
			must(t, s.Put(item, nil))
		}
	}
	for key, want := range map[string]bool{
		"imported0": true, "save0": true, "replay2": false, "replay3": true,
		"autosave0": true, "autosave48": true, "autosave49": false, "autosave51": false, "autosave52": true,
	} {
		if _, kept := s.card(key); kept != want {
			t.Errorf("%s is kept: %v", key, kept)
		}
	}
}

func TestACardKeepsItsFormat(t *testing.T) {
	l := NewStore(testShelf(t))
	must(t, l.shelf.Write(File{Name: "a.ironstep", Data: nil}, File{Name: "b.ironstep", Data: nil}, File{Name: "b.json", Data: Content{[]byte("{")}}, File{Name: "a.json", Data: Content{[]byte(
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
