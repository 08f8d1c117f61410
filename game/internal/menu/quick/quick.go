// Package quick is the page of quick match, and the ready check that reaches the player on any screen.
package quick

import (
	"slices"
	"time"

	"ironstep/game/bot"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

const crowdEvery = 3 * time.Second

// Host runs the search, which goes on when the player leaves the page.
type Host interface {
	// Seek begins a search with the player's settings, in place of any other. party is a code, or empty.
	Seek(mode wire.Mode, party string)
	// Prefer has the search follow a change of faction or vetoes in the settings.
	Prefer()
	StopSeeking()
	Search() (status session.SearchStatus, running bool)
	// Spar starts a skirmish against a bot.
	Spar(bot.Level)
}

// Config is where the page leads. The functions that take a server block.
type Config struct {
	Host                   Host
	Crowd                  func(server string) (ws.Crowd, error)
	Addresses              func(server string) (ws.Addresses, error)
	Skirmish, Ladder, Back func()
}

// Page shows the search, and the player's wishes for it.
type Page struct {
	*page.Shell
	config    Config
	crowd     platform.Feed[ws.Crowd]
	addresses platform.Feed[ws.Addresses]
	copying   platform.Task[error]
	copied    string

	// These hold for one pass.
	status  session.SearchStatus
	running bool
	mode    wire.Mode

	renamed bool // the name has been edited, and the server does not have it yet
}

// New returns the page.
func New(shell *page.Shell, config Config) *Page { return &Page{Shell: shell, config: config} }

// Name implements page.Page.
func (*Page) Name() string { return "quick" }

// Update implements page.Page.
func (p *Page) Update() {
	env, u, host := p.Env, p.Env.UI, p.config.Host
	if p.status, p.running = host.Search(); p.running {
		p.mode = p.status.Mode
	} else {
		server := env.Server
		p.mode = Mode(env)
		p.crowd.Follow(u.In.Now, crowdEvery, func() (ws.Crowd, error) { return p.config.Crowd(server) })
	}
	f := p.Frame("quick.back", env.T("title.quick"), true)
	p.Links(f.Header, page.Link{ID: "quick.ladder", Label: env.T("ranks.ladder"), Icon: page.IconLadder, Do: p.config.Ladder})
	p.chooseMode(f.Body.CutTop(u.RowHeight()))
	f.Body.CutTop(p.Gap())
	if u.Portrait() {
		u.Form("quick.form", p.Panel(f.Body, ""), func(form *ui.Form) {
			p.progress(form)
			p.wishes(form)
			p.maps(form)
		})
	} else {
		u.Form("quick.form", p.Panel(f.Body.CutRight(min(page.SideWidth, f.Body.W*0.48)), ""), func(form *ui.Form) {
			p.progress(form)
			p.wishes(form)
		})
		f.Body.CutRight(p.Gap())
		u.Form("quick.maps", p.Panel(f.Body, ""), p.maps)
	}
	f.Footer.CutRight(16)
	if !f.Footer.Empty() {
		u.Paragraph(f.Footer.Centered(f.Footer.W, u.ParagraphHeight(f.Footer.W, p.terms(), small)), p.terms(), small)
	}
	switch {
	case p.running && u.Button("quick.cancel", f.Action, ui.Button{Label: env.T("quick.cancel"), Icon: ui.IconClose}):
		host.StopSeeking()
	case !p.running && u.Button("quick.find", f.Action, ui.Button{Label: env.T("quick.find"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17}):
		host.Seek(p.mode, "")
	case f.Back:
		p.config.Back()
	}
}

var small = ui.Style{Size: 13, Color: ui.Dim}

func (p *Page) terms() string { return p.Env.T("quick.terms." + string(p.mode)) }

// seekAgain has a running search follow a change that it cannot take on the way.
func (p *Page) seekAgain(party string) {
	if p.running {
		p.config.Host.Seek(p.mode, party)
	}
}

func (p *Page) chooseMode(r ui.Rect) {
	var tabs []ui.Tab
	for _, mode := range wire.Modes() {
		tabs = append(tabs, ui.Tab{ID: string(mode), Label: p.Env.T("quick.mode." + string(mode))})
	}
	if current := slices.Index(wire.Modes(), p.mode); p.Env.UI.Tabs("quick.mode", r, tabs, &current) {
		p.mode = wire.Modes()[current]
		p.Env.Settings.QuickMode = string(p.mode)
		p.Env.Save()
		p.seekAgain("")
	}
}

func (p *Page) wishes(f *ui.Form) {
	env, u := p.Env, p.Env.UI
	f.Heading(env.T("quick.you"))
	edit := u.Field("quick.name", f.Row(env.T("settings.name")), &env.Settings.Name, ui.Field{Hint: env.T("settings.name_hint"), Limit: wire.MaxNameRunes})
	if edit.Changed {
		p.renamed = true
		env.Save()
	} else if edit.Submitted {
		u.Focus("")
	}
	if offered := p.status.Stage >= wire.StageOffered; p.renamed && !u.Focused("quick.name") && !offered {
		p.renamed = false
		p.seekAgain(p.status.Party)
	}
	if p.ChooseFaction(f) {
		p.config.Host.Prefer()
	}
	if p.mode == wire.ModeCoop {
		p.chooseLevel(f)
	}
	if u.Compact() {
		f.Note(p.terms())
	}
}

func (p *Page) chooseLevel(f *ui.Form) {
	env := p.Env
	var options []ui.Option
	for level := range bot.Levels {
		options = append(options, ui.Option{ID: level.String(), Label: env.T("level." + level.String())})
	}
	if current := int(coopLevel(env)); f.Choice("level", env.T("quick.bots"), options, &current, false) {
		env.Settings.CoopLevel = options[current].ID
		env.Save()
		p.seekAgain(p.status.Party)
	}
}

// maps shows the mode's pool. A click vetoes a map, or lets it back in.
func (p *Page) maps(f *ui.Form) {
	const leastWidth, caption = 110, 24
	env, u := p.Env, p.Env.UI
	pool, most := catalog.Pool(p.mode)
	vetoed := vetoes(env, p.mode)
	f.Heading(env.T("quick.maps"))
	f.Note(env.T("quick.veto", most))
	columns := min(max(int(f.Width()/leastWidth), 2), (len(pool)+1)/2)
	rows := float64((len(pool) + columns - 1) / columns)
	height := min(f.Width()/float64(columns)+caption-ui.Gap, max(f.Spare()/rows-ui.Gap, leastWidth+ui.Gap))
	for names := range slices.Chunk(pool, columns) {
		row := f.Space(height)
		for i, name := range names {
			r, out := row.Column(i, columns, 6), slices.Contains(vetoed, name)
			m := p.Maps()[slices.IndexFunc(p.Maps(), func(m *page.BuiltinMap) bool { return m.ID == name })]
			response := u.Hit("quick.map."+name, r)
			u.Describe(env.Lang.MapName(name), false, out)
			ink := u.Face(r, ui.Button{}, response)
			if response.Tip {
				u.Tooltip(r, env.Lang.Or("map_note."+name, m.Description))
			}
			r = r.Inset(6)
			label := r.CutBottom(caption - 4)
			r.CutBottom(2)
			if picture := p.Pictures.Map(u, r, m.Map); out {
				ink = ui.Bad
				u.Fill(picture, ui.Night.Alpha(0.75))
				u.Icon(ui.IconClose, picture.Centered(48, 48), ink)
			}
			u.Text(label, env.Lang.MapName(name), ui.Style{Size: 13, Bold: true, Color: ink, Align: ui.Center})
			if response.Clicked {
				toggleVeto(env, p.mode, name)
				env.Save()
				p.config.Host.Prefer()
			}
		}
	}
}
