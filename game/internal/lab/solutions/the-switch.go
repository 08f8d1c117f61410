package solutions

import (
	"ironstep/fog"
	"ironstep/game/bot"
	"ironstep/game/internal/lab/solver"
)

func init() { solve("the-switch", theSwitch) }

// theSwitch raises an army on each side of the lagoon, takes that side's light with it, and then meets the yacht.
func theSwitch(p *solver.Play) {
	p.Choose("refuse")
	p.Economy(bot.Brutal)
	army, middle := p.Army(), p.Area("bridge")
	if p.Open("catch") {
		p.Hunt(army.Of("aircraft", "beam_tank", "artillery"), p.Foes("yacht"))
		p.Hunt(army.Near(middle, 12), p.Foes("yacht").Near(middle, 9))
		p.AttackMove(army, middle)
		return
	}
	army = army.Except(army.Of("ship"))
	alone := len(p.Allies("building")) == 0
	west := army.Where(func(e *fog.Entity) bool {
		// One player's factories may all send their units to one side, so those still in camp are dealt out in turn.
		if alone && e.Pos.Y > p.Area("pens").Toward(middle, 14).At.Y {
			return e.ID%2 == 0
		}
		return e.Pos.X < middle.At.X
	})
	takeLight(p, west, "west")
	takeLight(p, army.Except(west), "east")
}

// takeLight also sends the army home whenever its camp is overrun.
func takeLight(p *solver.Play, army solver.Group, side string) {
	camp := p.Area(side + "_camp")
	if p.Foes("armed").Near(camp, 16).Worth() > 3000 {
		p.Defend(army, camp, 16)
	}
	if p.Muster(side, army, camp, 14000) {
		p.Defend(army, p.Area(side+"_light"), 7)
	}
}
