package bot

import (
	"ironstep/sim"
	"ironstep/sim/rules"
)

// follow wishes for what a plan lacks, and reports whether the army was large
// enough for every step.
func (p *production) follow(s *situation, ec *economy, plan []step) bool {
	for _, st := range plan {
		k := st.lacking(s, ec)
		if k == nil {
			continue
		}
		if s.standing() < st.army {
			return false
		}
		p.wish(s, k)
	}
	return true
}

// standing is the army's worth as a plan sees it. Losses count in part, so that
// a long war does not freeze a base, and so does money that could become an army.
func (s *situation) standing() rules.Credits {
	standing := s.armyWorth + min(s.me.Stats.Lost/5, s.armyWorth/2)
	if s.skill.armyGrowth == 0 {
		standing += max(s.me.Credits-s.v.Rules.Start.Credits, 0)
	}
	return standing
}

// ifRoom returns k, or nil if the bot has as many of its sort as the rules allow. k may be nil.
func (s *situation) ifRoom(k *rules.Kind) *rules.Kind {
	if k == nil || s.v.CanProduce(k) == sim.AtLimit {
		return nil
	}
	return k
}

// lacking returns what to build for a step, or nil if it is done or cannot be.
func (st step) lacking(s *situation, ec *economy) *rules.Kind {
	upTo := func(k *rules.Kind, most int32) *rules.Kind {
		if s.count(k) < min(st.count, most) {
			return k
		}
		return nil
	}
	if ec.exhausted(s) && st.count > 1 {
		return nil // it would only be sold again
	}
	switch st.asset {
	case docks:
		return upTo(s.kit.Dock, s.skill.harvesters-1)
	case harvesters:
		return upTo(s.kit.Harvester, ec.fleet(s))
	case barracks:
		return upTo(s.kit.Producers[foot], s.skill.producers)
	case factories:
		return upTo(s.kit.Producers[wheels], s.skill.producers)
	case airfields:
		return upTo(s.kit.Producers[wings], s.skill.producers)
	case superweapons:
		return s.ifItWillCharge(s.ifRoom(upTo(s.kit.Super, 1)))
	case strikers:
		return s.ifItWillCharge(s.ifRoom(upTo(s.kit.Striker, 1)))
	case bunkers:
		if s.skill.garrisons {
			return upTo(s.kit.Bunker, st.count)
		}
	case depots:
		if s.skill.mends {
			return upTo(s.kit.Depot, st.count)
		}
	case shipyards:
		return s.sea.next(s)
	case tiers:
		for _, k := range s.kit.Tech[:min(int(st.count), len(s.kit.Tech))] {
			if s.count(k) == 0 {
				return k
			}
		}
	case towers:
		if s.count(s.kit.Towers...) < st.count {
			return chooseTower(s, false)
		}
	case mines:
		if ec.mines < min(st.count, s.skill.harvesters/3) {
			return ec.expansion(s)
		}
	}
	return nil
}
