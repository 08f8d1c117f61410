package menu

import (
	"cmp"
	"slices"
	"strconv"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

// sideWidth is the width of a page's right-hand column.
const sideWidth = 400

// table shows and edits who plays what, alike for a skirmish and a room.
type table struct {
	*Menu
	id     string // what its widgets' ids begin with
	online bool
	send   func(wire.Message)
	load   func(kind wire.FileKind, name string, data []byte)
	// options adds the page's own rows to the options. chat, if set, is a fourth panel.
	options func(*ui.Form)
	chat    func(ui.Rect)
	unread  bool
	// belowSeats, if set, uses the room that the seats leave.
	belowSeats func(*ui.Form)

	room *wire.Room
	you  wire.MemberID
	land *rules.Map // nil for a file that only the server has

	tab  int
	seed string // as typed
}

func (t *table) owner() bool { return t.you == t.room.Owner }

func (t *table) sender(request wire.Message) func() { return func() { t.send(request) } }

// place lays the panels out side by side, or in tabs where they would not fit.
func (t *table) place(r ui.Rect) {
	env, u := t.env, t.env.UI
	if r.W < 1010 || r.H < 400 {
		t.tabs(r)
		return
	}
	side := r.CutRight(sideWidth)
	r.CutRight(t.gap())
	if t.chat != nil {
		t.mapPanel(t.panel(side.CutTop(max(170, min(220, side.H-14-360))), ""))
		side.CutTop(t.gap())
		u.Form(t.id+".options", t.panel(side, env.T("table.options")), t.optionRows)
		rows := float64(len(t.room.Seats) + min(t.room.Spectators, 1) + (len(t.room.Watchers)+1)/2)
		t.seats(t.panel(r.CutTop(min(54+rows*(u.RowHeight()+6), r.H-170)), env.T("table.players")))
		r.CutTop(t.gap())
		t.chat(t.panel(r, ""))
		return
	}
	t.mapPanel(t.panel(side, env.T("table.map")))
	u.Form(t.id+".options", t.panel(r.CutBottom(2*u.RowHeight()+39), ""), func(f *ui.Form) {
		f.Columns(2)
		t.optionRows(f)
	})
	r.CutBottom(t.gap())
	t.seats(t.panel(r, env.T("table.players")))
}

func (t *table) tabs(r ui.Rect) {
	env, u := t.env, t.env.UI
	var tabs []ui.Tab
	for _, id := range [...]string{"players", "map", "options"} {
		tabs = append(tabs, ui.Tab{ID: id, Label: env.T("table." + id)})
	}
	if t.chat != nil {
		tabs = append(tabs, ui.Tab{ID: "chat", Label: env.T("table.chat")})
	}
	u.Panel(r)
	strip := r.CutTop(42).Pad(ui.Gap, 0)
	u.Tabs(t.id+".tab", strip, tabs, &t.tab)
	if t.unread {
		u.Disc(ui.Point{X: strip.Right() - 10, Y: strip.Y + 12}, 4, ui.Accent)
	}
	switch r = r.Inset(10); tabs[t.tab].ID {
	case "players":
		t.seats(r)
	case "map":
		t.mapPanel(r)
	case "options":
		u.Form(t.id+".options", r, func(f *ui.Form) {
			f.Columns(1 + int(r.W/700))
			t.optionRows(f)
		})
	default:
		t.chat(r)
	}
}

func (t *table) optionRows(f *ui.Form) {
	env := t.env
	o := t.room.Options
	if number(t, f, "credits", &o.Credits, []int{2500, 5000, 10000, 20000, 50000}, strconv.Itoa) {
		t.send(&wire.SetOptions{Options: o})
	}
	t.options(f)
	d := deeds{}
	standard := ui.Option{ID: "standard", Label: env.T("table.standard_rules")}
	if t.room.OwnRules != "" {
		d.add(ui.Option{ID: "own", Label: t.room.OwnRules, Icon: ui.IconFile}, true, nil)
	}
	if t.room.OwnRules == "" || t.owner() {
		d.add(standard, t.room.OwnRules == "", func() { t.load(wire.FileRules, "", nil) })
	}
	if t.owner() {
		d.add(ui.Option{ID: "file", Label: env.T("table.own_file"), Icon: ui.IconFolder}, false, func() { t.pick(wire.FileRules, "files.rules") })
	}
	d.place(env.UI, t.id+".options.rules", f.Row(env.T("table.rules")))
}

// number takes a row with a list of values, and reports a change. A value from
// elsewhere, such as a rules file, joins the list.
func number[T cmp.Ordered](t *table, f *ui.Form, name string, value *T, values []T, label func(T) string) bool {
	i, listed := slices.BinarySearch(values, *value)
	if !listed {
		values = slices.Insert(values, i, *value)
	}
	options := make([]ui.Option, len(values))
	for i, v := range values {
		options[i].Label = label(v)
	}
	changed := f.Choice(name, t.env.T("table."+name), options, &i, !t.owner())
	*value = values[i]
	return changed
}

func (t *table) pick(kind wire.FileKind, headingKey string) {
	t.pickFile(t.env.T(headingKey), tomlExtension, func(file platform.File) {
		if len(file.Data) == 0 || len(file.Data) > rules.MaxFileBytes {
			t.Tell(t.env.T("files.failed"), t.env.T("files.size", file.Name, rules.MaxFileBytes>>10))
			return
		}
		t.load(kind, file.Name, file.Data)
	})
}
