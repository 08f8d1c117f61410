package figure

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/render/internal/pixels"
	"ironstep/render/rendertest"
	"ironstep/sim/fixed"
)

func TestMain(m *testing.M) { rendertest.Main(m) }

func newPainter(t testing.TB) *Painter {
	t.Helper()
	p, err := NewPainter()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Dispose)
	return p
}

// paint draws figures and their shadows on grass.
func paint(t *testing.T, p *Painter, size image.Point, lens Lens, figures ...Figure) *image.RGBA {
	t.Helper()
	return rendertest.Capture(t, size.X, size.Y, func(dst *ebiten.Image) {
		shader, err := ebiten.NewShader([]byte("//kage:unit pixels\npackage main\n" + Kage + `
			func Fragment(_ vec4, src vec2, color, custom vec4) vec4 {
				if custom.w > 0 {
					return vec4(0, 0, 0.04, 0.45) * shade(src, color, custom)
				}
				return body(src, color, custom)
			}`))
		if err != nil {
			t.Fatal(err)
		}
		var bodies, vertices []ebiten.Vertex
		p.Begin(lens, Unlimited)
		for i := range figures {
			bodies, vertices = p.Append(bodies, vertices, &figures[i])
		}
		for i := range vertices {
			vertices[i].Custom3 = 1
		}
		vertices = append(vertices, bodies...)
		var indices []uint32
		for v := uint32(0); int(v) < len(vertices); v += 4 {
			indices = append(indices, v, v+1, v+2, v+1, v+3, v+2)
		}
		dst.Fill(color.RGBA{111, 148, 64, 255})
		dst.DrawTrianglesShader32(vertices, indices, shader, &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{p.Atlas()}})
	})
}

func TestEachAnimationChangesThePicture(t *testing.T) {
	s := newFixture(t)
	size, lens := image.Pt(200, 200), Lens{Pitch: 0.8, Yaw: 0.4, Zoom: 40}
	later := func(*fog.Entity) { s.Tick += 7 }
	for _, c := range []struct {
		name, kind string
		change     func(*fog.Entity)
	}{
		{"the turret tracks", "light_tank", func(e *fog.Entity) { e.Aim = fixed.QuarterTurn }},
		{"the barrel recoils", "artillery", func(e *fog.Entity) { e.FiredAt = s.Tick }},
		{"infantry walk", "rifleman", func(e *fog.Entity) { e.Moving = true }},
		{"the radar turns", "radar", later},
		{"the derrick pumps", "oil_derrick", later},
		{"the harvester digs", "harvester", func(e *fog.Entity) { e.Digging = true }},
		{"the harvester fills", "harvester", func(e *fog.Entity) { e.Load = fixed.Half }},
		{"the building rises", "factory", func(e *fog.Entity) { e.Built = fixed.Half }},
		{"the factions differ", "barracks", func(e *fog.Entity) { e.Owner = 1 }},
		{"the aircraft climbs", "airship", func(e *fog.Entity) { e.Altitude = fixed.One }},
		{"the wall joins", "wall", func(e *fog.Entity) {
			s.Entities = []fog.Entity{{Kind: e.Kind, Pose: fog.Pose{Pos: fixed.Cell{X: 1}.Centre()}}}
		}},
	} {
		s.Tick = 100
		e := s.entity(c.kind)
		before := paint(t, s.painter, size, lens, s.figure(e, 1))
		if again := paint(t, s.painter, size, lens, s.figure(e, 1)); pixels.Differ(before, again, before.Rect, 0) > 0 {
			t.Errorf("%s: the same entity drew differently", c.name)
		}
		c.change(&e)
		if n := pixels.Differ(before, paint(t, s.painter, size, lens, s.figure(e, 1)), before.Rect, 24); n < 12 {
			t.Errorf("%s: %d pixels changed", c.name, n)
		}
	}
}

func TestRemainsLookDead(t *testing.T) {
	s := newFixture(t)
	size, lens := image.Pt(200, 200), Lens{Pitch: 0.8, Zoom: 40}
	for _, id := range []string{"rifleman", "crawler", "heavy_tank", "refinery"} {
		alive := s.figure(s.entity(id), 1)
		dead := alive
		s.Remains(&dead, s.Rules.Kind(id), 0, fixed.Cell{}, 1)
		if n := pixels.Differ(paint(t, s.painter, size, lens, alive), paint(t, s.painter, size, lens, dead), image.Rectangle{Max: size}, 24); n < 100 {
			t.Errorf("%s: %d pixels changed", id, n)
		}
	}
}

// A picture is turned to fit the heading, so nothing should jump where one picture gives way to the next.
func TestTurningIsSmoothAcrossPictures(t *testing.T) {
	s := newFixture(t)
	size, lens := image.Pt(200, 200), Lens{Pitch: math.Pi / 4, Zoom: 80}
	at := func(facings float32) *image.RGBA {
		f := s.figure(s.entity("strike_jet"), 1)
		f.Heading = facings * 2 * math.Pi / float32(f.Model.Facings)
		return paint(t, s.painter, size, lens, f)
	}
	area := image.Rectangle{Max: size}
	if jump, step := pixels.Differ(at(2.499), at(2.501), area, 40), pixels.Differ(at(2), at(3), area, 40); jump > step/3 {
		t.Errorf("%d pixels jump between pictures that differ by %d", jump, step)
	}
}
