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

// Entry is a line of the title's menu. Its text is title.ID.
type Entry struct {
	ID    string
	Icon  ui.Icon
	Badge string
	Do    func()
}

// Config is what the title offers.
type Config struct {
	// Entries is asked in every pass, since some come and go.
	Entries func() []Entry
	// Play starts a duel against a bot of the level that Opponent names.
	Play     func()
	Opponent func() string
	Version  string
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

// Update implements page.Page.
func (t *Page) Update() {
	u, list := t.Env.UI, t.config.Entries()
	t.age += u.In.Dt
	r, columns, row, play := u.Safe, 1, 46.0, 68.0
	if u.Screen.H < 600 {
		columns, play = 2, 58
	}
	rows, brandHeight := float64((len(list)+columns-1)/columns), 230.0
	if columns == 2 {
		brandHeight = 150
	}
	row = min(row, (r.H-play-brandHeight)/rows)
	menuHeight := play + 14 + row*rows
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
		margin, logo, gap := min(84, r.W*0.05), min(480, r.W*0.45), min(44, r.H/22)
		shade := u.Screen
		u.GradientX(shade.CutLeft(r.X+margin+logo*(0.3+0.3*float64(columns))), ui.Night.Alpha(0.94), ui.Night.Alpha(0.78))
		u.GradientX(shade.CutLeft(logo*0.8), ui.Night.Alpha(0.78), ui.Night.Alpha(0))
		r.CutLeft(margin)
		r = r.CutLeft(logo)
		r = r.Centered(r.W, logo/logoAspect+28+gap+menuHeight)
		brand = r.CutTop(r.H - menuHeight)
		if columns == 1 {
			r.W = 330
		}
	}
	u.Fade(t.age*4, func() {
		brand.CutTop(drawLogo(u, brand) + 4)
		u.Text(brand.CutTop(24).Pad(3, 0), t.Env.T("title.tagline"), ui.Style{Size: 14, Color: ui.Ink.Alpha(0.8), Caps: true, Shadow: true})
		t.play(r.CutTop(play))
		r.CutTop(14)
		for i, e := range list {
			t.entry(ui.Rect{X: r.X, Y: r.Y + row*float64(i/columns), W: r.W, H: row}.Column(i%columns, columns, ui.Gap), e)
		}
		t.corner()
	})
}

// play is the one click that starts a skirmish.
func (t *Page) play(r ui.Rect) {
	env, u := t.Env, t.Env.UI
	response := u.Hit("title.play", r)
	u.Describe(env.T("title.play"), false, false)
	ink := u.Face(r, ui.Button{Look: ui.Primary}, response)
	r = r.Pad(16, 0)
	u.Icon(ui.IconPlay, r.CutLeft(26), ink)
	r.CutLeft(12)
	r = r.Centered(r.W, 42)
	u.Text(r.CutTop(24), env.T("title.play"), ui.Style{Size: 22, Bold: true, Caps: true, Color: ink})
	u.Text(r, env.T("title.play_against", env.T("level."+t.config.Opponent())), ui.Style{Size: 13, Color: ink.Alpha(0.85)})
	if response.Clicked || !u.Busy() && u.In.Mods == 0 && u.In.TakeKey(ebiten.KeyEnter) {
		t.config.Play()
	}
}

func (t *Page) entry(r ui.Rect, e Entry) {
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
	if w := u.Measure(e.Badge, badge) + 16; e.Badge != "" && w <= r.W {
		r = r.CutLeft(w).Centered(w, 20)
		u.Outline(r, 4, 1, ui.Accent.Alpha(0.7))
		u.Text(r, e.Badge, badge)
	} else if e.Badge != "" {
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
