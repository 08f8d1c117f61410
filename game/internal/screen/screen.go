// Package screen is the contract between the app's loop and its screens: what a
// screen must do, and what it is given. It imports no screen.
package screen

import (
	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/i18n"
	"ironstep/game/internal/input"
	"ironstep/game/internal/keys"
	"ironstep/game/internal/platform"
	"ironstep/game/internal/probe"
	"ironstep/game/internal/settings"
	"ironstep/game/internal/ui"
)

// Screen is what fills the window: a menu or a match.
type Screen interface {
	// Name is the screen's name in status().
	Name() string
	// Update reads Env.UI.In and places the widgets. It runs once for each input
	// pass, so at least once a frame; In.Dt is 0 in all but a frame's first.
	Update()
	// Draw paints what lies under the widgets, in device pixels, once a frame.
	Draw(dst *ebiten.Image)
	// Close releases what the screen holds. Nothing is called after it.
	Close()
}

// Inspector is a Screen with more to tell scripts than its widgets.
type Inspector interface {
	// Inspect adds Things, in UI units, and Facts. It runs only when a script
	// asks, between frames, and must change nothing.
	Inspect(*probe.Report)
}

// Env is what all screens share. It belongs to the game loop.
type Env struct {
	UI       *ui.UI
	Lang     *i18n.Catalog
	Keys     *keys.Bindings
	Settings settings.Settings // change freely, then call Save
	Storage  platform.Storage

	// FrameMillis is the median CPU time of recent frames.
	FrameMillis float64
}

// T returns a text in the player's language; see [i18n.Catalog.T].
func (e *Env) T(key string, args ...any) string { return e.Lang.T(key, args...) }

// Action returns what this pass's key press does, unless a field or dialog is open.
func (e *Env) Action() (keys.Action, bool) {
	press := e.UI.In.Event
	if press.Kind != input.KeyDown || e.UI.Busy() {
		return 0, false
	}
	return e.Keys.Action(Chord(press))
}

// Chord returns the key and modifiers of a key press.
func Chord(press input.Event) keys.Chord {
	return keys.Chord{Key: press.Key, Ctrl: press.Mods&input.Ctrl != 0, Alt: press.Mods&input.Alt != 0, Shift: press.Mods&input.Shift != 0}
}

// Save stores the settings, and tells the player if that fails.
func (e *Env) Save() {
	if err := e.Settings.Save(e.Storage); err != nil {
		e.UI.Notify(e.T("notice.storage_unavailable"), ui.Bad)
	}
}
