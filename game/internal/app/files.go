package app

import (
	"context"
	"math/rand/v2"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/screen/handout"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
	"ironstep/net/wire"
	"ironstep/net/ws"
)

func (h host) PlayFile(file catalog.File, back func()) {
	h.attempt(func() error {
		if file.Kind == catalog.MissionFile {
			return h.briefOwnMission(file, back)
		}
		plan, err := skirmish.Trying(file, rand.Uint64N(skirmish.MaxSeed), gauntlet.Next(h.env.Progress).Rung.Profile().Level)
		if err != nil {
			return err
		}
		return h.play(plan, back)
	})
}

func (a *App) briefOwnMission(file catalog.File, back func()) error {
	doc, err := catalog.ParseMission([]byte(file.Text))
	if err != nil {
		return err
	}
	return a.menu.ShowBriefing(doc, back)
}

func (h host) HostFile(file catalog.File, server string) {
	h.later(func() { h.enter(session.Entry{Server: server, Intent: wire.IntentCreate, File: file}) })
}

func (h host) OpenLink(link ws.FileLink) { h.later(func() { h.openFileLink(link) }) }
func (h host) LeaveLink()                { h.system.SetAddress("") }

func fetchRoomFile(room ws.Link, id catalog.FileID) (string, error) {
	return ws.RoomFile(context.Background(), room, id)
}

// takeFile keeps a map, a mod or a mission that has been dropped on the window.
func (a *App) takeFile(file catalog.File, alone bool) {
	if alone && a.screen == a.menu {
		a.menu.Dropped(file, a.state == flow.Menu)
	} else {
		a.menu.Keep(file)
	}
}

// fetchedFile is what a link has led to.
type fetchedFile struct {
	link ws.FileLink
	file catalog.File
	err  error
}

func (a *App) openFileLink(link ws.FileLink) {
	task := platform.Start(func() fetchedFile {
		text, err := link.Fetch(context.Background())
		if err != nil {
			return fetchedFile{link: link, err: err}
		}
		file, err := catalog.Identify([]byte(text))
		return fetchedFile{link, file, err}
	})
	a.fetching = task
	a.menu.Wait(a.env.T("mine.open_link"), a.env.T("share.fetching"), func() bool { return a.fetching != task }, func() {
		a.fetching = nil
		a.system.SetAddress("")
	})
}

// tendFileLink shows a linked file once it has come, unless the player has gone into a game meanwhile.
func (a *App) tendFileLink() {
	switch got, done := a.fetching.Poll(); {
	case !done || a.screen != a.menu || a.state != flow.Menu:
	case got.err == nil:
		a.menu.ShowFile(got.file, got.link.Server)
		a.system.SetAddress(got.link.String())
	default:
		a.system.SetAddress("")
		a.menu.Tell(a.env.T("share.cannot_open"), handout.ExplainLink(a.env, got.link, got.err))
	}
}
