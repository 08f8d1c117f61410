package battle

import (
	"strconv"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/session"
	"ironstep/net/catalog"
	"ironstep/sim"
)

func grandBattle(t testing.TB) session.Game {
	game := duel(t)
	var err error
	if game.Setup.Map, err = (catalog.Match{Rules: game.Setup.Rules, Players: 2}).Map(catalog.Plain); err != nil {
		t.Fatal(err)
	}
	game.Setup.Options = sim.Options{GrandBattle: 1000, Fog: sim.NoFog}
	return game
}

func TestAGrandBattlesCardsSelectTheirKinds(t *testing.T) {
	play(t, laptop(), grandBattle(t), Options{}, func(p *player) {
		if !p.frame().Symbols || len(p.controls.inView()) != len(p.view.Entities) {
			t.Errorf("it opens on %d units at a zoom of %.1f", len(p.controls.inView()), p.rig.Zoom())
		}
		p.wantText(strconv.Itoa(p.owns("artillery")))
		p.push("army.artillery")
		p.Key(ebiten.KeyF1, 0)
		riflemen := p.owns("rifleman")
		if got := len(p.cmd.IDs()); got != riflemen || got == 0 {
			t.Fatalf("F1 selects %d units, and there are %d riflemen", got, riflemen)
		}
		p.order(p.ground(116, 84))
		for _, id := range p.cmd.IDs() {
			p.wantTasks(id, sim.Move)
		}
		p.mouse(input.Left, input.Shift, p.At("army.artillery"))
		if got := len(p.cmd.IDs()); got != riflemen+p.owns("artillery") {
			t.Errorf("with Shift, %d are selected", got)
		}
	})
}

func TestUnitsTurnToSymbolsSoonerInACrowdAndDoNotFlicker(t *testing.T) {
	var d distance
	for _, c := range []struct {
		zoom     float64
		entities int
		want     bool
	}{{12, 10, true}, {20, 999, false}, {20, 1000, true}, {20, 999, true}, {largeZoom, 10000, false}, {phoneZoom, 10000, false}, {20, 599, false}} {
		if got := d.symbols(c.zoom, c.entities); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
