package model

import (
	"fmt"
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

func parse(texts ...string) ([]*Model, error) {
	x := newIndexer()
	for _, text := range texts {
		if err := x.file("sample", text); err != nil {
			return nil, err
		}
	}
	return x.library.All()
}

func mustParse(t *testing.T, text string) *Model {
	t.Helper()
	models, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return models[0]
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
		head + "ball m 0 0 0 1 with=a without=b":      `no option "without"`,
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
	models, err := library.All()
	if err != nil {
		t.Fatal(err)
	}
	for _, m := range models {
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

const boat = `version 1
material m colour=808080
model boat afloat
box m 0 0 -1  2 1 1.5
box m 0 0 .5  1 1 1 with=tower
box m 0 0 3  1 1 .5 without=tower
part gun 0 0 aims
box m 0 0 2  1 1 2 with=long_gun
box m 0 0 1  1 1 1
`

func TestUpgradesAddAndRemoveSolids(t *testing.T) {
	m := mustParse(t, boat)
	hull, gun := m.Parts[0], m.Parts[1]
	top := func(part *Part, upgrades Upgrades) (z float32) {
		var mesh Mesh
		mesh.Build(part, part.Frame(&Pose{Upgrades: upgrades}))
		for _, f := range mesh.Faces[:mesh.Shown] {
			z = max(z, mesh.Points[f.Corners[0]].Z)
		}
		return z
	}
	tower, longGun := m.Upgrade("tower"), m.Upgrade("long_gun")
	got := []float32{top(hull, 0), top(hull, tower), top(hull, longGun), top(gun, tower), top(gun, tower|longGun)}
	if want := []float32{3.5, 1.5, 3.5, 2, 4}; !slices.Equal(got, want) || m.Upgrade("unheard_of") != 0 {
		t.Errorf("the parts are %v high, want %v", got, want)
	}
	many := head
	for i := range maxUpgrades + 1 {
		many += fmt.Sprintf("part p 0 0\nball m 0 0 0 1 with=u%d\n", i)
	}
	if _, err := parse(many); err == nil || !strings.Contains(err.Error(), "more than 8 upgrades") {
		t.Errorf("too many upgrades give %v", err)
	}
}

func TestWaterHidesMoreOfAShipAsItSinks(t *testing.T) {
	m := mustParse(t, "version 1\nmaterial m colour=808080\nmodel boat afloat\nbox m 0 0 -1  2 1 1.5")
	var mesh Mesh
	last := float32(math.Inf(1))
	for _, sunk := range []float32{0, 0.7, 0.85, 1} {
		mesh.BuildWhole(m, Pose{Sunk: sunk})
		// The cut lies in a plane through the origin, so leaving it open does not change the volume.
		above := volume(&mesh)
		if low, _ := bounds(mesh.Points); low.Z < 0 || above >= last || sunk == 0 && !near(above, 1, 1e-4) || sunk == 1 && above > 0.1 {
			t.Errorf("%v sunk, %v of it is above water, after %v, and its lowest point is at %v", sunk, above, last, low.Z)
		}
		last = above
	}
}

func TestAModelIsReadOnlyWhenAskedFor(t *testing.T) {
	x := newIndexer()
	if err := x.file("sample", head+"ball m 0 0 0 1\npart p 0 0\nmodel broken\ncone m\nmodel c\nball m 0 0 0 1"); err != nil {
		t.Fatal(err)
	}
	if c := x.library.Variants("c", ""); len(c) != 1 || c[0].Parts[0].ID != 3 || x.library.Parts != 4 {
		t.Errorf("read %+v, of %d parts", c, x.library.Parts)
	}
	if _, err := x.library.All(); err == nil || !strings.Contains(err.Error(), `sample: line 7: unknown statement "cone"`) {
		t.Errorf("reading all gives %v", err)
	}
}

// BenchmarkLoad measures what starting costs, and what reading every model would.
func BenchmarkLoad(b *testing.B) {
	for _, all := range []bool{false, true} {
		b.Run(fmt.Sprint("all=", all), func(b *testing.B) {
			for b.Loop() {
				library, err := load()
				if err == nil && all {
					_, err = library.All()
				}
				if err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	base, err := fs.ReadFile(assets.Models, "models/base.model")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(base))
	f.Add(boat)
	const pointsPerCut = 7 // the waterline may add two points to each of a solid's triangles
	f.Fuzz(func(t *testing.T, text string) {
		models, err := parse(text)
		if err != nil {
			return
		}
		var mesh Mesh
		for _, m := range models {
			for _, part := range m.Parts {
				for _, frame := range []int{part.Frames() / 2, part.Frames() - 2, part.Frames() - 1} {
					if mesh.Build(part, frame); len(mesh.Points) > pointsPerCut*maxPoints*len(m.Parts) {
						t.Fatalf("%d points", len(mesh.Points))
					}
				}
			}
		}
	})
}

func TestReleasedModelFilesStillOpen(t *testing.T) {
	var texts []string
	for _, name := range []string{"base", "neutral"} {
		text, err := os.ReadFile("testdata/0a6d5e1/" + name + ".model")
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	models, err := parse(texts...)
	if err != nil {
		t.Fatal(err)
	}
	derrick := models[0]
	if derrick.Look != "neutral" || derrick.Facings != 64 || derrick.Cells != 2 || len(derrick.Chimneys) != 1 || derrick.Height < 1.8 {
		t.Errorf("the derrick is %+v", derrick)
	}
}
