package menu

import (
	"time"

	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/cups"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/menu/quick"
	"ironstep/game/internal/menu/ranks"
	"ironstep/game/internal/menu/setup"
	"ironstep/game/internal/menu/title"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

// This file joins quick match, the ladder and the matches to watch to the other pages.

const titleCrowdEvery = 10 * time.Second

// ShowQuick goes to the page of quick match. It starts no search.
func (m *Menu) ShowQuick() {
	ladder := func() {
		if quick.Mode(m.env) == wire.Mode2v2 {
			m.showRanks(ranks.TeamTab, m.ShowQuick)
		} else {
			m.showRanks(ranks.DuelTab, m.ShowQuick)
		}
	}
	m.shell.Show(quick.New(m.shell, quick.Config{
		Host: m.config.Host, Crowd: m.config.Crowd, Addresses: m.config.Addresses, Skirmish: m.ShowSkirmish, Ladder: ladder, Back: m.ShowTitle,
	}))
}

// FindMatch is ShowQuick, and starts a search in the player's last mode unless one is running.
func (m *Menu) FindMatch() {
	if _, running := m.config.Host.Search(); !running {
		m.config.Host.Seek(quick.Mode(m.env), "")
	}
	m.ShowQuick()
}

// JoinParty goes to quick match, as the friend of whoever has sent a link.
func (m *Menu) JoinParty(link ws.PartyLink) {
	m.env.Server = link.Server
	m.config.Host.Seek(link.Mode, link.Code)
	m.ShowQuick()
}

// ShowGathering goes to the page on which the players of a quick match wait for each other.
func (m *Menu) ShowGathering(room setup.Remote) {
	m.shell.Show(&quick.Gathering{Shell: m.shell, Room: room.State, Leave: m.config.Host.Leave})
}

func (m *Menu) showRanks(tab ranks.Tab, back func()) { m.shell.Show(m.ranks.NewPage(tab, back)) }

// roomLinks lists the pages that the room list leads to, the most needed first.
func (m *Menu) roomLinks() []page.Link {
	env := m.env
	return []page.Link{
		{ID: "rooms.cups", Label: env.T("cup.list"), Icon: cups.Icon, Do: m.Cups.ShowList},
		{ID: "rooms.ladder", Label: env.T("ranks.ladder"), Icon: page.IconLadder, Do: func() { m.showRanks(ranks.DuelTab, m.ShowRooms) }},
		{ID: "rooms.matches", Label: env.T("ranks.watch"), Icon: ui.IconEye, Do: func() { m.showRanks(ranks.WatchTab, m.ShowRooms) }},
		{ID: "rooms.quick", Label: env.T("title.quick"), Icon: page.IconQuick, Do: m.ShowQuick},
	}
}

// quickMatch returns the title's entry, whose badge tells whether there is anyone to meet.
func (m *Menu) quickMatch() title.Entry {
	env, server := m.env, m.env.Server
	entry := title.Entry{ID: "quick", Icon: page.IconQuick, Do: m.FindMatch}
	if m.config.ServerChosen() {
		m.crowd.Follow(env.UI.In.Now, titleCrowdEvery, func() (ws.Crowd, error) { return m.config.Crowd(server) })
	}
	_, running := m.config.Host.Search()
	switch crowd := m.crowd.Value; {
	case running:
		entry.Note = env.T("quick.badge_searching")
	case m.crowd.Err != nil:
	case crowd.Waiting[quick.Mode(env)] > 0:
		entry.Note = env.T("quick.badge_waiting", crowd.Waiting[quick.Mode(env)])
	case crowd.Online > 0:
		entry.Note = env.T("quick.badge_online", crowd.Online)
	}
	return entry
}

// teaser fills the title's spare corner with matches to watch.
func (m *Menu) teaser(column ui.Rect) {
	if m.config.ServerChosen() {
		m.ranks.Teaser(column, func() { m.showRanks(ranks.WatchTab, m.ShowTitle) })
	}
}
