package hud

import (
	"slices"

	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
)

// Watching is what the viewer needs of the HUD. The HUD places its tools, and leaves it room for the rest.
type Watching struct {
	Tools []Tool
	// StandingsHeight is the most that the list of players can use on a phone.
	StandingsHeight float64
	// Transport asks for a bar with the timeline and its buttons.
	Transport bool
}

// TransportRow is the height of a row in the transport bar. A narrow bar has two.
const TransportRow = 44

func (h *HUD) tool(r ui.Rect, tool Tool) {
	if h.Tool(r, tool) {
		h.ask(Do{tool.Action})
	}
}

// transport cuts the timeline's bar from the foot of free, and returns its inside.
func (h *HUD) transport(free *ui.Rect) ui.Rect {
	const oneRowFrom = 520
	if !h.frame.Watching.Transport {
		return ui.Rect{}
	}
	height := float64(TransportRow)
	if free.W < oneRowFrom {
		height *= 2
	}
	r := cutBottom(free, height+2*gap)
	Backing(h.u, r)
	return r.Inset(gap)
}

// onlooker lays out the HUD of someone who only watches.
func (h *HUD) onlooker(w Watching) (l Layout) {
	tools := append(slices.Clip(w.Tools), Tool{Action: keys.ToggleView, Name: "toggle_view", Icon: iconView, Label: h.viewTile().label})
	if Phone(h.u) {
		return h.phoneOnlooker(tools)
	}
	const leastStandings = 330
	free := h.u.Safe
	side := h.sidebarGround(free.CutRight(sidebarWidth))
	h.minimap(cutTop(&side, min(side.W, side.H-leastStandings)))
	row := cutTop(&side, thumb)
	for i, tool := range tools {
		h.tool(row.Column(i, len(tools), gap), tool)
	}
	l.Standings = side

	free = free.Inset(margin)
	top := cutTop(&free, 36)
	h.superweapons(ui.Rect{X: top.Right() - 190, Y: top.Y, W: 190, H: free.H})
	top.CutRight(190 + gap)
	l.Badge = h.statusBar(top, false)
	l.Transport = h.transport(&free)
	h.selectionPanel(&free)
	l.Notices, l.Field = ui.Rect{X: free.X, Y: free.Y, W: min(400, free.W-198), H: free.H}, free
	return l
}

func (h *HUD) phoneOnlooker(tools []Tool) (l Layout) {
	free, upright := h.u.Safe.Inset(margin), h.u.Portrait()
	var bar ui.Rect
	columns, rows := len(tools)+1, 1
	if upright {
		bar = cutBottom(&free, 50)
	} else {
		bar, columns, rows = cutRight(&free, 54), 1, columns
	}
	players := tile{id: "tab.players", icon: ui.IconPeople, label: h.T("hud.players"), title: h.T("hud.players"), selected: h.drawerOpen}
	h.drawerOpen = h.drawerOpen != h.tile(cell(bar, 0, columns, rows), players).Clicked
	for i, tool := range tools {
		h.tool(cell(bar, i+1, columns, rows), tool)
	}
	l.Transport = h.transport(&free)
	if h.drawerOpen {
		var r ui.Rect
		if height := h.frame.Watching.StandingsHeight + 2*gap; upright {
			r = cutBottom(&free, min(free.H*0.62, height))
		} else {
			r = cutRight(&free, sidebarWidth)
			r.H = min(r.H, height)
		}
		Backing(h.u, r)
		l.Standings = r.Inset(gap)
	}
	l.Badge = h.statusBar(cutTop(&free, thumb), true)
	if !h.drawerOpen {
		h.compactSelectionPanel(&free)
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
	l.Notices, l.Field = notices, free
	return l
}
