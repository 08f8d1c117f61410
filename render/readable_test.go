package render

import (
	"image"
	"math"
	"slices"
	"testing"

	"ironstep/fog"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// teamSignal returns how much the pixels of an area change when the two sides swap colours. Effects take
// no team colour, so it measures how much of the units there can be seen.
func teamSignal(s *set, f Frame, events []sim.Event, age rules.Tick, areas []image.Rectangle) []float64 {
	f.Colors = []int{0, 1}
	a := s.aged(f, age, events...)()
	f.Colors = []int{1, 0}
	b := s.aged(f, age, events...)()
	signals := make([]float64, len(areas))
	for i, area := range areas {
		area = area.Intersect(a.Rect)
		for y := area.Min.Y; y < area.Max.Y; y++ {
			for j := a.PixOffset(area.Min.X, y); j < a.PixOffset(area.Max.X, y); j++ {
				signals[i] += math.Abs(float64(a.Pix[j]) - float64(b.Pix[j]))
			}
		}
	}
	return signals
}

// A salvo lands on a handful of units, and a tank and a building blow up among them.
func TestUnitsShowThroughFireAndSmoke(t *testing.T) {
	const leastShare = 0.7
	s := newSet(t, openGround(32), "temperate")
	for i, kind := range []string{"light_tank", "rifleman", "gun_turret", "heavy_tank", "rocketeer", "crawler"} {
		s.spawn(sim.Seat(i%2), kind, 14+2*int32(i%3), 15+2*int32(i/3))
	}
	s.play(1)
	var salvo []sim.Event
	for _, e := range s.view.Entities {
		shell := sim.Event{Type: sim.Impact, Weapon: s.weapon(rules.Lob), At: e.Pos}
		salvo = append(salvo, shell, sim.Event{Type: sim.Died, Kind: s.kind("heavy_tank").Index, At: e.Pos.Add(fixed.Vec{Y: fixed.Half}), Seat: sim.Neutral})
	}
	salvo = append(salvo, sim.Event{Type: sim.Died, Kind: s.kind("factory").Index, At: fixed.Cell{X: 16, Y: 16}.Centre(), Seat: sim.Neutral})
	for name, pitch := range map[string]float64{"flat": 0, "tilted": camera.TiltedPitch} {
		f := s.frame(shotWidth, shotHeight, 16.5, 16, 40)
		f.Camera.Pitch = pitch
		s.renderer.Arrange(f)
		var areas []image.Rectangle
		for _, e := range s.view.Entities {
			bounds, _ := s.renderer.Bounds(e.ID)
			areas = append(areas, bounds)
		}
		// Wrecks take team colour too, so only what the living add to them counts.
		entities, clear := s.view.Entities, teamSignal(s, f, nil, 0, areas)
		for _, age := range []rules.Tick{2, 12, 36} {
			all := teamSignal(s, f, salvo, age, areas)
			s.view.Entities = []fog.Entity{}
			wrecks := teamSignal(s, f, salvo, age, areas)
			s.view.Entities = entities
			shares := make([]float64, len(areas))
			for i := range shares {
				shares[i] = (all[i] - wrecks[i]) / clear[i]
			}
			t.Logf("%s, after %d ticks: %.2f", name, age, shares)
			if least := slices.Min(shares); !(least >= leastShare) {
				t.Errorf("%s, after %d ticks, only %.0f%% of a %s shows", name, age, 100*least, entities[slices.Index(shares, least)].Kind.ID)
			}
		}
	}
}
