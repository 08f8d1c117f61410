package catalog_test

import (
	"strings"
	"testing"

	"ironstep/assets"
	"ironstep/net/catalog"
	"ironstep/render/models"
)

func TestTheSampleModsAreShortAndDoWhatTheySay(t *testing.T) {
	price, err := catalog.ParseRules([]byte(assets.PriceMod))
	if err != nil {
		t.Fatal(err)
	}
	unit, err := catalog.ParseRules([]byte(assets.UnitMod))
	if err != nil {
		t.Fatal(err)
	}
	if n := strings.Count(assets.PriceMod, "\n"); n > 4 || price.Kind("light_tank").Cost != 400 || catalog.Standard().Kind("light_tank").Cost == 400 {
		t.Errorf("%d lines make a tank cost %d", n, price.Kind("light_tank").Cost)
	}
	if n, warnings := strings.Count(assets.UnitMod, "\n"), models.Warnings(unit); n > 30 || unit.Kind("strider").Model != "strider" || warnings != nil {
		t.Errorf("%d lines give %+v, and the warnings %v", n, unit.Kind("strider"), warnings)
	}
}

// A file keeps its id wherever it is read again, and only its name changes when it is renamed.
func FuzzIdentify(f *testing.F) {
	f.Add([]byte(assets.PriceMod))
	f.Add([]byte("\ufeff" + strings.ReplaceAll(assets.UnitMod, "\n", " \r\n")))
	f.Add([]byte("[map]\nterrain = \"\"\"\n1..2\n"))
	f.Add([]byte("[mission]\nname = 'A'\n[map]\nname = 'B'"))
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := catalog.Identify(data)
		if err != nil {
			return
		}
		if again, err := catalog.Identify([]byte(file.Text)); err != nil || again != file {
			t.Errorf("%+v is read again as %+v, %v", file, again, err)
		}
		const name = `A "new" 名`
		if renamed, err := file.Renamed(name); err == nil && (renamed.Name != name || renamed.Kind != file.Kind) {
			t.Errorf("%+v is renamed to %+v", file, renamed)
		}
	})
}
