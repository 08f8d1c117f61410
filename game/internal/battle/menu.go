package battle

import (
	"slices"
	"strconv"

	"ironstep/game/internal/battle/command"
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
	surrenderPage
	leavePage
)

const dialogWidth = 340

// menu is the state of the pause menu.
type menu struct {
	page     page
	settings *settings.Dialog
	paused   bool // the player has paused a skirmish, which an open menu also does
	saving   bool // once the server has paused the match
}

func (s *Screen) mayPause() bool {
	return !s.over() && !s.booth.Rewinds() && (s.match.Room() == nil || s.cmd.Seat() != command.Nobody)
}

func (s *Screen) togglePause() {
	switch {
	case !s.mayPause():
	case s.match.Room() == nil:
		s.menu.paused = !s.menu.paused
	case !s.status.Paused && s.players[s.status.Seat].PausesLeft == 0:
		s.refuse(s.T("cannot.no_pauses"))
	default:
		s.match.SetPaused(!s.status.Paused)
		if s.status.Paused && s.status.PausedBy != s.status.Seat {
			s.hud.Tell(s.T("battle.resume_later"))
		}
	}
}

func (s *Screen) updateMenu() {
	if s.menu.saving && s.status.Paused {
		s.menu.saving = false
		s.options.Save()
	}
	switch s.menu.page {
	case mainPage:
		s.mainMenu()
	case settingsPage:
		if s.menu.settings.Update() {
			s.menu.page = mainPage
		}
	case surrenderPage:
		if s.ask("surrender", s.T("battle.surrender_ask")) {
			s.menu = menu{}
			if s.match.Send(sim.Order{Verb: sim.Surrender}) != nil {
				s.refuse(s.T("cannot.backlog"))
			}
		}
	case leavePage:
		question := s.T("battle.leave_ask")
		if s.match.Room() != nil {
			question = s.T("battle.leave_ask_online")
		} else if s.options.Autosaved {
			question = s.T("battle.leave_ask_saved")
		}
		if s.ask("leave", question) {
			s.options.Leave()
		}
	}
	if s.match.Room() == nil && !s.booth.Rewinds() {
		s.match.SetPaused(s.menu.paused || s.menu.page != noPage)
	}
}

// choice is a button of a dialog.
type choice struct {
	id     string
	button ui.Button
	do     func()
}

func (s *Screen) menuChoices() []choice {
	open := func(p page) func() { return func() { s.menu.page = p } }
	openSettings := func(p settings.Page) func() {
		return func() { s.menu.page, s.menu.settings = settingsPage, settings.New(s.Env, p) }
	}
	choices := []choice{
		{"resume", ui.Button{Label: s.T("battle.resume"), Look: ui.Primary}, func() { s.menu = menu{} }},
		{"settings", ui.Button{Label: s.T("battle.settings"), Icon: ui.IconGear}, openSettings(settings.General)},
		{"keys", ui.Button{Label: s.T("battle.keys"), Icon: ui.IconKeyboard}, openSettings(settings.Keys)},
	}
	if s.options.Save != nil && !s.over() {
		choices = append(choices, s.saveChoice())
	}
	if s.options.Export != nil {
		choices = append(choices, choice{"export", ui.Button{Label: s.T("battle.export"), Icon: ui.IconFile}, s.options.Export})
	}
	leave := choice{"leave", ui.Button{Label: s.T("battle.leave"), Icon: ui.IconExit}, s.options.Leave}
	if s.cmd.Seat() == command.Nobody {
		return append(choices, leave)
	}
	if left := s.players[s.status.Seat].PausesLeft; s.match.Room() != nil {
		pause := ui.Button{Label: s.T("battle.pause", left), Disabled: left == 0 || s.status.Paused}
		choices = append(choices, choice{"pause", pause, func() { s.menu = menu{}; s.togglePause() }})
	}
	leave.do = open(leavePage)
	return append(choices, choice{"surrender", ui.Button{Label: s.T("battle.surrender"), Icon: ui.IconFlag, Look: ui.Danger}, open(surrenderPage)}, leave)
}

// saveChoice first asks for the pause that a player on a server needs, if one is left.
func (s *Screen) saveChoice() choice {
	save := choice{"save", ui.Button{Label: s.T("battle.save"), Icon: ui.IconFolder}, s.options.Save}
	if s.match.Room() != nil && s.mayPause() && !s.status.Paused && s.players[s.status.Seat].PausesLeft > 0 {
		save.button.Label, save.do = s.T("battle.pause_and_save"), func() { s.menu = menu{saving: true}; s.togglePause() }
	}
	return save
}

func (s *Screen) mainMenu() {
	u, choices := s.u, s.menuChoices()
	title, rows, step := s.T("battle.menu"), len(choices), s.u.RowHeight()+6
	columns := 1
	if ui.DialogChrome+float64(rows+1)*step > u.Safe.H {
		columns, rows = 2, (rows+1)/2
	}
	solo := s.match.Room() == nil && !s.over() && !s.booth.Rewinds()
	if solo {
		title, rows = s.T("battle.paused"), rows+1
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
			s.speeds(row(rows - 1))
		}
	})
	if closed {
		s.menu.page = noPage
	}
}

// speeds sets the pace of a skirmish.
func (s *Screen) speeds(r ui.Rect) {
	speeds := []float64{0.5, 1, 1.5, 2, 4}
	s.u.Text(r.CutLeft(56), s.T("battle.speed"), ui.Style{Color: ui.Dim})
	current := slices.Index(speeds, s.options.Speed)
	for i, speed := range speeds {
		number := strconv.FormatFloat(speed, 'g', -1, 64)
		if s.u.Button("speed."+number, r.Column(i, len(speeds), 4), ui.Button{Label: number + "×", Size: 13, Selected: i == current}) {
			s.options.Speed = speed
			s.match.SetSpeed(speed)
		}
	}
}

// ask has the player confirm the menu's choice name, and reports whether they have.
func (s *Screen) ask(name, question string) bool {
	yes, answered := s.u.Ask(name, ui.Question{Title: s.T("battle." + name), Text: question, Back: s.T("battle.back")})
	if answered && !yes {
		s.menu.page = mainPage
	}
	return yes
}
