// Package editor is the screen on which maps and missions are made. The map itself, with its history, is a document.Document; this
// package shows one in the renderer, turns input into its edits, and keeps it among the player's files.
//
// Three tables say what there is: tools, panels and commands. A new one is a line in its table.
package editor

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/bot"
	"ironstep/game/internal/editor/document"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/menu/page"
	"ironstep/game/internal/screen"
	"ironstep/net/catalog"
	"ironstep/render"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

// Config is what a Screen is made from.
type Config struct {
	Renderer *render.Renderer
	Tab      platform.Storage // this window's alone, or nil
	// Play is to start a match, and to show the screen again after it.
	Play  func(Match)
	Leave func()
}

// Match is one that the player wants to try the map in.
type Match struct {
	// Mission, if set, is all that there is to say. Its Difficulty is as the player has chosen.
	Mission *mission.Mission

	Map   *rules.Map
	Level bot.Level
	Start int  // the player's
	Full  bool // every other start has a bot, and not just one
}

// Screen is the editor. It can be shown again after Close, with its map and history as they were.
type Screen struct {
	env    *screen.Env
	u      *ui.UI
	config Config
	rules  *rules.Rules
	shell  *page.Shell // for dialogs, files and pictures

	*work
	resuming bool // the last map is to be opened, once the files have been listed

	allTools   []tool
	hand       hand
	pointer    pointer
	clipboard  *document.Clip
	panel      int // an index into panels, or noPanel
	grid       bool
	match      Match // as the player has set it up, but for its Map
	trials     trialSettings
	difficulty mission.Difficulty

	world   ui.Rect // the part of the window that shows the map
	now     time.Duration
	minimap *ebiten.Image
	pass    []command // as they stood when this pass began
}

// New returns an editor that holds open ground.
func New(env *screen.Env, config Config) *Screen {
	s := &Screen{
		env: env, u: env.UI, config: config, rules: catalog.Standard(), shell: &page.Shell{Env: env},
		allTools: allTools(), match: Match{Level: bot.Normal}, trials: firstTrialSettings(), difficulty: mission.Normal,
	}
	s.hand = firstHand(s.allTools)
	s.shell.Show(surface{s})
	s.startBlank(usualBlank())
	return s
}

// surface is all of the screen but its dialogs, which the shell places over it.
type surface struct{ *Screen }

// Name implements screen.Screen.
func (s *Screen) Name() string { return "editor" }

// Advance implements screen.Screen. Whatever takes time waits until no stroke is being drawn.
func (s *Screen) Advance(now time.Duration) {
	frame := now - s.now
	s.now = now
	if s.resuming && s.env.Files.Listed() {
		s.resume()
	}
	if s.pointer.stroke != nil {
		return
	}
	s.save()
	s.check(frame)
	s.playTrial(frame)
}

// The CPU time that work in the background gets in a frame: half of the last frame's length, within these bounds.
const leastSlice, mostSlice = 6 * time.Millisecond, 60 * time.Millisecond

// slice returns what tells whether a frame's share of such work has been done.
func slice(frame time.Duration) (enough func() bool) {
	end := time.Now().Add(min(max(frame/2, leastSlice), mostSlice))
	return func() bool { return !time.Now().Before(end) }
}

// check waits for a pause, because one step of it can take several frames' time on the largest map.
func (s *Screen) check(frame time.Duration) {
	const pause = 200 * time.Millisecond
	if s.now-s.editedAt >= pause {
		s.checker.Work(s.doc, slice(frame))
	}
}

// Update implements screen.Screen.
func (s *Screen) Update() {
	if !s.resuming {
		s.shell.Update()
	}
}

// Update implements page.Page.
func (s surface) Update() {
	l := s.layout()
	s.world = l.world
	s.aim()
	s.followRules()
	s.followForce()
	if !s.u.Focused(s.typingIn) {
		s.typingIn = ""
	}
	s.pass = s.commands()
	s.pressKey()
	s.followPointer()
	s.u.Clip(s.world, s.placeOverlay)
	s.placeBars(l)
	s.placeFloating()
	s.placePanel(l.panel)
}

// Draw implements screen.Screen.
func (s *Screen) Draw(dst *ebiten.Image) {
	s.config.Renderer.SetOptions(s.env.Settings.Rendering())
	s.paint(dst)
}

func (s *Screen) paint(dst *ebiten.Image) {
	if s.resuming || s.rig.Camera.Viewport.Empty() {
		return
	}
	s.shell.Pictures.Work()
	r := s.config.Renderer
	frame := render.Frame{
		View: s.scene.look(s.doc, s.force), Revision: s.doc.Revision(), Camera: s.rig.Camera, Seconds: s.now.Seconds(), Fraction: 1, Marks: s.marks(),
	}
	frame.Colors = s.scene.colours
	frame.Backdrop = s.rig.Zoom() < backdropZoom || s.pointer.stroke != nil && s.hand.tool.paints && !s.hand.holdsThing
	r.Draw(dst, frame)
	s.relief = r.Relief()
	if s.minimap != nil && s.pointer.stroke == nil {
		r.DrawMinimap(s.minimap, s.minimap.Bounds(), frame)
	}
}

// Close implements screen.Screen.
func (s *Screen) Close() {
	s.endStroke()
	s.save()
	s.shell.Dismiss()
	s.checker.Stop()
	s.fitMinimap(ui.Rect{})
}
