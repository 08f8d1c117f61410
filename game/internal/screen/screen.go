// Package screen is the contract between the app's loop and its screens: what a
// screen must do, and what it is given. It imports no screen.
package screen

import (
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/probe"
)

// Screen is what fills the window: a menu or a match.
type Screen interface {
	// Name is the screen's name in status().
	Name() string
	// Advance does the work that time causes, such as playing a match's ticks. It runs once a
	// frame, and always before a screen's first Update. It is outside the input passes, so it
	// must place no widget. now is the frame's time, on the clock of In.Now.
	Advance(now time.Duration)
	// Update reads Env.UI.In and places the widgets. It runs once for each input
	// pass, so at least once a frame, and in a browser also straight after a click or a key.
	// In.Dt is the time since the previous run of passes in the first, and 0 in the rest.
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
