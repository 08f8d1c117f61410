package render

import (
	"image"
	"testing"

	"ironstep/fog"
	"ironstep/render/camera"
	"ironstep/render/internal/pixels"
	"ironstep/sim"
)

// paraded has a kind for each shape of symbol. The last needs water.
var paraded = []string{"rifleman", "heavy_tank", "artillery", "flak_truck", "base_truck", "strike_jet", "gunboat"}

// symbolParade stands the paraded kinds two cells apart from x=12, and a power plant behind them.
func symbolParade(t testing.TB) *set {
	s := newSet(t, strait(), "temperate")
	for i, kind := range paraded {
		s.spawn(meridian, kind, 12+2*int32(i), 8+2*int32(i/(len(paraded)-1)))
	}
	s.spawn(meridian, "power_plant", 26, 5)
	s.play(1)
	return s
}

func TestSymbolsTellUseHealthAndSelection(t *testing.T) {
	s := symbolParade(t)
	const tank sim.ID = 2
	figures := s.overhead(20, 8, 20)
	f := figures
	f.Symbols = true
	onTank, onPlant := around(f, 14.5, 8.5, 0, 0.6), around(f, 27, 6, 0, 0.8)
	s.subtest(t, "only units", func(t *testing.T) { pair(t, s.shooter(f), s.shooter(figures), onTank, onPlant) })
	s.subtest(t, "health", func(t *testing.T) {
		pair(t, s.altered(f, func(v *fog.View) { v.Entity(tank).HP /= 2 }), s.shooter(f), onTank, onPlant)
	})
	s.subtest(t, "selection", func(t *testing.T) {
		selected := f
		selected.Marks.Selected = []sim.ID{tank}
		pair(t, s.shooter(selected), s.shooter(f), onTank, onPlant)
	})

	// Each kind in turn takes the tank's place.
	var seen []*image.RGBA
	for i, id := range paraded {
		picture := s.altered(f, func(v *fog.View) { e := v.Entity(tank); e.Kind, e.HP = s.kind(id), s.kind(id).HP })()
		for j, other := range seen {
			if s.renderer.match.looks[s.kind(id).Index].Shape == s.renderer.match.looks[s.kind(paraded[j]).Index].Shape ||
				pixels.Differ(picture, other, onTank, 24) < 20 {
				t.Errorf("%s looks like %s", paraded[i], paraded[j])
			}
		}
		seen = append(seen, picture)
	}
}

func TestASymbolIsPickedWhereItIsDrawn(t *testing.T) {
	s := symbolParade(t)
	f := s.frame(shotWidth, shotHeight, 20, 8, 14)
	f.Symbols = true
	s.renderer.Arrange(f)
	s.renderer.compose(&f, High.level())
	corners := s.renderer.symbols.batch.Vertices
	picked := map[sim.ID]bool{}
	for i := 0; i < len(corners); i += 3 {
		picked[s.renderer.Pick(camera.Point{X: float64(corners[i].DstX - corners[i].SrcX), Y: float64(corners[i].DstY - corners[i].SrcY)})] = true
	}
	if delete(picked, 0); len(picked) != len(paraded) {
		t.Errorf("the symbols pick %v", picked)
	}
	if ids := s.renderer.AppendFigures(nil); len(ids) == 0 || s.view.Entity(ids[0]).Kind.ID != "power_plant" {
		t.Errorf("the figures are %v", ids)
	}
}
