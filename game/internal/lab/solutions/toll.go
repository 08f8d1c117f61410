package solutions

import "ironstep/game/internal/lab/solver"

// The Toll is the example in docs/missions.md, which shows this plan too.

func init() { solve("toll", toll) }

func toll(p *solver.Play) {
	army := p.Army()
	if p.Open("take") {
		p.Seize(p.Own("engineer"), army, p.Marker("take", army))
	}
	p.Garrison(army, p.Area("post"), 6)
	p.Defend(army, p.Area("post"), 6)
}
