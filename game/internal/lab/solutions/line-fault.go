package solutions

import "ironstep/game/internal/lab/solver"

func init() { solve("line-fault", lineFault) }

// lineFault clears each stop before the van comes up to it. It takes the marsh road out, and the coast road home.
func lineFault(p *solver.Play) {
	army, van := p.Army(), p.Own("van")
	stop := p.Area("dam_yard")
	for _, pylon := range []string{"first", "second", "third", "fourth", "fifth"} {
		if p.Open("read_" + pylon) {
			stop = p.Area(pylon + "_pylon")
		}
	}
	switch {
	case p.Open("read_third") && p.Open("find_gang"):
		stop = p.Area("sunk_truck")
	case p.Open("go_home") && !p.Once("bridge", len(p.In(append(p.Allies("van"), van...), "sea_bridge")) > 0):
		stop = p.Area("sea_bridge")
	}
	p.Hunt(army.Near(van.Spot(), 12), p.Foes("unit").Near(van.Spot(), 7))
	p.Defend(army, stop, 9)
	if len(army) == 0 || p.Since("bridge") >= 0 || len(army.Near(stop, 6)) > 0 && len(p.Foes("armed").Near(stop, 7)) == 0 || len(van.Near(stop, 4)) > 0 {
		p.Move(van, stop)
	} else {
		p.Move(van, army.Nearest(van.Spot()))
	}
}
