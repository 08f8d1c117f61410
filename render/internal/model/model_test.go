package model

import (
	"io/fs"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"ironstep/assets"
)

// sample is a file of version 1 that uses every statement.
const sample = `version 1
material iron colour=404040 gloss=.5 rivets=.3
look pale
material paint colour=ffffff team
define leg
rod iron 0 0 0  0 0 .5  .1
model walker facings=16
use leg 0 .25 0 mirror stride:pitch=30   # a comment
group 0 0 .5
  box paint 0 0 0  1 .6 .25 bevel=.05 cut=.1
  slab iron 0 .2  0 0 .3 0 0 .2
  plate iron 0 .1  0 0 .3 0 0 .2 if=fill
end
chimney 0 0 1
part turret .25 0 aims
cyl iron .25 0 .75  .1 .1
dome iron .25 0 .85  .1 .15
ball iron .25 0 .8  .1
hoop iron .25 0 .8  .1 .02
lathe iron .25 0 .75  0 .1 .2 0
tube iron .25 0 .8  0 .05 .5 .05 recoil:move=-.1,0,0
muzzle .75 0 .8
`

func parse(text string) (*Library, error) {
	p := newParser()
	return p.library, p.file(text)
}

func mustParse(t *testing.T, text string) *Model {
	t.Helper()
	library, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return library.Models[0]
}

func near(a, b, within float32) bool { return a-b <= within && b-a <= within }

func TestSampleOfVersionOne(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", "  \r\n")} {
		m := mustParse(t, text)
		if m.Name != "walker" || m.Look != "pale" || m.Facings != 16 || len(m.Parts) != 2 || len(m.Chimneys) != 1 || !near(m.Height, 1, 1e-4) {
			t.Fatalf("read %+v", m)
		}
		hull, turret := m.Parts[0], m.Parts[1]
		if !hull.Moves(Stride) || !hull.Moves(Fill) || hull.Moves(Recoil) || !turret.Moves(Recoil) || !turret.Aims {
			t.Errorf("the hull moves by %v and the turret by %v", hull.channels, turret.channels)
		}
		if want := []Vec{{0.5, 0, 0.8}}; !slices.Equal(turret.Muzzles, want) {
			t.Errorf("muzzles at %v, want %v", turret.Muzzles, want)
		}
	}
}

const head = "version 1\nmaterial m colour=808080\nmodel a\n"

func TestFaultsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"version 2":                                   `line 1: the file must start with "version 1"`,
		"version 1\nball m 0 0 0 1":                   `line 2: "ball" outside a model`,
		"version 1\nmaterial m colour=red":            "colour=RRGGBB",
		"version 1\ndefine a\nuse a 0 0 0":            `"a" is not defined`,
		head + "cone m 0 0 0":                         `line 4: unknown statement "cone"`,
		head + "box m 0 0 0 1 1":                      "box needs 1 more numbers",
		head + "ball m 0 0 0 1 1":                     "too many numbers",
		head + "ball m 0 0 0 1e9":                     `"1e9" is not a number`,
		head + "ball m 0 0 0 1 scale=NaN":             `"NaN" is not a number`,
		head + "ball m 0 0 0 1 shiny":                 `no option "shiny"`,
		head + "ball m 0 0 0 1 sides=2":               "sides must be a whole number from 3",
		head + "ball m 0 0 0 1 if=raining":            `no channel is called "raining"`,
		head + "ball gold 0 0 0 1":                    `no material is called "gold"`,
		head + "group 0 0 0":                          "a group has no end",
		head + "end":                                  "no group is open",
		head + "ball m 0 0 0 1 around=64 repeat=64,1": "more than 40000 points",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

// volume is positive only if the faces are wound to look outward.
func volume(mesh *Mesh) (sum float32) {
	for _, f := range mesh.Faces {
		sum += mesh.Points[f.Corners[0]].Dot(mesh.Points[f.Corners[1]].cross(mesh.Points[f.Corners[2]])) / 6
	}
	return sum
}

func TestSolidsAreClosedAndFaceOutward(t *testing.T) {
	for shape, want := range map[string]float32{
		"box m 1 2 3  1 2 3":                           6,
		"box m 1 2 3  2 2 3 top=0":                     4,
		"box m 1 2 3  1 1 1 mirror flip roll=30":       4,
		"box m 1 2 3  1 1 1 around=3 repeat=2,0,0,2":   6,
		"plate m 1 2  0 0 0 1 1 0":                     1,
		"slab m 1 2  0 0 1 0 0 1":                      1,
		"slab m 1 2  0 0 0 1 1 0 scale=-1,1,1":         1,
		"cyl m 1 2 3  1 1 sides=64":                    math.Pi,
		"rod m 1 1 1  1 4 5  1 sides=64 mirror":        10 * math.Pi,
		"tube m 1 2 3  0 1 3 0 sides=64":               math.Pi,
		"ball m 1 2 3  1 sides=64 rings=32":            4 * math.Pi / 3,
		"dome m 1 2 3  1 1 sides=64 rings=16 pitch=40": 2 * math.Pi / 3,
	} {
		var mesh Mesh
		mesh.Build(mustParse(t, head+shape).Parts[0], 0)
		if got := volume(&mesh); !near(got, want, want/100) {
			t.Errorf("%s has a volume of %v, want %v", shape, got, want)
		}
		for _, f := range mesh.Faces {
			a, b, c := mesh.Points[f.Corners[0]], mesh.Points[f.Corners[1]], mesh.Points[f.Corners[2]]
			if b.Sub(a).cross(c.Sub(a)).Dot(f.Normals[0]) < -1e-6 {
				t.Fatalf("%s has a normal that points inward", shape)
			}
		}
	}
}

func TestFramesAndPosesAgree(t *testing.T) {
	library, err := Load()
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range library.Models {
		for _, part := range m.Parts {
			if part.Pose(0) != (Pose{}) || part.Reach == 0 {
				t.Errorf("%s: frame 0 is %+v, and reaches %v", m.Name, part.Pose(0), part.Reach)
			}
			for frame := range part.Frames() {
				if pose := part.Pose(frame); part.Frame(&pose) != frame {
					t.Errorf("%s: frame %d shows %+v, which is frame %d", m.Name, frame, pose, part.Frame(&pose))
				}
			}
		}
	}
}

func TestConstructionRises(t *testing.T) {
	m := mustParse(t, sample)
	var mesh Mesh
	var last float32
	for _, unbuilt := range []float32{1, 0.7, 0.4, 0.2, 0} {
		mesh.BuildWhole(m, Pose{Unbuilt: unbuilt})
		_, high := bounds(mesh.Points)
		if high.Z <= last {
			t.Errorf("%v unbuilt is %v high, after %v", unbuilt, high.Z, last)
		}
		last = high.Z
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	base, err := fs.ReadFile(assets.Models, "models/base.model")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(base))
	f.Fuzz(func(t *testing.T, text string) {
		library, err := parse(text)
		if err != nil {
			return
		}
		var mesh Mesh
		for _, m := range library.Models {
			for _, part := range m.Parts {
				for _, frame := range []int{part.Frames() / 2, part.Frames() - 2, part.Frames() - 1} {
					if mesh.Build(part, frame); len(mesh.Points) > maxPoints*len(m.Parts) {
						t.Fatalf("%d points", len(mesh.Points))
					}
				}
			}
		}
	})
}

func TestReleasedModelFilesStillOpen(t *testing.T) {
	p := newParser()
	for _, name := range []string{"base", "neutral"} {
		text, err := os.ReadFile("testdata/0a6d5e1/" + name + ".model")
		if err == nil {
			err = p.file(string(text))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	derrick := p.library.named["oil_derrick"][0]
	if derrick.Look != "neutral" || derrick.Facings != 64 || derrick.Cells != 2 || len(derrick.Chimneys) != 1 || derrick.Height < 1.8 {
		t.Errorf("the derrick is %+v", derrick)
	}
}
