package session

import (
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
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

// ambush is a skirmish in which the second seat's tanks soon destroy the first seat's.
func ambush(t *testing.T) Game {
	game := duel(t, "", "")
	victim := game.Setup.Spawns[0]
	for y := range int32(3) {
		game.Setup.Spawns = append(game.Setup.Spawns, sim.Spawn{Kind: victim.Kind, Owner: 1, At: victim.At.Add(fixed.Cell{X: 3, Y: y})})
	}
	return game
}

// recorded plays an ambush for 25 s, surrenders, and returns the finished skirmish.
func recorded(t *testing.T) *Match {
	m := skirmish(t, ambush(t))
	draw(m, 25*time.Second, 250*time.Millisecond)
	must(t, m.Send(sim.Order{Verb: sim.Surrender}))
	draw(m, time.Second, 250*time.Millisecond)
	return m
}

func openReplay(t testing.TB, data []byte) *Match {
	t.Helper()
	m, err := OpenReplay(data)
	must(t, err)
	return m
}

func recordOf(m *Match) []byte {
	whole, _ := m.Recording()
	return whole.Bytes()
}

func timeline(t *testing.T, m *Match) Timeline {
	t.Helper()
	line, ok := m.Timeline()
	if !ok || line.Err != nil {
		t.Fatalf("the timeline is %+v, %v", line, ok)
	}
	return line
}

// scrub pauses, seeks, and waits for the tick to be shown.
func scrub(t *testing.T, m *Match, tick rules.Tick) {
	t.Helper()
	m.SetPaused(true)
	m.Seek(tick)
	for range 50 {
		if draw(m, frameTime, frameTime); !timeline(t, m).Seeking {
			break
		}
	}
	if m.View().Tick != tick {
		t.Fatalf("tick %d is shown for %d", m.View().Tick, tick)
	}
}

// picture is what a viewpoint knows, without what depends on the frame before.
type picture struct {
	hash         uint64
	cells        []fog.State
	poses        []fog.Pose
	shots        []fixed.Vec
	ore          []fog.Ore
	firstCredits rules.Credits
}

func pictureOf(m *Match) picture {
	v := m.View()
	p := picture{ore: slices.Clone(v.Ore), firstCredits: v.Players[0].Credits}
	p.hash, _ = m.HashAt(v.Tick)
	for cell := range v.Map.Bounds().Cells {
		p.cells = append(p.cells, v.State(cell))
	}
	for _, e := range v.Entities {
		p.poses = append(p.poses, e.Pose)
	}
	for _, s := range v.Shots {
		p.shots = append(p.shots, s.Pos)
	}
	return p
}

func TestSeekingShowsWhatStraightPlaybackDoes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		finished := recorded(t)
		m := openReplay(t, recordOf(finished))
		m.SetViewpoint(1)
		m.Update(nil)
		straight := []picture{pictureOf(m)}
		m.SetSpeed(16)
		for !m.Status().Over {
			time.Sleep(frameTime)
			m.Update(func(*fog.View) { straight = append(straight, pictureOf(m)) })
		}
		last := timeline(t, m).Last
		if len(straight) != int(last)+1 || !slices.ContainsFunc(straight, func(p picture) bool { return p.shots != nil }) {
			t.Fatalf("%d ticks of %d were shown, or no battle", len(straight)-1, last)
		}
		finished.SetViewpoint(1)
		for _, viewer := range []*Match{m, finished} {
			for _, tick := range append([]int{0, 200, 199, 201, int(last), 30, 29, 31}, rand.New(rand.NewPCG(1, 1)).Perm(int(last))[:25]...) {
				if scrub(t, viewer, rules.Tick(tick)); !reflect.DeepEqual(pictureOf(viewer), straight[tick]) || len(viewer.View().Events) > 0 {
					t.Errorf("tick %d looks different after a seek", tick)
				}
			}
		}
		if finished.GoLive(); !finished.Status().Over {
			t.Error("the skirmish does not return to its result")
		}
	})
}

func TestAReplayPlaysAtItsSpeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		data := recordOf(recorded(t))
		m := openReplay(t, data[:len(data)-1])
		for _, speed := range []float64{0.25, 1, 4} {
			m.SetSpeed(speed)
			if n := len(draw(m, 2*time.Second, 25*time.Millisecond)); n != int(40*speed) {
				t.Errorf("two seconds at %v showed %d ticks", speed, n)
			}
		}
		if line := timeline(t, m); !line.Truncated || line.Approximate || line.Ongoing || !errors.Is(m.Send(sim.Order{}), lockstep.ErrNoSeat) {
			t.Errorf("the timeline is %+v", line)
		}
	})
}

func TestMarksSeriesAndStandingsTellTheStory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		playing := skirmish(t, ambush(t))
		playing.Seek(0)
		draw(playing, time.Second, frameTime)
		if _, ok := playing.Timeline(); ok || playing.Standings() != nil || playing.Series() != nil || playing.View().Tick == 0 {
			t.Error("a player in play has an onlooker's tools")
		}

		finished := recorded(t)
		tankCost := finished.View().Rules.Kind("light_tank").Cost
		for _, m := range []*Match{finished, openReplay(t, recordOf(finished))} {
			marks, series, last := m.Marks(), m.Series(), timeline(t, m).Last
			if len(marks) != 2 || marks[0].Kind != wire.MarkBattle || marks[0].Weight < tankCost || marks[0].Until <= marks[0].Tick ||
				marks[0].At.DistSq(m.View().Map.Starts[0]) > 200 || marks[1].Kind != wire.MarkDefeat || marks[1].Tick != last {
				t.Errorf("the marks are %+v", marks)
			}
			if len(series) != 4 || series[3].Tick != last || series[0].Seats[1].Army != 4*tankCost || series[2].Seats[0].Lost < tankCost {
				t.Errorf("the series is %+v", series)
			}
			m.SetViewpoint(0)
			scrub(t, m, 400)
			if rows := m.Standings(); rows[1].Credits != series[2].Seats[1].Credits || rows[1].Army != series[2].Seats[1].Army {
				t.Errorf("the other team's line is %+v", rows[1])
			}
		}
	})
}

func TestRatesAreByTheMinute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		m := skirmish(t, duel(t, "", ""))
		for range 90 {
			must(t, m.Send(driveEast(m)))
			must(t, m.Send(sim.Order{Verb: sim.Stop, Units: []sim.ID{tank}}))
			draw(m, time.Second, 500*time.Millisecond)
		}
		m = openReplay(t, recordOf(m))
		scrub(t, m, 1800)
		series := m.Series()
		earned := series[9].Seats[0].Earned - series[6].Seats[0].Earned
		if row := m.Standings()[0]; row.Actions != 120 || row.Income != 2*earned || earned == 0 {
			t.Errorf("%d actions and %d credits a minute, with %d earned in half of one", row.Actions, row.Income, earned)
		}
	})
}

func TestASpectatorRewindsALiveMatchAndCatchesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		_, player := play(t, s, Entry{})
		must(t, player.Send(driveEast(player)))
		time.Sleep(time.Minute)
		_, m := play(t, s, Entry{Intent: wire.IntentWatch})
		m.Series()
		draw(m, 20*time.Second, 100*time.Millisecond)
		if n := len(m.Series()); n != 9 {
			t.Errorf("a late joiner has %d points of the series", n)
		}

		for _, tick := range []rules.Tick{0, m.View().Tick - 1, 700, 5} {
			scrub(t, m, tick)
			got, _ := m.HashAt(tick)
			if want, _ := player.HashAt(tick); got != want {
				t.Errorf("tick %d has the hash %x, not %x", tick, got, want)
			}
		}
		s.with(func() { s.cut(false) }) // playback outlasts a lost connection
		m.SetSpeed(16)
		m.SetPaused(false)
		var shown []rules.Tick
		for range 2000 {
			if shown = append(shown, draw(m, frameTime, frameTime)...); timeline(t, m).Live {
				break
			}
		}
		if n := len(shown); shown[0] != 6 || int(shown[n-1]) != n+5 || timeline(t, m).Speed != 1 {
			t.Errorf("%d ticks were shown from %d to %d, ending with %+v", n, shown[0], shown[n-1], timeline(t, m))
		}
		draw(m, frameTime, frameTime)
		expectLive(t, s, m)

		at := m.View().Tick
		m.SetPaused(true)
		if draw(m, 5*time.Second, frameTime); m.View().Tick != at || timeline(t, m).Last < at+99 || player.Status().Paused {
			t.Errorf("a spectator's pause at %d gives %+v", at, timeline(t, m))
		}
		m.SetPaused(false)
		if n := len(draw(m, 20*time.Second, 25*time.Millisecond)); n < 390 || timeline(t, m).Live {
			t.Errorf("five seconds behind, 20 s showed %d ticks", n)
		}
		m.GoLive()
		draw(m, frameTime, frameTime)
		expectLive(t, s, m)
	})
}

func TestHistoryThatTheServerLacksIsAnError(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServer(t)
		s.with(func() {
			s.tamper = func(m wire.Message) {
				if part, ok := m.(*wire.Part); ok && part.Cargo == wire.CargoExcerpt {
					part.Data = nil
				}
			}
		})
		time.Sleep(10 * time.Second)
		_, m := play(t, s, Entry{Intent: wire.IntentWatch})
		m.Seek(3)
		draw(m, time.Second, frameTime)
		if line, _ := m.Timeline(); line.Err == nil || !strings.Contains(line.Err.Error(), "does not have that part") || line.Seeking {
			t.Errorf("the timeline is %+v", line)
		}
		m.GoLive()
		draw(m, frameTime, frameTime)
		expectLive(t, s, m)
	})
}

func TestADelayedSpectatorSeesTheEndInItsTime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newServerWith(t, wire.Options{DelaySeconds: 30})
		_, player := play(t, s, Entry{})
		_, m := play(t, s, Entry{Intent: wire.IntentWatch})
		draw(m, 40*time.Second, 100*time.Millisecond)
		if behind := player.Status().Tick - m.View().Tick; behind < 598 || behind > 604 || timeline(t, m).Delay != 30*time.Second {
			t.Errorf("the spectator is %d ticks behind", behind)
		}
		must(t, player.Send(sim.Order{Verb: sim.Surrender}))
		if n := len(draw(m, 25*time.Second, 100*time.Millisecond)); n < 480 || n > 520 || m.Status().Over || m.Marks() != nil {
			t.Errorf("the 25 s after the end showed %d ticks, with %+v", n, m.Status())
		}
		if draw(m, 7*time.Second, 100*time.Millisecond); !m.Status().Over || len(m.Marks()) != 1 {
			t.Errorf("it ends with %+v and %+v", m.Status(), m.Marks())
		}
	})
}

func TestADefeatedPlayerSeesAllOnlyOnceTheTeamIsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for allied, team := range map[bool]sim.Team{true: 1, false: 3} {
			game := duel(t, "", "", "")
			game.Setup.Map, game.Setup.Spawns = parseMap(t, "four-fords"), nil
			game.Setup.Seats[2].Team = team
			m := skirmish(t, game)
			m.SetViewpoint(fog.Everything)
			must(t, m.Send(sim.Order{Verb: sim.Surrender}))
			shown := draw(m, 2*time.Second, 100*time.Millisecond)
			if _, ok := m.Timeline(); ok == allied || (m.View().Seat == 0) != allied || len(shown) != 40 {
				t.Errorf("with an ally %v: a timeline %v, the viewpoint %d, %d ticks", allied, ok, m.View().Seat, len(shown))
			}
		}
	})
}

func TestARecordOfAnotherVersionPlaysToItsTrueResultAsApproximate(t *testing.T) {
	data, err := os.ReadFile("../../../net/record/testdata/format1.ironstep")
	must(t, err)
	synctest.Test(t, func(t *testing.T) {
		m := openReplay(t, data)
		m.SetSpeed(maxSpeed)
		draw(m, 10*time.Second, 100*time.Millisecond)
		if line := timeline(t, m); !line.Approximate || !m.Status().Over || m.View().Outcome.Winner != 1 {
			t.Errorf("it ends with %+v, at %+v", m.View().Outcome, line)
		}
	})
}
