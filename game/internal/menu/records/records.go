// Package records is the page of replays and saved games, and the Actions on them that a match's screen
// offers too.
package records

import (
	"slices"
	"strconv"
	"strings"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/handout"
	"ironstep/sim"
)

// Host starts what the player chooses to do with a record.
type Host interface {
	Watch(item library.Item, record []byte)
	// Continue plays on from its end, against bots.
	Continue(item library.Item, record []byte)
	// Resume opens a room that plays on from its end.
	Resume(item library.Item, record []byte)
}

// Page lists the replays and saved games. It keeps its tab from one visit to the next.
type Page struct {
	*page.Shell
	records *Actions
	host    Host
	back    func()
	tab     int
}

// New returns the page.
func New(shell *page.Shell, records *Actions, host Host, back func()) *Page {
	return &Page{Shell: shell, records: records, host: host, back: back}
}

// Name implements page.Page.
func (*Page) Name() string { return "records" }

// The page's tabs.
const (
	replaysTab = iota
	savesTab
)

// Imported takes a lone file that has been brought. A saved game is shown among the saves, since watching
// it would lift its fog.
func (p *Page) Imported(item library.Item, record []byte) {
	if item.IsSave() {
		p.tab = savesTab
	} else {
		p.host.Watch(item, record)
	}
}

// Update implements page.Page.
func (p *Page) Update() {
	env, u := p.Env, p.Env.UI
	f := p.Frame("records.back", env.T("title.records"), false)
	bring := ui.Button{Label: env.T("records.import"), Icon: handout.IconImport}
	if u.ButtonWidth(bring) > f.Header.W {
		bring.Label, bring.Tip = "", bring.Label
	}
	f.Header = f.Header.Centered(f.Header.W, u.RowHeight())
	if u.Button("records.import", f.Header.CutRight(min(f.Header.W, u.ButtonWidth(bring))), bring) {
		p.PickFile(env.T("records.import_heading"), library.Extension, func(file platform.File) { p.records.Import(file, p.Imported) })
	}

	u.Panel(f.Body)
	r := f.Body
	tabs := []ui.Tab{replaysTab: {ID: "replays", Label: env.T("records.replays")}, savesTab: {ID: "saves", Label: env.T("records.saves")}}
	strip := r.CutTop(44).Pad(ui.Gap, 0)
	u.Tabs("records.tab", strip.CutLeft(min(strip.W, 380)), tabs, &p.tab)
	if !u.Compact() && !u.In.Touch {
		u.Text(strip.Pad(ui.Gap, 0), env.T("records.drop"), ui.Style{Size: 12, Color: ui.Dim, Align: ui.Right})
	}
	p.list(r.Inset(p.Gap()), tabs[p.tab].ID)
	if f.Back {
		p.back()
	}
}

func (p *Page) list(r ui.Rect, tab string) {
	env := p.Env
	all, listed, err := p.records.Library.Items()
	items := slices.DeleteFunc(slices.Clone(all), func(item library.Item) bool { return item.IsSave() != (tab == "saves") })
	switch {
	case !listed:
	case err != nil:
		p.Placeholder(r, ui.IconWarning, env.T("records.unavailable", err))
	case len(items) == 0:
		p.Placeholder(r, page.IconFilm, env.T("records.no_"+tab))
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
func (p *Page) row(r ui.Rect, id string, item library.Item) {
	u := p.Env.UI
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
	if m, ok := p.MapNamed(item.Map); ok {
		p.Pictures.Map(u, picture, m)
	} else {
		u.Icon(ui.IconGlobe, picture.Inset(16), ui.Faint)
	}
	r.CutLeft(10)

	lesser := ui.Style{Size: 12, Color: ui.Dim}
	top, middle, bottom := r.Row(0, 3, 0), r.Row(1, 3, 0), r.Row(2, 3, 0)
	top.CutLeft(u.Text(top, p.Env.Lang.MapName(item.Map), ui.Style{Size: 15, Bold: true}) + 10)
	u.Text(top, screen.Clock(item.Ticks), ui.Style{Size: 13, Color: ui.Dim, Tabular: true})
	p.lineUp(middle, item.Players)
	bottom.CutLeft(u.Text(bottom, item.Saved.Local().Format("2006-01-02 15:04"), lesser) + 10)
	bottom.CutLeft(u.Text(bottom, state, ui.Style{Size: 12, Color: stripe.Mix(ui.Ink, 0.3)}) + 10)
	if name := strings.TrimSuffix(item.Name, library.Extension); u.Measure(name, lesser) < bottom.W {
		u.Text(bottom, name, ui.Style{Size: 12, Color: ui.Faint})
	}
}

func (p *Page) playerName(player library.Player) string {
	if player.Name != "" || player.Bot == "" {
		return player.Name
	}
	return p.Env.Lang.Or("level."+player.Bot, p.Env.BotName(player.Bot))
}

// verdict says how an item's match stands.
func (p *Page) verdict(item library.Item) (string, ui.Color) {
	env := p.Env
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
		return env.T("result.winner", p.playerName(winners[0])), page.TeamColor(winners[0].Colour)
	}
	return env.T("result.winner", env.T("hud.team", item.Winner)), page.TeamColor(winners[0].Colour)
}

// lineUp names the players team by team, or where that does not fit shows only their colours.
func (p *Page) lineUp(r ui.Rect, players []library.Player) {
	const swatch = 14
	u, style, versus := p.Env.UI, ui.Style{Size: 13}, p.Env.T("records.versus")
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
		u.Fill(ui.Rect{X: r.CutLeft(swatch).X, Y: r.Center().Y - 4, W: 9, H: 9}, page.TeamColor(player.Colour))
		if named {
			r.CutLeft(u.Text(r, p.playerName(player), style) + ui.Gap)
		}
	}
}

// buttons cuts an item's buttons from the right of r. The main one fills the rest if it is to stretch.
func (p *Page) buttons(r *ui.Rect, id string, item library.Item, stretch bool) {
	env, u, host := p.Env, p.Env.UI, p.host
	small := func(name string, icon ui.Icon) bool {
		defer r.CutRight(4)
		return u.Button(id+"."+name, r.CutRight(r.H), ui.Button{Icon: icon, Tip: env.T("records." + name)})
	}
	if small("delete", handout.IconDelete) {
		p.Dialog = func() bool { return p.askToDelete(item) }
	}
	if small("export", handout.IconExport) {
		p.records.Read(item, func(_ library.Item, data []byte) { p.records.Export(data) })
	}
	if env.Server != "" && !item.Over && small("resume", ui.IconPeople) {
		p.records.Read(item, host.Resume)
	}
	name, icon, use := "watch", ui.IconEye, host.Watch
	if item.IsSave() && !item.Over {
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

func (p *Page) askToDelete(item library.Item) (closed bool) {
	env := p.Env
	text := env.T("records.delete_ask", p.Env.Lang.MapName(item.Map), screen.Clock(item.Ticks))
	yes, closed := env.UI.Ask("delete", ui.Question{Title: env.T("records.delete"), Text: text, Back: env.T("menu.back")})
	if yes {
		p.records.Delete(item)
	}
	return closed
}
