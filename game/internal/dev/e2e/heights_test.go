//go:build !js

package e2e_test

import (
	"math"
	"testing"

	"ironstep/game/internal/dev/e2e"
	"ironstep/game/internal/kit/probe"
)

func TestATankOnHighGroundGoesWhereItWasSent(t *testing.T) {
	const nearby = 16 // pixels: about half of what high ground is lifted by
	b := e2e.OpenBrowser(t, "heights", e2e.StartServer(t).URL+"/?play=skirmish&seed=1&map=eyries&view=3d", e2e.Window{Width: 1100, Height: 640})
	b.AwaitStatus("the match", func(s e2e.Status) bool { return s.Screen == "match" && s.Tick > 0 })
	start := e2e.At(b.Owned(0, "light_tank"))
	b.Click(e2e.Left, start)
	b.AwaitLayout("the selection", func(r probe.Report) bool { return r.Facts["selected"] == "1" })
	goal := start.Add(130, 0)
	b.Click(e2e.Right, goal)
	b.Thing("the tank at its goal", func(thing probe.Thing) bool {
		return thing.Kind == "light_tank" && math.Hypot(thing.X-goal.X, thing.Y-goal.Y) < nearby
	})
	b.Screenshot("arrived")
}
