package battle

import (
	"fmt"
	"slices"
	"testing"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/fog"
	"ironstep/game/internal/kit/input"
	"ironstep/sim/fixed"
)

// survey sweeps the mouse over the edge of what the player has explored, with each tool in turn,
// and writes down all that the screen shows.
func survey(p *player) (seen []string, unexplored int) {
	p.push("build.factory")
	p.awaitReady("factory")
	p.rig.Jump(fixed.Cell{X: 31, Y: 18}.Centre())
	p.cmd.Set(3, 4, 5)
	for _, tool := range []ebiten.Key{ebiten.KeyO, ebiten.KeyA, ebiten.KeyN, ebiten.KeyC, ebiten.KeyQ} {
		p.key(tool)
		for c := range (fixed.Rect{Min: fixed.Cell{X: 29, Y: 15}, Max: fixed.Cell{X: 37, Y: 22}}).Cells {
			p.Frame(input.Event{Kind: input.MouseMove, Pos: p.ground(c.X, c.Y)})
			intent := p.pointer.intent()
			seen = append(seen, fmt.Sprint(tool, c, p.u.Cursor, intent.Verb, intent.Refusal, p.marks.Hover, p.marks.Tiles, p.marks.Lines, len(p.marks.Ghosts), p.texts()))
			if p.view.State(c) == fog.Unexplored {
				unexplored++
			}
		}
	}
	return seen, unexplored
}

func TestTheCursorAndThePreviewGiveNothingAway(t *testing.T) {
	// The plant brings the edge of the fog within the reach of building.
	own := []piece{{"power_plant", 0, 26, 17}, {"light_tank", 0, 10, 10}, {"harvester", 0, 12, 22}, {"engineer", 0, 11, 10}}
	look := func(hidden []piece, ground string) (seen []string) {
		game := sandbox(t, append(slices.Clone(own), hidden...)...)
		game.Setup.Map = field(t, func(rows [][]byte) { copy(rows[21][34:], ground) })
		play(t, laptop(), game, Options{}, func(p *player) {
			var unexplored int
			if seen, unexplored = survey(p); unexplored == 0 || unexplored == len(seen) {
				t.Fatalf("%d of %d cells are unexplored; the sweep must cross the edge", unexplored, len(seen))
			}
		})
		return seen
	}
	empty := look(nil, "")
	hiding := look([]piece{{"barracks", 1, 35, 15}, {"engineer", 1, 34, 19}}, "o~o")
	for i := range empty {
		if empty[i] != hiding[i] {
			t.Fatalf("the screen shows\n%s\nand, with things under the fog,\n%s", empty[i], hiding[i])
		}
	}
	if slices.Equal(empty, look([]piece{{"engineer", 1, 31, 19}}, "")) {
		t.Error("an enemy in sight makes no difference either")
	}
}
