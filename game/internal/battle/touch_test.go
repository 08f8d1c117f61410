package battle

import (
	"math"
	"testing"
	"time"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
)

// swipe puts a finger down, rests it, and drags it to another point within one frame.
func (p *player) swipe(from, to ui.Point, rest time.Duration) {
	p.Frame(finger(input.FingerDown, 0, from))
	p.wait(rest)
	p.Frame(finger(input.FingerMove, 0, to), finger(input.FingerUp, 0, to))
	p.wait(400 * time.Millisecond)
}

// pinch moves two fingers from a and b to c and d, within one frame.
func (p *player) pinch(a, b, c, d ui.Point) {
	p.Frame(finger(input.FingerDown, 0, a), finger(input.FingerDown, 1, b), finger(input.FingerMove, 0, c), finger(input.FingerMove, 1, d))
}

func TestTapsSelectAndOrder(t *testing.T) {
	playSquad(t, phone(), func(p *player) {
		p.hit(shifted(p.on(tankA), 0, 17)) // a near miss
		p.wantSelected(tankA)
		p.push("orders.more", "orders.queue")
		p.hit(p.ground(24, 17))
		p.wantTasks(tankA, sim.Move)
		p.hit(p.ground(23, 19))
		p.wantTasks(tankA, sim.Move, sim.Move)
		p.push("orders.queue", "do.stop", "orders.more")

		for range 2 {
			p.Frame(finger(input.FingerDown, 0, p.on(tankB)), finger(input.FingerUp, 0, p.on(tankB)))
		}
		p.wantSelected(tankA, tankB)
		p.push("deselect")
		p.wantSelected()
	})
}

func TestADragPansAndAHeldDragSelects(t *testing.T) {
	playSquad(t, phone(), func(p *player) {
		from, to := shifted(p.on(tankA), -18, -40), shifted(p.on(tankB), 14, 40)
		p.swipe(from, to, 400*time.Millisecond)
		p.wantSelected(tankA, tankB)
		place := p.rig.Under(from)
		p.swipe(from, to, 0)
		p.wantAt(place, to, "a drag")
		p.wantSelected(tankA, tankB)
		p.wantTasks(tankA)
	})
}

func TestTwoFingers(t *testing.T) {
	a, b := ui.Point{X: 140, Y: 400}, ui.Point{X: 240, Y: 400}
	for name, c := range map[string]struct {
		a, b             ui.Point
		zoom, yaw, pitch float64
	}{
		"pinch": {shifted(a, -50, 0), shifted(b, 50, 0), 2, 0, 0},
		"twist": {shifted(a, 50, -50), shifted(b, -50, 50), 1, -math.Pi / 2, 0},
		"tilt":  {shifted(a, 0, 50), shifted(b, 0, 50), 1, 0, -0.3},
	} {
		t.Run(name, func(t *testing.T) {
			playSquad(t, phone(), func(p *player) {
				p.cmd.Set(tankA)
				before := p.rig.Pose()
				p.pinch(a, b, c.a, c.b)
				got := p.rig.Pose()
				if math.Abs(got.Zoom/before.Zoom-c.zoom)+math.Abs(math.Remainder(got.Yaw-before.Yaw-c.yaw, 2*math.Pi))+math.Abs(got.Pitch-before.Pitch-c.pitch) > 0.01 {
					t.Errorf("%+v became %+v", before, got)
				}
				p.Frame(finger(input.FingerUp, 0, c.a))
				p.Frame(finger(input.FingerUp, 1, c.b))
				p.wait(time.Second)
				p.wantSelected(tankA)
				p.wantTasks(tankA)
			})
		})
	}
}

func TestAFingerConfirmsBeforePlacing(t *testing.T) {
	play(t, phone(), sandbox(t), Options{}, func(p *player) {
		p.push("tab.structures", "build.power_plant")
		p.awaitReady("power_plant")
		p.push("build.power_plant")
		if ghosts := p.marks.Ghosts; len(ghosts) != 1 || ghosts[0].Refused {
			t.Fatalf("the site offered is %v", ghosts)
		}
		p.hit(p.on(hq))
		p.push("tool.confirm")
		p.wantText("Something is in the way")

		view := p.rig.Pose()
		p.swipe(p.on(hq), shifted(p.on(hq), 0, 120), 0)
		site := p.marks.Ghosts[0]
		if p.rig.Pose() != view || site.Refused || p.owns("power_plant") != 0 {
			t.Fatalf("dragging the outline gave %+v, with the view at %+v", site, p.rig.Pose())
		}
		if p.push("tool.confirm"); p.entity(2).Footprint().Min != site.At {
			t.Errorf("it stands at %v, not at %v", p.entity(2).Footprint().Min, site.At)
		}
	})
}

func TestAFingerRestsForATooltipWithoutBuying(t *testing.T) {
	play(t, phone(), sandbox(t), Options{}, func(p *player) {
		p.push("tab.structures")
		card := p.At("build.power_plant")
		p.Frame(finger(input.FingerDown, 0, card))
		p.wait(time.Second)
		p.wantText("makes 100 power")
		p.Frame(finger(input.FingerUp, 0, card))
		if p.wait(time.Second); p.item("power_plant").Queued != 0 {
			t.Error("lifting the finger queued the plant")
		}
	})
}

func TestTargetsAreThumbSized(t *testing.T) {
	for _, w := range []window{phone(), {844, 390, true, phone().language}} {
		play(t, w, lateGame(t), Options{}, func(p *player) {
			walkBase(p, func(state string) {
				for _, widget := range p.u.Widgets() {
					if min(widget.W, widget.H) < 40 && !widget.Disabled && widget.Label != "" {
						t.Errorf("%s: %s is %.0f by %.0f", state, widget.ID, widget.W, widget.H)
					}
				}
			})
		})
	}
}
