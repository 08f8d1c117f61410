package app

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/records"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/net/wire"
)

func (h host) Watch(_ library.Item, data []byte) {
	h.fromLibrary(func() error { return h.openReplay(data, h.menu.ShowRecords) })
}

func (h host) Continue(item library.Item, data []byte) {
	goOn, replaces := session.Branch, ""
	if item.Kind == library.Autosave {
		goOn, replaces = session.Continue, item.Key
	}
	h.fromLibrary(func() error {
		match, err := goOn(data, h.env.Name())
		if err == nil {
			match.Restore(item.Extras)
			h.playSolo(match, battle.Options{}, replaces, h.homeOf(item.Mission))
		}
		return err
	})
}

func (h host) Resume(_ library.Item, data []byte) {
	h.fromLibrary(func() error {
		h.resumeInRoom(data)
		return nil
	})
}

func (a *App) resumeInRoom(data []byte) {
	a.enter(session.Entry{Server: a.env.Server, Intent: wire.IntentCreate, Record: data})
}

// fromLibrary opens a record that has been read, unless the player has gone into a game meanwhile.
func (a *App) fromLibrary(open func() error) {
	if a.browsing() && a.next == nil {
		a.withRecord(open)
	}
}

// browsing reports that a record can open without taking the player out of a game or a room.
func (a *App) browsing() bool {
	return a.state == flow.Menu || a.state == flow.Solo && a.match.Kind() == session.Replay
}

// withRecord changes the screen, or tells why a record does not allow it.
func (a *App) withRecord(change func() error) {
	a.later(func() {
		if err := change(); err != nil {
			a.trouble(a.env.T("record.cannot_open"), records.Explain(a.env, err))
		}
	})
}

// trouble tells of a failure, and in a match does not get in the way.
func (a *App) trouble(heading, text string) {
	if a.screen == a.menu {
		a.menu.Tell(heading, text)
	} else {
		a.env.UI.Notify(text, ui.Bad)
	}
}

// tendRecords runs once a frame. A dropped record opens unless that would take the player out of a game.
func (a *App) tendRecords() {
	a.records.Library.Update()
	if files := ebiten.DroppedFiles(); files != nil {
		a.drop(files)
	}
}

func (a *App) drop(files fs.FS) {
	a.records.Drop(files, func(item library.Item, data []byte) {
		switch {
		case item.Key != "" && !item.IsSave() && !a.browsing():
			a.env.UI.Notify(a.env.T("record.imported", item.Name), ui.Good)
		case a.state == flow.Menu:
			a.menu.Imported(item, data)
		case !item.IsSave():
			host{a}.Watch(item, data)
		}
	})
}

func (a *App) watchFile(path string) error {
	file := platform.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if own, err := catalog.Identify(file.Data); err == nil {
		a.menu.ShowFile(own, "")
	} else if file.Err == nil {
		file.Err = a.openReplay(file.Data, a.menu.ShowTitle)
	}
	if file.Err != nil {
		return fmt.Errorf("%s: %w", path, file.Err)
	}
	return nil
}

func (a *App) openReplay(data []byte, back func()) error {
	replay, err := session.OpenReplay(data)
	if err == nil {
		a.watch(replay, back)
	}
	return err
}

// watch shows a replay, from which the viewer comes back to a page of the menu.
func (a *App) watch(replay *session.Match, back func()) {
	a.warn(replay)
	a.goSolo(replay, battle.Options{}, back)
}

// warn tells in what ways a replay is less than the match was.
func (a *App) warn(replay *session.Match) {
	line, _ := replay.Timeline()
	if line.Truncated {
		a.env.UI.Notify(a.env.T("record.cut", screen.Clock(line.Last)), ui.Info)
	}
	if line.Approximate {
		a.env.UI.Notify(a.env.T("record.approximate"), ui.Info)
	}
}

// offerRecords adds to a match's screen what can be done with its record.
func (a *App) offerRecords(match *session.Match, options *battle.Options) {
	options.Save = func() { a.records.Save(match) }
	if match.Kind() == session.Replay {
		file, _ := match.Recording()
		options.Export = func() { a.records.Export(file.Bytes()) }
	}
	options.Ways.Play = func(seat int, level string) {
		a.withRecord(func() error {
			taken, err := match.TakeControl(seat, a.env.Name(), level)
			if err == nil {
				a.playSolo(taken, battle.Options{}, "", a.menu.ShowTitle)
			}
			return err
		})
	}
	if a.env.Server != "" {
		options.Ways.Host = func(seat int, level string) {
			a.withRecord(func() error {
				data, err := match.Recast(seat, a.env.Name(), level)
				if err == nil {
					a.resumeInRoom(data)
				}
				return err
			})
		}
	}
}
