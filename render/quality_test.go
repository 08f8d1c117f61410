package render

import (
	"image"
	"testing"

	"ironstep/render/internal/pixels"
)

// run feeds a governor so many seconds of frames, and returns how often its quality changed.
func (g *governor) run(seconds float64, frameTime func(Quality) float64) (changes int) {
	for end := g.last + seconds; g.last < end; {
		before := g.quality()
		g.measure(g.last + frameTime(before))
		if g.quality() != before {
			changes++
		}
	}
	return changes
}

func steadily(fps float64) func(Quality) float64 { return func(Quality) float64 { return 1 / fps } }

func TestQualityFollowsTheFrameRate(t *testing.T) {
	var g governor
	for _, step := range []struct {
		name         string
		seconds, fps float64
		want         Quality
	}{
		{"a fast machine", 20, 60, High},
		{"one long pause", 1, 0.01, High},
		{"after the pause", 5, 60, High},
		{"a slow spell", 5, 5, Low},
		{"nearly fast enough", 60, 48, Low},
		{"fast again", 30, 60, High},
	} {
		if g.run(step.seconds, steadily(step.fps)); g.quality() != step.want {
			t.Errorf("%s: quality %d, want %d", step.name, g.quality(), step.want)
		}
	}
}

func TestQualitySettlesOnAMachineBetweenTwoLevels(t *testing.T) {
	var g governor
	tooSlowForHigh := func(q Quality) float64 {
		if q == High {
			return 1.0 / 30
		}
		return 1.0 / 60
	}
	g.run(600, tooSlowForHigh)
	if changes := g.run(600, tooSlowForHigh); changes > 2 || g.quality() != Medium {
		t.Errorf("quality %d, after %d changes in ten minutes", g.quality(), changes)
	}
}

func TestACapOfThirtyFramesKeepsTheQualityThatHoldsIt(t *testing.T) {
	for name, tc := range map[string]struct {
		fps  [High + 1]float64
		want Quality
	}{
		"cheap frames":      {[...]float64{Low: 30, Medium: 30, High: 30}, High},
		"too slow for High": {[...]float64{Low: 30, Medium: 30, High: 20}, Medium},
		"only Low holds it": {[...]float64{Low: 30, Medium: 20, High: 15}, Low},
	} {
		var g governor
		frames, right := 0, 0
		capped := func(q Quality) float64 {
			if frames++; q == tc.want {
				right++
			}
			return 1 / tc.fps[q]
		}
		if g.run(6, capped); g.quality() != tc.want {
			t.Errorf("%s: quality %d after six seconds, want %d", name, g.quality(), tc.want)
		}
		if g.run(1200, capped); right*100 < frames*97 {
			t.Errorf("%s: quality %d in only %d of %d frames", name, tc.want, right, frames)
		}
	}
}

// A great battle can hold every level to 30 frames a second for a while.
func TestAFalseCapIsFoundOut(t *testing.T) {
	var g governor
	g.run(20, steadily(30))
	g.run(110, func(q Quality) float64 { return 1 / [...]float64{Low: 60, Medium: 60, High: 30}[q] })
	if g.trusted > 0 || g.quality() != Medium {
		t.Errorf("quality %d, with the cap trusted for %d more spells", g.quality(), g.trusted)
	}
}

func TestAChosenQualityOverridesTheMeasuredOne(t *testing.T) {
	r := newRenderer(t)
	r.governor.run(10, steadily(5))
	for chosen, want := range map[Quality]Quality{Auto: Low, Medium: Medium, High: High, 99: Low} {
		if r.SetOptions(Options{Quality: chosen}); r.Quality() != want {
			t.Errorf("choosing %d gives %d, want %d", chosen, r.Quality(), want)
		}
	}
}

func TestLowQualityDrawsALargeFrameSmallAndInPlace(t *testing.T) {
	s := newSet(t, openGround(64), "desert")
	id := s.spawn(foundry, "power_plant", 40, 30)
	s.play(1)
	s.renderer.SetOptions(Options{Quality: Low, Still: true})
	f := s.frame(1701, 801, 32, 32, 40)
	f.Camera.Viewport.Min = image.Pt(100, 40)
	with := s.shoot(f)
	bounds, _ := s.renderer.Bounds(id)
	if got := s.renderer.stage.Viewport.Size(); got != image.Pt(801, 381) {
		t.Errorf("it was drawn at %v", got)
	}
	s.view.Entities = nil
	without := s.shoot(f)
	if inside, all := pixels.Differ(with, without, bounds, 90), pixels.Differ(with, without, with.Rect, 90); inside < 1000 || inside < all*9/10 {
		t.Errorf("%d of the building's %d pixels lie in its bounds", inside, all)
	}
}
