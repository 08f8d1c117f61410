package battle

import (
	"cmp"
	"image"
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/render"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// art holds the pictures that the HUD shows.
type art struct {
	colors  []int // of the seats
	icons   *render.Icons
	minimap *ebiten.Image
	// The minimap is drawn again only when one of these changes.
	tick  rules.Tick
	seat  fog.Viewpoint
	fresh bool
}

// minimapTicks is how often the minimap is drawn. A tank crosses about one of its pixels in that time.
const minimapTicks = 4

func (a *art) minimapDue(v *fog.View) bool {
	every := rules.Tick(minimapTicks)
	if v.Outcome.Over {
		every = 1 // no later tick will come
	}
	return !a.fresh || a.tick/every != v.Tick/every || a.seat != v.Seat
}

func (a *art) drawMinimap(r *render.Renderer, f render.Frame) {
	if a.minimap != nil && a.minimapDue(f.View) {
		a.tick, a.seat, a.fresh, f.Fraction = f.View.Tick, f.View.Seat, true, 1
		r.DrawMinimap(a.minimap, a.minimap.Bounds(), f)
	}
}

func (a *art) dispose() {
	if a.minimap != nil {
		a.minimap.Deallocate()
	}
}

// name returns what a seat's player is called.
func (s *Screen) name(seat sim.Seat) string {
	if seat == sim.Neutral {
		return s.T("hud.neutral")
	}
	p := s.players[seat]
	return cmp.Or(p.Name, s.Lang.Or("level."+p.Level, p.Level))
}

func (s *Screen) teamColor(seat sim.Seat) color.RGBA {
	if seat == sim.Neutral {
		return render.TeamColor(-1)
	}
	return render.TeamColor(s.players[seat].Colour)
}

// inkOf returns a seat's colour, made light enough to read on a dark panel.
func (s *Screen) inkOf(seat sim.Seat) ui.Color {
	return ui.ColorOf(s.teamColor(seat)).Mix(ui.White, 0.18)
}

// hudLink is the screen as the HUD sees it.
type hudLink struct{ s *Screen }

func (l hudLink) Do(a keys.Action)             { l.s.do(a) }
func (l hudLink) PointAt(at fixed.Vec)         { l.s.pointAt(at) }
func (l hudLink) Confirm()                     { l.s.confirm() }
func (l hudLink) Name(seat sim.Seat) string    { return l.s.name(seat) }
func (l hudLink) Color(seat sim.Seat) ui.Color { return l.s.inkOf(seat) }

func (l hudLink) Portrait(k *rules.Kind, owner sim.Seat, pixels int) *ebiten.Image {
	s := l.s
	if s.art.icons == nil {
		var err error
		if s.art.icons, err = render.NewIcons(s.view.Rules); err != nil {
			panic(err) // the models are part of the program
		}
	}
	return s.art.icons.Icon(k, s.view.Players[max(owner, 0)].Faction, s.teamColor(owner), pixels)
}

func (l hudLink) Minimap(pixels image.Point) *ebiten.Image {
	a := &l.s.art
	pixels = image.Pt(max(pixels.X, 1), max(pixels.Y, 1))
	if a.minimap == nil || a.minimap.Bounds().Size() != pixels {
		a.dispose()
		a.minimap, a.fresh = ebiten.NewImageWithOptions(image.Rectangle{Max: pixels}, &ebiten.NewImageOptions{Unmanaged: true}), false
	}
	return a.minimap
}
