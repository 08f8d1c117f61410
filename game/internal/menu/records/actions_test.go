package records

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/host"
	"ironstep/net/record"
	"ironstep/sim"
)

// bench is a library in a folder, whose troubles are noted.
type bench struct {
	*Actions
	troubles []string
}

func newBench(folder string) *bench {
	storage, _ := platform.Open(folder)
	b := new(bench)
	b.Actions = NewActions(screen.NewEnv(ui.New(textedit.Plain{}), storage, i18n.English), Config{
		Shelf: library.OpenShelf(folder), Trouble: func(_, text string) { b.troubles = append(b.troubles, text) },
	})
	return b
}

func (b *bench) told(text string) bool {
	return slices.ContainsFunc(b.troubles, func(trouble string) bool { return strings.Contains(trouble, text) })
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// duel returns the record of an unfinished match that is just long enough to be a replay.
func duel(t *testing.T) []byte {
	r := catalog.Standard()
	m, err := catalog.Match{Rules: r, Players: 2}.Map("")
	must(t, err)
	setup := sim.Setup{Rules: r, Map: m, Seats: []sim.SeatSetup{{Team: 1}, {Team: 2, Start: 1}}}
	var file bytes.Buffer
	h, err := host.New(record.Header{Setup: setup, Players: make([]record.Player, 2)}, host.Config{Journal: &file}, 0)
	must(t, err)
	for range library.MinReplayTicks {
		h.Step()
	}
	must(t, h.Close())
	return file.Bytes()
}

func TestADroppedFileOpensOrSaysWhyNot(t *testing.T) {
	whole := duel(t)
	changed := func(at int) []byte {
		data := slices.Clone(whole)
		data[at] += 9
		return data
	}
	for name, c := range map[string]struct {
		data    []byte
		trouble string
	}{
		"whole":   {whole, ""},
		"cut":     {whole[:len(whole)/2], ""},
		"damaged": {changed(len(whole) / 2), "This record is damaged"},
		"newer":   {changed(len("\x89IRONSTEP\r\n")), "A newer Ironstep"},
		"foreign": {[]byte("GIF89a, and so on"), "not an Ironstep replay"},
		"empty":   {nil, "not an Ironstep replay"},
	} {
		b, opened := newBench(t.TempDir()), 0
		b.Drop(fstest.MapFS{name: {Data: c.data}}, func(library.Item, []byte) { opened++ })
		b.Library.Wait()
		items, _, _ := b.Library.Items()
		if c.trouble == "" && (opened != 1 || len(items) != 1 || b.troubles != nil) || c.trouble != "" && (opened+len(items) != 0 || !b.told(c.trouble) || !b.told(name)) {
			t.Errorf("%s: opened %d times, with %d items and the troubles %q", name, opened, len(items), b.troubles)
		}
	}
}

func TestSeveralDroppedFilesAreOnlyKept(t *testing.T) {
	whole, b := duel(t), newBench(t.TempDir())
	b.Drop(fstest.MapFS{"a": {Data: whole}, "b": {Data: whole[:len(whole)/2]}, "folder/c": {}}, func(library.Item, []byte) { t.Error("one was opened") })
	b.Library.Wait()
	if items, _, _ := b.Library.Items(); len(items) != 2 || !b.told("folder is not a file") {
		t.Errorf("%d items, and the troubles %q", len(items), b.troubles)
	}
}

func TestWithNoStorageASaveSaysSoAndARecordStillOpens(t *testing.T) {
	blocked := filepath.Join(t.TempDir(), "a file")
	must(t, os.WriteFile(blocked, nil, 0o600))
	b, opened := newBench(blocked), false
	match, err := session.OpenReplay(duel(t))
	must(t, err)
	b.Save(match)
	b.Import(platform.File{Data: duel(t)}, func(library.Item, []byte) { opened = true })
	b.Library.Wait()
	if _, _, err := b.Library.Items(); err == nil || !opened || !b.told("Not saved") {
		t.Errorf("opened: %v; the list's error is %v, and the troubles %q", opened, err, b.troubles)
	}
}

func TestASaveIsListedAndExportsUnchanged(t *testing.T) {
	folder := t.TempDir()
	b := newBench(folder)
	match, err := session.OpenReplay(duel(t))
	must(t, err)
	saved, err := match.Save()
	must(t, err)
	b.Save(match)
	b.Library.Wait()
	items, _, _ := b.Library.Items()
	if len(items) != 1 || items[0].Kind != library.Save {
		t.Fatalf("the items are %+v", items)
	}
	b.Read(items[0], func(_ library.Item, data []byte) { b.Export(data) })
	b.Library.Wait()
	files, err := filepath.Glob(filepath.Join(folder, "*-0s"+library.Extension))
	if must(t, err); len(files) != 1 {
		t.Fatalf("the exports are %q, with the troubles %q", files, b.troubles)
	}
	exported, err := os.ReadFile(files[0])
	if must(t, err); !slices.Equal(exported, saved) {
		t.Error("the export differs from the save")
	}
}

func TestADroppedProgressFileIsImported(t *testing.T) {
	progress, b := profile.NewProgress(), newBench(t.TempDir())
	progress.Best["survival"] = 700
	b.Drop(fstest.MapFS{"ironstep-progress.json": {Data: progress.File()}}, func(library.Item, []byte) { t.Error("it was opened as a record") })
	if b.Library.Wait(); b.env.Progress.Best["survival"] != 700 || b.troubles != nil {
		t.Errorf("the scores are %v, and the troubles %q", b.env.Progress.Best, b.troubles)
	}
}
