// Package workshop has the pages of the player's own maps, mods and missions: their list, one file with all
// that can be done with it, and the editor of a file's text.
package workshop

import (
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen/handout"
	"ironstep/net/catalog"
	"ironstep/net/ws"
)

// Host starts what the player chooses to do with a file.
type Host interface {
	// PlayFile starts a match against bots, or briefs a mission, from which the player comes back to a page.
	PlayFile(file catalog.File, back func())
	// HostFile opens a room on a server.
	HostFile(file catalog.File, server string)
	// OpenLink fetches a shared file, and shows it.
	OpenLink(ws.FileLink)
	// LeaveLink says that the page of a shared file is no longer shown.
	LeaveLink()
}

// Workshop joins the pages. It lasts as long as the menu.
type Workshop struct {
	*page.Shell
	Host Host
	// EditMap opens the editor on a map or a mission, or with no text on a new one.
	EditMap func(mine.Item)
	Back    func()

	tab int // of the list
}

// edit opens the editor that suits a file.
func (w *Workshop) edit(item mine.Item) {
	if item.Kind != catalog.ModFile {
		w.EditMap(item)
	} else {
		w.Show(w.newTextPage(item))
	}
}

// play starts a match, and comes back to the page that is shown now.
func (w *Workshop) play(file catalog.File) {
	shown := w.Page()
	w.Host.PlayFile(file, func() { w.Show(shown) })
}

func (w *Workshop) share(file catalog.File) { w.Dialog = handout.Share(w.Env, file.Text).Update }

// pick lets the player choose a file, and passes it to use if it is a map, a mod or a mission.
func (w *Workshop) pick(use func(catalog.File)) {
	w.PickFile(w.Env.T("mine.import"), handout.Extension, func(picked platform.File) {
		if file, err := catalog.Identify(picked.Data); err != nil {
			w.Tell(w.Env.T("files.failed"), picked.Name+"\n"+handout.Explain(w.Env, err))
		} else {
			use(file)
		}
	})
}

// Import keeps a file, and shows it unless the player has gone elsewhere meanwhile.
func (w *Workshop) Import(file catalog.File) {
	shown := w.Page()
	w.Keep(file, func(item mine.Item) {
		if w.Page() == shown {
			w.ShowFile(item, "")
		}
	})
}
