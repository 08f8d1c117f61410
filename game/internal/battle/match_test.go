package battle

import (
	"os"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/session"
	"ironstep/net/record"
	"ironstep/net/wire"
	"ironstep/sim"
	"ironstep/sim/fixed"
)

func TestTheMenuAndThePauseKeyHaltASkirmish(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		ticksInASecond := func() int {
			before := p.view.Tick
			p.wait(time.Second)
			return int(p.view.Tick - before)
		}
		want := func(ticks int, when string) {
			t.Helper()
			if got := ticksInASecond(); got < ticks-1 || got > ticks+1 {
				t.Errorf("%s a second has %d ticks, want %d", when, got, ticks)
			}
		}
		want(20, "at 5 frames")
		p.key(ebiten.KeyEscape)
		want(0, "in the menu")
		p.push("speed.2", "pause.keys", "settings.close")
		p.key(ebiten.KeyEscape)
		want(40, "at double speed")
		p.key(ebiten.KeyBackslash)
		want(0, "in a pause")
		p.hit(p.on(tankA))
		p.order(p.ground(29, 14))
		p.push("pause.resume")
		p.wantTasks(tankA, sim.Move)
	})
}

func TestLeavingAsksFirst(t *testing.T) {
	playSquad(t, laptop(), func(p *player) {
		if p.push("do.menu", "pause.leave", "leave.back", "pause.leave"); p.left {
			t.Error("left unasked")
		}
		if p.push("leave.confirm"); !p.left {
			t.Error("did not leave")
		}
	})
}

func TestSurrenderLeadsToTheResultAndARematch(t *testing.T) {
	game := duel(t)
	rematches, won := 0, false
	options := Options{
		Rematch: func() { rematches++ }, Ended: func(w bool) Word { won = w; return Word{} },
		Next: Offer{Label: "Next", Go: func() {}},
	}
	play(t, laptop(), game, options, func(p *player) {
		p.push("do.menu", "pause.surrender", "surrender.confirm")
		p.until("the result", func() bool { return p.Has("result.rematch") })
		p.wantText("Defeat")
		p.push("result.look", "result.show", "result.rematch")
		if p.Name() != "result" || p.Has("result.next") || rematches != 1 || won {
			t.Errorf("screen %q, next offered: %v, %d rematches, won: %v", p.Name(), p.Has("result.next"), rematches, won)
		}
	})
}

func TestASpectatorSeesEverythingOrOneTeam(t *testing.T) {
	game := squad(t)
	game.Seat = wire.NoSeat
	play(t, laptop(), game, Options{}, func(p *player) {
		p.hit(p.on(tankA))
		p.wantSelected(tankA)
		p.order(p.ground(25, 19))
		p.key(ebiten.KeyH) // a player's Hold, and an onlooker's key for the HUD
		p.key(ebiten.KeyH)
		p.wantTasks(tankA)

		far := fixed.Cell{X: 45, Y: 38}
		if p.push("watch.1"); p.view.State(far) != fog.Unexplored || p.view.Entity(farTank) != nil {
			t.Error("the second seat's fog hides nothing")
		}
		if p.push("watch.all"); p.view.State(far) != fog.Visible {
			t.Error("the fog did not lift")
		}
		p.Key(ebiten.KeyZ, input.Shift)
		if p.Has("do.sell") || p.cmd.Tool.Verb != sim.NoVerb {
			t.Error("a spectator can sell")
		}
	})
}

func TestStoredControlsAreRestored(t *testing.T) {
	sample, err := os.ReadFile("testdata/desk-v1.json")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		stored        []byte
		match, parent uint64
		restored      bool
	}{
		"of its parent": {sample, 7, 18446744073709551557, true},
		"of this match": {sample, 18446744073709551557, 0, true},
		"of another":    {sample, 7, 8, false},
		"cut short":     {sample[:len(sample)/2], 18446744073709551557, 0, false},
	} {
		t.Run(name, func(t *testing.T) {
			playSquad(t, laptop(), func(p *player) {
				p.match.Header().ID, p.match.Header().Parent = c.match, c.parent
				if err := p.Storage.Write(p.store.key(), c.stored); err != nil {
					t.Fatal(err)
				}
				p.store.restore()
				p.key(ebiten.KeyDigit3)
				camera := p.rig.Pose() == rig.Pose{X: 30, Y: 12.5, Zoom: 60}
				// The sample's group also has one that has died, and one that is the enemy's.
				if group := slices.Equal(p.cmd.IDs(), []sim.ID{tankA, heavy}); camera != c.restored || group != c.restored {
					t.Errorf("the camera is %+v, and group 3 is %v", p.rig.Pose(), p.cmd.IDs())
				}
			})
		})
	}
}

func TestAnyKeyIsSafeInAMatchsFirstFrames(t *testing.T) {
	for _, seat := range []int{0, wire.NoSeat} {
		game := squad(t)
		game.Seat = seat
		play(t, laptop(), game, Options{}, func(p *player) {
			for _, info := range keys.All() {
				chord := p.Keys.Chords(info.Action)[0]
				press := input.Event{Kind: input.KeyDown, Key: chord.Key}
				// The press comes before any pass without one, in the frame in which the parts are made.
				p.Screen = New(p.env, p.match, p.renderer, p.options)
				if p.Frame(press, input.Event{Kind: input.KeyUp, Key: chord.Key}); !p.loaded() {
					t.Fatalf("%s: the match is not on screen", info.Name)
				}
			}
		})
	}
}

func TestNoKeyOrClickJustBeforeTheResultSkipsIt(t *testing.T) {
	for name, act := range map[string]func(*player){
		"Pause": func(p *player) { p.Frame(input.Event{Kind: input.KeyDown, Key: ebiten.KeyPause}) },
		"Space": func(p *player) { p.Frame(input.Event{Kind: input.KeyDown, Key: ebiten.KeySpace}) },
		"clicks along the foot": func(p *player) {
			for x := 40.0; x < 640; x += 200 {
				p.mouse(input.Left, 0, ui.Point{X: x, Y: 686})
			}
		},
	} {
		t.Run(name, func(t *testing.T) {
			play(t, laptop(), duel(t), Options{}, func(p *player) {
				p.wait(20 * time.Second)
				p.outbox.Send(sim.Order{Verb: sim.Surrender})
				p.until("the end", func() bool { return p.rewinds })
				act(p)
				if p.wait(2 * resultDelay); !p.Has("result.leave") {
					t.Fatalf("no result at tick %d: %v", p.view.Tick, p.texts())
				}
				p.push("result.look")
				if p.key(ebiten.KeyPause); p.over() {
					t.Error("afterwards Pause does not play the match again")
				}
			})
		})
	}
}

func TestAKnockedOutPlayersTimeAndRateStandStill(t *testing.T) {
	play(t, laptop(), crowd(t, 0), Options{}, func(p *player) {
		p.push("build.power_plant", "build.power_plant")
		p.wait(5 * time.Second)
		p.outbox.Send(sim.Order{Verb: sim.Surrender})
		p.until("the result", func() bool { return p.Has("result.leave") })
		panel := func() []string {
			texts := p.texts()
			texts = texts[slices.Index(texts, "Defeat"):]
			return texts[:slices.Index(texts, "Player 2")] // the allies play on
		}
		p.wait(time.Second)
		before, tick := panel(), p.view.Tick
		if p.wait(30 * time.Second); p.view.Tick == tick || !slices.Equal(panel(), before) {
			t.Errorf("at tick %d the result reads %q, and at tick %d %q", tick, before, p.view.Tick, panel())
		}
		p.wantText("Field · 0:06")
	})
}

func TestAPauseLeavesTheMiddleOfTheBattlefieldFree(t *testing.T) {
	for _, w := range windows() {
		play(t, w, squad(t), Options{}, func(p *player) {
			p.key(ebiten.KeyPause)
			p.Frame() // Covers answers from the pass before the last
			middle := hud.World(p.u).Centered(120, 100)
			for _, at := range []ui.Point{middle.Center(), {X: middle.X, Y: middle.Y}, {X: middle.Right(), Y: middle.Bottom()}} {
				if !p.Has("pause.resume") || p.u.Covers(at) || p.Faults() != nil {
					t.Errorf("%v: %v is covered: %v; faults: %v", w, at, p.u.Covers(at), p.Faults())
				}
			}
		})
	}
}

func TestCardsCountWhatIsOrderedInAPause(t *testing.T) {
	play(t, laptop(), sandbox(t), Options{}, func(p *player) {
		wantCount := func(count string) {
			t.Helper()
			card := p.Widget("build.power_plant")
			shown := ""
			for _, l := range p.u.Labels() {
				if (ui.Rect{X: card.X, Y: card.Y, W: card.W / 2, H: 20}).Contains(l.Rect.Center()) {
					shown = l.Text
				}
			}
			if shown != count {
				t.Errorf("the card counts %q, want %q", shown, count)
			}
		}
		p.key(ebiten.KeyPause)
		p.push("build.power_plant")
		wantCount("1")
		p.push("build.power_plant", "build.power_plant", "build.power_plant")
		wantCount("4")
		p.mouse(input.Right, 0, p.At("build.power_plant"))
		wantCount("3")
		p.key(ebiten.KeyPause)
		p.wait(time.Second)
		wantCount("3")
	})
}

func TestBotsOfOneLevelAreNumbered(t *testing.T) {
	game := crowd(t, 0)
	game.Setup.Seats = game.Setup.Seats[:4]
	game.Players = []record.Player{{Name: "Ann"}, {Bot: "hard", Colour: 1}, {Bot: "easy", Colour: 2}, {Bot: "hard", Colour: 3}}
	play(t, laptop(), game, Options{}, func(p *player) {
		if want := []string{"Ann", "Hard bot 1", "Easy bot", "Hard bot 2"}; !slices.Equal(p.seats.Names, want) {
			t.Errorf("the players are %q, want %q", p.seats.Names, want)
		}
	})
}

func TestSellingTheLastBuildingAsksFirst(t *testing.T) {
	const plant, wall = 2, 3
	for _, paused := range []bool{false, true} {
		play(t, laptop(), sandbox(t, piece{"power_plant", 0, 24, 17}, piece{"wall", 0, 24, 21}), Options{}, func(p *player) {
			sell := func(id sim.ID) {
				p.push("do.sell")
				p.hit(p.on(id))
			}
			p.match.SetPaused(paused)
			if sell(plant); p.Has("sell.confirm") {
				t.Fatal("asked about a building that is not the last")
			}
			sell(hq)
			p.push("sell.back")
			p.match.SetPaused(false)
			if p.wait(time.Second); p.owns("hq") != 1 || p.owns("power_plant") != 0 {
				t.Fatalf("%d headquarters and %d plants are left", p.owns("hq"), p.owns("power_plant"))
			}
			sell(hq)
			if p.push("sell.confirm"); p.owns("hq") != 0 || p.view.Entity(wall) == nil {
				t.Error("the headquarters alone was to be sold")
			}
		})
	}
}

func TestOtherMatchesInBetweenLoseNoGroups(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		storage := platform.Memory{}
		enter := func(id uint64, game session.Game, options Options) *player {
			match, err := session.Skirmish(game)
			if err != nil {
				t.Fatal(err)
			}
			match.Header().ID = id
			p := open(t, laptop(), storage, match, options)
			p.wait(time.Second)
			return p
		}
		p := enter(1, squad(t), Options{})
		p.cmd.Set(tankA, heavy)
		p.Key(ebiten.KeyDigit3, input.Ctrl)
		p.wait(time.Second)

		enter(2, lessonGame(t), Options{})
		enter(3, squad(t), Options{})
		p = enter(1, squad(t), Options{})
		p.key(ebiten.KeyDigit3)
		p.wantSelected(tankA, heavy)

		for id := range uint64(2 * keptMatches) {
			p = enter(100+id, sandbox(t), Options{})
		}
		if kept := len(p.store.matches()); kept != keptMatches {
			t.Errorf("%d matches are kept, want %d", kept, keptMatches)
		}
	})
}
