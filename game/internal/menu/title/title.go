// Package title is the menu's first page. It is given its entries, and so knows no other page.
package title

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/menu/settings"
)

// Entry is a way on from the title. Its text is title.ID.
type Entry struct {
	ID   string
	Icon ui.Icon
	Note string // under a lead's text, or as a badge beside a way's
	Do   func()
}

// Menu is the title's entries, from the most to the least prominent.
type Menu struct {
	Leads []Entry // one or two large buttons, of which Enter presses the first
	Ways  []Entry
	Tools []Entry // small, and two abreast
}

// Config is what the title offers.
type Config struct {
	// Menu is asked in every pass, since entries come and go.
	Menu func() Menu
	// Aside may fill a column beside the menu from its foot, where the screen has room for one.
	Aside   func(ui.Rect)
	Quit    func() // nil where there is none
	Version string
}

// Page is the title.
type Page struct {
	*page.Shell
	config Config
	age    float64 // seconds on screen
}

// New returns the title.
func New(shell *page.Shell, config Config) *Page { return &Page{Shell: shell, config: config} }

// Name implements page.Page.
func (*Page) Name() string { return "title" }

// grid is how one part of the menu is laid out.
type grid struct {
	entries     []Entry
	columns     int
	height, gap float64 // of a row, and after it
	place       func(ui.Rect, Entry)
}

func (g grid) rows() float64 { return float64((len(g.entries) + g.columns - 1) / g.columns) }

func (g grid) total() float64 { return g.rows() * (g.height + g.gap) }

func (g grid) update(r ui.Rect) {
	for i, e := range g.entries {
		row := ui.Rect{X: r.X, Y: r.Y + (g.height+g.gap)*float64(i/g.columns), W: r.W, H: g.height}
		g.place(row.Column(i%g.columns, g.columns, ui.Gap), e)
	}
}

// Update implements page.Page.
func (t *Page) Update() {
	u, menu := t.Env.UI, t.config.Menu()
	t.age += u.In.Dt
	r, columns, brandHeight := u.Safe, 1, 220.0
	if u.Screen.H < 600 {
		columns, brandHeight = 2, 125
	}
	leads := grid{menu.Leads, columns, 58, ui.Gap, func(r ui.Rect, e Entry) { t.lead(r, e, e.ID == menu.Leads[0].ID) }}
	tools := grid{menu.Tools, 2, 36, 0, t.tool}
	ways := grid{menu.Ways, columns, 46, 0, t.way}
	if u.Portrait() && u.Screen.H < 760 {
		leads.height, ways.columns = 52, 2
	}
	ways.height = min(ways.height, (r.H-brandHeight-leads.total()-tools.total())/ways.rows())
	menuHeight := leads.total() + ways.total() + ui.Gap + tools.total()
	var brand ui.Rect
	if u.Portrait() {
		top, bottom := u.Screen, u.Screen
		u.Gradient(top.CutTop(r.Y+180), ui.Night.Alpha(0.92), ui.Night.Alpha(0.62))
		u.Gradient(top.CutTop(90), ui.Night.Alpha(0.62), ui.Night.Alpha(0))
		u.Gradient(bottom.CutBottom(menuHeight), ui.Night.Alpha(0.82), ui.Night.Alpha(0.95))
		u.Gradient(bottom.CutBottom(150), ui.Night.Alpha(0), ui.Night.Alpha(0.82))
		r = r.Pad(22, 30)
		r = r.Centered(440, r.H)
		r.CutTop(min(50, r.H/20) + 16)
		brand = r
		r = r.CutBottom(menuHeight)
	} else {
		margin, logo, gap := min(84, r.W*0.05), min(480, r.W*0.45), min(36, r.H/30)
		shade := u.Screen
		u.GradientX(shade.CutLeft(r.X+margin+logo*(0.3+0.3*float64(columns))), ui.Night.Alpha(0.94), ui.Night.Alpha(0.78))
		u.GradientX(shade.CutLeft(logo*0.8), ui.Night.Alpha(0.78), ui.Night.Alpha(0))
		r.CutLeft(margin)
		r = r.CutLeft(logo)
		r = r.Centered(r.W, logo/logoAspect+28+gap+menuHeight)
		brand = r.CutTop(r.H - menuHeight)
		if columns == 1 {
			r.W = 340
		} else {
			r.W = max(r.W, 440)
		}
	}
	u.Fade(t.age*4, func() {
		brand.CutTop(drawLogo(u, brand) + 4)
		u.Text(brand.CutTop(24).Pad(3, 0), t.Env.T("title.tagline"), ui.Style{Size: 14, Color: ui.Ink.Alpha(0.8), Caps: true, Shadow: true})
		leads.update(r.CutTop(leads.total()))
		ways.update(r.CutTop(ways.total()))
		tools.update(r.CutBottom(tools.total()))
		t.corner()
		t.aside(brand.Right())
	})
}

func (t *Page) aside(from float64) {
	const width, margin = 360, 30
	u := t.Env.UI
	if r := u.Safe.Inset(margin); !u.Compact() && !u.Portrait() && r.Right()-width > from+margin {
		r = r.CutRight(width)
		t.config.Aside(r.CutBottom(r.H / 2))
	}
}

func (t *Page) lead(r ui.Rect, e Entry, first bool) {
	u, label, look := t.Env.UI, t.Env.T("title."+e.ID), ui.Normal
	if first {
		look = ui.Primary
	}
	response := u.Hit("title."+e.ID, r)
	u.Describe(label, false, false)
	ink := u.Face(r, ui.Button{Look: look}, response)
	name, note := ui.Style{Size: 20, Bold: true, Caps: true, Color: ink}, ui.Style{Size: 13, Color: ink.Alpha(0.85)}
	if r = r.Pad(14, 0); r.W < 240 {
		name.Size, note.Size = 17, 12
	} else {
		u.Icon(e.Icon, r.CutLeft(26), ink)
		r.CutLeft(11)
	}
	r = r.Centered(r.W, 42)
	u.Text(r.CutTop(24), label, name)
	u.Text(r, e.Note, note)
	if response.Clicked || first && !u.Busy() && u.In.Mods == 0 && u.In.TakeKey(ebiten.KeyEnter) {
		e.Do()
	}
}

func (t *Page) tool(r ui.Rect, e Entry) {
	u, label := t.Env.UI, t.Env.T("title."+e.ID)
	response := u.Hit("title."+e.ID, r)
	u.Describe(label, false, false)
	ink := u.Face(r, ui.Button{Look: ui.Ghost}, response).Mix(ui.Ink, 0.35)
	r.CutLeft(10)
	u.Icon(e.Icon, r.CutLeft(16), ink)
	r.CutLeft(8)
	u.Text(r, label, ui.Style{Size: 13, Bold: true, Color: ink, Shadow: true})
	if response.Clicked {
		e.Do()
	}
}

func (t *Page) way(r ui.Rect, e Entry) {
	u, label := t.Env.UI, t.Env.T("title."+e.ID)
	response := u.Hit("title."+e.ID, r)
	u.Describe(label, false, false)
	u.GradientX(r, ui.Accent.Alpha(0.22*response.Glow), ui.Accent.Alpha(0))
	u.Fill(ui.Rect{X: r.X, Y: r.Y, W: 3, H: r.H}, ui.Accent.Alpha(response.Glow))
	u.GradientX(ui.Rect{X: r.X, Y: r.Bottom() - 1, W: r.W, H: 1}, ui.Edge, ui.Edge.Alpha(0))
	style := ui.Style{Size: 17, Bold: true, Caps: true, Shadow: true}
	if r.W < 260 {
		style.Size = 14
	} else {
		r.CutLeft(10)
	}
	r.CutLeft(8 + 4*response.Glow)
	u.Icon(e.Icon, r.CutLeft(20), ui.Dim.Mix(ui.Accent, response.Glow))
	r.CutLeft(style.Size - 2)
	r.CutLeft(u.Text(r, label, style) + 12)
	badge := ui.Style{Size: 11, Bold: true, Caps: true, Color: ui.Accent, Align: ui.Center}
	if w := u.Measure(e.Note, badge) + 16; e.Note != "" && w <= r.W {
		r = r.CutLeft(w).Centered(w, 20)
		u.Outline(r, 4, 1, ui.Accent.Alpha(0.7))
		u.Text(r, e.Note, badge)
	} else if e.Note != "" {
		u.Disc(ui.Point{X: r.X, Y: r.Center().Y}, 3, ui.Accent)
	}
	if response.Clicked {
		e.Do()
	}
}

// corner holds the switches that a visitor may want before anything else.
func (t *Page) corner() {
	env, u := t.Env, t.Env.UI
	area := u.Safe.Inset(t.Gap())
	u.Text(area.CutBottom(10), t.config.Version, ui.Style{Size: 11, Color: ui.Dim, Align: ui.Right, Shadow: true})
	row := area.CutTop(u.RowHeight())
	next := func(w float64) ui.Rect {
		r := row.CutRight(w)
		row.CutRight(6)
		return r
	}
	if t.config.Quit != nil && u.Button("title.quit", next(row.H), ui.Button{Icon: ui.IconExit, Tip: env.T("title.quit")}) {
		t.config.Quit()
	}
	if u.Button("title.settings", next(row.H), ui.Button{Icon: ui.IconGear, Tip: env.T("title.settings")}) {
		t.Dialog = settings.New(env, settings.General).Update
	}
	if u.Button("title.fullscreen", next(row.H), ui.Button{Icon: ui.IconExpand, Tip: env.T("settings.fullscreen")}) {
		platform.ToggleFullscreen()
	}
	sound := ui.Button{Icon: ui.IconSound, Tip: env.T("settings.muted")}
	if env.Settings.Muted {
		sound.Icon = ui.IconMute
	}
	if u.Button("title.mute", next(row.H), sound) {
		env.Settings.Muted = !env.Settings.Muted
		env.Save()
	}
	if !u.Compact() && u.Button("title.keys", next(row.H), ui.Button{Icon: ui.IconKeyboard, Tip: env.T("settings.tab.keys")}) {
		t.Dialog = settings.New(env, settings.Keys).Update
	}
	other := i18n.Chinese
	if env.Lang.Language == other {
		other = i18n.English
	}
	if button := (ui.Button{Icon: ui.IconGlobe, Label: other.Name()}); u.Button("title.language", next(u.ButtonWidth(button)), button) {
		env.Settings.Language = other
		env.Save()
	}
}
