package hud

import (
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/rules"
)

// Tab is a page of cards: Tab(q) is that of the production queue q, and ResearchTab follows them.
type Tab uint8

const (
	// ResearchTab holds the upgrades.
	ResearchTab = Tab(rules.AllQueues)
	// A bar has no room for all tabs at a finger's size. From this one on they then share its last place.
	firstLaterTab = Tab(rules.AircraftQueue)
)

// ID returns the tab's name in widget ids and translation keys.
func (t Tab) ID() string {
	return [keys.Tabs]string{"structures", "defences", "infantry", "vehicles", "aircraft", "ships", "research"}[t]
}

func (t Tab) icon() ui.Icon {
	return [keys.Tabs]ui.Icon{iconStructure, iconDefence, iconInfantry, iconVehicle, iconAircraft, iconShip, iconResearch}[t]
}

func (t Tab) queue() rules.Queue {
	if t == ResearchTab {
		return rules.NoQueue
	}
	return rules.Queue(t)
}

// offered lists the tabs of the match. Those of ships and of research are left out where they could never be of use.
func (h *HUD) offered() []Tab {
	tabs := make([]Tab, 0, keys.Tabs)
	for t := range firstLaterTab + 1 {
		tabs = append(tabs, t)
	}
	if h.ships {
		tabs = append(tabs, Tab(rules.ShipQueue))
	}
	if len(h.view.Rules.Upgrades) > 0 {
		tabs = append(tabs, ResearchTab)
	}
	return tabs
}

// foldsTabs reports whether the later tabs share one place in the bar.
func (h *HUD) foldsTabs() bool {
	return (Phone(h.u) || h.u.In.Touch) && len(h.offered()) > int(firstLaterTab)+1
}

func (h *HUD) showsLaterTabs() bool { return h.foldsTabs() && h.tab >= firstLaterTab }

// barLength returns how many places tabBar fills.
func (h *HUD) barLength() int {
	if h.foldsTabs() {
		return int(firstLaterTab) + 1
	}
	return len(h.offered())
}

func (h *HUD) tabBar(place func(int) ui.Rect) {
	tabs := h.offered()
	for i, t := range tabs[:h.barLength()] {
		if t < firstLaterTab || !h.foldsTabs() {
			h.tabButton(place(i), t, h.shows(t) && Phone(h.u))
			continue
		}
		more := tile{id: "tab.more", icon: iconMore, label: h.T("short.more"), title: h.T("hud.more_tabs"), selected: h.tab >= t && h.shows(h.tab)}
		if h.tile(place(i), more).Clicked {
			h.showTab(max(h.tab, t))
			h.drawerOpen = Phone(h.u) && !more.selected
		}
	}
}

// laterTabs cuts their row from the top of r, while one of them is on show in a folded bar.
func (h *HUD) laterTabs(r *ui.Rect, height float64) {
	if !h.showsLaterTabs() {
		return
	}
	row, tabs := cutTop(r, height), h.offered()[firstLaterTab:]
	for i, t := range tabs {
		h.tabButton(row.Column(i, len(tabs), gap), t, false)
	}
}

func (h *HUD) shows(t Tab) bool { return h.tab == t && (h.drawerOpen || !Phone(h.u)) }

// tabButton shows a tab's cards or, if it closes, hides a phone's drawer.
func (h *HUD) tabButton(r ui.Rect, tab Tab, closes bool) {
	u, id := h.u, tab.ID()
	t := tile{id: "tab." + id, icon: tab.icon(), title: h.T("queue." + id), selected: h.shows(tab), key: h.Keys.Label(keys.BuildTab + keys.Action(tab))}
	if Phone(u) {
		t.label = h.T("short." + id)
	}
	if tab != ResearchTab && h.me().Holdings.ProducersOf(tab.queue()) == 0 {
		t.tint = ui.Faint
	}
	if h.tile(r, t).Clicked {
		h.showTab(tab)
		h.drawerOpen = Phone(u) && !closes
	}
	switch head, busy := h.head(tab); {
	case head.State == command.Ready:
		u.Plate(r, ui.Corner, ui.Good.Alpha(0.05), ui.Good.Alpha(0.15+0.3*Pulse(u.In.Now)))
		u.Outline(r, ui.Corner, 2, ui.Good)
	case busy:
		Meter(u, ui.Rect{X: r.X + 2, Y: r.Bottom() - 4, W: r.W - 8, H: 2}, rig.Cells(head.Progress), progressColor(head.State))
	}
}

// head returns how the first thing that a tab has queued stands. That of research has no Kind.
func (h *HUD) head(tab Tab) (head command.Item, busy bool) {
	if tab != ResearchTab {
		return command.Head(h.view, tab.queue())
	}
	if projects := h.me().Research; len(projects) > 0 {
		return command.Item{State: command.Building, Progress: projects[0].Progress}, true
	}
	return head, false
}

func (h *HUD) showTab(t Tab) { h.tab, h.tabChosen, h.drawerOpen, h.page = t, true, Phone(h.u), 0 }

// suggestTab keeps to the first tab that can make anything, until the player chooses one. A mission may have no headquarters.
func (h *HUD) suggestTab() {
	if h.tabChosen || !h.playing() {
		return
	}
	for t := range ResearchTab {
		if h.me().Holdings.ProducersOf(t.queue()) > 0 && len(command.Catalogue(h.items[:0], h.view, t.queue())) > 0 {
			h.tab = t
			return
		}
	}
}

// Queue returns the production queue whose cards are in view, or NoQueue.
func (h *HUD) Queue() rules.Queue {
	if !h.shows(h.tab) {
		return rules.NoQueue
	}
	return h.tab.queue()
}

// TurnTo makes q the queue on show, without opening a phone's drawer.
func (h *HUD) TurnTo(q rules.Queue) { h.tab, h.tabChosen = Tab(q), true }
