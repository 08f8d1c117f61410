package fx

import (
	"math"

	"ironstep/render/internal/crossing"
	"ironstep/render/internal/paint"
)

// alongBridge yields a burst for about every two cells of a bridge's length, and how far that is from its middle, from 0 to 1.
func alongBridge(bridge *crossing.Bridge, b burst, yield func(b burst, fromMiddle float64)) {
	length, width := bridge.Size()
	n := (length + 1) / 2
	for i := range n {
		share := (float64(i) + 0.5) / float64(n)
		here := b
		here.seed, here.source, here.size = paint.Seed(int(b.seed), i, 10), 0, min(0.5+0.15*float64(width), 1.1)
		here.at = bridge.Place(share*float64(length), float64(width)*here.seed.Range(0.25, 0.75))
		yield(here, math.Abs(2*share-1))
	}
}

// fell runs blasts from the middle of a bridge to its ends, each with the splash of what it brings down.
func (e *Effects) fell(bridge *crossing.Bridge, b burst) {
	alongBridge(bridge, b, func(b burst, fromMiddle float64) {
		b.born, b.shake = b.born+crossing.ChangeSeconds*fromMiddle, 0.12
		splash := b
		b.size *= 0.7
		e.explode(b)
		splash.born, splash.size, splash.shake = splash.born+0.35, splash.size*1.3, 0
		e.splash(splash)
	})
}

func (e *Effects) rebuild(bridge *crossing.Bridge, b burst) {
	alongBridge(bridge, b, func(b burst, fromMiddle float64) {
		b.born += crossing.ChangeSeconds * (1 - fromMiddle)
		e.start(blasts, b, drawHonour, 1.1, 2)
	})
}

// BurnBridge draws the smoke and fire on a badly damaged bridge that is in sight.
func (f *Frame) BurnBridge(bridge *crossing.Bridge) {
	const burnsBelow = 0.5
	if bridge.Fallen || bridge.Health >= burnsBelow || f.spent() {
		return
	}
	length, width := bridge.Size()
	dice := paint.Seed(int(bridge.Cells.Min.X), int(bridge.Cells.Min.Y), 6)
	f.Stand(0)
	for i := range 1 + int((burnsBelow-bridge.Health)*float64(length)) {
		if at := bridge.Place(dice.Roll()*float64(length), float64(i%2*width)); f.Scene.Daylight(at) > 0.8 {
			f.blaze(at.Up(0.1), 0.22, 1, int(dice))
		}
	}
}
