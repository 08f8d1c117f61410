package menu

import (
	"errors"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/menu/briefing"
	"ironstep/game/internal/menu/theatre"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/profile/library"
	"ironstep/net/catalog"
	"ironstep/sim/mission"
)

// MissionHost carries out what the player chooses in a briefing.
type MissionHost interface {
	// PlayMission starts a mission, from which the player comes back to a page. Unless its terms are Solo,
	// a bot has the second seat.
	PlayMission(m *mission.Mission, back func())
	// Invite makes a room for a mission on Env.Server.
	Invite(*mission.Mission)
	// Retry goes on from the last checkpoint in a mission's record.
	Retry(library.Item, []byte)
}

// ShowCampaign goes to the campaign's map, at the next mission to be won.
func (m *Menu) ShowCampaign() { m.showStage("") }

func (m *Menu) showStage(id string) {
	m.shell.Show(theatre.New(m.shell, theatre.Config{Terrain: &m.terrain, Brief: m.ShowMission, OpenFile: m.pickMission, Ending: m.ShowEnding, Back: m.ShowTitle}, id))
}

// ShowEnding goes to the campaign's last page.
func (m *Menu) ShowEnding() {
	m.shell.Show(&theatre.Ending{Shell: m.shell, Terrain: &m.terrain, Done: m.ShowCampaign})
}

// ShowMission goes to the briefing of a built-in mission.
func (m *Menu) ShowMission(id string) {
	back := m.ShowTitle
	if campaign.Has(id) {
		back = func() { m.showStage(id) }
	} else if id == campaign.Survival {
		back = m.ShowChallenges
	}
	file, err := catalog.Mission(id)
	if err == nil {
		err = m.ShowBriefing(file, back)
	}
	if err != nil {
		back()
		m.Tell(m.env.T("trouble.start"), err.Error())
	}
}

// ShowBriefing goes to the briefing of any mission, and from there back to a page. With an error it stays where it is.
func (m *Menu) ShowBriefing(file *mission.Document, back func()) error {
	host, records := m.config.Host, m.config.Records
	var page *briefing.Page
	config := briefing.Config{Attempt: records.Library.Attempt, Back: back}
	config.Start = func(chosen *mission.Mission) {
		host.PlayMission(chosen, func() {
			records.Library.Refresh()
			m.shell.Show(page)
		})
	}
	config.Resume = func(item library.Item) {
		if item.IsSave() {
			records.Read(item, host.Continue)
		} else {
			records.Read(item, host.Retry)
		}
	}
	if m.env.Server != "" {
		config.Invite = host.Invite
	}
	page, err := briefing.New(m.shell, file, config)
	if err == nil {
		records.Library.Refresh() // for Attempt
		m.shell.Show(page)
	}
	return err
}

func (m *Menu) pickMission() {
	m.shell.PickFile(m.env.T("campaign.open_file"), ".toml", func(picked platform.File) {
		file, err := catalog.ParseMission(picked.Data)
		if err == nil {
			err = m.ShowBriefing(file, m.ShowCampaign)
		}
		if err != nil {
			m.Tell(m.env.T("files.failed"), errors.Join(errors.New(picked.Name), err).Error())
		}
	})
}
