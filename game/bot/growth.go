package bot

import (
	"ironstep/sim"
	"ironstep/sim/rules"
)

// grow adds harvesters, and docks for them, as fast as the opening's greed and the army that guards them allow.
func (p *production) grow(s *situation, ec *economy) {
	const crew = 4 // harvesters that one dock keeps busy
	if s.kit.Harvester == nil || s.count(s.kit.Producers[s.kit.Harvester.Queue]) == 0 {
		return
	}
	have := s.count(s.kit.Harvester) + s.queued(s.kit.Dock)
	if have >= ec.fleet(s) || s.standing() < rules.Credits(have-s.opening.greed)*s.opening.escort {
		return
	}
	if have > crew*(ec.docks+s.queued(s.kit.Dock)) && s.richestMine() != nil {
		p.wish(s, s.kit.Dock)
	}
	// While its queue is busy, the price of the next is kept from all that is less pressing.
	if p.busy[s.kit.Harvester.Queue] || s.v.CanProduce(s.kit.Harvester) == sim.NoProducer {
		p.saved = s.kit.Harvester.Cost
		p.owed += p.saved
	}
	p.wishIfUnlocked(s, s.kit.Harvester)
}

// growCapacity adds a producer when money comes in faster than the queues spend it.
func (p *production) growCapacity(s *situation) {
	p.owed, p.saved = p.owed-p.saved, 0
	if s.purse.credits-p.owed < surplus/4 || s.me.Stats.Earned < s.v.Rules.Start.Credits && s.purse.credits <= s.v.Rules.Start.Credits {
		return
	}
	most := min(s.skill.producers, s.v.Rules.Economy.MaxProducers)
	// Loads come in lumps, so a little spare money proves nothing without the harvesters to match.
	if s.purse.credits-p.owed < surplus {
		most = min(most, 1+int32(len(s.squads[harvesting]))/5)
	}
	for _, q := range [...]rules.Queue{wheels, foot, wings} {
		if q == wings && s.land.overseas() {
			most = min(most, 2) // ships and landings have the first call on the money
		}
		if k := s.kit.Producers[q]; p.busy[q] && s.count(k) < most && s.count(k) <= s.count(s.kit.Producers[wheels])+1 {
			p.wish(s, k)
		}
	}
}
