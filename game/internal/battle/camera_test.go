package battle

import (
	"math"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/gesture"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/render/camera"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

func panBy(dx, dy float64) gesture.Motion { return gesture.Motion{Drag: ui.Point{X: dx, Y: dy}} }

func (p *player) wantAt(place fixed.Vec, want ui.Point, after string) {
	p.Helper()
	if got := p.rig.OnScreen(place); got.Sub(want).Len() > 1.5 {
		p.Errorf("after %s the ground is at %.0f, want %.0f", after, got, want)
	}
}

func (p *player) hold(k ebiten.Key, d time.Duration) {
	p.Frame(input.Event{Kind: input.KeyDown, Key: k})
	p.wait(d)
	p.Frame(input.Event{Kind: input.KeyUp, Key: k})
}

func TestDragsAndTheWheelKeepTheGroundUnderTheCursor(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		from, to := ui.Point{X: 300, Y: 400}, ui.Point{X: 420, Y: 330}
		place := p.rig.Under(from)
		p.mouse(input.Middle, 0, from, to)
		p.wantAt(place, to, "a middle drag")
		p.mouse(input.Right, 0, to, from)
		p.wantAt(place, from, "a right drag with nothing selected")

		// One notch of a wheel, and the same in a trackpad's small steps.
		start := p.rig.Zoom()
		p.Frame(input.Event{Kind: input.Wheel, Pos: from, Delta: ui.Point{Y: 1}})
		p.wait(time.Second)
		p.wantAt(place, from, "zooming")
		if p.rig.Zoom() < start*1.1 {
			t.Errorf("a notch zoomed from %.1f to %.1f", start, p.rig.Zoom())
		}
		for range 20 {
			p.Frame(input.Event{Kind: input.Wheel, Pos: from, Delta: ui.Point{Y: -0.05}})
		}
		if p.wait(time.Second); math.Abs(p.rig.Zoom()-start) > 0.01 {
			t.Errorf("twenty small steps back end at %.2f, want %.2f", p.rig.Zoom(), start)
		}
		p.Frame(input.Event{Kind: input.Wheel, Pos: p.At("build.radar"), Delta: ui.Point{Y: 1}})
		if p.wait(time.Second); math.Abs(p.rig.Zoom()-start) > 0.01 {
			t.Error("the wheel over the sidebar zoomed")
		}
	})
}

func TestScrollingNeverSticks(t *testing.T) {
	edge := input.Event{Kind: input.MouseMove, Pos: ui.Point{X: 1, Y: 300}}
	key := input.Event{Kind: input.KeyDown, Key: ebiten.KeyArrowLeft}
	for name, events := range map[string][2]input.Event{
		"the mouse leaves":         {edge, {Kind: input.MouseLeave}},
		"blur at the edge":         {edge, {Kind: input.Blur}},
		"blur with a key held":     {key, {Kind: input.Blur}},
		"the menu with a key held": {key, {Kind: input.KeyDown, Key: ebiten.KeyEscape}},
	} {
		t.Run(name, func(t *testing.T) {
			playSquad(t, laptop(), func(p *player) {
				before := p.on(hq)
				p.Frame(events[0])
				p.Frame()
				p.Frame(events[1])
				p.Frame()
				stopped := p.on(hq)
				if p.wait(time.Second); stopped.X < before.X+50 || p.on(hq) != stopped {
					t.Errorf("the base went from %.0f to %.0f, and then to %.0f", before, stopped, p.on(hq))
				}
			})
		})
	}
}

func TestABoxKeepsItsCornerOnTheGroundWhileTheViewScrolls(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		corner := shifted(p.on(heavy), 40, 60)
		place := p.rig.Under(corner)
		p.Frame(input.Event{Kind: input.MouseDown, Pos: corner}, input.Event{Kind: input.MouseMove, Pos: ui.Point{X: 1, Y: 300}})
		p.Frame()
		if from := p.pointer.gestures.Drawing().From; from.X < corner.X+50 {
			t.Errorf("the corner is still at %.0f", from)
		}
		p.wantAt(place, p.pointer.gestures.Drawing().From, "scrolling")
	})
}

func TestPitchRotationAndBookmarks(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		start := p.rig.Pose()
		p.Key(ebiten.KeyJ, input.Shift)
		p.hold(ebiten.KeyBracketRight, 600*time.Millisecond)
		p.hold(ebiten.KeyPageDown, 0)
		p.hold(ebiten.KeyEqual, 0)
		p.wait(time.Second)
		if got := p.rig.Pose(); got.Yaw < start.Yaw+1 || got.Pitch > start.Pitch-0.1 || got.Zoom <= start.Zoom {
			t.Errorf("keys turned %+v into %+v", start, got)
		}
		p.hit(p.on(heavy))
		p.wantSelected(heavy)

		p.push("do.toggle_view")
		if got := p.rig.Pose(); got.Pitch > 1e-6 || math.Abs(math.Sin(got.Yaw/2)) > 1e-6 {
			t.Errorf("the flat view is %+v", got)
		}
		p.mouse(input.Left, input.Alt, ui.Point{X: 400, Y: 400}, ui.Point{X: 300, Y: 300})
		if got := p.rig.Pose(); got.Pitch < 0.4 || math.Abs(math.Sin(got.Yaw/2)) < 0.2 {
			t.Errorf("Alt and a drag gave %+v", got)
		}
		p.wantSelected(heavy)
		if p.key(ebiten.KeyJ); math.Abs(p.rig.Pose().Yaw-start.Yaw)+math.Abs(p.rig.Zoom()-start.Zoom) > 1e-6 {
			t.Errorf("the bookmark gave %+v, want %+v", p.rig.Pose(), start)
		}
	})
}

func TestTheMinimap(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		w := p.Widget("minimap")
		at := func(x, y float64) ui.Point { return ui.Point{X: w.X + w.W*x/48, Y: w.Y + w.H*y/40} }
		near := func(v camera.Vec, x, y float64) bool { return math.Hypot(v.X-x, v.Y-y) < 0.1 }
		p.hit(p.on(tankA))
		if p.mouse(input.Left, 0, at(5, 5), at(40, 30)); !near(p.rig.Camera.Center, 40, 30) {
			t.Errorf("a drag led to %v", p.rig.Camera.Center)
		}
		if p.order(at(5.5, 30.5)); !near(rig.Ground(p.entity(tankA).Tasks[0].To), 5.5, 30.5) {
			t.Errorf("a right-click gave %+v", p.entity(tankA).Tasks)
		}
		p.key(ebiten.KeyA)
		p.hit(at(40, 5))
		p.wantTasks(tankA, sim.AttackMove)
		p.mouse(input.Left, input.Alt, at(10.5, 10.5))
		p.wantText("Ann marked a place")
		if !near(p.rig.Camera.Center, 40, 30) {
			t.Error("an order moved the view")
		}
		if p.key(ebiten.KeySpace); !near(p.rig.Camera.Center, 10.5, 10.5) {
			t.Errorf("Space led to %v, not to the ping", p.rig.Camera.Center)
		}
	})
}
