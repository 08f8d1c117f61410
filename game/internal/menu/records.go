package menu

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"ironstep/game/internal/archive"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/profile/library"
	"ironstep/sim"
)

const (
	iconFilm   ui.Icon = "p 3 5 21 5 21 19 3 19; f 10 8.5 16 12 10 15.5"
	iconImport ui.Icon = "l 12 15 12 4; l 7 9 12 4 17 9; l 4 15 4 20 20 20 20 15"
	iconExport ui.Icon = "l 12 3 12 14; l 7 9 12 14 17 9; l 4 15 4 20 20 20 20 15"
	iconDelete ui.Icon = "l 4 6 20 6; l 9 6 9 3 15 3 15 6; l 6 6 7 21 17 21 18 6; l 10 10 10 17; l 14 10 14 17"
)

// RecordHost starts what the player chooses to do with a record.
type RecordHost interface {
	Watch(record []byte)
	// Continue plays on from its end, against bots.
	Continue(record []byte)
	// Resume opens a room that plays on from its end.
	Resume(record []byte)
}

// Records is the player's replays and saved games, and who opens them.
type Records struct {
	*archive.Archive
	Host RecordHost
}

// recordList is the page of replays and saved games.
type recordList struct{ *Menu }

// ShowRecords goes to the list of replays and saved games.
func (m *Menu) ShowRecords() {
	m.records.Refresh()
	m.show(recordList{m})
}

func (recordList) name() string { return "records" }

// continueEntry returns the title's entry for the skirmish that was left unfinished, if there is one.
func (m *Menu) continueEntry() (entry, bool) {
	item, ok := m.records.Unfinished()
	return entry{"continue", ui.IconPlay, hud.Clock(item.Ticks), func() { m.records.Read(item, m.records.Host.Continue) }}, ok
}

func isSave(item library.Item) bool {
	return item.Kind == library.Save || item.Kind == library.Autosave
}

func (p recordList) update() {
	env, u := p.env, p.env.UI
	f := p.frame("records.back", env.T("title.records"), false)
	bring := ui.Button{Label: env.T("records.import"), Icon: iconImport}
	if u.ButtonWidth(bring) > f.header.W {
		bring.Label, bring.Tip = "", bring.Label
	}
	f.header = f.header.Centered(f.header.W, u.RowHeight())
	if u.Button("records.import", f.header.CutRight(min(f.header.W, u.ButtonWidth(bring))), bring) {
		p.pickFile(env.T("records.import_heading"), library.Extension, func(file platform.File) { p.records.Import(file, p.records.Host.Watch) })
	}

	u.Panel(f.body)
	r := f.body
	tabs := []ui.Tab{{ID: "replays", Label: env.T("records.replays")}, {ID: "saves", Label: env.T("records.saves")}}
	strip := r.CutTop(44).Pad(ui.Gap, 0)
	u.Tabs("records.tab", strip.CutLeft(min(strip.W, 380)), tabs, &p.recordTab)
	if !u.Compact() && !u.In.Touch {
		u.Text(strip.Pad(ui.Gap, 0), env.T("records.drop"), ui.Style{Size: 12, Color: ui.Dim, Align: ui.Right})
	}
	p.list(r.Inset(p.gap()), tabs[p.recordTab].ID)
	if f.back {
		p.ShowTitle()
	}
}

func (p recordList) list(r ui.Rect, tab string) {
	env := p.env
	all, listed, err := p.records.Items()
	items := slices.DeleteFunc(slices.Clone(all), func(item library.Item) bool { return isSave(item) != (tab == "saves") })
	switch {
	case !listed:
	case err != nil:
		p.placeholder(r, ui.IconWarning, env.T("records.unavailable", err))
	case len(items) == 0:
		p.placeholder(r, iconFilm, env.T("records.no_"+tab))
	default:
		height := 76.0
		if r.W < 640 {
			height += env.UI.RowHeight()
		}
		env.UI.Scroll("records."+tab, r, height*float64(len(items)), func(list ui.Rect) {
			for i, item := range items {
				if row := list.CutTop(height); !row.Intersect(r).Empty() {
					row.CutBottom(6)
					p.row(row, "records."+strconv.Itoa(i), item)
				}
			}
		})
	}
}

// row shows an item, with its buttons at the right or, where it is tall, below.
func (p recordList) row(r ui.Rect, id string, item library.Item) {
	u := p.env.UI
	state, stripe := p.verdict(item)
	u.Fill(r, ui.Raised.Alpha(0.4))
	u.Fill(r.CutLeft(3), stripe)
	if r = r.Inset(6); r.H > 80 {
		buttons := r.CutBottom(u.RowHeight())
		p.buttons(&buttons, id, item, true)
		r.CutBottom(4)
	} else {
		buttons := r.Centered(r.W, u.RowHeight())
		p.buttons(&buttons, id, item, false)
		r.W = buttons.W - ui.Gap
	}
	picture := r.CutLeft(r.H)
	u.Fill(picture, ui.Well)
	if i := slices.IndexFunc(p.maps.all(), func(m *builtin) bool { return m.Name == item.Map }); i >= 0 {
		p.pictures.chart(u, picture, p.maps.all()[i].Map)
	} else {
		u.Icon(ui.IconGlobe, picture.Inset(16), ui.Faint)
	}
	r.CutLeft(10)

	lesser := ui.Style{Size: 12, Color: ui.Dim}
	top, middle, bottom := r.Row(0, 3, 0), r.Row(1, 3, 0), r.Row(2, 3, 0)
	top.CutLeft(u.Text(top, p.env.Lang.MapName(item.Map), ui.Style{Size: 15, Bold: true}) + 10)
	u.Text(top, hud.Clock(item.Ticks), ui.Style{Size: 13, Color: ui.Dim, Tabular: true})
	p.lineUp(middle, item.Players)
	bottom.CutLeft(u.Text(bottom, item.Saved.Local().Format("2006-01-02 15:04"), lesser) + 10)
	bottom.CutLeft(u.Text(bottom, state, ui.Style{Size: 12, Color: stripe.Mix(ui.Ink, 0.3)}) + 10)
	if name := strings.TrimSuffix(item.Name, library.Extension); u.Measure(name, lesser) < bottom.W {
		u.Text(bottom, name, ui.Style{Size: 12, Color: ui.Faint})
	}
}

func (p recordList) playerName(player library.Player) string {
	return cmp.Or(player.Name, p.env.Lang.Or("level."+player.Bot, player.Bot))
}

// verdict says how an item's match stands.
func (p recordList) verdict(item library.Item) (string, ui.Color) {
	env := p.env
	winners := slices.DeleteFunc(slices.Clone(item.Players), func(player library.Player) bool { return player.Team != item.Winner })
	switch {
	case item.Kind == library.Autosave:
		return env.T("records.autosave"), ui.Accent
	case item.Kind == library.Save:
		return env.T("records.saved"), ui.Info
	case !item.Over:
		return env.T("records.unfinished"), ui.Faint
	case len(winners) == 0:
		return env.T("result.draw"), ui.Info
	case len(winners) == 1:
		return env.T("result.winner", p.playerName(winners[0])), teamColor(winners[0].Colour)
	}
	return env.T("result.winner", env.T("hud.team", item.Winner)), teamColor(winners[0].Colour)
}

// lineUp names the players team by team, or where that does not fit shows only their colours.
func (p recordList) lineUp(r ui.Rect, players []library.Player) {
	const swatch = 14
	u, style, versus := p.env.UI, ui.Style{Size: 13}, p.env.T("records.versus")
	players = slices.SortedStableFunc(slices.Values(players), func(a, b library.Player) int { return int(a.Team - b.Team) })
	versusWidth := u.Measure(versus, style) + ui.Gap
	sides := len(slices.CompactFunc(slices.Clone(players), func(a, b library.Player) bool { return a.Team == b.Team }))
	width := float64(sides-1) * versusWidth
	for _, player := range players {
		width += swatch + u.Measure(p.playerName(player), style) + ui.Gap
	}
	named := width <= r.W
	var team sim.Team
	for i, player := range players {
		if i > 0 && player.Team != team && (named || sides < len(players)) {
			u.Text(r.CutLeft(versusWidth), versus, ui.Style{Size: 13, Color: ui.Faint})
		}
		team = player.Team
		u.Fill(ui.Rect{X: r.CutLeft(swatch).X, Y: r.Center().Y - 4, W: 9, H: 9}, teamColor(player.Colour))
		if named {
			r.CutLeft(u.Text(r, p.playerName(player), style) + ui.Gap)
		}
	}
}

// buttons cuts an item's buttons from the right of r. The main one fills the rest if it is to stretch.
func (p recordList) buttons(r *ui.Rect, id string, item library.Item, stretch bool) {
	env, u, host := p.env, p.env.UI, p.records.Host
	small := func(name string, icon ui.Icon) bool {
		defer r.CutRight(4)
		return u.Button(id+"."+name, r.CutRight(r.H), ui.Button{Icon: icon, Tip: env.T("records." + name)})
	}
	if small("delete", iconDelete) {
		p.dialog = func() bool { return p.askToDelete(item) }
	}
	if small("export", iconExport) {
		p.records.Read(item, p.records.Export)
	}
	if p.server != "" && !item.Over && small("resume", ui.IconPeople) {
		p.records.Read(item, host.Resume)
	}
	name, icon, use := "watch", ui.IconEye, host.Watch
	if isSave(item) && !item.Over {
		if small(name, icon) {
			p.records.Read(item, use)
		}
		name, icon, use = "continue", ui.IconPlay, host.Continue
	} else if !item.Over && small("continue", ui.IconPlay) {
		p.records.Read(item, host.Continue)
	}
	width := 124.0
	if stretch {
		width = r.W
	}
	if u.Button(id+"."+name, r.CutRight(width), ui.Button{Label: env.T("records." + name), Icon: icon}) {
		p.records.Read(item, use)
	}
}

func (p recordList) askToDelete(item library.Item) (closed bool) {
	env := p.env
	text := env.T("records.delete_ask", p.env.Lang.MapName(item.Map), hud.Clock(item.Ticks))
	yes, closed := env.UI.Ask("delete", ui.Question{Title: env.T("records.delete"), Text: text, Back: env.T("menu.back")})
	if yes {
		p.records.Delete(item)
	}
	return closed
}
