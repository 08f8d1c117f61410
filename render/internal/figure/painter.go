package figure

import (
	"image"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/atlas"
	"ironstep/render/internal/model"
)

// Budgets for Begin.
const (
	// FrameBudget is the work that a frame may spend on pictures. While stand-ins are plainly wrong, it may take two.
	FrameBudget = 500_000
	// Unlimited makes every picture exact at once, for stills.
	Unlimited = atlas.Unlimited
)

// The atlas is one texture of this size: 64 MiB.
const atlasWidth, atlasHeight = 4096, 4096

// Painter turns figures into quads. Each frame, call Begin, Append each figure, and draw the quads with Atlas as
// source 0 and a shader that includes Kage.
type Painter struct {
	quads
	scenery *model.Library // the game's own
	library *model.Library // with the match's
	props   map[string][]*model.Model
	texture *ebiten.Image
	paced   float64 // the time of the last call to Pace
}

type texture struct{ image *ebiten.Image }

func (t texture) Write(area image.Rectangle, pix []byte) {
	t.image.SubImage(area).(*ebiten.Image).WritePixels(pix)
}

// NewPainter loads the models and makes an empty atlas.
func NewPainter() (*Painter, error) {
	library, err := model.Load()
	if err != nil {
		return nil, err
	}
	bounds := image.Rect(0, 0, atlasWidth, atlasHeight)
	p := &Painter{scenery: library, props: map[string][]*model.Model{}}
	p.texture = ebiten.NewImageWithOptions(bounds, &ebiten.NewImageOptions{Unmanaged: true})
	p.use(library)
	return p, nil
}

// use empties the atlas if the library is another than the last.
func (p *Painter) use(library *model.Library) {
	if p.library != library {
		p.library, p.pictures = library, atlas.New(library, texture{p.texture}, p.texture.Bounds().Max)
	}
}

// Dispose frees the atlas. The painter cannot be used afterwards.
func (p *Painter) Dispose() { p.texture.Deallocate() }

// Atlas returns the image that the quads sample.
func (p *Painter) Atlas() *ebiten.Image { return p.texture }

// Pace stretches a frame's budget when frames come less than 30 a second, up to eight times, so that pictures
// take no longer to sharpen on a slow display. seconds is the real time of this frame.
func (p *Painter) Pace(budget int, seconds float64) int {
	stretch := min(max((seconds-p.paced)*30, 1), 8)
	p.paced = seconds
	return int(float64(budget) * stretch)
}

// Props returns the variants of a prop, named "ore" or, with its theme, "tree.snow".
func (p *Painter) Props(name string) []*model.Model {
	if p.props[name] == nil {
		plain, look, _ := strings.Cut(name, ".")
		if p.props[name] = p.scenery.Variants(plain, look); p.props[name] == nil {
			panic("figure: no model is called " + plain)
		}
	}
	return p.props[name]
}
