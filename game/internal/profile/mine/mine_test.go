package mine

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"ironstep/game/internal/profile/library"
	"ironstep/net/catalog"
)

//go:embed testdata/file-v1.json
var version1 []byte

func window(shelf library.Shelf) *Files {
	f := New(shelf)
	f.Refresh()
	f.Wait()
	return f
}

func mod(name string) string { return fmt.Sprintf("extends = \"standard\"\nname = %q\n", name) }

func save(f *Files, d *Document, text string) (err error) {
	d.Save(text, func(e error) { err = e })
	f.Wait()
	return err
}

func wantNames(t *testing.T, shelf library.Shelf, want ...string) {
	t.Helper()
	var names []string
	for _, item := range window(shelf).Items() {
		names = append(names, item.Name)
	}
	if slices.Sort(names); !slices.Equal(names, want) {
		t.Errorf("the files are %q; want %q", names, want)
	}
}

func TestAFileIsKeptOnceRenamedAndDeleted(t *testing.T) {
	shelf := new(library.MemoryShelf)
	f := window(shelf)
	for _, text := range []string{mod("A"), "\ufeff" + strings.ReplaceAll(mod("A"), "\n", " \r\n"), "[map]\nterrain = 'unfinished"} {
		file, err := catalog.Identify([]byte(text))
		if err != nil {
			t.Fatal(err)
		}
		f.Keep(file, func(Item, error) {})
	}
	f.Wait()
	wantNames(t, shelf, "", "A")
	f.Rename(f.Items(catalog.MapFile)[0].Key, `B "2"`, func(Item, error) {})
	f.Rename(f.Items(catalog.ModFile)[0].Key, "C", func(Item, error) {})
	f.Wait()
	wantNames(t, shelf, `B "2"`, "C")
	f.Delete(f.Items(catalog.MapFile)[0].Key, func(error) {})
	f.Wait()
	wantNames(t, shelf, "C")
}

func TestSavesReplaceEachOtherEvenWhenTheDraftHasLostItsHeadings(t *testing.T) {
	shelf := new(library.MemoryShelf)
	f := window(shelf)
	d := f.Open(Item{})
	for i := range 20 {
		d.Save(mod(fmt.Sprint(i)), nil)
	}
	f.Wait()
	wantNames(t, shelf, "19")
	if err := save(f, d, "name = 'bare'\n[[["); err != nil {
		t.Fatal(err)
	}
	if item, _ := window(shelf).Find(d.Key()); item.Kind != catalog.ModFile || item.Name != "bare" {
		t.Errorf("the draft is %+v", item)
	}
}

func TestTwoWindowsLoseNoWork(t *testing.T) {
	shelf := new(library.MemoryShelf)
	one := window(shelf)
	first := one.Open(Item{})
	err := save(one, first, mod("start"))
	two := window(shelf)
	second := two.Open(two.Items()[0])
	err = errors.Join(err, save(one, first, mod("one")), save(two, second, mod("two")), save(two, second, mod("two again")), save(one, first, mod("one again")))
	wantNames(t, shelf, "one again", "two again")
	two.Delete(first.Key(), func(error) {})
	two.Wait()
	if err := errors.Join(err, save(one, first, mod("one still"))); err != nil {
		t.Fatal(err)
	}
	wantNames(t, shelf, "one still", "two again")
}

func TestAFullStoreSaysSoAndKeepsWhatItHad(t *testing.T) {
	shelf, full := new(library.MemoryShelf), errors.New("full")
	f := window(shelf)
	d := f.Open(Item{})
	err := save(f, d, mod("kept"))
	if shelf.Failure.Store(&full); err != nil || !errors.Is(save(f, d, mod("lost")), full) {
		t.Fatalf("a write to a full shelf did not fail: %v", err)
	}
	wantNames(t, shelf, "kept")
	shelf.Failure.Store(nil)
	for i := 1; i < MaxFiles; i++ {
		f.Open(Item{}).Save(mod(fmt.Sprint(i)), nil)
	}
	if err := save(f, f.Open(Item{}), mod("one too many")); !errors.Is(err, ErrFull) || len(f.Items()) != MaxFiles {
		t.Errorf("with %d files, one more gives %v", len(f.Items()), err)
	}
	if err := save(f, d, mod("changed")); err != nil {
		t.Errorf("a file that is there cannot be changed: %v", err)
	}
}

func TestTheTotalSizeIsLimited(t *testing.T) {
	f := window(new(library.MemoryShelf))
	var err error
	for i := 0; err == nil; i++ {
		err = save(f, f.Open(Item{}), mod(fmt.Sprint(i))+strings.Repeat("#", catalog.MaxFileBytes-100))
	}
	if want := MaxBytes / catalog.MaxFileBytes; !errors.Is(err, ErrFull) || len(f.Items()) != want {
		t.Errorf("%d files were kept, and then: %v; want %d", len(f.Items()), err, want)
	}
}

func TestVersion1OpensAndWhatIsNotUnderstoodStays(t *testing.T) {
	shelf := new(library.MemoryShelf)
	for name, data := range map[string]string{"a.json": string(version1), "b.json": `{"version":2}`, "c.json": "{"} {
		if err := shelf.Write(library.File{Name: name, Data: library.Content{[]byte(data)}}); err != nil {
			t.Fatal(err)
		}
	}
	wantNames(t, shelf, "Cheap Tanks")
	if names, _ := shelf.Names(); len(names) != 3 {
		t.Errorf("the shelf has %q", names)
	}
}
