package hud

import (
	"slices"
	"strconv"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// This file has what a grand battle shows in place of funds, tabs and things to build.

func (h *HUD) grand() bool { return h.view.Options.GrandBattle > 0 }

// fielded lists the kinds that the player has had in this match, so that a card keeps its place and its key.
func (h *HUD) fielded() []*rules.Kind {
	for i := range h.view.Rules.Kinds {
		if k := &h.view.Rules.Kinds[i]; h.me().Holdings.Owned[i] > 0 && k.Class != rules.Building && !slices.Contains(h.army, k) && len(h.army) < keys.Slots {
			h.army = append(h.army, k)
		}
	}
	return h.army
}

// armyCards has a card for each kind of the player's, which selects all of them.
func (h *HUD) armyCards(r ui.Rect, columns, rows int) {
	for i, k := range h.fielded() {
		at, key, left := cell(r, i, columns, rows), h.Keys.Label(keys.BuildSlot+keys.Action(i)), int(h.me().Holdings.Owned[k.Index])
		c := card{
			id: "army." + k.ID, name: h.Kind(k), key: key, caption: strconv.Itoa(left), state: command.Available,
			picture: func(r ui.Rect, tint ui.Color) { h.portrait(r, k, h.frame.Selection.Seat(), tint) },
		}
		response := h.card(at, c)
		if response.Clicked {
			h.muster(k)
		}
		if response.Tip {
			h.tip(at, h.Kind(k), key, []tipLine{{text: h.T("grand.card_tip")}})
		}
	}
}

func (h *HUD) muster(k *rules.Kind) {
	h.drawerOpen = false
	h.ask(SelectKind{k, h.u.In.Mods&input.Shift != 0})
}

// armyTab opens and closes a phone's drawer of cards.
func (h *HUD) armyTab(r ui.Rect) {
	if h.tile(r, tile{id: "tab.army", icon: iconVehicle, label: h.T("grand.kinds"), title: h.T("grand.kinds"), selected: h.drawerOpen}).Clicked {
		h.drawerOpen = !h.drawerOpen
	}
}

// strength shows how many units the player has left, and the point at which they break.
func (h *HUD) strength(r ui.Rect) {
	u, me, left := h.u, h.me(), 0
	for _, k := range h.fielded() {
		left += int(me.Holdings.Owned[k.Index])
	}
	u.Sunken(r)
	if h.press("strength", r).Tip {
		h.tip(r, h.T("grand.strength"), "", []tipLine{{text: h.T("grand.strength_tip", sim.RoutPercent)}})
	}
	u.Describe(strconv.Itoa(left), false, false)
	r = r.Centered(r.W-18, 28)
	bar, share := r.CutBottom(6), float64(left)/float64(max(left+int(me.Stats.Losses), 1))
	Meter(u, bar, share, HealthColor(share))
	u.Fill(ui.Rect{X: bar.X + bar.W*sim.RoutPercent/100, Y: bar.Y - 1, W: 2, H: bar.H + 2}, ui.White)
	r.CutLeft(u.Text(r, Amount(rules.Credits(left)), ui.Style{Size: 17, Bold: true, Color: ui.Accent, Tabular: true}) + gap)
	u.Text(r, h.T("grand.kills", Amount(rules.Credits(me.Stats.Kills))), ui.Style{Size: 12, Color: ui.Dim, Align: ui.Right, Tabular: true})
}
