package hud

import (
	"strconv"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// tabStatus is the bar under the cards.
func (h *HUD) tabStatus(r ui.Rect) {
	if h.tab == ResearchTab {
		h.researchBar(r)
	} else {
		h.queueBar(r, h.tab.queue())
	}
}

// queueBar tells what the queue on show is doing, and pauses, repeats and cancels it.
func (h *HUD) queueBar(r ui.Rect, q rules.Queue) {
	queue := h.me().Queue(q)
	head, busy := command.Head(h.view, q)
	button := func(name string, icon ui.Icon, on, enabled bool) bool {
		return h.queueButton(&r, name, icon, on, enabled)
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
	if q >= rules.InfantryQueue && len(h.items) > 0 && button("repeat", iconRepeat, queue.Repeats(), true) {
		on := int32(1)
		if queue.Repeats() {
			on = 0
		}
		h.ask(Manage{sim.Repeat, h.items[0].Kind, on})
	}

	if !busy {
		h.work(r, "", 0, 0)
		return
	}
	total := 0
	for _, job := range queue.Jobs {
		total += int(job.Count)
	}
	h.work(r, h.Kind(head.Kind), head.Progress, total)
}

// researchBar tells what is being researched, and cancels the last that was asked for.
func (h *HUD) researchBar(r ui.Rect) {
	projects, upgrades := h.me().Research, h.view.Rules.Upgrades
	if h.queueButton(&r, "cancel", ui.IconClose, false, len(projects) > 0) {
		h.ask(Research{sim.CancelResearch, &upgrades[projects[len(projects)-1].Upgrade]})
	}
	if len(projects) == 0 {
		h.work(r, "", 0, 0)
		return
	}
	h.work(r, h.Upgrade(&upgrades[projects[0].Upgrade]), projects[0].Progress, len(projects))
}

// queueButton cuts a button from the right of a bar, and reports a click.
func (h *HUD) queueButton(bar *ui.Rect, name string, icon ui.Icon, on, enabled bool) bool {
	t := tile{id: "queue." + name, icon: icon, title: h.T("queue." + name), help: h.T("help." + name), selected: on, disabled: !enabled}
	return h.tile(cutRight(bar, bar.H), t).Clicked
}

// work names the first of the total things that the tab on show has queued, with how far it has got.
func (h *HUD) work(r ui.Rect, first string, progress fixed.Num, total int) {
	h.u.Sunken(r)
	r = r.Pad(8, 3)
	if total == 0 {
		h.u.Text(r.Row(0, 2, 0), h.T("queue."+h.tab.ID()), ui.Style{Size: 12, Bold: true, Color: ui.Dim})
		h.u.Text(r.Row(1, 2, 0), h.T("queue.idle"), ui.Style{Size: 11, Color: ui.Faint})
		return
	}
	status := strconv.Itoa(int(100*rig.Cells(progress))) + "%"
	if total > 1 {
		status += "  +" + strconv.Itoa(total-1)
	}
	h.u.Text(r.Row(0, 2, 0), first, ui.Style{Size: 12, Bold: true})
	h.u.Text(r.Row(1, 2, 0), status, ui.Style{Size: 11, Color: ui.Dim, Tabular: true})
}
