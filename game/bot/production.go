package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// spend makes the bot's wishes.
func (p *production) spend(s *situation, ec *economy, a *army) {
	ec.review(s)
	p.audit(s)

	p.survive(s)
	p.answerAircraft(s)
	if outgunned(s) {
		p.catchUp(s, ec, a)
	}
	if ec.runningDry(s) && s.count(s.kit.Dock) > 0 {
		p.wish(s, ec.expansion(s))
	}
	if s.land.ruin.id != 0 && wantsCaptor(s) {
		p.wish(s, s.kit.Captor)
	}
	if s.land.overseas() && !s.opening.narrow {
		p.follow(s, ec, overseas[:])
	}
	if s.v.Tick >= longMatch && s.skill.researches && !s.opening.narrow {
		p.follow(s, ec, longGame[:])
	}
	if p.follow(s, ec, s.opening.steps) && !s.opening.narrow {
		p.follow(s, ec, middleGame[:])
	}
	if s.opening.superAt > 0 {
		p.follow(s, ec, []step{{superweapons, 1, s.opening.superAt}})
	}
	if wantsCaptor(s) {
		p.wishIfUnlocked(s, s.kit.Captor)
	}
	if _, ok := screenSite(s); ok && s.count(s.kit.Wall) < s.count(s.kit.Towers...) {
		p.wishIfUnlocked(s, s.kit.Wall)
	}
	p.research(s)
	p.buyCarriers(s)
	p.launchShips(s)
	p.enlist(s)
	p.growCapacity(s)
}

// catchUp spends on what fights soonest. It holds the rest back, unless money is piling up.
func (p *production) catchUp(s *situation, ec *economy, a *army) {
	const mostTowers = 4
	// Towers are the most for the money, but only if the enemy is coming.
	if s.count(s.kit.Towers...) < min(int32(s.intel.strongestEnemy().Cost/1000), mostTowers) &&
		(a.threat.ours || s.intel.nearer(s.home, s.land.enemy, s.v.Tick)) {
		p.wishIfUnlocked(s, chooseTower(s, false))
	}
	p.enlist(s)
	p.follow(s, ec, essentials[:])
	p.growCapacity(s)
	p.owed += surplus
}

// survive replaces what a base cannot do without.
func (p *production) survive(s *situation) {
	holdings := &s.me.Holdings
	if s.sparePower() < 0 {
		p.queue(s, s.kit.Next(holdings, s.kit.Plant), 1)
	}
	if s.count(s.kit.Harvester) == 0 {
		if s.kit.Harvester != nil && s.v.CanProduce(s.kit.Harvester) == sim.Accepted {
			p.wish(s, s.kit.Harvester)
		} else {
			p.wish(s, s.kit.Dock)
		}
	}
	// A bot that can well afford it keeps a spare building that builds.
	yards := holdings.Producers[rules.StructureQueue]
	if (yards == 0 || yards == 1 && s.skill.mends && s.standing() > largeArmy) && s.count(s.kit.Truck) == 0 {
		p.wishIfUnlocked(s, s.kit.Truck)
	}
}

// answerAircraft builds towers and interceptors against the aircraft that the bot has seen.
func (p *production) answerAircraft(s *situation) {
	const airPerTower, most = 2000, 6
	if s.intel.air == 0 || s.opening.narrow && !s.opening.bides {
		return
	}
	var have int32
	for _, k := range s.kit.Towers {
		if k.WeaponAgainst(rules.AirArmour) != nil {
			have += s.count(k)
		}
	}
	if have < min(1+int32(s.intel.air/airPerTower), most, 2*s.skill.producers) {
		p.wish(s, chooseTower(s, true))
	}
	// An interceptor is a match for twice its price in what it hunts.
	if k := s.kit.Interceptor; k != nil && s.skill.counters && !s.armyFull() && rules.Credits(s.count(k))*k.Cost*2 < s.intel.air {
		p.wishIfUnlocked(s, k)
	}
}

// enlist queues fighters.
func (p *production) enlist(s *situation) {
	const batch = 500 // cheap units are ordered several at a time
	if !p.solvent(s) || s.armyFull() {
		return
	}
	// It waits for the queue of its choice, unless money is piling up.
	if p.recruit == nil || s.v.CanProduce(p.recruit) != sim.Accepted {
		p.recruit = chooseFighter(s, [rules.AllQueues]bool{})
	}
	k := p.recruit
	if k != nil && p.busy[k.Queue] && s.me.Credits-p.owed > surplus/3 {
		k = chooseFighter(s, p.busy)
	}
	if k != nil && p.queue(s, k, min(max(int32(batch/max(k.Cost, 1)), 1), 4)) && k == p.recruit {
		p.recruit = nil
	}
}

// armyFull reports whether the army is as large as the bot lets it grow.
func (s *situation) armyFull() bool {
	const largestArmy = 60_000
	room := rules.Credits(largestArmy)
	if s.skill.armyGrowth > 0 {
		room = min(room, s.skill.armyGrowth*rules.Credits(min(s.v.Tick/second, 3600))/60)
	}
	return s.armyWorth >= room
}

// growCapacity adds a producer when money comes in faster than the queues spend it.
func (p *production) growCapacity(s *situation) {
	if s.me.Credits-p.owed < surplus/4 || s.me.Stats.Earned < s.v.Rules.Start.Credits && s.me.Credits <= s.v.Rules.Start.Credits {
		return
	}
	most := min(s.skill.producers, s.v.Rules.Economy.MaxProducers)
	// Loads come in lumps, so a little spare money proves nothing without the harvesters to match.
	if s.me.Credits-p.owed < surplus {
		most = min(most, 1+int32(len(s.squads[harvesting]))/5)
	}
	for _, q := range [...]rules.Queue{wheels, foot, wings} {
		if k := s.kit.Producers[q]; p.busy[q] && s.count(k) < most && s.count(k) <= s.count(s.kit.Producers[wheels])+1 {
			p.wish(s, k)
		}
	}
}

// outgunned reports whether the army must come before everything else.
func outgunned(s *situation) bool {
	if !s.skill.counters || s.opening.narrow || s.land.overseas() {
		return false
	}
	return s.friendsNear(s.home, wholeMap).Against(s.intel.strongestEnemy().Plus(s.intel.unseen)) < arsenal.Even
}
