package battle

import (
	"os"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/command"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/sim"
	"ironstep/sim/fixed"
	"ironstep/sim/mission"
	"ironstep/sim/rules"
)

func missionGame(t testing.TB, file *mission.Document, err error) session.Game {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	m, err := catalog.Compile(file, mission.Terms{Difficulty: mission.Normal, Solo: true})
	if err != nil {
		t.Fatal(err)
	}
	return session.MissionGame(m, "Ann", "", 1)
}

func errand(t testing.TB) session.Game {
	data, err := os.ReadFile("../testdata/errand.toml")
	if err != nil {
		t.Fatal(err)
	}
	file, err := catalog.ParseMission(data)
	return missionGame(t, file, err)
}

func (p *player) fact(name string) string { return p.report().Facts[name] }

// march sends the tanks to a cell with no input, so that the player counts as resting.
func (p *player) march(x, y int32) {
	p.controls.do(keys.SelectArmy)
	p.cmd.Use(command.Tool{Verb: sim.AttackMove}, command.Aim{At: fixed.Cell{X: x, Y: y}.Centre()}, false)
}

func (p *player) reachTheBridge() {
	p.march(20, 15)
	p.until("the bridge", func() bool { return p.fact("objective.ford") == "done" })
}

func (p *player) wantLine(key string) {
	p.Helper()
	if got := p.fact("line"); got != key {
		p.Errorf("the line on show is %q, want %q", got, key)
	}
}

func walkErrand(p *player, see func(string)) {
	p.wait(time.Second)
	see("opening")
	p.push("mission.journal")
	see("journal")
	p.push("journal.tab.dialogue")
	see("transcript")
	p.push("journal.close")
	p.reachTheBridge()
	p.wait(2 * time.Second)
	see("turn")
	p.until("the choice", func() bool { return p.Has("choice.1") })
	see("choice")
	p.push("choice.close", "do.menu")
	see("menu")
	p.push("pause.resume")
	see("reminder")
	p.match.SetSpeed(8)
	p.march(44, 14)
	p.until("the result", func() bool { return p.Has("result.leave") })
	p.wait(time.Second)
	see("won")
}

func walkLostErrand(p *player, see func(string)) {
	p.match.SetSpeed(16)
	p.reachTheBridge()
	p.until("the result", func() bool {
		if p.Has("choice.close") {
			p.push("choice.close")
		}
		return p.Has("result.retry")
	})
	p.wait(time.Second)
	see("lost")
}

func missionWays() Options {
	return Options{Rematch: func() {}, Retry: func(rules.Tick) {}, Next: Offer{Label: "→", Go: func() {}}}
}

func TestLinesComeOneAtATimeAndCanBeSkippedAndReread(t *testing.T) {
	for name, c := range map[string]struct {
		window
		skip func(*player)
	}{
		"waiting": {laptop(), func(p *player) { p.wait(8 * time.Second) }},
		"button":  {laptop(), func(p *player) { p.push("dialogue.skip") }},
		"key":     {laptop(), func(p *player) { p.Key(ebiten.KeyN, input.Alt) }},
		"finger":  {phone(), func(p *player) { p.push("dialogue.card") }},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, c.window, errand(t), Options{}, func(p *player) {
				p.wait(time.Second)
				p.wantLine("hello")
				c.skip(p)
				p.wantLine("hello_back")
				p.push("mission.journal", "journal.tab.dialogue")
				tick := p.view.Tick
				p.wait(20 * time.Second)
				p.wantText("Short shift today")
				p.wantText("Lovely work")
				if p.wantLine("hello_back"); p.view.Tick != tick {
					t.Error("the match goes on behind the journal")
				}
			})
		})
	}
}

func TestAClickGoesThroughALineToTheBattlefield(t *testing.T) {
	play(t, laptop(), errand(t), Options{}, func(p *player) {
		p.push("do.select_army")
		p.order(p.At("dialogue.skip").Sub(ui.Point{X: 200}))
		p.wantTasks(p.cmd.IDs()[0], sim.Move)
	})
}

func TestABriefingThatWasNotSeenIsSpokenFirst(t *testing.T) {
	play(t, laptop(), errand(t), Options{Brief: true}, func(p *player) {
		for _, key := range []string{"brief_ford", "brief_mast", "hello"} {
			p.wantLine(key)
			p.push("dialogue.skip")
		}
	})
}

func TestALoadedMissionRepeatsNoLine(t *testing.T) {
	play(t, laptop(), errand(t), Options{}, func(p *player) {
		p.reachTheBridge()
		p.wait(time.Second)
		data, err := p.match.Save()
		if err != nil {
			t.Fatal(err)
		}
		match, err := session.Continue(data, "Ann")
		if err != nil {
			t.Fatal(err)
		}
		p = open(t, laptop(), platform.Memory{}, match, Options{})
		p.wait(time.Second)
		p.wantLine("")
		p.wantText("Destroy the mast")
		p.Key(ebiten.KeyO, input.Alt)
		p.push("journal.tab.dialogue")
		p.wantText("They've seen us")
	})
}

func TestACueMovesTheCameraOnlyWhileThePlayerRests(t *testing.T) {
	middle := ui.Point{X: 500, Y: 300}
	// reach watches for a time, and returns how far east the camera has gone.
	reach := func(p *player, d time.Duration) (cells float64) {
		start := p.rig.Pose().X
		for end := p.UI.In.Now + d; p.UI.In.Now < end; p.Frame() {
			cells = max(cells, p.rig.Pose().X-start)
		}
		return cells
	}
	t.Run("resting", func(t *testing.T) {
		play(t, laptop(), errand(t), Options{}, func(p *player) {
			home := p.rig.Pose()
			p.reachTheBridge()
			if cells := reach(p, 7*time.Second); cells < 25 || p.rig.Pose() != home {
				t.Errorf("the camera went %.0f cells, and came back to %v from %v", cells, p.rig.Pose(), home)
			}
		})
	})
	t.Run("dragging", func(t *testing.T) {
		play(t, laptop(), errand(t), Options{}, func(p *player) {
			p.Frame(input.Event{Kind: input.MouseDown, Pos: middle}, input.Event{Kind: input.MouseMove, Pos: middle.Add(ui.Point{X: 90})})
			p.reachTheBridge()
			if cells := reach(p, 5*time.Second); cells != 0 {
				t.Errorf("the camera went %.1f cells", cells)
			}
			p.Frame(input.Event{Kind: input.MouseUp, Pos: middle})
			if p.key(ebiten.KeySpace); p.rig.Pose().X < 40 {
				t.Error("the alert does not lead to the place")
			}
		})
	})
	t.Run("interrupting", func(t *testing.T) {
		play(t, laptop(), errand(t), Options{}, func(p *player) {
			p.reachTheBridge()
			p.wait(2 * time.Second)
			p.hit(middle)
			pose := p.rig.Pose()
			if p.wait(5 * time.Second); p.rig.Pose() != pose {
				t.Error("the camera moves on after a click")
			}
		})
	})
}

func TestAnObjectiveIsMarkedAndLeadsToItsPlace(t *testing.T) {
	play(t, laptop(), errand(t), Options{}, func(p *player) {
		p.wait(time.Second)
		if dots := p.hudFrame().Dots; len(dots) != 2 || p.Shows("Destroy the mast") {
			t.Errorf("the minimap marks %v; on screen: %q", dots, p.texts())
		}
		if p.push("objective.well"); p.rig.Pose().X != 17 || p.rig.Pose().Y != 23 {
			t.Errorf("the camera is at %v", p.rig.Pose())
		}
		p.reachTheBridge()
		p.wait(time.Second)
		p.wantText("1:29")
	})
}

func TestAChoiceWaitsForThePlayerAndCanBePutAside(t *testing.T) {
	play(t, laptop(), errand(t), Options{}, func(p *player) {
		p.reachTheBridge()
		p.key(ebiten.KeyA) // a tool in hand
		p.until("the offer", func() bool { return p.Has("choice.open") })
		if p.wait(3 * time.Second); p.Has("choice.1") {
			t.Fatal("the dialog has opened over an order in hand")
		}
		p.key(ebiten.KeyEscape)
		p.until("the dialog", func() bool { return p.Has("choice.1") })
		p.wantLine("")
		p.push("choice.close")
		if p.wait(3 * time.Second); p.Has("choice.1") {
			t.Fatal("the dialog has opened again")
		}
		p.push("choice.open")
		p.key(ebiten.KeyDigit2)
		if p.wait(time.Second); p.fact("credits") != "700" || p.Has("choice.open") || p.Has("choice.1") {
			t.Errorf("the player has %s credits; on screen: %q", p.fact("credits"), p.texts())
		}
	})
}

func TestTheSidebarLeavesOutWhatAMissionHasLocked(t *testing.T) {
	play(t, laptop(), errand(t), Options{}, func(p *player) {
		if p.wantText("Power Plant"); p.Shows("Refinery") {
			t.Error("a locked building is listed")
		}
		p.push("tab.research")
		if p.wantText("Slab Armour"); p.Shows("Turbines") {
			t.Error("a locked upgrade is listed")
		}
	})
}

func builtIn(t testing.TB, id string) session.Game {
	file, err := catalog.Mission(id)
	return missionGame(t, file, err)
}

func TestAMissionWithNoHeadquartersOpensAtItsStartAndOnATabThatWorks(t *testing.T) {
	play(t, laptop(), builtIn(t, "deep-water"), Options{}, func(p *player) {
		if pose, start := p.rig.Pose(), p.view.Players[0].Start; int32(pose.X) != start.X || int32(pose.Y) != start.Y {
			t.Errorf("the camera is at %v, and the seat starts at %v", pose, start)
		}
		if q := p.hud.Queue(); q != rules.AircraftQueue {
			t.Errorf("the sidebar shows %v", q)
		}
		if p.push("tab.structures"); p.hud.Queue() != rules.StructureQueue {
			t.Error("the sidebar does not stay on the tab that was chosen")
		}
	})
}

func TestLinesKeepUpWithAFastMatchButForTheLast(t *testing.T) {
	play(t, laptop(), errand(t), Options{}, func(p *player) {
		p.match.SetSpeed(4)
		p.wait(2500 * time.Millisecond)
		p.wantLine("hello_back")
		p.wait(time.Second)
		p.wantLine("hello_back")
	})
}
