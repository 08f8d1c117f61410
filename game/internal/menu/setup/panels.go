// Package setup has the two pages on which a match is set up, for a skirmish and in a room's lobby. Both
// are made of the same panels, which send the same requests.
package setup

import (
	"cmp"
	"slices"
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// panels shows and edits who plays what, alike for a skirmish and a room.
type panels struct {
	*page.Shell
	id     string // what its widgets' ids begin with
	online bool
	send   func(wire.Message)
	load   func(kind wire.FileKind, name string, data []byte)
	// options adds the page's own rows to the options. chatPanel, if set, is a fourth panel.
	options   func(*ui.Form)
	chatPanel func(ui.Rect)
	unread    bool
	// above, if set, takes what it needs from the top of the seats' column.
	above func(*ui.Rect)
	// belowSeats, if set, uses the room that the seats leave.
	belowSeats func(*ui.Form)

	room    *wire.Room
	you     wire.MemberID
	preview *rules.Map  // nil while a room's own is on its way
	mod     *page.Study // of the own rules; nil without any, or while they are on their way
	hills   page.Hills
	topTier int32 // of the rules, as far as it is known

	picker armyPicker
	tab    int
	seed   string // as typed
}

func (p *panels) owner() bool { return p.you == p.room.Owner }

// maySet reports whether this player may choose a seat's side.
func (p *panels) maySet(seat wire.Seat) bool {
	return p.owner() || seat.Holder == wire.SeatHuman && seat.Member == p.you
}

func (p *panels) sender(request wire.Message) func() { return func() { p.send(request) } }

// place lays the panels out side by side, or in tabs where they would not fit.
func (p *panels) place(r ui.Rect) {
	env, u := p.Env, p.Env.UI
	if r.W < 1010 || r.H < 400 {
		p.placeAbove(&r)
		p.tabs(r)
		return
	}
	side := r.CutRight(page.SideWidth)
	r.CutRight(p.Gap())
	p.placeAbove(&r)
	if p.chatPanel != nil {
		p.mapPanel(p.Panel(side.CutTop(max(170, min(220, side.H-14-400))), ""))
		side.CutTop(p.Gap())
		u.Form(p.id+".options", p.Panel(side, env.T("table.options")), p.optionRows)
		rows := float64(len(p.room.Seats) + min(p.room.Spectators, 1) + (len(p.room.Watchers)+1)/2)
		p.seats(p.Panel(r.CutTop(min(54+rows*(u.RowHeight()+6), r.H-170)), env.T("table.players")))
		r.CutTop(p.Gap())
		p.chatPanel(p.Panel(r, ""))
		return
	}
	p.mapPanel(p.Panel(side, env.T("table.map")))
	u.Form(p.id+".options", p.Panel(r.CutBottom(2*u.RowHeight()+39), ""), func(f *ui.Form) {
		f.Columns(2)
		p.optionRows(f)
	})
	r.CutBottom(p.Gap())
	p.seats(p.Panel(r, env.T("table.players")))
}

func (p *panels) placeAbove(r *ui.Rect) {
	if p.above != nil {
		p.above(r)
	}
}

// tabbed places a panel with a tab for each id, and returns the chosen one and the room for it.
func (p *panels) tabbed(r ui.Rect, ids ...string) (chosen string, inside ui.Rect) {
	env, u := p.Env, p.Env.UI
	var tabs []ui.Tab
	for _, id := range ids {
		tabs = append(tabs, ui.Tab{ID: id, Label: env.T("table." + id)})
	}
	u.Panel(r)
	strip := r.CutTop(42).Pad(ui.Gap, 0)
	u.Tabs(p.id+".tab", strip, tabs, &p.tab)
	if p.unread {
		u.Disc(ui.Point{X: strip.Right() - 10, Y: strip.Y + 12}, 4, ui.Accent)
	}
	return ids[p.tab], r.Inset(10)
}

func (p *panels) tabs(r ui.Rect) {
	u, ids := p.Env.UI, []string{"players", "map", "options"}
	if p.chatPanel != nil {
		ids = append(ids, "chat")
	}
	switch tab, r := p.tabbed(r, ids...); tab {
	case "players":
		if p.online && p.grand() { // a guest may never turn to the options
			u.Form(p.id+".muster", r.CutTop(u.RowHeight()+2*ui.Gap), p.armyRow)
		}
		p.seats(r)
	case "map":
		p.mapPanel(r)
	case "options":
		u.Form(p.id+".options", r, func(f *ui.Form) {
			f.Columns(1 + int(r.W/700))
			p.optionRows(f)
		})
	default:
		p.chatPanel(r)
	}
}

func (p *panels) optionRows(f *ui.Form) {
	env := p.Env
	o := p.room.Options
	if p.grand() {
		p.armyRow(f)
	} else if number(p, f, "credits", &o.Credits, []int{2500, 5000, 10000, 20000, 50000}, strconv.Itoa) {
		p.send(wire.ChangeOptions(p.room.Options, o))
	}
	p.matchRow(f)
	p.rulesRow(f.Row(env.T("table.rules")))
	p.options(f)
}

// number is choose for one of the owner's options.
func number[T cmp.Ordered](p *panels, f *ui.Form, name string, value *T, values []T, label func(T) string) bool {
	return choose(f, name, p.Env.T("table."+name), value, values, label, !p.owner())
}

// choose takes a row with a list of rising values, and reports a change. A value from
// elsewhere, such as a rules file, joins the list.
func choose[T cmp.Ordered](f *ui.Form, name, title string, value *T, values []T, label func(T) string, locked bool) bool {
	i, listed := slices.BinarySearch(values, *value)
	if !listed {
		values = slices.Insert(values, i, *value)
	}
	options := make([]ui.Option, len(values))
	for i, v := range values {
		options[i].Label = label(v)
	}
	changed := f.Choice(name, title, options, &i, locked)
	*value = values[i]
	return changed
}
