package model

import (
	"fmt"
	"io/fs"
	"reflect"
	"strings"
	"testing"

	"ironstep/assets"
)

func mustReadMod(t *testing.T, text string) *Mod {
	t.Helper()
	mod, faults := ReadMod("version 1\n" + text)
	if faults != nil {
		t.Fatal(faults)
	}
	return mod
}

func meshOf(m *Model) (points []Vec, colours []Vec) {
	var mesh Mesh
	mesh.BuildWhole(m, Pose{})
	for _, f := range mesh.Faces {
		colours = append(colours, f.Material.Colour)
	}
	return mesh.Points, colours
}

func TestAModReplacesAndAddsModelsAndLeavesTheGamesOwn(t *testing.T) {
	mod := mustReadMod(t, "model light_tank\nbox team 0 0 0 1 1 1\nmodel new\nbox hull 0 0 0 1 1 1")
	if got := mod.Library.Variants("light_tank", "foundry"); len(got) != 1 || got[0] != mod.Models[0] || !mod.Library.Knows("hq") {
		t.Errorf("the mod's light tank is %v", got)
	}
	if base := standard(); base.Knows("new") || base.Variants("light_tank", "foundry")[0] == mod.Models[0] || mod.Models[0].Parts[0].ID < base.Parts {
		t.Error("the game's own library has changed, or shares a part's id")
	}
}

func TestAModLooksTheSameAfterTheGamesOwnPiecesChange(t *testing.T) {
	const old = "version 1\nmaterial a colour=111111\ndefine bolt\nbox a 0 0 0 .1 .1 .1\ndefine wheel\nuse bolt 1 0 0 around=3\n" +
		"look one\nmaterial b colour=222222\ndefine bolt\nball b 0 0 0 .2\nlook two\nmaterial b colour=333333\ndefine bolt\ncyl b 0 0 0 .2 .2\ndefine spare\n"
	const text = "version 1\nlook one\nmodel m\nuse wheel 0 0 0\nuse bolt 0 0 1\nlook two\nmodel m\nuse bolt 0 0 0\nlook other\nmodel m\nuse bolt 0 0 0"
	x := newIndexer()
	if err := x.file("old", old); err != nil {
		t.Fatal(err)
	}
	written, faults := readMod(x.scope, text)
	if faults != nil {
		t.Fatal(faults)
	}
	if _, faults := ReadMod(text); faults == nil || strings.Contains(written.Borrowed, "spare") {
		t.Fatalf("today's files have the old pieces, or too much is borrowed:\n%s", written.Borrowed)
	}
	for i, m := range OpenMod(text, written.Borrowed).Models {
		points, colours := meshOf(m)
		if wantPoints, wantColours := meshOf(written.Models[i]); !reflect.DeepEqual(points, wantPoints) || !reflect.DeepEqual(colours, wantColours) {
			t.Errorf("model %d has changed", i)
		}
	}
	if With(text, "version 1") != standard() {
		t.Error("models that cannot be read do not give way to the game's own")
	}
}

func TestAModsFaultsNameTheirLines(t *testing.T) {
	const box = "box team 0 0 0 1 1 1"
	for text, want := range map[string]string{
		"model a\nbox mauve 0 0 0 1 1 1":                                           `3 no material is called "mauve"`,
		"model a\nblob\nmodel b\nuse x 0 0 0":                                      `3 unknown statement "blob"; 5 "x" is not defined`,
		"define d\nblob\nmodel a\nuse d 0 0 0":                                     `3 unknown statement "blob"`,
		"model a":                                                                  "2 model a: its first part has no solid",
		"model a\nbox team 0 0 0 20 1 1":                                           "2 model a: it must stay within",
		"model a\n" + box + " recoil:move=700":                                     "2 model a: it must stay within",
		"model a\n" + box + " if=fill scale=700\n" + box:                           "2 model a: it must stay within",
		"model a\nbox team 0 0 0 2 2 2 repeat=64,0 around=2":                       "2 model a: it costs",
		"model a\nball team 0 0 0 .1 sides=64 rings=64 around=3":                   "2 model a: it has more than 6000 points",
		"define d\n" + strings.Repeat("ball team 0 0 0 1 sides=64 rings=64\n", 70): "41 the models have more than 160000 points",
		strings.Repeat("model a\n"+box+"\n", 65):                                   "130 there are more than 64 models",
		"model a\n" + strings.Repeat("part p 0 0\n", 256):                          "2 the models have more than 256 parts",
	} {
		_, faults := ReadMod("version 1\n" + text)
		var got []string
		for _, f := range faults {
			got = append(got, fmt.Sprint(f.Line, " ", f.Cause))
		}
		if !strings.HasPrefix(strings.Join(got, "; "), want) {
			t.Errorf("%.60q gives %q; want %q", text, got, want)
		}
	}
}

// The limits are above what users bring if each of the game's own models takes at most half of them.
func TestTheGamesOwnModelsAreWellWithinAModsLimits(t *testing.T) {
	x := newIndexer() // a library of its own, since admit sets the spans
	names, _ := fs.Glob(assets.Models, "models/*.model")
	for _, name := range names {
		text, _ := assets.Models.ReadFile(name)
		if err := x.file(name, string(text)); err != nil {
			t.Fatal(err)
		}
	}
	models, err := x.library.All()
	if err != nil {
		t.Fatal(err)
	}
	var mostPoints int
	var mostCost, mostSpan float32
	for _, m := range models {
		a := new(allowance)
		if err := a.admit(m, 0); err != nil {
			t.Errorf("%s: %v", m.Name, err)
		}
		points, _ := meshOf(m)
		mostPoints, mostCost = max(mostPoints, len(points)), max(mostCost, a.cost(m))
		for _, part := range m.Parts {
			mostSpan = max(mostSpan, part.Span)
		}
	}
	t.Logf("at most %d points, a cost of %.0f and a span of %.1f", mostPoints, mostCost, mostSpan)
	if 2*mostPoints > maxModelPoints || 2*mostCost > maxBakingCost || 2*mostSpan > maxModelSpan {
		t.Error("that is over half of a limit")
	}
}

func BenchmarkReadMod(b *testing.B) {
	for name, text := range map[string]string{
		"small":   sample,
		"largest": "version 1\n" + strings.Repeat("model a\nball team 0 0 0 .1 sides=38 rings=64\n", maxModModels),
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, faults := ReadMod(text); faults != nil {
					b.Fatal(faults)
				}
			}
		})
	}
}
