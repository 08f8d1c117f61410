package render

import (
	"image/color"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/render/internal/model"
	"ironstep/render/internal/portrait"
	"ironstep/sim/rules"
)

// Turntable pictures the models that a set of rules brings, from all sides.
type Turntable struct {
	models []*model.Model
	studio portrait.Studio
}

// NewTurntable loads the rules' own models. It has none if they cannot be read.
func NewTurntable(r *rules.Rules) *Turntable {
	t := new(Turntable)
	if mod := model.OpenMod(r.Models.Text, r.Models.Borrowed); mod != nil {
		t.models = mod.Models
	}
	return t
}

// Names lists the models in the order of their text. A name repeats for each look or variant.
func (t *Turntable) Names() []string {
	names := make([]string, len(t.models))
	for i, m := range t.models {
		names[i] = m.Name
	}
	return names
}

// Picture makes a square picture of the model at an index of Names, after a part of a turn. It is slow.
func (t *Turntable) Picture(index int, turn float64, team color.RGBA, side int) *ebiten.Image {
	return ebiten.NewImageFromImage(t.studio.Turned(t.models[index], float32(turn), team, max(side, 1)))
}
