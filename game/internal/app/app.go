// Package app is the client's loop. It feeds input to the screen in front,
// switches between the menu and matches, and answers scripts. It is the only
// package that imports both menu and battle.
package app

import (
	"cmp"
	"math"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/archive"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/textedit"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/launch"
	"ironstep/game/internal/menu"
	"ironstep/game/internal/menu/backdrop"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/game/internal/sound"
	"ironstep/render"
)

// App is the running client, and the ebiten.Game.
type App struct {
	options launch.Options
	env     *screen.Env
	tab     platform.Storage

	queue  input.Queue
	source *input.Source
	window ui.Window
	clock  frameClock
	font   fontLoader
	serve  func() // the probe, once the first frame is drawn

	renderer *render.Renderer
	backdrop *backdrop.Battle
	menu     *menu.Menu
	archive  *archive.Archive
	screen   screen.Screen
	next     func()         // the change of screen that waits for the pass to end
	match    *session.Match // the one on screen, or nil
	visit    *visit         // the room that the client is in, or nil
	seat     seatNote
	reports  chan platform.File // of desyncs
	quit     bool
}

// New returns a client at its title page.
func New(options launch.Options, version string) *App {
	storage, tab := platform.Open(options.DataDir)
	a := &App{options: options, tab: tab, renderer: render.New(), reports: make(chan platform.File, 1)}
	a.source = input.Listen(&a.queue)
	a.env = screen.NewEnv(ui.New(textedit.System()), storage, options.Language)
	a.env.Settings.Name = cmp.Or(options.Name, a.env.Settings.Name)
	if !platform.Browser {
		options.Server = cmp.Or(options.Server, a.env.Settings.Server, launch.DefaultServer)
		a.options.Link.Server = cmp.Or(options.Link.Server, options.Server)
	}
	a.seat = readSeatNote(storage)
	a.backdrop = backdrop.New(a.renderer, &a.env.Settings)
	a.archive = archive.New(a.env, platform.Folder(options.DataDir))
	a.archive.Trouble = a.trouble
	a.menu = menu.New(a.env, menu.Config{
		Host: host{a}, Backdrop: a.backdrop, Records: menu.Records{Archive: a.archive, Host: host{a}}, Server: options.Server, Version: version,
	})
	a.screen = a.menu
	return a
}

// Run shows the game until the player quits.
func (a *App) Run() error {
	ebiten.SetTPS(ebiten.SyncWithFPS)
	ebiten.SetScreenClearedEveryFrame(false)
	a.env.Sound.Open()
	defer a.close()
	return ebiten.RunGame(a)
}

func (a *App) close() {
	a.screen.Close()
	a.archive.Keep(nil)
	a.archive.Wait()
	if a.visit != nil {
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
	started, u := time.Now(), a.env.UI
	a.tend()
	now, viewport := a.source.Poll(a.window.DeviceScale), a.window.Viewport(a.env.Settings.UIScale)
	a.changeScreen()
	a.screen.Advance(now)
	for in := range a.queue.Passes(now, viewport.Scale/a.window.DeviceScale) {
		if a.changeScreen() {
			a.screen.Advance(now)
		}
		if action, ok := a.env.Keys.Action(screen.Chord(in.Event)); ok && action == keys.Fullscreen && in.TakeKey(in.Event.Key) {
			platform.ToggleFullscreen()
		}
		u.Begin(in, viewport)
		a.screen.Update()
		u.End()
	}
	s := &a.env.Settings
	a.env.Sound.SetLevels(sound.Levels{Master: s.Volume, Effects: s.Effects, Music: s.Music, Muted: s.Muted})
	ebiten.SetCursorShape(u.Cursor)
	a.clock.spent += time.Since(started)
	if a.quit {
		return ebiten.Termination
	}
	return nil
}

// tend does a frame's work that no input causes.
func (a *App) tend() {
	a.font.update(a.env)
	a.tendRecords()
	a.followRoom()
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
	a.env.FrameMillis = a.clock.finish(time.Since(started))
}

// later changes the screen before the next pass, so that no screen is closed in
// the middle of its own Update.
func (a *App) later(change func()) { a.next = change }

// changeScreen makes the change that waits, and reports whether there was one.
func (a *App) changeScreen() bool {
	change := a.next
	if a.next = nil; change != nil {
		change()
	}
	return change != nil
}

// show closes the screen in front, and then opens another. match is the new one's.
func (a *App) show(match *session.Match, open func() screen.Screen) {
	if match != nil || a.match != nil {
		a.screen.Close()
		a.backdrop.Stop()
		a.archive.Keep(nil)
	}
	a.match, a.screen = match, open()
}

// showMenu goes to one of the menu's pages.
func (a *App) showMenu(page func()) {
	a.show(nil, func() screen.Screen { return a.menu })
	page()
}
