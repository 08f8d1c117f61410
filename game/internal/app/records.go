package app

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/records"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
)

func (h host) Watch(data []byte) {
	h.withRecord(func() error { return h.openReplay(data, h.menu.ShowRecords) })
}

func (h host) Continue(data []byte) {
	h.withRecord(func() error {
		match, err := session.Continue(data, h.env.Name())
		if err == nil {
			h.goSolo(match, battle.Options{Won: h.climb}, h.menu.ShowTitle)
		}
		return err
	})
}

func (h host) Resume(data []byte) {
	h.later(func() {
		h.enter(session.Entry{Server: h.env.Server, Intent: wire.IntentCreate, Record: data})
	})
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
	if a.match == nil {
		a.menu.Tell(heading, text)
	} else {
		a.env.UI.Notify(text, ui.Bad)
	}
}

// tendRecords runs once a frame. A dropped record opens unless that would take the player out of a game.
func (a *App) tendRecords() {
	a.records.Library.Update()
	if files := ebiten.DroppedFiles(); files != nil {
		open := host{a}.Watch
		if a.state.InRoom() || a.match != nil && a.match.Kind() != session.Replay {
			open = nil
		}
		a.records.Drop(files, open)
	}
}

func (a *App) watchFile(path string) error {
	file := platform.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if file.Err == nil {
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
	options.Save, options.Autosaved = func() { a.records.Save(match) }, true
	if match.Kind() == session.Replay {
		file, _ := match.Recording()
		options.Export = func() { a.records.Export(file.Bytes()) }
	}
	options.Ways.Play = func(seat int, level string) {
		a.withRecord(func() error {
			taken, err := match.TakeControl(seat, a.env.Name(), level)
			if err == nil {
				platform.SetAddress("") // a reload is to offer this match, and not the one that was watched
				a.goSolo(taken, battle.Options{}, a.menu.ShowTitle)
			}
			return err
		})
	}
	if a.env.Server != "" {
		options.Ways.Host = func() {
			if data, err := match.Save(); err != nil {
				a.trouble(a.env.T("record.cannot_open"), records.Explain(a.env, err))
			} else {
				host{a}.Resume(data)
			}
		}
	}
}
