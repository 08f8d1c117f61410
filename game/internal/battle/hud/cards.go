package hud

import (
	"strconv"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// batch is how many items a click with Shift queues or cancels.
const batch = 5

// shown returns the cards of the tab on show, and whether there are more on other pages. Only
// a player's own rules have more than fit.
func (h *HUD) shown() (items []command.Item, paged bool) {
	h.items = command.Catalogue(h.items[:0], h.view, h.queue)
	for i, item := range h.items {
		h.items[i] = item.After(h.view, h.frame.Waiting)
	}
	if len(h.items) <= keys.Slots {
		return h.items, false
	}
	const perPage = keys.Slots - 1
	first := h.page % rowsFor(len(h.items), perPage) * perPage
	return h.items[first:min(first+perPage, len(h.items))], true
}

func (h *HUD) cardRows(columns int) int {
	items, paged := h.shown()
	if paged {
		return rowsFor(keys.Slots, columns)
	}
	return max(1, rowsFor(len(items), columns))
}

// Key answers the keys of the tabs and the cards, and ignores all others. The View must be a player's.
func (h *HUD) Key(a keys.Action, f Frame) []Intent {
	h.frame = f
	if i, ok := a.Index(keys.BuildTab, keys.Tabs); ok {
		h.showTab(rules.Queue(i))
		if head, busy := command.Head(h.view, h.queue); busy && head.After(h.view, h.frame.Waiting).State == command.Ready {
			h.more(head)
		}
	}
	if i, ok := a.Index(keys.BuildSlot, keys.Slots); ok {
		if items, _ := h.shown(); i < len(items) {
			h.more(items[i])
		}
	}
	return h.asked()
}

func (h *HUD) count() int32 {
	if h.u.In.Mods&input.Shift != 0 {
		return batch
	}
	return 1
}

func (h *HUD) more(item command.Item) { h.ask(More{item, h.count()}) }

func (h *HUD) cards(r ui.Rect, columns, rows int) {
	items, paged := h.shown()
	for i := range columns * rows {
		at := cell(r, i, columns, rows)
		switch {
		case i < len(items):
			h.card(at, items[i], h.Keys.Label(keys.BuildSlot+keys.Action(i)))
		case paged && i == keys.Slots-1:
			if h.tile(at, tile{id: "build.more", icon: iconMore, label: h.T("short.more"), title: h.T("short.more")}).Clicked {
				h.page++
			}
		default:
			h.u.Plate(at, ui.Corner, ui.Well.Alpha(0.4), ui.Well.Alpha(0.4))
		}
	}
}

func (h *HUD) card(r ui.Rect, item command.Item, key string) {
	u, k := h.u, item.Kind
	response := h.press("build."+k.ID, r)
	u.Describe(h.Kind(k), item.State == command.Locked, item.State == command.Ready)
	if response.Clicked {
		h.more(item)
	} else if response.RightClicked {
		h.ask(Less{item, h.count()})
	}

	sky, tint, ink, price := ui.Color(0x3b4f66ff).Mix(ui.White, 0.12*response.Glow), ui.White, ui.Ink, ui.Accent
	if item.State == command.Locked {
		sky, tint, ink, price = ui.Raised.Alpha(0.5), 0x59616dc0, ui.Faint, ui.Faint
	} else if k.Cost > h.me().Credits {
		price = ui.Bad
	}
	u.Plate(r, ui.Corner, sky, ui.Night.Mix(sky, 0.35))
	picture := r
	foot := picture.CutBottom(28).Pad(1, 2)
	h.portrait(ui.Rect{X: picture.X, Y: picture.Y + 2, W: picture.W, H: picture.H + 2}, k, h.frame.Selection.Seat(), tint)
	name := ui.Style{Size: 11, Bold: r.W > 68, Color: ink, Align: ui.Center, Shadow: true}
	for name.Size > 9 && u.Measure(h.Kind(k), name) > foot.W {
		name.Size, name.Bold = name.Size-0.5, false
	}
	u.Text(foot.Row(0, 2, 0), h.Kind(k), name)

	edge, under, style := ui.Edge.Mix(ui.Ink, 0.4*response.Glow), foot.Row(1, 2, 0), ui.Style{Size: 10.5, Bold: true, Color: price, Align: ui.Center}
	switch item.State {
	case command.Ready:
		edge, style.Color = ui.Good, ui.Good
		u.Plate(r, ui.Corner, ui.Good.Alpha(0.04), ui.Good.Alpha(0.08+0.2*Pulse(u.In.Now)))
		u.Text(under, h.T("hud.ready"), style)
	case command.Building, command.Paused:
		edge = progressColor(item)
		done := rig.Cells(item.Progress)
		u.Fill(ui.Rect{X: picture.X + picture.W*done, Y: picture.Y + 1, W: picture.W * (1 - done), H: picture.H}, ui.Night.Alpha(0.5))
		Meter(u, under.Centered(under.W-10, 5), done, edge)
	default:
		u.Text(under, Amount(k.Cost), style)
	}
	switch item.State {
	case command.Paused:
		u.Icon(IconPause, picture.Centered(22, 22), ui.Ink)
	case command.Locked:
		u.Icon(ui.IconLock, ui.Rect{X: r.X + 4, Y: r.Y + 4, W: 12, H: 12}, ui.Faint)
	}
	if flash := h.frame.Flash; flash.Kind == k {
		u.Plate(r, ui.Corner, ui.White.Alpha(0.3*flash.Strength), ui.White.Alpha(0.1*flash.Strength))
	}
	u.Outline(r, ui.Corner, 1, edge)
	if item.Queued > 1 || item.State == command.Waiting {
		badge(u, r, strconv.Itoa(item.Queued), ui.Accent)
	}
	h.keyCap(r, key)
	if response.Tip {
		h.tip(r, h.Kind(k), key, h.about(item))
	}
}

// about is a card's tooltip.
func (h *HUD) about(item command.Item) []tipLine {
	k := item.Kind
	facts := h.T("tip.cost", Amount(k.Cost), (k.BuildTicks+rules.TicksPerSecond-1)/rules.TicksPerSecond)
	if k.Power > 0 {
		facts += h.T("tip.makes_power", k.Power)
	} else if k.Power < 0 {
		facts += h.T("tip.uses_power", -k.Power)
	}
	lines := []tipLine{{facts, ui.Accent}, {h.Lang.Or("about."+k.ID, ""), ui.Ink}}
	strong, weak := h.matchups(k)
	if strong != "" {
		lines = append(lines, tipLine{h.T("tip.strong", strong), ui.Good})
	}
	if weak != "" {
		lines = append(lines, tipLine{text: h.T("tip.weak", weak)})
	}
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
