// Package theatre has the campaign's two pages, which share a map of the valley: the one on which a mission
// is chosen, and the ending.
package theatre

import (
	"slices"
	"strconv"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/story"
	"ironstep/sim/mission"
)

// Config is where the page leads.
type Config struct {
	Terrain                *Terrain
	Brief                  func(id string)
	OpenFile, Ending, Back func()
}

// Page shows the missions on the map, and the chosen one beside it.
type Page struct {
	*page.Shell
	config Config
	stages []campaign.Stage
	chosen int
}

// New returns the page, with the mission of an id chosen, or else the next to be won.
func New(shell *page.Shell, config Config, id string) *Page {
	p := &Page{Shell: shell, config: config, stages: campaign.Stages()}
	next, _ := campaign.Next(shell.Env.Progress)
	for _, wanted := range []string{next.ID, id} {
		if i := slices.IndexFunc(p.stages, func(s campaign.Stage) bool { return s.ID == wanted }); i >= 0 {
			p.chosen = i
		}
	}
	return p
}

// Name implements page.Page.
func (*Page) Name() string { return "campaign" }

// Update implements page.Page.
func (p *Page) Update() {
	env, u := p.Env, p.Env.UI
	f := p.Frame("campaign.back", env.T("title.campaign"), true)
	p.ProgressButton(&f.Header)
	if p.HeaderButton(&f.Header, "campaign.file", ui.IconFolder, env.T("campaign.open_file")) {
		p.config.OpenFile()
	}
	var side ui.Rect
	if u.Portrait() {
		side = f.Body.CutBottom(max(f.Body.H-f.Body.W*1.15, 170))
		f.Body.CutBottom(p.Gap())
	} else {
		side = f.Body.CutRight(min(page.SideWidth, f.Body.W*0.42))
		f.Body.CutRight(p.Gap())
	}
	p.placeMap(chart{p.Shell, p.config.Terrain, f.Body})
	p.tally(f.Footer)
	if f.Back {
		p.config.Back()
	}
	if len(p.stages) == 0 {
		return
	}
	free := !u.Busy() && u.Ringed() == ""
	if free && u.In.TakeKey(ebiten.KeyArrowRight) {
		p.chosen = min(p.chosen+1, len(p.stages)-1)
	} else if free && u.In.TakeKey(ebiten.KeyArrowLeft) {
		p.chosen = max(p.chosen-1, 0)
	}
	stage := p.stages[p.chosen]
	open := campaign.Open(env.Progress, stage.ID)
	p.describe(p.Panel(side, ""), stage, open)
	button := ui.Button{Label: env.T("campaign.briefing"), Icon: ui.IconPlay, Look: ui.Primary, Size: 17, Disabled: !open}
	if u.Button("campaign.brief", f.Action, button) || open && free && u.In.TakeKey(ebiten.KeyEnter) {
		p.config.Brief(stage.ID)
	}
}

// tally counts the missions won, and the medals of each metal.
func (p *Page) tally(r ui.Rect) {
	if r.Empty() {
		return
	}
	env, u, style := p.Env, p.Env.UI, ui.Style{Size: 15, Bold: true, Tabular: true}
	won, medals := campaign.Count(env.Progress)
	r.CutLeft(u.Text(r, env.T("campaign.won", won, len(p.stages)), style) + 24)
	for metal := profile.Gold; metal > profile.NoMedal; metal-- {
		story.Medal(u, r.CutLeft(30).Centered(26, 26), metal)
		r.CutLeft(u.Text(r, strconv.Itoa(medals[metal]), style) + 16)
	}
}

func (p *Page) placeMap(c chart) {
	env, u, sites := p.Env, p.Env.UI, sites()
	current := 0.0
	if campaign.Finished(env.Progress) {
		current = 1
	}
	c.draw(0xd8dce4ff, current)
	c.name()
	if p.chosen > 0 {
		c.route(sites[p.stages[p.chosen-1].ID], sites[p.stages[p.chosen].ID])
	}
	for i, stage := range p.stages {
		p.pin(c.at(sites[stage.ID]), i, min(19, min(c.W, c.H)/21))
	}
	if button := (ui.Button{Label: env.T("campaign.ending"), Icon: page.IconFilm, Size: 13}); current == 1 {
		corner := c.Inset(6)
		corner = corner.CutBottom(36)
		if u.Button("campaign.ending", corner.CutLeft(u.ButtonWidth(button)), button) {
			p.config.Ending()
		}
	}
}

// pin is a mission on the map. A click chooses it, and a second opens it.
func (p *Page) pin(at ui.Point, i int, radius float64) {
	env, u, stage := p.Env, p.Env.UI, p.stages[i]
	open, awards := campaign.Open(env.Progress, stage.ID), env.Progress.Missions[stage.ID]
	r := ui.Rect{X: at.X, Y: at.Y}.Inset(-radius - 4)
	response := u.Hit("campaign."+stage.ID, r)
	u.Describe(strconv.Itoa(stage.Number), false, i == p.chosen)
	fill, rim := stageColor(stage), ui.White
	if !open {
		fill, rim = fill.Mix(ui.Night, 0.7), ui.Faint
	}
	if i == p.chosen {
		rim = ui.Accent
		u.Circle(at, radius+6, 6, ui.Night.Alpha(0.55))
		u.Circle(at, radius+6, 2.5, ui.Accent)
	}
	u.Disc(at.Add(ui.Point{Y: 2}), radius+2, ui.Black.Alpha(0.45))
	u.Disc(at, radius, rim)
	u.Disc(at, radius-2, fill.Mix(ui.White, 0.2*response.Glow))
	if open {
		u.Text(r, strconv.Itoa(stage.Number), ui.Style{Size: radius * 0.95, Bold: true, Align: ui.Center, Color: ui.White})
	} else {
		u.Icon(ui.IconLock, r.Inset(radius*0.7), ui.Dim)
	}
	if medals := awards.Metals(); len(medals) > 0 {
		row := ui.Rect{X: at.X - radius*0.45*float64(len(medals)), Y: at.Y + radius*0.65, W: radius * 3, H: radius * 1.1}
		for _, metal := range medals[:min(len(medals), 3)] {
			story.Medal(u, row.CutLeft(radius*0.9).Pad(-2, 0), metal)
		}
	}
	if response.Clicked && open && i == p.chosen {
		p.config.Brief(stage.ID)
	} else if response.Clicked {
		p.chosen = i
	}
}

func stageColor(s campaign.Stage) ui.Color {
	if s.Faction == "foundry" {
		return page.TeamColor(1).Mix(ui.Night, 0.12)
	}
	return page.TeamColor(0).Mix(ui.Night, 0.12)
}

// describe tells what the chosen mission is, and what the player has earned in it.
func (p *Page) describe(r ui.Rect, stage campaign.Stage, open bool) {
	env, u, m := p.Env, p.Env.UI, p.Mission(stage.ID)
	act := env.T("campaign.act"+strconv.Itoa(stage.Act)) + " · " + env.T("faction."+stage.Faction)
	u.Text(r.CutTop(18), act, ui.Style{Size: 12, Bold: true, Caps: true, Color: stageColor(stage).Mix(ui.White, 0.45)})
	title := ui.Style{Size: 26, Bold: true}
	if u.Compact() {
		title.Size = 20
	}
	u.Text(r.CutTop(title.Size+12), strconv.Itoa(stage.Number)+". "+story.Say(env, m.Title), title)
	if !open {
		p.Placeholder(r, ui.IconLock, env.T("campaign.locked"))
		return
	}
	u.Form("campaign.about", r, func(f *ui.Form) {
		f.Note(story.Say(env, m.Summary))
		p.scene(f, m, r)
		awards := env.Progress.Missions[stage.ID]
		story.Medals(env, f, m, awards)
		if awards.BestTicks > 0 {
			f.Note(env.T("campaign.best", screen.Clock(awards.BestTicks)))
		}
	})
}

// scene shows the mission's map and who briefs it, if the panel r is tall enough.
func (p *Page) scene(f *ui.Form, m *mission.Mission, r ui.Rect) {
	const rest, most = 240, 200
	side := min(r.H-rest, most, (r.W-ui.Gap)/2)
	if side < most/2 {
		return
	}
	row := f.Space(side)
	if len(m.Briefing) > 0 && m.Briefing[0].By != nil {
		p.Env.Portrait(row.CutLeft(side), m.Briefing[0].By.Portrait)
		row.CutLeft(ui.Gap)
	}
	p.Env.UI.Fill(row, ui.Well)
	p.Pictures.Map(p.Env.UI, row, m.Map)
}
