package app

import (
	"ironstep/game/bot"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/battle/tutorial"
	"ironstep/game/internal/profile"
	"ironstep/game/internal/profile/campaign"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/record"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// partnerLevel is that of the bot to which a player gives a mission's second force.
const partnerLevel = bot.Hard

func (h host) PlayMission(m *mission.Mission, back func()) {
	h.attempt(func() error { return h.playMission(m, battle.Options{}, "", back) })
}

func (h host) Retry(item library.Item, data []byte) {
	h.fromLibrary(func() error { return h.retry(data, item.Checkpoint, "", h.homeOf(item.Mission)) })
}

// openMission starts a built-in mission at once, as a link does, and has its briefing spoken in the match.
func (a *App) openMission(id string) error {
	file, err := catalog.Mission(id)
	if err != nil {
		return err
	}
	terms := a.env.Settings.Terms()
	if a.options.Difficulty != nil {
		terms.Difficulty = *a.options.Difficulty
	}
	m, err := catalog.Compile(file, terms)
	if err != nil {
		return err
	}
	return a.playMission(m, battle.Options{Brief: true}, "", a.homeOf(id))
}

// homeOf returns the page that a built-in mission belongs to.
func (a *App) homeOf(id string) func() {
	if campaign.Has(id) {
		return a.menu.ShowCampaign
	} else if id == campaign.Survival {
		return a.menu.ShowChallenges
	}
	return a.menu.ShowTitle
}

func (a *App) playMission(m *mission.Mission, options battle.Options, replaces string, back func()) error {
	partner := ""
	if !m.Solo && m.Humans > 1 {
		partner = partnerLevel.String()
	}
	match, err := session.Skirmish(session.MissionGame(m, a.env.Name(), partner, a.seed()))
	if err == nil {
		a.playSolo(match, options, replaces, back)
	}
	return err
}

// retry goes on from a checkpoint in a mission's record, in place of the autosave that has the key replaces, if any.
func (a *App) retry(data []byte, checkpoint rules.Tick, replaces string, back func()) error {
	data, err := session.AtCheckpoint(data, checkpoint)
	if err != nil {
		return err
	}
	match, err := session.Branch(data, a.env.Name())
	if err == nil {
		a.playSolo(match, battle.Options{}, replaces, back)
	}
	return err
}

// offerMission adds to the screen of a Local match, if that is a mission, the ways to try again and to go on.
func (a *App) offerMission(match *session.Match, options *battle.Options, back func()) {
	header := match.Header()
	m := header.Setup.Mission
	if m == nil || m.AddOn() {
		return
	}
	options.Rematch = func() {
		a.attempt(func() error { return a.playMission(m, battle.Options{}, a.records.Library.Autosave(), back) })
	}
	options.Retry = func(checkpoint rules.Tick) {
		a.withRecord(func() error {
			file, _ := match.Recording()
			return a.retry(file.Bytes(), checkpoint, a.records.Library.Autosave(), back)
		})
	}
	if header.Kind != record.KindMission { // it was taken over from a replay
		return
	}
	options.Ended = a.awarder(match)
	if next, ok := campaign.After(m.ID); ok && catalog.IsBuiltin(m) {
		options.Next = a.offerPage(a.nextLabel(next), func() { a.menu.ShowMission(next.ID) })
	} else {
		options.Next = a.offerEnding(m)
	}
}

// offerEnding is for a mission that none follows. It offers nothing unless that is the campaign's last.
func (a *App) offerEnding(m *mission.Mission) battle.Offer {
	if !campaign.Has(m.ID) || !catalog.IsBuiltin(m) {
		return battle.Offer{}
	}
	return a.offerPage(a.env.T("campaign.ending"), a.menu.ShowEnding)
}

func (a *App) nextLabel(next campaign.Stage) string {
	if next.Number == 1 {
		return a.env.T("campaign.begin")
	}
	return a.env.T("campaign.next")
}

func (a *App) offerPage(label string, page func()) battle.Offer {
	return battle.Offer{Label: label, Go: func() { a.later(func() { a.goToMenu(page) }) }}
}

// awarder returns what stores the player's achievements at the end of a mission, or nil if that is not a built-in one.
func (a *App) awarder(match *session.Match) func(won bool) battle.Word {
	m := match.Header().Setup.Mission
	if !catalog.IsBuiltin(m) {
		return nil
	}
	return func(won bool) battle.Word {
		if won && m.ID == campaign.Tutorial {
			tutorial.MarkDone(a.env)
		}
		a.env.Achieve(func(p *profile.Progress) { campaign.Record(p, m, match.View(), won) })
		return battle.Word{}
	}
}
