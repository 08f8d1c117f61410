package hud

import (
	"strconv"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// aboutKind is what every tooltip says of a kind: what it is for, its figures, and what it beats.
func (h *HUD) aboutKind(k *rules.Kind) []tipLine {
	lines := []tipLine{{h.About(k.ID, k.Texts), ui.Ink}}
	for _, text := range h.Figures(k) {
		lines = append(lines, tipLine{text, ui.Info})
	}
	if k.Ability != nil {
		lines = append(lines, tipLine{h.T("tip.ability", h.Ability(k.Ability)), ui.Info})
	}
	strong, weak := h.matchups(k)
	if strong != "" {
		lines = append(lines, tipLine{h.T("tip.strong", strong), ui.Good})
	}
	if weak != "" {
		lines = append(lines, tipLine{text: h.T("tip.weak", weak)})
	}
	return lines
}

// aboutItem is the tooltip of a kind's card. Its figures include the player's upgrades.
func (h *HUD) aboutItem(item command.Item) []tipLine {
	k := item.Kind
	lines := append([]tipLine{{h.Price(k), ui.Accent}}, h.aboutKind(k.With(h.me().Upgrades))...)
	switch {
	case item.State == command.Ready:
		lines = append(lines, tipLine{h.T("tip.place"), ui.Good})
	case item.Refusal != sim.Accepted:
		lines = append(lines, tipLine{h.Refusal(h.view, sim.Produce, k, item.Refusal), ui.Bad})
	case k.Power < 0 && h.me().PowerUsed-k.Power > h.me().PowerMade:
		lines = append(lines, tipLine{h.T("tip.short_of_power"), ui.Bad})
	case !h.u.In.Touch:
		lines = append(lines, tipLine{h.T("tip.clicks", batch), ui.Faint})
	}
	return lines
}

func (h *HUD) aboutStudy(study command.Study) []tipLine {
	u := study.Upgrade
	lines := []tipLine{{h.T("tip.cost", Amount(u.Cost), seconds(u.Ticks)), ui.Accent}, {h.About(u.ID, u.Texts), ui.Ink}}
	var rivals []string
	for i := range h.view.Rules.Upgrades {
		if other := &h.view.Rules.Upgrades[i]; u.Excludes.Has(other.Index) {
			rivals = append(rivals, h.Upgrade(other))
		}
	}
	if rivals != nil {
		lines = append(lines, tipLine{h.T("tip.excludes", h.list(rivals)), ui.Info})
	}
	switch {
	case study.State == command.Locked:
		lines = append(lines, tipLine{h.whyNot(study), ui.Bad})
	case study.State == command.Ready:
		lines = append(lines, tipLine{h.whyNot(study), ui.Good})
	case study.Queued() && !h.u.In.Touch:
		lines = append(lines, tipLine{h.T("tip.cancel"), ui.Faint})
	}
	return lines
}

// aboard lists a carrier's passengers by kind.
func (h *HUD) aboard(e *fog.Entity) tipLine {
	var counts [rules.MaxKinds]int
	for _, p := range e.Passengers {
		counts[p.Kind.Index]++
	}
	var names []string
	for i, n := range counts {
		if n > 0 {
			names = append(names, h.Kind(&h.view.Rules.Kinds[i])+" ×"+strconv.Itoa(n))
		}
	}
	return tipLine{h.list(names), ui.Accent}
}
