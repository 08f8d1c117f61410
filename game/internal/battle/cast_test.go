package battle

import (
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/game/internal/battle/hud"
	"ironstep/game/internal/kit/ui"
	"ironstep/game/internal/screen"
	"ironstep/sim/rules"
)

func TestAReplayHidesItsLengthAndLaterMarksUntilAsked(t *testing.T) {
	whole := golden(t, "duel")
	var middles []rules.Tick
	for _, data := range [][]byte{whole, whole[:len(whole)*9/10]} {
		replay(t, laptop(), data, Options{}, func(p *player) {
			const horizon = 10 * 60 * second
			battle, length := p.dearestBattle(), screen.Clock(p.line().Last)
			marked := func(trackEnd rules.Tick) bool {
				p.hover(p.onTrack(float64(battle.Tick) / float64(trackEnd)).Add(ui.Point{Y: -16}))
				return p.Shows(hud.Amount(battle.Weight))
			}
			if p.key(ebiten.KeySpace); p.Shows(length) || marked(horizon) {
				t.Errorf("the start gives the end away: %q", p.texts())
			}
			if p.push("do.reveal"); !p.Shows(length) || !marked(p.line().Last) {
				t.Errorf("asked, it shows %q", p.texts())
			}
			p.key(ebiten.KeyX)
			p.hit(p.onTrack(0.25))
			middles = append(middles, p.view.Tick)
			p.match.Seek(battle.Tick)
			if p.wait(time.Second); !marked(((battle.Tick+horizon/10)/horizon + 1) * horizon) {
				t.Errorf("the battle %+v has been seen, and has no mark among %q", battle, p.texts())
			}
		})
	}
	if middles[0] != middles[1] {
		t.Errorf("the track's scale tells a replay's length: one place is tick %v", middles)
	}
}

func TestCastingHidesTheHUDAndCountsEachArmy(t *testing.T) {
	for _, w := range []window{laptop(), phone()} {
		replay(t, w, golden(t, "duel"), Options{}, func(p *player) {
			p.match.Seek(p.dearestBattle().Tick)
			if p.push("do.play_pause"); w.touch {
				p.push("tab.players")
			}
			p.push("do.hide_hud")
			p.wait(3 * time.Second)
			if len(p.u.Widgets()) > 0 || p.rig.Camera.Viewport.Dx() != int(p.u.Screen.W*p.u.Scale) {
				t.Errorf("the battlefield is %v, under %v", p.rig.Camera.Viewport, p.u.Widgets())
			}
			for seat, row := range p.match.Standings() {
				counts := map[string]int{}
				for _, e := range p.view.Entities {
					if int(e.Owner) == seat {
						counts[e.Kind.ID]++
					}
				}
				if row.Harvesters != counts["harvester"] || len(row.Troops) == 0 {
					t.Errorf("seat %d has %v, and is given %d harvesters and %v", seat, counts, row.Harvesters, row.Troops)
				}
				for _, troop := range row.Troops[:1] {
					if troop.Count < counts[troop.Kind.ID] || !slices.Contains(p.texts(), strconv.Itoa(troop.Count)) {
						t.Errorf("seat %d has %d of %s, and the overlay says %q", seat, counts[troop.Kind.ID], troop.Kind.ID, p.texts())
					}
				}
				p.wantText(p.seats.Names[seat])
			}
			p.hit(p.u.Screen.Center())
			p.push("do.overlay")
			if p.wait(3 * time.Second); len(p.texts()) > 0 {
				t.Errorf("with no overlay it shows %q", p.texts())
			}
			if p.key(ebiten.KeyEscape); !p.Has("watch.timeline") || p.menu.isOpen() {
				t.Error("Escape does not bring just the HUD back")
			}
		})
	}
}
