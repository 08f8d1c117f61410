// Package paint holds what the layers of a frame share: colours, noise, the
// stage that a frame is set on, and batches of triangles.
// It imports Ebitengine, sim/fixed and render/camera.
package paint

import (
	_ "embed"
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

//go:embed prelude.kage
var prelude string

// Shader compiles the functions of prelude.kage followed by sources. Those are
// part of the program, so an error in them panics.
func Shader(sources ...string) *ebiten.Shader {
	shader, err := ebiten.NewShader([]byte(prelude + strings.Join(sources, "\n")))
	if err != nil {
		panic(err)
	}
	return shader
}

// Buffer returns an image that lives in a texture of its own, so that drawing
// on it never moves or copies another.
func Buffer(size image.Point) *ebiten.Image {
	return ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
}

// Refit returns buffer if it has the given size. Otherwise it frees buffer,
// which may be nil, and returns a new one.
func Refit(buffer *ebiten.Image, size image.Point) *ebiten.Image {
	if buffer != nil && buffer.Bounds().Size() == size {
		return buffer
	}
	Free(buffer)
	return Buffer(size)
}

// Free releases those of the images that are not nil.
func Free(images ...*ebiten.Image) {
	for _, img := range images {
		if img != nil {
			img.Deallocate()
		}
	}
}

// Batch collects the triangles of one draw call, and keeps its memory from
// frame to frame.
type Batch struct {
	Vertices []ebiten.Vertex
	indices  []uint32
}

// Reset empties the batch.
func (b *Batch) Reset() { b.Vertices, b.indices = b.Vertices[:0], b.indices[:0] }

// Quad adds a quad, and returns its corners for the caller to overwrite: top
// left, top right, bottom left, bottom right.
func (b *Batch) Quad() *[4]ebiten.Vertex {
	n := uint32(len(b.Vertices))
	b.indices = append(b.indices, n, n+1, n+2, n+1, n+3, n+2)
	return (*[4]ebiten.Vertex)(b.grow(4))
}

// JoinQuads makes quads of the corners that the caller has appended to Vertices since it was that long.
func (b *Batch) JoinQuads(since int) {
	for n := uint32(since); n < uint32(len(b.Vertices)); n += 4 {
		b.indices = append(b.indices, n, n+1, n+2, n+1, n+3, n+2)
	}
}

// Triangle adds a triangle, and returns its corners for the caller to overwrite.
func (b *Batch) Triangle() *[3]ebiten.Vertex {
	n := uint32(len(b.Vertices))
	b.indices = append(b.indices, n, n+1, n+2)
	return (*[3]ebiten.Vertex)(b.grow(3))
}

// Place moves the triangles from the screen to an image whose pixel p shows the screen's point origin+p×scale.
func (b *Batch) Place(origin image.Point, scale float32) {
	for i := range b.Vertices {
		v := &b.Vertices[i]
		v.DstX, v.DstY = (v.DstX-float32(origin.X))/scale, (v.DstY-float32(origin.Y))/scale
	}
}

func (b *Batch) grow(by int) []ebiten.Vertex {
	n := len(b.Vertices)
	if n+by > cap(b.Vertices) {
		b.Vertices = append(make([]ebiten.Vertex, 0, 2*n+64), b.Vertices...)
	}
	b.Vertices = b.Vertices[:n+by]
	return b.Vertices[n:]
}

// Pass is a shader with the inputs that it is drawn with.
type Pass struct {
	shader  *ebiten.Shader
	options ebiten.DrawTrianglesShaderOptions
}

// NewPass compiles sources as Shader does.
func NewPass(blend ebiten.Blend, sources ...string) *Pass {
	return &Pass{
		shader:  Shader(sources...),
		options: ebiten.DrawTrianglesShaderOptions{Blend: blend, Uniforms: map[string]any{}},
	}
}

// Set gives the shader's variable name a value, until it is set again.
func (p *Pass) Set(name string, values ...float64) {
	held, ok := p.options.Uniforms[name].([]float32)
	if !ok {
		held = make([]float32, len(values))
		p.options.Uniforms[name] = held
	}
	for i, v := range values {
		held[i] = float32(v)
	}
}

// SetBool is Set for 1 or 0.
func (p *Pass) SetBool(name string, on bool) {
	if on {
		p.Set(name, 1)
	} else {
		p.Set(name, 0)
	}
}

// SetColor is Set for a colour.
func (p *Pass) SetColor(name string, c Color) {
	p.Set(name, float64(c[0]), float64(c[1]), float64(c[2]))
}

// Draw draws a batch in one call, which it adds to the stage's count.
func (p *Pass) Draw(s *Stage, dst *ebiten.Image, b *Batch, sources ...*ebiten.Image) {
	s.Calls++
	copy(p.options.Images[:], sources)
	dst.DrawTrianglesShader32(b.Vertices, b.indices, p.shader, &p.options)
}

// Dispose frees the shader.
func (p *Pass) Dispose() { p.shader.Deallocate() }
