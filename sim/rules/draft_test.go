package rules_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

func TestADraftKeepsWhatItCanOfABadFile(t *testing.T) {
	for name, c := range map[string]struct{ rows, more, want, mended string }{
		"uneven rows":    {"1.\n.T~2\n", "", "1...\n.T~2\n", "this row has 4 cells"},
		"a strange mark": {"1?T2\n", "", "1.T2\n", "is none of"},
		"a gap":          {"1.3\n", "", "1.2\n", "no start 2"},
		"a start twice":  {"1.1\n", "", "1.2\n", "marked twice"},
		"short heights":  {"TT\nTT\n", "heights = '^.'", "TT\nTT\n\"\"\"\nheights = \"\"\"\n^.\n..\n", "is 2 by 1 cells"},
		"a lost house":   {"..\n", "neutral = [{kind = 'house', at = [9, 9]}]", "..\n", "not open ground"},
		"a bent bridge":  {".++.\n.+..\n", "", ".++.\n.+..\n", ""},
	} {
		d, mended, err := rules.ParseDraft([]byte("[map]\nterrain = '''\n" + c.rows + "'''\n" + c.more))
		if err != nil || !strings.HasSuffix(d.Text(), c.want+`"""`+"\n") {
			t.Fatalf("%s: the error %v, or the text\n%s", name, err, d.Text())
		}
		if (mended == nil) != (c.mended == "") || mended != nil && !strings.Contains(mended.Error(), c.mended) {
			t.Errorf("%s: it mended %v", name, mended)
		}
	}
	for _, text := range []string{"", "[map", "[map]\nname = 'x'", "format = 9\n[map]\nsize = [4, 4]"} {
		if _, _, err := rules.ParseDraft([]byte(text)); err == nil {
			t.Errorf("%q opens", text)
		}
	}
}

func TestADraftsBridgesFollowItsCells(t *testing.T) {
	d, _, err := rules.ParseDraft([]byte("[map]\nterrain = '''\n.~~.\n.++.\n.~~.\n====\n.~~.\n'''"))
	if err != nil || len(d.Bridges) != 1 || d.At(fixed.Cell{X: 1, Y: 3}) != rules.Bridge {
		t.Fatal(err, d.Bridges)
	}
	d.Paint(fixed.Cell{Y: 1}, rules.Tile{Terrain: rules.Forest})
	d.Paint(fixed.Cell{X: 1, Y: 4}, rules.Tile{})
	d.Settle()
	if faults := d.Lint(parse(t, sample(t, "rules"))); len(d.Bridges) != 0 || faults[0].Code != "bridge_ends" || d.At(fixed.Cell{X: 1, Y: 3}) != rules.Road {
		t.Errorf("the bridges are %v, and the faults %v", d.Bridges, faults)
	}
}

func TestTheFullestDraftIsAMapFile(t *testing.T) {
	d, id := rules.NewDraft(fixed.Cell{X: rules.MaxMapSide, Y: rules.MaxMapSide}), strings.Repeat("k", 40)
	d.Paint(fixed.Cell{}, rules.Tile{Terrain: rules.Forest, Level: rules.High})
	d.Neutrals = slices.Repeat([]rules.Neutral{{Kind: id, At: fixed.Cell{X: 200, Y: 200}}}, rules.MaxNeutrals)
	d.Units = slices.Repeat([]rules.Unit{{Kind: id, At: fixed.Cell{X: 200, Y: 200}}}, rules.MaxMapUnits)
	d.Author, d.Description = strings.Repeat("图", rules.MaxAuthor), strings.Repeat("图", rules.MaxDescription)
	if m, err := rules.ParseMap([]byte(d.Text())); err != nil || !slices.Equal(m.Units, d.Units) {
		t.Error(err)
	}
}

func FuzzParseDraft(f *testing.F) {
	r := parse(f, sample(f, "rules"))
	f.Add("[map]\nterrain = '''\n1.++.3\n^/~?\n'''\nheights = '^^'\nunit = [{kind = 'tank', at = [1, 0], start = 4}]")
	f.Add("[map]\nsize = [3, 0]\nneutral = [{at = [1, 1]}]")
	f.Fuzz(func(t *testing.T, text string) {
		d, _, err := rules.ParseDraft([]byte(text))
		if err != nil {
			return
		}
		d.Lint(r)
		if again, mended, err := rules.ParseDraft([]byte(d.Text())); err != nil || mended != nil || again.Text() != d.Text() {
			t.Fatalf("its own text gives %v, %v", mended, err)
		}
	})
}

func TestADraftSettledAfterEachDabIsTheOneThatItsTextGives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := rules.NewDraft(fixed.Cell{X: 3, Y: 40})
		for range rapid.IntRange(1, 12).Draw(t, "dabs") {
			top, tile := rapid.Int32Range(0, 39).Draw(t, "top"), rules.Tile{Terrain: rapid.SampledFrom([]rules.Terrain{rules.Road, rules.Water}).Draw(t, "terrain")}
			for y := top; y < min(top+rapid.Int32Range(1, 12).Draw(t, "rows"), d.Size.Y); y++ {
				d.Paint(fixed.Cell{X: 1, Y: y}, tile)
			}
			d.Settle()
		}
		if read, _, err := rules.ParseDraft([]byte(d.Text())); err != nil || !slices.Equal(read.Terrain, d.Terrain) {
			t.Fatalf("%v: it has %v for\n%s", err, d.Terrain, d.Text())
		}
	})
}
