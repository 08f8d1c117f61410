package render

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/figure"
	"ironstep/render/internal/model"
	"ironstep/render/internal/portrait"
	"ironstep/sim/rules"
)

// maxIcons bounds the cache. Resizing a window asks for every icon at many sizes.
const maxIcons = 512

// Icons pictures the kinds of one set of rules for the interface, from the models that draw them in play.
type Icons struct {
	rules   *rules.Rules
	library *model.Library
	studio  portrait.Studio
	made    map[iconKey]*ebiten.Image
}

type iconKey struct {
	kind    rules.KindID
	faction rules.FactionID
	upgrade string
	team    color.RGBA
	side    int
}

// NewIcons loads the models.
func NewIcons(r *rules.Rules) (*Icons, error) {
	if _, err := model.Load(); err != nil {
		return nil, err
	}
	return &Icons{rules: r, library: figure.Library(r), made: map[iconKey]*ebiten.Image{}}, nil
}

// Icon returns a square picture of a kind on a clear background, side pixels wide. It is made on first use, in a
// few milliseconds, and must not be changed.
func (i *Icons) Icon(k *rules.Kind, faction rules.FactionID, team color.RGBA, side int) *ebiten.Image {
	return i.icon(iconKey{k.Index, faction, "", team, max(side, 1)})
}

// Upgrade is Icon for an upgrade: the first of its kinds, wearing it.
func (i *Icons) Upgrade(u *rules.Upgrade, faction rules.FactionID, team color.RGBA, side int) *ebiten.Image {
	return i.icon(iconKey{u.Kinds[0], faction, u.ID, team, max(side, 1)})
}

func (i *Icons) icon(key iconKey) *ebiten.Image {
	icon := i.made[key]
	if icon == nil {
		if len(i.made) == maxIcons {
			clear(i.made)
		}
		m := figure.ModelFor(i.library, &i.rules.Kinds[key.kind], figure.Look(i.rules, key.faction))
		icon = ebiten.NewImageFromImage(i.studio.Icon(m, m.Upgrade(key.upgrade), key.team, key.side))
		i.made[key] = icon
	}
	return icon
}
