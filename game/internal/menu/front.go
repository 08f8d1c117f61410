package menu

import (
	"ironstep/game/bot"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/challenges"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/menu/title"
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
	if tutorial := (title.Entry{ID: "tutorial", Icon: ui.IconFlag, Note: env.T("title.new_here"), Do: host.Tutorial}); env.Settings.TutorialDone {
		menu.Tools = append(menu.Tools, tutorial)
	} else {
		menu.Leads = append(menu.Leads, tutorial)
	}
	menu.Leads = append(menu.Leads, m.quickPlay())
	return menu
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
	if len(m.challenges()) > 0 {
		list = append(list, title.Entry{ID: "challenges", Icon: ui.IconCrown, Do: m.ShowChallenges})
	}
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
	return []challenges.Card{m.gauntletCard()}
}

func (m *Menu) gauntletCard() challenges.Card {
	env, next := m.env, gauntlet.Next(m.env.Progress)
	status := env.T("gauntlet.up_next", int(next.Rung), int(bot.Rungs), env.BotName(next.ID()))
	if gauntlet.Passed(env.Progress) == bot.Rungs {
		status = env.T("gauntlet.finished")
	}
	return challenges.Card{ID: "gauntlet", Portrait: next.Portrait, Status: status, Do: m.ShowGauntlet}
}
