package app

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/archive"
	"ironstep/game/internal/battle"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim/rules"
)

func (h host) Watch(data []byte) {
	h.withRecord(func() error { return h.watch(data, h.menu.ShowRecords) })
}

func (h host) Continue(data []byte) {
	h.withRecord(func() error {
		match, err := session.Continue(data, h.env.Name())
		if err == nil {
			h.showLocal(match, battle.Options{Won: h.climb}, h.menu.ShowTitle)
		}
		return err
	})
}

func (h host) Resume(data []byte) {
	h.later(func() {
		h.leave(h.menu.ShowRooms)
		h.enter(session.Entry{Server: h.menu.Server(), Intent: wire.IntentCreate, Record: data})
	})
}

// withRecord changes the screen, or tells why a record does not allow it.
func (a *App) withRecord(change func() error) {
	a.later(func() {
		if err := change(); err != nil {
			a.trouble(a.env.T("record.cannot_open"), archive.Explain(a.env, err))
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
	a.archive.Update()
	if files := ebiten.DroppedFiles(); files != nil {
		open := host{a}.Watch
		if a.visit != nil || a.match != nil && !a.match.IsReplay() {
			open = nil
		}
		a.archive.Drop(files, open)
	}
}

func (a *App) watchFile(path string) error {
	file := platform.ReadFile(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if file.Err == nil {
		file.Err = a.watch(file.Data, a.menu.ShowTitle)
	}
	if file.Err != nil {
		return fmt.Errorf("%s: %w", path, file.Err)
	}
	return nil
}

// watch shows a replay, from which the viewer comes back to a page of the menu.
func (a *App) watch(data []byte, back func()) error {
	match, err := session.Replay(data)
	if err == nil {
		a.warn(match)
		a.showLocal(match, battle.Options{}, back)
	}
	return err
}

// warn tells in what ways a replay is less than the match was.
func (a *App) warn(replay *session.Match) {
	line, _ := replay.Timeline()
	if line.Truncated {
		a.env.UI.Notify(a.env.T("record.cut", hud.Clock(line.Last)), ui.Info)
	}
	if line.Approximate {
		a.env.UI.Notify(a.env.T("record.approximate"), ui.Info)
	}
}

// watchClosed opens the replay that the server has kept of a room that is gone, if there is one.
func (a *App) watchClosed() {
	v, link := a.visit, a.visit.room.Link()
	v.fetching = true
	a.archive.Fetch(link, func(data []byte, err error) {
		switch {
		case a.visit != v:
		case err != nil:
			v.fetching, v.noRecord = false, true
		default:
			a.withRecord(func() error {
				a.leave(a.menu.ShowRooms)
				link.Watch = true
				platform.SetAddress(link.String())
				return a.watch(data, a.menu.ShowTitle)
			})
		}
	})
}

// watchFinished shows the room's last match from its record, at a tick. The viewer stays in the room.
func (a *App) watchFinished(at rules.Tick) {
	v := a.visit
	v.fetching = true
	a.archive.Fetch(v.room.Link(), func(data []byte, err error) {
		var match *session.Match
		if err == nil {
			match, err = session.Replay(data)
		}
		if v.fetching = false; a.visit != v {
			return
		}
		if err != nil {
			v.noRecord = true
			return
		}
		match.Seek(at)
		a.warn(match)
		v.shown = v.room.Match()
		a.showMatch(match, a.roomOptions())
	})
}

// offerRecords adds to a match's screen what can be done with its record.
func (a *App) offerRecords(match *session.Match, options *battle.Options) {
	options.Save, options.Autosaved = func() { a.archive.Save(match) }, true
	if match.IsReplay() {
		options.Export = func() { a.archive.Export(match.Record()) }
	}
	options.Ways.Play = func(seat int, level string) {
		a.withRecord(func() error {
			taken, err := match.TakeControl(seat, a.env.Name(), level)
			if err == nil {
				a.leave(a.menu.ShowTitle)
				a.showLocal(taken, battle.Options{}, a.menu.ShowTitle)
			}
			return err
		})
	}
	if a.menu.Server() != "" {
		options.Ways.Host = func() {
			if data, err := match.Save(); err != nil {
				a.trouble(a.env.T("record.cannot_open"), archive.Explain(a.env, err))
			} else {
				host{a}.Resume(data)
			}
		}
	}
}

// noRoom reports whether a connection ended because the server has no such room.
func noRoom(cause error) bool {
	refusal, ok := errors.AsType[*wire.Refusal](cause)
	return ok && refusal.Reason == wire.RefusedNoRoom
}
