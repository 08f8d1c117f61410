package battle

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/watch"
	"ironstep/game/internal/kit/i18n"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/rules"
)

const second = rules.TicksPerSecond

// golden returns the record of some minutes of a match between bots.
func golden(t testing.TB, name string) []byte {
	data, err := os.ReadFile(fmt.Sprintf("../dev/golden/testdata/v%d-%s.record", sim.Version, name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// finished returns the record of a match that bots have played to its end.
func finished(t *testing.T) (data []byte) {
	synctest.Test(t, func(t *testing.T) {
		match, err := session.Continue(golden(t, "duel"), "")
		if err != nil {
			t.Fatal(err)
		}
		for match.SetSpeed(16); !match.Status().Over; match.Update(nil) {
			if time.Sleep(time.Second); match.Status().Tick > 30*60*second {
				t.Fatal("the bots do not finish")
			}
		}
		whole, _ := match.Recording()
		data = whole.Bytes()
	})
	return data
}

func replay(t *testing.T, w window, data []byte, options Options, body func(*player)) {
	synctest.Test(t, func(t *testing.T) {
		match, err := session.OpenReplay(data)
		if err != nil {
			t.Fatal(err)
		}
		body(open(t, w, platform.Memory{}, match, options))
	})
}

func (p *player) line() session.Timeline {
	line, _ := p.match.Timeline()
	return line
}

// onTrack returns the point of the timeline's rail at a fraction of its length.
func (p *player) onTrack(fraction float64) ui.Point {
	w := p.Widget("watch.timeline")
	return ui.Point{X: w.X + 8 + (w.W-16)*fraction, Y: w.Y + w.H - 15}
}

func (p *player) dearestBattle() session.Mark {
	return slices.MaxFunc(p.match.Marks(), func(a, b session.Mark) int { return int(a.Weight - b.Weight) })
}

func TestTheTimelinePausesScrubsAndSetsThePace(t *testing.T) {
	for _, w := range []window{laptop(), phone()} {
		replay(t, w, golden(t, "duel"), Options{}, func(p *player) {
			pace := func(want rules.Tick) {
				t.Helper()
				before := p.view.Tick
				if p.wait(2 * time.Second); max(p.view.Tick-before-want, want-p.view.Tick+before) > 1 {
					t.Errorf("two seconds played %d ticks, want %d", p.view.Tick-before, want)
				}
			}
			pace(2 * second)
			p.push("watch.speed", "watch.speed.0.25")
			pace(second / 2)
			p.push("watch.speed", "watch.speed.16")
			pace(32 * second)
			p.push("do.play_pause")
			pace(0)

			p.push("do.reveal")
			last := p.line().Last
			if p.hit(p.onTrack(0.5)); max(p.view.Tick-last/2, last/2-p.view.Tick) > 1 {
				t.Errorf("the middle of %d ticks shows tick %d", last, p.view.Tick)
			}
			middle := p.view.Tick
			if p.push("do.rewind", "do.rewind", "do.forward"); p.view.Tick != middle-10*second {
				t.Errorf("two skips back and one on lead from tick %d to %d", middle, p.view.Tick)
			}
			p.wantText(screen.Clock(p.view.Tick))
			pace(0)
		})
	}
}

func TestADragScrubsAndThenPlaysOn(t *testing.T) {
	replay(t, laptop(), golden(t, "duel"), Options{}, func(p *player) {
		p.key(ebiten.KeyX)
		p.Frame(input.Event{Kind: input.MouseDown, Pos: p.onTrack(0.1)}, input.Event{Kind: input.MouseMove, Pos: p.onTrack(0.75).Add(ui.Point{Y: -200})})
		p.wait(time.Second)
		held := p.view.Tick
		if want := p.line().Last * 3 / 4; max(held-want, want-held) > 1 {
			t.Errorf("the drag holds tick %d, want %d", held, want)
		}
		p.Frame(input.Event{Kind: input.MouseUp, Pos: p.onTrack(0.75)})
		if p.wait(time.Second); p.view.Tick <= held || p.view.Tick > held+2*second {
			t.Errorf("let go at tick %d, it is at %d a second later", held, p.view.Tick)
		}
	})
}

func TestKeysWorkTheReplay(t *testing.T) {
	replay(t, laptop(), golden(t, "duel"), Options{}, func(p *player) {
		p.key(ebiten.KeySpace)
		p.key(ebiten.KeyW)
		p.key(ebiten.KeyW)
		p.key(ebiten.KeyS)
		p.key(ebiten.KeyDigit2)
		p.key(ebiten.KeyN)
		first, line := p.match.Marks()[0], p.line()
		if !line.Paused || line.Speed != 2 || p.view.Seat != 1 || p.view.Tick != first.Tick-3*second {
			t.Errorf("seat %d sees tick %d with %+v; the first mark is at %d", p.view.Seat, p.view.Tick, line, first.Tick)
		}
		if off := p.rig.OnScreen(first.At.Centre()).Sub(hud.World(p.u).Center()).Len(); off > 200 {
			t.Errorf("the mark's place is %.0f from the middle", off)
		}
		p.key(ebiten.KeyDigit0)
		if p.key(ebiten.KeyP); p.view.Tick != 0 || p.view.Seat != fog.Everything {
			t.Errorf("seat %d sees tick %d, want everything at the start", p.view.Seat, p.view.Tick)
		}
	})
}

func TestTheTableShowsEverySeatThroughAnyFog(t *testing.T) {
	replay(t, laptop(), golden(t, "duel"), Options{}, func(p *player) {
		p.push("do.play_pause", "watch.0")
		p.hit(p.onTrack(0.4))
		other := p.match.Standings()[1]
		if p.view.Players[1].Friendly || other.Income == 0 || other.Actions == 0 {
			t.Fatalf("seat 1 is no busy enemy: %+v", other)
		}
		for _, figure := range []string{hud.Amount(other.Credits), hud.Amount(other.Income), hud.Amount(other.Army), fmt.Sprintf("%+d", other.PowerMade-other.PowerUsed), fmt.Sprint(other.Actions)} {
			if !slices.Contains(p.texts(), figure) {
				t.Errorf("%q is not among %q", figure, p.texts())
			}
		}
	})
}

// TestTheDirectorShowsTheFighting plays two minutes from a match's first battle, and counts what is lost in sight.
func TestTheDirectorShowsTheFighting(t *testing.T) {
	replay(t, laptop(), golden(t, "duel"), Options{}, func(p *player) {
		start := p.match.Marks()[0].Tick - 10*second
		p.match.Seek(start)
		p.Frame()
		var lost, seen rules.Credits
		cuts := 0
		for p.view.Tick < min(start+120*second, p.line().Last) {
			before, from := slices.Clone(p.view.Entities), p.rig.Under(hud.World(p.u).Center())
			if p.Frame(); !hud.World(p.u).Contains(p.rig.OnScreen(from)) {
				cuts++
			}
			for _, e := range before {
				if p.view.Entity(e.ID) != nil || e.HitAt == 0 {
					continue
				}
				if lost += e.Kind.Cost; hud.World(p.u).Contains(p.rig.OnScreen(e.Pos)) {
					seen += e.Kind.Cost
				}
			}
		}
		if t.Logf("%d of %d credits were lost in sight, with %d cuts", seen, lost, cuts); 2*seen <= lost || cuts > 25 {
			t.Fail()
		}
	})
}

func TestScrollingTakesTheCameraBackAndFollowGivesItToAUnit(t *testing.T) {
	replay(t, laptop(), golden(t, "duel"), Options{}, func(p *player) {
		p.match.Seek(90 * second)
		p.Frame(input.Event{Kind: input.Wheel, Pos: ui.Point{X: 200, Y: 200}, Delta: input.Point{Y: 1}})
		if p.wait(time.Second); !p.Widget("do.director").Selected {
			t.Error("zooming dismissed the director")
		}
		if p.push("minimap"); p.Widget("do.director").Selected {
			t.Error("the minimap did not")
		}
		p.push("do.follow")
		p.wantText("Select a unit to follow")

		i := slices.IndexFunc(p.view.Entities, func(e fog.Entity) bool { return e.Kind.Capacity > 0 })
		id, from := p.view.Entities[i].ID, p.view.Entities[i].Pos
		p.cmd.Set(id)
		p.push("do.follow")
		p.until("the harvester to drive off", func() bool { return p.entity(id).Pos.Dist(from).Floor() > 3 })
		if off := p.on(id).Sub(hud.World(p.u).Center()).Len(); off > 30 {
			t.Errorf("the followed unit is %.0f from the middle", off)
		}
	})
}

func TestTakingControlNamesTheSeatAndTheLevel(t *testing.T) {
	var asked []string
	ways := watch.Ways{
		Play: func(seat int, level string) { asked = append(asked, fmt.Sprint(seat, " ", level)) },
		Host: func(int, string) { asked = append(asked, "host") },
	}
	replay(t, phone(), golden(t, "duel"), Options{Ways: ways}, func(p *player) {
		p.push("do.take_control")
		at := p.view.Tick
		if p.push("control.seat1", "control.level", "control.level.hard"); p.view.Tick != at {
			t.Error("the moment moved on behind the dialog")
		}
		if p.push("control.play", "do.take_control", "control.host"); !slices.Equal(asked, []string{"1 hard", "host"}) {
			t.Errorf("asked for %q", asked)
		}
	})
}

func TestAFinishedSkirmishCanBeWatchedAgainButNotPlayed(t *testing.T) {
	game := crowd(t, 0)
	game.Setup.Seats, game.Players = game.Setup.Seats[:2], game.Players[:2]
	play(t, laptop(), game, Options{}, func(p *player) {
		p.wait(12 * time.Second)
		if p.Has("watch.timeline") {
			t.Error("a player can rewind")
		}
		p.push("do.menu", "pause.surrender", "surrender.confirm")
		p.key(ebiten.KeySpace) // meant for the match that has just ended
		p.until("the result", func() bool { return p.Has("result.replay") })
		p.push("graph.army", "result.replay")
		if p.view.Tick > 2*second || p.Name() != "match" || p.cmd.Seat() != command.Nobody || !p.Has("watch.timeline") {
			t.Errorf("the replay is at tick %d on the screen %q, for seat %d", p.view.Tick, p.Name(), p.cmd.Seat())
		}
		p.until("the result again", func() bool { return p.Has("result.replay") })
	})
}

func TestADefeatedPlayerSeesAllOnlyOnceTheTeamIsOut(t *testing.T) {
	for _, alone := range []bool{true, false} {
		game := crowd(t, 0)
		if alone {
			game.Setup.Seats[0].Team = 3
		}
		play(t, laptop(), game, Options{}, func(p *player) {
			p.push("do.menu", "pause.surrender", "surrender.confirm")
			p.until("the result", func() bool { return p.Has("result.look") })
			p.push("result.look")
			p.key(ebiten.KeyDigit0)
			if all := p.view.Seat == fog.Everything; all != alone || p.Has("watch.timeline") != alone {
				t.Errorf("alone: %v; sees everything: %v; rewinds: %v", alone, all, p.Has("watch.timeline"))
			}
		})
	}
}

func TestBotsCanBeRewoundAndCaughtUpWith(t *testing.T) {
	play(t, laptop(), crowd(t, wire.NoSeat), Options{}, func(p *player) {
		p.wait(25 * time.Second)
		if p.push("do.rewind", "do.rewind"); p.line().Live || p.view.Tick > 8*second {
			t.Errorf("rewound to tick %d: %+v", p.view.Tick, p.line())
		}
		p.wantText("behind")
		if p.push("do.play_pause", "do.go_live"); !p.line().Live || p.line().Paused || p.view.Tick < 25*second {
			t.Errorf("back at tick %d: %+v", p.view.Tick, p.line())
		}
	})
}

// ofAnotherVersion returns a record whose header names the next simulation version.
func ofAnotherVersion(t *testing.T, data []byte) []byte {
	const start = len("\x89IRONSTEP\r\n") + 1
	length, n := binary.Uvarint(data[start+1:])
	payload := data[start+1+n+1:]
	header, err := io.ReadAll(flate.NewReader(bytes.NewReader(payload[:length])))
	if err != nil {
		t.Fatal(err)
	}
	header[0]++
	var packed bytes.Buffer
	w, _ := flate.NewWriter(&packed, flate.BestSpeed) // a valid level, and a buffer, cannot fail
	_, _ = w.Write(header)
	_ = w.Close()
	chunk := binary.AppendUvarint([]byte{data[start]}, uint64(packed.Len()))
	chunk = append(append(chunk, byte(crc32.ChecksumIEEE(chunk))), packed.Bytes()...)
	return slices.Concat(data[:start], binary.LittleEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), payload[length+4:])
}

func TestTheBadgeTellsOfAnApproximateOrACutRecord(t *testing.T) {
	whole := golden(t, "duel")
	for _, c := range []struct {
		data             []byte
		approximate, cut bool
	}{{whole, false, false}, {whole[:len(whole)/2], false, true}, {ofAnotherVersion(t, whole), true, false}} {
		replay(t, phone(), c.data, Options{}, func(p *player) {
			if p.Shows("Approximate") != c.approximate || p.Shows("Cut short") != c.cut {
				t.Errorf("approximate: %v, cut: %v, and the screen shows %q", c.approximate, c.cut, p.texts())
			}
		})
	}
}

func walkReplay(p *player, see func(string)) {
	battle := p.dearestBattle()
	p.match.Seek((battle.Tick + battle.Until) / 2)
	p.wait(2 * time.Second)
	see("battle")
	p.key(ebiten.KeyH)
	see("cast")
	p.push("do.hide_hud", "do.reveal")
	if hud.Phone(p.u) {
		p.push("tab.players")
		see("table")
		p.push("tab.players")
	}
	p.cmd.Set(p.controls.inView()[0])
	p.push("do.follow", "do.play_pause")
	if !hud.Phone(p.u) {
		p.push("watch.1")
		p.hover(p.onTrack(float64(battle.Tick) / float64(p.line().Last)).Add(ui.Point{Y: -16}))
	}
	see("follow")
	p.push("do.take_control")
	see("control")
	p.push("control.close", "do.graphs")
	see("graphs")
	p.push("graphs.close", "do.menu")
	see("menu")
	p.push("pause.resume")
	p.key(ebiten.KeyEnd)
	p.wait(3 * time.Second)
	if p.Has("result.replay") { // an unfinished record has no result
		p.push("graph.summary")
		see("summary")
		p.push("graph.income")
		see("income")
	}
}

func TestWatchingFitsEveryScreen(t *testing.T) {
	duel, nothing := finished(t), func() {}
	options := Options{Save: nothing, Export: nothing, Ways: watch.Ways{Play: func(int, string) {}, Host: func(int, string) {}}}
	develop := darkroom(t)
	check := func(name string, data []byte, w window) {
		name = fmt.Sprintf("replay-%s-%v", name, w)
		t.Run(name, func(t *testing.T) {
			replay(t, w, data, options, func(p *player) { walkReplay(p, p.inspector(w, name, develop)) })
		})
	}
	for _, w := range windows() {
		check("duel", duel, w)
	}
	check("cut", ofAnotherVersion(t, duel[:len(duel)*9/10]), window{360, 640, true, i18n.English})
	check("teams", golden(t, "teams"), window{390, 844, true, i18n.Chinese})
	check("teams", golden(t, "teams"), window{844, 390, true, i18n.English})
	check("teams", golden(t, "teams"), laptop())
}
