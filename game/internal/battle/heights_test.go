package battle

import (
	"math"
	"testing"

	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim/fixed"
)

func TestOrdersLandWhereTheGroundIsDrawn(t *testing.T) {
	const rise = 0.875 // of high ground, in cells
	game := sandbox(t, piece{"light_tank", 0, 17, 16})
	game.Setup.Map = field(t, func(rows [][]byte) {
		for y := 10; y < 16; y++ {
			copy(rows[y][22:], "^^^^^^")
		}
		copy(rows[12][21:], "/")
	})
	for _, w := range []window{laptop(), phone()} {
		play(t, w, game, Options{}, func(p *player) {
			p.hit(p.on(2))
			for turn := range 8 {
				for at, z := range map[fixed.Cell]float64{{X: 22, Y: 15}: rise, {X: 27, Y: 10}: rise, {X: 24, Y: 12}: rise, {X: 25, Y: 19}: 0} {
					place := rig.Ground(at.Centre())
					p.rig.SetPose(rig.Pose{X: place.X, Y: place.Y, Zoom: 48, Pitch: math.Pi / 3 * float64(turn%3) / 2, Yaw: math.Pi / 4 * float64(turn)})
					p.Frame()
					p.order(ui.Point(p.rig.Camera.ToScreen(place, z)).Mul(1 / p.u.Scale))
					goal := p.entity(2).Pos // if it is there already
					for _, task := range p.entity(2).Tasks {
						goal = task.To
					}
					if goal.Cell() != at {
						p.Fatalf("at turn %d, an order to %v goes to %v", turn, at, goal.Cell())
					}
				}
			}
		})
	}
}
