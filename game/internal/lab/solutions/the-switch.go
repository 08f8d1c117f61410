package solutions

import (
	"fmt"

	"ironstep/game/bot"
	"ironstep/game/internal/lab/solver"
)

func init() { solve("the-switch", theSwitch) }

// theSwitch raises an army for each light, takes both, and then meets the yacht.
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
	switch {
	case len(p.Allies("building")) == 0:
		west, east := dealOut(p, army)
		takeLight(p, west, "west")
		takeLight(p, east, "east")
	case p.Seat == 0:
		takeLight(p, army, "west")
	default:
		takeLight(p, army, "east")
	}
}

// dealOut gives each new unit, for good, to whichever of two armies is the weaker.
func dealOut(p *solver.Play, army solver.Group) (west, east solver.Group) {
	for _, e := range army {
		toWest, toEast := fmt.Sprint("west", e.ID), fmt.Sprint("east", e.ID)
		if p.Once(toWest, p.Since(toEast) < 0 && west.Worth() <= east.Worth()) {
			west = append(west, e)
		} else if p.Once(toEast, true) {
			east = append(east, e)
		}
	}
	return west, east
}

// takeLight also sends the army home whenever its camp is overrun.
func takeLight(p *solver.Play, army solver.Group, side string) {
	camp := p.Area(side + "_camp")
	if p.Foes("armed").Near(camp, 16).Worth() > 3000 {
		p.Defend(army, camp, 16)
	}
	if p.Muster(side, army, camp, 20000) {
		p.Defend(army, p.Area(side+"_light"), 7)
	}
}
