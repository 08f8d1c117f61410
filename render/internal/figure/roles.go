package figure

import (
	"slices"

	"ironstep/render/internal/model"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// How far past its collision radius a vehicle's corners may reach, and a ship's bow. A larger model is shrunk to fit.
const overhang, bowOverhang = 1.4, 1.85

// role is a model, fitted to a kind.
type role struct {
	model *model.Model
	scale float32
	// upgrades holds the rules' upgrade for each of the model's, in order. One that the rules lack is empty.
	upgrades []rules.UpgradeSet
}

// worn returns those of a set of upgrades that show on the model.
func (r *role) worn(set rules.UpgradeSet) (shown model.Upgrades) {
	for i, u := range r.upgrades {
		if set&u != 0 {
			shown |= 1 << i
		}
	}
	return shown
}

// roles picks the models of a match, each when its kind first shows.
type roles struct {
	library *model.Library
	rules   *rules.Rules
	theme   string
	picked  [][]role // the variants, by kind and then faction; AnyFaction comes first
}

func newRoles(library *model.Library, r *rules.Rules, theme string) roles {
	return roles{library, r, theme, make([][]role, len(r.Kinds)*(len(r.Factions)+1))}
}

// of returns the role of a kind of a faction's. The cell chooses among a building's variants.
func (r *roles) of(k *rules.Kind, faction rules.FactionID, at fixed.Cell) *role {
	variants := &r.picked[int(k.Index)*(len(r.rules.Factions)+1)+int(faction-rules.AnyFaction)]
	if *variants == nil {
		*variants = r.pick(k, faction)
	}
	if len(*variants) == 1 {
		return &(*variants)[0]
	}
	const rowSeed = 1021 // more than a map's width
	luck := (model.Scatter(uint32(at.Y*rowSeed+at.X)) + 1) / 2
	return &(*variants)[min(int(luck*float32(len(*variants))), len(*variants)-1)]
}

// pick prefers a building in the look of the map's theme, which stays the same whoever holds it.
func (r *roles) pick(k *rules.Kind, faction rules.FactionID) (variants []role) {
	if k.Class != rules.Building || !r.library.Has(k.Model, r.theme) {
		return []role{r.fit(ModelFor(r.library, k, Look(r.rules, faction)), k)}
	}
	for _, m := range r.library.Variants(k.Model, r.theme) {
		variants = append(variants, r.fit(m, k))
	}
	return variants
}

func (r *roles) fit(m *model.Model, k *rules.Kind) role {
	part := role{m, 1, make([]rules.UpgradeSet, len(m.Upgrades))}
	for _, u := range r.rules.Upgrades {
		if i := slices.Index(m.Upgrades, u.ID); i >= 0 {
			part.upgrades[i] = u.Index.Set()
		}
	}
	switch {
	case k.Class == rules.Building:
		part.scale = float32(min(k.Size.X, k.Size.Y)) / float32(m.Cells)
	case m.Afloat:
		part.scale = min(bowOverhang*cells(k.Radius)/m.Radius, 1)
	case k.Class == rules.Vehicle:
		part.scale = min(overhang*cells(k.Radius)/m.Radius, 1)
	}
	return part
}
