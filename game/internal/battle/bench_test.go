package battle

import (
	"fmt"
	"testing"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/session"
	"ironstep/sim/fixed"
)

// army opens a paused match with so many tanks, all in view and selected.
func army(t testing.TB, tanks int) *player {
	var pieces []piece
	for c := range (fixed.Rect{Max: fixed.Cell{X: 48, Y: 16}}).Cells {
		for range 3 {
			pieces = append(pieces, piece{"light_tank", 0, c.X, c.Y})
		}
	}
	match, err := session.Skirmish(sandbox(t, pieces[:tanks]...))
	if err != nil {
		t.Fatal(err)
	}
	match.SetPaused(true)
	p := open(t, laptop(), platform.Memory{}, match, Options{})
	p.match.SetPaused(true)
	p.still = true
	p.Frame(input.Event{Kind: input.Wheel, Pos: p.on(hq), Delta: input.Point{Y: -9}})
	p.Frame()
	p.cmd.Army()
	p.cmd.Groups.Assign(0, &p.cmd.Selection, false)
	p.Frame()
	return p
}

func TestAFrameAllocatesNothingForEachUnit(t *testing.T) {
	allocations := func(tanks int) float64 {
		p := army(t, tanks)
		return testing.AllocsPerRun(5, func() { p.Frame() })
	}
	if few, many := allocations(100), allocations(2000); many > few+10 {
		t.Errorf("a frame makes %v allocations with 100 units selected, and %v with 2,000", few, many)
	}
}

// BenchmarkFrame is the screen's share of a frame: input, the HUD, the bars and the marks, with
// the renderer's layout but none of its drawing.
func BenchmarkFrame(b *testing.B) {
	for _, tanks := range []int{20, 2000} {
		b.Run(fmt.Sprint(tanks, "-selected"), func(b *testing.B) {
			p := army(b, tanks)
			b.ReportAllocs()
			for b.Loop() {
				p.Frame()
			}
		})
	}
}
