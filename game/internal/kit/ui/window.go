package ui

import (
	"math"

	"ironstep/game/internal/kit/platform"
)

// Viewport describes the window for one pass.
type Viewport struct {
	Screen, Safe Rect
	Scale        float64 // device pixels in a UI unit
}

// Window is what the game is shown in, measured in window (CSS) pixels.
type Window struct {
	Width, Height float64
	Insets        platform.Insets
	DeviceScale   float64 // device pixels in a window pixel
}

// Viewport picks the size of a UI unit, times the player's preference. It grows
// with a window beyond 1280 by 720, though more slowly, and always leaves the
// sides 640 by 360 units.
func (w Window) Viewport(preference float64) Viewport {
	long, short := max(w.Width, w.Height), min(w.Width, w.Height)
	growth := max(1, min(long/1280, short/720))
	zoom := max(0.1, min(math.Round((1+(growth-1)*0.75)*preference*20)/20, long/640, short/360))
	all := Rect{W: w.Width / zoom, H: w.Height / zoom}
	safe := all
	safe.CutTop(w.Insets.Top / zoom)
	safe.CutRight(w.Insets.Right / zoom)
	safe.CutBottom(w.Insets.Bottom / zoom)
	safe.CutLeft(w.Insets.Left / zoom)
	return Viewport{Screen: all, Safe: safe, Scale: zoom * w.DeviceScale}
}
