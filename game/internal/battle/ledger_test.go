package battle

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/platform"
	"ironstep/game/internal/screen"
	"ironstep/game/internal/session"
	"ironstep/sim"
)

func (p *player) showResult() {
	p.match.ShowResult(0)
	p.until("the result shows", func() bool { return p.Has("graph.builds") })
	p.wait(time.Second)
}

func TestTheResultListsBuildOrdersAndTalliesThatAddUp(t *testing.T) {
	replay(t, laptop(), finished(t), Options{}, func(p *player) {
		p.showResult()
		p.push("graph.builds")
		for seat, player := range p.view.Players {
			var sum sim.Stats
			for _, tally := range player.Tallies {
				sum.Built, sum.Losses, sum.Kills = sum.Built+tally.Built, sum.Losses+tally.Lost, sum.Kills+tally.Killed
			}
			if s := player.Stats; sum != (sim.Stats{Built: s.Built, Losses: s.Losses, Kills: s.Kills}) || sum.Kills == 0 {
				t.Errorf("seat %d: the tallies add up to %+v, and the totals are %+v", seat, sum, s)
			}
			p.wantText(screen.Clock(player.BuildOrder[1].Tick))
		}
		p.wantText("Refinery")
		p.push("graph.units")
		stake := func(t sim.Tally) int { return int(p.view.Rules.Kinds[t.Kind].Cost) * int(t.Lost+t.Killed) }
		most := slices.MaxFunc(p.view.Players[0].Tallies, func(a, b sim.Tally) int { return stake(a) - stake(b) })
		p.wantText(p.view.Rules.Kinds[most.Kind].Name)
		p.wantText(strconv.Itoa(int(max(most.Lost, most.Killed))))
		if p.Shows("earlier version") {
			t.Error("a whole count is called partial")
		}
	})
}

func TestWherePlayersDoNotFitEachColumnChoosesOne(t *testing.T) {
	replay(t, phone(), golden(t, "teams"), Options{}, func(p *player) {
		p.match.GoLive()
		p.wait(time.Second)
		p.key(ebiten.KeyG)
		p.push("graph.builds")
		first, second := p.Widget("graph.builds.player0").Label, p.Widget("graph.builds.player1").Label
		p.push("graph.builds.player1", "graph.builds.player1.0")
		if p.Widget("graph.builds.player0").Label != second || p.Widget("graph.builds.player1").Label != first || first == second {
			t.Errorf("%s and %s have not changed places", first, second)
		}
	})
}

func TestAReleasedRecordSaysWhatItDidNotCount(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile("../dev/golden/testdata/0a6d5e1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	replay(t, laptop(), read("match.ironstep"), Options{}, func(p *player) {
		p.showResult()
		p.push("graph.units")
		p.wantText("kept no count")
	})
	synctest.Test(t, func(t *testing.T) {
		match, err := session.Continue(read("save.ironstep"), "")
		if err != nil {
			t.Fatal(err)
		}
		p := open(t, laptop(), platform.Memory{}, match, Options{})
		p.match.SetSpeed(16)
		p.wait(3 * time.Second)
		p.key(ebiten.KeyG)
		p.push("graph.builds")
		p.wantText("the start is missing")
	})
}

func TestTheResultsTabsFitEveryScreen(t *testing.T) {
	develop, data := darkroom(t), finished(t)
	for _, w := range windows() {
		t.Run(w.String(), func(t *testing.T) {
			var env *screen.Env
			options := Options{Rematch: func() {}, Next: Offer{Label: "Next: Sovereign", Go: func() {}}, Ended: func(bool) Word {
				return Word{"man old beard white beret foundry", env.T("gauntlet.hint_on", env.BotName("sovereign")), env.T("opponent.sovereign.hint0")}
			}}
			replay(t, w, data, options, func(p *player) {
				env = p.Env
				see := p.inspector(w, fmt.Sprint("result-", w), develop)
				p.showResult()
				for _, tab := range []string{"summary", "builds", "units"} {
					p.push("graph." + tab)
					see(tab)
				}
			})
		})
	}
}
