//go:build !js

package render

// drawCalls returns how many calls the frame that draw draws hands to Ebitengine.
func drawCalls(r *Renderer, draw func()) int {
	draw()
	return r.stage.Calls
}
