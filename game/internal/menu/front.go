package menu

import (
	"slices"
	"time"

	"ironstep/game/bot"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/challenges"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/menu/title"
	"ironstep/game/internal/menu/today"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/profile/daily"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/screen"
)

// This file decides what the title and the challenges offer, and in which order.

// ShowTitle goes to the first page.
func (m *Menu) ShowTitle() {
	m.config.Records.Library.Refresh() // for Continue
	config := title.Config{Menu: m.titleMenu, Aside: m.teaser, Version: m.config.Version}
	if !platform.Browser {
		config.Quit = m.config.Host.Quit
	}
	m.shell.Show(title.New(m.shell, config))
}

func (m *Menu) titleMenu() title.Menu {
	env, host := m.env, m.config.Host
	menu := title.Menu{Ways: m.ways(), Tools: m.tools()}
	tutorial := title.Entry{ID: "tutorial", Icon: ui.IconFlag, Note: env.T("title.new_here"), Do: host.Tutorial}
	story := title.Entry{ID: "campaign", Icon: iconCampaign, Do: m.ShowCampaign}
	won, _ := campaign.Count(env.Progress)
	if newcomer := !env.Settings.TutorialDone && won == 0; newcomer {
		menu.Leads, menu.Ways = []title.Entry{tutorial}, slices.Insert(menu.Ways, slices.IndexFunc(menu.Ways, func(e title.Entry) bool { return e.ID == "skirmish" }), story)
	} else {
		story.Note = m.campaignNote()
		menu.Leads, menu.Tools = []title.Entry{story}, append(menu.Tools, tutorial)
	}
	menu.Leads = append(menu.Leads, m.quickPlay())
	return menu
}

const iconCampaign ui.Icon = "p 3 6 9 4 15 6 21 4 21 18 15 20 9 18 3 20; l 9 4 9 18; l 15 6 15 20"

func (m *Menu) campaignNote() string {
	if next, ok := campaign.Next(m.env.Progress); ok {
		return m.env.T("campaign.up_next", next.Number, len(campaign.Stages()))
	}
	if campaign.Finished(m.env.Progress) {
		return m.env.T("campaign.finished")
	}
	return ""
}

func (m *Menu) quickPlay() title.Entry {
	next := gauntlet.Next(m.env.Progress)
	note := m.env.T("gauntlet.play", int(next.Rung), int(bot.Rungs), m.env.BotName(next.ID()))
	return title.Entry{ID: "play", Icon: ui.IconPlay, Note: note, Do: m.config.Host.QuickPlay}
}

// ways lists the matches to go back to, and the pages that start one.
func (m *Menu) ways() (list []title.Entry) {
	host := m.config.Host
	if link, ok := host.Unfinished(); ok {
		list = append(list, title.Entry{ID: "rejoin", Icon: ui.IconNext, Note: link.Code, Do: func() { host.Join(link) }})
	}
	if item, ok := m.config.Records.Library.Unfinished(); ok {
		list = append(list, title.Entry{ID: "continue", Icon: ui.IconPlay, Note: screen.Clock(item.Ticks), Do: func() { m.config.Records.Read(item, host.Continue) }})
	}
	list = append(list, title.Entry{ID: "skirmish", Icon: ui.IconTarget, Do: m.ShowSkirmish})
	list = append(list, title.Entry{ID: "grand", Icon: ui.IconFlag, Do: m.ShowGrandBattle})
	list = append(list, title.Entry{ID: "challenges", Icon: ui.IconCrown, Do: m.ShowChallenges})
	if m.env.Server != "" {
		list = append(list, m.quickMatch(), title.Entry{ID: "multiplayer", Icon: ui.IconPeople, Do: m.ShowRooms})
	}
	return list
}

// tools lists what is not a way to play. With the tutorial, the title has room for four.
func (m *Menu) tools() []title.Entry {
	return []title.Entry{
		{ID: "files", Icon: ui.IconPencil, Do: m.ShowFiles},
		{ID: "records", Icon: page.IconFilm, Do: m.ShowRecords},
		{ID: "watch", Icon: ui.IconEye, Do: m.config.Host.WatchBots},
	}
}

// ShowChallenges goes to the page of challenges.
func (m *Menu) ShowChallenges() {
	m.shell.Show(&challenges.Page{Shell: m.shell, Cards: m.challenges, Back: m.ShowTitle})
}

func (m *Menu) challenges() []challenges.Card {
	hill := challenges.Card{ID: "hill", Icon: ui.IconFlag, Color: ui.Good, Do: m.showHill}
	return []challenges.Card{m.dailyCard(), m.survivalCard(), m.gauntletCard(), hill}
}

func (m *Menu) dailyCard() challenges.Card {
	env, day := m.env, daily.On(time.Now())
	card := challenges.Card{ID: "daily", Icon: today.Icon, Color: ui.Info, Do: m.ShowDaily}
	switch streak := daily.Streak(env.Progress, day); {
	case day.Tally(env.Progress).Wins > 0:
		card.Status = env.T("daily.done", streak)
	case streak > 0:
		card.Status = env.T("daily.keep", streak)
	default:
		twists := daily.For(day).Twists
		card.Status = env.T("daily.to_play", env.T("twist."+twists[0].ID), env.T("twist."+twists[1].ID))
	}
	return card
}

func (m *Menu) survivalCard() challenges.Card {
	const shield ui.Icon = "p 12 3 20 6 19.5 13 16.5 18 12 21 7.5 18 4.5 13 4 6; l 12 7.5 12 16; l 8 11 16 11"
	card := challenges.Card{ID: campaign.Survival, Icon: shield, Color: ui.Bad, Do: func() { m.ShowMission(campaign.Survival) }}
	difficulty := m.env.Settings.Terms().Difficulty
	if best := m.env.Progress.Best[campaign.ScoreKey(campaign.Survival, difficulty)]; best > 0 {
		card.Status = m.env.T("challenges.best", best) + " · " + m.env.T("difficulty."+difficulty.String())
	}
	return card
}

func (m *Menu) gauntletCard() challenges.Card {
	env, next := m.env, gauntlet.Next(m.env.Progress)
	status := env.T("gauntlet.up_next", int(next.Rung), int(bot.Rungs), env.BotName(next.ID()))
	if gauntlet.Passed(env.Progress) == bot.Rungs {
		status = env.T("gauntlet.finished")
	}
	return challenges.Card{ID: "gauntlet", Portrait: next.Portrait, Status: status, Do: m.ShowGauntlet}
}
