//go:build !js

package shared

import (
	"errors"
	"testing"
	"time"

	"ironstep/net/catalog"
	"ironstep/server/internal/database"
	"ironstep/server/internal/database/dbtest"
)

func TestMain(m *testing.M) { dbtest.Main(m) }

func TestFilesStayUntilRemovedOrStaleInAFullStore(t *testing.T) {
	dbtest.Each(t, func(t *testing.T, open func() *database.DB) {
		files, other, now := Files{open(), 2 * (rowBytes + 1)}, Files{DB: open()}, time.Unix(1e9, 0)
		put := func(text string, want error) {
			t.Helper()
			if id, err := files.Put(t.Context(), catalog.File{Kind: catalog.MapFile, Name: "'; --", Text: text}, now); !errors.Is(err, want) || id != catalog.IDOf(text) {
				t.Errorf("putting %s: %v; want %v", text, err, want)
			}
		}
		get := func(text string, want error) {
			t.Helper()
			if got, err := other.Open(t.Context(), catalog.IDOf(text), now); !errors.Is(err, want) || err == nil && got != text {
				t.Errorf("opening %s: %q, %v; want %v", text, got, err, want)
			}
		}
		put("a", nil)
		put("b", nil)
		put("a", nil)
		put("c", ErrFull)
		get("c", ErrMissing)

		now = now.Add(staleAfter + time.Hour)
		get("a", nil)
		put("c", nil)
		put("d", ErrFull)
		get("b", ErrMissing)

		for _, wantThere := range []bool{true, false} {
			if was, err := other.Remove(t.Context(), catalog.IDOf("a"), now); err != nil || was != wantThere {
				t.Errorf("removing: %v, %v", was, err)
			}
		}
		get("a", ErrRemoved)
		put("a", ErrRemoved)
		if list, err := files.List(t.Context()); err != nil || len(list) != 1 || list[0].ID != catalog.IDOf("c").String() || list[0].Name != "'; --" {
			t.Errorf("the list is %v, %v", list, err)
		}
	})
}
