package battle

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/kit/input"
	"ironstep/game/internal/kit/keys"
	"ironstep/game/internal/kit/ui"
	"ironstep/sim"
)

// flail returns one random thing that a player's hands might do.
func flail(p *player, r *rand.Rand) []input.Event {
	anywhere := func() ui.Point { return ui.Point{X: r.Float64() * p.u.Screen.W, Y: r.Float64() * p.u.Screen.H} }
	at := anywhere()
	if widgets := p.u.Widgets(); r.IntN(2) == 0 && len(widgets) > 0 {
		// Leave out the ways out of the match, which would end the fun.
		if w := widgets[r.IntN(len(widgets))]; !strings.HasPrefix(w.ID, "pause.") {
			at = ui.Point{X: w.X + w.W/2, Y: w.Y + w.H/2}
		}
	} else if e := p.view.Entities; r.IntN(2) == 0 && len(e) > 0 {
		at = p.on(e[r.IntN(len(e))].ID)
	}
	to, mods := at, input.Mods(r.IntN(8)*r.IntN(2))
	if r.IntN(4) == 0 {
		to = anywhere()
	}
	switch choice := r.IntN(10); {
	case p.u.Busy():
		return []input.Event{{Kind: input.KeyDown, Key: ebiten.KeyEscape}, {Kind: input.KeyUp, Key: ebiten.KeyEscape}}
	case choice < 3:
		all := keys.All()
		key := p.Keys.Chords(all[r.IntN(len(all))].Action)[0].Key
		return []input.Event{{Kind: input.KeyDown, Key: key, Mods: mods}, {Kind: input.KeyUp, Key: key}}
	case choice == 3:
		return []input.Event{{Kind: input.Wheel, Pos: at, Delta: ui.Point{Y: r.NormFloat64()}}, {Kind: input.KeyDown, Key: ebiten.KeyB}, {Kind: input.Blur}}
	case p.touch:
		return []input.Event{finger(input.FingerDown, 0, at), finger(input.FingerMove, 0, to), finger(input.FingerUp, 0, to)}
	}
	b := input.Button(r.IntN(2) * 2)
	return []input.Event{{Kind: input.MouseDown, Button: b, Pos: at, Mods: mods}, {Kind: input.MouseMove, Pos: to, Mods: mods}, {Kind: input.MouseUp, Button: b, Pos: to, Mods: mods}}
}

// Whatever the player does, the screen sends no order that the world finds to be nonsense or someone else's.
func TestRandomInputGivesOnlySoundOrders(t *testing.T) {
	for seed := range uint64(2) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			game := lateGame(t)
			game.Setup.Rules.Kind("warp_gate").Super.ChargeTicks = 100
			play(t, []window{laptop(), phone()}[seed%2], game, Options{}, func(p *player) {
				r := rand.New(rand.NewPCG(seed, 0))
				var unsound []string
				for _, why := range []sim.Refusal{sim.Malformed, sim.NotYours, sim.OffMap, sim.WrongFaction} {
					unsound = append(unsound, p.Refusal(p.view, sim.NoVerb, nil, why))
				}
				for step := range 1000 {
					p.Frame(flail(p, r)...)
					for _, text := range unsound {
						if p.Shows(text) {
							t.Fatalf("step %d: %s", step, text)
						}
					}
				}
				if orders := p.view.Players[0].Stats.Orders; orders < 10 {
					t.Errorf("only %d orders were given", orders)
				}
			})
		})
	}
}
