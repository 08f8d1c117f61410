package battle

import (
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"ironstep/sim"
	"ironstep/sim/fixed"
)

func TestSuperweapons(t *testing.T) {
	charged := func(t *testing.T, w window, kind string, body func(*player)) {
		game := sandbox(t, piece{"light_tank", 0, 22, 21}, piece{kind, 0, 8, 8}, piece{"power_plant", 0, 8, 12})
		game.Setup.Rules.Kind(kind).Super.ChargeTicks = 60
		play(t, w, game, Options{}, func(p *player) {
			p.push("fire." + kind)
			p.wantText("No superweapon is charged")
			p.until("it is charged", func() bool { return p.Shows("is charged") && p.Shows("READY") })
			p.push("fire." + kind)
			body(p)
		})
	}
	charged(t, laptop(), "warp_gate", func(p *player) {
		p.hit(p.ground(14, 14))
		p.wantText("None of your units is there")
		p.hit(p.on(tankA))
		p.hit(p.ground(15, 14))
		if at := p.entity(tankA).Pos; !at.Within(fixed.Cell{X: 15, Y: 14}.Centre(), 2*fixed.One) {
			t.Errorf("the tank is at %v, not where it was warped to", at.Cell())
		}
	})
	charged(t, phone(), "shield_dome", func(p *player) {
		if p.hit(p.on(tankA)); p.entity(tankA).Shielded {
			t.Error("one touch fired the superweapon")
		}
		if p.push("tool.confirm"); !p.entity(tankA).Shielded {
			t.Error("the tank is not shielded")
		}
	})
}

func TestEachOfSeveralSuperweaponsIsFiredByItself(t *testing.T) {
	game := sandbox(t, piece{"warp_gate", 0, 8, 8}, piece{"sun_lance", 0, 4, 8},
		piece{"power_plant", 0, 4, 12}, piece{"power_plant", 0, 8, 12}, piece{"power_plant", 0, 4, 16}, piece{"power_plant", 0, 8, 16})
	gate, lance := game.Setup.Rules.Kind("warp_gate"), game.Setup.Rules.Kind("sun_lance")
	gate.Super.ChargeTicks, lance.Super.ChargeTicks = 20, 200
	play(t, laptop(), game, Options{}, func(p *player) {
		p.until("both are charged", func() bool { return p.Shows("Sun Lance is charged") })
		for _, want := range []string{"Choose the units to teleport", "Choose where the beam starts"} {
			p.key(ebiten.KeySlash)
			p.wantText(want)
		}
		if p.key(ebiten.KeySlash); p.cmd.Tool.Verb != sim.NoVerb {
			t.Errorf("after the last superweapon the key took up %v", p.cmd.Tool.Kind.ID)
		}
		p.push("fire.sun_lance")
		p.hit(p.ground(24, 14))
		p.wantText("Choose where the beam sweeps to")
		p.hit(p.ground(24, 17))
		if s := p.view.Strikes; len(s) != 1 || s[0].From.Cell() != (fixed.Cell{X: 24, Y: 14}) || s[0].To.Cell() != (fixed.Cell{X: 24, Y: 17}) {
			t.Fatalf("the strikes are %+v", s)
		}
		if left := p.view.Players[0].Supers[0].Left; left != 0 {
			t.Errorf("the gate has lost its charge: %d ticks are left", left)
		}
	})
}

func TestAnEnemysStrikeRaisesTheAlarm(t *testing.T) {
	game := sandbox(t, piece{"siege_missile", 1, 40, 30}, piece{"power_plant", 1, 40, 34}, piece{"power_plant", 1, 44, 34})
	missile := game.Setup.Rules.Kind("siege_missile")
	missile.Super.ChargeTicks = 20
	play(t, laptop(), game, Options{}, func(p *player) {
		p.wait(2 * time.Second)
		view, at := *p.view, fixed.Cell{X: 5, Y: 6}.Centre()
		view.Events = []sim.Event{{Type: sim.StrikeWarned, Seat: 1, Kind: missile.Index, At: at}}
		p.notices.observe(&view)
		p.key(ebiten.KeySpace)
		p.wantText("Borislav the Bold has fired a Siege Missile")
		if centre := p.rig.Camera.Center; centre.X > 10 || centre.Y > 10 {
			t.Errorf("Space led to %v, not to the strike", centre)
		}
	})
}
