// Package menu is the screen outside a match. It joins the pages, each of which is a package below it and
// knows no other, and draws them over a backdrop. It starts nothing itself, but asks its Host.
package menu

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/cups"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/menu/quick"
	"ironstep/game/internal/menu/ranks"
	"ironstep/game/internal/menu/records"
	"ironstep/game/internal/menu/setup"
	"ironstep/game/internal/menu/theatre"
	"ironstep/game/internal/menu/title"
	"ironstep/game/internal/menu/workshop"
	"ironstep/game/internal/profile/daily"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/ws"
	"ironstep/render"
)

// Host carries out what the player chooses.
type Host interface {
	records.Host
	workshop.Host
	cups.Host
	quick.Host
	MissionHost
	QuickPlay()
	Challenge(gauntlet.Opponent)
	WatchBots()
	Tutorial()
	PlayDaily(daily.Challenge)
	Play(*skirmish.Plan)
	// Create makes a room on Env.Server.
	Create(public bool)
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
	// Survey paints a frame of a mission's ground into a picture, in its place.
	Survey(*ebiten.Image, render.Frame)
	// Light is how much of it to show, from 0 to 1.
	Light() float64
}

// Config is what a Menu is made from.
type Config struct {
	Host      Host
	Backdrop  Backdrop
	Book      page.Book
	Records   *records.Actions
	ListRooms func(server string) ([]ws.Listing, error)
	Addresses func(server string) (ws.Addresses, error)
	Cups      cups.Server
	RoomFile  setup.FetchFile
	Crowd     func(server string) (ws.Crowd, error)
	Ranks     ranks.Server
	// ServerChosen reports that Env.Server is no mere default, so that the title may ask it for news.
	ServerChosen func() bool
	// Edit opens the map editor on a map, or with no text on a new one.
	Edit    func(mine.Item)
	Version string
}

// Menu lasts as long as the client, and so remembers what its pages were left with.
type Menu struct {
	Cups *cups.Desk

	env    *screen.Env
	config Config
	shell  *page.Shell

	plan     *skirmish.Plan
	workshop *workshop.Workshop
	records  *records.Page
	ranks    *ranks.Site
	crowd    platform.Feed[ws.Crowd]
	terrain  theatre.Terrain
}

// New returns the menu, at its title page.
func New(env *screen.Env, config Config) *Menu {
	m := &Menu{env: env, config: config, shell: &page.Shell{Env: env, Book: config.Book}}
	m.records = records.New(m.shell, config.Records, config.Host, m.ShowTitle)
	m.workshop = &workshop.Workshop{Shell: m.shell, Host: config.Host, EditMap: config.Edit, Back: m.ShowTitle}
	m.ranks = &ranks.Site{Shell: m.shell, Host: config.Host, Server: config.Ranks}
	m.Cups = &cups.Desk{Shell: m.shell, Server: config.Cups, Host: config.Host, Back: m.ShowRooms}
	m.ShowTitle()
	return m
}

// Tell shows a message over the page until the player closes it.
func (m *Menu) Tell(heading, text string) { m.shell.Tell(heading, text) }

// Wait shows what is under way until it has ended, or the player cancels it.
func (m *Menu) Wait(heading, text string, ended func() bool, cancel func()) {
	m.shell.Wait(heading, text, ended, cancel)
}

// Name implements screen.Screen.
func (m *Menu) Name() string { return m.shell.Page().Name() }

// Advance implements screen.Screen. The battle behind the menu moves only as it is drawn.
func (m *Menu) Advance(time.Duration) {}

// Update implements screen.Screen.
func (m *Menu) Update() {
	m.env.UI.Fill(m.env.UI.Screen, ui.Night.Alpha(1-m.config.Backdrop.Light()))
	m.shell.Update()
}

// Draw implements screen.Screen.
func (m *Menu) Draw(dst *ebiten.Image) {
	m.shell.Pictures.Work()
	if survey := m.shell.Survey; survey != nil {
		m.config.Backdrop.Survey(survey.Picture, survey.Frame)
		return
	}
	_, front := m.shell.Page().(*title.Page)
	if m.env.UI.Portrait() {
		m.config.Backdrop.Draw(dst, 0.5, 0.36, !front)
	} else {
		m.config.Backdrop.Draw(dst, 0.68, 0.5, !front)
	}
}

// Close implements screen.Screen. The menu can be shown again afterwards.
func (m *Menu) Close() { m.shell.Dismiss() }
