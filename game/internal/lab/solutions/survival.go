package solutions

import (
	"ironstep/game/bot"
	"ironstep/game/internal/lab/solver"
)

func init() { solve("survival", survival) }

// survival holds the rock until the lifters are first offered.
func survival(p *solver.Play) {
	p.Choose("fly")
	p.Economy(bot.Brutal)
	p.Defend(p.Army(), p.Area("yard"), 15)
}
