// Package menu is every screen outside a match: the title, the skirmish set-up,
// the room list, the lobby and the records. It starts nothing itself, but asks its Host.
// It imports screen, prefs, archive, skirmish, session, net and render.
package menu

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/ws"
	"ironstep/sim/rules"
)

// Host carries out what the player chooses.
type Host interface {
	QuickPlay()
	WatchBots()
	Tutorial()
	Play(*skirmish.Plan)
	Create(server string, public bool)
	Join(ws.Link)
	// Leave gives up the room that the lobby shows.
	Leave()
	// Unfinished returns the room of a match in which the player still has a seat.
	Unfinished() (ws.Link, bool)
	Quit()
}

// Backdrop is what moves behind the menus.
type Backdrop interface {
	// Draw paints it, with its point of interest at focus, in parts of the
	// screen's size. A dimmed one is mostly hidden, and may stand still.
	Draw(dst *ebiten.Image, focusX, focusY float64, dimmed bool)
	// Light is how much of it to show, from 0 to 1.
	Light() float64
}

// Config is what a Menu is made from.
type Config struct {
	Host     Host
	Backdrop Backdrop
	Records  Records
	Server   string // the base URL; empty hides multiplayer
	Version  string
}

type page interface {
	name() string
	update()
}

// Menu is the screen that shows one page at a time. It lasts as long as the
// client, and so remembers the last skirmish's set-up.
type Menu struct {
	env      *screen.Env
	host     Host
	backdrop Backdrop
	records  Records
	server   string
	version  string

	listRooms func(server string) ([]ws.Listing, error)

	page      page
	dialog    func() (closed bool) // over the page, or nil
	plan      *skirmish.Plan
	maps      gallery
	uploaded  map[upload]*rules.Map // for their previews, after a match too
	pictures  pictures
	recordTab int

	file    platform.Task[platform.File] // being picked or read
	useFile func(platform.File)
	folder  string // where the desktop's file dialog last was
}

// New returns the menu, at its title page.
func New(env *screen.Env, c Config) *Menu {
	m := &Menu{env: env, host: c.Host, backdrop: c.Backdrop, records: c.Records, server: c.Server, version: c.Version, listRooms: ws.Rooms}
	m.uploaded = map[upload]*rules.Map{}
	m.ShowTitle()
	return m
}

func (m *Menu) show(p page) { m.page, m.dialog, m.file = p, nil, nil }

// ShowTitle goes to the first page.
func (m *Menu) ShowTitle() { m.show(&title{Menu: m}) }

// ShowRooms goes to the list of rooms.
func (m *Menu) ShowRooms() { m.show(&rooms{Menu: m, address: m.server}) }

// Server returns the base URL of the server on which new rooms are made, or "" if there is none.
func (m *Menu) Server() string { return m.server }

// Name implements screen.Screen.
func (m *Menu) Name() string { return m.page.name() }

// Advance implements screen.Screen. The battle behind the menu moves only as it is drawn.
func (m *Menu) Advance(time.Duration) {}

// Update implements screen.Screen.
func (m *Menu) Update() {
	if file, ok := m.file.Poll(); ok && file.Err != nil {
		m.Tell(m.env.T("files.failed"), file.Err.Error())
	} else if ok {
		m.useFile(file)
	}
	m.env.UI.Fill(m.env.UI.Screen, ui.Night.Alpha(1-m.backdrop.Light()))
	m.env.UI.AllowTab()
	m.page.update()
	if dialog := m.dialog; dialog != nil {
		m.dialog = nil
		if closed := dialog(); !closed && m.dialog == nil { // unless it has opened another
			m.dialog = dialog
		}
	}
}

// Draw implements screen.Screen.
func (m *Menu) Draw(dst *ebiten.Image) {
	m.pictures.work()
	_, front := m.page.(*title)
	if m.env.UI.Portrait() {
		m.backdrop.Draw(dst, 0.5, 0.36, !front)
	} else {
		m.backdrop.Draw(dst, 0.68, 0.5, !front)
	}
}

// Close implements screen.Screen. The menu can be shown again afterwards.
func (m *Menu) Close() { m.dialog, m.file = nil, nil }

func (m *Menu) nextLevel() string { return skirmish.Level(m.env.Settings.LevelsBeaten).String() }
