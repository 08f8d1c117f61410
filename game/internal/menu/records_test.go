//go:build !js

package menu

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/profile/library"
	"ironstep/sim"
)

// settle lets the library finish its work.
func (r *rig) settle() {
	r.records.Library.Wait()
	r.Frame()
	r.Frame()
}

// shelve fills the library with cards, the newest first. The record of the n-th is n bytes.
func (r *rig) shelve() {
	duel := []library.Player{{Name: "Ann", Team: 1}, {Bot: "brutal", Colour: 1, Team: 2}}
	var eight []library.Player
	for i, name := range []string{"Ann", "铁锤老王", "Борис", "Zoë", "Maximilian the Third", "Kim", "Lee", "Sam"} {
		eight = append(eight, library.Player{Name: name, Colour: i, Team: duel[i%2].Team})
	}
	folder := filepath.Join(r.folder, "records")
	err := os.MkdirAll(folder, 0o700)
	for i, item := range []library.Item{
		{Kind: library.Autosave, Map: "Crossing", Players: duel, Ticks: 15000},
		{Kind: library.Save, Map: "Four Fords", Players: eight[:4], Ticks: 80000},
		{Kind: library.Replay, Map: "Dry Gulch", Players: duel, Ticks: 21000, Over: true, Winner: 1},
		{Kind: library.Imported, Name: "final.ironstep", Map: "Crown", Players: eight, Ticks: 51000, Over: true, Winner: 2},
		{Kind: library.Replay, Map: "My Island", Players: duel, Ticks: 3000},
	} {
		item.Version, item.Saved = 1, time.Date(2030, 5, 17-i, 20, 45, 0, 0, time.UTC)
		card, failure := json.Marshal(item)
		path := filepath.Join(folder, fmt.Sprint(i))
		err = errors.Join(err, failure, os.WriteFile(path+".json", card, 0o600), os.WriteFile(path+library.Extension, make([]byte, i+1), 0o600))
	}
	if err != nil {
		r.Fatal(err)
	}
	r.records.Library.Refresh()
	r.settle()
}

func TestEachButtonOfTheRecordsOpensItsOwn(t *testing.T) {
	r := newRig(t, 1280, 720, i18n.English)
	if r.settle(); r.Has("title.continue") {
		t.Error("there is nothing to continue")
	}
	r.shelve()
	r.Click("title.continue", "title.records", "records.1.watch", "records.2.resume", "records.tab.saves", "records.1.continue")
	r.settle()
	if want := []string{"continue 1 bytes", "watch 4 bytes", "resume 5 bytes", "continue 2 bytes"}; !slices.Equal(r.asked, want) {
		t.Errorf("asked for %q, want %q", r.asked, want)
	}
}

func TestDeletingARecordAsksFirst(t *testing.T) {
	r := newRig(t, 390, 844, i18n.English)
	r.shelve()
	r.Click("title.records", "records.0.delete", "delete.back", "records.1.delete", "delete.confirm")
	if r.settle(); !r.Shows("Dry Gulch") || r.Shows("Crown") {
		t.Errorf("the list shows %v", r.UI.Labels())
	}
}

func TestImportOpensARecordFromTheFileDialog(t *testing.T) {
	r := newRig(t, 1280, 720, i18n.English)
	data, err := os.ReadFile(fmt.Sprintf("../dev/golden/testdata/v%d-duel.record", sim.Version))
	if err != nil {
		t.Fatal(err)
	}
	r.Click("title.records", "records.import")
	r.pickFile("Final.IRONSTEP", data)
	if r.settle(); !slices.Equal(r.asked, []string{fmt.Sprintf("watch %d bytes", len(data))}) || !r.Has("records.0.export") {
		t.Errorf("asked for %q, and the list shows %v", r.asked, r.UI.Labels())
	}
}
