package figure

import (
	"image"
	"image/color"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/rendertest"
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
