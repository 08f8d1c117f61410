package menu

import (
	"cmp"
	"math/rand/v2"

	"ironstep/game/bot"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/menu/rooms"
	"ironstep/game/internal/menu/rungs"
	"ironstep/game/internal/menu/setup"
	"ironstep/game/internal/menu/today"
	"ironstep/game/internal/profile/gauntlet"
	"ironstep/game/internal/profile/library"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/session"
	"ironstep/game/internal/session/skirmish"
	"ironstep/net/catalog"
)

// ShowGauntlet goes to the named opponents.
func (m *Menu) ShowGauntlet() {
	m.shell.Show(rungs.New(m.shell, m.config.Host.Challenge, m.ShowChallenges))
}

// ShowDaily goes to the day's challenge.
func (m *Menu) ShowDaily() {
	m.shell.Show(&today.Page{Shell: m.shell, Play: m.config.Host.PlayDaily, Back: m.ShowChallenges})
}

// showHill goes to the skirmish set-up, with hold the hill chosen.
func (m *Menu) showHill() {
	m.ShowSkirmish()
	m.plan.Room.Options.HillMinutes = cmp.Or(m.plan.Room.Options.HillMinutes, setup.HillMinutes)
}

// ShowSkirmish goes to the skirmish set-up.
func (m *Menu) ShowSkirmish() {
	if m.plan == nil {
		m.plan = m.firstPlan()
	}
	m.shell.Show(setup.NewSkirmish(m.shell, m.plan, m.config.Host.Play, m.ShowTitle))
}

// ShowGrandBattle goes to the set-up of the last grand battle, or else of the largest.
func (m *Menu) ShowGrandBattle() {
	plan, err := skirmish.LoadGrand(m.env.Storage)
	if err != nil {
		plan, err = skirmish.NewGrand(rand.Uint64N(skirmish.MaxSeed), bot.Normal)
	}
	if err != nil {
		panic("menu: the great plain: " + err.Error())
	}
	m.shell.Show(setup.NewSkirmish(m.shell, plan, m.config.Host.Play, m.ShowTitle))
}

// firstPlan returns the set-up of the last run, or else a duel.
func (m *Menu) firstPlan() *skirmish.Plan {
	if plan, err := skirmish.Load(m.env.Storage); err == nil {
		return plan
	}
	plan, err := skirmish.New(catalog.DefaultMap(2), rand.Uint64N(skirmish.MaxSeed), gauntlet.Next(m.env.Progress).Rung.Profile().Level)
	if err != nil {
		panic("menu: the default map: " + err.Error())
	}
	return plan
}

// ShowRooms goes to the list of rooms.
func (m *Menu) ShowRooms() {
	host := m.config.Host
	m.shell.Show(rooms.New(m.shell, rooms.Config{
		List: m.config.ListRooms, Create: host.Create, Join: host.Join, Watch: host.WatchMatch, Open: host.OpenLink, Unfinished: host.Unfinished, Back: m.ShowTitle,
		Party: m.JoinParty, Cup: m.Cups.ShowCup, Links: m.roomLinks,
	}))
}

// ShowLobby goes to a room's lobby.
func (m *Menu) ShowLobby(room setup.Remote) {
	m.shell.Show(setup.NewLobby(m.shell, room, m.config.RoomFile, m.config.Addresses, m.config.Host.Leave))
}

// AskNameOnce asks a player in a lobby for the name that they have never given.
func (m *Menu) AskNameOnce() {
	lobby, ok := m.shell.Page().(*setup.Lobby)
	if s := &m.env.Settings; ok && s.Name == "" && !s.NameAsked && lobby.MayRename() {
		s.NameAsked = true
		m.env.Save()
		lobby.Rename()
	}
}

// AskWhichWindow goes to the page for one who is in a room in another window.
func (m *Menu) AskWhichWindow(code string, choose func(session.Elsewhere)) {
	m.shell.Show(&setup.Elsewhere{Shell: m.shell, Code: code, Choose: choose, Back: m.config.Host.Leave})
}

// ShowRecords goes to the list of replays and saved games.
func (m *Menu) ShowRecords() {
	m.config.Records.Library.Refresh()
	m.shell.Show(m.records)
}

// Imported shows a lone record that has been dropped on the window.
func (m *Menu) Imported(item library.Item, record []byte) {
	if item.IsSave() && m.shell.Page() != m.records {
		m.ShowRecords()
	}
	m.records.Imported(item, record)
}

// ShowFiles goes to the list of the player's maps, mods and missions.
func (m *Menu) ShowFiles() { m.workshop.ShowList() }

// ShowFile goes to the page of a file that is not the player's own. server is where it has come from, or empty.
func (m *Menu) ShowFile(file catalog.File, server string) {
	m.workshop.ShowFile(mine.Item{File: file}, server)
}

// Dropped takes a file that has been dropped on the window. If the page has no use for it, it is kept, and shown
// if the player may leave that page.
func (m *Menu) Dropped(file catalog.File, mayLeave bool) {
	switch taker, ok := m.shell.Page().(page.Taker); {
	case ok && taker.Take(file):
	case mayLeave:
		m.workshop.Import(file)
	default:
		m.Keep(file)
	}
}

// Keep adds a file to the player's own, and tells them so.
func (m *Menu) Keep(file catalog.File) { m.shell.Keep(file, nil) }
