package picture

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/render"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Portraits makes the pictures of one match's kinds as they are asked for. The zero value is ready.
type Portraits struct{ icons *render.Icons }

// Of returns the square picture of a kind in its owner's livery.
func (p *Portraits) Of(v *fog.View, k *rules.Kind, owner sim.Seat, paint color.RGBA, pixels int) *ebiten.Image {
	if p.icons == nil {
		var err error
		if p.icons, err = render.NewIcons(v.Rules); err != nil {
			panic(err) // the models are part of the program
		}
	}
	return p.icons.Icon(k, v.Players[max(owner, 0)].Faction, paint, pixels)
}
