package hud

import (
	"cmp"
	"slices"
	"strconv"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

// batch is how many items a click with Shift queues or cancels.
const batch = 5

// deal lists the cards of the tab on show, in h.studies or h.items, and returns how many there are.
func (h *HUD) deal() int {
	if h.grand() {
		return len(h.fielded())
	}
	if h.tab == ResearchTab {
		h.studies = command.Syllabus(h.studies[:0], h.view)
		for i, study := range h.studies {
			h.studies[i] = study.After(h.frame.Waiting)
		}
		return len(h.studies)
	}
	h.items = command.Catalogue(h.items[:0], h.view, h.tab.queue())
	for i, item := range h.items {
		h.items[i] = item.After(h.view, h.frame.Waiting)
	}
	return len(h.items)
}

func (h *HUD) cardRows(columns int) int { return max(1, rowsFor(min(h.deal(), keys.Slots), columns)) }

// Key answers the keys of the tabs and the cards, and ignores all others. The View must be a player's.
// A card's key is that of its place in the whole tab, whichever page is on show.
func (h *HUD) Key(a keys.Action, f Frame) []Intent {
	h.frame = f
	if i, ok := a.Index(keys.BuildTab, keys.Tabs); ok && !h.grand() && slices.Contains(h.offered(), Tab(i)) {
		h.showTab(Tab(i))
		if head, busy := h.head(h.tab); busy && head.State == command.Ready && head.After(h.view, h.frame.Waiting).State == command.Ready {
			h.more(head)
		}
	}
	switch i, ok := a.Index(keys.BuildSlot, keys.Slots); {
	case !ok || i >= h.deal():
	case h.grand():
		h.muster(h.army[i])
	case h.tab == ResearchTab:
		h.research(h.studies[i])
	default:
		h.more(h.items[i])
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

// cards fills a grid with those of the tab on show. Only a player's own rules have more than fit, and so need pages.
func (h *HUD) cards(r ui.Rect, columns, rows int) {
	const perPage = keys.Slots - 1
	first, end := 0, h.deal()
	paged := end > keys.Slots
	if paged {
		first = h.page % rowsFor(end, perPage) * perPage
		end = min(first+perPage, end)
	}
	for place := range columns * rows {
		at, i, key := cell(r, place, columns, rows), first+place, ""
		if i < keys.Slots {
			key = h.Keys.Label(keys.BuildSlot + keys.Action(i))
		}
		switch {
		case i < end && h.tab == ResearchTab:
			h.studyCard(at, h.studies[i], key)
		case i < end:
			h.itemCard(at, h.items[i], key)
		case paged && place == perPage:
			if h.tile(at, tile{id: "build.more", icon: iconMore, label: h.T("short.more"), title: h.T("short.more")}).Clicked {
				h.page++
			}
		default:
			h.u.Plate(at, ui.Corner, ui.Well.Alpha(0.4), ui.Well.Alpha(0.4))
		}
	}
}

func (h *HUD) itemCard(r ui.Rect, item command.Item, key string) {
	k := item.Kind
	response := h.card(r, card{
		id: "build." + k.ID, name: h.Kind(k), key: key, cost: k.Cost, state: item.State, progress: item.Progress,
		queued: item.Queued, flashes: h.frame.Flash.Kind == k,
		picture: func(r ui.Rect, tint ui.Color) { h.portrait(r, k, h.frame.Selection.Seat(), tint) },
	})
	if response.Clicked {
		h.more(item)
	} else if response.RightClicked {
		h.ask(Less{item, h.count()})
	}
	if response.Tip {
		h.tip(r, h.Kind(k), key, h.aboutItem(item))
	}
}

// card is the face of something to build or to research.
type card struct {
	id, name, key string
	cost          rules.Credits
	caption       string // in place of the cost
	state         command.State
	progress      fixed.Num
	queued        int
	done          bool // Ready is for good, and asks for nothing
	flashes       bool
	picture       func(r ui.Rect, tint ui.Color)
}

func (h *HUD) card(r ui.Rect, c card) ui.Response {
	u, response := h.u, h.press(c.id, r)
	u.Describe(c.name, c.state == command.Locked, c.state == command.Ready)

	sky, tint, ink, price := ui.Color(0x3b4f66ff).Mix(ui.White, 0.12*response.Glow), ui.White, ui.Ink, ui.Accent
	if c.state == command.Locked {
		sky, tint, ink, price = ui.Raised.Alpha(0.5), 0x59616dc0, ui.Faint, ui.Faint
	} else if c.cost > h.me().Credits {
		price = ui.Bad
	}
	u.Plate(r, ui.Corner, sky, ui.Night.Mix(sky, 0.35))
	picture := r
	foot := picture.CutBottom(28).Pad(1, 2)
	c.picture(ui.Rect{X: picture.X, Y: picture.Y + 2, W: picture.W, H: picture.H + 2}, tint)
	name := ui.Style{Size: 11, Bold: r.W > 68, Color: ink, Align: ui.Center, Shadow: true}
	for name.Size > 9 && u.Measure(c.name, name) > foot.W {
		name.Size, name.Bold = name.Size-0.5, false
	}
	u.Text(foot.Row(0, 2, 0), c.name, name)

	edge, under, style := ui.Edge.Mix(ui.Ink, 0.4*response.Glow), foot.Row(1, 2, 0), ui.Style{Size: 10.5, Bold: true, Color: price, Align: ui.Center}
	switch {
	case c.done:
		u.Icon(ui.IconCheck, under.Centered(13, 13), ui.Good)
	case c.state == command.Ready:
		edge, style.Color = ui.Good, ui.Good
		u.Plate(r, ui.Corner, ui.Good.Alpha(0.04), ui.Good.Alpha(0.08+0.2*Pulse(u.In.Now)))
		u.Text(under, h.T("hud.ready"), style)
	case c.state == command.Building, c.state == command.Paused:
		edge = progressColor(c.state)
		done := rig.Cells(c.progress)
		u.Fill(ui.Rect{X: picture.X + picture.W*done, Y: picture.Y + 1, W: picture.W * (1 - done), H: picture.H}, ui.Night.Alpha(0.5))
		Meter(u, under.Centered(under.W-10, 5), done, edge)
	default:
		u.Text(under, cmp.Or(c.caption, Amount(c.cost)), style)
	}
	switch c.state {
	case command.Paused:
		u.Icon(IconPause, picture.Centered(22, 22), ui.Ink)
	case command.Locked:
		u.Icon(ui.IconLock, ui.Rect{X: r.X + 4, Y: r.Y + 4, W: 12, H: 12}, ui.Faint)
	}
	if strength := h.frame.Flash.Strength; c.flashes {
		u.Plate(r, ui.Corner, ui.White.Alpha(0.3*strength), ui.White.Alpha(0.1*strength))
	}
	u.Outline(r, ui.Corner, 1, edge)
	if c.queued > 1 || c.state == command.Waiting {
		badge(u, r, strconv.Itoa(c.queued), ui.Accent)
	}
	h.keyCap(r, c.key)
	return response
}

func progressColor(state command.State) ui.Color {
	if state == command.Paused {
		return ui.Dim
	}
	return ui.Accent
}
