package hud

import (
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// Booth fills the HUD of someone who only watches. The HUD decides where its parts stand.
type Booth interface {
	// Badge tells what is being watched, from the left of r.
	Badge(r ui.Rect)
	Tools() []Tool
	// Table lists the players. TableHeight is the most that it can use on a phone.
	Table(r ui.Rect)
	TableHeight() float64
	// Transport cuts the timeline from the foot of free.
	Transport(free *ui.Rect)
}

// Tool is the button of an action. Name is the action's, in ids and translations.
type Tool struct {
	Action             keys.Action
	Name               string
	Icon               ui.Icon
	Label              string
	Selected, Disabled bool
}

// Tool places a booth's button.
func (h *HUD) Tool(r ui.Rect, tool Tool) {
	t := h.keyed(tool.Action, tool.Name, tool.Icon)
	t.label, t.selected, t.disabled = tool.Label, tool.Selected, tool.Disabled
	h.button(r, tool.Action, t)
}

// Portrait draws a kind's picture for a booth.
func (h *HUD) Portrait(r ui.Rect, k *rules.Kind, owner sim.Seat) { h.portrait(r, k, owner, ui.White) }

// onlooker lays out the HUD round a booth.
func (h *HUD) onlooker(b Booth) Room {
	tools := append(b.Tools(), Tool{Action: keys.ToggleView, Name: "toggle_view", Icon: iconView, Label: h.viewTile().label})
	if Phone(h.u) {
		return h.phoneOnlooker(b, tools)
	}
	const leastTable = 330
	free := h.u.Safe
	side := h.sidebarGround(free.CutRight(sidebarWidth))
	h.minimap(cutTop(&side, min(side.W, side.H-leastTable)))
	row := cutTop(&side, thumb)
	for i, tool := range tools {
		h.Tool(row.Column(i, len(tools), gap), tool)
	}
	b.Table(side)

	free = free.Inset(margin)
	top := cutTop(&free, 36)
	h.superweapons(ui.Rect{X: top.Right() - 190, Y: top.Y, W: 190, H: free.H})
	top.CutRight(190 + gap)
	b.Badge(h.statusBar(top, false))
	b.Transport(&free)
	h.deck(&free)
	return Room{Notices: ui.Rect{X: free.X, Y: free.Y, W: min(400, free.W-198), H: free.H}, Field: free}
}

func (h *HUD) phoneOnlooker(b Booth, tools []Tool) Room {
	free, upright := h.u.Safe.Inset(margin), h.u.Portrait()
	var bar ui.Rect
	columns, rows := len(tools)+1, 1
	if upright {
		bar = cutBottom(&free, 50)
	} else {
		bar, columns, rows = cutRight(&free, 54), 1, columns
	}
	players := tile{id: "tab.players", icon: ui.IconPeople, label: h.T("hud.players"), title: h.T("hud.players"), selected: h.Drawer}
	h.Drawer = h.Drawer != h.tile(cell(bar, 0, columns, rows), players).Clicked
	for i, tool := range tools {
		h.Tool(cell(bar, i+1, columns, rows), tool)
	}
	b.Transport(&free)
	if h.Drawer {
		var r ui.Rect
		if height := b.TableHeight() + 2*gap; upright {
			r = cutBottom(&free, min(free.H*0.62, height))
		} else {
			r = cutRight(&free, sidebarWidth)
			r.H = min(r.H, height)
		}
		Backing(h.u, r)
		b.Table(r.Inset(gap))
	}
	b.Badge(h.statusBar(cutTop(&free, thumb), true))
	if !h.Drawer {
		h.compactDeck(&free)
	}
	notices := free
	var corner ui.Rect
	if upright {
		corner = cutRight(&notices, min(free.W*0.3, 180))
	} else {
		corner = cutLeft(&notices, 108)
	}
	h.cornerMap(&corner)
	h.superweapons(corner)
	notices.W = min(notices.W, 440)
	return Room{Notices: notices, Field: free}
}
