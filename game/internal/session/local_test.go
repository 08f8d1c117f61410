package session

import (
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"ironstep/fog"
	"ironstep/net/lockstep"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/rules"
)

const frameTime = 10 * time.Millisecond

// draw updates a match at a frame rate for a time, and returns the ticks that it was shown.
func draw(m *Match, d, frameTime time.Duration) (shown []rules.Tick) {
	for end := time.Now().Add(d); time.Now().Before(end); {
		time.Sleep(frameTime)
		synctest.Wait()
		m.Update(func(v *fog.View) { shown = append(shown, v.Tick) })
	}
	return shown
}

func driveEast(m *Match) sim.Order {
	return sim.Order{Verb: sim.Move, Units: []sim.ID{tank}, To: m.View().Entity(tank).Pos.Add(fixed.Vec{X: fixed.Int(6)})}
}

// expectSmooth fails unless every frame draws the moving tank further east than the last.
func expectSmooth(t *testing.T, m *Match) {
	t.Helper()
	must(t, m.Send(driveEast(m)))
	draw(m, time.Second, frameTime)
	last := 0.0
	for i := range 30 {
		draw(m, frameTime, frameTime)
		e := m.View().Entity(tank)
		x := float64(e.Prev.Pos.X) + float64(e.Pos.X-e.Prev.Pos.X)*m.Fraction()
		if x <= last {
			t.Fatalf("frame %d draws the tank at %.0f, after %.0f", i, x, last)
		}
		last = x
	}
}

func skirmish(t testing.TB, game Game) *Match {
	t.Helper()
	m, err := Skirmish(game)
	must(t, err)
	return m
}

func TestASkirmishMovesBetweenTicks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { expectSmooth(t, skirmish(t, duel(t, "", "easy"))) })
}

func TestASkirmishShowsEveryTickAtFiveFramesASecond(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shown := draw(skirmish(t, duel(t, "", "easy")), 3*time.Second, 200*time.Millisecond)
		if len(shown) != 60 || shown[59] != 60 {
			t.Errorf("three seconds showed the ticks %v", shown)
		}
	})
}

func TestASkirmishPausesSpeedsUpAndSleepsInAHiddenTab(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := skirmish(t, duel(t, "", "easy"))
		m.SetPaused(true)
		must(t, m.Send(driveEast(m)))
		if shown := draw(m, time.Second, frameTime); shown != nil || !m.Status().Paused {
			t.Errorf("a pause showed %v", shown)
		}
		m.SetPaused(false)
		m.SetSpeed(4)
		if n := len(draw(m, time.Second, 25*time.Millisecond)); n != 80 || m.View().Players[0].Stats.Orders != 1 {
			t.Errorf("a second at four times the speed showed %d ticks", n)
		}
		if shown := draw(m, time.Hour, time.Hour); len(shown) > sliceTicks*4 {
			t.Errorf("an hour with no frame played %v", shown)
		}
	})
}

func TestOnlyThoseOutOfPlayChooseTheirViewpoint(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := skirmish(t, duel(t, "", "easy"))
		m.SetViewpoint(fog.Everything)
		if draw(m, 100*time.Millisecond, frameTime); m.View().Seat != 0 {
			t.Error("a player lifted the fog")
		}
		must(t, m.Send(sim.Order{Verb: sim.Surrender}))
		draw(m, 2*time.Second, frameTime)
		if v := m.View(); v.Seat != fog.Everything || v.Outcome.Winner != 2 || !m.Status().Over {
			t.Errorf("after a surrender the view is from %d, with %+v", v.Seat, v.Outcome)
		}

		game := duel(t, "easy", "easy")
		game.Seat = wire.NoSeat
		m = skirmish(t, game)
		m.SetViewpoint(1)
		m.SetViewpoint(5) // no such seat
		if m.Update(nil); m.View().Seat != 1 || !errors.Is(m.Send(sim.Order{}), lockstep.ErrNoSeat) {
			t.Error("a spectator cannot choose, or can give orders")
		}
	})
}

func TestASkirmishThatCannotStartSaysWhy(t *testing.T) {
	for name, game := range map[string]Game{"an unknown level": duel(t, "", "expert"), "the player in a bot's seat": duel(t, "easy", "")} {
		if _, err := Skirmish(game); err == nil {
			t.Errorf("%s is accepted", name)
		}
	}
}

func TestABeaconInASkirmishCallsAnAlliedBot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game := duel(t, "", "easy", "")
		game.Setup.Map = parseMap(t, "four-fords")
		game.Setup.Seats[1].Team, game.Setup.Spawns = game.Setup.Seats[0].Team, nil
		m := skirmish(t, game)
		at := game.Setup.Map.Starts[1].Add(fixed.Cell{Y: 9})
		heading := func() bool {
			return slices.ContainsFunc(m.View().Entities, func(e fog.Entity) bool {
				return e.Owner == 1 && len(e.Tasks) > 0 && e.Tasks[0].Verb == sim.AttackMove && e.Tasks[0].To.Within(at.Centre(), 2*fixed.One)
			})
		}
		if draw(m, 5*time.Second, 100*time.Millisecond); heading() {
			t.Fatal("the ally goes there unasked")
		}
		m.Beacon(at)
		if draw(m, 4*time.Second, 100*time.Millisecond); !heading() {
			t.Error("the ally ignores the beacon")
		}
	})
}

// crowded adds a block of unarmed aircraft to a game.
func crowded(game Game) Game {
	for i := range int32(spreadFrom) {
		spawn := game.Setup.Spawns[tank-1]
		spawn.Kind, spawn.At = game.Setup.Rules.Kind("lifter").Index, fixed.Cell{X: i % 50, Y: game.Setup.Map.Size.Y - 1 - i/50}
		game.Setup.Spawns = append(game.Setup.Spawns, spawn)
	}
	return game
}

func TestALargeMatchStepsInOneFrameAndShowsInTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := skirmish(t, crowded(duel(t, "", "")))
		expectSmooth(t, m)
		for range 20 {
			stepped, shown := m.Status().Tick, m.View().Tick
			seen := draw(m, frameTime, frameTime)
			if m.View().Tick != stepped || len(seen) != int(stepped-shown) {
				t.Fatalf("after a step to %d, the next frame showed %v and ended at %d", stepped, seen, m.View().Tick)
			}
		}
		draw(m, 4*time.Second, 200*time.Millisecond)
		if shown := draw(m, time.Second, 200*time.Millisecond); len(shown) != rules.TicksPerSecond || m.View().Tick != m.Status().Tick {
			t.Errorf("a second of slow frames showed the ticks %v", shown)
		}
	})
}
