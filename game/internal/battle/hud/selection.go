package hud

import (
	"slices"
	"strconv"

	"ironstep/fog"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/rules"
)

const (
	orderWidth, orderHeight = 56, 46
	inspectorWidth          = 250
)

// selectionPanel is a large screen's panel of the selection and its orders, cut from the foot of free.
func (h *HUD) selectionPanel(free *ui.Rect) {
	orders := h.orders()
	columns := min(max(rowsFor(len(orders), 2), min(len(orders), 4)), int((free.W-inspectorWidth-2*gap)/(orderWidth+gap)))
	rows := 2
	if len(orders) > 0 {
		rows = max(rows, rowsFor(len(orders), columns))
	}
	if len(h.frame.Selection.IDs()) == 0 {
		return
	}
	r := cutBottom(free, span(rows, orderHeight)+2*gap)
	r.W = inspectorWidth + 2*gap + float64(columns)*(orderWidth+gap)
	Backing(h.u, r)
	r = r.Inset(gap)
	h.inspector(cutLeft(&r, inspectorWidth))
	for i, o := range orders {
		h.order(cell(r, i, columns, rows), o)
	}
}

// compactSelectionPanel is a phone's: the selection over, or beside, one row of orders that opens into all of them.
func (h *HUD) compactSelectionPanel(free *ui.Rect) {
	if len(h.frame.Selection.IDs()) == 0 {
		h.allOrders = false
		return
	}
	const besideWidth, leastWidth = 236, 48
	orders, beside := h.orders(), free.W > 560
	width := free.W - 2*gap
	if beside {
		width -= besideWidth + gap
	}
	columns := int((width + gap) / (leastWidth + gap))
	folds := len(orders) > columns
	if folds && !h.allOrders {
		orders = orders[:columns-1]
	}
	rows := rowsFor(len(orders), columns)
	if folds {
		orders = slices.Insert(orders, columns-1, order{
			tile: tile{id: "orders.more", icon: iconMore, label: h.T("short.more"), title: h.T("short.more"), selected: h.allOrders},
			flag: &h.allOrders,
		})
		rows = rowsFor(len(orders), columns)
	}
	height := span(rows+1, orderHeight)
	if beside {
		height = span(max(rows, 1), orderHeight)
	}
	r := cutBottom(free, height+2*gap)
	if beside {
		r.W -= float64(columns-min(columns, len(orders))) * (width + gap) / float64(columns)
		columns = min(columns, len(orders))
	}
	Backing(h.u, r)
	r = r.Inset(gap)
	var strip ui.Rect
	if beside {
		strip = cutLeft(&r, besideWidth)
		strip.H = orderHeight
	} else {
		strip = cutTop(&r, orderHeight)
	}
	if h.tile(cutRight(&strip, thumb), tile{id: "deselect", icon: ui.IconClose, title: h.T("hud.deselect")}).Clicked {
		h.ask(Deselect{})
	}
	h.inspector(strip)
	for i, o := range orders {
		h.order(cell(r, i, columns, rows), o)
	}
}

// inspector describes the selection: one entity in full, or several by kind.
func (h *HUD) inspector(r ui.Rect) {
	if ids := h.frame.Selection.IDs(); len(ids) == 1 {
		h.entity(r, h.view.Entity(ids[0]))
	} else if len(ids) > 1 {
		h.roster(r)
	}
}

func (h *HUD) entity(r ui.Rect, e *fog.Entity) {
	u, tall := h.u, r.H > orderHeight
	frame := cutLeft(&r, min(r.H, 88))
	u.Plate(frame, ui.Corner, ui.Raised.Mix(h.seats.Color(e.Owner), 0.2), ui.Night)
	h.portrait(frame.Inset(2), e.Kind, e.Owner, ui.White)
	response := h.press("selection", frame)
	u.Describe(h.Kind(e.Kind), false, false)
	if response.Clicked {
		h.ask(Look{e.Pos})
	}
	if response.Tip {
		h.tip(frame, h.Kind(e.Kind), "", append(h.aboutKind(e.Fitted()), h.aboard(e)))
	}

	r = r.Pad(gap, 0)
	title := r.CutTop(min(24, r.H*0.42))
	for range e.Rank {
		u.Icon(IconRank, title.CutRight(13), ui.Accent)
	}
	u.Text(title, h.Kind(e.Kind), ui.Style{Size: 14, Bold: true})
	health := float64(e.HP) / float64(e.Kind.HP)
	if tall {
		u.Text(r.CutTop(16), h.seats.Name(e.Owner), ui.Style{Size: 11, Color: h.seats.Color(e.Owner).Mix(ui.White, 0.3)})
		r.CutTop(gap)
	}
	Meter(u, r.CutTop(6), health, HealthColor(health))
	line := r.CutTop(19)
	hp := strconv.Itoa(int(e.HP)) + " / " + strconv.Itoa(int(e.Kind.HP))
	if !tall {
		hp = strconv.Itoa(int(e.HP))
	}
	line.CutLeft(u.Text(line, hp, ui.Style{Size: 11, Color: ui.Dim, Tabular: true}) + 2*gap)
	if tall {
		line = r.CutTop(18)
	}
	status, color := h.activity(e)
	u.Text(line, status, ui.Style{Size: 12, Color: color})
}

// activity says what an entity is doing, as far as the view knows.
func (h *HUD) activity(e *fog.Entity) (string, ui.Color) {
	switch {
	case e.Fallen:
		return h.T("doing.fallen"), ui.Bad
	case e.Remembered:
		return h.T("doing.remembered"), ui.Dim
	case e.Kind.Class == rules.Building && rig.Cells(e.Built) < 1:
		return h.T("doing.rising"), ui.Accent
	case e.Disabled:
		return h.T("doing.disabled"), ui.Bad
	case e.Unpowered:
		return h.T("doing.unpowered"), ui.Bad
	case e.Shielded:
		return h.T("doing.shielded"), ui.Info
	case e.Repairing:
		return h.T("doing.repairing"), ui.Good
	case len(e.Passengers) > 0:
		return h.T("doing.laden", len(e.Passengers), e.Room()), ui.Accent
	case e.Active:
		return h.Ability(e.Kind.Ability), ui.Info
	case e.Kind.Capacity > 0 && !e.Idle:
		return h.T("doing.load", int(100*rig.Cells(e.Load))), ui.Accent
	case e.Kind.Ammo > 0 && e.Load == 0:
		return h.T("doing.rearming"), ui.Accent
	case e.Target != 0:
		return h.T("doing.attack"), ui.Ink
	case e.Kind.Class == rules.Building:
		return "", ui.Ink
	case len(e.Tasks) > 0:
		return h.Lang.Or("doing."+e.Tasks[0].Verb.String(), ""), ui.Ink
	case e.Cloaked:
		return h.T("doing.cloaked"), ui.Info
	case e.Idle:
		return h.T("doing.idle"), ui.Dim
	}
	return "", ui.Ink
}

// roster shows a tile for each kind selected. A click keeps only that kind; with Shift it drops it.
func (h *HUD) roster(r ui.Rect) {
	u := h.u
	var tally [rules.MaxKinds]struct {
		first *fog.Entity
		n     int
		hp    int64
	}
	kinds := 0
	for e := range h.frame.Selection.All() {
		t := &tally[e.Kind.Index]
		if t.first == nil {
			t.first = e
			kinds++
		}
		t.n, t.hp = t.n+1, t.hp+int64(e.HP)
	}
	columns, rows := int((r.W+gap)/(thumb+gap)), max(1, int((r.H+gap)/(thumb+gap)))
	if kinds <= 3 && rows > 1 {
		columns, rows = 3, 1
	}
	i := 0
	for _, t := range tally[:len(h.view.Rules.Kinds)] {
		if t.first == nil {
			continue
		}
		at, k := cell(r, i, columns, rows), t.first.Kind
		if i++; i == columns*rows && kinds > i {
			u.Text(at, "+"+strconv.Itoa(kinds-i+1), ui.Style{Bold: true, Color: ui.Dim, Align: ui.Center})
			return
		}
		if h.tile(at, tile{id: "selection." + k.ID, title: h.Kind(k), help: h.T("help.roster")}).Clicked {
			h.ask(Narrow{k, u.In.Mods&input.Shift != 0})
		}
		h.portrait(at.Inset(2), k, t.first.Owner, ui.White)
		health := float64(t.hp) / float64(t.n) / float64(k.HP)
		Meter(u, ui.Rect{X: at.X + 3, Y: at.Bottom() - 6, W: at.W - 10, H: 3}, health, HealthColor(health))
		badge(u, at, strconv.Itoa(t.n), ui.Dim)
		if kinds == 1 {
			r.CutLeft(at.W + 2*gap)
			r = r.Centered(r.W, 38)
			u.Text(r.Row(0, 2, 0), h.Kind(k), ui.Style{Bold: true})
			u.Text(r.Row(1, 2, 0), h.T("hud.selected", t.n), ui.Style{Size: 12, Color: ui.Dim})
		}
	}
}
