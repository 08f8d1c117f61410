// Package app is the client's loop. It feeds input to the screen in front,
// switches between the menu, matches and the editor as the state machine in flow says, and answers scripts. It is the only
// package that knows every screen.
package app

import (
	"cmp"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/app/flow"
	"ironstep/game/internal/app/launch"
	"ironstep/game/internal/battle/book"
	"ironstep/game/internal/editor"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu"
	"ironstep/game/internal/menu/backdrop"
	"ironstep/game/internal/menu/cups"
	"ironstep/game/internal/menu/ranks"
	"ironstep/game/internal/menu/records"
	"ironstep/game/internal/profile/mine"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/game/internal/sound"
	"ironstep/net/ws"
	"ironstep/render"
	"ironstep/sim/rules"
)

// App is the running client, and the ebiten.Game.
type App struct {
	options launch.Options
	env     *screen.Env
	system  System

	queue  input.Queue
	source *input.Source
	window ui.Window
	clock  frameClock
	font   fontLoader
	idle   bool   // a frame has been drawn, and the next has not begun
	serve  func() // the probe, once the first frame is drawn

	renderer *render.Renderer
	backdrop *backdrop.Battle
	menu     *menu.Menu
	editor   *editor.Screen // see mapEditor
	records  *records.Actions

	state   flow.State
	visit   visit // while the state is in a room
	seeking seeking
	screen  screen.Screen
	match   *session.Match // the one on screen, or nil
	next    func()         // the change of screen that waits for the pass to end

	linked   *linkedMatch               // while its record is on its way
	fetching platform.Task[fetchedFile] // the file whose link the player has followed
	sharing  platform.Task[shared]
	rejoin   rejoinNote
	reports  chan platform.File // of desyncs
	quit     bool

	reloadedAt time.Time // when the settings were last read
}

// New returns a client at its title page.
func New(options launch.Options, system System, version string) *App {
	a := &App{options: options, system: system, renderer: render.New(), reports: make(chan platform.File, 1)}
	a.source = input.Listen(&a.queue)
	a.env = screen.NewEnv(ui.New(textedit.System()), system.Storage, options.Language)
	a.env.Files, a.env.Folder = mine.New(system.Files), system.Folder
	a.env.Files.Refresh()
	a.adoptChoices()
	a.env.Server = options.Server
	if !platform.Browser {
		a.env.Server = cmp.Or(options.Server, a.env.Settings.Server, launch.DefaultServer)
		a.options.Link.Server = cmp.Or(options.Link.Server, a.env.Server)
	}
	a.rejoin = readRejoinNote(system.Storage)
	a.backdrop = backdrop.New(a.renderer, &a.env.Settings)
	a.records = records.NewActions(a.env, records.Config{Shelf: system.Shelf, Fetch: fetchMatch, Trouble: a.trouble, Other: a.takeFile})
	a.menu = menu.New(a.env, menu.Config{
		Host: host{a}, Backdrop: a.backdrop, Records: a.records, ListRooms: ws.Rooms, Addresses: ws.FetchAddresses, Version: version,
		Crowd: ws.FetchCrowd, Ranks: ranks.Remote(), Cups: cups.Remote(), ServerChosen: a.serverChosen, RoomFile: fetchRoomFile, Edit: a.edit,
		Book: func(r *rules.Rules, faction rules.FactionID, colour int) func() bool {
			return book.Alone(a.env, r, faction, colour).Update
		},
	})
	a.menu.Cups.FollowEntered()
	a.state, a.screen = flow.Menu, a.menu
	return a
}

// serverChosen is false on a desktop whose player has never named a server, which is then asked nothing unprompted.
func (a *App) serverChosen() bool {
	return a.options.Server != "" || a.env.Settings.Server != "" && !platform.Browser
}

// adoptChoices takes a name or a language in the launch options as the player's own choice. It is stored, and
// goes from the address, so that a reload does not undo a later one.
func (a *App) adoptChoices() {
	if a.options.Name == "" && a.options.Language == "" {
		return
	}
	a.env.Settings.Name = cmp.Or(a.options.Name, a.env.Settings.Name)
	a.env.Save()
	a.system.DropParameters("name", "lang")
}

// Run shows the game until the player quits.
func (a *App) Run() error {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	a.env.Sound.Open()
	platform.WatchVisibility(a.env.Sound.SetHidden)
	a.source.OnGesture(a.answerGesture)
	defer a.close()
	return ebiten.RunGame(a)
}

func (a *App) close() {
	host{a}.StopSeeking()
	a.screen.Close()
	a.records.Library.Release()
	a.records.Library.Wait()
	a.menu.Cups.Close()
	a.env.Files.Wait()
	if a.state.InRoom() {
		a.visit.room.Close()
	}
}

// Layout is not used: LayoutF takes its place.
func (a *App) Layout(w, h int) (int, int) { return w, h }

// LayoutF implements ebiten.LayoutFer. The screen has the device's pixels.
func (a *App) LayoutF(w, h float64) (float64, float64) {
	if w != a.window.Width || h != a.window.Height {
		a.window.Insets = platform.SafeArea()
	}
	a.window.Width, a.window.Height, a.window.DeviceScale = w, h, platform.DeviceScale()
	return max(1, math.Floor(w*a.window.DeviceScale)), max(1, math.Floor(h*a.window.DeviceScale))
}

// Update implements ebiten.Game.
func (a *App) Update() error {
	if a.clock.frames == 1 && a.serve == nil && a.options.Probe {
		a.serve = platform.ServeProbe(a.answer)
	}
	if a.serve != nil {
		a.serve()
	}
	started := time.Now()
	a.idle = false
	a.tend()
	now := a.source.Poll(a.window.DeviceScale)
	a.changeScreen()
	a.screen.Advance(now)
	a.runPasses(now)
	s := &a.env.Settings
	a.env.Sound.SetLevels(sound.Levels{Master: s.Volume, Effects: s.Effects, Music: s.Music, Muted: s.Muted})
	ebiten.SetCursorShape(a.env.UI.Cursor)
	a.clock.spent += time.Since(started)
	if a.quit {
		return ebiten.Termination
	}
	return nil
}

// runPasses gives the screen all the input that is waiting.
func (a *App) runPasses(now time.Duration) {
	u, viewport := a.env.UI, a.window.Viewport(a.env.Settings.UIScale)
	a.env.LearnKeyboard(a.source.Legends())
	for in := range a.queue.Passes(now, viewport.Scale/a.window.DeviceScale) {
		if a.changeScreen() {
			a.screen.Advance(now)
		}
		if action, ok := a.env.Keys.Action(screen.Chord(in.Event)); ok && action == keys.Fullscreen && in.TakeKey(in.Event.Key) {
			platform.ToggleFullscreen()
		}
		u.Begin(in, viewport)
		a.updateScreen()
		u.End()
	}
}

// answerGesture runs the passes between two frames, while a browser still counts what they do as the player's act.
func (a *App) answerGesture() {
	if !a.idle {
		return
	}
	started := time.Now()
	a.idle = false
	a.runPasses(a.source.Poll(a.window.DeviceScale))
	a.idle = true
	a.clock.spent += time.Since(started)
}

// tend does a frame's work that no input causes.
func (a *App) tend() {
	a.font.update(a.env)
	a.reloadSettings()
	a.tendRecords()
	a.env.Files.Finish()
	a.tendSearch()
	a.followRoom()
	a.tendMatchLinks()
	a.tendCups()
	a.tendFileLink()
	a.offerReport()
}

// Draw implements ebiten.Game.
func (a *App) Draw(dst *ebiten.Image) {
	started := time.Now()
	// A slow machine does not draw a page again that would look the same.
	if !a.backdrop.Still(dst) || !a.env.UI.Unchanged() {
		dst.Clear()
		a.screen.Draw(dst)
		a.env.UI.Draw(dst)
	}
	a.env.FrameMillis, a.idle = a.clock.finish(time.Since(started)), true
}
