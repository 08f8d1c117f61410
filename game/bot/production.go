package bot

import (
	"ironstep/game/bot/internal/arsenal"
	"ironstep/sim"
	"ironstep/sim/rules"
)

// spend makes the bot's wishes.
func (p *production) spend(s *situation, ec *economy, a *army, w *walls, sc *scouts) {
	ec.review(s)
	p.audit(s)

	if a.overrun(s) {
		p.lastStand(s)
		return
	}
	p.survive(s)
	if s.purse.credits-p.owed > 3*surplus/2 && s.me.Stats.Earned > 2*s.v.Rules.Start.Credits {
		p.growCapacity(s)
	}
	p.answerAircraft(s)
	p.answerTowers(s)
	p.fortify(s)
	if k := s.kit.Scout; sc.wanted && s.skill.spies && k != nil && k.Cost <= expendable && s.count(k) == 0 {
		p.wishIfUnlocked(s, k)
	}
	if outgunned(s) {
		p.catchUp(s, ec, a)
	}
	if ec.runningDry(s) && s.count(s.kit.Dock) > 0 {
		p.wish(s, ec.expansion(s))
	}
	if !s.land.overseas() {
		p.follow(s, ec, s.opening.start)
	}
	p.grow(s, ec)
	if s.land.ruin.id != 0 && wantsCaptor(s) {
		p.wish(s, s.kit.Captor)
	}
	if s.land.overseas() {
		p.follow(s, ec, overseas[:])
	}
	if s.v.Tick >= longMatch && s.skill.researches {
		p.follow(s, ec, longGame[:])
	}
	if s.land.narrow {
		p.unlockLongGuns(s)
	}
	if p.follow(s, ec, s.opening.steps) {
		p.follow(s, ec, middleGame[:])
	}
	if s.opening.superAt > 0 {
		p.follow(s, ec, []step{{superweapons, 1, s.opening.superAt}})
	}
	if wantsCaptor(s) {
		p.wishIfUnlocked(s, s.kit.Captor)
	}
	if _, open := w.site(s); open {
		p.wishIfUnlocked(s, s.kit.Wall)
	}
	p.research(s)
	p.buyCarriers(s)
	p.launchShips(s)
	p.enlist(s)
	p.growCapacity(s)
}

// survive replaces what a base cannot do without.
func (p *production) survive(s *situation) {
	holdings := &s.me.Holdings
	if s.sparePower() < s.powerMargin() {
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

// unlockLongGuns builds what the faction's long guns need, since only they can fire over a queue of their own side.
func (p *production) unlockLongGuns(s *situation) {
	const guard = 2400 // credits' worth of army that comes first
	for _, k := range s.kit.Fighters {
		if arsenal.IsLongGun(k) && s.standing() >= guard && s.v.CanProduce(k) != sim.Accepted {
			p.wish(s, k)
		}
	}
}

// powerMargin returns the power that the bot keeps in hand. With a plant to spare, losing one stops neither its towers nor its queues.
func (s *situation) powerMargin() int32 {
	const airPerPlant, mostPlants = 4000, 3
	if !s.skill.mends || s.kit.Plant == nil {
		return 0
	}
	return s.kit.Plant.Power * min(int32((s.intel.air-s.intel.interceptors+airPerPlant/2)/airPerPlant), mostPlants) * 3 / 4
}

// answerAircraft builds towers, flak and interceptors against the aircraft that the bot has seen, or must expect.
func (p *production) answerAircraft(s *situation) {
	const airPerTower, most = 2000, 8
	bombers := s.intel.air - s.intel.interceptors
	if s.land.overseas() && s.skill.counters && s.count(s.kit.Producers[wings]) > 0 && s.v.Tick < longMatch {
		bombers = max(bombers, 2*airPerTower) // the enemy has had as long to take to the air, and has no quicker way over
	}
	if bombers == 0 {
		return
	}
	var have int32
	for _, k := range s.kit.Towers {
		if k.WeaponAgainst(rules.AirArmour) != nil {
			have += s.count(k)
		}
	}
	if have < min(1+int32(bombers/airPerTower), most, 2*s.skill.producers) {
		p.wish(s, chooseTower(s, true))
	}
	if k := s.kit.Flak; k != nil && s.skill.counters && !s.armyFull() && rules.Credits(s.count(k))*k.Cost*5 < bombers*2 {
		p.wishIfUnlocked(s, k)
	}
	// An interceptor is a match for twice its price in what it hunts.
	if k := s.kit.Interceptor; k != nil && s.skill.counters && !s.armyFull() && rules.Credits(s.count(k))*k.Cost*2 < s.intel.air {
		p.wishIfUnlocked(s, k)
	}
}

// enlist queues fighters.
func (p *production) enlist(s *situation) {
	if !p.solvent(s) || s.armyFull() {
		return
	}
	// It waits for the queue of its choice, unless money is piling up.
	if p.recruit == nil || s.v.CanProduce(p.recruit) != sim.Accepted {
		p.recruit = chooseFighter(s, [rules.AllQueues]bool{})
	}
	k := p.recruit
	if k != nil && p.busy[k.Queue] && s.purse.credits-p.owed > surplus/3 {
		k = chooseFighter(s, p.busy)
	}
	if k != nil && p.queue(s, k, batchOf(k)) && k == p.recruit {
		p.recruit = nil
	}
}

// batchOf returns how many of k are ordered at a time: cheap units come in batches.
func batchOf(k *rules.Kind) int32 {
	const batch, most = 600, 4
	return min(max(int32(batch/max(k.Cost, 1)), 1), most)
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
