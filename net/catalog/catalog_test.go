package catalog_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/net/catalog"
)

func TestMapsAreFoundByWhatPeopleType(t *testing.T) {
	match := catalog.Match{Rules: catalog.Standard(), Players: 2, Seed: 5}
	file := filepath.Join(t.TempDir(), "Mine.toml")
	if err := os.WriteFile(file, assets.Map("cold-lake"), 0o600); err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]string{"dry-gulch": "Dry Gulch", "Dry  GULCH": "Dry Gulch", "Random": "Random 5", "random Island": "Random Island 5", "random-town-99": "Random Town 5", file: "Cold Lake"} {
		if m, err := match.LoadMap(word); err != nil || m.Name != want {
			t.Errorf("%q: got the error %v, or not the map %s", word, err, want)
		}
	}
	if m, err := match.Map("random-100"); err != nil || m.Size.X != 100 || len(m.Neutrals) == 0 {
		t.Errorf("random-100: got the error %v, another size or no derricks", err)
	}
	if m, err := match.Map("random-town"); err != nil || !strings.Contains(m.Source, `"house"`) {
		t.Errorf("random-town: got the error %v, or no houses", err)
	}
	for _, name := range []string{file, "../rules/standard", "100", "random-", "random-lava", "random-town-"} {
		if _, err := match.Map(name); !errors.Is(err, catalog.ErrUnknownMap) {
			t.Errorf("%q: got %v, want no such map", name, err)
		}
	}
}

func TestEveryNumberOfPlayersHasADefaultMap(t *testing.T) {
	r := catalog.Standard()
	for players := 1; players <= 8; players++ {
		if _, err := (catalog.Match{Rules: r, Players: players}).Map(""); err != nil {
			t.Error(err)
		}
	}
}

func TestMapErrorsNameTheCause(t *testing.T) {
	match := catalog.Match{Rules: catalog.Standard(), Players: 3}
	huge := filepath.Join(t.TempDir(), "huge.toml")
	if err := errors.Join(os.WriteFile(huge, nil, 0o600), os.Truncate(huge, 1<<28)); err != nil {
		t.Fatal(err)
	}
	for word, want := range map[string]string{
		"crossing":  "too few for 3 players",
		"crosing":   "cold-lake, continent, crossing, ",
		"gone.toml": "open gone.toml",
		"random-9":  "96 to 256 cells",
		huge:        "huge.toml: line 1: the file is larger",
	} {
		if _, err := match.LoadMap(word); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", word, err, want)
		}
	}
}
