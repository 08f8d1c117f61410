package battle

import (
	"ironstep/game/internal/battle/book"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/guide"
	"ironstep/game/internal/battle/watch"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/settings"
	"ironstep/sim"
)

// page is which of the menu's dialogs is open.
type page uint8

const (
	noPage page = iota
	mainPage
	settingsPage
	ownerPage
	giftsPage
	bookPage
	surrenderPage
	leavePage
	retryPage
	restartPage
)

const dialogWidth = 340

// menu is the match's menu, and the dialogs that it leads to.
type menu struct {
	*state
	options *Options
	cmd     *command.Commander
	pause   *pause
	notices *notices
	guide   *guide.Guide // nil outside a mission

	page     page
	settings *settings.Dialog
	owner    ownerDialog
	gifts    giftDialog
	book     *book.Dialog
	saving   bool // once the server has paused the match
}

func (m *menu) open()        { m.page = mainPage }
func (m *menu) isOpen() bool { return m.page != noPage }

// resume closes the menu, and lets a skirmish run even if it was paused before.
func (m *menu) resume() {
	m.page, m.saving = noPage, false
	m.pause.end()
}

func (m *menu) update() {
	if m.saving && m.status.Paused {
		m.saving = false
		m.options.Save()
	}
	switch m.page {
	case mainPage:
		m.placeMain()
	case settingsPage:
		if m.settings.Update() {
			m.page = mainPage
		}
	case ownerPage:
		if m.owner.update() {
			m.page = mainPage
		}
	case giftsPage:
		if closed, gave := m.gifts.update(); gave {
			m.resume()
		} else if closed {
			m.page = mainPage
		}
	case bookPage:
		if m.book.Update() {
			m.page = mainPage
		}
	case surrenderPage:
		if m.ask("surrender", m.T("battle.surrender"), m.T("battle.surrender_ask")) {
			m.resume()
			if m.match.Send(sim.Order{Verb: sim.Surrender}) != nil {
				m.notices.refuse(m.T("cannot.backlog"))
			}
		}
	case retryPage:
		if m.ask("retry", m.T("mission.retry"), m.T("mission.retry_ask")) {
			m.options.Retry(m.view.Mission.Checkpoint)
		}
	case restartPage:
		if m.ask("restart", m.T("mission.restart"), m.T("mission.restart_ask")) {
			m.options.Rematch()
		}
	case leavePage:
		question := m.T("battle.leave_ask")
		switch {
		case m.match.Header().Arranged.Forfeits:
			question = m.T("battle.leave_ask_rated")
		case m.online():
			question = m.T("battle.leave_ask_online")
		case m.options.Autosaved != nil && m.options.Autosaved():
			question = m.T("battle.leave_ask_saved")
		}
		if m.ask("leave", m.T("battle.leave"), question) {
			m.options.Leave()
		}
	}
}

// choice is a button of a dialog.
type choice struct {
	id     string
	button ui.Button
	do     func()
}

func (m *menu) choices() []choice {
	open := func(p page) func() { return func() { m.page = p } }
	openSettings := func(p settings.Page) func() {
		return func() { m.page, m.settings = settingsPage, settings.New(m.Env, p) }
	}
	choices := []choice{
		{"resume", ui.Button{Label: m.T("battle.resume"), Look: ui.Primary}, m.resume},
		{"settings", ui.Button{Label: m.T("battle.settings"), Icon: ui.IconGear}, openSettings(settings.General)},
		{"keys", ui.Button{Label: m.T("battle.keys"), Icon: ui.IconKeyboard}, openSettings(settings.Keys)},
		{"book", ui.Button{Label: m.T("book.title"), Icon: ui.IconBook}, m.openBook},
	}
	if m.guide != nil {
		choices = append(choices, choice{"journal", ui.Button{Label: m.T("mission.journal"), Icon: guide.IconJournal}, func() { m.page = noPage; m.guide.Do(keys.Journal) }})
	}
	if m.gifts.allies() != nil {
		choices = append(choices, choice{"gifts", ui.Button{Label: m.T("gifts.title"), Icon: ui.IconPerson}, open(giftsPage)})
	}
	if m.owner.offered() {
		choices = append(choices, choice{"room", ui.Button{Label: m.T("owner.title"), Icon: ui.IconCrown}, open(ownerPage)})
	}
	if m.options.Save != nil && m.match.MaySave() && !m.over() {
		choices = append(choices, m.saveChoice())
	}
	if share := m.options.Ways.Share; share != nil && m.rewinds {
		choices = append(choices, choice{"moment", ui.Button{Label: m.T("match_link.moment"), Icon: ui.IconCopy}, func() { m.resume(); share() }})
	}
	if m.options.Export != nil {
		choices = append(choices, choice{"export", ui.Button{Label: m.T("battle.export"), Icon: ui.IconFile}, m.options.Export})
	}
	leave := choice{"leave", ui.Button{Label: m.T("battle.leave"), Icon: ui.IconExit}, m.options.Leave}
	if m.mayEnd() {
		choices = append(choices, choice{"end", ui.Button{Label: m.T("result.end_match"), Icon: ui.IconFlag}, m.options.Rematch})
	}
	if !m.playing() {
		return append(choices, leave)
	}
	if left := m.pause.left(); m.online() {
		pause := ui.Button{Label: m.T("battle.pause", left), Disabled: left == 0 || m.status.Paused}
		choices = append(choices, choice{"pause", pause, func() { m.resume(); m.pause.toggle() }})
	}
	if !m.options.Trial {
		leave.do = open(leavePage)
	}
	if m.scripted() && !m.online() { // where starting again takes the place of surrendering
		if m.view.Mission.Checkpoint > 0 && m.options.Retry != nil {
			choices = append(choices, choice{"retry", ui.Button{Label: m.T("mission.retry"), Icon: ui.IconFlag}, open(retryPage)})
		}
		if m.options.Rematch != nil {
			choices = append(choices, choice{"restart", ui.Button{Label: m.T("mission.restart"), Icon: watch.IconReplay}, open(restartPage)})
		}
		return append(choices, leave)
	}
	return append(choices, choice{"surrender", ui.Button{Label: m.T("battle.surrender"), Icon: ui.IconFlag, Look: ui.Danger}, open(surrenderPage)}, leave)
}

// openBook opens it at what is selected, if anything is.
func (m *menu) openBook() {
	seat := max(m.seat, 0)
	m.page, m.book = bookPage, book.New(m.Env, m.view.Rules, m.view.Players[seat].Faction, &m.seats, seat)
	for e := range m.cmd.All() {
		m.book.Show(e.Kind)
		break
	}
}

// saveChoice first asks for the pause that a player on a server needs, if one is left.
func (m *menu) saveChoice() choice {
	save := choice{"save", ui.Button{Label: m.T("battle.save"), Icon: ui.IconFolder}, m.options.Save}
	if m.online() && m.pause.allowed() && !m.status.Paused && m.pause.left() > 0 {
		save.button.Label, save.do = m.T("battle.pause_and_save"), func() { m.resume(); m.saving = true; m.pause.toggle() }
	}
	return save
}

func (m *menu) placeMain() {
	u, choices := m.u, m.choices()
	title, rows, step := m.T("battle.menu"), len(choices), m.u.RowHeight()+6
	columns := 1
	if ui.DialogChrome+float64(rows+1)*step > u.Safe.H {
		columns, rows = 2, (rows+1)/2
	}
	solo := m.pause.local()
	if solo {
		title, rows = m.T("battle.paused"), rows+1
	}
	closed := u.Dialog("pause", title, dialogWidth+float64(columns-1)*200, ui.DialogChrome+float64(rows)*step-6, func(r ui.Rect) {
		r.H += 6
		row := func(i int) ui.Rect {
			at := r.Row(i, rows, 0)
			at.H -= 6
			return at
		}
		for i, c := range choices {
			if u.Button("pause."+c.id, row(i/columns).Column(i%columns, columns, 6), c.button) {
				c.do()
			}
		}
		if solo {
			m.pause.placeSpeeds(row(rows - 1))
		}
	})
	if closed {
		m.page = noPage
	}
}

// ask has the player confirm the menu's choice name, and reports whether they have.
func (m *menu) ask(name, title, question string) bool {
	yes, answered := m.u.Ask(name, ui.Question{Title: title, Text: question, Back: m.T("battle.back")})
	if answered && !yes {
		m.page = mainPage
	}
	return yes
}
