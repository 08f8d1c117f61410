package hud

import (
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
)

// sidebarGround draws the column at the right of a large screen, and returns its inside.
func (h *HUD) sidebarGround(r ui.Rect) ui.Rect {
	u := h.u
	ground := ui.Rect{X: r.X, W: u.Screen.W - r.X, H: u.Screen.H}
	u.Block(ground)
	u.GradientX(ui.Rect{X: r.X - 14, W: 14, H: ground.H}, ui.Black.Alpha(0), ui.Black.Alpha(0.35))
	u.Gradient(ground, ui.Night.Mix(ui.Raised, 0.5), ui.Night.Mix(ui.Raised, 0.2))
	u.Fill(ui.Rect{X: r.X, W: 1, H: ground.H}, ui.Edge)
	return r.Inset(margin)
}

func (h *HUD) sidebar(r ui.Rect) {
	const row, leastCards = 38, 232
	r = h.sidebarGround(r)
	h.minimap(cutTop(&r, min(r.W, r.H-4*(row+2*gap)-leastCards)))
	h.funds(cutTop(&r, row+gap))
	tools := cutTop(&r, row)
	if h.grand() {
		h.viewTools(tools.Column(0, 2, gap), tools.Column(1, 2, gap))
		r.CutTop(gap)
		rows := max(h.cardRows(3), 3)
		h.armyCards(r.CutTop(min(r.H, span(rows, 96))), 3, rows)
		return
	}
	h.buildingTools(tools.Column(0, 4, gap), tools.Column(1, 4, gap))
	h.viewTools(tools.Column(2, 4, gap), tools.Column(3, 4, gap))
	r.CutTop(gap)
	tabs, n := cutTop(&r, row+gap), h.barLength()
	h.tabBar(func(i int) ui.Rect { return tabs.Column(i, n, gap) })
	h.laterTabs(&r, row)
	rows := max(h.cardRows(3), 3)
	h.cards(cutTop(&r, min(r.H-row-gap, span(rows, 96))), 3, rows)
	h.tabStatus(r.CutTop(row))
}

func (h *HUD) buildingTools(repairAt, sellAt ui.Rect) {
	tool := func(r ui.Rect, a keys.Action, verb sim.Verb) {
		icon, _ := VerbLook(verb)
		t := h.labelled(a, verb.String(), icon)
		t.selected = h.frame.Tool.Verb == verb
		h.button(r, a, t)
	}
	tool(repairAt, keys.Repair, sim.Repair)
	tool(sellAt, keys.Sell, sim.Sell)
}

func (h *HUD) viewTools(pingAt, viewAt ui.Rect) {
	ping := h.labelled(keys.Ping, "ping", IconPing)
	ping.selected = h.frame.Pinging
	h.button(pingAt, keys.Ping, ping)
	h.button(viewAt, keys.ToggleView, h.viewTile())
}

// viewTile is labelled with the view that it leads to.
func (h *HUD) viewTile() tile {
	view := h.keyed(keys.ToggleView, "toggle_view", iconView)
	if view.label = h.T("short.flat"); h.frame.Flat {
		view.label = h.T("short.tilted")
	}
	return view
}

// tabs is a phone's bar of queues and building tools.
func (h *HUD) tabs(r ui.Rect, vertical bool) {
	if h.grand() {
		h.armyTab(r.CutTop(min(r.H, 50)))
		return
	}
	n := h.barLength() + 2
	at := func(i int) ui.Rect {
		if vertical {
			return r.Row(i, n, gap)
		}
		return r.Column(i, n, gap)
	}
	h.tabBar(at)
	h.buildingTools(at(n-2), at(n-1))
}

// DrawerOpen reports whether a phone's cards, or its list of players, cover part of the battlefield.
func (h *HUD) DrawerOpen() bool { return h.drawerOpen }

// CloseDrawer gives the battlefield back.
func (h *HUD) CloseDrawer() { h.drawerOpen = false }

func (h *HUD) drawerHeight(columns int, cardHeight float64) float64 {
	height := span(h.cardRows(columns), cardHeight) + thumb + 3*gap
	if h.showsLaterTabs() {
		height += thumb + gap
	}
	return height
}

// drawer holds a phone's cards.
func (h *HUD) drawer(r ui.Rect, columns int) {
	Backing(h.u, r)
	r = r.Inset(gap)
	if h.grand() {
		h.armyCards(r, columns, h.cardRows(columns))
		return
	}
	h.tabStatus(cutBottom(&r, thumb))
	h.laterTabs(&r, thumb)
	h.cards(r, columns, h.cardRows(columns))
}
