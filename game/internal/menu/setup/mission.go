package setup

import (
	"strconv"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/screen/story"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/sim/mission"
)

// coop is the part of a lobby that shows a mission, in place of the map and the options.
type coop struct {
	choice   wire.MissionChoice // what the briefing was made from
	own      *page.Study        // and the room's own file, if that has come
	briefing *page.Briefing     // nil while the mission is on its way
}

func (p *panels) onMission() bool { return p.room.Mission.Title != "" }

// findMission makes the briefing that of the room's mission.
func (p *Lobby) findMission() {
	choice, own := p.room.Mission, p.ownMission.study
	if choice == p.coop.choice && own == p.coop.own {
		return
	}
	briefing := p.coop.briefing
	if briefing == nil || choice.ID != p.coop.choice.ID || own != p.coop.own {
		briefing = &page.Briefing{Shell: p.Shell}
	}
	p.coop = coop{choice: choice, own: own}
	file, err := catalog.Mission(choice.ID)
	if choice.ID == "" && own != nil {
		file, err = mission.ParseStored([]byte(own.Text))
	}
	if err != nil {
		return // it comes with the match
	}
	if m, err := catalog.Compile(file, mission.Terms{Difficulty: choice.Difficulty}); err == nil && !m.AddOn() && briefing.Brief(m) == nil {
		p.coop.briefing = briefing
	}
}

// placeMission lays out the briefing with the seats and the chat, side by side or in tabs.
func (p *Lobby) placeMission(r ui.Rect) {
	env, u := p.Env, p.Env.UI
	if p.placeAbove(&r); r.W < 1010 || r.H < 400 {
		switch tab, inside := p.tabbed(r, "players", "briefing", "objectives", "chat"); tab {
		case "players":
			p.seats(inside)
		case "briefing":
			p.scene(inside)
		case "objectives":
			p.orders(inside)
		default:
			p.chatPanel(inside)
		}
		return
	}
	side := r.CutRight(page.SideWidth)
	r.CutRight(p.Gap())
	p.seats(p.Panel(side.CutTop(min(side.H/2, 66+float64(4+min(p.room.Spectators, 2))*(u.RowHeight()+6))), env.T("table.players")))
	side.CutTop(p.Gap())
	p.chatPanel(p.Panel(side, ""))
	orders := r.CutRight(r.W * 0.36)
	r.CutRight(p.Gap())
	p.scene(r)
	p.orders(p.Panel(orders, ""))
}

func (p *Lobby) scene(r ui.Rect) {
	if p.coop.briefing != nil {
		p.coop.briefing.Scene(r)
	} else {
		p.Placeholder(r, ui.IconFile, p.Env.T("coop.own_mission", p.room.Mission.Title))
	}
}

func (p *Lobby) orders(r ui.Rect) {
	if p.coop.briefing != nil {
		p.coop.briefing.Orders(r)
	} else {
		p.Placeholder(r, ui.IconFlag, p.Env.T("coop.objectives_later"))
	}
}

// missionRows lets the owner choose another of the missions that are open to them, and the difficulty.
func (p *Lobby) missionRows(f *ui.Form) {
	if !p.onMission() {
		return
	}
	env, choice := p.Env, p.room.Mission
	var list actionList
	title := choice.Title
	if p.coop.briefing != nil {
		title = story.Say(env, p.coop.briefing.Mission.Title)
	}
	if !campaign.Has(choice.ID) || !p.owner() {
		list.add(ui.Option{ID: "current", Label: title}, true, nil)
	}
	for _, stage := range campaign.Stages() {
		if p.owner() && (stage.ID == choice.ID || campaign.Open(env.Progress, stage.ID)) {
			option := ui.Option{ID: stage.ID, Label: strconv.Itoa(stage.Number) + ". " + story.Say(env, p.Mission(stage.ID).Title)}
			list.add(option, stage.ID == choice.ID, p.sender(&wire.SetMission{ID: stage.ID, Difficulty: choice.Difficulty}))
		}
	}
	list.place(env.UI, "lobby.mission", f.Row(env.T("coop.mission")))
	if difficulty, changed := page.ChooseDifficulty(env, "lobby.difficulty", f.Row(env.T("coop.difficulty")), choice.Difficulty, !p.owner()); changed {
		p.send(&wire.SetMission{ID: choice.ID, Difficulty: difficulty})
	}
	if p.room.OwnRecord != "" {
		f.Paragraph(env.T("coop.goes_on", screen.Clock(p.room.Save.Tick)), ui.Style{Bold: true, Color: ui.Accent})
	}
}
