package battle

import (
	"os"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/battle/rig"
	"ironstep/game/internal/kit/input"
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
	game := crowd(t, 0)
	game.Setup.Seats, game.Players = game.Setup.Seats[:2], game.Players[:2]
	rematches, won := 0, false
	options := Options{
		Rematch: func() { rematches++ }, Won: func() { won = true },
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
