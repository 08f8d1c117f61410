package page

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/render"
	"ironstep/sim/rules"
)

// maxPictures bounds the cache, which every new seed of a random map adds to.
const maxPictures = 48

// pictureKey is a map by its text, or a unit in a colour at a size.
type pictureKey struct {
	mapText      string
	unit         *rules.Kind
	colour, side int
}

// Pictures makes previews and portraits, which are slow, one in each frame.
type Pictures struct {
	made    map[pictureKey]*ebiten.Image
	next    func()
	turning turning
	icons   *render.Icons
	rules   *rules.Rules // those of icons
}

// draw shows a picture if it has been made, and otherwise asks for it.
func (p *Pictures) draw(u *ui.UI, r ui.Rect, key pictureKey, paint func() *ebiten.Image) {
	if picture, made := p.made[key]; picture != nil {
		u.Image(picture, r, ui.White)
	} else if !made {
		p.Ask(u, func() { p.made[key] = paint() })
	}
}

// Ask has some painting done in the next frame, unless other work has been asked for first. Ask in every pass until it is done.
func (p *Pictures) Ask(u *ui.UI, paint func()) {
	if p.next == nil {
		p.next = paint
		u.Redraw()
	}
}

// Work makes the picture that was asked for first.
func (p *Pictures) Work() {
	if p.next == nil {
		return
	}
	if p.made == nil || len(p.made) == maxPictures {
		p.made = map[pictureKey]*ebiten.Image{}
	}
	p.next()
	p.next = nil
}

// Map fits a map's preview into r, and returns where it lies.
func (p *Pictures) Map(u *ui.UI, r ui.Rect, m *rules.Map) ui.Rect {
	cell := min(r.W/float64(m.Size.X), r.H/float64(m.Size.Y))
	r = r.Centered(cell*float64(m.Size.X), cell*float64(m.Size.Y))
	p.draw(u, r, pictureKey{mapText: m.Source}, func() *ebiten.Image { return ebiten.NewImageFromImage(render.Preview(m)) })
	u.Outline(r, 0, 1, ui.Edge)
	return r
}

// Portrait shows one of a faction's own units in the square r.
func (p *Pictures) Portrait(u *ui.UI, r ui.Rect, set *rules.Rules, unit *rules.Kind, colour int) {
	side := int(r.W * u.Scale)
	p.draw(u, r, pictureKey{unit: unit, colour: colour, side: side}, func() *ebiten.Image {
		if p.rules != set {
			icons, err := render.NewIcons(set)
			if err != nil {
				return nil
			}
			p.icons, p.rules = icons, set
		}
		return p.icons.Icon(unit, unit.Faction, render.TeamColor(colour), side)
	})
}

// Waiting reports that a picture has been asked for, and is not made yet.
func (p *Pictures) Waiting() bool { return p.next != nil }
