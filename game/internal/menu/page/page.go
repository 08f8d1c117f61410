// Package page is what the menu's pages share: their frame and panels, the dialog over them, the file
// picker, and pictures of maps and units. It imports no page.
package page

import (
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/screen"
	"ironstep/net/catalog"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Page fills the menu.
type Page interface {
	// Name is the page's name in status().
	Name() string
	// Update is screen.Screen's.
	Update()
}

// Book opens the unit book at a faction's tree, with models in a team colour, as a Shell's Dialog.
type Book func(r *rules.Rules, faction rules.FactionID, colour int) func() (closed bool)

// Taker is a Page that has a use for a file that is dropped on it.
type Taker interface {
	// Take reports whether the page has used the file.
	Take(catalog.File) bool
}

// Shell shows one page at a time, and outlasts them all.
type Shell struct {
	Env      *screen.Env
	Pictures Pictures
	// Dialog is placed over the page until it reports that it is closed, or the page changes.
	Dialog func() (closed bool)
	Book   Book

	// Survey is set in each pass by a page that wants one.
	Survey *Survey

	page     Page
	missions map[string]*mission.Mission
	maps     []*BuiltinMap
	studies  studies

	file    platform.Task[platform.File] // being picked or read
	useFile func(platform.File)
	folder  string // where the desktop's file dialog last was
}

// Show goes to a page.
func (s *Shell) Show(p Page) {
	s.page = p
	s.Dismiss()
}

// Page returns the page that is shown.
func (s *Shell) Page() Page { return s.page }

// Dismiss closes the dialog, and forgets a file that is being picked.
func (s *Shell) Dismiss() { s.Dialog, s.file = nil, nil }

// Update places the page and its dialog.
func (s *Shell) Update() {
	if file, ok := s.file.Poll(); ok && file.Err != nil {
		s.Tell(s.Env.T("files.failed"), file.Err.Error())
	} else if ok {
		s.useFile(file)
	}
	s.Env.UI.AllowTab()
	s.studies.busy = false
	s.Survey = nil
	s.page.Update()
	if dialog := s.Dialog; dialog != nil {
		s.Dialog = nil
		if closed := dialog(); !closed && s.Dialog == nil { // unless it has opened another
			s.Dialog = dialog
		}
	}
}
