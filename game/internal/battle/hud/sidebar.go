package hud

import (
	"strconv"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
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
	h.buildingTools(tools.Column(0, 4, gap), tools.Column(1, 4, gap))
	h.viewTools(tools.Column(2, 4, gap), tools.Column(3, 4, gap))
	r.CutTop(gap)
	tabs := cutTop(&r, row+gap)
	for q := range rules.Queue(h.tabCount()) {
		h.tab(tabs.Column(int(q), h.tabCount(), gap), q)
	}
	h.cards(cutTop(&r, min(r.H-row-gap, span(3, 96))), 3, 3)
	h.queueBar(r.CutTop(row))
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
	n := h.tabCount() + 2
	at := func(i int) ui.Rect {
		if vertical {
			return r.Row(i, n, gap)
		}
		return r.Column(i, n, gap)
	}
	for q := range rules.Queue(h.tabCount()) {
		h.tab(at(int(q)), q)
	}
	h.buildingTools(at(n-2), at(n-1))
}

// tabCount returns how many queues have a tab. That of ships, the last, comes with a shipyard.
func (h *HUD) tabCount() int {
	if h.me().Holdings.ProducersOf(rules.ShipQueue) > 0 || h.queue == rules.ShipQueue {
		return rules.AllQueues
	}
	return int(rules.ShipQueue)
}

func (h *HUD) tab(r ui.Rect, q rules.Queue) {
	u, id := h.u, QueueID(q)
	t := tile{
		id: "tab." + id, icon: queueIcon(q), title: h.T("queue." + id),
		selected: h.queue == q && (h.drawerOpen || !Phone(u)),
	}
	if int(q) < keys.Tabs {
		t.key = h.Keys.Label(keys.BuildTab + keys.Action(q))
	}
	if Phone(u) {
		t.label = h.T("short." + id)
	}
	if h.me().Holdings.ProducersOf(q) == 0 {
		t.tint = ui.Faint
	}
	if h.tile(r, t).Clicked {
		h.showTab(q)
		h.drawerOpen = Phone(u) && !t.selected
	}
	head, busy := command.Head(h.view, q)
	switch {
	case head.State == command.Ready:
		u.Plate(r, ui.Corner, ui.Good.Alpha(0.05), ui.Good.Alpha(0.15+0.3*Pulse(u.In.Now)))
		u.Outline(r, ui.Corner, 2, ui.Good)
	case busy:
		Meter(u, ui.Rect{X: r.X + 2, Y: r.Bottom() - 4, W: r.W - 8, H: 2}, rig.Cells(head.Progress), progressColor(head))
	}
}

func (h *HUD) showTab(q rules.Queue) { h.queue, h.drawerOpen, h.page = q, Phone(h.u), 0 }

// Queue returns the production queue whose cards are in view, or NoQueue.
func (h *HUD) Queue() rules.Queue {
	if Phone(h.u) && !h.drawerOpen {
		return rules.NoQueue
	}
	return h.queue
}

// TurnTo makes q the queue on show, without opening a phone's drawer.
func (h *HUD) TurnTo(q rules.Queue) { h.queue = q }

// DrawerOpen reports whether a phone's cards, or its list of players, cover part of the battlefield.
func (h *HUD) DrawerOpen() bool { return h.drawerOpen }

// CloseDrawer gives the battlefield back.
func (h *HUD) CloseDrawer() { h.drawerOpen = false }

func progressColor(item command.Item) ui.Color {
	if item.State == command.Paused {
		return ui.Dim
	}
	return ui.Accent
}

func (h *HUD) drawerHeight(columns int, cardHeight float64) float64 {
	return span(h.cardRows(columns), cardHeight) + thumb + 3*gap
}

// drawer holds a phone's cards.
func (h *HUD) drawer(r ui.Rect, columns int) {
	Backing(h.u, r)
	r = r.Inset(gap)
	h.queueBar(cutBottom(&r, thumb))
	h.cards(r, columns, h.cardRows(columns))
}

// queueBar tells what the queue on show is doing, and pauses, repeats and cancels it.
func (h *HUD) queueBar(r ui.Rect) {
	queue := h.me().Queue(h.queue)
	head, busy := command.Head(h.view, h.queue)
	button := func(name string, icon ui.Icon, on, enabled bool) bool {
		t := tile{id: "queue." + name, icon: icon, title: h.T("queue." + name), help: h.T("help." + name), selected: on, disabled: !enabled}
		return h.tile(cutRight(&r, r.H), t).Clicked
	}
	if button("cancel", ui.IconClose, false, busy) {
		last := queue.Jobs[len(queue.Jobs)-1]
		h.ask(Manage{sim.Cancel, &h.view.Rules.Kinds[last.Kind], 1})
	}
	if queue.Paused() && busy {
		if button("resume", ui.IconPlay, true, true) {
			h.ask(Manage{sim.Resume, head.Kind, 0})
		}
	} else if button("pause", IconPause, false, busy && head.State != command.Ready) {
		h.ask(Manage{sim.Pause, head.Kind, 0})
	}
	if h.queue >= rules.InfantryQueue && len(h.items) > 0 && button("repeat", iconRepeat, queue.Repeats(), true) {
		on := int32(1)
		if queue.Repeats() {
			on = 0
		}
		h.ask(Manage{sim.Repeat, h.items[0].Kind, on})
	}

	h.u.Sunken(r)
	r = r.Pad(8, 3)
	if !busy {
		h.u.Text(r.Row(0, 2, 0), h.T("queue."+QueueID(h.queue)), ui.Style{Size: 12, Bold: true, Color: ui.Dim})
		h.u.Text(r.Row(1, 2, 0), h.T("queue.idle"), ui.Style{Size: 11, Color: ui.Faint})
		return
	}
	total := 0
	for _, job := range queue.Jobs {
		total += int(job.Count)
	}
	status := strconv.Itoa(int(100*rig.Cells(head.Progress))) + "%"
	if total > 1 {
		status += "  +" + strconv.Itoa(total-1)
	}
	h.u.Text(r.Row(0, 2, 0), h.Kind(head.Kind), ui.Style{Size: 12, Bold: true})
	h.u.Text(r.Row(1, 2, 0), status, ui.Style{Size: 11, Color: ui.Dim, Tabular: true})
}
